#pragma once

// How every connection starts. The listener sends a challenge, the caller a greeting, and the listener a welcome. Each
// side proves that it has the secret without showing it, the caller first. No size is read from the other side.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/transport/sockets/hmac.h"

namespace parlance::transport::sockets {

inline constexpr std::size_t kChallengeBytes = 16;
inline constexpr std::size_t kGreetingBytes = 64;
inline constexpr std::size_t kWelcomeBytes = kDigestBytes;

enum class Purpose : std::uint8_t {
  kControl = 1,
  kData,
  kWatch,  ///< carries nothing, so that keep-alive probes can tell when a path between hosts is cut
};

struct Call {
  Purpose purpose = Purpose::kControl;
  std::int32_t caller = 0;
  std::int32_t callee = 0;
};

/// From the kernel. Throws Error.
[[nodiscard]] std::string random_bytes(std::size_t count);

[[nodiscard]] std::string make_greeting(std::string_view secret, std::string_view challenge, const Call& call);

/// Nothing unless the greeting was made with this secret for this challenge.
[[nodiscard]] std::optional<Call> read_greeting(std::string_view secret, std::string_view challenge,
                                                std::string_view greeting);

[[nodiscard]] std::string make_welcome(std::string_view secret, std::string_view greeting);

}  // namespace parlance::transport::sockets

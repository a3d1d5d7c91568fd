#pragma once

// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). They are here so that a built program needs no library of cryptography.

#include <string>
#include <string_view>

namespace parlance::transport::sockets {

inline constexpr std::size_t kDigestBytes = 32;

[[nodiscard]] std::string sha256(std::string_view bytes);
[[nodiscard]] std::string hmac_sha256(std::string_view key, std::string_view bytes);

}  // namespace parlance::transport::sockets

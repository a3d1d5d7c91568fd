#include "runtime/transport/sockets/handshake.h"

#include <sys/random.h>

#include <array>
#include <cstring>

#include "runtime/transport/sockets/descriptor.h"

namespace parlance::transport::sockets {
namespace {

/// Changes with the protocol. It is a number so that hosts of different byte order refuse each other.
constexpr std::uint64_t kMagic = 0x3153'4543'4E4C'5250;

struct Claim {
  std::uint64_t magic;
  std::int32_t purpose;
  std::int32_t caller;
  std::int32_t callee;
  std::array<char, 12> nonce;
};
static_assert(sizeof(Claim) + kDigestBytes == kGreetingBytes);

std::string proof_of(std::string_view secret, std::string_view challenge, std::string_view claim) {
  return hmac_sha256(secret, std::string("greeting").append(challenge).append(claim));
}

/// Takes the same time wherever the two differ.
bool are_equal_digests(std::string_view one, std::string_view other) {
  int difference = 0;
  for (std::size_t i = 0; i < kDigestBytes; ++i) {
    difference |= one[i] ^ other[i];
  }
  return difference == 0;
}

}  // namespace

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (::getrandom(bytes.data(), count, 0) != static_cast<ssize_t>(count)) {
    fail_to("draw random bytes");
  }
  return bytes;
}

std::string make_greeting(std::string_view secret, std::string_view challenge, const Call& call) {
  Claim claim{kMagic, static_cast<std::int32_t>(call.purpose), call.caller, call.callee, {}};
  random_bytes(claim.nonce.size()).copy(claim.nonce.data(), claim.nonce.size());
  const std::string bytes(reinterpret_cast<const char*>(&claim), sizeof(claim));
  return bytes + proof_of(secret, challenge, bytes);
}

std::optional<Call> read_greeting(std::string_view secret, std::string_view challenge, std::string_view greeting) {
  if (greeting.size() != kGreetingBytes ||
      !are_equal_digests(greeting.substr(sizeof(Claim)),
                         proof_of(secret, challenge, greeting.substr(0, sizeof(Claim))))) {
    return std::nullopt;
  }
  Claim claim{};
  std::memcpy(&claim, greeting.data(), sizeof(claim));
  if (claim.magic != kMagic || claim.purpose < static_cast<int>(Purpose::kControl) ||
      claim.purpose > static_cast<int>(Purpose::kWatch)) {
    return std::nullopt;
  }
  return Call{static_cast<Purpose>(claim.purpose), claim.caller, claim.callee};
}

std::string make_welcome(std::string_view secret, std::string_view greeting) {
  return hmac_sha256(secret, std::string("welcome").append(greeting));
}

}  // namespace parlance::transport::sockets

#include "support/secret.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "runtime/values/error.h"

namespace parlance::support {

std::string new_secret() {
  std::array<unsigned char, 32> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0) {
    throw Error(std::string("cannot draw a secret: ") + std::strerror(errno));
  }
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace parlance::support

#pragma once

#include <string>

namespace parlance::support {

/// 256 bits from the kernel, in hexadecimal. Throws Error if it has none to give.
[[nodiscard]] std::string new_secret();

}  // namespace parlance::support

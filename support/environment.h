#pragma once

#include <cstdlib>
#include <string>

namespace parlance::support {

/// Empty if it is not set.
[[nodiscard]] inline std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace parlance::support

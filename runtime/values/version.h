#pragma once

namespace parlance {

/// CMake reads this line.
inline constexpr const char* kVersion = "0.1.0";

}  // namespace parlance

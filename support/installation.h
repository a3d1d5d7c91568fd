#pragma once

#include <filesystem>

namespace parlance::support {

/// `share/parlance` and `lib/parlance` beside the running command's `bin`. Throws Error if they are not there.
[[nodiscard]] std::filesystem::path shared_folder();
[[nodiscard]] std::filesystem::path library_folder();

}  // namespace parlance::support

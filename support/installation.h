#pragma once

#include <filesystem>

namespace parlance::support {

/// `share/parlance` and `lib/parlance` beside the running command's `bin`. Throws Error if they are not there.
[[nodiscard]] std::filesystem::path shared_folder();
[[nodiscard]] std::filesystem::path library_folder();

/// Where the installation has one of its commands, and one of the programs that only they start.
[[nodiscard]] std::filesystem::path command_path(const char* name);
[[nodiscard]] std::filesystem::path helper_path(const char* name);

}  // namespace parlance::support

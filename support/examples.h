#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace parlance::support {

/// The installed examples, by name.
[[nodiscard]] std::map<std::string, std::filesystem::path> list_examples();

/// An example's first line is a comment that sums it up.
[[nodiscard]] std::string summary_of_example(const std::filesystem::path& path);

}  // namespace parlance::support

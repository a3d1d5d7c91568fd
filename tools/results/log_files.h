#pragma once

// From files and folders to the text of logs.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/values/error.h"

namespace parlance::results {

inline constexpr std::string_view kMergedBanner = "# Merged coNCePTuaL log file";

/// The file can be read, but is something else.
class NotALog : public Error {
 public:
  NotALog(const std::string& name, const std::string& reason) : Error(name + " is not a log file: " + reason) {}
};

/// Undoes what mail and editors do to line ends and encodings. Throws NotALog if the text has no banner at its head.
[[nodiscard]] std::string decode_log(std::string bytes, const std::string& name);

/// The decoded text of a file. Of one that is no log only the head is read, and a pipe that nobody writes to is not
/// waited for. Throws Error.
[[nodiscard]] std::string read_log_file(const std::filesystem::path& path);
[[nodiscard]] std::string read_log_descriptor(int descriptor, const std::string& name);

/// What a folder holds, but for hidden files, with `a-2.log` before `a-10.log`. Throws Error.
[[nodiscard]] std::vector<std::filesystem::directory_entry> folder_entries(const std::filesystem::path& folder);

}  // namespace parlance::results

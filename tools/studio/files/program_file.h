#pragma once

// A program's file as the page sees it: UTF-8 with LF, whatever is on disk. Paths are resolved ones.

#include <mutex>
#include <optional>
#include <string>

#include "tools/studio/files/folder.h"

namespace parlance::studio {

struct OpenProgram {
  std::string text;
  std::string version;
};

/// Absent if there is no such file. Throws Error.
[[nodiscard]] std::optional<OpenProgram> open_program(const Folder& folder, const std::filesystem::path& path);

/// Keeps the file's encoding and line ends, and returns its new version. Unless forced, throws a Failure if the file on
/// disk is not of `version`, or without one, if there is a file.
std::string save_program(const Folder& folder, const std::filesystem::path& path, const std::string& text,
                         const std::optional<std::string>& version, bool is_forced);

/// Waits for a save that is under way, and keeps others from starting.
[[nodiscard]] std::unique_lock<std::mutex> hold_saves();

}  // namespace parlance::studio

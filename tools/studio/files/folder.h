#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/descriptor.h"

namespace parlance::studio {

/// The only way to the user's files. Symbolic links and `..` may be used, as long as they end inside the folder.
/// Paths are relative to it, or absolute. Everything here throws a Failure.
class Folder {
 public:
  explicit Folder(const std::filesystem::path& root);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }

  /// Relative, and without links. The file need not exist.
  [[nodiscard]] std::filesystem::path resolve(const std::string& path) const;

  /// The same, for what must be a .ncptl file both by its name and behind any link.
  [[nodiscard]] std::filesystem::path resolve_program(const std::string& path) const;

  /// Only a regular file is read. Absent if there is nothing of that name.
  [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& resolved, std::size_t limit) const;

  /// Replaces the file in one step, and keeps its permissions.
  void write(const std::filesystem::path& resolved, std::string_view bytes) const;

  /// Sorted, and without hidden ones. In a huge tree, only those nearest the top.
  [[nodiscard]] std::vector<std::string> programs() const;

 private:
  [[nodiscard]] support::Descriptor open_parent(const std::filesystem::path& resolved) const;

  std::filesystem::path root_;
};

}  // namespace parlance::studio

#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "support/litter.h"

namespace parlance::support {

enum class FileKind : std::uint8_t { kData, kExecutable };

/// Gives an open file the mode and, as far as is allowed, the owner and group of the one that it will replace.
void take_permissions(int descriptor, const struct stat& model);

/// How the name of every unfinished file or folder beside a product begins.
inline constexpr std::string_view kDraftPrefix = ".parlance-";

/// A file that is written beside its place, so that a failure leaves the old one whole. A data file keeps its
/// permissions. Files that belong together are all drafted before any is committed. Throws Error, naming the file.
class Draft {
 public:
  Draft(std::filesystem::path path, std::string_view bytes, FileKind kind = FileKind::kData);

  void commit();

 private:
  [[noreturn]] void fail(int cause) const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::optional<Litter> file_;  ///< none for a device or a pipe, which is written as it is
};

/// A draft that is committed at once.
void write_file(const std::filesystem::path& path, std::string_view bytes, FileKind kind = FileKind::kData);
void copy_file(const std::filesystem::path& from, const std::filesystem::path& to, FileKind kind = FileKind::kData);

/// Throws the Error that writing would, as far as that can be known beforehand.
void check_writable(const std::filesystem::path& path);

/// With its parents. Throws Error, naming the folder.
void make_folder(const std::filesystem::path& path);

/// Throws Error for a closed pipe or a full disk.
void write_standard_output(std::string_view text);

/// A private folder that goes away with its contents.
class TemporaryFolder {
 public:
  /// By default under TMPDIR; anywhere else it is hidden.
  explicit TemporaryFolder(const std::filesystem::path& parent = {});

  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }

 private:
  Litter folder_;
};

}  // namespace parlance::support

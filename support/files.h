#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace parlance::support {

enum class FileKind : std::uint8_t { kData, kExecutable };

/// Gives an open file the mode and, as far as is allowed, the owner and group of the one that it will replace.
void take_permissions(int descriptor, const struct stat& model);

/// Writes beside the file and then renames, so that a failure leaves the old one whole. A data file keeps its
/// permissions. Throws Error, naming the file.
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
  /// By default under TMPDIR.
  explicit TemporaryFolder(const std::filesystem::path& parent = {});
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace parlance::support

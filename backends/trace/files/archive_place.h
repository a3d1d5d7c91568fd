#pragma once

#include <array>
#include <filesystem>
#include <string>

namespace parlance::trace {

/// Where an OTF2 archive goes: NAME.otf2, NAME.def and the folder NAME, side by side.
class ArchivePlace {
 public:
  /// `path` is the anchor if it ends in `.otf2`, and otherwise a folder for `traces.otf2`.
  explicit ArchivePlace(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::filesystem::path anchor() const { return parts_in(folder_).back(); }

  /// The anchor comes last.
  [[nodiscard]] std::array<std::filesystem::path, 3> parts() const { return parts_in(folder_); }

  /// One that exists, on the same file system.
  [[nodiscard]] std::filesystem::path folder_for_drafts() const;

  /// Throws Error if the archive cannot be written, or if anything but an earlier archive is in its way.
  void check() const;

  /// Moves the archive here from `draft`, and the earlier one there. Throws Error, and then leaves the earlier one.
  void take_from(const std::filesystem::path& draft) const;

 private:
  [[nodiscard]] std::array<std::filesystem::path, 3> parts_in(const std::filesystem::path& folder) const {
    return {folder / name_, folder / (name_ + ".def"), folder / (name_ + ".otf2")};
  }

  std::filesystem::path folder_;
  std::string name_ = "traces";
  bool may_make_folder_ = true;
};

}  // namespace parlance::trace

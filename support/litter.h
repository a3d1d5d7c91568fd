#pragma once

// Drafts and temporary folders, which must not outlast a command that Ctrl-C ends.

#include <filesystem>
#include <functional>

namespace parlance::support {

/// Makes each signal that asks the process to end remove all litter first. One that is ignored stays so.
void remove_litter_on_signals();

/// A file or a folder that goes away with this object, or with the process.
class Litter {
 public:
  /// No signal comes between `create`, which gives the path of what it made, and our knowing of it.
  explicit Litter(const std::function<std::filesystem::path()>& create);
  Litter(const Litter&) = delete;
  Litter& operator=(const Litter&) = delete;
  ~Litter();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// It has been renamed, so whatever takes its name next is another's.
  void release();

 private:
  struct Slot;
  friend void remove_litter_on_signals();

  std::filesystem::path path_;
  Slot* slot_ = nullptr;
};

/// Those signals wait until all of `steps` is done.
void uninterrupted(const std::function<void()>& steps);

}  // namespace parlance::support

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "support/files.h"

namespace parlance::support {

/// Built files that are kept between commands, in PARLANCE_CACHE_DIR, or else `parlance` in the user's cache folder.
/// If neither can be written, they last as long as this object.
class Cache {
 public:
  static constexpr std::size_t kMostEntries = 200;

  Cache();

  /// The folder for `key`, which says all that its contents depend on. `fill` makes them if they are not there.
  /// Several commands may do this at once.
  std::filesystem::path entry(const std::string& key, const std::function<void(const std::filesystem::path&)>& fill);

  /// On a cluster this is usually visible from all nodes, which TMPDIR is not.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  void drop_oldest() const;

  std::optional<TemporaryFolder> stand_in_;
  std::filesystem::path folder_;
};

/// Changes when the file does.
[[nodiscard]] std::string fingerprint(const std::filesystem::path& file);

}  // namespace parlance::support

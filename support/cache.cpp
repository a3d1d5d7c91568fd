#include "support/cache.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <vector>

#include "runtime/values/error.h"

namespace parlance::support {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntryPrefix = "entry-";

fs::path preferred_folder() {
  for (const auto& [variable, below] : {std::pair("PARLANCE_CACHE_DIR", ""), std::pair("XDG_CACHE_HOME", "parlance"),
                                        std::pair("HOME", ".cache/parlance")}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
      return fs::absolute(value) / below;
    }
  }
  return {};
}

bool holds(const fs::path& entry, const std::string& key) {
  std::ifstream file(entry / ".key", std::ios::binary);
  return file && std::string(std::istreambuf_iterator<char>(file), {}) == key;
}

}  // namespace

Cache::Cache() : folder_(preferred_folder()) {
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  if (::access((folder_ / ".").c_str(), W_OK) != 0 || folder_.empty()) {
    folder_ = stand_in_.emplace().path();
  }
}

fs::path Cache::entry(const std::string& key, const std::function<void(const fs::path&)>& fill) {
  std::error_code error;
  fs::path place;
  // The whole key is compared, so two that hash alike only cost another folder.
  for (std::size_t hash = std::hash<std::string>()(key);; ++hash) {
    place = folder_ / fmt::format("{}{:016x}", kEntryPrefix, hash);
    if (holds(place, key)) {
      fs::last_write_time(place, fs::file_time_type::clock::now(), error);
      return place;
    }
    if (!fs::exists(place, error)) {
      break;
    }
  }
  const TemporaryFolder draft(folder_);
  fill(draft.path());
  write_file(draft.path() / ".key", key);
  fs::rename(draft.path(), place, error);
  if (error && !holds(place, key)) {
    throw Error("cannot write " + place.string() + ": " + error.message());
  }
  drop_oldest();
  return place;
}

void Cache::drop_oldest() const {
  // A draft may serve a run for as long as a batch system allows one.
  const fs::file_time_type abandoned = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& item : fs::directory_iterator(folder_, ignored)) {
    const std::string name = item.path().filename();
    if (name.starts_with(kEntryPrefix) && fs::exists(item.path() / ".key", ignored)) {
      entries.emplace_back(item.last_write_time(ignored), item.path());
    } else if (std::error_code error;
               name.starts_with(kDraftPrefix) && item.last_write_time(error) < abandoned && !error) {
      fs::remove_all(item.path(), ignored);
    }
  }
  std::ranges::sort(entries, std::greater<>());
  for (std::size_t i = kMostEntries; i < entries.size(); ++i) {
    // The key goes first, so that a kill leaves no half of an entry that is taken for whole.
    uninterrupted([&] {
      fs::remove(entries[i].second / ".key", ignored);
      fs::remove_all(entries[i].second, ignored);
    });
  }
}

std::string fingerprint(const fs::path& file) {
  std::error_code ignored;
  return fmt::format("{} {} {}\n", fs::canonical(file, ignored).string(), fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored).time_since_epoch().count());
}

}  // namespace parlance::support

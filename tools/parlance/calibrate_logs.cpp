#include "tools/parlance/calibrate_logs.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "runtime/values/error.h"
#include "support/files.h"
#include "tools/calibrate/measure.h"

namespace parlance::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> experiment_folders(const fs::path& folder) {
  std::vector<fs::path> folders;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    if (calibrate::is_experiment_name(entry->path().filename().string())) {
      folders.push_back(entry->path());
    }
  }
  if (failure) {
    throw Error(fmt::format("cannot read the folder {}: {}", folder.string(), failure.message()));
  }
  std::ranges::sort(folders, {}, [](const fs::path& path) {
    const std::string name = path.filename().string();
    return std::tuple(!name.starts_with("pilot"), name.front(), name.size(), name);
  });
  return folders;
}

}  // namespace

void set_earlier_calibration_aside(const fs::path& folder) {
  const std::vector<fs::path> earlier = experiment_folders(folder);
  if (earlier.empty()) {
    return;
  }
  std::error_code failure;
  fs::path place;
  for (int number = 1; place.empty() || fs::exists(place, failure); ++number) {
    place = folder / fmt::format("earlier-{}", number);
  }
  support::make_folder(place);
  for (const fs::path& path : earlier) {
    fs::rename(path, place / path.filename(), failure);
    if (failure) {
      throw Error(fmt::format("cannot move {} to {}: {}", path.string(), place.string(), failure.message()));
    }
  }
  fmt::print(stderr, "parlance: moved the logs of an earlier calibration to {}\n", place.string());
}

void refuse_place_among_logs(const fs::path& output, const fs::path& folder) {
  std::error_code ignored;
  const fs::path parent = fs::weakly_canonical(output, ignored).parent_path();
  if (calibrate::is_experiment_name(parent.filename().string()) &&
      fs::equivalent(parent.parent_path(), folder, ignored)) {
    throw Error(fmt::format("{} is among the logs; write the machine file somewhere else", output.string()));
  }
}

std::vector<results::Log> read_calibration_logs(const fs::path& folder) {
  std::vector<results::Log> logs;
  for (const fs::path& path : experiment_folders(folder)) {
    std::ranges::move(results::read_log_folder(path), std::back_inserter(logs));
  }
  if (logs.empty()) {
    throw Error(fmt::format("{} has no logs of a calibration; give the folder that --log-dir named", folder.string()));
  }
  return logs;
}

}  // namespace parlance::cli

#include "tools/results/runs.h"

namespace parlance::results {

namespace fs = std::filesystem;

std::optional<std::string> Run::find(const Log& log, std::string_view key) const {
  const std::optional<std::string> own = log.find(key);
  return own ? own : logs.front().find(key);
}

std::vector<Run> read_runs(const fs::path& path, const Warn& /*warn*/) {
  std::vector<Run> runs;
  for (int number = 1; fs::is_directory(path / ("repeat-" + std::to_string(number))); ++number) {
    const fs::path folder = path / ("repeat-" + std::to_string(number));
    runs.push_back({folder, read_log_folder(folder)});
  }
  if (runs.empty()) {
    runs.push_back({path, fs::is_directory(path) ? read_log_folder(path) : std::vector{read_log(path)}});
  }
  return runs;
}

}  // namespace parlance::results

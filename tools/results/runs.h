#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/results/faults.h"
#include "tools/results/log_reader.h"
#include "tools/results/processor_set.h"

namespace parlance::results {

/// The logs of one execution of a program.
struct Run {
  std::string name;  ///< the file or folder that it came from

  /// By processor; at least one, but not always one for each. So that thousands fit in memory, only the first is sure
  /// to be whole. The others may lack the source, the data files, the verdicts and until loops of the whole run,
  /// and each entry that the first has with the same value.
  std::vector<Log> logs;

  /// As Log::find, for any of `logs`.
  [[nodiscard]] std::optional<std::string> find(const Log& log, std::string_view key) const;

  [[nodiscard]] ProcessorSet processors() const;
};

/// Reads a log, a merged or concatenated one, or a folder of them. There are several runs, in order, if the folder has
/// the subfolders `repeat-1`, `repeat-2`, ... of `run --repeat`, or if the logs are of several executions.
/// Throws Error if there is no log.
[[nodiscard]] std::vector<Run> read_runs(const std::filesystem::path& path, const Warn& warn);

}  // namespace parlance::results

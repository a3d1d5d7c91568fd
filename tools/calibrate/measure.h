#pragma once

// Decides which runs a calibration needs, from what the earlier ones showed.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/results/log_reader.h"

namespace parlance::calibrate {

/// One launch of two tasks.
struct Experiment {
  std::string name;     ///< such as `eager-2`; no two have the same
  std::string purpose;  ///< for a line of progress
  std::string program;  ///< its name
  std::string source;
  std::vector<std::string> arguments;
};

/// Gives the logs, or throws.
using Perform = std::function<std::vector<results::Log>(const Experiment&)>;

inline constexpr Int kLeastLargest = 1024;
inline constexpr Int kMostLargest = Int{1} << 28;

/// What is absent suits the link's speed.
struct Effort {
  std::optional<Int> largest;  ///< of the sizes held out, rounded down to a power of two
  std::optional<Int> launches;
};

/// All the logs, for `read_measurements`.
[[nodiscard]] std::vector<results::Log> measure(const Perform& perform, const Effort& effort);

/// Whether an experiment can have that name.
[[nodiscard]] bool is_experiment_name(const std::string& name);

}  // namespace parlance::calibrate

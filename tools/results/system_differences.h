#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/results/runs.h"

namespace parlance::results {

/// Whether a key of the prologue differs between any two runs, or processors, even on one machine: a time, an
/// identifier, a path, a measured timer.
[[nodiscard]] bool is_incidental(std::string_view key);

/// The same for an environment variable: a job's number, a port, a rank.
[[nodiscard]] bool is_incidental_variable(std::string_view name);

/// Of a Difference's key: one that repeats of a test need not share, such as a drawn seed or the cores it was given.
[[nodiscard]] bool varies_between_repeats(std::string_view key);

struct Difference {
  std::string key;  ///< a variable's name has `$` before it
  std::optional<std::string> before;
  std::optional<std::string> after;
};

/// The prologue's entries and the variables that differ, but for the incidental ones, in the order of `before`.
[[nodiscard]] std::vector<Difference> differences(const log::Entries& before, const log::Entries& after,
                                                  bool are_variables = false);

/// Those of the first logs, then the hosts of all, and the source.
[[nodiscard]] std::vector<Difference> system_differences(const Run& before, const Run& after);

/// A line or two for each, for a terminal. Long values are cut down to where they differ.
[[nodiscard]] std::string differences_text(const std::vector<Difference>& differences);

}  // namespace parlance::results

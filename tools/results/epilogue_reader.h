#pragma once

#include "tools/results/log_reader.h"

namespace parlance::results {

/// Reads an entry about an expectation, an until loop or the origin of an extreme into its place in the log, whose
/// tables have been read. False if it is none of these. Throws Error if it is one, but damaged.
[[nodiscard]] bool read_structured_entry(const log::Entry& entry, Log& log);

/// The names and values in a finding's `step = 2, partner = 3`. Throws Error, but not for a finding that was read here.
[[nodiscard]] std::vector<std::pair<std::string, Int>> read_variables(std::string_view text);

}  // namespace parlance::results

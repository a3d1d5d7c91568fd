#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "tools/results/runs.h"

namespace parlance::results {

/// Writes the `parlance.results/1` document of the first run, with all under `runs` if there are several. It goes out
/// a table at a time, since the tables of thousands of logs take several times their size as one JSON value.
void write_json(std::span<const Run> runs, std::span<const std::string> warnings,
                const std::function<void(std::string_view)>& write);

}  // namespace parlance::results

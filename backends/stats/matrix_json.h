#pragma once

#include <functional>
#include <string_view>

#include "backends/stats/matrix.h"

namespace parlance::stats {

/// Writes the totals and the matrix as members of a JSON object, each after a comma, a piece at a time.
/// A JSON library would round the counts above 2^64, and need gigabytes for a million rows.
void write_json_members(const TrafficMatrix& matrix, const std::function<void(std::string_view)>& write);

}  // namespace parlance::stats

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::logtools {

enum class MergeFunction : std::uint8_t { kMean, kHarmonicMean, kMedian, kSum, kMinimum, kMaximum, kAll, kConcatenate };

/// The value of --merge. Throws UsageError.
[[nodiscard]] std::vector<MergeFunction> parse_merge_functions(std::string_view list);

/// Of cells that are numbers, with a function that gives one. Empty if there are none.
[[nodiscard]] std::string merge_cells(MergeFunction function, std::span<const std::string_view> cells);

}  // namespace parlance::logtools

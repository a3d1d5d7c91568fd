#include "tools/logtools/extract/merge_functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "tools/logtools/common/command_line.h"
#include "tools/results/table_reader.h"

namespace parlance::logtools {
namespace {

// In the order of MergeFunction.
constexpr std::array<std::string_view, 8> kNames{"mean", "hmean", "median", "sum", "min", "max", "all", "concat"};

double harmonic_mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) {
    if (value == 0) {
      throw Error("--merge=hmean cannot take the harmonic mean of a 0");
    }
    sum += 1 / value;
  }
  return static_cast<double>(values.size()) / sum;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t middle = values.size() / 2;
  return values.size() % 2 == 1 ? values[middle] : std::midpoint(values[middle - 1], values[middle]);
}

std::string number_text(double value) { return std::isnan(value) ? "nan" : fmt::format("{:.15g}", value); }

}  // namespace

std::vector<MergeFunction> parse_merge_functions(std::string_view list) {
  std::vector<MergeFunction> functions;
  for (const std::string_view name : log::split(list, ",")) {
    const auto* found = std::ranges::find(kNames, log::trim(name));
    if (found == kNames.end()) {
      throw UsageError(fmt::format("--merge takes mean, hmean, median, sum, min, max, all or concat, not '{}'", name));
    }
    functions.push_back(static_cast<MergeFunction>(found - kNames.begin()));
  }
  if (functions.empty()) {
    throw UsageError("--merge needs a function");
  }
  if (functions.size() > 1 && std::ranges::count(functions, MergeFunction::kConcatenate) != 0) {
    throw UsageError("--merge=concat cannot be part of a list");
  }
  return functions;
}

std::string merge_cells(MergeFunction function, std::span<const std::string_view> cells) {
  if (cells.empty()) {
    return "";
  }
  std::vector<double> values(cells.size());
  std::ranges::transform(cells, values.begin(), results::cell_value);
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) {
    return "nan";
  }
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  const auto text_at = [&](auto place) { return std::string(cells[static_cast<std::size_t>(place - values.begin())]); };
  switch (function) {
    case MergeFunction::kMinimum: return text_at(std::ranges::min_element(values));
    case MergeFunction::kMaximum: return text_at(std::ranges::max_element(values));
    case MergeFunction::kHarmonicMean: return number_text(harmonic_mean(values));
    case MergeFunction::kMedian: return number_text(median(std::move(values)));
    case MergeFunction::kSum: return number_text(sum);
    default: return number_text(sum / static_cast<double>(values.size()));
  }
}

}  // namespace parlance::logtools

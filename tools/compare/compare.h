#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "tools/compare/rows.h"
#include "tools/results/meaning.h"
#include "tools/results/system_differences.h"

namespace parlance::compare {

/// The sets hold headings.
struct Settings {
  std::set<std::string> lower_is_better;
  std::set<std::string> higher_is_better;
  std::set<std::string> keys;
  std::set<std::string> only;        ///< if not empty, the others are left out; `HEADING (label)` names one column
  std::optional<double> fail_above;  ///< in percent of the value before
};

enum class Change : std::uint8_t {
  kSame,
  kWithinNoise,  ///< the interval holds 1
  kBetter,
  kWorse,
  kDifferent,  ///< it is not known which way is better, or a value is NaN
};

struct Row {
  RowName name;
  Estimate estimate;
  Change change = Change::kSame;
  std::optional<double> worse_by_percent;  ///< negative if better; absent if it is not known which is
  bool is_regression = false;              ///< only with `fail_above`
  bool is_inconclusive = false;            ///< past that limit, but within noise
};

struct Series {
  SeriesName name;
  results::Better better = results::Better::kUnknown;
  bool is_judged = true;                   ///< a spread is not, unless `only` names it
  std::vector<Row> rows;                   ///< that both sides have
  std::array<std::size_t, 2> unmatched{};  ///< rows that only the side before has, and only that after
};

struct Side {
  std::string name;
  std::size_t runs = 0;
  bool is_complete = true;  ///< every log says that its run ended normally
};

struct Comparison {
  Side before;
  Side after;
  std::optional<double> fail_above;
  bool tables_are_identical = false;  ///< in every log of every run
  std::vector<Series> series;
  std::set<std::string> notes;
  std::vector<results::Difference> differences;

  [[nodiscard]] std::size_t count_rows(bool Row::* with = nullptr) const;

  /// The headings that changed and that the gate must be told about.
  [[nodiscard]] std::set<std::string> undirected_headings() const;

  /// Whether there is a gate, and a regression or an unfinished run after.
  [[nodiscard]] bool fails() const;
};

/// Each side has at least one run. Throws Error if the settings name a heading that no log has.
[[nodiscard]] Comparison compare(std::span<const results::Run> before, std::span<const results::Run> after,
                                 const Settings& settings = {});

/// With many processors it shows the first few, and those with regressions, unless `shows_all`.
[[nodiscard]] std::string comparison_text(const Comparison& comparison, bool shows_all = false);

/// The `parlance.comparison/1` document.
[[nodiscard]] nlohmann::ordered_json comparison_document(const Comparison& comparison);

}  // namespace parlance::compare

#pragma once

// What came of an expectation, on one processor or on all.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/entry.h"
#include "runtime/log/expectation.h"

namespace parlance::log {

/// One comparison of a value with its bound.
struct Comparison {
  double value = 0;
  double bound = 0;
  double tolerance = 0;
};

[[nodiscard]] bool holds(Test test, const Comparison& comparison);

/// Orders comparisons from the safest to the worst: whether it fails, then how far past its bound it lies, in
/// proportion.
struct Badness {
  bool fails = false;
  double excess = 0;

  auto operator<=>(const Badness&) const = default;
};

[[nodiscard]] Badness badness(Test test, const Comparison& comparison);

/// A processor's worst comparison.
struct Finding {
  bool fails = false;  ///< kept, since a log rounds the numbers
  Comparison comparison;
  std::optional<double> worst_value;  ///< of those that a statistic was computed from
  Int processor = 0;
  std::string host;
  std::string variables;  ///< at the worst value: `step = 2, partner = 3`
};

struct Verdict {
  static constexpr std::size_t kMostFindings = 5;

  enum class Result : std::uint8_t { kPassed, kFailed, kUnreached };

  [[nodiscard]] Result result() const {
    return checks == 0 ? Result::kUnreached : failures == 0 ? Result::kPassed : Result::kFailed;
  }

  /// Whether `merge` would keep a finding this bad, of a processor above all so far.
  [[nodiscard]] bool has_room_for(Badness badness) const;

  /// Adds what higher processors found.
  void merge(Verdict other);

  std::uint32_t id = 0;
  std::string text;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string statistic;  ///< a column's label; empty if each value is judged
  Test test = Test::kBelow;
  std::string reference;  ///< `median across tasks`, if the bound comes from that
  Int checks = 0;
  Int failures = 0;
  Int processors = 0;
  Int failed_processors = 0;
  std::vector<Finding> findings;  ///< the worst first: the worst few that fail, or else the nearest to failing
};

/// One for each, as yet unreached.
[[nodiscard]] std::vector<Verdict> blank_verdicts(std::span<const ExpectationSpec> specs);

/// For a run that did not end, in which nothing can be said to have passed or to be out of reach.
[[nodiscard]] std::vector<Verdict> only_failed(std::vector<Verdict> verdicts);

[[nodiscard]] bool all_passed(std::span<const Verdict> verdicts);

}  // namespace parlance::log

#pragma once

// An EXPECTS, as a backend describes it. Emitted programs may include this.

#include <span>
#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::log {

/// What is fixed about one.
struct ExpectationSpec {
  SiteId site = 0;
  Site position;
  std::string_view text;
  Aggregate aggregate = Aggregate::kAllData;
  Test test = Test::kBelow;
  bool looks_across = false;
  Across across;
  std::span<const std::string_view> variables;
};

/// What one execution of it has computed.
struct Observation {
  double value = 0;
  double bound = 0;      ///< across tasks, a percentage of the statistic
  double tolerance = 0;  ///< the percentage of Test::kWithin
  double percentile_rank = 0;
  std::span<const Int> variables;  ///< one for each of the spec's
};

}  // namespace parlance::log

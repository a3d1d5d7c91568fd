#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/explain/scaling.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/platform.h"
#include "tools/results/assessment.h"

namespace parlance::cli {

/// What `--sweep`, `--scaling` and `--efficiency` ask for.
struct SweepPlan {
  std::vector<Int> task_counts;  ///< ascending; empty if they are not swept
  std::string option;            ///< without dashes; empty if none is swept
  std::vector<Int> values;
  explain::Problem problem = explain::Problem::kFixed;
  std::optional<double> efficiency;
};

/// A point that an ASSERT refused.
struct SkippedPoint {
  explain::Sample point;
  std::string assertion;
};

/// What a program says of itself at one point.
struct PointFindings {
  std::vector<results::Log> logs;  ///< only with the columns that are combined across tasks
  results::Assessment assessment;
};

struct SweepResults {
  SweepPlan plan;
  std::vector<explain::Sample> samples;  ///< by value, then by task count
  std::vector<PointFindings> findings;   ///< one for each sample
  std::vector<SkippedPoint> skipped;
};

/// `4 tasks, --size=1024`
[[nodiscard]] std::string point_name(const SweepPlan& plan, const explain::Sample& point);

void add_sweep(const SweepResults& results, const Platform& platform, Json& document);
[[nodiscard]] std::string sweep_text(const SweepResults& results, const Platform& platform);

}  // namespace parlance::cli

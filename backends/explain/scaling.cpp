#include "backends/explain/scaling.h"

#include <map>

namespace parlance::explain {
namespace {

/// Times summed over the tasks, which are exact.
struct Effort {
  __int128 useful = 0;  ///< what one task would take for this problem
  __int128 spent = 0;
  Int base_tasks = 1;
};

Effort effort_of(const Sample& sample, const Sample& base, Problem problem) {
  return {__int128{base.time} * (problem == Problem::kFixed ? base.tasks : sample.tasks),
          __int128{sample.time} * sample.tasks, base.tasks};
}

double ratio(__int128 over, __int128 under) { return static_cast<double>(over) / static_cast<double>(under); }

std::optional<double> efficiency_of(const Effort& effort) {
  return effort.useful > 0 && effort.spent > 0 ? std::optional(ratio(effort.useful, effort.spent)) : std::nullopt;
}

Isoefficiency least_size(Int tasks, const std::map<Int, Effort>& by_value, double target) {
  const auto surplus = [&](const Effort& effort) {
    return static_cast<double>(effort.useful) - target * static_cast<double>(effort.spent);
  };
  for (auto at = by_value.begin(); at != by_value.end(); ++at) {
    const auto& [value, effort] = *at;
    if (efficiency_of(effort).value_or(0) < target) {
      continue;
    }
    Isoefficiency found{tasks, value};
    if (at != by_value.begin()) {
      const auto& [low_value, low] = *std::prev(at);
      if (efficiency_of(low) && low.base_tasks == effort.base_tasks && surplus(low) < surplus(effort)) {
        const double part = surplus(low) / (surplus(low) - surplus(effort));
        found.interpolated = (1 - part) * static_cast<double>(low_value) + part * static_cast<double>(value);
      }
    }
    return found;
  }
  return {tasks};
}

}  // namespace

Scaling scaling_of(const Sample& sample, const Sample& base, Problem problem) {
  const Effort effort = effort_of(sample, base, problem);
  const __int128 overhead = effort.spent - effort.useful;
  Scaling scaling{.efficiency = efficiency_of(effort), .overhead = static_cast<double>(overhead)};
  if (!scaling.efficiency) {
    return scaling;
  }
  scaling.speedup = ratio(effort.useful, sample.time);
  // The base's own would be 0 by assumption. Karp and Flatt's is (1/S - 1/p)/(1 - 1/p), Gustafson's (p - S)/(p - 1).
  if (sample.tasks > base.tasks) {
    scaling.serial_fraction =
        ratio(overhead, (problem == Problem::kFixed ? effort.useful : sample.time) * (sample.tasks - 1));
  }
  return scaling;
}

std::vector<Sample> bases_of(std::span<const Sample> samples) {
  std::map<std::optional<Int>, Sample> by_value;
  for (const Sample& sample : samples) {
    Sample& base = by_value.try_emplace(sample.value, sample).first->second;
    if (sample.tasks < base.tasks) {
      base = sample;
    }
  }
  std::vector<Sample> bases;
  for (const Sample& sample : samples) {
    bases.push_back(by_value.at(sample.value));
  }
  return bases;
}

std::vector<Isoefficiency> isoefficiency_of(std::span<const Sample> samples, Problem problem, double efficiency) {
  const std::vector<Sample> bases = bases_of(samples);
  std::map<Int, std::map<Int, Effort>> efforts;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    efforts[samples[i].tasks][*samples[i].value] = effort_of(samples[i], bases[i], problem);
  }
  std::vector<Isoefficiency> sizes;
  sizes.reserve(efforts.size());
  for (const auto& [tasks, by_value] : efforts) {
    sizes.push_back(least_size(tasks, by_value, efficiency));
  }
  return sizes;
}

}  // namespace parlance::explain

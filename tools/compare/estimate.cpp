#include "tools/compare/estimate.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <numeric>

#include "runtime/log/until.h"

namespace parlance::compare {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

struct Median {
  double value = kNan;
  std::optional<Interval> interval;  ///< distribution-free
};

Median median_of(Samples samples) {
  if (std::ranges::any_of(samples, [](const Sample& sample) { return std::isnan(sample.value); })) {
    return {};
  }
  std::ranges::sort(samples, {}, &Sample::value);
  double total = 0;
  for (Sample& sample : samples) {
    sample.count = total += sample.count;
  }
  const auto ranked = [&](double rank) { return std::ranges::lower_bound(samples, rank, {}, &Sample::count)->value; };
  const double lower = ranked(std::ceil(total / 2));
  const double upper = ranked(std::floor(total / 2) + 1);
  Median median{.value = lower == upper ? lower : std::midpoint(lower, upper)};
  if (const auto rank = static_cast<double>(log::median_interval_rank(static_cast<std::size_t>(total))); rank > 0) {
    median.interval = {ranked(rank), ranked(total + 1 - rank)};
  }
  return median;
}

bool is_positive(double value) { return value > 0 && std::isfinite(value); }

/// The medians of a side's runs.
struct Side {
  explicit Side(std::span<const Samples> runs) : count(static_cast<double>(runs.size())) {
    for (const Samples& run : runs) {
      only = median_of(run);
      values.push_back(only.value);
    }
    std::tie(least, most) = std::pair(std::ranges::min(values), std::ranges::max(values));
  }

  [[nodiscard]] bool is_steady() const { return std::ranges::count(values, values[0]) == std::ssize(values); }

  template <typename Function>
  [[nodiscard]] double mean_of(Function function) const {
    return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(), function) / count;
  }

  [[nodiscard]] double mean_log() const {
    return mean_of([](double value) { return std::log(value); });
  }

  [[nodiscard]] double centre(bool is_geometric) const {
    return is_steady() ? values[0] : is_geometric ? std::exp(mean_log()) : mean_of(std::identity());
  }

  /// Of one run's logarithm.
  [[nodiscard]] double variance() const {
    const auto square = [mean = mean_log()](double value) { return std::pow(std::log(value) - mean, 2); };
    return is_steady() ? 0 : mean_of(square) * count / (count - 1);
  }

  std::vector<double> values;
  double count;
  double least = 0;
  double most = 0;
  Median only;  ///< of the last run
};

Interval around(double ratio, double variance, double degrees) {
  const double margin =
      variance == 0 ? 0 : boost::math::quantile(boost::math::students_t(degrees), 0.975) * std::sqrt(variance);
  return {ratio * std::exp(-margin), ratio * std::exp(margin)};
}

/// Welch's, on the logarithms.
Interval from_repeats(double ratio, const Side& before, const Side& after) {
  const double first = before.variance() / before.count;
  const double second = after.variance() / after.count;
  return around(
      ratio, first + second,
      std::pow(first + second, 2) / (first * first / (before.count - 1) + second * second / (after.count - 1)));
}

/// Each end adds the relevant halves of the two medians' intervals in quadrature, on the logarithms.
std::optional<Interval> from_samples(double ratio, const Median& before, const Median& after) {
  for (const Median* median : {&before, &after}) {
    if (!median->interval || !is_positive(median->interval->low) || !is_positive(median->interval->high)) {
      return std::nullopt;
    }
  }
  const auto reach = [](const Median& down, const Median& up) {
    return std::exp(std::hypot(std::log(down.value / down.interval->low), std::log(up.interval->high / up.value)));
  };
  return Interval{ratio / reach(after, before), ratio * reach(before, after)};
}

}  // namespace

Estimate estimate(std::span<const Samples> before_runs, std::span<const Samples> after_runs) {
  const Side before(before_runs);
  const Side after(after_runs);
  const bool are_positive =
      std::ranges::all_of(before.values, is_positive) && std::ranges::all_of(after.values, is_positive);
  Estimate result{.before = before.centre(are_positive), .after = after.centre(are_positive)};
  result.ratio = result.before == result.after      ? 1
                 : result.before * result.after < 0 ? kNan
                                                    : std::abs(result.after / result.before);
  const bool both_repeat = before.count > 1 && after.count > 1;
  const Side& longer = before.count > after.count ? before : after;
  result.runs_are_apart = longer.count > 1 && (before.most < after.least || after.most < before.least);
  if (!are_positive) {
    return result;
  }
  if (both_repeat) {
    result.interval = from_repeats(result.ratio, before, after);
    result.basis = Basis::kRepeats;
  } else if (longer.count > 2) {
    result.interval = around(result.ratio, longer.variance() * (1 + 1 / longer.count), longer.count - 1);
    result.basis = Basis::kRepeatsOfOneSide;
  } else if (longer.count == 1) {
    result.interval = from_samples(result.ratio, before.only, after.only);
    result.basis = result.interval ? Basis::kSamples : Basis::kNone;
  }
  return result;
}

}  // namespace parlance::compare

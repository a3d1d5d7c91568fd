#include "runtime/log/aggregates.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "runtime/log/value_styles.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::log {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

bool has_nan(const std::vector<double>& values) {
  return std::ranges::any_of(values, [](double value) { return std::isnan(value); });
}

/// The sorted values number `index` and `index + 1`, from 0; the last one twice if there is no next.
std::pair<double, double> neighbours(std::vector<double>& values, std::size_t index) {
  const auto lower = values.begin() + static_cast<std::ptrdiff_t>(index);
  std::nth_element(values.begin(), lower, values.end());
  return {*lower, lower + 1 == values.end() ? *lower : *std::min_element(lower + 1, values.end())};
}

double median(std::vector<double>& values) {
  if (has_nan(values)) {
    return kNan;
  }
  const auto [lower, upper] = neighbours(values, (values.size() - 1) / 2);
  return values.size() % 2 == 1 ? lower : std::midpoint(lower, upper);
}

double median_absolute_deviation(std::vector<double> values) {
  const double middle = median(values);
  for (double& value : values) {
    value = std::abs(value - middle);
  }
  return median(values);
}

double percentile(std::vector<double> values, double rank) {
  if (std::isnan(rank) || rank < 0 || rank > 100) {
    throw Error("the percentile rank " + values::format_number(rank) + " is not between 0 and 100");
  }
  if (has_nan(values)) {
    return kNan;
  }
  const double position = static_cast<double>(values.size() - 1) * rank / 100 + 1;
  const double whole = std::floor(position);
  const auto [lower, upper] = neighbours(values, static_cast<std::size_t>(whole) - 1);
  // The formula would turn an infinite neighbour that has no weight, or an infinity minus itself, into a NaN.
  if (position == whole || lower == upper || (std::isinf(lower) && std::isfinite(upper))) {
    return lower;
  }
  return lower + (position - whole) * (upper - lower);
}

}  // namespace

std::vector<std::string> aggregate_labels(Aggregate aggregate, double percentile_rank, bool rank_is_decimal) {
  switch (aggregate) {
    case Aggregate::kAllData: return {"all data"};
    case Aggregate::kOnlyValue: return {"only value"};
    case Aggregate::kMean: return {"mean"};
    case Aggregate::kHarmonicMean: return {"harm. mean"};
    case Aggregate::kGeometricMean: return {"geom. mean"};
    case Aggregate::kMedian: return {"median"};
    case Aggregate::kMedianAbsoluteDeviation: return {"med. abs. dev."};
    case Aggregate::kVariance: return {"variance"};
    case Aggregate::kStandardDeviation: return {"std. dev."};
    case Aggregate::kSum: return {"sum"};
    case Aggregate::kMinimum: return {"minimum"};
    case Aggregate::kMaximum: return {"maximum"};
    case Aggregate::kFinal: return {"final"};
    case Aggregate::kPercentile:
      return {(rank_is_decimal ? values::format_number(percentile_rank) : fixed_text(percentile_rank, 0)) +
              "th percentile"};
    case Aggregate::kHistogram: break;
  }
  return {"hist. values", "hist. tallies"};
}

void Accumulator::add(std::span<const double> values) {
  if (values.empty()) {
    return;
  }
  const bool first = empty();
  count_ += values.size();
  switch (aggregate_) {
    case Aggregate::kOnlyValue: {
      const double only = running_ = first ? values.front() : running_;
      const auto other = std::isnan(only) ? std::ranges::find_if(values, [](double x) { return !std::isnan(x); })
                                          : std::ranges::find_if(values, [only](double x) { return x != only; });
      if (other != values.end() && !undefined_) {
        undefined_ = true;
        offender_ = *other;
      }
      break;
    }
    case Aggregate::kMean:
    case Aggregate::kSum: running_ = std::accumulate(values.begin(), values.end(), running_); break;
    case Aggregate::kHarmonicMean:
      for (const double value : values) {
        undefined_ |= value == 0;
        running_ += 1 / value;
      }
      break;
    case Aggregate::kGeometricMean:
      running_ = first ? 1 : running_;
      for (const double value : values) {
        multiply(value);
      }
      break;
    case Aggregate::kMinimum:
    case Aggregate::kMaximum:
      running_ = first ? values.front() : running_;
      for (const double value : values) {
        // Once it is NaN no comparison holds, so it stays NaN.
        if (std::isnan(value) || (aggregate_ == Aggregate::kMinimum ? value < running_ : value > running_)) {
          running_ = value;
        }
      }
      break;
    case Aggregate::kFinal: running_ = values.back(); break;
    case Aggregate::kHistogram:
      for (const double value : values) {
        ++(std::isnan(value) ? kept().nan_tally : kept().tallies[value == 0 ? 0 : value]);
      }
      break;
    case Aggregate::kAllData:
    case Aggregate::kMedian:
    case Aggregate::kMedianAbsoluteDeviation:
    case Aggregate::kVariance:
    case Aggregate::kStandardDeviation:
    case Aggregate::kPercentile: kept().values.add(values); break;
  }
}

// Scaling by powers of two is exact, so this is the plain product wherever that would not overflow or underflow.
void Accumulator::multiply(double value) {
  undefined_ |= value == 0;
  if (!std::isfinite(value) || !std::isfinite(running_)) {
    running_ *= value;
    return;
  }
  int of_value = 0;
  int of_product = 0;
  running_ = std::frexp(running_ * std::frexp(value, &of_value), &of_product);
  exponent_ += of_value + of_product;
}

double Accumulator::geometric_mean() const {
  const auto count = static_cast<Int>(count_);
  if (running_ < 0 && count > 1) {
    return kNan;
  }
  const double root = 1 / static_cast<double>(count);
  if (count == 1 || std::abs(exponent_) < 1000) {
    return std::pow(std::ldexp(running_, static_cast<int>(exponent_)), root);
  }
  const double fraction = static_cast<double>(exponent_ % count) / static_cast<double>(count);
  return std::ldexp(std::pow(running_, root) * std::exp2(fraction), static_cast<int>(exponent_ / count));
}

double Accumulator::variance() const {
  const std::vector<double> values = kept_->values.all();
  if (count_ == 1) {
    return std::isnan(values.front()) ? kNan : 0;
  }
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(count_);
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return squares / static_cast<double>(count_ - 1);
}

double Accumulator::single_cell() const {
  std::vector<double> copy;
  switch (aggregate_) {
    case Aggregate::kMean: return running_ / static_cast<double>(count_);
    case Aggregate::kHarmonicMean: return static_cast<double>(count_) / running_;
    case Aggregate::kGeometricMean: return geometric_mean();
    case Aggregate::kMedian: copy = kept_->values.all(); return median(copy);
    case Aggregate::kMedianAbsoluteDeviation: return median_absolute_deviation(kept_->values.all());
    case Aggregate::kVariance: return variance();
    case Aggregate::kStandardDeviation: return std::sqrt(variance());
    case Aggregate::kPercentile: return percentile(kept_->values.all(), rank_);
    default: return running_;
  }
}

std::vector<double> Accumulator::cells() const {
  if (undefined_ && aggregate_ == Aggregate::kOnlyValue) {
    throw Error("'the' needs all values to be equal, but both " + values::format_number(running_) + " and " +
                values::format_number(offender_) +
                " were logged; use 'each' or an aggregate such as 'the mean of', or compute aggregates in between");
  }
  if (undefined_) {
    throw Error(std::string("the ") + (aggregate_ == Aggregate::kHarmonicMean ? "harmonic" : "geometric") +
                " mean is undefined, because a value is zero");
  }
  if (aggregate_ == Aggregate::kAllData) {
    return kept_->values.all();
  }
  if (aggregate_ != Aggregate::kHistogram) {
    return {single_cell()};
  }
  std::vector<double> pairs;
  for (const auto& [value, tally] : kept_->tallies) {
    pairs.insert(pairs.end(), {value, static_cast<double>(tally)});
  }
  if (kept_->nan_tally != 0) {
    pairs.insert(pairs.end(), {kNan, static_cast<double>(kept_->nan_tally)});
  }
  return pairs;
}

}  // namespace parlance::log

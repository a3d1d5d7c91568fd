#include "tools/report/drawing/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "backends/explain/units.h"
#include "tools/report/data/numbers.h"

namespace parlance::report {
namespace {

/// Bounds on an axis that keep its arithmetic finite. A value beyond them is drawn at the edge.
constexpr double kHuge = 1e300;
constexpr double kTiny = 1e-300;

constexpr double kSlack = 1e-9;

bool is_whole(double value) { return value == std::floor(value); }

bool is_power_of_two(double value) {
  int exponent = 0;
  return value == 0 || std::frexp(value, &exponent) == 0.5;
}

std::optional<Range> range_of(std::span<const double> values, bool only_positive) {
  std::optional<Range> range;
  for (const double value : values) {
    if (std::isfinite(value) && (value > 0 || !only_positive)) {
      widen(range, std::clamp(value, only_positive ? kTiny : -kHuge, kHuge));
    }
  }
  return range;
}

bool goes_in_ratios(std::span<const double> values) {
  if (!spans(values, 8)) {
    return false;
  }
  std::vector<double> distinct(values.begin(), values.end());
  std::erase(distinct, 0);
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  const double low = distinct.front();
  const double high = distinct.back();
  const double middle = distinct[(distinct.size() - 1) / 2];
  const double half = static_cast<double>((distinct.size() - 1) >> 1U) / static_cast<double>(distinct.size() - 1);
  return std::abs(std::log(middle / low) / std::log(high / low) - half) <=
         std::abs((middle - low) / (high - low) - half);
}

}  // namespace

bool spans(std::span<const double> values, double ratio) {
  const std::optional<Range> positive = range_of(values, true);
  return positive && range_of(values, false)->low >= 0 && positive->high >= ratio * positive->low;
}

Axis::Axis(std::span<const double> values, double base) : base_(base), has_zero_(std::ranges::count(values, 0.0) > 0) {
  const Range range = range_of(values, is_logarithmic()).value_or(Range{1, 1});
  low_ = range.low;
  high_ = range.high;
  if (high_ - low_ <= std::max(kTiny, std::abs(high_) * 1e-12)) {
    const double room = is_logarithmic() ? low_ / 2 : std::max(1.0, std::abs(low_) / 10);
    low_ -= low_ == 0 ? 0 : room;
    high_ += room;
  }
}

Axis Axis::for_settings(std::span<const double> values, bool are_bytes) {
  const bool is_binary = are_bytes || std::ranges::all_of(values, is_power_of_two);
  Axis axis(values, !goes_in_ratios(values) ? 0 : is_binary ? 2 : 10);
  axis.are_bytes_ = are_bytes;
  axis.are_whole_ = std::ranges::all_of(values, is_whole);
  return axis;
}

Axis Axis::for_measurements(std::span<const double> values, double logarithmic_ratio) {
  const bool is_logarithmic = spans(values, logarithmic_ratio);
  std::vector<double> shown(values.begin(), values.end());
  if (!is_logarithmic) {
    shown.push_back(0);
  }
  Axis axis(shown, is_logarithmic ? 10 : 0);
  axis.are_whole_ = std::ranges::all_of(values, is_whole);
  axis.round_outwards();
  return axis;
}

Axis Axis::tight(std::span<const double> values, bool is_logarithmic, bool are_whole) {
  Axis axis(values, is_logarithmic ? 10 : 0);
  axis.are_whole_ = are_whole;
  return axis;
}

void Axis::round_outwards() {
  if (is_logarithmic()) {
    // The least value must not lie on the edge, where its bar would have no length.
    const double least = 0.95 * low_;
    const double lowest_decade = std::pow(10, std::floor(std::log10(least)));
    low_ = lowest_decade * (least >= 5 * lowest_decade ? 5 : least >= 2 * lowest_decade ? 2 : 1);
    const double decade = std::pow(10, std::floor(std::log10(high_)));
    high_ = decade * (high_ <= 2 * decade ? 2 : high_ <= 5 * decade ? 5 : 10);
  } else {
    const double unit = step(7);
    low_ = std::floor(low_ / unit) * unit;
    high_ = std::ceil(high_ / unit) * unit;
  }
}

double Axis::place(double value) const {
  if (!is_logarithmic()) {
    return (std::clamp(value, low_, high_) - low_) / (high_ - low_);
  }
  if (value <= 0) {
    return 0;
  }
  const double share = (std::log(std::clamp(value, low_, high_)) - std::log(low_)) / (std::log(high_) - std::log(low_));
  return has_zero_ ? std::lerp(2 * kBreak, 1.0, share) : share;
}

double Axis::step(int most_labels) const {
  const double least = std::max((high_ - low_) / most_labels, are_whole_ ? 1 : kTiny);
  if (are_bytes_ && high_ >= 1024) {
    return std::exp2(std::ceil(std::log2(least)));
  }
  const double decade = std::pow(10, std::floor(std::log10(least)));
  const double ratio = least / decade - kSlack;
  return decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

std::string Axis::label(double value) const {
  if (are_bytes_ && value > 0 && value < 1e18 && is_whole(value)) {
    // Only if its three digits are exact.
    const double scaled = value / std::pow(1024, std::floor(std::log2(value) / 10));
    if (is_whole(scaled * (scaled < 10 ? 4 : scaled < 100 ? 2 : 1))) {
      return explain::bytes_text(value);
    }
  }
  return is_whole(value) && std::abs(value) < 1e10 ? short_text(value + 0.0) : exact_text(value);
}

std::vector<Tick> Axis::even_ticks(int most_labels) const {
  std::vector<Tick> ticks;
  const double unit = step(most_labels);
  const double first = std::ceil(low_ / unit - kSlack);
  for (int i = 0; i <= most_labels + 1 && first + i <= high_ / unit + kSlack; ++i) {
    ticks.push_back({(first + i) * unit, label((first + i) * unit)});
  }
  return ticks;
}

std::vector<Tick> Axis::power_ticks(int most_labels) const {
  constexpr int kMostMinorTicks = 40;
  const int first = static_cast<int>(std::floor(std::log(low_) / std::log(base_)));
  const int last = static_cast<int>(std::ceil(std::log(high_) / std::log(base_)));
  const double powers = (std::log(high_) - std::log(low_)) / std::log(base_);
  int stride = std::max(1, static_cast<int>(std::ceil(powers / most_labels - kSlack)));
  // So that 1 KiB and 1 MiB are among the labels.
  stride = base_ != 2 || stride <= 2 ? stride : stride <= 5 ? 5 : (stride + 9) / 10 * 10;
  std::vector<Tick> ticks;
  if (has_zero_) {
    ticks.push_back({0, "0"});
  }
  for (int power = first; power <= last; ++power) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(base_, power);
      const bool is_named = factor == 1 ? power % stride == 0 : 3 * powers <= most_labels;
      const bool exists = factor == 1 ? is_named || powers <= kMostMinorTicks : base_ == 10 && powers <= 5;
      if (exists && (value >= 1 || !are_whole_) && value >= low_ * (1 - kSlack) && value <= high_ * (1 + kSlack)) {
        ticks.push_back({value, is_named ? label(value) : ""});
      }
    }
  }
  return ticks;
}

std::vector<Tick> Axis::ticks(int most_labels) const {
  return is_logarithmic() ? power_ticks(most_labels) : even_ticks(most_labels);
}

}  // namespace parlance::report

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace parlance::report {

/// The ratio of the greatest value to the least at which a linear scale starts to hide the small ones.
inline constexpr double kDecades = 50;

struct Tick {
  double value = 0;
  std::string label;  ///< empty for a minor one
};

/// A scale that suits some values.
class Axis {
 public:
  /// For what a program varied: logarithmic if it went in ratios rather than in steps.
  [[nodiscard]] static Axis for_settings(std::span<const double> values, bool are_bytes);

  /// For what it measured: logarithmic if that spans decades, and otherwise from zero.
  [[nodiscard]] static Axis for_measurements(std::span<const double> values, double logarithmic_ratio = kDecades);

  /// From the least value to the greatest.
  [[nodiscard]] static Axis tight(std::span<const double> values, bool is_logarithmic, bool are_whole = false);

  /// From 0 to 1.
  [[nodiscard]] double place(double value) const;

  [[nodiscard]] std::vector<Tick> ticks(int most_labels) const;
  [[nodiscard]] bool is_logarithmic() const { return base_ != 0; }

  /// Zero has no logarithm, so it gets a place of its own before a break.
  [[nodiscard]] bool has_break() const { return is_logarithmic() && has_zero_; }
  static constexpr double kBreak = 0.035;

 private:
  Axis(std::span<const double> values, double base);

  void round_outwards();
  [[nodiscard]] double step(int most_labels) const;
  [[nodiscard]] std::vector<Tick> even_ticks(int most_labels) const;
  [[nodiscard]] std::vector<Tick> power_ticks(int most_labels) const;
  [[nodiscard]] std::string label(double value) const;

  double base_;  ///< 0 if it is linear
  double low_ = 0;
  double high_ = 1;
  bool has_zero_ = false;
  bool are_bytes_ = false;
  bool are_whole_ = false;
};

/// Whether none is negative, and the greatest is at least `ratio` times the least above zero.
[[nodiscard]] bool spans(std::span<const double> values, double ratio);

}  // namespace parlance::report

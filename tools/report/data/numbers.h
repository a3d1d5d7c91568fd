#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::report {

struct Range {
  double low = 0;
  double high = 0;
};

void widen(std::optional<Range>& range, double value);

/// A count of the values that no axis has a place for.
struct NotFinite {
  std::size_t nans = 0;
  std::size_t infinities = 0;
  std::size_t minus_infinities = 0;

  /// False, and counts nothing, if the value is finite.
  bool take(double value, std::size_t times = 1);
  void add(const NotFinite& other);

  [[nodiscard]] std::size_t total() const { return nans + infinities + minus_infinities; }

  /// One of them; NaN if there are none.
  [[nodiscard]] double example() const;

  /// `2 nan, 1 inf`
  [[nodiscard]] std::string text() const;
};

/// Of finite values, at least one.
[[nodiscard]] double median_of(std::vector<double> values);

/// With all the digits that a log has.
[[nodiscard]] std::string exact_text(double value);

/// To four digits, or to the unit if it has more before the point.
[[nodiscard]] std::string short_text(double value);

/// `1 task`, `10,000 tasks`
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// The parts that are not empty.
[[nodiscard]] std::string joined(const std::vector<std::string>& parts, std::string_view between = ", ");

/// Whether a heading says that its numbers are bytes, or is the size of a message without a unit.
[[nodiscard]] bool counts_bytes(std::string_view heading);

/// `Bytes = 4 KiB`, unless that would round.
[[nodiscard]] std::string setting_text(std::string_view heading, double value);

}  // namespace parlance::report

#include "tools/report/data/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>
#include <numeric>

#include "backends/explain/units.h"
#include "compiler/source/spelling.h"

namespace parlance::report {
namespace {

std::string with_commas(std::string digits) {
  const std::size_t first = digits.starts_with('-') ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

}  // namespace

void widen(std::optional<Range>& range, double value) {
  range = range ? Range{std::min(range->low, value), std::max(range->high, value)} : Range{value, value};
}

bool NotFinite::take(double value, std::size_t times) {
  if (std::isfinite(value)) {
    return false;
  }
  (std::isnan(value) ? nans : value > 0 ? infinities : minus_infinities) += times;
  return true;
}

void NotFinite::add(const NotFinite& other) {
  nans += other.nans;
  infinities += other.infinities;
  minus_infinities += other.minus_infinities;
}

double NotFinite::example() const {
  using Limits = std::numeric_limits<double>;
  if (nans > 0 || (infinities > 0) == (minus_infinities > 0)) {
    return Limits::quiet_NaN();
  }
  return infinities > 0 ? Limits::infinity() : -Limits::infinity();
}

std::string NotFinite::text() const {
  const auto part = [](std::size_t count, const char* name) {
    return count == 0 ? "" : fmt::format("{} {}", count, name);
  };
  return joined({part(nans, "nan"), part(infinities, "inf"), part(minus_infinities, "-inf")});
}

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return values.size() % 2 == 1 ? *middle : std::midpoint(*std::max_element(values.begin(), middle), *middle);
}

std::string exact_text(double value) { return std::isnan(value) ? "nan" : fmt::format("{:.10g}", value); }

std::string short_text(double value) {
  if (std::abs(value) >= 999.95 && std::abs(value) < 1e10) {
    return with_commas(fmt::format("{:.0f}", value));
  }
  return std::isnan(value) ? "nan" : fmt::format("{:.4g}", value);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(std::to_string(count)), noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) {
    text.append(text.empty() || part.empty() ? "" : between).append(part);
  }
  return text;
}

bool counts_bytes(std::string_view heading) {
  const std::string text = " " + source::to_lower(heading);
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  if (has("/") || has(" per ")) {
    return false;
  }
  constexpr std::array kBare{" size", " payload", " message size", " message length", " msg size", " msgsize"};
  return has(" bytes") || has("(bytes") || has("_bytes") || has("(b)") || std::ranges::count(kBare, text) > 0;
}

std::string setting_text(std::string_view heading, double value) {
  int exponent = 0;
  const bool is_round = counts_bytes(heading) && value >= 1024 && value < 1e18 && std::frexp(value, &exponent) == 0.5;
  return fmt::format("{} = {}", heading, is_round ? explain::bytes_text(value) : exact_text(value));
}

}  // namespace parlance::report

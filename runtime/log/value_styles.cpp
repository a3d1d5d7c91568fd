#include "runtime/log/value_styles.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "runtime/log/encoding.h"
#include "runtime/values/wording.h"

namespace parlance::log {
namespace {

std::string scaled_text(std::uint64_t amount, double step, const std::string& unit, const std::string& symbol) {
  auto scaled = static_cast<double>(amount);
  std::size_t steps = 0;
  for (; scaled > step; ++steps) {
    scaled /= step;
  }
  const std::string exact = std::to_string(amount) + " " + unit;
  return steps == 0 ? exact : exact + " (" + fixed_text(scaled, 1) + " " + "KMGTPE"[steps - 1] + symbol + ")";
}

}  // namespace

std::string fixed_text(double value, int decimals) {
  std::array<char, 400> digits;  // the largest double has 309
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals).ptr};
}

std::string size_text(std::uint64_t bytes) { return scaled_text(bytes, 1024, "bytes", "B"); }

std::string frequency_text(std::uint64_t hertz) { return scaled_text(hertz, 1000, "Hz", "Hz"); }

std::string duration_text(Int seconds) {
  if (seconds < 60) {
    return values::counted(seconds, "second");
  }
  std::string parts;
  Int rest = seconds;
  for (const auto& [length, unit] : {std::pair{86400, "day"}, {3600, "hour"}, {60, "minute"}, {1, "second"}}) {
    if (rest >= length) {
      parts += ", " + values::counted(rest / length, unit);
      rest %= length;
    }
  }
  return values::counted(seconds, "second") + " (i.e." + parts + ")";
}

std::string date_text(std::time_t time) {
  std::tm parts{};
  ::localtime_r(&time, &parts);
  std::array<char, 64> text;
  return {text.data(), std::strftime(text.data(), text.size(), "%a %b %e %H:%M:%S %Y", &parts)};
}

std::string number_set_text(std::vector<int> numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  std::string text;
  for (std::size_t first = 0; first < numbers.size(); ++first) {
    std::size_t last = first;
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) {
      ++last;
    }
    text += (text.empty() ? "" : ",") + std::to_string(numbers[first]);
    if (last - first >= 2) {
      text += "-" + std::to_string(numbers[last]);
      first = last;
    }
  }
  return text;
}

std::string command_line_text(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) {
    text += (text.empty() ? "" : " ") + (word.empty() ? "''" : escape(word));
  }
  return text;
}

}  // namespace parlance::log

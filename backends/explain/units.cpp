#include "backends/explain/units.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <numeric>

#include "backends/interpret/network.h"

namespace parlance::explain {

using interpret::kPicosecondsInMicrosecond;

std::string microseconds_text(Time picoseconds) {
  const Time size = std::abs(picoseconds);
  std::string text = fmt::format("{}{}.{:06}", picoseconds < 0 ? "-" : "", size / kPicosecondsInMicrosecond,
                                 size % kPicosecondsInMicrosecond);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

double microseconds(Time picoseconds) {
  if (std::abs(picoseconds) <= Time{1} << 53) {
    return static_cast<double>(picoseconds) / kPicosecondsInMicrosecond;
  }
  // Dividing would round twice.
  const std::string text = microseconds_text(picoseconds);
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

double mean_microseconds(std::span<const Time> picoseconds) {
  const __int128 sum = std::accumulate(picoseconds.begin(), picoseconds.end(), __int128{0});
  const Int count = std::ssize(picoseconds);
  return sum % count == 0 ? microseconds(static_cast<Time>(sum / count))
                          : static_cast<double>(sum) / static_cast<double>(count * kPicosecondsInMicrosecond);
}

Time rounded_mean(std::span<const Time> picoseconds) {
  const Int count = std::ssize(picoseconds);
  return static_cast<Time>(std::accumulate(picoseconds.begin(), picoseconds.end(), __int128{count / 2}) / count);
}

std::string bytes_text(double bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) {
    bytes /= 1024;
  }
  return bytes >= 100 ? fmt::format("{:.0f} {}", bytes, kUnits[unit]) : fmt::format("{:.3g} {}", bytes, kUnits[unit]);
}

std::string percent_text(double share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : fmt::format("{:.1f}%", 100 * share);
}

}  // namespace parlance::explain

#include "backends/diagram/wording.h"

#include <fmt/core.h>

#include <array>

#include "backends/explain/units.h"

namespace parlance::diagram {

double text_width(std::string_view words, double size) {
  constexpr std::string_view kNarrow = " !'(),-./:;I[]fijlrt|";
  constexpr std::string_view kWide = "%@MWmw";
  double ems = 0;
  for (const char byte : words) {
    const auto code = static_cast<unsigned char>(byte);
    if (code >= 0x80) {
      ems += code >= 0xE0 ? 1 : code >= 0xC0 ? 0.65 : 0;
    } else if (kNarrow.find(byte) != std::string_view::npos) {
      ems += 0.29;
    } else {
      ems += kWide.find(byte) != std::string_view::npos ? 0.85 : byte >= 'A' && byte <= 'Z' ? 0.69 : 0.556;
    }
  }
  return ems * size;
}

std::string count_text(Int count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); count >= 10'000 && end > 3; end -= 3) {
    text.insert(end - 3, ",");
  }
  return text;
}

std::string counted(Int count, std::string_view noun) {
  return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : "s");
}

std::string duration_text(Int nanoseconds) {
  constexpr std::array kUnits{"ns", "µs", "ms", "s"};
  auto value = static_cast<double>(nanoseconds);
  std::size_t unit = 0;
  for (; value >= 1000 && unit + 1 < kUnits.size(); ++unit) {
    value /= 1000;
  }
  return value >= 100 ? fmt::format("{:.0f} {}", value, kUnits[unit]) : fmt::format("{:.3g} {}", value, kUnits[unit]);
}

std::string time_text(interpret::Time time, bool is_timed) {
  return is_timed ? explain::microseconds_text(time) : std::to_string(time);
}

std::string times_text(interpret::Time start, interpret::Time end, bool is_timed) {
  const std::string times = time_text(start, is_timed) + (end == start ? "" : "–" + time_text(end, is_timed));
  return is_timed ? times + " µs" : (end == start ? "tick " : "ticks ") + times;
}

std::string_view title_of(const interpret::Event& event) {
  using enum interpret::EventKind;
  switch (event.kind) {
    case kSynchronize: return "barrier";
    case kMulticast: return "multicast";
    case kGather: return "gather";
    case kScatter: return "scatter";
    case kExchange: return "exchange";
    default: break;
  }
  switch (event.form) {
    case Reducing::kScan: return "scan";
    case Reducing::kExclusiveScan: return "exclusive scan";
    case Reducing::kScatter: return "reduce and scatter";
    case Reducing::kWhole: break;
  }
  return "reduction";
}

std::string size_text(Int bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes > 0 && bytes % 1024 == 0; bytes /= 1024) {
    ++unit;
  }
  return fmt::format("{} {}", count_text(bytes), kUnits[unit]);
}

}  // namespace parlance::diagram

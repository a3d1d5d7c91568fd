#include "runtime/log/settings.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "runtime/log/file_template.h"
#include "runtime/log/lines.h"
#include "runtime/values/digits.h"
#include "runtime/values/error.h"

namespace parlance::log {
namespace {

/// Empty if it is not set.
std::string variable(const char* name) {
  const char* const text = std::getenv(name);
  return std::string(trim(text == nullptr ? "" : text));
}

Int amount(const char* name, Int otherwise, const char* unit) {
  // It must fit when turned into nanoseconds.
  constexpr Int kLargest = 1'000'000'000;
  const std::string text = variable(name);
  const std::optional<Int> number = text.empty() ? otherwise : values::whole_number(text);
  if (!number || *number < 0 || *number > kLargest) {
    throw Error(std::string(name) + " is '" + text + "', but must be a whole number of " + unit + " from 0 to " +
                std::to_string(kLargest));
  }
  return *number;
}

std::vector<std::pair<Int, Int>> processor_ranges(const std::string& text) {
  std::vector<std::pair<Int, Int>> ranges;
  for (const std::string_view item : split(text, ", \t")) {
    if (item.empty()) {
      continue;
    }
    const std::size_t dash = item.find('-');
    const auto first = values::whole_number(item.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : values::whole_number(item.substr(dash + 1));
    if (!first || !last || *last < *first) {
      throw Error("NCPTL_LOG_ONLY is '" + text + "', but must list processors and ascending ranges, as in 0-3,12");
    }
    ranges.emplace_back(*first, *last);
  }
  return ranges;
}

}  // namespace

bool Settings::writes_log(Int processor) const {
  return !log_only || std::ranges::any_of(*log_only, [processor](const auto& range) {
    return range.first <= processor && processor <= range.second;
  });
}

Settings read_settings() {
  Settings settings;
  if (const std::string text = variable("NCPTL_LOG_ONLY"); !text.empty()) {
    settings.log_only = processor_ranges(text);
  }
  settings.checkpoint_seconds = amount("NCPTL_CHECKPOINT", settings.checkpoint_seconds, "seconds");
  settings.delay_milliseconds = amount("NCPTL_LOG_DELAY", settings.delay_milliseconds, "milliseconds");
  settings.may_start_child = std::getenv("NCPTL_NOFORK") == nullptr;
  if (const std::string text = variable("NCPTL_FAST_INIT"); !text.empty()) {
    if (!values::whole_number(text)) {
      throw Error("NCPTL_FAST_INIT is '" + text + "', but must be 1 to skip the timers' calibration, or 0");
    }
    settings.calibrate_timers = values::whole_number(text) == 0;
  }
  return settings;
}

void check_settings(std::string_view file_template) {
  static_cast<void>(destination_of(file_template));
  static_cast<void>(read_settings());
}

}  // namespace parlance::log

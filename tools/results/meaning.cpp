#include "tools/results/meaning.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <string>

namespace parlance::results {
namespace {

// Each word is between blanks.
constexpr std::string_view kTimeUnits =
    " ns nsec nsecs nanosecond nanoseconds us µs μs usec usecs microsecond microseconds ms msec msecs millisecond "
    "milliseconds s sec secs second seconds ticks cycles ";
constexpr std::string_view kRateUnits = " bps kbps mbps gbps tbps hz khz mhz ghz flops mflops gflops tflops iops ";
constexpr std::string_view kLowWords =
    " latency latencies time times rtt delay duration elapsed overhead jitter error errors lost loss bubble slowdown ";
constexpr std::string_view kHighWords = " bandwidth bw throughput goodput efficiency speedup overlap ";

bool is_among(std::string_view word, std::string_view words) {
  return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

/// In lower case, with `per` for each `/`.
std::vector<std::string> words_of(std::string_view heading) {
  std::vector<std::string> words(1);
  for (const char character : heading) {
    const auto code = static_cast<unsigned char>(character);
    if (std::isalpha(code) != 0 || code >= 0x80) {
      words.back() += static_cast<char>(std::tolower(code));
    } else if (character == '\'') {
      words.back() += character;
    } else {
      words.emplace_back(character == '/' ? "per" : "");
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

Better only(bool lower, bool higher) {
  return lower == higher ? Better::kUnknown : lower ? Better::kLower : Better::kHigher;
}

bool holds_whole_numbers(const Column& column) {
  return std::ranges::all_of(column.values, [](double value) { return value == std::floor(value); });
}

}  // namespace

Better better_for(std::string_view heading) {
  const std::vector<std::string> words = words_of(heading);
  bool is_time = false;
  bool is_rate = false;
  bool has_low_word = false;
  bool has_high_word = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_divisor = i > 0 && words[i - 1] == "per";
    const bool is_time_unit = is_among(words[i], kTimeUnits);
    is_time = is_time || (is_time_unit && !is_divisor);
    is_rate = is_rate || (is_time_unit && is_divisor) || is_among(words[i], kRateUnits);
    has_low_word = has_low_word || (is_among(words[i], kLowWords) && !is_divisor);
    has_high_word = has_high_word || is_among(words[i], kHighWords);
  }
  // Errors a second are no throughput, and the time of an overlap may be either.
  return only(is_time || has_low_word, is_rate || has_high_word);
}

bool is_spread(const Column& column) {
  return column.aggregate.find("dev.") != std::string::npos || column.aggregate.find("variance") != std::string::npos;
}

bool is_across_tasks(const Column& column) { return column.aggregate.find(kAcross) != std::string::npos; }

// Programs log what they vary before what they measure, with `the` or without.
std::vector<bool> key_columns(const Table& table) {
  const std::vector<Column>& columns = table.columns;
  std::vector<bool> keys(columns.size());
  bool is_leading = true;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Column& column = columns[i];
    const bool is_combined = i + 1 < columns.size() && is_across_tasks(columns[i + 1]);
    const bool may_be_key = better_for(column.heading) == Better::kUnknown && !is_combined;
    const bool is_last = i + 1 == columns.size();
    if (column.aggregate == "only value") {
      keys[i] = may_be_key && (is_leading ? !is_last : holds_whole_numbers(column));
    } else if (column.aggregate == "all data") {
      keys[i] = may_be_key && is_leading && !is_last && holds_whole_numbers(column);
    }
    is_leading = is_leading && keys[i];
  }
  return keys;
}

}  // namespace parlance::results

#include "backends/interpret/ticks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <string>

#include "runtime/values/error.h"

namespace parlance::interpret {
namespace {

/// Keeps every sum of latencies that a run could reach within 64 bits, or lets `later` notice.
constexpr Int kLargestNumber = Int{1} << 48;

struct Item {
  Int factor = 0;
  Int delta = 1;
};

[[noreturn]] void refuse(std::string_view hierarchy, const std::string& why) {
  throw Error(fmt::format("bad --hierarchy \"{}\": {}", hierarchy, why));
}

std::vector<std::string> split_items(std::string_view hierarchy) {
  std::vector<std::string> items(1);
  for (const char c : hierarchy) {
    if (c == ',') {
      items.emplace_back();
    } else if (std::isspace(static_cast<unsigned char>(c)) == 0) {
      items.back() += c;
    }
  }
  return items;
}

Item parse_item(std::string_view hierarchy, const std::string& text, Int num_tasks) {
  const auto number = [&](const std::string& digits) {
    Int value = num_tasks;
    const char* const end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, value);
    if (digits != "tasks" &&
        (parsed.ec != std::errc() || parsed.ptr != end || digits[0] == '-' || value > kLargestNumber)) {
      refuse(hierarchy, fmt::format("\"{}\" is not FACTOR or FACTOR:DELTA, with whole numbers up to 2^48", text));
    }
    return value;
  };
  const std::size_t colon = text.find(':');
  const Item item{number(text.substr(0, colon)), colon == std::string::npos ? 1 : number(text.substr(colon + 1))};
  if (item.factor == 0) {
    refuse(hierarchy, "a factor must be at least 1");
  }
  return item;
}

Time later(Time time, Time span) {
  if (span > (Time{1} << 62) - time) {
    throw Error("the logical clock has passed 2^62 ticks; use smaller latencies");
  }
  return time + span;
}

}  // namespace

Ticks::Ticks(Int num_tasks, std::string_view hierarchy, Sends sends) : sends_(sends) {
  Int size = 1;
  bool is_covered = false;
  const auto add_level = [&](const Item& item) {
    if (is_covered) {
      return;
    }
    size = std::min(size * std::min(item.factor, num_tasks), num_tasks);
    top_latency_ = later(top_latency_, item.delta);
    is_covered = size == num_tasks;
    if (!is_covered) {
      inner_levels_.push_back({static_cast<std::uint32_t>(size), top_latency_});
    }
  };
  const std::vector<std::string> items = split_items(hierarchy);
  Item last;
  for (const std::string& text : items) {
    if (text != "...") {
      last = parse_item(hierarchy, text, num_tasks);
      add_level(last);
    } else if (items.size() == 1 || &text != &items.back()) {
      refuse(hierarchy, "... repeats the item before it, and must come last");
    } else if (last.factor == 1 && !is_covered) {
      refuse(hierarchy, "repeating a factor of 1 never reaches the number of tasks");
    } else {
      while (!is_covered) {
        add_level(last);
      }
    }
  }
  add_level({num_tasks, 1});
}

Time Ticks::latency(Int one, Int other) const {
  for (const Level& level : inner_levels_) {
    if (static_cast<std::uint32_t>(one) / level.size == static_cast<std::uint32_t>(other) / level.size) {
      return level.latency;
    }
  }
  return top_latency_;
}

Pace Ticks::pace_of(EventKind kind, bool asynchronous, Int /*amount*/) const {
  const bool is_free = kind == EventKind::kNewStatement || (kind == EventKind::kReceive && !asynchronous);
  return {.gap = is_free ? 0 : 1, .waits_for_receive = kind == EventKind::kSend && sends_ == Sends::kSynchronous};
}

Time Ticks::arrival(Int sender, Int receiver, Int /*size*/, Time posted) {
  return later(posted, latency(sender, receiver));
}

// Blocks nest, so no two members are further apart than the outermost two, and each has some member that far away.
Time Ticks::collective_arrival(Int lowest, Int highest, Time ready) { return later(ready, latency(lowest, highest)); }

}  // namespace parlance::interpret

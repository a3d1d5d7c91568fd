#pragma once

#include <bitset>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "backends/interpret/events.h"

namespace parlance::diagram {

using interpret::Time;

/// Both ends are included.
struct Range {
  Int first = 0;
  Int last = std::numeric_limits<Int>::max();

  bool operator==(const Range&) const = default;
};

/// What to record. An empty list leaves nothing out.
struct Filter {
  std::vector<Range> tasks;  ///< processors
  std::vector<Range> lines;
  Range times;

  bool operator==(const Filter&) const = default;
};

/// By `interpret::EventKind`.
using EventKinds = std::bitset<interpret::kEventKinds>;

/// Sends, receives, awaits and collectives.
[[nodiscard]] EventKinds communication_events();

/// All but NEWSTMT.
[[nodiscard]] EventKinds all_events();

inline constexpr Int kDefaultMostEvents = 50'000;

struct DiagramOptions {
  bool is_timed = false;  ///< times are picoseconds on a machine, not ticks
  std::string platform;   ///< the machine and its model, for the caption
  Filter filter;
  Int most_events = kDefaultMostEvents;               ///< beyond which the picture is a summary
  bool shows_critical_path = false;                   ///< needs a recording without a filter
  Int eager_limit = std::numeric_limits<Int>::max();  ///< a longer message waits for its receive

  /// An arrow ends where its receive, or the AWAIT of that, is complete, and not where the message arrives.
  bool arrows_end_at_receipt = false;

  EventKinds annotated;  ///< get a text such as `Post SEND` beside them
  bool annotates_lines = false;
  bool shows_every_event = false;  ///< local events such as OUTPUT get a dot, and no tick is left out
  bool binary_tasks = false;
  double stagger = 2;                           ///< points between arrows that would coincide
  std::function<double(Int size)> arrow_width;  ///< in points; without it all are alike
};

}  // namespace parlance::diagram

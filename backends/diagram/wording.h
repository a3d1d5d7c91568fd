#pragma once

// Numbers as a diagram writes them, and the room that words take.

#include <string>
#include <string_view>

#include "backends/interpret/events.h"

namespace parlance::diagram {

/// In Helvetica, nearly.
[[nodiscard]] double text_width(std::string_view words, double size);

/// `1000`, `25,000`.
[[nodiscard]] std::string count_text(Int count);

/// `1 task`, `4 tasks`.
[[nodiscard]] std::string counted(Int count, std::string_view noun);

/// To three digits: `250 ns`, `1.5 s`.
[[nodiscard]] std::string duration_text(Int nanoseconds);

/// Exact: ticks, or microseconds.
[[nodiscard]] std::string time_text(interpret::Time time, bool is_timed);

/// `tick 3`, `ticks 3–4`, `0.5–1.25 µs`.
[[nodiscard]] std::string times_text(interpret::Time start, interpret::Time end, bool is_timed);

/// Of a collective: `barrier`, `exclusive scan`, `gather`.
[[nodiscard]] std::string_view title_of(const interpret::Event& event);

/// Short, but never the same for two sizes: `4 KiB`, `4097 B`.
[[nodiscard]] std::string size_text(Int bytes);

}  // namespace parlance::diagram

#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "tools/results/log_reader.h"

namespace parlance::results {

/// How much fits on a terminal. What is left out is counted in its place. 0 means no limit.
struct TextLimits {
  std::size_t rows = 60;       ///< of each table: the first and the last are shown
  std::size_t processors = 8;  ///< of those that have tables, but for those with statistics across tasks
};

struct ShownTables {
  std::string text;
  std::size_t hidden_processors = 0;  ///< those of which a table is left out
};

/// The tables as aligned text, under the processor's number if several have tables. Empty if none has. A table that
/// one with statistics across tasks stands for is left out.
[[nodiscard]] ShownTables shown_tables(std::span<const Log> logs, TextLimits limits = {});

/// The same, with a line that points to the logs for the rest.
[[nodiscard]] std::string format_tables(std::span<const Log> logs, TextLimits limits = {});

/// A log may come from anywhere, so nothing in it may steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace parlance::results

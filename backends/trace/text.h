#pragma once

// The user's text, made fit for a trace. Bytes that are not UTF-8 become U+FFFD.

#include <string>
#include <string_view>

#include "backends/trace/exporter.h"

namespace parlance::trace {

/// With its quotes.
[[nodiscard]] std::string json_string(std::string_view text);

/// Control characters become spaces.
[[nodiscard]] std::string on_one_line(std::string_view text);

/// The first line of a statement, without its indentation, and cut short if it is long.
[[nodiscard]] std::string source_line(const Subject& subject, SiteId site);

/// For people: `send`, `exclusive scan`, `compute`.
[[nodiscard]] std::string_view plain_name(EventKind kind, Reducing form = Reducing::kWhole);

}  // namespace parlance::trace

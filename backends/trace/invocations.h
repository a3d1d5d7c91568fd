#pragma once

#include "backends/trace/exporter.h"

namespace parlance::trace {

/// Of an event that says all about its collective: any but a blocking multicast or whole reduction in ticks.
[[nodiscard]] collectives::Kind kind_of(const Event& event);

[[nodiscard]] Routine routine_of(const Event& event, const Call& call);

/// Throws Error if a buffer's size overflows.
[[nodiscard]] Invocation invocation_of(const Event& event, const Call& call);

/// A blocking barrier, multicast or whole reduction. Formats keep the records that they have always had for those.
[[nodiscard]] bool is_in_language_1_5(const Event& event);

}  // namespace parlance::trace

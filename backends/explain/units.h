#pragma once

// Simulated times and amounts of data, as people and scripts read them.

#include <span>
#include <string>

#include "backends/interpret/events.h"

namespace parlance::explain {

using interpret::Time;

/// Exact, and without trailing zeros: `3.540143`, `15`.
[[nodiscard]] std::string microseconds_text(Time picoseconds);

/// The double that is nearest to that text.
[[nodiscard]] double microseconds(Time picoseconds);

[[nodiscard]] double mean_microseconds(std::span<const Time> picoseconds);

/// To the nearest picosecond.
[[nodiscard]] Time rounded_mean(std::span<const Time> picoseconds);

/// To three digits, in powers of 1,024: `512 B`, `1.5 MiB`.
[[nodiscard]] std::string bytes_text(double bytes);

/// `12.5%`; never `0.0%` for a share above zero.
[[nodiscard]] std::string percent_text(double share);

}  // namespace parlance::explain

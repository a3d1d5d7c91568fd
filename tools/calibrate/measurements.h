#pragma once

// What the logs of a calibration say. Times are microseconds.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/results/log_reader.h"

namespace parlance::calibrate {

/// Which use of buffers is fitted.
enum class Buffers : std::uint8_t {
  kDefault,  ///< the language's: one for all blocking messages, and one for each pending message
  kOsu,      ///< one to send from and one to receive into
};

/// A pattern's time, as the median over the launches.
struct Timed {
  double value = 0;
  double with_other_buffers = 0;
  double spread = 0;  ///< of the launches' values: their range over their median
};

struct SizeTimes {
  Int size = 0;
  bool is_held_out = false;
  Int window = 0;  ///< messages; at least 2
  Timed one_way;
  Timed window_and_reply;
};

/// What sends to a late receiver showed.
struct EagerBounds {
  Int largest_eager = -1;
  std::optional<Int> next_waiting;  ///< the next size that was tried
};

struct Measurements {
  double send_overhead = 0;
  double receive_overhead = 0;
  EagerBounds eager;
  std::vector<SizeTimes> sizes;  ///< rising; the first is 0 and fitted, and so is the last
  Int launches = 0;
};

[[nodiscard]] double median(std::vector<double> values);

// These pass over tables that are of no concern to them, and throw Error if theirs are missing or make no sense.

/// The time of a send and an empty reply, by size.
[[nodiscard]] std::map<Int, double> read_pilot(std::span<const results::Log> logs);
[[nodiscard]] EagerBounds read_eager_bounds(std::span<const results::Log> logs);
[[nodiscard]] Measurements read_measurements(std::span<const results::Log> logs, Buffers buffers);

}  // namespace parlance::calibrate

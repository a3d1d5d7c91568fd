#include "tools/calibrate/measure.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "tools/calibrate/measurements.h"

namespace parlance::calibrate {
namespace {

constexpr const char* kProbe =
#include "probe.inc"
    ;
constexpr const char* kSweep =
#include "sweep.inc"
    ;

constexpr Int kUsualLargest = Int{4} << 20;
constexpr Int kSizesInRound = 48;

/// Rough figures, which only decide how much is measured.
struct Speed {
  double trip_us = 0;
  double bytes_per_us = 0;

  [[nodiscard]] bool is_slow() const { return trip_us > 200 || bytes_per_us < 500; }
};

std::string option(std::string_view name, double value) {
  return fmt::format("--{}={}", name, std::max<Int>(1, std::llround(value)));
}

class Measurer {
 public:
  explicit Measurer(const Perform& perform) : perform_(perform) {}

  /// Tries larger messages until their bytes outweigh the round trip.
  Speed find_speed() {
    for (Int size = 4096, round = 1;; size *= 32, ++round) {
      run({fmt::format("pilot-{}", round),
           fmt::format("the speed of {}-byte messages", size),
           "calibrate_probe",
           kProbe,
           {fmt::format("--pilot={}", size)}});
      std::map<Int, double> times = read_pilot(logs_);
      constexpr double kLongEnoughUs = 2000;
      if (size >= kUsualLargest || times[size] > std::max(kLongEnoughUs, 2 * times[0])) {
        return {times[0], static_cast<double>(size) / std::max(times[size], 1.0)};
      }
    }
  }

  /// Doubles the size, and then divides the step in which sends begin to wait until it is one byte.
  EagerBounds find_eager_limit(const Speed& speed, Int largest) {
    // Longer than a scheduler's usual delays.
    const std::string lateness = option("lateness", 4000 + 4 * speed.trip_us);
    std::vector<std::string> arguments{fmt::format("--last={}", largest), lateness};
    for (int round = 1;; ++round) {
      run({fmt::format("eager-{}", round), "the eager limit", "calibrate_probe", kProbe, arguments});
      const EagerBounds bounds = read_eager_bounds(logs_);
      const Int between = bounds.next_waiting ? *bounds.next_waiting - bounds.largest_eager - 1 : 0;
      if (between == 0) {
        return bounds;
      }
      const Int step = between / (kSizesInRound + 1) + 1;
      arguments = {fmt::format("--first={}", bounds.largest_eager + step),
                   fmt::format("--last={}", bounds.largest_eager + between), fmt::format("--step={}", step), lateness};
    }
  }

  void sweep(const std::string& source, const Speed& speed, Int launches) {
    // Most short batches escape the system's interruptions, and so does their median.
    const double batch_us = std::clamp(500 * speed.trip_us, 400.0, 2000.0);
    const std::vector<std::string> arguments{option("trip", 1e3 * speed.trip_us),
                                             option("rate", 1e6 * speed.bytes_per_us), option("batch", 1e3 * batch_us),
                                             option("batches", speed.is_slow() ? 3 : 5)};
    for (Int launch = 1; launch <= launches; ++launch) {
      run({fmt::format("sweep-{}", launch), fmt::format("ping-pong and windows, {} of {}", launch, launches),
           "calibrate_sweep", source, arguments});
    }
  }

  std::vector<results::Log> logs() && { return std::move(logs_); }

 private:
  void run(const Experiment& experiment) { std::ranges::move(perform_(experiment), std::back_inserter(logs_)); }

  const Perform& perform_;
  std::vector<results::Log> logs_;
};

Int largest_size(const Speed& speed, const Effort& effort) {
  const double affordable = speed.bytes_per_us * std::max(30'000.0, 4 * speed.trip_us);
  const Int size = effort.largest.value_or(std::clamp<Int>(std::llround(affordable), kLeastLargest, kUsualLargest));
  return static_cast<Int>(std::bit_floor(static_cast<std::uint64_t>(size)));
}

/// Shared memory differs most from launch to launch, and costs least to measure.
Int usual_launches(const Speed& speed) {
  return speed.trip_us > 5000 ? 1 : speed.is_slow() ? 3 : speed.trip_us > 2 ? 5 : 7;
}

/// The powers of two, which benchmarks use, are held out. Sizes between them are fitted, and both sides of the eager
/// limit, where times jump.
std::string sweep_source(Int largest, const EagerBounds& eager) {
  std::set<Int> sizes{0, 3, largest + largest / 4};
  for (Int power = 4; power < largest; power *= 2) {
    sizes.insert({power + power / 4, 2 * power - power / 4});
  }
  if (eager.largest_eager >= 0 && eager.next_waiting) {
    sizes.insert({eager.largest_eager, *eager.next_waiting});
  }
  std::vector<Int> held_out;
  for (Int power = 1; power <= largest; power *= 2) {
    if (sizes.insert(power).second) {
      held_out.push_back(power);
    }
  }
  std::string source = kSweep;
  const auto fill_in = [&](std::string_view blank, const auto& list) {
    source.replace(source.find(blank), blank.size(), fmt::format("{}", fmt::join(list, ", ")));
  };
  fill_in("FITTED_AND_HELD_OUT_SIZES", sizes);
  fill_in("HELD_OUT_SIZES", held_out);
  return source;
}

}  // namespace

std::vector<results::Log> measure(const Perform& perform, const Effort& effort) {
  Measurer measurer(perform);
  const Speed speed = measurer.find_speed();
  const Int largest = largest_size(speed, effort);
  const EagerBounds eager = measurer.find_eager_limit(speed, largest);
  measurer.sweep(sweep_source(largest, eager), speed, effort.launches.value_or(usual_launches(speed)));
  return std::move(measurer).logs();
}

bool is_experiment_name(const std::string& name) {
  const std::size_t last_word = name.find_last_not_of("0123456789");
  const std::string kind = name.substr(0, last_word + 1);
  return kind != name && (kind == "pilot-" || kind == "eager-" || kind == "sweep-");
}

}  // namespace parlance::calibrate

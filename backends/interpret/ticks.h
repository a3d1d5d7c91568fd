#pragma once

#include <string_view>
#include <vector>

#include "backends/interpret/timing_model.h"

namespace parlance::interpret {

/// Logical time: an event takes one tick and a message its latency, whatever their sizes.
class Ticks final : public TimingModel {
 public:
  static constexpr std::string_view kFlatHierarchy = "tasks:1";

  enum class Sends : std::uint8_t { kBuffered, kSynchronous };

  /// `hierarchy` is the value of `--hierarchy`. Throws Error if it is malformed.
  Ticks(Int num_tasks, std::string_view hierarchy = kFlatHierarchy, Sends sends = Sends::kBuffered);

  [[nodiscard]] Pace pace_of(EventKind kind, bool asynchronous, Int amount) const override;
  [[nodiscard]] Time arrival(Int sender, Int receiver, Int size, Time posted) override;
  [[nodiscard]] Time collective_arrival(Int lowest, Int highest, Time ready) override;
  [[nodiscard]] double microseconds(Time span) const override { return static_cast<double>(span); }

  /// That of the first level at which the two share a block.
  [[nodiscard]] Time latency(Int one, Int other) const;

 private:
  struct Level {
    std::uint32_t size;
    Time latency;
  };

  std::vector<Level> inner_levels_;  ///< those whose blocks are smaller than the machine
  Time top_latency_ = 0;
  Sends sends_;
};

}  // namespace parlance::interpret

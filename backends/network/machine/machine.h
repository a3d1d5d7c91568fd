#pragma once

#include <memory>
#include <string>

#include "backends/network/machine/size_curve.h"
#include "backends/network/topology/topology.h"
#include "runtime/values/kinds.h"

namespace parlance::network {

/// As an eager limit: every message is eager, or none is.
inline constexpr Int kAllEager = INT64_MAX;
inline constexpr Int kNoneEager = -1;

enum class Share : std::uint8_t { kEqual, kByLatency };

/// Times are picoseconds, and bandwidths bytes a second, above 0.
struct Figures {
  Int send_overhead = 0;
  Int receive_overhead = 0;
  Int gap = 0;
  Int combine_per_byte = 0;
  Int touch_per_byte = 0;
  Int latency = 0;
  Int hop_latency = 0;
  Int local_latency = 0;
  Int bandwidth = 1'000'000'000;
  Int local_bandwidth = 1'000'000'000;
  Int header_bytes = 0;
  Int ports = 1;  ///< 0 is no limit
  Int tasks_per_node = 1;
  Int handshake = 1;
  Int eager_limit = kAllEager;
  Share share = Share::kEqual;
  bool lockstep = false;

  // With a curve, `gap` and `latency` are those of its first point and `bandwidth` that of its last.
  SizeCurve gap_by_size;
  SizeCurve latency_by_size;
  SizeCurve bandwidth_by_size;

  [[nodiscard]] Int gap_at(Int size) const { return gap_by_size.empty() ? gap : time_at(gap_by_size, size); }
  [[nodiscard]] Int latency_at(Int size) const {
    return latency_by_size.empty() ? latency : time_at(latency_by_size, size);
  }
};

/// All that a timing model needs.
struct Machine {
  Figures figures;
  std::shared_ptr<const Topology> topology;
};

}  // namespace parlance::network

#pragma once

#include "backends/interpret/events.h"
#include "backends/network/models/zeroed_array.h"
#include "backends/network/topology/topology.h"

namespace parlance::network {

/// When each of the nodes' ports is free. A node's times are a ring in ascending order, after the place of the
/// earliest. The port that has just been taken is nearly always the last to be free, so it only moves from the front to
/// the back.
class Ports {
 public:
  Ports(std::size_t nodes, Int ports) : ports_(ports), times_(nodes * static_cast<std::size_t>(ports + 1)) {}

  interpret::Time earliest(Node node) {
    const interpret::Time* const first = first_of(node);
    return first[first[-1]];
  }

  void hold_earliest_until(Node node, interpret::Time time) {
    interpret::Time* const first = first_of(node);
    Int place = first[-1];
    const Int front = first[-1] = place + 1 == ports_ ? 0 : place + 1;
    while (place != front) {
      const Int before = (place == 0 ? ports_ : place) - 1;
      if (first[before] <= time) {
        break;
      }
      first[place] = first[before];
      place = before;
    }
    first[place] = time;
  }

 private:
  interpret::Time* first_of(Node node) { return &times_[static_cast<std::size_t>(node * (ports_ + 1) + 1)]; }

  Int ports_;
  ZeroedArray<interpret::Time> times_;
};

}  // namespace parlance::network

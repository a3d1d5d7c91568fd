#include "backends/diagram/options.h"

namespace parlance::diagram {

using interpret::EventKind;

EventKinds communication_events() {
  EventKinds kinds;
  for (const EventKind kind :
       {EventKind::kSend, EventKind::kReceive, EventKind::kAwait, EventKind::kMulticast, EventKind::kReduce,
        EventKind::kSynchronize, EventKind::kGather, EventKind::kScatter, EventKind::kExchange}) {
    kinds.set(static_cast<std::size_t>(kind));
  }
  return kinds;
}

EventKinds all_events() { return EventKinds().set().reset(static_cast<std::size_t>(EventKind::kNewStatement)); }

}  // namespace parlance::diagram

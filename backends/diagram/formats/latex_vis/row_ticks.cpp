#include "backends/diagram/formats/latex_vis/row_ticks.h"

#include <algorithm>

namespace parlance::diagram {

using interpret::EventKind;
using interpret::Pace;
using interpret::Time;

Pace RowTicks::pace_of(EventKind kind, bool asynchronous, Int /*amount*/) const {
  // Without latency an operation ends in the row where it starts, so the row that it takes comes after it.
  const Time moved = choices_.zero_latency ? 1 : 0;
  switch (kind) {
    case EventKind::kNewStatement: return {};
    case EventKind::kSend: return {.gap = asynchronous ? 0 : 1};
    case EventKind::kReceive:
    case EventKind::kMulticast:
    case EventKind::kAwait:
    case EventKind::kGather:
    case EventKind::kScatter:
    case EventKind::kExchange:
    case EventKind::kReduce: return asynchronous ? Pace{} : Pace{.cost = 1 - moved, .gap = moved, .may_be_free = true};
    case EventKind::kSynchronize: return {.gap = asynchronous ? 0 : moved};
    default: return {.gap = choices_.every_event ? 1 : 0};
  }
}

Time RowTicks::arrival(Int sender, Int receiver, Int size, Time posted) {
  return hastened(posted, ticks_.arrival(sender, receiver, size, posted));
}

Time RowTicks::collective_arrival(Int lowest, Int highest, Time ready) {
  return hastened(ready, ticks_.collective_arrival(lowest, highest, ready));
}

Time RowTicks::hastened(Time start, Time end) const { return choices_.zero_latency ? std::max(start, end - 1) : end; }

}  // namespace parlance::diagram

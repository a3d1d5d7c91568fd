#include "backends/interpret/network.h"

#include "runtime/values/error.h"

namespace parlance::interpret {

void refuse_time() {
  throw Error("simulated time passes 2^63 picoseconds, which is 106 days; shorten the run or use a faster machine");
}

Int Flights::huge_size_of(FlightId id) const { return huge_sizes_[id]; }

void Flights::set_huge_size(FlightId id, Int size) {
  huge_sizes_.resize(capacity());
  huge_sizes_[id] = size;
  (*this)[id].capped_size = Flight::kHuge;
}

}  // namespace parlance::interpret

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

void Flights::grow() {
  const std::size_t first = capacity();
  if (first + kChunkSize > UINT32_MAX) {
    throw Error("more than 2^32 messages are in flight at once");
  }
  chunks_.push_back(std::make_unique<std::array<Flight, kChunkSize>>());
  for (std::size_t id = capacity(); id-- > std::max<std::size_t>(first, 1);) {
    remove(static_cast<FlightId>(id));
  }
}

}  // namespace parlance::interpret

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
    throw Error("more than 4 billion messages are in flight at once");
  }
  chunks_.push_back(std::make_unique<std::array<Flight, kChunkSize>>());
  free_.resize(capacity() / 64, ~std::uint64_t{0});
  free_[0] &= ~(std::uint64_t{1} << kNoFlight);
  room_ += kChunkSize - kSparePlaces;
}

}  // namespace parlance::interpret

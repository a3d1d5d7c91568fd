#include "backends/interpret/places.h"

#include "runtime/values/error.h"

namespace parlance::interpret {

void Places::grow() {
  if (capacity() + kGrowth > UINT32_MAX) {
    throw Error("more than 4 billion messages are in flight at once");
  }
  free_.resize(free_.size() + kGrowth / 64, ~std::uint64_t{0});
  free_[0] &= ~std::uint64_t{1};
  room_ += kGrowth - kSparePlaces;
}

}  // namespace parlance::interpret

#pragma once

#include <array>
#include <memory>
#include <vector>

#include "backends/interpret/places.h"

namespace parlance::interpret {

/// Items that come and go by the million. They stay where they are, and growing never holds them twice.
template <typename Item>
class Pool {
 public:
  Item& operator[](std::uint32_t place) { return (*chunks_[place >> Places::kGrowthBits])[place % Places::kGrowth]; }
  const Item& operator[](std::uint32_t place) const {
    return (*chunks_[place >> Places::kGrowthBits])[place % Places::kGrowth];
  }

  [[nodiscard]] bool is_full() const { return places_.is_full(); }
  [[nodiscard]] std::size_t capacity() const { return places_.capacity(); }

  /// Throws Error past 2^32 places.
  [[gnu::noinline]] void grow() {
    auto chunk = std::make_unique<Chunk>();
    places_.grow();
    chunks_.push_back(std::move(chunk));
  }

  /// It is not full. The item is as it was left, and its place is not 0.
  std::uint32_t take() { return places_.take(); }
  void remove(std::uint32_t place) { places_.give_back(place); }

 private:
  using Chunk = std::array<Item, Places::kGrowth>;

  std::vector<std::unique_ptr<Chunk>> chunks_;
  Places places_;
};

}  // namespace parlance::interpret

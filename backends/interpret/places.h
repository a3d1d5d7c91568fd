#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace parlance::interpret {

/// Which places of an array are free. Place 0 never is, so it can stand for none.
///
/// They are handed out in a sweep round all of them, so that what is made together lies side by side. A list of free
/// places would be shuffled after a few steps of a simulation, and each item would then miss the cache.
class Places {
 public:
  static constexpr int kGrowthBits = 12;
  static constexpr std::uint32_t kGrowth = 1 << kGrowthBits;

  [[nodiscard]] bool is_full() const { return room_ == 0; }
  [[nodiscard]] std::size_t capacity() const { return 64 * free_.size(); }

  /// By kGrowth. Throws Error past 2^32 places.
  void grow();

  /// It is not full.
  std::uint32_t take() {
    while (ahead_ == 0) {
      word_ = word_ + 1 == free_.size() ? 0 : word_ + 1;
      ahead_ = std::exchange(free_[word_], 0);
    }
    const auto place = static_cast<std::uint32_t>(word_ * 64 + static_cast<std::size_t>(std::countr_zero(ahead_)));
    ahead_ &= ahead_ - 1;
    --room_;
    return place;
  }

  void give_back(std::uint32_t place) {
    free_[place / 64] |= std::uint64_t{1} << (place % 64);
    ++room_;
  }

 private:
  /// Of each growth. Without them the sweep would have to take places as they are freed.
  static constexpr std::uint32_t kSparePlaces = kGrowth / 16;

  std::vector<std::uint64_t> free_;  ///< a bit for each place
  std::size_t word_ = 0;             ///< at which the sweep stands
  std::uint64_t ahead_ = 0;          ///< the free places that it has taken from there
  std::size_t room_ = 0;
};

}  // namespace parlance::interpret

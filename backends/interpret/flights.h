#pragma once

#include <array>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "backends/interpret/events.h"

namespace parlance::interpret {

using FlightId = std::uint32_t;
inline constexpr FlightId kNoFlight = 0;

/// A message under a timed model, from its posting until its receiver has taken it.
struct alignas(32) Flight {
  /// Who waits for one end of it.
  enum class Waiter : std::uint8_t {
    kNobodyYet,
    kCall,
    kAwait,
    kName,   ///< an await that covers its name
    kShare,  ///< a step of a pending collective
  };

  /// Stands for every size from 4 GiB on.
  static constexpr std::uint32_t kHuge = UINT32_MAX;

  Time time = 0;                    ///< when it is ready; once delivered, when it arrives
  std::array<FlightId, 2> links{};  ///< the network's, from its launch to its delivery
  std::uint32_t sequence = 0;       ///< counts the sender's messages, and wraps round
  std::uint32_t capped_size = 0;    ///< see Flights::size_of
  std::int32_t sender : 28 = 0;
  Waiter sending : 3 = Waiter::kNobodyYet;
  bool is_in_collective : 1 = false;
  std::int32_t receiver : 28 = 0;
  Waiter receiving : 3 = Waiter::kNobodyYet;
  bool is_delivered : 1 = false;

  /// The order in which messages are served.
  [[nodiscard]] bool precedes(const Flight& other) const {
    return time != other.time       ? time < other.time
           : sender != other.sender ? sender < other.sender
                                    : static_cast<std::int32_t>(sequence - other.sequence) < 0;
  }
};

// A large simulation has more of these than of anything else.
static_assert(sizeof(Flight) == 32);

/// Flights stay where they are, and growing never holds them twice.
///
/// Places are handed out in a sweep round all of them, so that a task's messages lie side by side and the next task's
/// after them. A list of free places would be shuffled after a few steps, and each message would then miss the cache.
class Flights {
 public:
  Flight& operator[](FlightId id) { return (*chunks_[id >> kChunkBits])[id & (kChunkSize - 1)]; }
  const Flight& operator[](FlightId id) const { return (*chunks_[id >> kChunkBits])[id & (kChunkSize - 1)]; }

  [[nodiscard]] Int size_of(FlightId id) const {
    const std::uint32_t size = (*this)[id].capped_size;
    if (size == Flight::kHuge) [[unlikely]] {
      return huge_size_of(id);
    }
    return size;
  }

  [[nodiscard]] bool is_full() const { return room_ == 0; }
  [[nodiscard]] std::size_t capacity() const { return chunks_.size() * kChunkSize; }

  /// Throws Error past 2^32 places.
  void grow();

  /// It is not full.
  FlightId add(const Flight& flight, Int size) {
    while (ahead_ == 0) {
      word_ = word_ + 1 == free_.size() ? 0 : word_ + 1;
      ahead_ = std::exchange(free_[word_], 0);
    }
    const auto id = static_cast<FlightId>(word_ * 64 + static_cast<std::size_t>(std::countr_zero(ahead_)));
    ahead_ &= ahead_ - 1;
    --room_;
    Flight& place = (*this)[id];
    place = flight;
    place.capped_size = static_cast<std::uint32_t>(size);
    if (size >= Flight::kHuge) [[unlikely]] {
      set_huge_size(id, size);
    }
    return id;
  }

  void remove(FlightId id) {
    free_[id / 64] |= std::uint64_t{1} << (id % 64);
    ++room_;
  }

 private:
  static constexpr int kChunkBits = 12;
  static constexpr FlightId kChunkSize = 1 << kChunkBits;

  /// In each chunk. Without them the sweep would have to take places as they are freed.
  static constexpr FlightId kSparePlaces = kChunkSize / 16;

  [[nodiscard, gnu::noinline]] Int huge_size_of(FlightId id) const;
  [[gnu::noinline]] void set_huge_size(FlightId id, Int size);

  std::vector<std::unique_ptr<std::array<Flight, kChunkSize>>> chunks_;
  std::vector<Int> huge_sizes_;      ///< by flight; empty until there is one
  std::vector<std::uint64_t> free_;  ///< a bit for each place
  std::size_t word_ = 0;             ///< at which the sweep stands
  std::uint64_t ahead_ = 0;          ///< the free places that it has taken from there
  std::size_t room_ = 0;
};

}  // namespace parlance::interpret

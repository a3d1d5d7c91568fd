#pragma once

#include <array>
#include <memory>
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

  [[nodiscard]] bool is_full() const { return free_ == kNoFlight; }
  [[nodiscard]] std::size_t capacity() const { return chunks_.size() * kChunkSize; }

  /// Throws Error past 2^32.
  void grow();

  /// It is not full.
  FlightId add(const Flight& flight, Int size) {
    const FlightId id = free_;
    Flight& place = (*this)[id];
    free_ = place.links[0];
    place = flight;
    place.capped_size = static_cast<std::uint32_t>(size);
    if (size >= Flight::kHuge) [[unlikely]] {
      set_huge_size(id, size);
    }
    return id;
  }

  void remove(FlightId id) {
    (*this)[id].links[0] = free_;
    free_ = id;
  }

 private:
  static constexpr int kChunkBits = 12;
  static constexpr FlightId kChunkSize = 1 << kChunkBits;

  [[nodiscard, gnu::noinline]] Int huge_size_of(FlightId id) const;
  [[gnu::noinline]] void set_huge_size(FlightId id, Int size);

  std::vector<std::unique_ptr<std::array<Flight, kChunkSize>>> chunks_;
  std::vector<Int> huge_sizes_;  ///< by flight; empty until there is one
  FlightId free_ = kNoFlight;
};

}  // namespace parlance::interpret

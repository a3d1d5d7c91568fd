#pragma once

#include <array>
#include <vector>

#include "backends/interpret/events.h"
#include "backends/interpret/pool.h"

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

class Flights : private Pool<Flight> {
 public:
  using Pool::capacity;
  using Pool::grow;
  using Pool::is_full;
  using Pool::remove;
  using Pool::operator[];

  [[nodiscard]] Int size_of(FlightId id) const {
    const std::uint32_t size = (*this)[id].capped_size;
    if (size == Flight::kHuge) [[unlikely]] {
      return huge_size_of(id);
    }
    return size;
  }

  /// It is not full.
  [[gnu::always_inline]] FlightId add(const Flight& flight, Int size) {
    const FlightId id = take();
    Flight& place = (*this)[id];
    // Member by member: a wider copy would wait for the stores that have just made the flight.
    place.time = flight.time;
    place.links = {};
    place.sequence = flight.sequence;
    place.sender = flight.sender;
    place.sending = flight.sending;
    place.is_in_collective = flight.is_in_collective;
    place.receiver = flight.receiver;
    place.receiving = Flight::Waiter::kNobodyYet;
    place.is_delivered = false;
    place.capped_size = static_cast<std::uint32_t>(size);
    if (size >= Flight::kHuge) [[unlikely]] {
      set_huge_size(id, size);
    }
    return id;
  }

 private:
  [[nodiscard, gnu::noinline]] Int huge_size_of(FlightId id) const;
  [[gnu::noinline]] void set_huge_size(FlightId id, Int size);

  std::vector<Int> huge_sizes_;  ///< by flight; empty until there is one
};

}  // namespace parlance::interpret

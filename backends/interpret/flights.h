#pragma once

#include <array>
#include <memory>
#include <vector>

#include "backends/interpret/events.h"

namespace parlance::interpret {

using FlightId = std::uint32_t;
inline constexpr FlightId kNoFlight = 0;

/// A message under a timed model, from its posting until its receiver has taken it.
struct Flight {
  /// Who waits for one end of it.
  enum class Waiter : std::uint8_t {
    kNobodyYet,
    kCall,
    kAwait,
    kName,   ///< an await that covers its name
    kShare,  ///< a step of a pending collective
  };

  Time time = 0;  ///< when it is ready; once delivered, when it arrives
  Int size = 0;
  std::int32_t sender = 0;
  std::int32_t receiver = 0;
  std::uint32_t sequence = 0;       ///< counts the sender's messages, and wraps round
  std::array<FlightId, 2> links{};  ///< the network's, from its launch to its delivery
  SiteId site = 0;
  Waiter sending = Waiter::kNobodyYet;
  Waiter receiving = Waiter::kNobodyYet;
  bool is_delivered = false;
  bool is_in_collective = false;

  /// The order in which messages are served.
  [[nodiscard]] bool precedes(const Flight& other) const {
    return time != other.time       ? time < other.time
           : sender != other.sender ? sender < other.sender
                                    : static_cast<std::int32_t>(sequence - other.sequence) < 0;
  }
};

/// Flights stay where they are, and growing never holds them twice.
class Flights {
 public:
  Flight& operator[](FlightId id) { return (*chunks_[id >> kChunkBits])[id & (kChunkSize - 1)]; }

  [[nodiscard]] bool is_full() const { return free_ == kNoFlight; }
  [[nodiscard]] std::size_t capacity() const { return chunks_.size() * kChunkSize; }

  /// Throws Error past 2^32.
  void grow();

  /// It is not full.
  FlightId add(const Flight& flight) {
    const FlightId id = free_;
    Flight& place = (*this)[id];
    free_ = place.links[0];
    place = flight;
    return id;
  }

  void remove(FlightId id) {
    (*this)[id].links[0] = free_;
    free_ = id;
  }

 private:
  static constexpr int kChunkBits = 12;
  static constexpr FlightId kChunkSize = 1 << kChunkBits;

  std::vector<std::unique_ptr<std::array<Flight, kChunkSize>>> chunks_;
  FlightId free_ = kNoFlight;
};

}  // namespace parlance::interpret

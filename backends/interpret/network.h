#pragma once

// What the interpreter asks of a modelled machine. Times are picoseconds, and all numbers of tasks are processors.

#include <optional>
#include <string>
#include <vector>

#include "backends/interpret/flights.h"
#include "runtime/collectives/algorithms.h"

namespace parlance::interpret {

inline constexpr Time kNever = INT64_MAX;
inline constexpr Time kPicosecondsInNanosecond = 1000;
inline constexpr Time kPicosecondsInMicrosecond = 1'000'000;
inline constexpr Time kPicosecondsInSecond = 1'000'000'000'000;

/// Throws Error.
[[noreturn]] void refuse_time();

// Sums and products of times, which are never negative, and never reach kNever.
inline Time after(Time time, Time span) {
  if (span >= kNever - time) [[unlikely]] {
    refuse_time();
  }
  return time + span;
}

inline Time times(Int count, Time span) {
  Time product = 0;
  if (__builtin_mul_overflow(count, span, &product)) [[unlikely]] {
    refuse_time();
  }
  return product;
}

/// What a processor pays.
struct Costs {
  Time send = 0;
  Time receive = 0;
  Time combine_per_byte = 0;
  Time touch_per_byte = 0;
  Int eager_limit = 0;     ///< a longer message waits for its receive
  bool handshake = false;  ///< whether it then also waits for a request and a reply
};

struct Delivery {
  FlightId flight = kNoFlight;
  Time end = 0;  ///< of the send
  Time arrival = 0;
};

/// Turns the time at which a message is ready into its end and its arrival. Its events come in the order of time.
class Network {
 public:
  virtual ~Network() = default;

  [[nodiscard]] virtual Costs costs() const = 0;
  [[nodiscard]] virtual Time latency(std::int32_t sender, std::int32_t receiver) const = 0;

  /// For the user, if the machine has a cost that this model leaves out.
  [[nodiscard]] virtual std::optional<std::string> warning() const = 0;

  /// From being ready to arriving, for a message that is alone.
  [[nodiscard]] virtual Time quiet_time(FlightId id) const = 0;

  /// The flight is ready no sooner than the last event. One that shares nothing is delivered at once.
  virtual std::optional<Delivery> launch(FlightId id) = 0;

  /// kNever if there is none.
  [[nodiscard]] virtual Time next_event() const = 0;

  /// Takes that event, and adds the flights whose times it settles. None of those is earlier than the event.
  virtual void step(std::vector<Delivery>& deliveries) = 0;

  /// While there is no event: lets flights be ready before the last one. Links and ports stay booked as they are.
  virtual void rewind() = 0;

  [[nodiscard]] virtual Int tasks_per_node() const = 0;
  [[nodiscard]] virtual collectives::Layout layout_of(const plan::TaskSet& members) const = 0;
  [[nodiscard]] virtual collectives::Choice choice_for(collectives::Kind kind, const collectives::Layout& layout,
                                                       Int bytes) const = 0;

  [[nodiscard]] Flights& flights() { return flights_; }
  [[nodiscard]] const Flights& flights() const { return flights_; }

 private:
  Flights flights_;
};

}  // namespace parlance::interpret

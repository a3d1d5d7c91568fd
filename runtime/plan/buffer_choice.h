#pragma once

#include <map>
#include <set>
#include <vector>

#include "runtime/plan/needs.h"

namespace parlance::plan {

/// Whether an operation stays pending, and under what name.
struct Timing {
  bool asynchronous = false;
  NameId name = kUnnamed;
};

[[nodiscard]] inline Timing timing_of(const Message& message) { return {message.asynchronous, message.name}; }

/// Picks the memory of each operation, so that default choices never share any with an operation in flight.
class BufferChoice {
 public:
  /// More would take gigabytes of the transport's own memory.
  static constexpr Int kMostPending = Int{1} << 24;

  explicit BufferChoice(Needs& needs);

  /// Makes the default the lowest idle buffer. In language 1.5 it is 0, or else the count of what is pending.
  void prefer_idle() { prefers_idle_ = true; }

  /// A message's buffer, or a collective's first. `pending` counts an asynchronous message too.
  Location first(const Place& place, Int size, Timing timing, Int pending = 0);

  /// The second buffer of a collective whose first is at `first`.
  Location second(const Place& first, const Place& second, bool has_own_place, Int size, Timing timing);

  /// What a member with nothing to contribute gives instead. It is never written during the run, so all may share it.
  Location for_identity(Element element, Operator op, Int size);

  /// Frees the buffers held under that name, or all for kUnnamed.
  void release(NameId name);

  /// Around a body that is planned once though it repeats.
  void begin_open_loop(std::span<const NameId> pending);
  void end_open_loop() { wrapping_.clear(); }

  /// The lowest buffer number from `least` that no pending operation holds.
  Int lowest_idle(Int least);

  [[nodiscard]] Int unique_bytes() const { return next_unique_; }

  /// Of all that the next choices depend on, beyond how many operations are pending.
  [[nodiscard]] std::uint64_t digest() const;

 private:
  struct Held {
    std::vector<std::size_t> slots;
    std::uint64_t digest = 0;
  };

  /// A name that is pending at the start of an open loop is so at its end too, and stays so in the next iteration until
  /// its first await. So its operations avoid the buffers that the body uses before that.
  struct Wrapping {
    std::set<Int> avoided;
    bool is_awaited = false;
  };

  [[nodiscard]] bool is_held(Int number) const;
  Int lowest_usable(Int least, Timing timing);
  Location use(Int number, const Place& place, Int size, Timing timing);

  Needs& needs_;
  bool prefers_idle_ = false;
  Int next_unique_ = 0;
  Int idle_from_ = 1;       ///< all from 1 up to this are held,
  std::set<Int> freed_;     ///< but for these perhaps
  std::vector<Held> held_;  ///< by name
  std::map<NameId, Wrapping> wrapping_;
};

}  // namespace parlance::plan

#pragma once

#include "runtime/plan/needs.h"

namespace parlance::plan {

/// Picks the memory of each operation, so that default choices never share any with an operation in flight.
class BufferChoice {
 public:
  /// More would take gigabytes of the transport's own memory.
  static constexpr Int kMostPending = Int{1} << 24;

  explicit BufferChoice(Needs& needs);

  Location for_blocking(const Place& place, Int size);

  /// Makes the operation pending.
  Location for_asynchronous(const Place& place, Int size, bool sends);

  /// The second buffer of a collective whose first is at `first`.
  Location beside(const Place& first, const Place& second, bool has_own_place, Int size);

  /// Throws Error if `count` more operations cannot be pending.
  void check_room_for(Int count) const;
  void release_pending();

  /// The lowest buffer number from `least` that no pending operation holds.
  Int lowest_idle(Int least);

  [[nodiscard]] Int pending_sends() const { return pending_sends_; }
  [[nodiscard]] Int pending_receives() const { return pending_receives_; }
  [[nodiscard]] Int pending() const { return pending_sends_ + pending_receives_; }
  [[nodiscard]] Int unique_bytes() const { return next_unique_; }
  [[nodiscard]] std::uint64_t releases() const { return releases_; }

 private:
  [[nodiscard]] bool is_held(Int number) const;

  Needs& needs_;
  Int pending_sends_ = 0;
  Int pending_receives_ = 0;
  Int next_unique_ = 0;
  Int idle_from_ = 1;  ///< all from 1 up to this are held
  std::uint64_t releases_ = 0;
};

}  // namespace parlance::plan

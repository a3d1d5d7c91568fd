#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::interpret {

/// Follows, while planning, what statements leave behind them: operations pending, messages unmatched, counters stored.
/// Only loops of unknown length, touches of buffers and the shortening of loops need to know, so it does nothing unless
/// it is active.
class Ledger {
 public:
  /// With `has_real_limit`, `post` refuses more pending operations than a compiled program can have.
  Ledger(Int num_tasks, bool active, bool has_real_limit);

  [[nodiscard]] bool active() const { return processors_ > 0; }

  enum Posted : std::uint8_t { kReceives, kSends, kCollectives };

  void post(Int processor, NameId name, Posted kind, Int count);
  void await(Int processor, NameId name);
  void store(Int processor, Int count);

  /// Sends count up and receives down. A SEND that makes its own receives need not be entered.
  void move(Int sender, Int receiver, Int tag, Int count);

  /// Changes whenever anything in the ledger does, barring a coincidence of 64-bit hashes.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

  /// The same, but for what is pending.
  [[nodiscard]] std::uint64_t lasting_digest() const { return digest_ - pending_digest_; }

  [[nodiscard]] Int awaits() const { return awaits_; }

  [[nodiscard]] Int unmatched() const { return unmatched_; }
  [[nodiscard]] Int pending() const { return pending_total_; }

  /// For each name that has been used and each processor, how many of each kind.
  using Counts = std::array<Int, 3>;
  using Pending = std::map<NameId, std::vector<Counts>>;
  [[nodiscard]] const Pending& pending_by_processor() const { return pending_; }
  [[nodiscard]] std::optional<Int> first_that_differs_from(const Pending& earlier) const;

 private:
  void note(std::array<Int, 4> account, Int count);

  std::size_t processors_;
  bool has_real_limit_;
  Pending pending_;
  std::map<std::array<Int, 3>, Int> balances_;
  Int pending_total_ = 0;
  Int unmatched_ = 0;
  Int awaits_ = 0;
  std::uint64_t digest_ = 0;
  std::uint64_t pending_digest_ = 0;
};

}  // namespace parlance::interpret

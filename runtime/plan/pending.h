#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/plan/needs.h"

namespace parlance::plan {

/// For a processor that would go past BufferChoice::kMostPending.
[[noreturn]] void refuse_more_pending();

/// Counts the asynchronous operations that a plan has posted and not yet awaited.
class Pending {
 public:
  enum Kind : std::uint8_t { kSend, kReceive, kCollective };

  explicit Pending(Needs& needs) : needs_(needs) {}

  /// Throws Error if `count` more operations cannot be pending.
  void check_room_for(Int count) const;
  void post(Kind kind, NameId name, SiteId site);

  /// Of everything, for kUnnamed. False if there was nothing to complete.
  bool complete(NameId name);

  [[nodiscard]] Int total() const { return total_; }
  [[nodiscard]] std::span<const NameId> names() const { return names_; }

  /// Equal whenever as many of each kind are pending under each name.
  [[nodiscard]] std::uint64_t digest() const;

  /// Of the oldest operation.
  [[nodiscard]] SiteId first_site() const;

  /// `2 asynchronous sends and 0 asynchronous receives`
  [[nodiscard]] std::string summary() const;

 private:
  struct Named {
    std::array<Int, kCollective + 1> counts{};
    SiteId first_site = 0;

    [[nodiscard]] Int total() const { return counts[kSend] + counts[kReceive] + counts[kCollective]; }
  };

  Needs& needs_;
  std::vector<Named> by_name_;
  std::vector<NameId> names_;  ///< under which something is pending, the oldest first
  Int total_ = 0;
};

}  // namespace parlance::plan

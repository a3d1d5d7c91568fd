#pragma once

#include <span>
#include <vector>

#include "runtime/plan/needs.h"

namespace parlance::execute {

/// Which slots the operations pending under each name have. After `reserve` it never allocates.
class NamedSlots {
 public:
  void reserve(const plan::Needs& needs) {
    idle_.reserve(static_cast<std::size_t>(needs.most_pending));
    for (const Int most : needs.most_pending_by_name) {
      by_name_.emplace_back().reserve(static_cast<std::size_t>(most));
    }
  }

  std::uint32_t take(NameId name) {
    if (idle_.empty()) {
      return by_name_[name].emplace_back(extent_++);
    }
    by_name_[name].push_back(idle_.back());
    idle_.pop_back();
    return by_name_[name].back();
  }

  void release(NameId name) {
    std::vector<std::uint32_t>& slots = by_name_[name];
    if (idle_.size() + slots.size() == extent_) {
      idle_.clear();
      extent_ = 0;
    } else {
      idle_.insert(idle_.end(), slots.rbegin(), slots.rend());
    }
    slots.clear();
  }

  [[nodiscard]] NameId names() const { return static_cast<NameId>(by_name_.size()); }
  [[nodiscard]] std::span<const std::uint32_t> slots_of(NameId name) const { return by_name_[name]; }

  /// All slots in use lie below this.
  [[nodiscard]] std::uint32_t extent() const { return extent_; }

 private:
  std::vector<std::vector<std::uint32_t>> by_name_;
  std::vector<std::uint32_t> idle_;  ///< below the extent
  std::uint32_t extent_ = 0;
};

}  // namespace parlance::execute

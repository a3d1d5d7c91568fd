#pragma once

#include <vector>

#include "backends/interpret/budget.h"
#include "runtime/values/kinds.h"

namespace parlance::interpret {

/// An item for each processor and each name of asynchronous operations. Only the names that are used take memory.
template <typename Item>
class ByName {
 public:
  ByName(Int processors, std::size_t names, const Budget& budget)
      : processors_(static_cast<std::size_t>(processors)), budget_(budget), items_(names + 1) {}

  /// Items stay where they are.
  Item& of(Int processor, NameId name) {
    if (!is_used(name)) [[unlikely]] {
      used_.push_back(name);
      budget_.require(static_cast<double>(used_.size() * processors_ * sizeof(Item)), "the named operations");
      items_[name].resize(processors_);
    }
    return items_[name][static_cast<std::size_t>(processor)];
  }

  /// The name is used.
  [[nodiscard]] const Item& of(Int processor, NameId name) const {
    return items_[name][static_cast<std::size_t>(processor)];
  }

  [[nodiscard]] bool is_used(NameId name) const { return !items_[name].empty(); }
  [[nodiscard]] const std::vector<NameId>& used() const { return used_; }

 private:
  std::size_t processors_;
  const Budget& budget_;
  std::vector<std::vector<Item>> items_;
  std::vector<NameId> used_;
};

}  // namespace parlance::interpret

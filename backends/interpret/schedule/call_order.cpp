#include "backends/interpret/schedule/call_order.h"

namespace parlance::interpret {

void CallOrder::declare(std::int32_t processor, const Operation& operation) {
  const auto* const collective = operation.as<Collective>();
  const auto entry = turns_.try_emplace(collective->members).first;
  Turns& turns = entry->second;
  if (turns.has_clashed) {
    return;
  }
  const auto index =
      static_cast<std::size_t>(turns.taken.try_emplace(processor, turns.closed).first->second++ - turns.closed);
  if (index == turns.open.size()) {
    turns.open.emplace_back(Caller{processor, operation}, collective->members.size());
  }
  auto& [first, missing] = turns.open[index];
  const auto* const expected = first.operation.as<Collective>();
  if (first.operation.site != operation.site || first.operation.amount != operation.amount ||
      (expected != collective && (expected->root != collective->root || expected->sizes != collective->sizes))) {
    clashes_.try_emplace({first.operation.site, operation.site}, first, Caller{processor, operation});
    turns.has_clashed = true;
  } else if (--missing == 0) {
    turns.open.pop_front();
    ++turns.closed;
  }
  if (turns.open.empty()) {
    turns_.erase(entry);
  }
}

}  // namespace parlance::interpret

#include "runtime/plan/collective_use.h"

#include <algorithm>

#include "runtime/plan/needs.h"
#include "runtime/values/error.h"
#include "runtime/values/overloaded.h"

namespace parlance::plan {

CollectiveUse use_of(const Collective& collective) {
  using Use = CollectiveUse;
  Use use =
      std::visit(Overloaded{
                     [](const Barrier&) { return Use{.form = Use::kBarrier}; },
                     [](const Broadcast& broadcast) { return Use{.form = Use::kBroadcast, .root = broadcast.root}; },
                     [](const Exchange& exchange) {
                       return Use{.form = exchange.uniform ? Use::kUniformExchange : Use::kIrregularExchange};
                     },
                     [](const Combine& combine) {
                       return Use{.form = Use::kCombine, .element = combine.element, .root = combine.root};
                     },
                     [](const Distribute& distribute) { return Use{.form = Use::kBroadcast, .root = distribute.root}; },
                     [](const Blocks&) -> Use { throw Error("gathers and scatters cannot run yet"); },
                 },
                 collective.kind);
  use.group = collective.group;
  return use;
}

Int bytes_of(const Collective& collective) {
  return std::visit(Overloaded{
                        [](const Barrier&) { return Int{0}; },
                        [](const Broadcast& broadcast) { return broadcast.size; },
                        [](const Exchange& exchange) { return exchange.uniform ? exchange.sent[0].size : 0; },
                        [](const Blocks& blocks) { return blocks.size; },
                        [](const auto& reduction) { return reduction.count * size_of(reduction.element); },
                    },
                    collective.kind);
}

void note(const Collective& collective, Needs& needs) {
  Int& most_bytes = needs.collectives[use_of(collective)];
  most_bytes = std::max(most_bytes, bytes_of(collective));
  const auto* exchange = std::get_if<Exchange>(&collective.kind);
  if (exchange == nullptr || exchange->uniform) {
    return;
  }
  needs.is_exchange_peer.resize(static_cast<std::size_t>(needs.groups[0].size()));
  std::size_t position = 0;
  for (const Int processor : needs.groups[collective.group]) {
    if (exchange->sent[position].size > 0 || exchange->received[position].size > 0) {
      needs.is_exchange_peer[static_cast<std::size_t>(processor)] = true;
    }
    ++position;
  }
}

}  // namespace parlance::plan

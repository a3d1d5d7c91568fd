#include "runtime/plan/collective_use.h"

#include <algorithm>
#include <bit>

#include "runtime/plan/needs.h"
#include "runtime/values/overloaded.h"

namespace parlance::plan {
namespace {

std::uint8_t magnitude_of(const Collective& collective) {
  return static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint64_t>(bytes_of(collective))));
}

}  // namespace

CollectiveUse use_of(const Collective& collective) {
  using Use = CollectiveUse;
  Use use = std::visit(
      Overloaded{
          [](const Barrier&) { return Use{.form = Use::kBarrier}; },
          [](const Broadcast& broadcast) { return Use{.form = Use::kBroadcast, .root = broadcast.root}; },
          [](const Exchange& exchange) { return Use{.form = Use::kExchange, .sizes_vary = !exchange.uniform}; },
          [](const Combine& combine) {
            return Use{.form = Use::kCombine,
                       .element = combine.element,
                       .op = combine.op,
                       .reducing = combine.form,
                       .root = combine.form == Reducing::kWhole ? combine.root : kEveryMember};
          },
          [](const Distribute& distribute) { return Use{.form = Use::kBroadcast, .root = distribute.root}; },
          [](const Blocks& blocks) {
            return Use{.form = blocks.scatters ? Use::kScatter : Use::kGather,
                       .sizes_vary = !blocks.sizes.empty(),
                       .root = blocks.root};
          },
      },
      collective.kind);
  use.group = collective.group;
  use.asynchronous = collective.asynchronous;
  use.magnitude = collective.asynchronous ? magnitude_of(collective) : 0;
  return use;
}

Int bytes_of(const Collective& collective) {
  return std::visit(Overloaded{
                        [](const Barrier&) { return Int{0}; },
                        [](const Broadcast& broadcast) { return broadcast.size; },
                        [](const Exchange& exchange) { return exchange.uniform ? exchange.sent[0].size : 0; },
                        [](const Blocks& blocks) { return blocks.sizes.empty() ? blocks.size : 0; },
                        [](const auto& reduction) { return reduction.count * size_of(reduction.element); },
                    },
                    collective.kind);
}

void CollectivesInFlight::post(const Collective& collective) {
  const std::uint8_t magnitude = magnitude_of(collective);
  ++pending_[{collective.name, magnitude}];
  most_[magnitude] = std::max(most_[magnitude], ++now_[magnitude]);
}

void CollectivesInFlight::release(NameId name) {
  const auto first = pending_.lower_bound({name, 0});
  const auto last = name == kUnnamed ? pending_.end() : pending_.lower_bound({name + 1, 0});
  std::for_each(first, last, [&](const auto& entry) { now_[entry.first.second] -= entry.second; });
  pending_.erase(first, last);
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

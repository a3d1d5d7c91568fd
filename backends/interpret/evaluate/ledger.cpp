#include "backends/interpret/evaluate/ledger.h"

#include "runtime/values/arithmetic.h"
#include "runtime/values/random.h"

namespace parlance::interpret {
namespace {

enum Book : std::uint8_t { kPending, kStored, kMessages };

}  // namespace

Ledger::Ledger(Int num_tasks, bool active) : pending_(active ? static_cast<std::size_t>(num_tasks) : 0) {}

void Ledger::note(std::array<Int, 4> account, Int count) {
  std::uint64_t hash = 0;
  for (const Int part : account) {
    hash = values::RandomStream::mix(hash + static_cast<std::uint64_t>(part) + 1);
  }
  const std::uint64_t change = (hash | 1) * static_cast<std::uint64_t>(count);
  digest_ += change;
  pending_digest_ += account[0] == kPending ? change : 0;
}

void Ledger::post(Int processor, bool sends, Int count) {
  pending_total_ = values::add(pending_total_, count);
  pending_[static_cast<std::size_t>(processor)][sends ? 1 : 0] += count;
  note({kPending, processor, sends ? 1 : 0, 0}, count);
}

void Ledger::await(Int processor) {
  ++awaits_;
  for (const bool sends : {false, true}) {
    post(processor, sends, -pending_[static_cast<std::size_t>(processor)][sends ? 1 : 0]);
  }
}

void Ledger::store(Int processor, Int count) { note({kStored, processor, 0, 0}, count); }

void Ledger::move(Int sender, Int receiver, Int tag, Int count) {
  const auto entry = balances_.try_emplace({sender, receiver, tag}).first;
  unmatched_ -= values::magnitude(entry->second);
  entry->second = values::add(entry->second, count);
  unmatched_ = values::add(unmatched_, values::magnitude(entry->second));
  if (entry->second == 0) {
    balances_.erase(entry);
  }
  note({kMessages, sender, receiver, tag}, count);
}

}  // namespace parlance::interpret

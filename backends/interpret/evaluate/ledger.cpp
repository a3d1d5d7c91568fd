#include "backends/interpret/evaluate/ledger.h"

#include "runtime/plan/buffer_choice.h"
#include "runtime/plan/pending.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/random.h"

namespace parlance::interpret {
namespace {

enum Book : std::uint8_t { kPending, kStored, kMessages };

}  // namespace

Ledger::Ledger(Int num_tasks, bool active, bool has_real_limit)
    : processors_(active ? static_cast<std::size_t>(num_tasks) : 0), has_real_limit_(has_real_limit) {}

void Ledger::note(std::array<Int, 4> account, Int count) {
  std::uint64_t hash = 0;
  for (const Int part : account) {
    hash = values::RandomStream::mix(hash + static_cast<std::uint64_t>(part) + 1);
  }
  const std::uint64_t change = (hash | 1) * static_cast<std::uint64_t>(count);
  digest_ += change;
  pending_digest_ += account[0] == kPending ? change : 0;
}

void Ledger::post(Int processor, NameId name, Posted kind, Int count) {
  pending_total_ = values::add(pending_total_, count);
  std::vector<Counts>& counts = pending_[name];
  counts.resize(processors_);
  Counts& own = counts[static_cast<std::size_t>(processor)];
  own[kind] += count;
  if (has_real_limit_ && own[kReceives] + own[kSends] + own[kCollectives] > plan::BufferChoice::kMostPending) {
    plan::refuse_more_pending();
  }
  note({kPending, processor, kind, name}, count);
}

void Ledger::await(Int processor, NameId name) {
  ++awaits_;
  const auto [first, last] =
      name == kUnnamed ? std::pair(pending_.begin(), pending_.end()) : pending_.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    for (const Posted kind : {kReceives, kSends, kCollectives}) {
      if (const Int count = entry->second[static_cast<std::size_t>(processor)][kind]; count != 0) {
        post(processor, entry->first, kind, -count);
      }
    }
  }
}

std::optional<Int> Ledger::first_that_differs_from(const Pending& earlier) const {
  std::size_t first = processors_;
  for (const auto& [name, counts] : pending_) {
    const auto before = earlier.find(name);
    for (std::size_t processor = 0; processor < first; ++processor) {
      if (counts[processor] != (before != earlier.end() ? before->second[processor] : Counts())) {
        first = processor;
      }
    }
  }
  return first < processors_ ? std::optional(static_cast<Int>(first)) : std::nullopt;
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

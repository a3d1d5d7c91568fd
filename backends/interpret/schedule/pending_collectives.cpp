#include "backends/interpret/schedule/pending_collectives.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "backends/interpret/schedule/mailboxes.h"

namespace parlance::interpret {
namespace {

/// A share may have an execution to itself, and on a machine a clock and a message.
constexpr std::size_t kBytesForShare = sizeof(Share) + sizeof(Execution) + 128;

}  // namespace

// The tags above are those of the statements' blocking collectives.
PendingCollectives::PendingCollectives(Int processors, std::size_t sites, const Budget& budget)
    : processors_(static_cast<std::size_t>(processors)),
      budget_(budget),
      highest_tag_(-1 - static_cast<std::int32_t>(sites)),
      next_tag_(highest_tag_) {}

ShareId PendingCollectives::allocate() {
  if (free_ != kNoShare) {
    return std::exchange(free_, shares_[free_].earlier);
  }
  if (shares_.size() > Posting::kLargestOwner) {
    throw TooLarge(fmt::format("the tasks have more than {} collectives pending between them; await completion sooner",
                               Posting::kLargestOwner));
  }
  budget_.require(static_cast<double>(shares_.size() * kBytesForShare), "the pending collectives");
  shares_.emplace_back();
  return static_cast<ShareId>(shares_.size() - 1);
}

ShareId PendingCollectives::start(std::int32_t processor, Seat seat, const Operation& operation, Time time) {
  auto* const collective = operation.as<Collective>();
  collective->times_started.resize(static_cast<std::size_t>(collective->members.size()));
  sequences_.resize(processors_);
  const ShareId id = allocate();
  const std::uint32_t ordinal = collective->times_started[static_cast<std::size_t>(member_in(seat))]++;
  const auto [entry, is_new] = unfilled_.try_emplace({collective, ordinal});
  if (is_new) {
    entry->second = std::make_shared<Execution>(Execution{operation, collective, ordinal, next_tag_});
    next_tag_ = next_tag_ == INT32_MIN ? highest_tag_ : next_tag_ - 1;
  }
  shares_[id] = {entry->second, time, processor, seat, sequences_[static_cast<std::size_t>(processor)]++};
  if (entry->second->attendance.add(seat, time) == collective->members.size()) {
    unfilled_.erase(entry);
  }
  return id;
}

void PendingCollectives::remove(ShareId id) { shares_[id] = {.earlier = std::exchange(free_, id)}; }

std::vector<const Execution*> PendingCollectives::unfilled() const {
  std::vector<const Execution*> executions;
  executions.reserve(unfilled_.size());
  for (const auto& entry : unfilled_) {
    executions.push_back(entry.second.get());
  }
  std::ranges::sort(executions, std::greater(), &Execution::tag);
  return executions;
}

}  // namespace parlance::interpret

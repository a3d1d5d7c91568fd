#include "runtime/plan/collective_shapes.h"

#include <algorithm>
#include <set>

namespace parlance::plan {
namespace {

bool is_uniform(const MulticastRound& round) {
  return static_cast<Int>(round.senders.size()) == round.members.size() &&
         std::ranges::all_of(round.senders, [&](const MulticastSender* sender) {
           const Int others = sender->receivers.size() - (sender->receivers.contains(sender->task) ? 1 : 0);
           return others == round.members.size() - 1 && sender->message.size == round.senders[0]->message.size;
         });
}

}  // namespace

void TaskSetUnion::add(const TaskSet& tasks) {
  intervals_.insert(intervals_.end(), tasks.intervals().begin(), tasks.intervals().end());
  if (intervals_.size() > 2 * settled_ + 1024) {
    const TaskSet so_far = result();
    intervals_.assign(so_far.intervals().begin(), so_far.intervals().end());
    settled_ = intervals_.size();
  }
}

TaskSet TaskSetUnion::result() {
  std::ranges::sort(intervals_, {}, &TaskSet::Interval::begin);
  TaskSet tasks;
  for (const TaskSet::Interval& interval : intervals_) {
    tasks.append(interval);
  }
  return tasks;
}

int position_in(const TaskSet& group, Int member) {
  Int position = 0;
  for (const TaskSet::Interval& interval : group.intervals()) {
    position += std::clamp(member, interval.begin, interval.end) - interval.begin;
  }
  return static_cast<int>(position);
}

std::vector<MulticastRound> rounds_of(const std::vector<MulticastSender>& senders) {
  std::set<Int> counts;
  for (const MulticastSender& sender : senders) {
    if (sender.message.count > 0 && !sender.receivers.empty()) {
      counts.insert(sender.message.count);
    }
  }
  std::vector<MulticastRound> rounds;
  Int done = 0;
  for (const Int count : counts) {
    MulticastRound& round = rounds.emplace_back();
    round.count = count - done;
    done = count;
    TaskSet sending;
    TaskSetUnion members;
    for (const MulticastSender& sender : senders) {
      if (sender.message.count >= count && !sender.receivers.empty()) {
        round.senders.push_back(&sender);
        sending.append(sender.task);
        members.add(sender.receivers);
      }
    }
    members.add(sending);
    round.members = members.result();
    if (round.senders.size() > 1) {
      round.shape = is_uniform(round) ? MulticastRound::kUniform : MulticastRound::kIrregular;
    }
  }
  return rounds;
}

ReduceShape shape_of(const TaskSet& contributors, const TaskSet& receivers) {
  if (contributors == receivers) {
    return {};
  }
  ReduceShape shape{.root = contributors.lowest()};
  for (const Int receiver : receivers) {
    if (contributors.contains(receiver)) {
      shape.root = receiver;
      break;
    }
  }
  if (receivers.size() > 1 || receivers.lowest() != shape.root) {
    shape.distribution.append(shape.root);
    shape.distribution.unite(receivers);
  }
  return shape;
}

}  // namespace parlance::plan

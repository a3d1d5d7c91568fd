#include "runtime/plan/collective_shapes.h"

#include <algorithm>
#include <functional>
#include <set>
#include <string>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::plan {
namespace {

bool is_uniform(const MulticastRound& round) {
  return static_cast<Int>(round.senders.size()) == round.members.size() &&
         std::ranges::all_of(round.senders, [&](const MulticastSender* sender) {
           const Int others = sender->receivers.size() - (sender->receivers.contains(sender->task) ? 1 : 0);
           return others == round.members.size() - 1 && sender->message.size == round.senders[0]->message.size;
         });
}

/// The members are those who have a block, with these sizes, and the others.
BlockShape with_blocks(const TaskSet& owners, const std::vector<Int>& sizes, const TaskSet& others) {
  BlockShape shape{.members = owners};
  shape.members.unite(others);
  shape.sizes.reserve(static_cast<std::size_t>(shape.members.size()));
  auto next = sizes.begin();
  Int total = 0;
  for (const Int member : shape.members) {
    shape.sizes.push_back(owners.contains(member) ? *next++ : 0);
    check(Message{.size = shape.sizes.back()});
    total = values::add(total, shape.sizes.back());
  }
  if (std::ranges::adjacent_find(shape.sizes, std::not_equal_to()) == shape.sizes.end()) {
    shape.size = shape.sizes.front();
    shape.sizes = {};
  }
  return shape;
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

ReduceShape shape_of(const TaskSet& contributors, const TaskSet& receivers, bool asynchronous) {
  ReduceShape shape{.members = contributors};
  if (contributors == receivers) {
    return shape;
  }
  if (asynchronous) {
    shape.members.unite(receivers);
    shape.root = receivers.size() == 1 ? receivers.lowest() : -1;
    return shape;
  }
  shape.root = contributors.lowest();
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

void refuse_different_receivers(Int one, Int other) {
  throw Error("the members cannot agree on this gather: tasks " + std::to_string(one) + " and " +
              std::to_string(other) +
              " name different receivers; name the same for all, or make one gather of each group with 'grouped by'");
}

void GatherShaper::add(Int sender, const TaskSet& receivers, Int size) {
  if (senders_.empty()) {
    receivers_ = receivers;
  } else if (receivers != receivers_) {
    refuse_different_receivers(senders_.lowest(), sender);
  }
  add(sender, size);
}

void GatherShaper::add(Int sender, Int size) {
  senders_.append(sender);
  sizes_.push_back(size);
}

BlockShape GatherShaper::finish() && {
  if (receivers_.empty()) {
    return {};
  }
  BlockShape shape = with_blocks(senders_, sizes_, receivers_);
  if (receivers_ != shape.members) {
    if (receivers_.size() > 1) {
      throw Error("the members cannot agree on this gather: it reaches " + std::to_string(receivers_.size()) +
                  " of the " + std::to_string(shape.members.size()) +
                  " tasks that take part; gather to one task or to all of them");
    }
    shape.root = receivers_.lowest();
  }
  return shape;
}

Int scatter_root(const TaskSet& senders) {
  if (senders.size() > 1) {
    throw Error("the members cannot agree on this scatter: it has " + std::to_string(senders.size()) +
                " senders; name one, or one in each group with 'grouped by', or write 'exchange'");
  }
  return senders.lowest();
}

BlockShape scatter_shape(Int root, const TaskSet& receivers, const std::vector<Int>& sizes) {
  TaskSet sender;
  sender.append(root);
  BlockShape shape = with_blocks(receivers, sizes, sender);
  shape.root = root;
  return shape;
}

TaskSet targets_in_group(const TaskSet& named, const TaskSet& group, Int key, bool are_all_others) {
  // Either may have an interval for each task of a large run while the other has few.
  const bool named_is_shorter = named.intervals().size() < group.intervals().size();
  const auto many = (named_is_shorter ? group : named).intervals();
  TaskSet common;
  for (const TaskSet::Interval& one : (named_is_shorter ? named : group).intervals()) {
    for (auto other = std::ranges::upper_bound(many, one.begin, {}, &TaskSet::Interval::end);
         other != many.end() && other->begin < one.end; ++other) {
      common.append({std::max(one.begin, other->begin), std::min(one.end, other->end)});
    }
  }
  if (common.empty() && !named.empty() && !are_all_others) {
    throw Error("the members cannot agree on this collective: the group for which 'grouped by' gives " +
                std::to_string(key) + " has no receiver, since task " + std::to_string(named.lowest()) +
                " is in another; name a task of each group, such as 'to task t - t mod 8' for 'grouped by t/8'");
  }
  return common;
}

}  // namespace parlance::plan

#include "runtime/execute/step_walk.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>

namespace parlance::execute {
namespace {

using collectives::Area;
using collectives::Arrival;
using collectives::Call;
using collectives::Kind;
using collectives::Member;
using collectives::Part;
using collectives::Schedule;
using collectives::Step;

void copy_left(std::byte* result, const std::byte* left, const std::byte* /*right*/, std::size_t bytes) {
  std::memmove(result, left, bytes);
}

/// The part of a member's result area, or of a scatter's row, that lies in scratch memory.
struct Workspace {
  Int start = 0;
  Int bytes = 0;

  /// Arrivals follow it.
  [[nodiscard]] Int padded_bytes() const { return (bytes + 63) / 64 * 64; }
};

Part piece_of(const Call& call, Member members, Member member) {
  const collectives::Elements piece = collectives::scattered_piece(call.bytes / call.element_bytes, members, member);
  return {member, piece.start * call.element_bytes, piece.count * call.element_bytes};
}

/// For a member of a tree other than its root. A leaf needs none.
Workspace relayed_by(Member member, const Schedule& schedule) {
  Int start = std::numeric_limits<Int>::max();
  Int end = 0;
  int steps = 0;
  for (collectives::Cursor cursor{member}; const std::optional<Step> step = schedule.next(cursor); ++steps) {
    const Part& part = step->send ? step->send : step->receive;
    start = std::min(start, part.offset);
    end = std::max(end, part.offset + part.size);
  }
  return steps > 1 ? Workspace{start, end - start} : Workspace{};
}

/// For a member that has a whole row, which the schedule may want in another order.
Workspace reordered_by(const Membership& group, const Schedule& schedule) {
  for (Member owner = 0; owner < group.layout.members(); ++owner) {
    if (schedule.slot_of(owner, group.me) != owner) {
      return {0, group.layout.members() * schedule.call().bytes};
    }
  }
  return {};
}

Workspace workspace_of(const Membership& group, const Schedule& schedule) {
  const Call& call = schedule.call();
  switch (call.kind) {
    case Kind::kReduce: return group.me == call.root ? Workspace{} : relayed_by(group.me, schedule);
    case Kind::kGather:
    case Kind::kScatter: return group.me == call.root ? reordered_by(group, schedule) : relayed_by(group.me, schedule);
    case Kind::kAllgather: return reordered_by(group, schedule);
    // Each piece is sent on in the step after it was combined, so they can all take turns in one place.
    case Kind::kReduceScatter: return {0, piece_of(call, group.layout.members(), 0).size};
    default: return {};
  }
}

}  // namespace

Member Membership::member_of(Int processor) const {
  return static_cast<Member>(std::ranges::lower_bound(processors, processor) - processors.begin());
}

bool overlap(const std::byte* first, Int first_size, const std::byte* second, Int second_size) {
  return first_size > 0 && second_size > 0 && std::less()(first, second + second_size) &&
         std::less()(second, first + first_size);
}

void add_copy(std::vector<ReadyStep>& steps, std::byte* to, const std::byte* from, Int size) {
  if (size > 0 && to != from) {
    steps.push_back({.work = copy_left, .result = to, .left = from, .bytes = static_cast<std::size_t>(size)});
  }
}

// A piece of a smaller call is at most one element longer than that of this one.
Int scratch_bytes_for(const Membership& group, const Schedule& schedule) {
  Int arrival_bytes = 0;
  for (collectives::Cursor cursor{group.me}; const std::optional<Step> step = schedule.next(cursor);) {
    if (step->arrival != Arrival::kStore || (step->receive && schedule.call().is_exclusive)) {
      arrival_bytes = std::max(arrival_bytes, step->receive.size + schedule.call().element_bytes);
    }
  }
  return workspace_of(group, schedule).padded_bytes() + arrival_bytes;
}

StepWalk::StepWalk(const Membership& group, const Schedule& schedule, collectives::Combiner combiner,
                   const ReadyCollective& ready, std::byte* scratch)
    : group_(&group),
      schedule_(schedule),
      cursor_{group.me},
      combiner_(combiner),
      out_(ready.out),
      in_(ready.in),
      input_(ready.out),
      result_(ready.in) {
  const Call& call = schedule.call();
  const Workspace workspace = workspace_of(group, schedule);
  const bool is_root = group.me == call.root;
  arrivals_ = scratch + workspace.padded_bytes();
  if (call.kind == Kind::kScatter && is_root) {
    input_ = workspace.bytes > 0 ? scratch : out_;
  } else if (workspace.bytes > 0 || (call.kind == Kind::kReduce && !is_root)) {
    result_ = scratch;
    result_start_ = workspace.start;
  } else if ((call.kind == Kind::kGather || call.kind == Kind::kScatter) && !is_root) {
    result_ = call.kind == Kind::kGather ? out_ : in_;
    result_start_ = schedule.own_copy(group.me).to;
  }

  if (call.kind == Kind::kAllgather) {
    input_ = address_of(Area::kResult, schedule.own_copy(group.me).to);
  } else if (call.kind == Kind::kReduceScatter) {
    overlaps_ = overlap(out_, call.bytes, in_, own_piece().size);
  } else if (combiner != nullptr && result_ == in_ && overlap(out_, call.bytes, in_, call.bytes)) {
    overlaps_ = true;
    input_ = in_;
  }
}

Part StepWalk::own_piece() const { return piece_of(schedule_.call(), group_->layout.members(), group_->me); }

std::byte* StepWalk::address_of(Area area, Int offset) const {
  if (area == Area::kInput) {
    return input_ + offset;
  }
  return schedule_.call().kind == Kind::kReduceScatter ? result_ : result_ + (offset - result_start_);
}

// Blocks that are neighbours in both orders are one copy.
void StepWalk::add_reordering(std::vector<ReadyStep>& steps, bool into_member_order) const {
  const Member members = group_->layout.members();
  const Int block = schedule_.call().bytes;
  for (Member first = 0, end = 0; first < members; first = end) {
    const Member slot = schedule_.slot_of(first, group_->me);
    while (end < members && schedule_.slot_of(end, group_->me) == slot + (end - first)) {
      ++end;
    }
    if (into_member_order) {
      add_copy(steps, in_ + first * block, result_ + slot * block, (end - first) * block);
    } else {
      add_copy(steps, input_ + slot * block, out_ + first * block, (end - first) * block);
    }
  }
}

void StepWalk::add_opening(std::vector<ReadyStep>& steps) const {
  const Call& call = schedule_.call();
  const collectives::OwnCopy own = schedule_.own_copy(group_->me);
  switch (call.kind) {
    case Kind::kScatter:
      if (input_ != out_) {
        add_reordering(steps, false);
      }
      break;
    case Kind::kGather:
    case Kind::kAllgather: add_copy(steps, address_of(Area::kResult, own.to), out_, own.size); break;
    case Kind::kReduceScatter: add_copy(steps, in_, out_, own.size); break;
    default: add_copy(steps, input_, out_, call.bytes); add_copy(steps, result_ + own.to, input_ + own.from, own.size);
  }
}

void StepWalk::add_closing(std::vector<ReadyStep>& steps) const {
  const Call& call = schedule_.call();
  const bool is_root = group_->me == call.root;
  if (call.kind == Kind::kScatter) {
    const collectives::OwnCopy own = schedule_.own_copy(group_->me);
    add_copy(steps, in_, address_of(is_root ? Area::kInput : Area::kResult, own.to), is_root ? own.size : call.bytes);
  } else if ((call.kind == Kind::kAllgather || (call.kind == Kind::kGather && is_root)) && result_ != in_) {
    add_reordering(steps, true);
  } else if (call.kind == Kind::kReduceScatter && overlaps_ && group_->layout.members() > 1) {
    add_copy(steps, in_, result_, own_piece().size);
  }
}

bool StepWalk::next(ReadyStep& ready) {
  const std::optional<Step> step = schedule_.next(cursor_);
  if (!step) {
    return false;
  }
  ready = {};
  if (step->send) {
    ready.send = group_->message_for(step->send, address_of(step->sent_from, step->send.offset));
  }
  if (!step->receive) {
    return true;
  }
  const Call& call = schedule_.call();
  std::byte* const target = address_of(Area::kResult, step->receive.offset);
  // In place, the first step of an exclusive scan would receive into what it sends.
  if (step->arrival == Arrival::kStore && !(call.is_exclusive && overlaps_)) {
    ready.receive = group_->message_for(step->receive, target);
    return true;
  }
  const bool is_final = call.kind == Kind::kReduceScatter && !overlaps_ && step->receive.offset == own_piece().offset;
  ready.receive = group_->message_for(step->receive, arrivals_);
  ready.work = step->arrival == Arrival::kStore ? copy_left : combiner_;
  ready.result = is_final ? in_ : target;
  ready.left = arrivals_;
  ready.right = address_of(step->combined_with, step->receive.offset);
  ready.bytes = static_cast<std::size_t>(step->receive.size);
  if (step->arrival == Arrival::kCombineOnRight) {
    std::swap(ready.left, ready.right);
  }
  return true;
}

}  // namespace parlance::execute

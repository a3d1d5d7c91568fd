#include "runtime/execute/own_collectives.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "runtime/collectives/varying.h"
#include "runtime/values/available_memory.h"
#include "runtime/values/error.h"

namespace parlance::execute {
namespace {

using collectives::Kind;
using collectives::kKinds;
using collectives::Member;
using collectives::Part;
using collectives::Step;
using plan::CollectiveUse;

Kind kind_of(const CollectiveUse& use) {
  const bool is_on_all = use.root == plan::kEveryMember;
  switch (use.form) {
    case CollectiveUse::kBarrier: return Kind::kBarrier;
    case CollectiveUse::kBroadcast: return Kind::kBroadcast;
    case CollectiveUse::kExchange: return Kind::kAlltoall;
    case CollectiveUse::kGather: return is_on_all ? Kind::kAllgather : Kind::kGather;
    case CollectiveUse::kScatter: return Kind::kScatter;
    case CollectiveUse::kCombine: break;
  }
  if (use.reducing == Reducing::kWhole) {
    return is_on_all ? Kind::kAllreduce : Kind::kReduce;
  }
  return use.reducing == Reducing::kScatter ? Kind::kReduceScatter : Kind::kScan;
}

/// On one line, and equal only for equal sets.
std::string spelling_of(const plan::TaskSet& members) {
  std::string text;
  for (const plan::TaskSet::Interval& interval : members.intervals()) {
    text += std::to_string(interval.begin) + '-' + std::to_string(interval.end) + ' ';
  }
  return text + '\n';
}

std::vector<Part> parts_for_others(const std::vector<plan::Exchange::Block>& blocks, Member me) {
  std::vector<Part> parts;
  for (Member peer = 0; const plan::Exchange::Block& block : blocks) {
    if (block.size > 0 && peer != me) {
      parts.push_back({peer, block.offset, block.size});
    }
    ++peer;
  }
  return parts;
}

}  // namespace

values::Option OwnCollectives::option() const {
  return {
      .long_name = "--collective",
      .help = "Algorithm for a kind of collective, as KIND=ALGORITHM[:PIECES]: " + collectives::list_of_algorithms(),
      .kind = values::OptionKind::kRepeatableText,
      .default_description = native_ == Native::kDefault ? "native" : "the first of each kind",
      .environment_variable = "PARLANCE_COLLECTIVE"};
}

void OwnCollectives::configure(const values::OptionValue& value) {
  for (const std::string& text : value.texts) {
    choices_.add(text, native_ == Native::kDefault);
  }
}

collectives::Choice OwnCollectives::choice_for(Kind kind) const {
  return choices_.of(kind).value_or(native_ == Native::kDefault ? collectives::Choice{}
                                                                : collectives::default_choice(kind));
}

bool OwnCollectives::takes(Kind kind) const { return choice_for(kind).algorithm != collectives::Algorithm::kNative; }

bool OwnCollectives::takes(const CollectiveUse& use) const { return takes(kind_of(use)); }

bool OwnCollectives::takes_any() const {
  for (std::size_t kind = 0; kind < kKinds; ++kind) {
    if (takes(static_cast<Kind>(kind))) {
      return true;
    }
  }
  return false;
}

collectives::Schedule OwnCollectives::schedule_for(const CollectiveUse& use, Int bytes,
                                                   std::span<const Int> starts) const {
  const Membership& group = *groups_[use.group];
  return {group.layout,
          {.kind = kind_of(use),
           .choice = choice_for(kind_of(use)),
           .root = use.root == plan::kEveryMember ? 0 : group.member_of(use.root),
           .bytes = bytes,
           .element_bytes = use.form == CollectiveUse::kCombine ? plan::size_of(use.element) : 1,
           .is_exclusive = use.reducing == Reducing::kExclusiveScan,
           .starts = starts}};
}

collectives::Combiner OwnCollectives::combiner_for(const CollectiveUse& use) const {
  return use.form == CollectiveUse::kCombine
             ? collectives::combiner_for(collectives::name_of(use.op, transport_->default_operator()), use.element)
             : nullptr;
}

// A launcher may hand the environment to some hosts only, and members with different schedules would hang or mix data.
std::vector<std::int32_t> OwnCollectives::agree_and_number_hosts(std::string_view host) const {
  std::string chosen;
  for (std::size_t kind = 0; kind < kKinds; ++kind) {
    chosen += name_of(choice_for(static_cast<Kind>(kind))) + ' ';
  }
  const std::vector<std::string> records = transport_->gather(chosen + '\n' + std::string(host));
  const std::string_view first_choices = std::string_view(records[0]).substr(0, records[0].find('\n') + 1);
  std::unordered_map<std::string_view, std::int32_t> numbers;
  std::vector<std::int32_t> hosts;
  for (const std::string& record : records) {
    if (!record.starts_with(first_choices)) {
      throw Error("tasks 0 and " + std::to_string(hosts.size()) +
                  " were given different algorithms by --collective or PARLANCE_COLLECTIVE");
    }
    hosts.push_back(numbers.try_emplace(record, static_cast<std::int32_t>(numbers.size())).first->second);
  }
  return hosts;
}

void OwnCollectives::add_group(const plan::TaskSet& processors, plan::GroupId id,
                               const std::vector<std::int32_t>& hosts) {
  std::vector<std::int32_t> members;
  std::vector<std::int32_t> their_hosts;
  for (const Int processor : processors) {
    members.push_back(static_cast<std::int32_t>(processor));
    their_hosts.push_back(hosts[static_cast<std::size_t>(processor)]);
  }
  Membership& group = groups_[id].emplace(Membership{std::move(members), collectives::Layout::of_hosts(their_hosts)});
  group.me = group.member_of(transport_->processor());
}

/// Adds the peers, and returns the bytes of scratch memory. The largest call shows both for all.
Int OwnCollectives::survey(const CollectiveUse& use, Int bytes) {
  const Membership& group = *groups_[use.group];
  // Any of the varying blocks may have a byte.
  std::vector<Int> starts(use.sizes_vary ? group.processors.size() + 1 : 0);
  std::iota(starts.begin(), starts.end(), 0);
  const collectives::Schedule schedule = schedule_for(use, bytes, starts);
  for (collectives::Cursor cursor{group.me}; const std::optional<Step> step = schedule.next(cursor);) {
    for (const Part& part : {step->send, step->receive}) {
      if (part) {
        peers_.insert(group.processors[static_cast<std::size_t>(part.peer)]);
      }
    }
  }
  return scratch_bytes_for(group, schedule);
}

// Each group that has an asynchronous collective is announced by its first member, and numbered in that order.
void OwnCollectives::share_out_streams(const plan::Needs& needs, PendingCollectives::Setup& setup) const {
  std::unordered_map<std::string, plan::GroupId> ours;
  std::string announced;
  for (plan::GroupId id = 0; id < setup.group_numbers.size(); ++id) {
    if (setup.group_numbers[id]) {
      ours[spelling_of(needs.groups[id])] = id;
      announced += groups_[id]->me == 0 ? spelling_of(needs.groups[id]) : "";
    }
  }
  const Int groups_here = std::ssize(ours);
  Int groups = 0;
  for (const std::string& record : transport_->gather(announced)) {
    for (std::size_t start = 0, end = 0; start < record.size(); start = end, ++groups) {
      end = record.find('\n', start) + 1;
      if (const auto entry = ours.extract(record.substr(start, end - start))) {
        setup.group_numbers[entry.mapped()] = groups;
      }
    }
  }
  if (!ours.empty()) {
    throw Error("the members cannot agree on an asynchronous collective: task " +
                std::to_string(transport_->processor()) + " counts task " +
                std::to_string(needs.groups[ours.begin()->second].lowest()) + " among them, which has no such group");
  }
  const Int streams = std::min<Int>(transport_->largest_tag(), 1 << 30);
  if (groups > streams) {
    throw Error("asynchronous collectives run in " + std::to_string(groups) + " groups, but there are tags for only " +
                std::to_string(streams));
  }
  setup.streams_of_group = std::min(PendingCollectives::kMostStreamsOfGroup, streams / groups);
  setup.lanes = std::min(needs.most_pending, groups_here * setup.streams_of_group);
}

void OwnCollectives::prepare(Transport& transport, const plan::Needs& needs) {
  transport_ = &transport;
  if (native_ == Native::kDefault && transport.minimum(takes_any() ? 0 : 1) == 1) {
    return;
  }
  const std::vector<std::int32_t> hosts = agree_and_number_hosts(transport.host_identity());

  // How many uses there are for `is_used_`, how many asynchronous ones it takes, and each host's scratch memory.
  const std::size_t asynchronous_uses = is_used_.size();
  std::vector<std::uint64_t> totals(asynchronous_uses + 1 + static_cast<std::size_t>(std::ranges::max(hosts)) + 1);
  Int blocking_bytes = 0;
  PendingCollectives::Setup setup;
  setup.group_numbers.resize(needs.groups.size());
  groups_.resize(needs.groups.size());
  for (const auto& [use, bytes] : needs.collectives) {
    ++totals[static_cast<std::size_t>(kind_of(use)) + (use.sizes_vary ? kKinds : 0)];
    if (!takes(use)) {
      continue;
    }
    if (!groups_[use.group]) {
      add_group(needs.groups[use.group], use.group, hosts);
    }
    Int& scratch_bytes = use.asynchronous ? setup.scratch[use.magnitude].bytes : blocking_bytes;
    if (use.form != CollectiveUse::kExchange || !use.sizes_vary) {
      scratch_bytes = std::max(scratch_bytes, survey(use, bytes));
    }
    if (use.asynchronous) {
      ++totals[asynchronous_uses];
      setup.group_numbers[use.group] = 0;
    }
  }
  for (std::size_t peer = 0; takes(Kind::kAlltoall) && peer < needs.is_exchange_peer.size(); ++peer) {
    if (needs.is_exchange_peer[peer] && static_cast<Int>(peer) != transport.processor()) {
      peers_.insert(static_cast<std::int32_t>(peer));
    }
  }

  const Int host = hosts[static_cast<std::size_t>(transport.processor())];
  std::uint64_t& on_this_host = totals[asynchronous_uses + 1 + static_cast<std::size_t>(host)];
  on_this_host = static_cast<std::uint64_t>(blocking_bytes);
  const Int most_running = PendingCollectives::kMostStreamsOfGroup * std::ranges::count(setup.group_numbers, 0);
  for (std::size_t magnitude = 0; PendingCollectives::Demand & demand : setup.scratch) {
    demand.count = std::min(needs.in_flight.most(magnitude++), most_running);
    on_this_host += static_cast<std::uint64_t>(demand.count * demand.bytes);
  }
  const Int available = on_this_host > 0 ? values::available_memory() : INT64_MAX;
  transport.sum(totals);
  std::ranges::transform(std::span(totals).first(is_used_.size()), is_used_.begin(),
                         [](std::uint64_t uses) { return uses > 0; });
  if (totals[asynchronous_uses] > 0) {
    share_out_streams(needs, setup);
  }

  for (const auto& [use, bytes] : needs.collectives) {
    // An operator that does not take the element is refused now, rather than when the run has begun.
    std::ignore = takes(use) ? combiner_for(use) : nullptr;
  }
  if (on_this_host > static_cast<std::uint64_t>(available)) {
    throw Error("not enough memory: besides their buffers, the tasks on " + log::host_name() + " need " +
                std::to_string(on_this_host) + " bytes for collectives, and " + std::to_string(available) +
                " are available");
  }
  scratch_ = Scratch(blocking_bytes);
  if (totals[asynchronous_uses] > 0) {
    pending_.emplace(setup);
  }
}

Routine OwnCollectives::link(ReadyCollective& ready) {
  const CollectiveUse use = plan::use_of(*ready.operation);
  Routine routine;
  routine.group = use.group;
  routine.magnitude = use.magnitude;
  if (use.form == CollectiveUse::kExchange && use.sizes_vary) {
    link_varying(std::get<plan::Exchange>(ready.operation->kind), ready);
    routine.steps = ready.steps;
    return routine;
  }
  if (use.sizes_vary) {
    routine.starts = collectives::starts_of(std::get<plan::Blocks>(ready.operation->kind).sizes);
  }
  const Membership& group = *groups_[use.group];
  const Int bytes = plan::bytes_of(*ready.operation);
  const bool has_row = use.form == CollectiveUse::kGather || use.form == CollectiveUse::kScatter;
  const Int longest = use.sizes_vary ? routine.starts.back() : bytes * (has_row ? group.layout.members() : 1);
  link_walk({group, schedule_for(use, bytes, routine.starts), combiner_for(use), ready,
             use.asynchronous ? pending_->nominal_scratch(use.magnitude) : scratch_.data()},
            longest > INT_MAX, ready, routine);
  return routine;
}

/// `may_be_long` says whether a message can exceed an int, which the transport must then see even if it is not linked.
void OwnCollectives::link_walk(const StepWalk& start, bool may_be_long, ReadyCollective& ready, Routine& routine) {
  start.add_opening(ready.steps);
  const std::size_t copies = ready.steps.size();
  bool has_room = true;
  StepWalk walk = start;
  for (ReadyStep step; (has_room || may_be_long) && walk.next(step);) {
    prepare_messages(step);
    has_room = ready.steps.size() < ready.room_for_steps;
    if (has_room) {
      ready.steps.push_back(step);
    }
  }
  if (!has_room) {
    ready.steps.resize(copies);
    routine.unlinked = std::make_unique<const StepWalk>(start);
  }
  start.add_closing(ready.steps);
  ready.steps.shrink_to_fit();
  routine.steps = std::span(ready.steps).first(has_room ? ready.steps.size() : copies);
  routine.closing = std::span(ready.steps).subspan(routine.steps.size());
}

// The plan already holds a block for each member, and the Recorder has weighed those, so these are always linked.
void OwnCollectives::link_varying(const plan::Exchange& exchange, ReadyCollective& ready) {
  const Membership& group = *groups_[ready.operation->group];
  const auto me = static_cast<std::size_t>(group.me);
  add_copy(ready.steps, ready.in + exchange.received[me].offset, ready.out + exchange.sent[me].offset,
           exchange.sent[me].size);

  const std::vector<Part> sent = parts_for_others(exchange.sent, group.me);
  const std::vector<Part> received = parts_for_others(exchange.received, group.me);
  const collectives::VaryingSchedule schedule(group.layout.members(), group.me, sent, received);
  for (collectives::VaryingCursor cursor; const std::optional<Step> step = schedule.next(cursor);) {
    ReadyStep& linked = ready.steps.emplace_back();
    if (step->send) {
      linked.send = group.message_for(step->send, ready.out + step->send.offset);
    }
    if (step->receive) {
      linked.receive = group.message_for(step->receive, ready.in + step->receive.offset);
    }
    prepare_messages(linked);
  }
  ready.steps.shrink_to_fit();
}

void OwnCollectives::prepare_messages(const ReadyStep& step) {
  for (const Int size : {step.send.size, step.receive.size}) {
    if (size > INT_MAX) {
      transport_->prepare_message(size);
    }
  }
}

log::Entries OwnCollectives::entries() const {
  log::Entries entries;
  for (std::size_t index = 0; index < kKinds; ++index) {
    const auto kind = static_cast<Kind>(index);
    const bool is_even = is_used_[index];
    const bool varies = is_used_[kKinds + index];
    std::string name = name_of(choice_for(kind));
    if (varies && takes(kind) && kind != Kind::kAlltoall) {
      if (is_even) {
        name += ", and pairwise where sizes vary";
      } else {
        name = "pairwise";
      }
    }
    if (is_even || varies) {
      entries.push_back({"Algorithm for " + std::string(name_of(kind)), name});
    }
  }
  return entries;
}

}  // namespace parlance::execute

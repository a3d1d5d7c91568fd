#include "runtime/execute/own_collectives.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <functional>
#include <unordered_map>

#include "runtime/collectives/varying.h"
#include "runtime/log/available_memory.h"
#include "runtime/values/error.h"

namespace parlance::execute {
namespace {

using collectives::Area;
using collectives::Arrival;
using collectives::Kind;
using collectives::kKinds;
using collectives::Member;
using collectives::Part;
using collectives::Step;
using plan::CollectiveUse;

Kind kind_of(const CollectiveUse& use) {
  switch (use.form) {
    case CollectiveUse::kBroadcast: return Kind::kBroadcast;
    case CollectiveUse::kExchange: return Kind::kAlltoall;
    case CollectiveUse::kGather:
    case CollectiveUse::kScatter: throw Error("gathers and scatters cannot run yet");
    case CollectiveUse::kCombine: return use.root == plan::kEveryMember ? Kind::kAllreduce : Kind::kReduce;
    case CollectiveUse::kBarrier: break;
  }
  return Kind::kBarrier;
}

void copy_left(std::byte* result, const std::byte* left, const std::byte* /*right*/, std::size_t bytes) {
  std::memmove(result, left, bytes);
}

void add_copy(ReadyCollective& ready, std::byte* to, const std::byte* from, Int size) {
  if (size > 0 && to != from) {
    ready.steps.push_back({.work = copy_left, .result = to, .left = from, .bytes = static_cast<std::size_t>(size)});
  }
}

bool overlap(const std::byte* first, const std::byte* second, Int size) {
  return std::less()(first, second + size) && std::less()(second, first + size);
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

OwnCollectives::OwnCollectives(Native native, std::string_view reduction_operator)
    : native_(native), reduction_operator_(reduction_operator) {}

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

Member OwnCollectives::Group::member_of(Int processor) const {
  return static_cast<Member>(std::ranges::lower_bound(processors, processor) - processors.begin());
}

collectives::Schedule OwnCollectives::schedule_for(const CollectiveUse& use, Int bytes) const {
  const Group& group = *groups_[use.group];
  return {group.layout,
          {.kind = kind_of(use),
           .choice = choice_for(kind_of(use)),
           .root = use.root == plan::kEveryMember ? 0 : group.member_of(use.root),
           .bytes = bytes,
           .element_bytes = use.form == CollectiveUse::kCombine ? plan::size_of(use.element) : 1}};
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
  groups_[id] = {std::move(members), collectives::Layout::of_hosts(their_hosts)};
}

// The largest call shows the peers of all, and a piece of a smaller call is at most one element longer than its piece.
void OwnCollectives::survey(const CollectiveUse& use, Int bytes) {
  const Group& group = *groups_[use.group];
  const collectives::Schedule schedule = schedule_for(use, bytes);
  collectives::Cursor cursor{group.member_of(processor_)};
  while (const std::optional<Step> step = schedule.next(cursor)) {
    for (const Part& part : {step->send, step->receive}) {
      if (part) {
        peers_.insert(group.processors[static_cast<std::size_t>(part.peer)]);
      }
    }
    if (step->arrival != Arrival::kStore) {
      arrival_bytes_ = std::max(arrival_bytes_, step->receive.size + schedule.call().element_bytes);
      if (use.root != plan::kEveryMember && use.root != processor_) {
        partial_result_bytes_ = std::max(partial_result_bytes_, bytes);
      }
    }
  }
}

void OwnCollectives::prepare(Transport& transport, const plan::Needs& needs, std::string_view host) {
  transport_ = &transport;
  processor_ = transport.processor();
  if (native_ == Native::kDefault && transport.minimum(takes_any() ? 0 : 1) == 1) {
    return;
  }
  const std::vector<std::int32_t> hosts = agree_and_number_hosts(host);

  // How many uses each kind has, then how much scratch memory each host needs.
  std::vector<std::uint64_t> totals(kKinds + static_cast<std::size_t>(std::ranges::max(hosts)) + 1);
  groups_.resize(needs.groups.size());
  for (const auto& [use, bytes] : needs.collectives) {
    ++totals[static_cast<std::size_t>(kind_of(use))];
    if (takes(use) && !groups_[use.group]) {
      add_group(needs.groups[use.group], use.group, hosts);
    }
    if (takes(use) && !use.sizes_vary) {
      survey(use, bytes);
    }
  }
  for (std::size_t peer = 0; takes(Kind::kAlltoall) && peer < needs.is_exchange_peer.size(); ++peer) {
    if (needs.is_exchange_peer[peer] && static_cast<Int>(peer) != processor_) {
      peers_.insert(static_cast<std::int32_t>(peer));
    }
  }
  std::uint64_t& on_this_host = totals[kKinds + static_cast<std::size_t>(hosts[static_cast<std::size_t>(processor_)])];
  on_this_host = static_cast<std::uint64_t>(arrival_bytes_ + partial_result_bytes_);
  const Int available = on_this_host > 0 ? log::available_memory() : INT64_MAX;
  transport.sum(totals);

  std::transform(totals.begin(), totals.begin() + kKinds, is_used_.begin(),
                 [](std::uint64_t uses) { return uses > 0; });
  for (const auto& [use, bytes] : needs.collectives) {
    if (takes(use) && use.form == CollectiveUse::kCombine) {
      combiners_[static_cast<std::size_t>(use.element)] = collectives::combiner_for(reduction_operator_, use.element);
    }
  }
  if (on_this_host > static_cast<std::uint64_t>(available)) {
    throw Error("not enough memory: besides their buffers, the tasks on " + std::string(host) + " need " +
                std::to_string(on_this_host) + " bytes for reductions, and " + std::to_string(available) +
                " are available");
  }
  arrivals_.resize(static_cast<std::size_t>(arrival_bytes_) / sizeof(CacheLine) + 1);
  partial_results_.resize(static_cast<std::size_t>(partial_result_bytes_) / sizeof(CacheLine) + 1);
}

ReadyStep OwnCollectives::resolve(const Group& group, const Step& step, std::byte* input, std::byte* result,
                                  collectives::Combiner combiner) {
  const auto start_of = [&](Area area) { return area == Area::kInput ? input : result; };
  const auto message = [&](const Part& part, std::byte* data) {
    return ReadyMessage{data, part.size, group.processors[static_cast<std::size_t>(part.peer)], 0};
  };
  ReadyStep ready;
  if (step.send) {
    ready.send = message(step.send, start_of(step.sent_from) + step.send.offset);
  }
  if (step.receive && step.arrival == Arrival::kStore) {
    ready.receive = message(step.receive, result + step.receive.offset);
  } else if (step.receive) {
    ready.receive = message(step.receive, reinterpret_cast<std::byte*>(arrivals_.data()));
    ready.work = combiner;
    ready.result = result + step.receive.offset;
    ready.left = ready.receive.data;
    ready.right = start_of(step.combined_with) + step.receive.offset;
    ready.bytes = static_cast<std::size_t>(step.receive.size);
    if (step.arrival == Arrival::kCombineOnRight) {
      std::swap(ready.left, ready.right);
    }
  }
  return ready;
}

OwnCollectives::Walk OwnCollectives::start_walk(const ReadyCollective& ready) {
  const CollectiveUse use = plan::use_of(*ready.operation);
  const Int bytes = plan::bytes_of(*ready.operation);
  const Group& group = *groups_[use.group];
  Walk walk{&group, schedule_for(use, bytes), {group.member_of(processor_)}, ready.out, ready.in, nullptr};
  if (use.form == CollectiveUse::kCombine) {
    walk.combiner = combiners_[static_cast<std::size_t>(use.element)];
    if (use.root != plan::kEveryMember && !ready.is_root) {
      walk.result = reinterpret_cast<std::byte*>(partial_results_.data());
    } else if (overlap(ready.out, ready.in, bytes)) {
      walk.input = ready.in;  // `link` moves it there first
    }
  }
  return walk;
}

bool OwnCollectives::advance(Walk& walk, ReadyStep& ready) {
  const std::optional<Step> step = walk.schedule.next(walk.cursor);
  if (step) {
    ready = resolve(*walk.group, *step, walk.input, walk.result, walk.combiner);
  }
  return step.has_value();
}

void OwnCollectives::link(ReadyCollective& ready) {
  ready.is_own = true;
  if (const auto* exchange = std::get_if<plan::Exchange>(&ready.operation->kind);
      exchange != nullptr && !exchange->uniform) {
    link_varying(*exchange, ready);
    return;
  }
  Walk walk = start_walk(ready);
  const Int bytes = walk.schedule.call().bytes;
  const collectives::OwnCopy own = walk.schedule.own_copy(walk.cursor.member);
  add_copy(ready, walk.input, ready.out, bytes);
  add_copy(ready, walk.result + own.to, walk.input + own.from, own.size);
  const std::size_t copies = ready.steps.size();
  for (ReadyStep step; (!ready.has_unlinked_steps || bytes > INT_MAX) && advance(walk, step);) {
    prepare_messages(step);
    ready.has_unlinked_steps = ready.steps.size() >= ready.room_for_steps;
    if (!ready.has_unlinked_steps) {
      ready.steps.push_back(step);
    }
  }
  if (ready.has_unlinked_steps) {
    ready.steps.resize(copies);
  }
  ready.steps.shrink_to_fit();
}

// The plan already holds a block for each member, and the Recorder has weighed those, so these are always linked.
void OwnCollectives::link_varying(const plan::Exchange& exchange, ReadyCollective& ready) {
  const Group& group = *groups_[ready.operation->group];
  const Member me = group.member_of(processor_);
  const plan::Exchange::Block& own = exchange.sent[static_cast<std::size_t>(me)];
  add_copy(ready, ready.in + exchange.received[static_cast<std::size_t>(me)].offset, ready.out + own.offset, own.size);

  const std::vector<Part> sent = parts_for_others(exchange.sent, me);
  const std::vector<Part> received = parts_for_others(exchange.received, me);
  const collectives::VaryingSchedule schedule(group.layout.members(), me, sent, received);
  collectives::VaryingCursor cursor;
  while (const std::optional<Step> step = schedule.next(cursor)) {
    prepare_messages(ready.steps.emplace_back(resolve(group, *step, ready.out, ready.in, nullptr)));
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
    if (const auto kind = static_cast<Kind>(index); is_used_[index]) {
      entries.push_back({"Algorithm for " + std::string(name_of(kind)), name_of(choice_for(kind))});
    }
  }
  return entries;
}

}  // namespace parlance::execute

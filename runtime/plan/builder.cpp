#include "runtime/plan/builder.h"

#include <algorithm>
#include <string>

#include "runtime/values/error.h"

namespace parlance::plan {

Builder::Builder(const Identity& identity, values::DataFiles& files, Needs& needs, Recorder& recorder)
    : Planner(identity.num_tasks, identity.processor),
      processor_(identity.processor),
      files_(files),
      needs_(needs),
      recorder_(recorder),
      private_random_(identity.seed, values::Purpose::kPlanning, identity.processor),
      shared_random_(identity.seed, values::Purpose::kShared, identity.processor),
      mapping_(identity.num_tasks),
      recorded_mapping_(mapping_),
      buffers_(needs),
      pending_(needs),
      ledger_(needs, identity.processor) {
  nodes_ = identity.nodes;
}

void Builder::finish() {
  if (pending_.total() > 0) {
    at(pending_.first_site());
    throw Error("the program ends with " + pending_.summary() + " that task " + std::to_string(task_) +
                " never awaits; add 'then all tasks await completion'");
  }
  recorder_.finish();
}

std::uint64_t Builder::shared_state() const {
  std::uint64_t digest = shared_random_.draws();
  for (Int task = 0; !mapping_.is_identity() && task < num_tasks(); ++task) {
    digest = (digest + static_cast<std::uint64_t>(processor_of(task))) * 0x100000001B3;
  }
  return digest;
}

void Builder::transfer(bool sends, Int peer, const Message& message) {
  check(message);
  if (message.count <= 0) {
    return;
  }
  if (message.asynchronous) {
    pending_.check_room_for(message.count);
  }
  const auto count = static_cast<std::uint64_t>(message.count);
  Traffic& traffic = needs_.traffic;
  (sends ? traffic.messages_sent : traffic.messages_received) += count;
  (sends ? traffic.bytes_sent : traffic.bytes_received) += count * static_cast<std::uint64_t>(message.size);
  const TagCode tag = needs_.code_of(message.tag);
  needs_.peers.insert(static_cast<std::int32_t>(processor_of(peer)));
  add_each(message.count, !message.asynchronous && !message.place.unique, [&] {
    if (message.asynchronous) {
      pending_.post(sends ? Pending::kSend : Pending::kReceive, message.name, site_);
    }
    add(Transfer{.sends = sends,
                 .asynchronous = message.asynchronous,
                 .handling = message.handling,
                 .peer = static_cast<std::int32_t>(processor_of(peer)),
                 .tag = tag,
                 .name = message.name,
                 .size = message.size,
                 .data = buffers_.first(message.place, message.size, timing_of(message), pending_.total())});
  });
}

void Builder::await(NameId name) {
  if (pending_.complete(name)) {
    buffers_.release(name);
    needs_.in_flight.await(name);
    needs_.awaits_with_care = needs_.awaits_with_care || name != kUnnamed;
    add(Await{name});
  }
}

void Builder::perform(Perform::Kind kind, std::initializer_list<Int> captured, Action action) {
  if (warmup_depth_ > 0 && kind != Perform::kExecute) {
    return;
  }
  std::size_t bytes = captured.size() * sizeof(Int);
  if (!mapping_.shares_storage_with(recorded_mapping_)) {
    recorded_mapping_ = mapping_;
    bytes += static_cast<std::size_t>(num_tasks()) * sizeof(Int);
  }
  add(Perform{kind, action, recorder_.capture(captured), mapping_}, 1 + bytes / sizeof(Operation));
}

void Builder::output(std::initializer_list<Int> captured, Action action) {
  perform(Perform::kOutput, captured, action);
}
void Builder::log(std::initializer_list<Int> captured, Action action) { perform(Perform::kLog, captured, action); }

void Builder::expect(std::initializer_list<Int> captured, Action action) {
  perform(Perform::kExpect, captured, action);
}

void Builder::execute(std::initializer_list<Int> captured, Action action) {
  perform(Perform::kExecute, captured, action);
}

void Builder::compute_aggregates() {
  if (warmup_depth_ == 0) {
    add(Mark::kComputeAggregates);
  }
}

void Builder::end_shared_table() {
  ledger_.enter_meeting(site_, "the end of a table that looks across tasks");
  add(Mark::kEndSharedTable);
}

void Builder::compute(const Duration& duration) {
  if (duration.amount > 0) {
    add(Delay{.sleeps = false, .nanoseconds = nanoseconds(duration)});
  }
}

void Builder::sleep(const Duration& duration) {
  check_sleep(duration);
  add(Delay{.sleeps = true, .nanoseconds = nanoseconds(duration)});
}

void Builder::touch(const Touch& touch) {
  check(touch);
  needs_.in_scratch_region(touch.region_bytes);
  add(TouchRegion{touch.region_bytes, touch.item_bytes, accesses(touch), touch.stride_bytes, touch.random});
}

void Builder::touch_buffer(Int number) {
  if (number >= 0) {
    add(TouchBuffer{number});
  }
}

void Builder::require_all_tasks(const char* what) const {
  if (std::ranges::find(branch_is_partial_, true) != branch_is_partial_.end()) {
    throw Error(std::string(what) + " must be reached by all tasks, but MY TASK leads only some into this branch");
  }
}

void Builder::assign(Int task, Int processor) {
  require_all_tasks("a processor assignment");
  mapping_.assign(task, processor);
  task_ = mapping_.task_of(processor_);
  needs_.reassigns = needs_.reassigns || !mapping_.is_identity();
}

Int Builder::random_task(Int low, Int high, Int excluded) {
  require_all_tasks("A RANDOM TASK");
  return shared_random_.task(num_tasks(), low, high, excluded);
}

void Builder::begin_branch(Int takers) { branch_is_partial_.push_back(takers != 0 && takers != num_tasks()); }

}  // namespace parlance::plan

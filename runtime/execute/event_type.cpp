#include "runtime/execute/event_type.h"

#include "runtime/execute/program.h"
#include "runtime/values/overloaded.h"

namespace parlance::execute {
namespace {

EventType type_of(const plan::Transfer& transfer) {
  if (transfer.sends) {
    return transfer.asynchronous ? EventType::kPostSend : EventType::kSend;
  }
  return transfer.asynchronous ? EventType::kPostReceive : EventType::kReceive;
}

EventType type_of(Reducing form) {
  return form == Reducing::kWhole     ? EventType::kReduce
         : form == Reducing::kScatter ? EventType::kReduceScatter
                                      : EventType::kScan;
}

EventType type_of(const std::shared_ptr<const plan::Collective>& collective) {
  if (collective->asynchronous) {
    return EventType::kPostCollective;
  }
  return std::visit(
      Overloaded{
          [](const plan::Barrier&) { return EventType::kSynchronize; },
          [](const plan::Broadcast&) { return EventType::kMulticast; },
          [](const plan::Exchange& one) { return one.is_multicast ? EventType::kMulticast : EventType::kExchange; },
          [](const plan::Combine& one) { return type_of(one.form); },
          [](const plan::Blocks& one) { return one.scatters ? EventType::kScatter : EventType::kGather; },
          [](const plan::Distribute&) { return EventType::kReduce; }},
      collective->kind);
}

EventType type_of(plan::Mark mark) {
  switch (mark) {
    case plan::Mark::kComputeAggregates: return EventType::kAggregate;
    case plan::Mark::kEndTable:
    case plan::Mark::kEndSharedTable: return EventType::kEndSentence;
    case plan::Mark::kResetCounters: return EventType::kReset;
    case plan::Mark::kStoreCounters: return EventType::kStore;
    case plan::Mark::kRestoreCounters: return EventType::kRestore;
    case plan::Mark::kBeginWarmup:
    case plan::Mark::kEndWarmup: break;
  }
  return EventType::kWarmup;
}

EventType type_of(const plan::Perform& perform) {
  return perform.action == &end_sentence ? EventType::kEndSentence : EventType::kCode;
}

EventType type_of(const plan::Await& /*await*/) { return EventType::kAwait; }
EventType type_of(const plan::Delay& /*delay*/) { return EventType::kDelay; }
EventType type_of(const plan::TouchRegion& /*touch*/) { return EventType::kTouch; }
EventType type_of(const plan::TouchBuffer& /*touch*/) { return EventType::kTouch; }
EventType type_of(const plan::Repeat& /*repeat*/) { return EventType::kRepeat; }
EventType type_of(const plan::BeginTimedLoop& begin) {
  return begin.until ? EventType::kBeginUntil : EventType::kBeginTimedLoop;
}
EventType type_of(const plan::EndTimedLoop& /*end*/) { return EventType::kEndTimedLoop; }

}  // namespace

void end_sentence(plan::Moment& /*moment*/) {}

EventType event_type_of(const plan::Operation& operation) {
  return std::visit([](const auto& kind) { return type_of(kind); }, operation.kind);
}

}  // namespace parlance::execute

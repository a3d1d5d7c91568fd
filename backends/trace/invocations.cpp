#include "backends/trace/invocations.h"

#include <numeric>

#include "backends/interpret/joint_plan.h"
#include "backends/trace/unrolling.h"
#include "runtime/plan/requests.h"
#include "runtime/values/arithmetic.h"

namespace parlance::trace {
namespace {

using collectives::Kind;

Int total_of(const std::vector<Block>& blocks) {
  return std::accumulate(blocks.begin(), blocks.end(), Int{0},
                         [](Int total, const Block& block) { return values::add(total, block.bytes); });
}

Int row_bytes(const Event& event, const Group& group) {
  return event.sizes.empty() ? values::multiply(event.amount, group.members().size())
                             : std::accumulate(event.sizes.begin(), event.sizes.end(), Int{0},
                                               [](Int total, Int size) { return values::add(total, size); });
}

Int elements_of(const Event& event) { return event.amount / plan::size_of(event.element); }

/// Sent, then received.
std::pair<Int, Int> buffers_of(const Event& event, const Call& call) {
  const Group& group = *call.group;
  const bool is_root = event.processor == call.root;
  const Int own = event.amount;
  switch (call.kind) {
    case Kind::kBroadcast: return {is_root ? own : 0, is_root ? 0 : own};
    case Kind::kReduce: return {own, is_root ? own : 0};
    case Kind::kScan:
      return {own, event.form == Reducing::kExclusiveScan && group.rank_of(event.processor) == 0 ? 0 : own};
    case Kind::kReduceScatter: {
      const auto piece =
          collectives::scattered_piece(elements_of(event), group.members().size(), group.rank_of(event.processor));
      return {own, piece.count * plan::size_of(event.element)};
    }
    case Kind::kGather: return {own, is_root ? row_bytes(event, group) : 0};
    case Kind::kAllgather: return {own, row_bytes(event, group)};
    case Kind::kScatter: return {is_root ? row_bytes(event, group) : 0, own};
    case Kind::kAlltoall: break;
    case Kind::kBarrier:
    case Kind::kAllreduce: return {own, own};
  }
  if (event.kind == EventKind::kExchange) {
    return {row_bytes(event, group), row_bytes(event, group)};
  }
  const Blocks blocks = blocks_of(event, call);
  return {total_of(blocks.sent), total_of(blocks.received)};
}

}  // namespace

Kind kind_of(const Event& event) {
  if (event.is_expanded) {
    return event.expansion->call.kind;
  }
  switch (event.kind) {
    case EventKind::kSynchronize: return Kind::kBarrier;
    case EventKind::kMulticast: return Kind::kBroadcast;
    case EventKind::kGather: return event.has_root ? Kind::kGather : Kind::kAllgather;
    case EventKind::kScatter: return Kind::kScatter;
    case EventKind::kExchange: return Kind::kAlltoall;
    default: break;
  }
  if (event.form == Reducing::kWhole) {
    return event.has_root ? Kind::kReduce : Kind::kAllreduce;
  }
  return event.form == Reducing::kScatter ? Kind::kReduceScatter : Kind::kScan;
}

Routine routine_of(const Event& event, const Call& call) {
  const bool varies = !event.sizes.empty();
  switch (call.kind) {
    case Kind::kBarrier: return Routine::kBarrier;
    case Kind::kBroadcast: return Routine::kBroadcast;
    case Kind::kReduce: return Routine::kReduce;
    case Kind::kAllreduce: return Routine::kAllreduce;
    case Kind::kScan: return event.form == Reducing::kExclusiveScan ? Routine::kExclusiveScan : Routine::kScan;
    case Kind::kReduceScatter:
      return elements_of(event) % call.group->members().size() == 0 ? Routine::kReduceScatterBlock
                                                                    : Routine::kReduceScatter;
    case Kind::kGather: return varies ? Routine::kGatherVarying : Routine::kGather;
    case Kind::kAllgather: return varies ? Routine::kAllgatherVarying : Routine::kAllgather;
    case Kind::kScatter: return varies ? Routine::kScatterVarying : Routine::kScatter;
    case Kind::kAlltoall: break;
  }
  return event.kind == EventKind::kExchange ? Routine::kAlltoall : Routine::kAlltoallVarying;
}

Invocation invocation_of(const Event& event, const Call& call) {
  const auto [sent, received] = buffers_of(event, call);
  return {routine_of(event, call), call.group->number(), static_cast<std::int32_t>(call.root), sent, received};
}

bool is_in_language_1_5(const Event& event) {
  return !event.asynchronous && (event.kind == EventKind::kSynchronize || event.kind == EventKind::kMulticast ||
                                 (event.kind == EventKind::kReduce && event.form == Reducing::kWhole));
}

}  // namespace parlance::trace

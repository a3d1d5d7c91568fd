#include "runtime/transport/mpi/collectives.h"

#include <algorithm>
#include <climits>

#include "runtime/values/mpi_operators.h"
#include "runtime/values/overloaded.h"

namespace parlance::transport::mpi {
namespace {

using execute::ReadyCollective;

MPI_Op operator_named(std::string_view name) {
  const std::array<MPI_Op, kReductionOperators.size()> operators{MPI_SUM, MPI_PROD, MPI_MAX,  MPI_MIN, MPI_LAND,
                                                                 MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR};
  return operators.at(
      static_cast<std::size_t>(std::ranges::find(kReductionOperators, name) - kReductionOperators.begin()));
}

MPI_Datatype type_of(Element element) { return element == Element::kInteger ? MPI_INT : MPI_DOUBLE; }

/// MPI_Alltoallv's displacements are ints, so past that each block is a type that includes its offset.
bool is_large(const plan::Exchange& exchange) { return !exchange.uniform && exchange.largest_total > INT_MAX; }

/// The built-in operators take no derived type, so more elements than an int counts take several calls.
template <typename Call>
void in_stretches(Int count, Element element, Call call) {
  const Int longest = count <= INT_MAX ? INT_MAX : 1 << 30;
  Int done = 0;
  do {
    call(done * plan::size_of(element), static_cast<int>(std::min(count - done, longest)));
    done += longest;
  } while (done < count);
}

}  // namespace

Collectives::Collectives(std::string_view reduction_operator, LargeTypes& types, execute::OwnCollectives& own)
    : operator_(operator_named(reduction_operator)), types_(types), own_(own) {}

void Collectives::make_communicators(const plan::Needs& needs) {
  const std::vector<plan::TaskSet>& groups = needs.groups;
  std::vector<std::size_t> order;
  for (const auto& [use, bytes] : needs.collectives) {
    if (use.group != 0 && !own_.takes(use) && (order.empty() || order.back() != use.group)) {
      order.push_back(use.group);
    }
  }
  // Members wait for each other, so all take their groups in one order.
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) { return groups[a] < groups[b]; });

  communicators_.assign(groups.size(), MPI_COMM_WORLD);
  MPI_Group everybody = MPI_GROUP_NULL;
  MPI_Comm_group(MPI_COMM_WORLD, &everybody);
  for (const std::size_t id : order) {
    std::vector<int> ranks;
    for (const Int processor : groups[id]) {
      ranks.push_back(static_cast<int>(processor));
    }
    MPI_Group members = MPI_GROUP_NULL;
    MPI_Group_incl(everybody, static_cast<int>(ranks.size()), ranks.data(), &members);
    MPI_Comm_create_group(MPI_COMM_WORLD, members, 0, &communicators_[id]);
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
    MPI_Comm_set_errhandler(communicators_[id], handler);
    MPI_Errhandler_free(&handler);
    MPI_Group_free(&members);
  }
  MPI_Group_free(&everybody);
}

void Collectives::prepare(ReadyCollective& ready) {
  if (own_.takes(*ready.operation)) {
    own_.link(ready);
  } else if (const auto* broadcast = std::get_if<plan::Broadcast>(&ready.operation->kind)) {
    types_.extent_of(broadcast->size);
    ++multicast_functions_["MPI_Bcast"];
  } else if (const auto* exchange = std::get_if<plan::Exchange>(&ready.operation->kind)) {
    prepare_exchange(*exchange, ready);
  }
}

// The arguments are four lists: counts and displacements out, then in.
void Collectives::prepare_exchange(const plan::Exchange& exchange, ReadyCollective& ready) {
  ++multicast_functions_[exchange.uniform ? "MPI_Alltoall" : is_large(exchange) ? "MPI_Alltoallw" : "MPI_Alltoallv"];
  if (exchange.uniform) {
    types_.extent_of(exchange.sent[0].size);
    return;
  }
  for (const auto* blocks : {&exchange.sent, &exchange.received}) {
    for (const plan::Exchange::Block& block : *blocks) {
      ready.arguments.push_back(types_.extent_of(block.size, is_large(exchange) ? block.offset : 0).count);
    }
    for (const plan::Exchange::Block& block : *blocks) {
      ready.arguments.push_back(is_large(exchange) ? 0 : static_cast<int>(block.offset));
    }
  }
  block_types_.reserve(2 * exchange.sent.size());
}

void Collectives::exchange(const plan::Exchange& exchange, const ReadyCollective& ready, MPI_Comm group) {
  if (exchange.uniform) {
    const Extent block = types_.extent_of(exchange.sent[0].size);
    MPI_Alltoall(ready.out, block.count, block.type, ready.in, block.count, block.type, group);
    return;
  }
  const std::size_t members = exchange.sent.size();
  const auto list = [&](std::size_t index) { return ready.arguments.data() + index * members; };
  if (!is_large(exchange)) {
    MPI_Alltoallv(ready.out, list(0), list(1), MPI_BYTE, ready.in, list(2), list(3), MPI_BYTE, group);
    return;
  }
  block_types_.clear();
  for (const auto* blocks : {&exchange.sent, &exchange.received}) {
    for (const plan::Exchange::Block& block : *blocks) {
      block_types_.push_back(types_.extent_of(block.size, block.offset).type);
    }
  }
  MPI_Alltoallw(ready.out, list(0), list(1), block_types_.data(), ready.in, list(2), list(3),
                block_types_.data() + members, group);
}

void Collectives::combine(const plan::Combine& combine, const ReadyCollective& ready, MPI_Comm group) {
  const bool on_all = combine.root == plan::kEveryMember;
  const bool in_place = ready.out == ready.in && (on_all || ready.is_root);
  in_stretches(combine.count, combine.element, [&](Int offset, int count) {
    const void* input = in_place ? MPI_IN_PLACE : ready.out + offset;  // NOLINT(performance-no-int-to-ptr)
    if (on_all) {
      MPI_Allreduce(input, ready.in + offset, count, type_of(combine.element), operator_, group);
    } else {
      MPI_Reduce(input, ready.in + offset, count, type_of(combine.element), operator_, ready.root, group);
    }
  });
}

void Collectives::perform(const ReadyCollective& ready) {
  if (ready.is_own) {
    own_.perform(link_, ready);
    return;
  }
  MPI_Comm group = communicators_[ready.operation->group];
  std::visit(Overloaded{
                 [&](const plan::Barrier&) { MPI_Barrier(group); },
                 [&](const plan::Broadcast& broadcast) {
                   const Extent extent = types_.extent_of(broadcast.size);
                   MPI_Bcast(ready.in, extent.count, extent.type, ready.root, group);
                 },
                 [](const plan::Blocks&) {},
                 [&](const plan::Exchange& kind) { exchange(kind, ready, group); },
                 [&](const plan::Combine& kind) { combine(kind, ready, group); },
                 [&](const plan::Distribute& distribute) {
                   in_stretches(distribute.count, distribute.element, [&](Int offset, int count) {
                     MPI_Bcast(ready.in + offset, count, type_of(distribute.element), ready.root, group);
                   });
                 },
             },
             ready.operation->kind);
}

std::string Collectives::multicast_functions() const {
  std::string text;
  for (const char* name : {"MPI_Bcast", "MPI_Alltoall", "MPI_Alltoallv", "MPI_Alltoallw"}) {
    if (const auto entry = multicast_functions_.find(name); entry != multicast_functions_.end()) {
      text += (text.empty() ? "" : " ") + entry->first + "()*" + std::to_string(entry->second);
    }
  }
  return text;
}

}  // namespace parlance::transport::mpi

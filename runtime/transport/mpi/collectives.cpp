#include "runtime/transport/mpi/collectives.h"

#include <algorithm>
#include <cctype>

namespace parlance::transport::mpi {
namespace {

/// `Bcast` gives MPI_Bcast or MPI_Ibcast.
std::string name_of(std::string_view function, bool is_nonblocking) {
  std::string name(function);
  if (is_nonblocking) {
    name[0] = static_cast<char>(std::tolower(name[0]));
  }
  return (is_nonblocking ? "MPI_I" : "MPI_") + name;
}

void append_tally(std::string& text, const std::pair<const std::string, Int>& function) {
  text += (text.empty() ? "" : " ") + function.first + "()*" + std::to_string(function.second);
}

}  // namespace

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

  communicators_.assign(groups.size(), Communicator{});
  MPI_Group everybody = MPI_GROUP_NULL;
  MPI_Comm_group(MPI_COMM_WORLD, &everybody);
  for (const std::size_t id : order) {
    std::vector<int> ranks;
    for (const Int processor : groups[id]) {
      ranks.push_back(static_cast<int>(processor));
    }
    MPI_Group members = MPI_GROUP_NULL;
    MPI_Group_incl(everybody, static_cast<int>(ranks.size()), ranks.data(), &members);
    MPI_Comm_create_group(MPI_COMM_WORLD, members, 0, &communicators_[id].handle);
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
    MPI_Comm_set_errhandler(communicators_[id].handle, handler);
    MPI_Errhandler_free(&handler);
    MPI_Group_free(&members);
  }
  MPI_Group_free(&everybody);
  for (Communicator& communicator : communicators_) {
    PMPI_Comm_size(communicator.handle, &communicator.size);
    PMPI_Comm_rank(communicator.handle, &communicator.rank);
  }
}

void Collectives::prepare(execute::ReadyCollective& ready) {
  const plan::Collective& collective = *ready.operation;
  if (own_.takes(collective)) {
    ready.prepared = std::make_unique<OwnCall>(own_.link(ready), link_);
    return;
  }
  LibraryCalls calls = library_calls_for(ready, communicators_[collective.group], default_operator_, types_, staging_);
  const bool is_nonblocking = collective.asynchronous || background_.has_own();
  const std::string function = name_of(calls.function, is_nonblocking);
  functions_[function] += std::ssize(calls.parts);
  const auto* exchange = std::get_if<plan::Exchange>(&collective.kind);
  if (std::holds_alternative<plan::Broadcast>(collective.kind) || (exchange != nullptr && exchange->is_multicast)) {
    ++multicast_functions_[function];
  }

  if (calls.parts.size() == 1 && calls.copy.bytes == 0 && is_nonblocking == collective.asynchronous) {
    ready.prepared = std::move(calls.parts.front());
    return;
  }
  if (collective.asynchronous) {
    background_.reserve_further_requests(calls.parts.size() - 1);
  }
  ready.prepared = std::make_unique<CompoundCall>(calls.copy, std::move(calls.parts), background_);
}

log::Entries Collectives::entries() const {
  std::string multicasts;
  for (const char* name : {"MPI_Bcast", "MPI_Alltoall", "MPI_Alltoallv", "MPI_Alltoallw"}) {
    if (const auto entry = multicast_functions_.find(name); entry != multicast_functions_.end()) {
      append_tally(multicasts, *entry);
    }
  }
  std::string all;
  std::ranges::for_each(functions_, [&](const auto& entry) { append_tally(all, entry); });

  log::Entries entries;
  if (!multicasts.empty()) {
    entries.push_back({"Multicast functions used (statically)", multicasts});
  }
  if (!all.empty()) {
    entries.push_back({"Collective functions used (statically)", all});
  }
  return entries;
}

}  // namespace parlance::transport::mpi

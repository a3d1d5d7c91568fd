#include "backends/interpret/schedule/wait_graph.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace parlance::interpret {
namespace {

bool awaits(const Operation& operation, NameId name) {
  return operation.verb == Verb::kAwait && (operation.name == kUnnamed || operation.name == name);
}

}  // namespace

WaitGraph::WaitGraph(const Board& board, bool plan_is_whole)
    : board_(board), nodes_(static_cast<std::uint32_t>(board.tasks().size())) {
  add_waits_in_meetings();
  if (plan_is_whole || board.collectives_finish_at_once()) {
    add_waits_for_pending_collectives();
  }
  add_waits_for_messages();
  std::ranges::stable_sort(edges_, {}, [](const Edge& edge) { return std::pair(edge.from, edge.to); });
}

void WaitGraph::add_waits_in_meetings() {
  const std::vector<Task>& tasks = board_.tasks();
  const auto is_in = [&](Int processor, const Meeting* meeting) {
    const Task& task = tasks[static_cast<std::size_t>(processor)];
    return task.state == Task::kBlocked && board_.operation_of(task).as<Meeting>() == meeting;
  };
  std::unordered_map<const Meeting*, std::uint32_t> meetings;
  for (std::uint32_t processor = 0; processor < tasks.size(); ++processor) {
    const Task& task = tasks[processor];
    if (task.state != Task::kBlocked || board_.operation_of(task).as<Meeting>() == nullptr) {
      continue;
    }
    const Operation& operation = board_.operation_of(task);
    const Wait wait{static_cast<std::int32_t>(processor),
                    board_.peer_of(static_cast<std::int32_t>(processor)),
                    operation.site,
                    operation.event,
                    false,
                    operation.amount,
                    &operation};
    const auto [entry, is_new] = meetings.try_emplace(operation.as<Meeting>(), nodes_);
    edges_.push_back({processor, entry->second, wait});
    for (const Int member : is_new ? entry->first->members : plan::TaskSet()) {
      if (!is_in(member, entry->first)) {
        edges_.push_back({nodes_, static_cast<std::uint32_t>(member), {}});
      }
    }
    nodes_ += is_new ? 1 : 0;
  }
}

void WaitGraph::add_waits_for_pending_collectives() {
  std::unordered_map<const Execution*, std::uint32_t> nodes;
  const auto node_of = [&](const Execution& execution) {
    const auto [entry, is_new] = nodes.try_emplace(&execution, nodes_);
    if (!is_new) {
      return entry->second;
    }
    const auto* const meeting = execution.operation.get<Meeting>();
    collectives::Member member = 0;
    for (const Int processor : execution.collective->members) {
      const bool is_needed = meeting == nullptr || !meeting->needs_only_root || processor == meeting->root;
      if (!execution.is_started_by(member++) && is_needed) {
        edges_.push_back({nodes_, static_cast<std::uint32_t>(processor), {}});
      }
    }
    return nodes_++;
  };
  for (std::int32_t processor = 0; processor < std::ssize(board_.tasks()); ++processor) {
    const Task& task = board_.tasks()[static_cast<std::size_t>(processor)];
    if (task.state != Task::kBlocked) {
      continue;
    }
    board_.for_each_pending(processor, [&](NameId name, const Pending& pending) {
      ShareId id = awaits(board_.operation_of(task), name) ? pending.last_share : kNoShare;
      for (; id != kNoShare; id = board_.shares()[id].earlier) {
        if (const Share& share = board_.shares()[id]; !share.is_finished) {
          const Operation& operation = share.execution->operation;
          edges_.push_back({static_cast<std::uint32_t>(processor),
                            node_of(*share.execution),
                            {processor, 0, operation.site, operation.event, true, operation.amount, &operation}});
        }
      }
    });
  }
}

void WaitGraph::add_waits_for_messages() {
  board_.mailboxes().for_each([&](std::int32_t receiver, const Posting& posting) {
    const bool sends = (posting.flags & Posting::kIsSend) != 0;
    const std::int32_t waiter = sends ? posting.sender : receiver;
    const Task& task = board_.tasks()[static_cast<std::size_t>(waiter)];
    if (task.state != Task::kBlocked || (posting.flags & (Posting::kAwaited | Posting::kBlocks)) == 0) {
      return;
    }
    const Operation& operation = board_.operation_of(task);
    const bool in_await = (posting.flags & Posting::kAwaited) != 0;
    const Wait wait{waiter,
                    sends ? receiver : posting.sender,
                    posting.site,
                    !in_await ? operation.event
                    : sends   ? EventKind::kSend
                              : EventKind::kReceive,
                    in_await,
                    posting.size,
                    operation.verb == Verb::kCollective ? &operation : nullptr};
    const Edge edge{static_cast<std::uint32_t>(wait.processor), static_cast<std::uint32_t>(wait.peer), wait};
    if ((!in_await || awaits(operation, posting.owner)) &&
        (edges_.empty() || edges_.back().from != edge.from || edges_.back().to != edge.to)) {
      edges_.push_back(edge);
    }
  });
}

std::span<const WaitGraph::Edge> WaitGraph::edges_from(std::uint32_t node) const {
  return std::ranges::equal_range(edges_, node, {}, &Edge::from);
}

bool WaitGraph::has_finished(std::uint32_t node) const {
  return is_processor(node) && board_.tasks()[node].state == Task::kIdle;
}

std::vector<Wait> WaitGraph::waits_along(std::span<const Edge* const> cycle) const {
  std::vector<Wait> waits;
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    if (is_processor(cycle[i]->from)) {
      const std::uint32_t peer = is_processor(cycle[i]->to) ? cycle[i]->to : cycle[(i + 1) % cycle.size()]->to;
      waits.push_back(cycle[i]->wait);
      waits.back().peer = static_cast<std::int32_t>(peer);
    }
  }
  std::ranges::rotate(waits, std::ranges::min_element(waits, {}, &Wait::processor));
  return waits;
}

// Depth first, without recursion: a chain of waits can be millions long.
std::vector<std::vector<Wait>> WaitGraph::cycles(std::size_t most) const {
  constexpr std::uint32_t kUnseen = UINT32_MAX;
  constexpr std::uint32_t kDone = UINT32_MAX - 1;
  std::vector<std::vector<Wait>> found;
  std::set<std::set<SiteId>> kinds;
  std::vector<std::uint32_t> depths(nodes_, kUnseen);
  for (const Edge& first : edges_) {
    if (depths[first.from] != kUnseen) {
      continue;
    }
    depths[first.from] = 0;
    bool has_cycle = false;
    for (std::vector<const Edge*> path{&first}; !path.empty();) {
      const Edge& edge = *path.back();
      if (const auto onward = edges_from(edge.to); depths[edge.to] == kUnseen && !onward.empty()) {
        depths[edge.to] = static_cast<std::uint32_t>(path.size());
        path.push_back(onward.data());
        continue;
      }
      // One cycle from each start is enough; the others share its processors, and listing all would be quadratic.
      if (depths[edge.to] < kDone && !has_cycle) {
        has_cycle = true;
        std::vector<Wait> waits = waits_along(std::span(path).subspan(depths[edge.to]));
        std::set<SiteId> sites;
        std::ranges::transform(waits, std::inserter(sites, sites.end()), &Wait::site);
        if (found.size() < most && kinds.insert(sites).second) {
          found.push_back(std::move(waits));
        }
      }
      if (&edge != &edges_.back() && (&edge + 1)->from == edge.from) {
        ++path.back();
      } else {
        depths[edge.from] = kDone;
        path.pop_back();
      }
    }
  }
  return found;
}

std::vector<Wait> WaitGraph::abandoned() const {
  // For each collective, the first absent member that has finished.
  std::unordered_map<std::uint32_t, std::uint32_t> deserters;
  for (const Edge& edge : edges_) {
    if (!is_processor(edge.from) && has_finished(edge.to)) {
      deserters.try_emplace(edge.from, edge.to);
    }
  }
  std::vector<Wait> waits;
  for (const Edge& edge : edges_) {
    const bool is_new = is_processor(edge.from) && (waits.empty() || waits.back().processor != edge.wait.processor);
    if (is_new && (has_finished(edge.to) || deserters.contains(edge.to))) {
      waits.push_back(edge.wait);
      waits.back().peer = static_cast<std::int32_t>(is_processor(edge.to) ? edge.to : deserters.at(edge.to));
    }
  }
  return waits;
}

std::vector<Wait> WaitGraph::all() const {
  std::vector<Wait> waits;
  for (const Edge& edge : edges_) {
    if (is_processor(edge.from) && (waits.empty() || waits.back().processor != edge.wait.processor)) {
      waits.push_back(edge.wait);
      waits.back().peer = static_cast<std::int32_t>(is_processor(edge.to) ? edge.to : edges_from(edge.to)[0].to);
    }
  }
  return waits;
}

}  // namespace parlance::interpret

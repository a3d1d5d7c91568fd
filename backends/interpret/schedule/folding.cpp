#include "backends/interpret/schedule/folding.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "runtime/plan/collective_shapes.h"

namespace parlance::interpret {
namespace {

constexpr std::size_t kMostFolds = 4;
constexpr std::size_t kMostIntervals = 8;

/// The involvements by some key, unless there are too many keys.
template <typename Key>
std::map<Int, plan::TaskSetUnion> group_by(std::span<const Involvement> involvements, Key key) {
  std::map<Int, plan::TaskSetUnion> groups;
  for (const Involvement& involvement : involvements) {
    groups[key(involvement)].add(plan::TaskSet::only(involvement.task, involvement.task + 1));
    if (groups.size() > kMostFolds) {
      return {};
    }
  }
  return groups;
}

}  // namespace

std::string list_of(const plan::TaskSet& tasks) {
  std::string text;
  for (const plan::TaskSet::Interval& interval :
       tasks.intervals().first(std::min(kMostIntervals, tasks.intervals().size()))) {
    text += fmt::format("{}{}", text.empty() ? "" : ", ", interval.begin);
    text += interval.end - interval.begin > 1 ? fmt::format("-{}", interval.end - 1) : "";
  }
  return tasks.intervals().size() > kMostIntervals ? fmt::format("{}, ... ({} in all)", text, tasks.size()) : text;
}

std::vector<Fold> fold(std::span<const Involvement> involvements, const std::string& noun) {
  auto by_peer = group_by(involvements, [](const Involvement& one) { return one.peer; });
  auto by_offset = group_by(involvements, [](const Involvement& one) { return one.peer - one.task; });
  auto together = group_by(involvements, [](const Involvement&) { return Int{0}; });
  const bool uses_offsets = !by_offset.empty() && (by_peer.empty() || by_offset.size() < by_peer.size());

  std::vector<Fold> folds;
  for (auto& [key, group] : uses_offsets ? by_offset : by_peer.empty() ? together : by_peer) {
    const plan::TaskSet tasks = group.result();
    Fold& one = folds.emplace_back();
    if (tasks.size() == 1) {
      one.tasks = fmt::format("{} {}", noun, tasks.lowest());
    } else {
      one.tasks = fmt::format(fmt::runtime(uses_offsets ? "each {} t of {}" : "each of {}s {}"), noun, list_of(tasks));
    }
    if (!uses_offsets) {
      one.peer = by_peer.empty() ? "another " + noun : fmt::format("{} {}", noun, key);
    } else if (tasks.size() == 1) {
      one.peer = fmt::format("{} {}", noun, tasks.lowest() + key);
    } else {
      one.peer = key == 0 ? "itself" : fmt::format("{} t{:+}", noun, key);
    }
  }
  return folds;
}

}  // namespace parlance::interpret

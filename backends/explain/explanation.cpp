#include "backends/explain/explanation.h"

#include <algorithm>
#include <map>

namespace parlance::explain {
namespace {

constexpr std::size_t kLinksListed = 10;

std::vector<PathLine> path_by_line(const ir::Program& program, const interpret::Outcome& outcome) {
  std::map<std::uint32_t, PathLine> by_line;
  for (const interpret::PathShare& share : outcome.critical_path) {
    const std::uint32_t line = program.sites[share.site].line;
    PathLine& sum = by_line.try_emplace(line, PathLine{line}).first->second;
    sum.working += share.working;
    sum.overhead += share.overhead;
    sum.travelling += share.travelling;
    sum.queueing += share.queueing;
  }
  std::vector<PathLine> path;
  for (const auto& [line, sum] : by_line) {
    if (sum.total() > 0) {
      path.push_back(sum);
    }
  }
  std::ranges::stable_sort(path, std::greater(), &PathLine::total);
  return path;
}

}  // namespace

Explanation explanation_of(const ir::Program& program, const interpret::Outcome& outcome, const LinkLoads& loads,
                           Contention contention) {
  Explanation explanation{.time = std::ranges::max(outcome.finish_times),
                          .contention = std::move(contention),
                          .path = path_by_line(program, outcome)};
  loads.for_each([&](const LinkLoad& /*link*/) { ++explanation.links_used; });
  for (const auto& [link, load] : loads.busiest(kLinksListed)) {
    explanation.links.push_back({loads.topology().link_name(link), load, loads.lines_of(link)});
  }
  return explanation;
}

}  // namespace parlance::explain

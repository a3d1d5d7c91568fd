#pragma once

#include <vector>

#include "runtime/collectives/schedule.h"

namespace parlance::collectives {

/// By member.
using Steps = std::vector<std::vector<Step>>;

inline Steps steps_of(const Layout& layout, const Call& call) {
  const Schedule schedule(layout, call);
  Steps steps;
  for (Member member = 0; member < layout.members(); ++member) {
    steps.emplace_back();
    Cursor cursor{member};
    while (const std::optional<Step> step = schedule.next(cursor)) {
      steps.back().push_back(*step);
    }
  }
  return steps;
}

inline Layout mesh(std::initializer_list<Member> lengths, Member tasks_per_node = 1, bool wraps = false) {
  std::vector<Side> sides;
  for (const Member length : lengths) {
    sides.push_back({length, wraps});
  }
  return Layout::grid(sides, tasks_per_node);
}

inline Layout torus(std::initializer_list<Member> lengths) { return mesh(lengths, 1, true); }

}  // namespace parlance::collectives

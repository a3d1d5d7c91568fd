#include "backends/diagram/collectives.h"

#include <fmt/core.h>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr double kLanePitch = 7;
constexpr double kOverhang = 6;
constexpr double kStemHeight = 16;

struct Look {
  Role role;
  Colour colour;
  Symbol source;
  Symbol target;
};

constexpr Look kOfReduction{Role::kReduction, kPurple, Symbol::kContribution, Symbol::kResult};
constexpr Look kOfBlocks{Role::kBlocks, kBrown, Symbol::kBlockSource, Symbol::kBlockTarget};

/// `1 KiB–4 KiB`, leaving out the members that have no block.
std::string blocks_text(const std::vector<const Act*>& members) {
  const Int most = std::ranges::max(members, {}, &Act::amount)->amount;
  Int least = most;
  for (const Act* act : members) {
    least = act->amount > 0 ? std::min(least, act->amount) : least;
  }
  return least == most ? size_text(most) : size_text(least) + "–" + size_text(most);
}

/// In ticks a multicast is only its arrows and its root.
bool has_front(const Act& act) { return act.is_expanded || act.kind != EventKind::kMulticast; }

}  // namespace

Collectives::Collectives(const Recording& recording, const DiagramOptions& options)
    : recording_(recording), options_(options) {
  std::map<Int, Execution> by_number;
  for (const Act& act : recording.acts()) {
    if (act.collective != interpret::kNoNumber && act.has_ended() && act.end() <= options.filter.times.last) {
      by_number[act.collective].members.push_back(&act);
    }
  }
  for (auto& [number, execution] : by_number) {
    std::ranges::sort(execution.members, {}, &Act::processor);
    const auto order = [](const Act* act) {
      return std::pair(!act->receives, act->receives ? act->end() : -act->end());
    };
    execution.end = std::ranges::min(execution.members, {}, order)->end();
    executions_.push_back(std::move(execution));
  }
  std::ranges::stable_sort(executions_, {},
                           [](const Execution& each) { return std::pair(each.end, each.members.front()->processor); });

  std::vector<Int> lane_ends;
  for (std::size_t i = 0; i < executions_.size() && !options.is_timed; ++i) {
    Execution& execution = executions_[i];
    if (i > 0 && executions_[i - 1].end != execution.end) {
      lane_ends.clear();
    }
    if (has_front(*execution.members.front())) {
      const auto free =
          std::ranges::find_if(lane_ends, [&](Int end) { return end < execution.members.front()->processor; });
      execution.lane = static_cast<int>(free - lane_ends.begin());
      (free == lane_ends.end() ? lane_ends.emplace_back() : *free) = execution.members.back()->processor;
    }
  }
}

void Collectives::demand(Demands& demands) const {
  for (const Execution& execution : executions_) {
    for (const Act* act : execution.members) {
      demands.moments.push_back(clipped(act->end(), options_));
      if (act->contributes) {
        const Time end = options_.is_timed ? act->posted : std::max(act->posted, execution.end);
        demands.spans.push_back({clipped(act->posted, options_), clipped(end, options_), kStemHeight});
      }
    }
    if (!options_.is_timed && has_front(*execution.members.front())) {
      double& room = demands.room_below[clipped(execution.end, options_)];
      room = std::max(room, 12 + execution.lane * kLanePitch);
    }
  }
}

/// Where each member leaves it: in ticks a level line, on a machine seldom so.
std::vector<Point> Collectives::front(const Grid& grid, const Execution& execution) const {
  std::vector<Point> points;
  points.reserve(execution.members.size());
  for (const Act* act : execution.members) {
    points.push_back(grid.at(act->processor, options_.is_timed ? act->end() : execution.end) +
                     Point{0, execution.lane * kLanePitch});
  }
  return points;
}

std::string Collectives::tooltip(const Act& act) const {
  return fmt::format("{} of {} on {}, {}", title_of(act), size_text(act.amount), act.processor,
                     times_text(act.posted, act.end(), options_.is_timed));
}

/// The marks alone tell a reduction and a multicast, but not one kind of the others from another.
std::string Collectives::label(const Execution& execution) const {
  const Act& last = *execution.members.back();
  if (last.kind == EventKind::kSynchronize) {
    return recording_.name_text(last).substr(1);
  }
  const std::string words = moves_blocks(last.kind) ? blocks_text(execution.members) : size_text(last.amount);
  const bool is_plain = !moves_blocks(last.kind) && last.form == Reducing::kWhole;
  return (is_plain ? words : fmt::format("{}, {}", title_of(last), words)) + recording_.name_text(last);
}

void Collectives::draw_barrier(Sheet& sheet, const Grid& grid, const Execution& execution) const {
  const std::vector<Point> points = front(grid, execution);
  const SiteId site = execution.members.front()->site;
  const std::string tip = "barrier, " + times_text(std::ranges::min(execution.members, {}, &Act::posted)->posted,
                                                   execution.end, options_.is_timed);
  const Point overhang{kOverhang, 0};
  // It is thick across neighbours, and thin where it passes tasks that are not members.
  for (std::size_t first = 0, last = 0; first < points.size(); first = ++last) {
    while (last + 1 < points.size() && points[last + 1].y == points[last].y &&
           points[last + 1].x - points[last].x < grid.columns.pitch() * 1.5) {
      ++last;
    }
    const Line run{points[first] - overhang, points[last] + overhang};
    sheet.attribute(sheet.add(Role::kBarrier, run, Symbol::kBarrier), site, tip);
    if (last + 1 < points.size() && !options_.is_timed) {
      sheet.attribute(sheet.add(Role::kBarrier, Line{run.to, points[last + 1] - overhang}, stroked(kGreen, 0.6)), site);
    }
  }
}

void Collectives::draw_meeting(Sheet& sheet, const Grid& grid, const Execution& execution) const {
  const std::vector<Point> points = front(grid, execution);
  const SiteId site = execution.members.front()->site;
  const Look& look = moves_blocks(execution.members.front()->kind) ? kOfBlocks : kOfReduction;
  if (!options_.is_timed) {
    sheet.attribute(sheet.add(look.role, Line{points.front(), points.back()}, stroked(look.colour, 2)), site);
  }
  for (std::size_t i = 0; i < points.size() && !options_.is_timed; ++i) {
    const Act& act = *execution.members[i];
    const Line stem{grid.at(act.processor, act.contributes ? act.posted : execution.end),
                    {points[i].x, std::max(points[i].y, grid.y(act.end()))}};
    if (stem.to.y > stem.from.y && !act.asynchronous) {
      sheet.attribute(sheet.add(look.role, stem, stroked(look.colour)), site);
    }
  }
  for (const Act* act : execution.members) {
    if (act->contributes && act->posted >= options_.filter.times.first) {
      const Point at = grid.at(act->processor, act->posted);
      sheet.attribute(sheet.add(look.role, badge(look.source, at), look.source), site, tooltip(*act));
    }
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const Act& act = *execution.members[i]; act.receives) {
      const Point at{points[i].x, std::max(points[i].y, grid.y(act.end()))};
      sheet.attribute(sheet.add(look.role, badge(look.target, at), look.target), site, tooltip(act));
    }
  }
}

void Collectives::draw_multicast(Sheet& sheet, const Grid& grid, const Execution& execution) const {
  const auto add = [&](const Act& act, Symbol symbol, Time time) {
    sheet.attribute(sheet.add(Role::kMulticast, badge(symbol, grid.at(act.processor, time)), symbol), act.site,
                    tooltip(act));
  };
  for (const Act* act : execution.members) {
    if ((act->is_expanded ? act->contributes : act->peer == act->processor) &&
        act->posted >= options_.filter.times.first) {
      add(*act, Symbol::kMulticastRoot, act->posted);
    }
  }
  for (const Act* act : execution.members) {
    if (act->is_expanded && act->receives && (act->peer != act->processor || execution.members.back()->contributes)) {
      add(*act, Symbol::kMulticastTarget, act->end());
    }
  }
}

void Collectives::draw(Sheet& sheet, const Grid& grid, SizeLabels& labels) const {
  for (const Execution& execution : executions_) {
    const Act& first = *execution.members.front();
    if (first.kind == EventKind::kSynchronize) {
      draw_barrier(sheet, grid, execution);
    } else if (first.kind != EventKind::kMulticast) {
      draw_meeting(sheet, grid, execution);
    } else {
      draw_multicast(sheet, grid, execution);
    }
    if (!has_front(first)) {
      continue;
    }
    const std::vector<Point> points = front(grid, execution);
    if (first.kind != EventKind::kSynchronize || first.name != kUnnamed) {
      const Act& last = *execution.members.back();
      const bool is_marked_at_end = !options_.is_timed || last.receives;
      Point mark = is_marked_at_end ? points.back() : grid.at(last.processor, last.posted);
      std::string words = label(execution);
      // More than a size would cover the bar of the next group.
      if (!options_.is_timed && words != size_text(last.amount)) {
        mark.x = grid.right();
      }
      labels.add_beside(mark, first.site, std::move(words));
    }
    if (!options_.is_timed) {
      labels.avoid(Line{points.front(), points.back()});
    }
  }
}

}  // namespace parlance::diagram

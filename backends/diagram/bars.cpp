#include "backends/diagram/bars.h"

#include <fmt/core.h>

#include <cmath>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr double kShortestBar = 1;
constexpr double kDelayHeight = 20;
constexpr double kDeepestArc = 34;

/// In ticks a delay is done when it is posted, but the next event waits for a tick.
Time end_of_delay(const Act& act, const DiagramOptions& options) {
  return options.is_timed ? act.done : std::max(act.done, act.posted + 1);
}

bool is_local(EventKind kind) { return !is_delay(kind) && !communication_events()[static_cast<std::size_t>(kind)]; }

bool waits(const Act& act) {
  return !is_delay(act.kind) && !act.asynchronous && (!act.completed || act.done > act.posted);
}

std::string delay_text(const Act& act) {
  return act.kind == EventKind::kTouch ? "touches memory"
                                       : fmt::format("{} for {}", act.kind == EventKind::kSleep ? "sleeps" : "computes",
                                                     duration_text(act.amount));
}

/// An arc from one cross to another, which bulges down or up.
Line arc(Point from, Point to, bool is_below) {
  const double side = is_below ? 1 : -1;
  const double across = to.x - from.x;
  const Point clear{across == 0 ? 3 : std::copysign(3.0, across), 7 * side};
  const Point bulge{across == 0 ? 12 : across * 0.15,
                    side * std::clamp(std::abs(across) * 0.3, across == 0 ? 20.0 : 11.0, kDeepestArc)};
  const auto mirrored = [](Point point) { return Point{-point.x, point.y}; };
  from = from + clear;
  to = to + mirrored(clear);
  return {from, to, {{from + bulge, to + mirrored(bulge)}}, Head::kFilled};
}

}  // namespace

void demand_for_bars(Demands& demands, const Recording& recording, const DiagramOptions& options) {
  for (const Act& act : recording.acts()) {
    const Time start = clipped(act.posted, options);
    if (is_delay(act.kind)) {
      demands.spans.push_back(
          {start, clipped(end_of_delay(act, options), options), options.is_timed ? kRowHeight : kDelayHeight});
    } else if (options.shows_every_event && !options.is_timed) {
      demands.spans.push_back({start, start + 1, kRowHeight});
    }
    if (waits(act)) {
      demands.moments.push_back(act.completed ? clipped(act.done, options) : start);
    }
  }
}

void draw_bars(Sheet& sheet, const Grid& grid, const Recording& recording, double standstill, SizeLabels& labels) {
  const DiagramOptions& options = sheet.options();
  const auto add = [&](Role role, Symbol symbol, const Act& act, double bottom, std::string_view tooltip) {
    const Point top = grid.at(act.processor, act.posted);
    const Rectangle box = bar(symbol, top, std::max(bottom - top.y, kShortestBar));
    sheet.attribute(sheet.add(role, box, symbol), act.site, tooltip);
    return box;
  };
  for (const Act& act : recording.acts()) {
    if (waits(act)) {
      const std::string what = act.name == kUnnamed ? "" : " on" + recording.name_text(act);
      add(Role::kWaiting, Symbol::kWaiting, act, act.completed ? grid.y(act.done) : standstill,
          act.completed ? "waits" + what + ", " + times_text(act.posted, act.done, options.is_timed)
                        : "waits" + what + " for good");
    }
  }
  for (const Act& act : recording.acts()) {
    if (const bool sleeps = act.kind == EventKind::kSleep; is_delay(act.kind)) {
      labels.avoid(add(sleeps ? Role::kSleeping : Role::kComputing, sleeps ? Symbol::kSleeping : Symbol::kComputing,
                       act, grid.y(end_of_delay(act, options)), delay_text(act)));
    } else if (is_local(act.kind)) {
      Item& dot =
          sheet.add(Role::kEvent, badge(Symbol::kLocalEvent, grid.at(act.processor, act.posted)), Symbol::kLocalEvent);
      sheet.attribute(dot, act.site, interpret::name_of(act.kind));
    }
  }
}

double draw_standstill(Sheet& sheet, const Grid& grid, const Recording& recording, const interpret::Outcome& outcome,
                       double standstill) {
  std::map<Int, SiteId> stuck;
  for (const Act& act : recording.acts()) {
    if (!act.completed) {
      stuck[act.processor] = act.site;
      Item& cross = sheet.add(Role::kStuck, badge(Symbol::kStuck, {grid.x(act.processor), standstill}), Symbol::kStuck);
      sheet.attribute(cross, act.site, fmt::format("{} is stuck in a {}", act.processor, interpret::name_of(act.kind)));
    }
  }
  double bottom = standstill + 6;
  for (const std::vector<interpret::Impasse>& cycle : outcome.cycles) {
    // The longest arc goes below, where it crosses nothing, and with it all that point the same way.
    const auto across = [&](const interpret::Impasse& each) { return each.peer - each.processor; };
    const bool rightwards_is_below =
        across(std::ranges::max(cycle, {}, [&](const auto& each) { return std::abs(across(each)); })) > 0;
    for (const interpret::Impasse& impasse : cycle) {
      if (stuck.contains(impasse.processor) && stuck.contains(impasse.peer)) {
        const Line line = arc({grid.x(impasse.processor), standstill}, {grid.x(impasse.peer), standstill},
                              (across(impasse) > 0) == rightwards_is_below);
        bottom = std::max(bottom, line.from.y + 0.75 * ((*line.controls)[0].y - line.from.y));
        sheet.attribute(sheet.add(Role::kCycle, line, Symbol::kCycle), stuck[impasse.processor],
                        fmt::format("{} waits for {}", impasse.processor, impasse.peer));
      }
    }
  }
  return bottom;
}

}  // namespace parlance::diagram

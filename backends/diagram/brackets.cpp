#include "backends/diagram/brackets.h"

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

using Kind = interpret::LoopEdge::Kind;

constexpr std::size_t kMostLanes = 8;
constexpr double kLinePitch = 9.5;
constexpr double kSerif = 4;
constexpr double kInset = 1.5;

// A label stays near the top of a long bracket, where the reader meets it.
constexpr double kDeepestLabel = 150;

/// What the program asks for, and then how much of that is drawn. One iteration of a repetition goes without saying.
std::vector<std::string> label_of(const Loop& loop) {
  const bool is_whole =
      loop.kind != Kind::kTimed && loop.kind != Kind::kUntilKnown && loop.iterations_run >= loop.count;
  std::vector<std::string> lines;
  if (loop.kind == Kind::kForEach) {
    lines = {"for each", counted(loop.count, "value")};
  } else if (loop.kind == Kind::kTimed) {
    lines = {"for " + duration_text(loop.count)};
  } else if (loop.kind == Kind::kUntilKnown) {
    lines = {"until known", "at most " + count_text(loop.count)};
  } else {
    lines = {(loop.kind == Kind::kWarmup ? "warm-up × " : "× ") + count_text(loop.count)};
  }
  if (loop.kind == Kind::kForEach ? !is_whole && loop.iterations_run > 0 : loop.iterations_run > 1) {
    lines.push_back((is_whole ? "all" : count_text(loop.iterations_run)) + " drawn");
  }
  if (loop.iterations_differ && !is_whole) {
    lines.emplace_back("iterations differ");
  }
  return lines;
}

struct Bracket {
  Loop loop;
  double top;
  double bottom;
  std::vector<std::string> label;
};

void draw_lane(Sheet& sheet, const std::vector<Bracket>& lane) {
  const double x = sheet.right() + 5 + kSerif;
  for (const Bracket& bracket : lane) {
    const Polygon shape{
        {{x - kSerif, bracket.top}, {x, bracket.top}, {x, bracket.bottom}, {x - kSerif, bracket.bottom}}, false};
    sheet.attribute(sheet.add(Role::kLoop, shape, stroked(kGrey, 0.8)), bracket.loop.site);
  }
  for (const Bracket& bracket : lane) {
    double y = bracket.top + std::min((bracket.bottom - bracket.top) / 2, kDeepestLabel) + kTextSize * kToBaseline -
               kLinePitch * static_cast<double>(bracket.label.size() - 1) / 2;
    for (const std::string& line : bracket.label) {
      const bool is_count = &line == bracket.label.data() && bracket.loop.kind != Kind::kForEach;
      sheet.attribute(
          sheet.add_text(Role::kLoop, {{x + 4, y}, line, is_count ? kTextSize : kSmallText}, is_count ? kInk : kGrey),
          bracket.loop.site);
      y += kLinePitch;
    }
  }
}

}  // namespace

void demand_for_brackets(Demands& demands, const Recording& recording, const DiagramOptions& options) {
  for (const Loop& loop : recording.loops()) {
    const double height = kLinePitch * static_cast<double>(label_of(loop).size()) + 2 * kInset;
    demands.spans.push_back({clipped(loop.times.first, options), clipped(loop.times.last, options), height});
  }
}

void draw_brackets(Sheet& sheet, const Grid& grid, const Recording& recording) {
  std::vector<Bracket> brackets;
  for (const Loop& loop : recording.loops()) {
    const double top = grid.y(clipped(loop.times.first, sheet.options()));
    const double bottom = grid.y(clipped(loop.times.last, sheet.options()));
    const double inset = std::min(kInset, (bottom - top - kLinePitch) / 2);
    brackets.push_back({loop, top + inset, bottom - inset, label_of(loop)});
  }
  std::ranges::stable_sort(brackets, {}, [](const Bracket& each) { return std::pair(each.loop.height, each.top); });

  // Where tasks drift apart, loops overlap in time, and take further lanes.
  Int omitted = 0;
  for (auto level = brackets.begin(); level != brackets.end();) {
    std::vector<std::vector<Bracket>> lanes;
    for (const int height = level->loop.height; level != brackets.end() && level->loop.height == height; ++level) {
      const auto lane = std::ranges::find_if(lanes, [&](const auto& each) { return each.back().bottom <= level->top; });
      if (lane == lanes.end() && lanes.size() == kMostLanes) {
        ++omitted;
      } else {
        (lane == lanes.end() ? lanes.emplace_back() : *lane).push_back(std::move(*level));
      }
    }
    std::ranges::for_each(lanes, [&](const auto& lane) { draw_lane(sheet, lane); });
  }
  if (omitted > 0) {
    sheet.note(counted(omitted, "loop") + " found no room for a bracket.");
  }
}

}  // namespace parlance::diagram

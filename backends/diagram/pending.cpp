#include "backends/diagram/pending.h"

#include <fmt/core.h>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

// To the left, since sizes and remarks stand on the right, and clear of a delay's bar.
constexpr double kFirstOffset = 7;
constexpr double kLanePitch = 3;
constexpr std::size_t kMostLanes = 3;
constexpr double kLeastHeight = 16;

}  // namespace

void demand_for_pending(Demands& demands, const Recording& recording, const DiagramOptions& options) {
  for (const Act& act : recording.acts()) {
    if (act.is_pending()) {
      demands.spans.push_back(
          {clipped(act.posted, options), clipped(act.finished.value_or(act.posted), options), kLeastHeight});
    }
  }
}

void draw_pending(Sheet& sheet, const Grid& grid, const Recording& recording, double end, SizeLabels& labels) {
  const DiagramOptions& options = sheet.options();
  std::map<Int, std::vector<double>> lane_ends;
  for (const Act& act : recording.acts()) {
    if (!act.is_pending()) {
      continue;
    }
    const Point top = grid.at(act.processor, clipped(act.posted, options));
    const Point bottom{top.x, act.finished ? grid.y(clipped(*act.finished, options)) : end};
    std::vector<double>& lanes = lane_ends[act.processor];
    auto lane = std::ranges::find_if(lanes, [&](double taken_until) { return taken_until < top.y; });
    if (lane == lanes.end()) {
      lane = lanes.size() < kMostLanes ? lanes.insert(lanes.end(), 0) : lanes.end() - 1;
    }
    *lane = std::max(*lane, bottom.y);
    const Point aside{-kFirstOffset - kLanePitch * static_cast<double>(lane - lanes.begin()), 0};
    const std::string tooltip =
        fmt::format("{}{} on {}, {}", title_of(act), recording.name_text(act), act.processor,
                    act.finished ? times_text(act.posted, *act.finished, options.is_timed) : "never awaited");
    Polygon line{{top, top + aside, bottom + aside}, false};
    if (act.finished) {
      line.corners.push_back(bottom);
    }
    sheet.attribute(sheet.add(Role::kPending, std::move(line), Symbol::kPending), act.site, tooltip);
    labels.avoid(Line{top + aside, bottom + aside});
  }
}

}  // namespace parlance::diagram

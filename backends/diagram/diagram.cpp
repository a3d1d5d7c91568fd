#include "backends/diagram/diagram.h"

#include <fmt/core.h>

#include <cctype>
#include <cmath>
#include <filesystem>

#include "backends/diagram/annotations.h"
#include "backends/diagram/arrows.h"
#include "backends/diagram/axis.h"
#include "backends/diagram/bars.h"
#include "backends/diagram/brackets.h"
#include "backends/diagram/collectives.h"
#include "backends/diagram/critical_path.h"
#include "backends/diagram/pending.h"
#include "backends/diagram/summary.h"
#include "backends/diagram/wording.h"
#include "backends/explain/text_layout.h"

namespace parlance::diagram {
namespace {

constexpr double kToStandstill = 36;
constexpr double kTail = 14;
constexpr double kLeastHeight = 30;
constexpr std::size_t kLongestName = 60;
constexpr std::size_t kLongestFault = 160;

/// What takes longer gets more height, though far from in proportion.
void favour_long_spans(std::span<Demands::Span> spans, bool is_timed) {
  Time shortest = Range().last;
  for (const Demands::Span& span : spans) {
    shortest = span.end > span.start ? std::min(shortest, is_timed ? span.end - span.start : 1) : shortest;
  }
  for (Demands::Span& span : spans) {
    const double ratio = std::max(1.0, static_cast<double>(span.end - span.start) / static_cast<double>(shortest));
    span.height += is_timed ? 14 * std::log10(ratio) : std::min(ratio - 1, 3.0) * kRowHeight / 2;
  }
}

void draw_critical_path(Sheet& sheet, const Grid& grid, const std::vector<Waypoint>& path) {
  Polygon band{.is_closed = false};
  for (const Waypoint& waypoint : path) {
    const Point point = grid.at(waypoint.processor, waypoint.time);
    if (band.corners.empty() || point.x != band.corners.back().x || point.y != band.corners.back().y) {
      band.corners.push_back(point);
    }
  }
  if (!path.empty()) {
    sheet.add(Role::kCriticalPath, std::move(band), Symbol::kCriticalPath).tooltip =
        "critical path, " + times_text(0, path.back().time, sheet.options().is_timed);
  }
}

/// Returns how far down it reaches.
double draw_events(Sheet& sheet, const Recording& recording, const interpret::Outcome& outcome) {
  const DiagramOptions& options = sheet.options();
  const Annotations annotations(recording, sheet);
  const Columns columns(recording, options, annotations.room());
  const Arrows arrows(recording, options);
  const Collectives collectives(recording, options);

  Demands demands{.moments = {options.filter.times.first}};
  arrows.demand(demands, columns);
  demand_for_bars(demands, recording, options);
  favour_long_spans(demands.spans, options.is_timed);
  collectives.demand(demands);
  demand_for_pending(demands, recording, options);
  annotations.demand(demands);
  demand_for_brackets(demands, recording, options);
  const TimeScale scale(std::move(demands), options.is_timed);
  sheet.reserve(2 * (scale.knots().size() + recording.messages().size() + recording.acts().size()));

  const bool is_stuck = !std::ranges::all_of(recording.acts(), &Act::completed);
  const double end =
      kBodyTop + std::max(kLeastHeight, scale.height() + (is_stuck ? kToStandstill : kTail + annotations.depth()));
  const Grid grid{columns, scale, draw_axis(sheet, scale, end) + columns.indent()};
  if (options.shows_critical_path && outcome.ending == interpret::Ending::kFinished) {
    draw_critical_path(sheet, grid, critical_path(recording, options));
  }
  columns.draw(sheet, grid.left, end);
  SizeLabels labels;
  draw_bars(sheet, grid, recording, end, labels);
  draw_pending(sheet, grid, recording, end, labels);
  arrows.draw(sheet, grid, labels);
  collectives.draw(sheet, grid, labels);
  const double bottom = is_stuck ? draw_standstill(sheet, grid, recording, outcome, end) : end;
  annotations.draw(sheet, grid, labels);
  labels.draw(sheet, grid.left, grid.right(), bottom, columns.pitch());
  draw_brackets(sheet, grid, recording);
  if (recording.events() == 0) {
    sheet.note(options.filter == Filter() ? "No task communicates, computes or sleeps."
                                          : "Nothing happens in the chosen part of the run.",
               kInk);
  }
  return bottom;
}

std::string ranges_text(const std::vector<Range>& ranges) {
  std::string text;
  for (const Range range : ranges) {
    text += fmt::format("{}{}", text.empty() ? "" : ", ", range.first);
    text += range.last > range.first ? fmt::format("–{}", range.last) : "";
  }
  return explain::printable(text, kLongestName);
}

std::string faults_text(const std::vector<source::Diagnostic>& faults) {
  std::string text = explain::printable(faults.front().message, kLongestFault);
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  for (std::size_t at = 0; (at = text.find(" --> ", at)) != std::string::npos;) {
    text.replace(at, 5, " → ");
  }
  return faults.size() > 1 ? fmt::format("{} (and {} more).", text, faults.size() - 1) : text + ".";
}

void note_filter(Sheet& sheet) {
  const Filter& filter = sheet.options().filter;
  const bool is_timed = sheet.options().is_timed;
  std::string parts;
  const auto add = [&](const std::string& part) { parts += (parts.empty() ? "" : "; ") + part; };
  if (!filter.tasks.empty()) {
    add("tasks " + ranges_text(filter.tasks));
  }
  if (!filter.lines.empty()) {
    add("lines " + ranges_text(filter.lines));
  }
  if (const auto [first, last] = filter.times; filter.times != Range()) {
    add(last == Range().last ? "from " + times_text(first, first, is_timed) : times_text(first, last, is_timed));
  }
  if (!parts.empty()) {
    sheet.note(fmt::format("Only part of the run: {}.", parts));
  }
}

}  // namespace

Scene lay_out(const Recording& recording, const interpret::Outcome& outcome, const ir::Compilation& compilation,
              const DiagramOptions& options) {
  Sheet sheet(compilation.program->sites, options);
  if (!outcome.faults.empty()) {
    sheet.note(faults_text(outcome.faults), kRed);
  }
  const double bottom =
      recording.is_summary() ? draw_summary(sheet, recording) : draw_events(sheet, recording, outcome);
  if (recording.is_folded()) {
    sheet.note(fmt::format("Loops are folded: the axis counts only the iterations that are drawn{}.",
                           options.shows_critical_path ? ", and so does the critical path" : ""));
  }
  if (options.shows_critical_path && (recording.is_summary() || outcome.ending != interpret::Ending::kFinished)) {
    sheet.note(recording.is_summary() ? "A summary shows no critical path."
                                      : "A run with a fault has no critical path.");
  }
  note_filter(sheet);

  const std::string name = std::filesystem::path(compilation.file.name()).filename();
  const std::string platform = explain::printable(options.platform, 2 * kLongestName);
  const std::string subtitle =
      fmt::format("{}, {}", counted(recording.tasks(), "task"), platform.empty() ? "logical time" : platform);
  return std::move(sheet).finish(explain::printable(name, kLongestName), subtitle, bottom);
}

}  // namespace parlance::diagram

#include "backends/diagram/size_labels.h"

#include <algorithm>
#include <cmath>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr double kRepeatAfter = 400;
constexpr std::size_t kMostCandidates = 24;
constexpr double kLabelHeight = 7;
constexpr double kClearance = 2;

// Costs are in cells covered. Beside the last lifeline a label covers nothing, but is further from its arrow.
constexpr double kMarginCost = 2.5;
constexpr double kLifelineCost = 3;

// So many like arrows in a row are labelled at its end.
constexpr std::size_t kCrowd = 8;

Point point_on(const Line& line, double t) {
  if (!line.controls) {
    return line.from + (line.to - line.from) * t;
  }
  const double u = 1 - t;
  return line.from * (u * u * u) + (*line.controls)[0] * (3 * u * u * t) + (*line.controls)[1] * (3 * u * t * t) +
         line.to * (t * t * t);
}

/// A coarse bitmap of the sheet, of bounded size.
class Ink {
 public:
  explicit Ink(Point size)
      : cell_(std::max(2.0, std::sqrt(size.x * size.y / kMostCells))),
        across_(static_cast<std::size_t>(size.x / cell_) + 1),
        down_(static_cast<std::size_t>(size.y / cell_) + 1),
        cells_(across_ * down_) {}

  /// A picture that exhausts the budget is so dense that no place is free.
  void mark(const Line& line) {
    const Point extent = line.to - line.from;
    const int steps = static_cast<int>(std::hypot(extent.x, extent.y) / cell_) + (line.controls ? 30 : 1);
    for (int step = 0; step <= steps && budget_ > 0; ++step, --budget_) {
      const Point point = point_on(line, static_cast<double>(step) / steps);
      cells_[row(point.y) * across_ + column(point.x)] = true;
    }
  }

  void mark(const Rectangle& box) {
    for_cells(box, [this](std::size_t cell) { cells_[cell] = true; });
  }

  [[nodiscard]] int cells_in(const Rectangle& box) const {
    int count = 0;
    for_cells(box, [&](std::size_t cell) { count += cells_[cell] ? 1 : 0; });
    return count;
  }

 private:
  static constexpr double kMostCells = 1 << 27;

  [[nodiscard]] std::size_t column(double x) const {
    return std::min(static_cast<std::size_t>(std::max(x, 0.0) / cell_), across_ - 1);
  }
  [[nodiscard]] std::size_t row(double y) const {
    return std::min(static_cast<std::size_t>(std::max(y, 0.0) / cell_), down_ - 1);
  }

  template <typename Visit>
  void for_cells(const Rectangle& box, Visit visit) const {
    const Point end = box.corner + box.size;
    const std::size_t first = column(box.corner.x);
    const std::size_t last = column(end.x);
    for (std::size_t y = row(box.corner.y), last_row = row(end.y); y <= last_row; ++y) {
      for (std::size_t x = first; x <= last; ++x) {
        visit(y * across_ + x);
      }
    }
  }

  double cell_;
  std::size_t across_;
  std::size_t down_;
  std::vector<bool> cells_;
  Int budget_ = 20'000'000;
};

/// A box of that size which just clears the line at `t`, above it or below.
Rectangle beside(const Line& line, double t, Point size, double side) {
  const Point along = point_on(line, t + 0.01) - point_on(line, t - 0.01);
  const double length = std::max(std::hypot(along.x, along.y), 1e-9);
  const Point normal = Point{along.y, -along.x} * ((along.x < 0 ? -side : side) / length);
  const double distance =
      (std::abs(normal.x) * size.x + std::abs(normal.y) * size.y) / 2 + kClearance + (line.controls ? 1.5 : 0.5);
  return {point_on(line, t) + normal * distance - size * 0.5, size};
}

}  // namespace

void SizeLabels::add(const Line& arrow, SiteId site, Int size, Colour colour) {
  const double top = arrow.from.y;
  // One size throughout needs one label, whichever statements send it.
  const bool continues = !groups_.empty() && groups_.back().size == size && groups_.back().colour == colour;
  const auto known = latest_groups_.find({site, size});
  std::size_t index = continues ? groups_.size() - 1 : known != latest_groups_.end() ? known->second : groups_.size();
  if (index == groups_.size() || top > groups_[index].top + kRepeatAfter ||
      (!continues && top > groups_[index].bottom)) {
    index = groups_.size();
    groups_.push_back({site, size, colour, top, top});
  }
  latest_groups_[{site, size}] = index;
  Group& group = groups_[index];
  group.bottom = std::max(group.bottom, arrow.to.y);
  if (group.lines.size() < kMostCandidates && (group.lines.empty() || top == group.top)) {
    group.lines.push_back(lines_.size());
  }
  lines_.push_back(arrow);
  if (std::optional<Int>& shared = sizes_by_top_.try_emplace(top, size).first->second; shared != size) {
    shared.reset();
  }
}

void SizeLabels::draw(Sheet& sheet, double left, double right, double bottom, double pitch) const {
  const Point extent{right + 100, bottom};
  Ink ink(extent);
  Ink labels(extent);
  std::ranges::for_each(lines_, [&](const Line& line) { ink.mark(line); });
  std::ranges::for_each(boxes_, [&](const Rectangle& box) { ink.mark(box); });

  Int omitted = 0;
  const auto write = [&](const std::optional<Rectangle>& box, const std::string& words, SiteId site) {
    if (!box) {
      ++omitted;
      return;
    }
    labels.mark(Rectangle{box->corner - Point{2, 0}, box->size + Point{4, 0}});
    const Text text{.at = box->corner + Point{box->size.x / 2, box->size.y - 0.6},
                    .words = words,
                    .size = kSmallText,
                    .anchor = Anchor::kMiddle,
                    .has_halo = true};
    sheet.attribute(sheet.add_text(Role::kLabel, text), site);
  };
  const Mark* labelled = nullptr;
  for (const Mark& mark : marks_) {
    if (labelled == nullptr || mark.words != labelled->words || mark.site != labelled->site ||
        mark.at.y > labelled->at.y + kRepeatAfter) {
      const Rectangle box{mark.at + Point{7, -kLabelHeight / 2}, {text_width(mark.words, kSmallText), kLabelHeight}};
      write(labels.cells_in(box) == 0 ? std::optional(box) : std::nullopt, mark.words, mark.site);
      labelled = &mark;
    }
  }
  for (const Group& group : groups_) {
    const Point size{text_width(size_text(group.size), kSmallText), kLabelHeight};
    std::optional<Rectangle> best;
    double least = 0;
    const auto consider = [&](const Rectangle& box, double cost) {
      if ((best && cost >= least) || box.corner.x < left - 16 || labels.cells_in(box) > 0) {
        return;
      }
      const double next_lifeline = left + std::ceil((box.corner.x - kClearance - left) / pitch) * pitch;
      cost += ink.cells_in(box) +
              (next_lifeline <= std::min(right, box.corner.x + size.x + kClearance) ? kLifelineCost : 0);
      if (!best || cost < least) {
        best = box;
        least = cost;
      }
    };
    for (const std::size_t index : group.lines) {
      for (const double t : {0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18}) {
        consider(beside(lines_[index], t, size, 1), std::abs(t - 0.5));
        consider(beside(lines_[index], t, size, -1), std::abs(t - 0.5) + 0.5);
      }
    }
    if (const Line& first = lines_[group.lines.front()]; sizes_by_top_.at(group.top)) {
      consider({{right + 7, (first.from.y + first.to.y - size.y) / 2}, size},
               group.lines.size() >= kCrowd ? -1 : kMarginCost);
    }
    write(best, size_text(group.size), group.site);
  }
  if (omitted > 0) {
    sheet.note(counted(omitted, "size") + " found no room.");
  }
}

}  // namespace parlance::diagram

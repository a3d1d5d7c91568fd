#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "tools/report/drawing/frame.h"

namespace parlance::report {
namespace {

constexpr double kLeft = 84;
constexpr double kMostSide = 368;
constexpr int kShades = 48;

class HeatPicture {
 public:
  explicit HeatPicture(const HeatMap& map)
      : map_(map),
        canvas_(map.caption),
        count_(map.labels.size()),
        cell_(std::min(72.0, std::floor(2 * kMostSide / static_cast<double>(count_)) / 2)),
        side_(cell_ * static_cast<double>(count_)),
        corner_{kLeft, canvas_.top() + 40},
        axis_(Axis::tight(std::array{map.scale.low, map.scale.high},
                          map.scale.low > 0 && spans(std::array{map.scale.low, map.scale.high}, kDecades))) {}

  std::string draw() {
    canvas_.rectangle(corner_, {side_, side_}, "class='blank' fill='#eff0f2'");
    cells();
    labels();
    scale();
    return canvas_.finish(corner_.y + side_ + 8);
  }

 private:
  [[nodiscard]] double heat_at(double place) const {
    return std::round((map_.is_low_dark ? 1 - place : place) * kShades) / kShades;
  }

  void cells() {
    constexpr double kLeastLabelled = 44;
    constexpr double kLeastWithTip = 20;
    std::map<double, std::string> shades;
    std::string crosses;
    for (std::size_t index = 0; index < map_.cells.size(); ++index) {
      if (!map_.cells[index]) {
        continue;
      }
      const double value = *map_.cells[index];
      const std::size_t row = index / count_;
      const std::size_t column = index % count_;
      const Point at = corner_ + Point{static_cast<double>(column), static_cast<double>(row)} * cell_;
      const double heat = std::isfinite(value) ? heat_at(axis_.place(value)) : 0;
      if (!std::isfinite(value)) {
        crosses += cell_ >= kLeastLabelled ? box(at + Point{1, 1}, {cell_ - 2, cell_ - 2})
                                           : through({&at, 1}) + fmt::format("l{0} {0}m0 -{0}l-{0} {0}", cell_);
      } else if (cell_ < kLeastWithTip) {
        shades[heat] += box(at, {cell_, cell_});
      } else {
        const double size = cell_ - 1;
        canvas_.polygon(std::array{at, at + Point{size, 0}, at + Point{size, size}, at + Point{0, size}},
                        explain::heat_colour(heat),
                        fmt::format("{}, {}: {}", map_.labels[row], map_.labels[column], exact_text(value)));
      }
      if (cell_ >= kLeastLabelled) {
        canvas_.text(at + Point{cell_ / 2, cell_ / 2 + 4}, short_text(value),
                     fmt::format("text-anchor='middle' font-size='11' pointer-events='none' {}",
                                 !std::isfinite(value) ? kAlarmStyle
                                 : heat > 0.45         ? "fill='#fff'"
                                                       : "fill='#111'"));
      }
    }
    for (const auto& [heat, data] : shades) {
      canvas_.path(data, fmt::format("fill='{}' shape-rendering='crispEdges'", explain::heat_colour(heat)));
    }
    canvas_.path(crosses, stroke_of({}, 1.5));
  }

  /// A block is labelled by its first task.
  void labels() {
    const auto first_of = [&](std::size_t index) { return map_.labels[index].substr(0, map_.labels[index].find('-')); };
    std::size_t stride = 1;
    while (static_cast<double>(stride) * cell_ < width_of(first_of(count_ - 1)) + 8) {
      stride *= 2;
    }
    for (std::size_t index = 0; index < count_; index += stride) {
      const double middle = (static_cast<double>(index) + 0.5) * cell_;
      canvas_.text(corner_ + Point{middle, -6}, first_of(index), "text-anchor='middle'");
      canvas_.text(corner_ + Point{-6, middle + 4}, first_of(index), "text-anchor='end'");
    }
    canvas_.text(corner_ + Point{side_ / 2, -25}, fitted(map_.column_title, side_ + 100), "text-anchor='middle'");
    canvas_.text({-corner_.y - side_ / 2, kLeft - 22 - width_of(first_of(count_ - 1))},
                 fitted(map_.row_title, side_ + 20), "transform='rotate(-90)' text-anchor='middle'");
  }

  void scale() {
    const Point top = corner_ + Point{side_ + 16, 0};
    const double step = side_ / (kShades + 1);
    for (int shade = 0; shade <= kShades; ++shade) {
      canvas_.rectangle(
          top + Point{0, shade * step}, {14, step + 0.6},
          fmt::format("fill='{}'", explain::heat_colour(heat_at(1 - static_cast<double>(shade) / kShades))));
    }
    for (const Tick& tick : axis_.ticks(6)) {
      const Point at = top + Point{14, side_ * (1 - axis_.place(tick.value))};
      canvas_.line(at, at + Point{4, 0}, kFrameStyle);
      canvas_.text(at + Point{7, 4}, tick.label);
    }
  }

  const HeatMap& map_;
  Canvas canvas_;
  std::size_t count_;
  double cell_;
  double side_;
  Point corner_;
  Axis axis_;
};

}  // namespace

std::string draw_heat_map(const HeatMap& map) { return HeatPicture(map).draw(); }

}  // namespace parlance::report

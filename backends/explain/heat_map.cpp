#include "backends/explain/heat_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "backends/explain/load_grid.h"
#include "backends/explain/svg.h"
#include "backends/explain/text_layout.h"
#include "backends/explain/units.h"
#include "runtime/values/wording.h"

namespace parlance::explain {
namespace {

using Axis = LoadGrid::Axis;

constexpr double kMargin = 24;
constexpr double kLeastWidth = 680;
constexpr double kUsualWidth = 1160;
constexpr double kUsualHeight = 1800;  ///< of all the panels' cells
constexpr double kLeastPitch = 14;
constexpr double kLineHeight = 17;
constexpr double kLetterWidth = 6.6;
constexpr double kTickRoom = 22;

constexpr std::string_view kIdle = "stroke='#c4c4c4'";
constexpr std::string_view kNote = "fill='#555'";

/// The coordinates of a cell's nodes: `3`, `4-7`, or `*` for all.
std::string range_of(const Axis& axis, Int cell) {
  const Int first = cell * axis.block;
  const Int last = std::min(first + axis.block, axis.shown) - 1;
  return first == last ? std::to_string(first) : axis.block == axis.length ? "*" : fmt::format("{}-{}", first, last);
}

class Painter {
 public:
  Painter(const LinkLoads& loads, const HeatMapCaption& caption)
      : loads_(loads), caption_(caption), grid_(loads, caption.tasks) {
    if (const std::vector<LinkLoad> busiest = loads.busiest(1); !busiest.empty()) {
      peak_ = busiest[0];
    }
    // Shades stand for bytes.
    if (!loads.is_busy_by_bytes()) {
      loads.for_each([&](const LinkLoad& link) { peak_ = link.load.carried > peak_.load.carried ? link : peak_; });
    }
    lay_out();
  }

  std::string paint() {
    const std::string title = "Link load of " + printable(caption_.program, 56);
    svg_.text({kMargin, top_ += 14}, title, "font-size='16' font-weight='bold'");
    top_ += 3;
    note(fmt::format("{} on {}; figures of {}; {} model; predicted time {} \u00B5s",
                     values::counted(caption_.tasks, "task"), loads_.topology().shape(),
                     printable(caption_.machine, 40), caption_.model, microseconds_text(caption_.time)));
    legend();
    section(grid_.crossings().empty() ? "" : "Within slices", [&](Int slice, Point origin) { plane(slice, origin); });
    for (std::size_t crossing = 0; crossing < grid_.crossings().size(); ++crossing) {
      section(fmt::format("Between slices, along dimension {}: \u25B2 to the next, \u25BC to the one before",
                          grid_.crossings()[crossing]),
              [&](Int slice, Point origin) { across(slice, crossing, origin); });
    }
    footnotes();
    return svg_.document({width_, top_ + kMargin}, title);
  }

 private:
  [[nodiscard]] double columns() const { return static_cast<double>(grid_.x_axis().cells()); }
  [[nodiscard]] double rows() const { return static_cast<double>(grid_.y_axis().cells()); }
  [[nodiscard]] std::size_t dimensions() const { return loads_.topology().sides().size(); }
  [[nodiscard]] Int panel_rows() const { return (grid_.slices() + per_row_ - 1) / per_row_; }
  [[nodiscard]] bool has_diagonals() const { return grid_.directions() == LoadGrid::kSteps.size(); }
  [[nodiscard]] bool is_roomy() const { return pitch_ >= 24; }
  [[nodiscard]] bool counts_messages() const { return peak_.load.carried == 0; }
  [[nodiscard]] bool shows_time() const { return !counts_messages() && loads_.is_busy_by_bytes(); }

  void lay_out() {
    const Int slices = grid_.slices();
    left_room_ = 10 + kLetterWidth * static_cast<double>(std::to_string(grid_.y_axis().shown - 1).size() + 2);
    const double label_width = kLetterWidth * static_cast<double>(slice_label(slices - 1).size());
    per_row_ = slices <= 6 ? slices : columns() <= 3 ? 8 : 4;
    while (per_row_ > 1 &&
           static_cast<double>(per_row_) * (std::max(columns() * kLeastPitch, label_width) + left_room_ + kMargin) >
               kUsualWidth) {
      per_row_ = (per_row_ + 1) / 2;
    }
    const double room = kUsualWidth / static_cast<double>(per_row_) - left_room_ - kMargin;
    const Int all_rows = panel_rows() * (std::ssize(grid_.crossings()) + 1);
    const double height = std::min(kUsualHeight / static_cast<double>(all_rows), 760.0);
    pitch_ = std::clamp(std::floor(std::min(room / columns(), height / rows())), kLeastPitch, slices > 1 ? 48.0 : 64.0);
    panel_width_ = left_room_ + std::max(columns() * pitch_, label_width) + kMargin;
    width_ = std::max(kLeastWidth, kMargin + static_cast<double>(per_row_) * panel_width_);
  }

  [[nodiscard]] std::string slice_label(Int slice) const {
    std::vector<std::string> parts;
    parts.reserve(dimensions());
    for (std::size_t dimension = 0; dimension < dimensions(); ++dimension) {
      parts.push_back(dimension == grid_.x_dimension() ? "x"
                      : dimension == grid_.y_dimension()
                          ? "y"
                          : range_of(grid_.axes()[dimension], grid_.cell_of_slice(slice, dimension)));
    }
    return fmt::format("({})", fmt::join(parts, ", "));
  }

  void note(std::string_view words) {
    const auto letters = static_cast<std::size_t>((width_ - 2 * kMargin) / kLetterWidth);
    const std::string lines = paragraph(std::string(words), letters);
    for (std::size_t start = 0, end = 0; start < lines.size(); start = end + 1) {
      end = lines.find('\n', start);
      svg_.text({kMargin, top_ += kLineHeight}, std::string_view(lines).substr(start, end - start), kNote);
    }
  }

  void legend() {
    if (peak_.load.messages == 0) {
      note("No message crossed a link.");
      return;
    }
    constexpr int kShades = 80;
    constexpr double kLength = 400;
    const Point corner{kMargin + 126, top_ + 38};
    for (int shade = 0; shade < kShades; ++shade) {
      svg_.rectangle(corner + Point{shade * kLength / kShades, 0}, {kLength / kShades + 0.5, 12},
                     fmt::format("fill='{}'", heat_colour((shade + 0.5) / kShades)));
    }
    const Point above{0, -7};
    const Point below{0, 27};
    svg_.text(Point{kMargin, corner.y} + above, counts_messages() ? "Empty messages" : "Carried one way");
    if (shows_time()) {
      svg_.text(Point{kMargin, corner.y} + below, "Time busy");
    }
    for (const double part : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const Point tick = corner + Point{part * kLength, 0};
      const double messages = part * static_cast<double>(peak_.load.messages);
      if (counts_messages() && messages != std::floor(messages)) {
        continue;
      }
      svg_.line(tick + Point{0, -3}, tick + Point{0, 15}, "stroke='#222'");
      svg_.text(tick + above,
                counts_messages() ? fmt::format("{:.0f}", messages) : bytes_text(part * peak_.load.carried),
                "text-anchor='middle'");
      if (shows_time()) {
        svg_.text(tick + below, percent_text(part * peak_.load.busy / static_cast<double>(caption_.time)),
                  "text-anchor='middle'");
      }
    }
    svg_.line(corner + Point{kLength + 30, 6}, corner + Point{kLength + 52, 6}, kIdle);
    svg_.text(corner + Point{kLength + 58, 10}, "idle");
    top_ = corner.y + 36;
  }

  /// A panel for each slice. `draw` gets the place of the first cell's centre.
  template <typename Draw>
  void section(const std::string& heading, Draw draw) {
    if (!heading.empty()) {
      svg_.text({kMargin, top_ += 26}, heading, "font-size='13' font-weight='bold'");
    }
    const double label_room = dimensions() > 2 ? 24 : 12;
    const double height = label_room + rows() * pitch_ + kTickRoom;
    for (Int slice = 0; slice < grid_.slices(); ++slice) {
      const Int row = slice / per_row_;
      const Point corner{kMargin + left_room_ + static_cast<double>(slice % per_row_) * panel_width_,
                         top_ + label_room + static_cast<double>(row) * height};
      if (dimensions() > 2) {
        svg_.text(corner + Point{0, -6}, slice_label(slice));
      }
      ticks(corner);
      draw(slice, corner + Point{pitch_ / 2, pitch_ / 2});
    }
    top_ += static_cast<double>(panel_rows()) * height;
  }

  void ticks(Point corner) {
    const auto along = [&](const Axis& axis, double room, auto place) {
      const auto stride = static_cast<Int>(std::bit_ceil(static_cast<unsigned>(std::ceil(room / pitch_))));
      for (Int cell = 0; cell < axis.cells(); cell += stride) {
        place((static_cast<double>(cell) + 0.5) * pitch_, std::to_string(cell * axis.block));
      }
    };
    const double bottom = rows() * pitch_ + 13;
    const auto digits = static_cast<double>(std::to_string(grid_.x_axis().shown).size());
    along(grid_.x_axis(), digits * kLetterWidth + 12, [&](double x, const std::string& label) {
      svg_.text(corner + Point{x, bottom}, label, "font-size='10' fill='#666' text-anchor='middle'");
    });
    svg_.text(corner + Point{columns() * pitch_ + 6, bottom}, "x", "font-size='11' font-style='italic'");
    if (grid_.y_axis().length > 1) {
      along(grid_.y_axis(), 20, [&](double y, const std::string& label) {
        svg_.text(corner + Point{-5, y + 3.5}, label, "font-size='10' fill='#666' text-anchor='end'");
      });
      svg_.text(corner + Point{2 - left_room_, rows() * pitch_ / 2 + 3}, "y", "font-size='11' font-style='italic'");
    }
  }

  template <typename Visit>
  void for_each_cell(Point origin, Visit visit) const {
    for (Int y = 0; y < grid_.y_axis().cells(); ++y) {
      for (Int x = 0; x < grid_.x_axis().cells(); ++x) {
        visit(x, y, origin + Point{static_cast<double>(x), static_cast<double>(y)} * pitch_);
      }
    }
  }

  /// The links as they are when idle. Those that wrap round reach past the outer nodes.
  void cables(Point origin) {
    const auto ends = [](const Axis& axis) {
      const auto last = static_cast<double>(axis.cells() - 1);
      return std::pair{axis.wraps ? -0.5 : 0, axis.wraps || axis.shown < axis.length ? last + 0.5 : last};
    };
    const auto [left, right] = ends(grid_.x_axis());
    const auto [top, bottom] = ends(grid_.y_axis());
    for_each_cell({}, [&](Int x, Int y, Point place) {
      if (x == 0) {
        svg_.line(origin + Point{left * pitch_, place.y}, origin + Point{right * pitch_, place.y}, kIdle);
      }
      if (y == 0) {
        svg_.line(origin + Point{place.x, top * pitch_}, origin + Point{place.x, bottom * pitch_}, kIdle);
      }
      for (const double slope : {-1.0, 1.0}) {
        if (const Point half = Point{1, slope} * (pitch_ / 2); has_diagonals() && is_roomy()) {
          svg_.line(origin + place + half * -1, origin + place + half, "stroke='#dcdcdc'");
        }
      }
    });
  }

  void plane(Int slice, Point origin) {
    cables(origin);
    for_each_cell(origin, [&](Int x, Int y, Point centre) {
      for (std::size_t slot = 0; slot < grid_.directions(); ++slot) {
        arrow(centre, LoadGrid::kSteps[slot], grid_.at(slice, x, y, slot));
      }
      if (is_roomy()) {
        svg_.circle(centre, pitch_ * 0.08, "fill='#fff' stroke='#555'");
      }
    });
  }

  /// From a node to the middle of the cable, where it meets the arrow of the other direction.
  void arrow(Point centre, LoadGrid::Step step, const LinkLoad& link) {
    if (link.load.messages == 0) {
      return;
    }
    const double span = std::hypot(step.x, step.y);
    const Point ahead = Point{step.x / span, step.y / span} * pitch_;
    const double reach = has_diagonals() ? 0.12 : is_roomy() ? 0.15 : 0.19;
    const Point barb = Point{-ahead.y, ahead.x} * (reach * (0.7 + 0.3 * heat_of(link)));
    const Point side = barb * (is_roomy() ? 0.5 : 1);
    const Point tip = centre + ahead * (span / 2);
    const Point neck = tip + ahead * -0.2;
    const Point tail = centre + ahead * 0.14;
    mark(std::array{centre, tail + side, neck + side, neck + barb, tip, neck + barb * -1, neck + side * -1,
                    tail + side * -1},
         link);
  }

  void across(Int slice, std::size_t crossing, Point origin) {
    for_each_cell(origin, [&](Int x, Int y, Point centre) {
      const double half = std::min(0.42 * pitch_, 15.0);
      svg_.circle(centre, 1.5, "fill='#c4c4c4'");
      for (const bool is_upward : {true, false}) {
        const double sign = is_upward ? -1 : 1;
        const Point base = centre + Point{0, sign * 0.5};
        if (const LinkLoad& link = grid_.at(slice, x, y, grid_.slot_across(crossing, is_upward));
            link.load.messages > 0) {
          mark(std::array{base + Point{-half, 0}, base + Point{0, sign * half}, base + Point{half, 0}}, link);
        }
      }
    });
  }

  [[nodiscard]] double heat_of(const LinkLoad& link) const {
    return counts_messages() ? static_cast<double>(link.load.messages) / static_cast<double>(peak_.load.messages)
                             : link.load.carried / peak_.load.carried;
  }

  [[nodiscard]] std::string describe(const LinkLoad& link) const {
    return fmt::format("{}: {} in {}", loads_.topology().link_name(link.link), bytes_text(link.load.carried),
                       values::counted(link.load.messages, "message"));
  }

  void mark(std::span<const Point> corners, const LinkLoad& link) {
    svg_.polygon(corners, heat_colour(heat_of(link)), describe(link));
  }

  void footnotes() {
    const std::span<const Axis> axes = std::span(grid_.axes()).first(dimensions());
    const auto box = [&](Int Axis::* size) {
      std::string text;
      for (const Axis& axis : axes) {
        text += fmt::format("{}{}", text.empty() ? "" : "x", axis.*size);
      }
      return text;
    };
    top_ += 6;
    if (peak_.load.messages > 0) {
      note(fmt::format("Busiest: {}{}.", describe(peak_), loads_.figures().header_bytes > 0 ? ", with headers" : ""));
      note(std::string("An arrow is the traffic that leaves a node in that direction.") +
           (grid_.x_axis().wraps || grid_.y_axis().wraps ? " Links past the edge wrap around." : ""));
    }
    if (std::ranges::any_of(axes, [](const Axis& axis) { return axis.block > 1; })) {
      note(fmt::format("Aggregated: each point is a block of {} nodes, and shows its busiest link in each direction.",
                       box(&Axis::block)));
    }
    if (std::ranges::any_of(axes, [](const Axis& axis) { return axis.shown < axis.length; })) {
      note(fmt::format("Only the first {} nodes are drawn; the rest are idle.", box(&Axis::shown)));
    }
  }

  const LinkLoads& loads_;
  const HeatMapCaption& caption_;
  LoadGrid grid_;
  LinkLoad peak_;
  Svg svg_;
  double top_ = kMargin;  ///< of what is still to be drawn

  double width_ = 0;
  double pitch_ = 0;  ///< from one cell to the next
  double left_room_ = 0;
  double panel_width_ = 0;
  Int per_row_ = 1;
};

}  // namespace

void check_drawable(const network::Topology& topology) {
  if (topology.sides().empty()) {
    throw Error(fmt::format(
        "a heat map needs a grid (line, ring, mesh, torus, grid or hypercube) or an X-net, but the shape is "
        "{}; --explain lists the busiest links of any shape",
        topology.shape()));
  }
}

std::string heat_map(const LinkLoads& loads, const HeatMapCaption& caption) { return Painter(loads, caption).paint(); }

}  // namespace parlance::explain

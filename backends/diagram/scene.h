#pragma once

// A picture that belongs to no format. Lengths are points from its top left, and later items cover earlier ones.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace parlance::diagram {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
};

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  auto operator<=>(const Colour&) const = default;
};

/// Lengths of a dash and of the gap after it. A solid line has neither.
struct Dash {
  double on = 0;
  double off = 0;

  auto operator<=>(const Dash&) const = default;
};

/// A text has the colour of `fill`.
struct Style {
  std::optional<Colour> stroke;
  std::optional<Colour> fill;
  double width = 1;
  Dash dash;

  auto operator<=>(const Style&) const = default;
};

/// A triangle whose tip is at the end of the line: filled with the line's colour, or white inside.
enum class Head : std::uint8_t { kNone, kFilled, kHollow };

struct Line {
  Point from;
  Point to;
  std::optional<std::array<Point, 2>> controls;  ///< make it a cubic Bézier curve
  Head head = Head::kNone;
};

struct Rectangle {
  Point corner;  ///< top left
  Point size;
};

struct Circle {
  Point centre;
  double radius = 0;
};

struct Polygon {
  std::vector<Point> corners;
  bool is_closed = true;
};

enum class Anchor : std::uint8_t { kStart, kMiddle, kEnd };

/// One line in a sans-serif face as wide as Helvetica. Its words are printable UTF-8, not escaped; beyond those of
/// program text and file names, the layout uses × µ – … → and ·.
struct Text {
  Point at;  ///< on the baseline
  std::string words;
  double size = 9;
  Anchor anchor = Anchor::kStart;
  bool is_bold = false;
  bool is_upright = true;  ///< or else it reads upwards, turned about `at`
  bool has_halo = false;   ///< a white margin, which keeps it legible over lines
};

using Shape = std::variant<Line, Rectangle, Circle, Polygon, Text>;

enum class Role : std::uint8_t {
  kCaption,
  kAxis,
  kTask,      ///< the circle and number at the top of a column
  kLifeline,  ///< the line below it
  kMessage,
  kStep,  ///< a message inside a collective, on a machine
  kMulticast,
  kReduction,
  kBarrier,
  kBlocks,   ///< of a gather, a scatter or an exchange
  kPending,  ///< an asynchronous collective, while it is under way
  kComputing,
  kSleeping,
  kWaiting,
  kEvent,  ///< the dot of a send, a receive or a local event
  kLoop,
  kLabel,  ///< a size
  kAnnotation,
  kStuck,
  kCycle,
  kCriticalPath,
  kDensity,  ///< a cell of a summary
  kLegend,
};

/// In lower case with hyphens, as in the SVG's classes: `message`, `critical-path`.
[[nodiscard]] std::string_view name_of(Role role);

/// What an arrow stands for. Times are in the run's unit: ticks or picoseconds.
struct Transfer {
  std::int64_t sender = 0;
  std::int64_t receiver = 0;
  std::int64_t size = 0;
  std::int64_t sent = 0;
  std::int64_t arrived = 0;
};

struct Item {
  Shape shape;
  Style style;
  Role role = Role::kCaption;
  std::uint32_t line = 0;       ///< where its statement begins in the source, or 0
  std::uint32_t last_line = 0;  ///< and where it ends
  std::string tooltip;          ///< printable UTF-8, not escaped
  std::optional<Transfer> transfer;
};

struct Scene {
  Point size;
  std::string title;  ///< for a window or a document's properties; the visible one is among the items
  std::vector<Item> items;
};

/// How to draw a line that has a head.
struct Arrow {
  Line shaft;                 ///< shortened, so that it does not blunt the tip
  std::array<Point, 3> head;  ///< the tip first
};

[[nodiscard]] Arrow arrow_of(const Line& line, double width);

/// Its length, and half its breadth.
[[nodiscard]] Point head_size(double width);

/// An `<svg>` element with no XML declaration, so both a file and a part of a page. Each item is one element whose
/// class is its role's name, with `data-line` and `data-last-line` if it has a statement, a `<title>` if it has a
/// tooltip, and `data-sender`, `-receiver`, `-size`, `-sent` and `-arrived` if it has a transfer. Colours and widths
/// are presentation attributes, perhaps of an enclosing `<g>`, so any CSS rule overrides them.
[[nodiscard]] std::string to_svg(const Scene& scene);

}  // namespace parlance::diagram

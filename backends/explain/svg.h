#pragma once

#include <span>
#include <string>
#include <string_view>

namespace parlance::explain {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
};

/// For a heat from 0 to 1. Lightness falls all the way, so that the order survives grey print and colour blindness.
[[nodiscard]] std::string heat_colour(double heat);

/// A drawing, in pixels from its top left. Any bytes may be given as text. A `style` is attributes, and is not escaped.
class Svg {
 public:
  void text(Point at, std::string_view words, std::string_view style = "");
  void line(Point from, Point to, std::string_view style);
  void rectangle(Point corner, Point size, std::string_view style);
  void circle(Point centre, double radius, std::string_view style);

  /// A viewer shows the tip when one points at it.
  void polygon(std::span<const Point> corners, std::string_view fill, std::string_view tip);

  [[nodiscard]] std::string document(Point size, std::string_view title) const;

 private:
  std::string body_;
};

}  // namespace parlance::explain

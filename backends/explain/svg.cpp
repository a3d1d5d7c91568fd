#include "backends/explain/svg.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "backends/explain/text_layout.h"
#include "support/text.h"

namespace parlance::explain {
namespace {

std::string escaped(std::string_view text) { return support::markup_text(printable(text, text.size())); }

}  // namespace

std::string heat_colour(double heat) {
  constexpr std::array<std::array<double, 3>, 6> kStops{
      {{250, 212, 120}, {247, 154, 84}, {223, 90, 82}, {160, 44, 110}, {90, 28, 112}, {28, 16, 64}}};
  const double place = heat * (kStops.size() - 1);
  const std::size_t low = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const double level = std::lerp(kStops[low][channel], kStops[low + 1][channel], place - static_cast<double>(low));
    colour += fmt::format("{:02x}", std::lround(level));
  }
  return colour;
}

void Svg::text(Point at, std::string_view words, std::string_view style) {
  body_ += fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", at.x, at.y, style, escaped(words));
}

void Svg::line(Point from, Point to, std::string_view style) {
  body_ += fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' {}/>\n", from.x, from.y, to.x, to.y, style);
}

void Svg::rectangle(Point corner, Point size, std::string_view style) {
  body_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' {}/>\n", corner.x, corner.y, size.x,
                       size.y, style);
}

void Svg::circle(Point centre, double radius, std::string_view style) {
  body_ += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{:.1f}' {}/>\n", centre.x, centre.y, radius, style);
}

void Svg::polygon(std::span<const Point> corners, std::string_view fill, std::string_view tip) {
  std::string points;
  for (const Point corner : corners) {
    points += fmt::format("{}{:.1f},{:.1f}", points.empty() ? "" : " ", corner.x, corner.y);
  }
  body_ += fmt::format("<polygon points='{}' fill='{}'><title>{}</title></polygon>\n", points, fill, escaped(tip));
}

std::string Svg::document(Point size, std::string_view title) const {
  return fmt::format(
      "<?xml version='1.0' encoding='UTF-8'?>\n"
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' viewBox='0 0 {0:.0f} {1:.0f}' "
      "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#222'>\n"
      "<title>{2}</title>\n<rect width='100%' height='100%' fill='#fff'/>\n{3}</svg>\n",
      size.x, size.y, escaped(title), body_);
}

}  // namespace parlance::explain

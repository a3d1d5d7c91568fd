#include "tools/report/drawing/canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backends/explain/text_layout.h"
#include "compiler/source/utf8.h"
#include "tools/report/page/markup.h"

namespace parlance::report {
namespace {

/// Okabe and Ito's colours, without the yellow that white paper hides. page.css has their dark counterparts.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"};

/// Round the origin. There are not as many as colours, so that the pairs take long to come round.
constexpr std::array kShapes{"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z", "m-2.7-2.7h5.4v5.4h-5.4z", "m0-3.7l3.5 6.2h-7z",
                             "m0-3.8l3.8 3.8l-3.8 3.8l-3.8-3.8z",  "m0 3.7l3.5-6.2h-7z",      "m3.7 0l-6.2 3.5v-7z"};

constexpr double kLineHeight = 18;
constexpr double kSwatchWidth = 32;

bool any_mark(const Plot& plot, std::optional<Range> Mark::* range) {
  return std::ranges::any_of(plot.series, [&](const Series& series) {
    return std::ranges::any_of(series.marks, [&](const Mark& mark) { return (mark.*range).has_value(); });
  });
}

}  // namespace

double width_of(std::string_view text) {
  return kLetterWidth * static_cast<double>(std::ranges::count_if(text, source::starts_character));
}

std::string fitted(std::string_view text, double width) {
  const auto most = static_cast<std::size_t>(width / kLetterWidth);
  return explain::printable(text, width_of(text) <= width ? most + 1 : most - 2);
}

std::string stroke_of(const Style& style, double width) {
  const std::size_t colour = style.colour % kColours.size();
  return fmt::format("class='s{}' fill='none' stroke='{}' stroke-width='{}' stroke-linejoin='round'{}", colour,
                     kColours[colour], width, style.is_dashed ? " stroke-dasharray='6 4'" : "");
}

std::string fill_of(const Style& style, double opacity) {
  const std::size_t colour = style.colour % kColours.size();
  return fmt::format("class='f{}' fill='{}'{}", colour, kColours[colour],
                     opacity < 1 ? fmt::format(" fill-opacity='{}'", opacity) : "");
}

std::string through(std::span<const Point> points) {
  std::string data;
  for (const Point point : points) {
    data += fmt::format("{}{:.1f} {:.1f}", data.empty() ? 'M' : 'L', point.x, point.y);
  }
  return data;
}

std::string box(Point corner, Point size) {
  return fmt::format("M{:.1f} {:.1f}h{:.1f}v{:.1f}h{:.1f}z", corner.x, corner.y, size.x, size.y, -size.x);
}

Canvas::Canvas(const Caption& caption) : caption_(caption), top_(caption.subtitle.empty() ? 38 : 54) {
  constexpr double kRoom = kWidth - 2 * kMargin;
  text({kMargin, 24}, fitted(caption.title, kRoom * 0.62), "font-size='15' font-weight='bold'");
  if (!caption.subtitle.empty()) {
    text({kMargin, 42}, fitted(caption.subtitle, kRoom), kMutedStyle);
  }
}

void Canvas::path(std::string_view data, std::string_view style, std::string_view tip) {
  if (!data.empty()) {
    paths_ += fmt::format("<path d='{}' {}{}\n", data, style,
                          tip.empty() ? "/>" : "><title>" + escaped(tip, 200) + "</title></path>");
  }
}

void Canvas::marker(Point at, const Style& style, std::string_view tip) {
  path(through({&at, 1}) + kShapes[style.shape % kShapes.size()],
       style.is_dashed ? stroke_of({.colour = style.colour}, 1.2) + " pointer-events='all'" : fill_of(style, 1), tip);
}

double Canvas::legend(const Plot& plot, double top, bool has_markers) {
  Point next{kWidth, top - kLineHeight / 2};
  const auto entry = [&](std::string_view words, std::string_view style) {
    const std::string shown = fitted(words, kWidth - 2 * kMargin - kSwatchWidth);
    const double width = kSwatchWidth + 0.92 * width_of(shown);
    next = next.x + width > kWidth - kMargin ? Point{kMargin, next.y + kLineHeight} : next;
    const Point at = next;
    text(at + Point{kSwatchWidth, 4}, shown, style);
    next.x += width + 18;
    return at;
  };
  for (const Series& series : plot.series) {
    if (plot.series.size() > 1) {
      const Point at = entry(series.label(), "");
      path(through(std::array{at, at + Point{26, 0}}), stroke_of(series.style, 2));
      if (has_markers) {
        marker(at + Point{13, 0}, series.style);
      }
    }
  }
  if (any_mark(plot, &Mark::band)) {
    rectangle(entry(plot.band_meaning, kMutedStyle) + Point{0, -5}, {26, 10}, "fill='#888' fill-opacity='0.3'");
  }
  if (any_mark(plot, &Mark::repeats)) {
    const Point at = entry("range of the repeats", kMutedStyle) + Point{13, -6};
    path(through({&at, 1}) + "m-3 0h6m-3 0v12m-3 0h6", fmt::format("fill='none' {}", kFrameStyle));
  }
  return next.y + kLineHeight / 2;
}

std::string Canvas::finish(double bottom) const {
  std::string svg = document({kWidth, bottom + 8}, fitted(joined({caption_.title, caption_.subtitle}, ": "), 2000));
  const std::string notes = joined(caption_.notes, " ");
  return svg.insert(svg.rfind("</svg>"), paths_ + (notes.empty() ? "" : "<desc>" + escaped(notes) + "</desc>\n"));
}

}  // namespace parlance::report

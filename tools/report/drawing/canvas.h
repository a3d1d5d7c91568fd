#pragma once

#include <span>
#include <string>
#include <string_view>

#include "backends/explain/svg.h"
#include "tools/report/drawing/plot.h"

namespace parlance::report {

using explain::Point;

inline constexpr double kWidth = 560;
inline constexpr double kMargin = 14;
inline constexpr double kLetterWidth = 7;

inline constexpr std::string_view kGridStyle = "class='grid' stroke='#e3e5e8'";
inline constexpr std::string_view kFrameStyle = "class='frame' stroke='#767b82'";
inline constexpr std::string_view kMutedStyle = "class='muted' fill='#565b62'";
inline constexpr std::string_view kAlarmStyle = "class='alarm' fill='#b3261e' font-weight='bold'";

/// An estimate, in pixels.
[[nodiscard]] double width_of(std::string_view text);

/// Cut short if it is wider.
[[nodiscard]] std::string fitted(std::string_view text, double width);

/// Attributes for a series' outlines, and for its areas.
[[nodiscard]] std::string stroke_of(const Style& style, double width);
[[nodiscard]] std::string fill_of(const Style& style, double opacity);

/// Path data.
[[nodiscard]] std::string through(std::span<const Point> points);
[[nodiscard]] std::string box(Point corner, Point size);

/// A drawing under a caption, with a layer of paths above its grid and text.
class Canvas : public explain::Svg {
 public:
  explicit Canvas(const Caption& caption);

  /// Where the caption ends.
  [[nodiscard]] double top() const { return top_; }

  void path(std::string_view data, std::string_view style, std::string_view tip = "");
  void marker(Point at, const Style& style, std::string_view tip = "");

  /// Names the series and says what bands and whiskers are. Returns where it ends.
  double legend(const Plot& plot, double top, bool has_markers);

  /// The document.
  [[nodiscard]] std::string finish(double bottom) const;

 private:
  const Caption& caption_;
  double top_;
  std::string paths_;
};

}  // namespace parlance::report

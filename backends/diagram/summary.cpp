#include "backends/diagram/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "backends/diagram/axis.h"
#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr double kWidth = 384;
constexpr double kHeight = 320;
constexpr double kOverlap = 0.6;
constexpr Int kShades = 5;

Style shade(Int number) { return filled(tint(kBlue, static_cast<double>(number + 1) / kShades)); }

double draw_key(Sheet& sheet, Int per_shade, Int most, double y) {
  double x = kMargin;
  for (Int number = 0; number * per_shade < most; ++number) {
    const Int low = number * per_shade + 1;
    const Int high = std::min(low + per_shade - 1, most);
    const std::string words = count_text(low) + (high > low ? "–" + count_text(high) : "");
    sheet.add(Role::kLegend, Rectangle{{x, y - 8}, {10, 10}}, shade(number));
    sheet.add_text(Role::kLegend, {{x + 13, y}, words, kSmallText});
    x += text_width(words, kSmallText) + 23;
  }
  return y;
}

}  // namespace

double draw_summary(Sheet& sheet, const Recording& recording) {
  const DiagramOptions& options = sheet.options();
  const Density& density = recording.density();
  const auto& spans = density.spans();
  const Int tasks = recording.chosen().size();
  const Int groups = (tasks + density.group_size() - 1) / density.group_size();
  const Time first = options.filter.times.first;
  const auto length =
      static_cast<Time>(std::min<__int128>(__int128{density.span_length()} * spans.size(), Range().last - first));
  const double left = draw_axis(sheet, TimeScale::linear(first, first + length, kHeight), kBodyTop + kHeight + 12) + 8;
  const Point cell{kWidth / static_cast<double>(groups), kHeight / static_cast<double>(spans.size())};

  Int most = 0;
  for (const auto& counts : spans) {
    most = std::max(most, std::ranges::max(counts));
  }
  const Int per_shade = (most + kShades - 1) / kShades;
  const auto shade_at = [&](std::size_t span, Int group) {
    return (spans[span][static_cast<std::size_t>(group)] + per_shade - 1) / per_shade - 1;
  };
  // Cells overlap a little, so that no seam shows between them.
  for (std::size_t span = 0; span < spans.size(); ++span) {
    for (Int group = 0, end = 0; group < groups; group = end) {
      const Int number = shade_at(span, group);
      while (end < groups && shade_at(span, end) == number) {
        ++end;
      }
      const Point corner{left + cell.x * static_cast<double>(group), kBodyTop + cell.y * static_cast<double>(span)};
      if (number >= 0) {
        sheet.add(Role::kDensity,
                  Rectangle{corner, {cell.x * static_cast<double>(end - group) + kOverlap, cell.y + kOverlap}},
                  shade(number));
      }
    }
  }
  sheet.add(Role::kAxis, Rectangle{{left, kBodyTop}, {kWidth + kOverlap, kHeight + kOverlap}},
            stroked(kLightGrey, 0.6));

  const double label_room = text_width(std::to_string(recording.tasks()), kSmallText) + 12;
  const auto stride = static_cast<Int>(std::bit_ceil(static_cast<unsigned>(std::ceil(label_room / cell.x))));
  for (Int group = 0; group < groups; group += stride) {
    const double x = left + cell.x * (static_cast<double>(group) + (density.group_size() == 1 ? 0.5 : 0));
    sheet.add(Role::kAxis, Line{{x, kBodyTop - 3}, {x, kBodyTop}}, stroked(kGrey, 0.6));
    sheet.add_text(Role::kTask,
                   {{x, kBodyTop - 6},
                    std::to_string(recording.chosen().at(group * density.group_size())),
                    kSmallText,
                    Anchor::kMiddle},
                   kGrey);
  }
  sheet.add_text(Role::kAxis, {{left + kWidth / 2, kBodyTop - 19}, "Task", kTextSize, Anchor::kMiddle}, kGrey);
  sheet.reach(left + kWidth);

  sheet.note(fmt::format("A summary of {}: at most {} are drawn one by one.", counted(recording.events(), "event"),
                         count_text(options.most_events)),
             kInk);
  sheet.note(fmt::format(
      "A cell's shade is the number of events that {} in {}.",
      density.group_size() == 1 ? "a task completes" : counted(density.group_size(), "task") + " complete",
      options.is_timed ? time_text(density.span_length(), true) + " µs" : counted(density.span_length(), "tick")));
  return draw_key(sheet, per_shade, most, kBodyTop + kHeight + 30) - 4;
}

}  // namespace parlance::diagram

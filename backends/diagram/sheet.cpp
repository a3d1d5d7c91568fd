#include "backends/diagram/sheet.h"

#include <fmt/core.h>

#include <cmath>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr double kTitleSize = 11;
constexpr double kBoldness = 1.1;
constexpr double kLeastWidth = 270;

// Longer lines are hard to read, and at the far side of a wide picture hard to find.
constexpr double kWidestText = 620;

}  // namespace

Item& Sheet::add(Role role, Shape shape, Style style) {
  return items_.emplace_back(Item{.shape = std::move(shape), .style = style, .role = role});
}

Item& Sheet::add(Role role, Shape shape, Symbol symbol) {
  symbols_.insert(symbol);
  return add(role, std::move(shape), style_of(symbol));
}

Item& Sheet::add_text(Role role, Text text, Colour colour) {
  const double width = text.is_upright ? text_width(text.words, text.size) * (text.is_bold ? kBoldness : 1) : 0;
  reach(text.at.x + (text.anchor == Anchor::kStart ? width : text.anchor == Anchor::kMiddle ? width / 2 : 0));
  return add(role, std::move(text), filled(colour));
}

void Sheet::attribute(Item& item, SiteId id, std::string_view tooltip) const {
  item.line = sites_[id].line;
  item.last_line = sites_[id].last_line;
  if (!tooltip.empty()) {
    item.tooltip = fmt::format("{}, line {}", tooltip, item.line);
  }
}

double Sheet::add_legend(double y) {
  const double limit = std::min(right_, kWidestText);
  double x = limit;
  for (const Symbol symbol : symbols_) {
    const std::string_view meaning = meaning_of(symbol, options_.is_timed);
    const double sample_width = std::holds_alternative<Line>(sample(symbol, {})) ? kSampleWidth : 9;
    const double width = sample_width + 4 + text_width(meaning, kSmallText);
    if (x + width > limit) {
      x = kMargin;
      y += 15;
    }
    add(Role::kLegend, sample(symbol, {x + sample_width / 2, y - kSmallText * kToBaseline}), style_of(symbol));
    add_text(Role::kLegend, {{x + sample_width + 4, y}, std::string(meaning), kSmallText});
    x += width + 12;
  }
  return y;
}

double Sheet::add_notes(double y) {
  const double limit = std::min(right_, kWidestText) - kMargin;
  y += notes_.empty() ? 0 : 5;
  for (const auto& [note, colour] : notes_) {
    for (std::string_view rest = note; !rest.empty();) {
      std::size_t end = rest.size();
      while (text_width(rest.substr(0, end), kSmallText) > limit &&
             rest.rfind(' ', end - 1) != std::string_view::npos) {
        end = rest.rfind(' ', end - 1);
      }
      y += 10.5;
      add_text(Role::kCaption, {{kMargin, y}, std::string(rest.substr(0, end)), kSmallText}, colour);
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }
  return y;
}

Scene Sheet::finish(const std::string& name, const std::string& subtitle, double bottom) && {
  reach(kLeastWidth);
  add_text(Role::kCaption, {.at = {kMargin, kMargin + 8}, .words = name, .size = kTitleSize, .is_bold = true});
  add_text(Role::kCaption, {{kMargin, kMargin + 20}, subtitle, kTextSize}, kGrey);
  bottom = add_notes(add_legend(bottom + 4));
  return {{std::ceil(right_ + kMargin), std::ceil(bottom + kMargin)}, name + ": " + subtitle, std::move(items_)};
}

}  // namespace parlance::diagram

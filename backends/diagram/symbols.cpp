#include "backends/diagram/symbols.h"

namespace parlance::diagram {
namespace {

enum class Form : std::uint8_t { kFilledArrow, kHollowArrow, kRule, kBar, kBadge };

struct Entry {
  std::string_view meaning;
  Form form;
  Style style;
};

constexpr Dash kDashed{3.5, 2};

// In the order of Symbol. A dash tells of the send, and a hollow head of the receive.
constexpr std::array<Entry, static_cast<std::size_t>(Symbol::kCycle) + 1> kEntries{{
    {"blocking message", Form::kFilledArrow, stroked(kBlue)},
    {"asynchronous message", Form::kHollowArrow, stroked(kBlue, 1, kDashed)},
    {"asynchronous send, blocking receive", Form::kFilledArrow, stroked(kBlue, 1, kDashed)},
    {"blocking send, asynchronous receive", Form::kHollowArrow, stroked(kBlue)},
    {"never received", Form::kHollowArrow, stroked(kRed, 1, {1, 1.6})},
    {"multicast", Form::kFilledArrow, stroked(kOrange, 0.8)},
    {"multicast's root", Form::kBadge, outlined(kInk, kOrange, 0.5)},
    {"multicast's target", Form::kBadge, outlined(kOrange, kWhite, 1.2)},
    {"step of a multicast", Form::kFilledArrow, stroked(tint(kOrange, 0.8), 0.6)},
    {"gives to a reduction", Form::kBadge, outlined(kPurple, kWhite, 1)},
    {"gets its result", Form::kBadge, outlined(kPurple, kPurple)},
    {"step of a reduction", Form::kFilledArrow, stroked(tint(kPurple, 0.6), 0.6)},
    {"gives blocks", Form::kBadge, outlined(kBrown, kWhite, 1)},
    {"gets blocks", Form::kBadge, outlined(kBrown, kBrown)},
    {"step that moves blocks", Form::kFilledArrow, stroked(tint(kBrown, 0.6), 0.6)},
    {"barrier", Form::kRule, stroked(kGreen, 3)},
    {"step of a barrier", Form::kFilledArrow, stroked(tint(kGreen, 0.6), 0.6)},
    {"collective in the background", Form::kRule, stroked(kInk, 0.7, {2, 1.5})},
    {"step of a collective", Form::kFilledArrow, stroked(tint(kGrey, 0.7), 0.6)},
    {"computing", Form::kBar, outlined(kInk, kSkyBlue, 0.5)},
    {"sleeping", Form::kBar, {kInk, kWhite, 0.6, {1.5, 1.2}}},
    {"waiting", Form::kBar, filled(kPaleGrey)},
    {"local event", Form::kBadge, filled(kInk)},
    {"critical path", Form::kRule, stroked(kYellow, 9)},
    {"stuck for good", Form::kBadge, outlined(kRed, kRed, 0.3)},
    {"waits for, in a cycle", Form::kFilledArrow, stroked(kRed, 1.4)},
}};

const Entry& entry_of(Symbol symbol) { return kEntries[static_cast<std::size_t>(symbol)]; }

Polygon around(Point centre, std::vector<Point> corners) {
  for (Point& corner : corners) {
    corner = corner + centre;
  }
  return {std::move(corners)};
}

}  // namespace

std::string_view meaning_of(Symbol symbol, bool is_timed) {
  return symbol == Symbol::kWaiting && is_timed ? "in a blocking call" : entry_of(symbol).meaning;
}

Style style_of(Symbol symbol) { return entry_of(symbol).style; }

Head head_of(Symbol symbol) {
  const Form form = entry_of(symbol).form;
  return form == Form::kFilledArrow ? Head::kFilled : form == Form::kHollowArrow ? Head::kHollow : Head::kNone;
}

Shape badge(Symbol symbol, Point centre) {
  switch (symbol) {
    case Symbol::kMulticastRoot: return Rectangle{centre - Point{3, 3}, {6, 6}};
    case Symbol::kMulticastTarget: return Rectangle{centre - Point{2.5, 2.5}, {5, 5}};
    case Symbol::kContribution: return around(centre, {{-3.5, -2.5}, {3.5, -2.5}, {0, 3.5}});
    case Symbol::kResult: return around(centre, {{0, -4}, {4, 0}, {0, 4}, {-4, 0}});
    case Symbol::kBlockSource: return around(centre, {{-3, -3.5}, {3, -3.5}, {3, 1}, {0, 4}, {-3, 1}});
    case Symbol::kBlockTarget: return Circle{centre, 3};
    case Symbol::kStuck:
      return around(centre, {{0, -1.5},
                             {3.5, -5},
                             {5, -3.5},
                             {1.5, 0},
                             {5, 3.5},
                             {3.5, 5},
                             {0, 1.5},
                             {-3.5, 5},
                             {-5, 3.5},
                             {-1.5, 0},
                             {-5, -3.5},
                             {-3.5, -5}});
    default: return Circle{centre, 1.8};
  }
}

Rectangle bar(Symbol symbol, Point top, double height) {
  const double width = symbol == Symbol::kWaiting ? 3.6 : 7;
  return {top - Point{width / 2, 0}, {width, height}};
}

Shape sample(Symbol symbol, Point centre) {
  const Point half{kSampleWidth / 2, 0};
  switch (entry_of(symbol).form) {
    case Form::kBar: return bar(symbol, centre - Point{0, 5.5}, 11);
    case Form::kBadge: return badge(symbol, centre);
    default: return Line{.from = centre - half, .to = centre + half, .head = head_of(symbol)};
  }
}

}  // namespace parlance::diagram

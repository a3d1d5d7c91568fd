#include "backends/diagram/arrows.h"

#include <fmt/core.h>

#include <cmath>
#include <tuple>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

// An arrow over many columns gets more height, or it could not be told from its neighbours.
constexpr double kLeastSlope = 0.15;
constexpr double kSlopePerNeighbour = 0.022;
constexpr int kMostNeighbours = 12;
constexpr double kTallestRow = 110;
constexpr double kStepHeight = 16;

// A stream of like messages reads as well when it is packed.
constexpr std::size_t kShortestBurst = 6;
constexpr double kBurstRow = 10;

constexpr double kWidestArrow = 50;

/// `steps` tells by their statement what the messages of collectives belong to.
Symbol symbol_of(const Message& message, const std::map<SiteId, Symbol>& steps) {
  if (message.kind == Message::Kind::kInCollective) {
    const auto known = steps.find(message.send->site);
    return known != steps.end() ? known->second : Symbol::kStep;
  }
  if (!message.receive) {
    return Symbol::kUnreceived;
  }
  if (message.kind == Message::Kind::kMulticast) {
    return Symbol::kMulticastArrow;
  }
  if (message.send->asynchronous) {
    return message.receive->asynchronous ? Symbol::kAsynchronous : Symbol::kAsynchronousSend;
  }
  return message.receive->asynchronous ? Symbol::kAsynchronousReceive : Symbol::kBlocking;
}

Role role_of(Message::Kind kind) {
  return kind == Message::Kind::kPlain       ? Role::kMessage
         : kind == Message::Kind::kMulticast ? Role::kMulticast
                                             : Role::kStep;
}

/// A message to oneself loops out to the right, and one that takes no time arches over or under its row.
Line line_between(Point from, Point to, double pitch) {
  if (from.x == to.x) {
    const double out = std::min(pitch * 0.7, 24.0);
    const double spread = std::max(0.0, 10 - (to.y - from.y) / 2);
    return {from, to, {{from + Point{out, -spread}, to + Point{out, spread}}}};
  }
  if (std::abs(to.y - from.y) < 0.05) {
    const Point third = (to - from) * (1.0 / 3);
    const Point bulge{0, std::clamp(-third.x / 2, -13.0, 13.0)};
    return {from, to, {{from + third + bulge, to - third + bulge}}};
  }
  return {from, to};
}

/// 0, +1, -1, +2 and so on.
double stagger_steps(int earlier) { return std::ceil(earlier / 2.0) * (earlier % 2 == 1 ? 1 : -1); }

}  // namespace

Arrows::Arrows(const Recording& recording, const DiagramOptions& options) : options_(options) {
  std::map<SiteId, Symbol> steps;
  for (const Act& act : recording.acts()) {
    if (act.is_expanded) {
      steps.try_emplace(act.site, act.kind == EventKind::kSynchronize ? Symbol::kBarrierStep
                                  : act.kind == EventKind::kReduce    ? Symbol::kReductionStep
                                  : moves_blocks(act.kind)            ? Symbol::kBlockStep
                                                                      : Symbol::kMulticastStep);
    }
  }
  flights_.reserve(recording.messages().size());
  for (const Message& message : recording.messages()) {
    const bool to_receipt = options.arrows_end_at_receipt && message.receive && message.receive->completed;
    flights_.push_back({&message, *message.departure, to_receipt ? *message.receive->completed : *message.arrival,
                        symbol_of(message, steps)});
  }
  if (!options.is_timed && !options.shows_every_event) {
    find_bursts();
  }
  std::ranges::sort(flights_, {}, [](const Flight& flight) {
    return std::tuple(flight.start, flight.message->sender, flight.message->receiver, flight.end,
                      flight.message->number);
  });
}

void Arrows::find_bursts() {
  const auto stream = [](const Flight& flight) {
    return std::tuple(flight.message->sender, flight.message->receiver, flight.message->send->site);
  };
  std::ranges::sort(flights_, {}, [&](const Flight& flight) { return std::pair(stream(flight), flight.start); });
  for (std::size_t first = 0, end = 0; first < flights_.size(); first = end) {
    for (++end; end < flights_.size() && stream(flights_[end]) == stream(flights_[first]) &&
                flights_[end].start == flights_[end - 1].start + 1;) {
      ++end;
    }
    for (std::size_t i = first; end - first >= kShortestBurst && i < end; ++i) {
      flights_[i].is_in_burst = true;
    }
  }
}

void Arrows::demand(Demands& demands, const Columns& columns) const {
  std::map<double, int> neighbours;  // by width, among those that start together
  for (std::size_t i = 0; i < flights_.size(); ++i) {
    const Flight& flight = flights_[i];
    if (i > 0 && flights_[i - 1].start != flight.start) {
      neighbours.clear();
    }
    const double across = std::abs(columns.x(flight.message->receiver) - columns.x(flight.message->sender));
    const double slope = kLeastSlope + kSlopePerNeighbour * std::min(++neighbours[across], kMostNeighbours);
    const double height = flight.message->kind == Message::Kind::kInCollective
                              ? kStepHeight
                              : std::clamp(across * slope, kRowHeight, kTallestRow);
    demands.spans.push_back({flight.start, flight.end, flight.is_in_burst ? kBurstRow : height});
    if (flight.start == flight.end && !options_.is_timed) {
      demands.spans.push_back({flight.start, flight.start + 1, kRowHeight});
    }
  }
}

void Arrows::draw(Sheet& sheet, const Grid& grid, SizeLabels& labels) const {
  std::map<std::tuple<double, double, Time>, int> coincident;  // among those that start together
  for (std::size_t i = 0; i < flights_.size(); ++i) {
    const Flight& flight = flights_[i];
    const Message& message = *flight.message;
    if (i > 0 && flights_[i - 1].start != flight.start) {
      coincident.clear();
    }
    const Point from = grid.at(message.sender, flight.start);
    const Point to = grid.at(message.receiver, flight.end);
    const Point shift{0, options_.stagger * stagger_steps(coincident[{from.x, to.x, flight.end}]++)};
    Line line = line_between(from + shift, to + shift, grid.columns.pitch());
    line.head = head_of(flight.symbol);
    sheet.reach(line.controls ? (*line.controls)[0].x : 0);

    Item& item = sheet.add(role_of(message.kind), line, flight.symbol);
    if (options_.arrow_width) {
      const double width = options_.arrow_width(message.size);
      item.style.width = width > 0 ? std::min(width, kWidestArrow) : 0;
    }
    item.transfer = {message.sender, message.receiver, message.size, flight.start, flight.end};
    sheet.attribute(item, message.send->site,
                    fmt::format("{} → {}: {}, {}", message.sender, message.receiver, size_text(message.size),
                                times_text(flight.start, flight.end, options_.is_timed)));
    if (message.kind == Message::Kind::kInCollective) {
      labels.avoid(line);
    } else {
      labels.add(line, message.send->site, message.size, *item.style.stroke);
    }
  }
}

}  // namespace parlance::diagram

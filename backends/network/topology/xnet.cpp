// The MasPar's X-net: a torus with diagonals. A route goes diagonally until one offset is used up, and then straight.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "backends/network/topology/boxes.h"
#include "backends/network/topology/divisor.h"
#include "backends/network/topology/families.h"

namespace parlance::network {
namespace {

struct Offset {
  Node x;
  Node y;
};

constexpr LinkId kDirections = 8;
constexpr std::array<Offset, kDirections> kSteps{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

int sign(Node number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }

/// The place in kSteps, which is the three-by-three block without its centre.
int direction_of(Node x, Node y) {
  const int place = 3 * sign(y) + sign(x) + 4;
  return place > 4 ? place - 1 : place;
}

/// Upward in a tie.
Node shorter_way(Node start, Node goal, Node length) {
  const Node steps_up = goal >= start ? goal - start : goal - start + length;
  return steps_up > length / 2 ? steps_up - length : steps_up;
}

Node wrapped(Node coordinate, Node length) {
  if (coordinate < 0) {
    return length - 1;
  }
  return coordinate == length ? 0 : coordinate;
}

/// A link's id is node * 8 + direction.
class Xnet final : public Topology {
 public:
  Xnet(std::string shape, Node width, Node height)
      : Topology(std::move(shape)), width_(width), height_(height), sides_{{{width, true}, {height, true}}} {}

  [[nodiscard]] Node nodes() const override { return width_.value() * height_; }
  [[nodiscard]] std::size_t link_ids() const override { return static_cast<std::size_t>(nodes()) * kDirections; }
  [[nodiscard]] int longest_route() const override { return std::max(width_.value(), height_) / 2; }
  [[nodiscard]] std::span<const collectives::Side> sides() const override { return sides_; }

  [[nodiscard]] int route_length(Node from, Node to) const override {
    const Offset offset = offset_between(from, to);
    return std::max(std::abs(offset.x), std::abs(offset.y));
  }

  int legs(Node from, Node to, Leg* legs) const override {
    const Offset offset = offset_between(from, to);
    const int diagonal = std::min(std::abs(offset.x), std::abs(offset.y));
    const Offset rest{offset.x - diagonal * sign(offset.x), offset.y - diagonal * sign(offset.y)};
    int count = 0;
    if (diagonal > 0) {
      legs[count++] = {direction_of(offset.x, offset.y), diagonal};
    }
    if (const int straight = std::abs(rest.x + rest.y); straight > 0) {
      legs[count++] = {direction_of(rest.x, rest.y), straight};
    }
    return count;
  }

  int route(Node from, Node to, LinkId* links) const override {
    std::array<Leg, 2> both;
    const auto count = static_cast<std::size_t>(legs(from, to, both.data()));
    auto [y, x] = width_.split(from);
    LinkId* next = links;
    for (const Leg& leg : std::span(both).first(count)) {
      const Offset step = kSteps[static_cast<std::size_t>(leg.direction)];
      for (int hop = 0; hop < leg.length; ++hop) {
        *next++ = static_cast<LinkId>(x + width_.value() * y) * kDirections + static_cast<LinkId>(leg.direction);
        x = wrapped(x + step.x, width_.value());
        y = wrapped(y + step.y, height_);
      }
    }
    return static_cast<int>(next - links);
  }

  [[nodiscard]] collectives::Layout layout_of(const plan::TaskSet& processors, Int tasks_per_node) const override {
    return layout_on_grid(sides_, processors, tasks_per_node);
  }

  [[nodiscard]] std::optional<LinkEnds> link_ends(LinkId link) const override {
    if (link >= link_ids()) {
      return std::nullopt;
    }
    const auto from = static_cast<Node>(link / kDirections);
    const auto [y, x] = width_.split(from);
    const Offset step = kSteps[link % kDirections];
    return LinkEnds{from, wrapped(x + step.x, width_.value()) + width_.value() * wrapped(y + step.y, height_)};
  }

  [[nodiscard]] std::string link_name(LinkId link) const override {
    const LinkEnds ends = link_ends(link).value();
    const auto [from_y, from_x] = width_.split(ends.from);
    const auto [to_y, to_x] = width_.split(ends.to);
    return fmt::format("({},{})->({},{})", from_x, from_y, to_x, to_y);
  }

 private:
  [[nodiscard]] Offset offset_between(Node from, Node to) const {
    const auto [from_y, from_x] = width_.split(from);
    const auto [to_y, to_x] = width_.split(to);
    return {shorter_way(from_x, to_x, width_.value()), shorter_way(from_y, to_y, height_)};
  }

  [[nodiscard]] Metrics measure() const override {
    const Int shorter = std::min(width_.value(), height_);
    const Int longer = std::max(width_.value(), height_);
    // One node's distances add up to the nodes beyond t steps, summed over t. Those within t steps form a square of
    // side 2t + 1 for the first `squares` values of t, and after that a band across the shorter side.
    const Int squares = shorter / 2;
    const Int diameter = longer / 2;
    const Int within = squares * (4 * squares * squares - 1) / 3 + shorter * (diameter * diameter - squares * squares);
    return {.links = Int{4} * nodes(),
            .diameter = diameter,
            .bisection_width = 6 * shorter + 2 * (longer % 2),
            .arc_connectivity = kDirections,
            .mean_distance = Fraction::reduced(diameter * nodes() - within, nodes() - 1)};
  }

  Divisor width_;
  Node height_;
  std::array<collectives::Side, 2> sides_;
};

}  // namespace

SharedTopology make_xnet(std::string shape, Node width, Node height) {
  return std::make_shared<Xnet>(std::move(shape), width, height);
}

}  // namespace parlance::network

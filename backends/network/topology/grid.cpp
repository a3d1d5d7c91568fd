// Lines, rings, meshes, tori and hypercubes. A route corrects dimension 0 first, then 1, and so on.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "backends/network/topology/boxes.h"
#include "backends/network/topology/divisor.h"
#include "backends/network/topology/families.h"

namespace parlance::network {
namespace {

using collectives::Side;

/// Sorted pairs of a side's length and the links that cutting one line of it takes.
using Cuts = std::vector<std::pair<Int, Int>>;

/// An even side is cut across. An odd one leaves a slice in the middle, which must be halved in its turn.
Int bisection(const Cuts& cuts, Int nodes, std::map<Cuts, Int>& known) {
  if (cuts.empty()) {
    return 0;
  }
  if (const auto found = known.find(cuts); found != known.end()) {
    return found->second;
  }
  Int least = INT64_MAX;
  for (std::ptrdiff_t index = 0; index < std::ssize(cuts); ++index) {
    const auto [length, links] = cuts[static_cast<std::size_t>(index)];
    Cuts slice = cuts;
    slice.erase(slice.begin() + index);
    least = std::min(least, links * nodes / length + (length % 2 == 1 ? bisection(slice, nodes / length, known) : 0));
  }
  return known[cuts] = least;
}

/// A link's id is node * 2 * dimensions + 2 * dimension, plus 1 if it leads downward. Sides of 1 are no dimensions.
class Grid final : public Topology {
 public:
  Grid(std::string shape, std::vector<Side> sides, Tie tie) : Topology(std::move(shape)), sides_(std::move(sides)) {
    for (Side& side : sides_) {
      side.wraps = side.wraps && side.length >= 3;
      if (side.length > 1) {
        const bool has_tie = tie == Tie::kSimGrid && side.wraps && side.length % 2 == 0;
        dimensions_.push_back({.side = Divisor(side.length),
                               .stride = nodes_,
                               .farthest = side.wraps ? side.length / 2 : side.length - 1,
                               .turns_down_from = has_tie ? side.length / 2 : -1,
                               .is_ring = side.wraps});
        diameter_ += dimensions_.back().farthest;
      }
      nodes_ *= side.length;
    }
    ids_per_node_ = static_cast<LinkId>(2 * dimensions_.size());
  }

  [[nodiscard]] Node nodes() const override { return nodes_; }
  [[nodiscard]] std::size_t link_ids() const override { return static_cast<std::size_t>(nodes_) * ids_per_node_; }
  [[nodiscard]] int longest_route() const override { return diameter_; }
  [[nodiscard]] std::span<const Side> sides() const override { return sides_; }

  [[nodiscard]] int route_length(Node from, Node to) const override {
    int length = 0;
    for (const Dimension* dimension = dimensions_.data(); from != to; ++dimension) {
      const auto [from_rest, start] = dimension->side.split(from);
      const auto [to_rest, goal] = dimension->side.split(to);
      const int apart = std::abs(goal - start);
      length += apart > dimension->farthest ? dimension->side.value() - apart : apart;
      from = from_rest;
      to = to_rest;
    }
    return length;
  }

  int route(Node from, Node to, LinkId* links) const override {
    LinkId* next = links;
    // The id of the upward link, in the dimension in hand, of the node reached. It is unsigned, so steps down wrap.
    LinkId upward = static_cast<LinkId>(from) * ids_per_node_;
    for (const Dimension* dimension = dimensions_.data(); from != to; ++dimension, upward += 2) {
      const auto [from_rest, start] = dimension->side.split(from);
      const auto [to_rest, goal] = dimension->side.split(to);
      from = from_rest;
      to = to_rest;
      if (start == goal) {
        continue;
      }
      const LinkId step = static_cast<LinkId>(dimension->stride) * ids_per_node_;
      const LinkId origin = upward - static_cast<LinkId>(start) * step;
      const Node last = dimension->side.value() - 1;
      if (dimension->leads_up(start, goal)) {
        for (Node at = start; at != goal; at = at == last ? 0 : at + 1) {
          *next++ = origin + static_cast<LinkId>(at) * step;
        }
      } else {
        for (Node at = start; at != goal; at = at == 0 ? last : at - 1) {
          *next++ = origin + static_cast<LinkId>(at) * step + 1;
        }
      }
      upward = origin + static_cast<LinkId>(goal) * step;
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
    const auto from = static_cast<Node>(link / ids_per_node_);
    const Dimension& dimension = dimensions_[link % ids_per_node_ / 2];
    const Node length = dimension.side.value();
    const Node start = from / dimension.stride % length;
    const Node goal = link % 2 == 0 ? start + 1 : start - 1;
    const Node wrapped = goal < 0 ? length - 1 : goal % length;
    if (goal != wrapped && !dimension.is_ring) {
      return std::nullopt;
    }
    return LinkEnds{from, from + (wrapped - start) * dimension.stride};
  }

  [[nodiscard]] std::string link_name(LinkId link) const override {
    const LinkEnds ends = link_ends(link).value();
    return fmt::format("({})->({})", fmt::join(coordinates(ends.from), ","), fmt::join(coordinates(ends.to), ","));
  }

 private:
  struct Dimension {
    Divisor side;
    Node stride;
    Node farthest;
    Node turns_down_from;  ///< the coordinate from which a tie goes downward, or -1
    bool is_ring;

    [[nodiscard]] bool leads_up(Node start, Node goal) const {
      if (!is_ring) {
        return goal > start;
      }
      const Node steps_up = goal > start ? goal - start : goal - start + side.value();
      return steps_up < farthest || (steps_up == farthest && start != turns_down_from);
    }
  };

  [[nodiscard]] std::vector<Node> coordinates(Node node) const {
    std::vector<Node> result;
    for (const Side& side : sides_) {
      result.push_back(node % side.length);
      node /= side.length;
    }
    return result;
  }

  [[nodiscard]] Metrics measure() const override {
    Metrics metrics{.diameter = diameter_};
    Wide total_distance = 0;
    Cuts cuts;
    for (const Dimension& dimension : dimensions_) {
      const Int length = dimension.side.value();
      const Int lines = nodes_ / length;
      const Int square = length * length;
      const Wide within_line = dimension.is_ring ? Wide(square / 4) * length : Wide(square - 1) * length / 3;
      total_distance += within_line * lines * lines;
      metrics.links += lines * (dimension.is_ring ? length : length - 1);
      cuts.emplace_back(length, dimension.is_ring ? 2 : 1);
      metrics.arc_connectivity += cuts.back().second;
    }
    std::ranges::sort(cuts);
    std::map<Cuts, Int> known;
    metrics.bisection_width = bisection(cuts, nodes_, known);
    metrics.mean_distance = Fraction::reduced(total_distance, Wide(nodes_) * (nodes_ - 1));
    return metrics;
  }

  std::vector<Side> sides_;
  std::vector<Dimension> dimensions_;
  Node nodes_ = 1;
  LinkId ids_per_node_ = 0;
  int diameter_ = 0;
};

}  // namespace

SharedTopology make_grid(std::string shape, std::vector<Side> sides, Tie tie) {
  return std::make_shared<Grid>(std::move(shape), std::move(sides), tie);
}

}  // namespace parlance::network

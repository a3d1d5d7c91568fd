// Fat trees, of which a crossbar is the one with a single level. A route climbs only as far as it must, and the
// destination's number chooses among the parallel links.

#include <fmt/core.h>

#include <algorithm>

#include "backends/network/topology/boxes.h"
#include "backends/network/topology/divisor.h"
#include "backends/network/topology/families.h"

namespace parlance::network {
namespace {

/// A link's id is its level's first + 2 * (subtree below it * lanes + lane), plus 1 if it leads downward.
class FatTree final : public Topology {
 public:
  FatTree(std::string shape, std::span<const FatTreeLevel> levels) : Topology(std::move(shape)) {
    for (const FatTreeLevel& level : levels) {
      fanouts_.push_back(level.children);
      nodes_ *= level.children;
    }
    Node subtrees = nodes_;
    Node lanes = 1;
    for (const FatTreeLevel& level : levels) {
      lanes *= level.parents;
      levels_.push_back({Divisor(level.children), Divisor(lanes), link_ids_});
      link_ids_ += 2 * static_cast<std::size_t>(subtrees) * static_cast<std::size_t>(lanes);
      subtrees /= level.children;
      if (level.children > 1) {
        diameter_ = 2 * static_cast<int>(levels_.size());
      }
    }
  }

  [[nodiscard]] Node nodes() const override { return nodes_; }
  [[nodiscard]] std::size_t link_ids() const override { return link_ids_; }
  [[nodiscard]] int longest_route() const override { return diameter_; }

  [[nodiscard]] int route_length(Node from, Node to) const override {
    int length = 0;
    for (const Level* level = levels_.data(); from != to; ++level) {
      from = level->children.quotient(from);
      to = level->children.quotient(to);
      length += 2;
    }
    return length;
  }

  int route(Node from, Node to, LinkId* links) const override {
    const int length = route_length(from, to);
    const Node destination = to;
    LinkId* down = links + length;
    for (const Level* level = levels_.data(); from != to; ++level) {
      const Node lane = level->lanes.split(destination).remainder;
      *links++ = level->upward(from, lane);
      *--down = level->upward(to, lane) + 1;
      from = level->children.quotient(from);
      to = level->children.quotient(to);
    }
    return length;
  }

  [[nodiscard]] collectives::Layout layout_of(const plan::TaskSet& processors, Int tasks_per_node) const override {
    return layout_under_switches(fanouts_, processors, tasks_per_node);
  }

  [[nodiscard]] std::string link_name(LinkId link) const override {
    const auto above = std::ranges::upper_bound(levels_, std::size_t{link}, {}, &Level::first_id);
    const auto height = static_cast<std::size_t>(above - levels_.begin());
    const Level& level = levels_[height - 1];
    const auto [subtree, lane] = level.lanes.split(static_cast<Node>((link - level.first_id) / 2));
    const std::string lower = name_at(height - 1, subtree, lane);
    const std::string upper = name_at(height, level.children.quotient(subtree), lane);
    return link % 2 == 0 ? lower + "->" + upper : upper + "->" + lower;
  }

 private:
  struct Level {
    Divisor children;
    Divisor lanes;  ///< the links up from each subtree below, and so the switches of each subtree here
    std::size_t first_id;

    [[nodiscard]] LinkId upward(Node subtree, Node lane) const {
      return static_cast<LinkId>(first_id) + 2 * static_cast<LinkId>(subtree * lanes.value() + lane);
    }
  };

  [[nodiscard]] std::string name_at(std::size_t height, Node subtree, Node lane) const {
    if (height == 0) {
      return fmt::format("node {}", subtree);
    }
    const Int lanes = levels_[height - 1].lanes.value();
    return fmt::format("switch {}.{}", height, subtree * lanes + lane % lanes);
  }

  [[nodiscard]] Metrics measure() const override {
    Metrics metrics{.links = static_cast<Int>(link_ids_ / 2), .diameter = diameter_, .arc_connectivity = 1};
    Int total_distance = 0;
    Int distance = 0;
    Int subtree_nodes = 1;
    Int subtree_cut = 1;
    for (const Level& level : levels_) {
      const Int children = level.children.value();
      distance += 2;
      total_distance += distance * subtree_nodes * (children - 1);
      // Half the nodes are made up of whole subtrees, the largest first, and each is cut off where that is cheapest.
      subtree_cut = std::min<Int>(subtree_cut, level.lanes.value());
      metrics.bisection_width += nodes_ / 2 / subtree_nodes % children * subtree_cut;
      subtree_cut *= children;
      subtree_nodes *= children;
    }
    metrics.bisection_is_estimate = levels_.size() > 1 && fanouts_.back() % 2 == 1;
    metrics.mean_distance = Fraction::reduced(total_distance, nodes_ - 1);
    return metrics;
  }

  std::vector<Level> levels_;
  std::vector<collectives::Member> fanouts_;
  Node nodes_ = 1;
  std::size_t link_ids_ = 0;
  int diameter_ = 0;
};

}  // namespace

SharedTopology make_fat_tree(std::string shape, std::span<const FatTreeLevel> levels) {
  return std::make_shared<FatTree>(std::move(shape), levels);
}

}  // namespace parlance::network

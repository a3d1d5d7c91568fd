// The MasPar's global router. Each 4x4 cluster of nodes has one line out and one in, and every route takes one of each,
// even within a cluster. The stages between them never block.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "backends/network/topology/boxes.h"
#include "backends/network/topology/divisor.h"
#include "backends/network/topology/families.h"

namespace parlance::network {
namespace {

constexpr Node kClusterSide = 4;

Node clusters_along(Node side) { return (side + kClusterSide - 1) / kClusterSide; }

/// A link's id is 2 * cluster, plus 1 for the line in.
class Router final : public Topology {
 public:
  Router(std::string shape, Node width, Node height)
      : Topology(std::move(shape)), width_(width), height_(height), columns_(clusters_along(width)) {}

  [[nodiscard]] Node nodes() const override { return width_.value() * height_; }
  [[nodiscard]] std::size_t link_ids() const override { return 2 * static_cast<std::size_t>(clusters()); }
  [[nodiscard]] int longest_route() const override { return 2; }
  [[nodiscard]] int route_length(Node /*from*/, Node /*to*/) const override { return 2; }

  int route(Node from, Node to, LinkId* links) const override {
    links[0] = 2 * cluster_of(from);
    links[1] = 2 * cluster_of(to) + 1;
    return 2;
  }

  /// A cluster is no level, since a message costs as much within one as between two.
  [[nodiscard]] collectives::Layout layout_of(const plan::TaskSet& processors, Int tasks_per_node) const override {
    return layout_under_switches(std::array{nodes()}, processors, tasks_per_node);
  }

  [[nodiscard]] std::string link_name(LinkId link) const override {
    const auto cluster = static_cast<Node>(link / 2);
    const std::string name = fmt::format("cluster ({},{})", cluster % columns_, cluster / columns_);
    return link % 2 == 0 ? name + "->router" : "router->" + name;
  }

 private:
  [[nodiscard]] Node clusters() const { return columns_ * clusters_along(height_); }

  [[nodiscard]] LinkId cluster_of(Node node) const {
    const auto [y, x] = width_.split(node);
    return static_cast<LinkId>(x / kClusterSide + columns_ * (y / kClusterSide));
  }

  /// To part one half from the other, all of one half must lose its lines. Clusters at the edges may be smaller.
  [[nodiscard]] Int fewest_clusters_for_half() const {
    const Int columns = width_.value() / kClusterSide;
    const Int rows = height_ / kClusterSide;
    const Int last_width = width_.value() % kClusterSide;
    const Int last_height = height_ % kClusterSide;
    std::array<std::pair<Int, Int>, 4> sizes_and_counts{{{kClusterSide * kClusterSide, columns * rows},
                                                         {last_width * kClusterSide, rows},
                                                         {last_height * kClusterSide, columns},
                                                         {last_width * last_height, 1}}};
    std::ranges::sort(sizes_and_counts, std::greater{});
    Int taken = 0;
    Int wanted = nodes() / 2;
    for (const auto& [size, count] : sizes_and_counts) {
      if (wanted > 0) {
        const Int more = std::min(count, (wanted + size - 1) / size);
        taken += more;
        wanted -= more * size;
      }
    }
    return taken;
  }

  [[nodiscard]] Metrics measure() const override {
    return {.links = clusters(),
            .diameter = 2,
            .bisection_width = fewest_clusters_for_half(),
            .arc_connectivity = 1,
            .mean_distance = {2}};
  }

  Divisor width_;
  Node height_;
  Node columns_;
};

}  // namespace

SharedTopology make_router(std::string shape, Node width, Node height) {
  return std::make_shared<Router>(std::move(shape), width, height);
}

}  // namespace parlance::network

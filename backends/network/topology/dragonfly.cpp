// Groups of fully connected routers, with one global link between each two groups. A route takes that link, with a
// local one before and after it if need be.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backends/network/topology/boxes.h"
#include "backends/network/topology/divisor.h"
#include "backends/network/topology/families.h"

namespace parlance::network {
namespace {

constexpr int kLongestRoute = 5;

/// Ids go first to the nodes' links, up and down; then to local links, by group, router and router; and then to global
/// ones, by group and group.
class Dragonfly final : public Topology {
 public:
  Dragonfly(std::string shape, DragonflySizes sizes)
      : Topology(std::move(shape)),
        per_router_(sizes.nodes_per_router),
        routers_(sizes.routers_per_group),
        ports_(sizes.global_ports),
        groups_(sizes.groups),
        first_local_(2 * Int{nodes()}),
        first_global_(first_local_ + Int{groups_} * routers_.value() * routers_.value()) {}

  [[nodiscard]] Node nodes() const override { return per_router_.value() * routers_.value() * groups_; }
  [[nodiscard]] int longest_route() const override { return kLongestRoute; }
  [[nodiscard]] std::size_t link_ids() const override {
    return static_cast<std::size_t>(first_global_ + Int{groups_} * groups_);
  }

  [[nodiscard]] int route_length(Node from, Node to) const override {
    std::array<LinkId, kLongestRoute> links;
    return route(from, to, links.data());
  }

  int route(Node from, Node to, LinkId* links) const override {
    const auto [from_group, from_router] = routers_.split(per_router_.quotient(from));
    const auto [to_group, to_router] = routers_.split(per_router_.quotient(to));
    int count = 0;
    const auto cross_group = [&](Node group, Node start, Node goal) {
      if (start != goal) {
        links[count++] =
            static_cast<LinkId>(first_local_ + (Int{group} * routers_.value() + start) * routers_.value() + goal);
      }
    };
    links[count++] = 2 * static_cast<LinkId>(from);
    if (from_group == to_group) {
      cross_group(from_group, from_router, to_router);
    } else {
      cross_group(from_group, from_router, gateway(from_group, to_group));
      links[count++] = static_cast<LinkId>(first_global_ + Int{from_group} * groups_ + to_group);
      cross_group(to_group, gateway(to_group, from_group), to_router);
    }
    links[count++] = 2 * static_cast<LinkId>(to) + 1;
    return count;
  }

  [[nodiscard]] collectives::Layout layout_of(const plan::TaskSet& processors, Int tasks_per_node) const override {
    return layout_under_switches(std::array{per_router_.value(), routers_.value(), groups_}, processors,
                                 tasks_per_node);
  }

  [[nodiscard]] std::string link_name(LinkId link) const override {
    const auto name = [](Int group, Int router) { return fmt::format("router {}.{}", group, router); };
    if (link >= first_global_) {
      const auto from = static_cast<Node>((link - first_global_) / groups_);
      const auto to = static_cast<Node>((link - first_global_) % groups_);
      return name(from, gateway(from, to)) + "->" + name(to, gateway(to, from));
    }
    if (link >= first_local_) {
      const auto [group, start] = routers_.split(static_cast<Node>((link - first_local_) / routers_.value()));
      return name(group, start) + "->" + name(group, (link - first_local_) % routers_.value());
    }
    const auto [group, router] = routers_.split(per_router_.quotient(static_cast<Node>(link / 2)));
    return link % 2 == 0 ? fmt::format("node {}->{}", link / 2, name(group, router))
                         : fmt::format("{}->node {}", name(group, router), link / 2);
  }

 private:
  /// The router of `group` that has the link to `other`.
  [[nodiscard]] Node gateway(Node group, Node other) const {
    return ports_.quotient(other > group ? other - group - 1 : other - group - 1 + groups_);
  }

  /// The pairs of a router in one given group and a router elsewhere whose route has three links, although two global
  /// links join them.
  ///
  /// Those two meet at a router, on ports some `gap` apart. A group's links fill `full` routers and `spare` ports of
  /// one more, and their far ends are numbered in reverse. So a router's first `spare` links end at routers numbered m
  /// + 1 and its others at routers numbered m. A pair is fixed by the two numbers and the gap, and is left out if
  /// either router has the direct link between the two groups: router 0 at one end, and at the other `full`, or the one
  /// before it if the gap exceeds `spare`.
  [[nodiscard]] Int shortcuts() const {
    const Int ports = ports_.value();
    const Int full = (groups_ - 1) / ports;
    const Int spare = (groups_ - 1) % ports;
    const Int widest_gap = std::max(spare, ports - spare) - 1;
    const Int same_number = full < 2 ? 0 : (full - 2) * widest_gap + std::min(widest_gap, spare);
    const Int next_number = full < 1 || spare == 0 ? 0 : (full - 1) * (ports - 1) + spare;
    return 2 * (same_number + next_number);
  }

  [[nodiscard]] Metrics measure() const override {
    const Int routers = routers_.value();
    const Int groups = groups_;
    const Int longest_routes = (groups - 1) * (routers - 1) * (routers - 1);
    // The links between routers on the routes from all routers of one group.
    const Int routed = routers * (routers - 1 + (groups - 1) * (3 * routers - 2));
    const auto mean = [&](Int between_routers) {
      const Int pairs = routers * (nodes() - 1);
      return Fraction::reduced(Wide(pairs) * 2 + Wide(between_routers) * per_router_.value(), pairs);
    };
    return {.links = nodes() + groups * routers * (routers - 1) / 2 + groups * (groups - 1) / 2,
            .diameter = shortcuts() < longest_routes ? kLongestRoute : kLongestRoute - 1,
            .bisection_width = groups / 2 * ((groups + 1) / 2),
            .arc_connectivity = 1,
            .mean_distance = mean(routed - shortcuts()),
            .routed_diameter = kLongestRoute,
            .routed_mean_distance = mean(routed),
            .bisection_is_estimate = true};
  }

  Divisor per_router_;
  Divisor routers_;  ///< in a group
  Divisor ports_;
  Node groups_;
  Int first_local_;
  Int first_global_;
};

}  // namespace

SharedTopology make_dragonfly(std::string shape, DragonflySizes sizes) {
  return std::make_shared<Dragonfly>(std::move(shape), sizes);
}

}  // namespace parlance::network

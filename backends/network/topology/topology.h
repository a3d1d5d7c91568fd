#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/collectives/layout.h"
#include "runtime/plan/task_set.h"

namespace parlance::network {

using Node = std::int32_t;

inline constexpr Node kMostNodes = Node{1} << 30;

/// Holds the sum of the distances between all pairs of nodes.
using Wide = unsigned __int128;

/// One direction of a cable.
using LinkId = std::uint32_t;

/// A straight stretch of a route on an X-net.
struct Leg {
  int direction = 0;  ///< one of eight
  int length = 0;
};

/// The ends of a link that joins two nodes, with no switch between them.
struct LinkEnds {
  Node from = 0;
  Node to = 0;
};

/// Exact, and in lowest terms.
struct Fraction {
  Wide numerator = 0;
  Wide denominator = 1;

  static Fraction reduced(Wide numerator, Wide denominator);
  [[nodiscard]] double value() const;
  [[nodiscard]] std::string text() const;  ///< `8/3`, or `2`
};

/// A link is a cable, counted once. Distances count links, and a mean is over ordered pairs of different nodes.
struct Metrics {
  Int nodes = 0;
  Int links = 0;
  Int diameter = 0;  ///< by shortest paths, as is `mean_distance`
  Int bisection_width = 0;
  Int arc_connectivity = 0;
  Fraction mean_distance;
  Int routed_diameter = 0;  ///< by the routes that messages take, which only on a dragonfly can be longer
  Fraction routed_mean_distance;
  bool bisection_is_estimate = false;
};

/// Nodes, links and the one route between each two. Nothing is stored for each node.
class Topology {
 public:
  explicit Topology(std::string shape) : shape_(std::move(shape)) {}
  virtual ~Topology() = default;

  [[nodiscard]] virtual Node nodes() const = 0;

  /// Every LinkId is below this. Not all need exist. If it is too many for a LinkId, there are metrics but no routes.
  [[nodiscard]] virtual std::size_t link_ids() const = 0;
  [[nodiscard]] virtual int longest_route() const = 0;

  // These take two different nodes.
  [[nodiscard]] virtual int route_length(Node from, Node to) const = 0;

  /// Fills `links`, which has room for the longest route, and returns how many there are.
  virtual int route(Node from, Node to, LinkId* links) const = 0;

  /// Fills at most two, and returns how many. Only an X-net has any, and so can run in lockstep.
  virtual int legs(Node /*from*/, Node /*to*/, Leg* /*legs*/) const { return 0; }
  [[nodiscard]] bool has_legs() const;

  /// How the members of a collective lie: as a box if they fill one, and otherwise as a line of nodes.
  [[nodiscard]] virtual collectives::Layout layout_of(const plan::TaskSet& processors, Int tasks_per_node) const = 0;

  /// As `parse_shape` reads it: `torus:8x8x4`.
  [[nodiscard]] const std::string& shape() const { return shape_; }
  [[nodiscard]] Metrics metrics() const;

  /// Of a link that some route has: `(3,1,0)->(4,1,0)`, `node 5->switch 1.0`.
  [[nodiscard]] virtual std::string link_name(LinkId link) const = 0;

  /// Empty unless this is a grid or an X-net. Node = x0 + k0 * (x1 + k1 * ...). Sides of 1 are included, and only a
  /// side of 3 or more wraps.
  [[nodiscard]] virtual std::span<const collectives::Side> sides() const { return {}; }

  /// Nothing unless this is a grid or an X-net, and the link exists.
  [[nodiscard]] virtual std::optional<LinkEnds> link_ends(LinkId /*link*/) const { return std::nullopt; }

 private:
  /// For two nodes or more. May leave out the node count, and the routed figures if routes are shortest paths.
  [[nodiscard]] virtual Metrics measure() const = 0;

  std::string shape_;
};

}  // namespace parlance::network

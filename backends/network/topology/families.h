#pragma once

// The families of topologies, a file for each. `parse_shape` has checked the numbers.

#include <memory>
#include <string>
#include <vector>

#include "backends/network/topology/shapes.h"

namespace parlance::network {

struct FatTreeLevel {
  Node children = 1;  ///< of each switch
  Node parents = 1;   ///< of each of those children
};

struct DragonflySizes {
  Node nodes_per_router = 1;
  Node routers_per_group = 2;
  Node global_ports = 1;  ///< of each router
  Node groups = 2;
};

using SharedTopology = std::shared_ptr<const Topology>;

[[nodiscard]] SharedTopology make_grid(std::string shape, std::vector<collectives::Side> sides, Tie tie);
[[nodiscard]] SharedTopology make_xnet(std::string shape, Node width, Node height);
[[nodiscard]] SharedTopology make_router(std::string shape, Node width, Node height);
[[nodiscard]] SharedTopology make_fat_tree(std::string shape, std::span<const FatTreeLevel> levels);
[[nodiscard]] SharedTopology make_dragonfly(std::string shape, DragonflySizes sizes);

}  // namespace parlance::network

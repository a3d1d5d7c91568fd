#pragma once

// Small networks built cable by cable from their definitions, and measured by search. Vertices have the names that
// `link_name` gives them.

#include <map>
#include <string>
#include <vector>

#include "backends/network/topology/families.h"

namespace parlance::network {

class ExplicitGraph {
 public:
  static ExplicitGraph grid(const std::vector<collectives::Side>& sides);
  static ExplicitGraph xnet(int width, int height);
  static ExplicitGraph fat_tree(const std::vector<FatTreeLevel>& levels);
  static ExplicitGraph dragonfly(DragonflySizes sizes);

  [[nodiscard]] int nodes() const { return nodes_; }
  [[nodiscard]] int cables() const;
  [[nodiscard]] const std::string& name(int node) const { return names_[node]; }
  [[nodiscard]] bool joins(const std::string& one, const std::string& other) const;
  [[nodiscard]] std::vector<int> distances_from(int node) const;
  [[nodiscard]] int arc_connectivity() const;
  [[nodiscard]] int bisection_width() const;

 private:
  int vertex(const std::string& name);
  void add_node(const std::string& name) { nodes_ = vertex(name) + 1; }
  void join(const std::string& one, const std::string& other);

  /// The fewest cables that part two sets of nodes, which are bit masks.
  [[nodiscard]] int least_cut(std::uint64_t sources, std::uint64_t sinks) const;

  int nodes_ = 0;  ///< the first vertices; the rest are switches
  std::vector<std::string> names_;
  std::map<std::string, int> vertices_;
  std::vector<std::vector<int>> neighbours_;
};

}  // namespace parlance::network

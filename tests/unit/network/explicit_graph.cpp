#include "tests/unit/network/explicit_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <climits>

namespace parlance::network {
namespace {

std::string point(const std::vector<int>& coordinates) { return fmt::format("({})", fmt::join(coordinates, ",")); }

bool is_in(std::uint64_t set, int vertex) { return vertex < 64 && (set >> vertex & 1) != 0; }

}  // namespace

int ExplicitGraph::vertex(const std::string& name) {
  const auto [entry, is_new] = vertices_.try_emplace(name, names_.size());
  if (is_new) {
    names_.push_back(name);
    neighbours_.emplace_back();
  }
  return entry->second;
}

void ExplicitGraph::join(const std::string& one, const std::string& other) {
  const int first = vertex(one);
  const int second = vertex(other);
  if (first != second && !joins(one, other)) {
    neighbours_[first].push_back(second);
    neighbours_[second].push_back(first);
  }
}

bool ExplicitGraph::joins(const std::string& one, const std::string& other) const {
  return std::ranges::count(neighbours_[vertices_.at(one)], vertices_.at(other)) == 1;
}

ExplicitGraph ExplicitGraph::grid(const std::vector<collectives::Side>& sides) {
  std::vector<std::vector<int>> points{{}};
  for (const collectives::Side& side : sides) {
    std::vector<std::vector<int>> longer;
    for (int coordinate = 0; coordinate < side.length; ++coordinate) {
      for (const std::vector<int>& start : points) {
        longer.emplace_back(start).push_back(coordinate);
      }
    }
    points = longer;
  }
  ExplicitGraph graph;
  for (const std::vector<int>& here : points) {
    graph.add_node(point(here));
  }
  for (const std::vector<int>& here : points) {
    for (std::size_t dimension = 0; dimension < sides.size(); ++dimension) {
      std::vector<int> next = here;
      next[dimension] = (here[dimension] + 1) % sides[dimension].length;
      if (next[dimension] != 0 || sides[dimension].wraps) {
        graph.join(point(here), point(next));
      }
    }
  }
  return graph;
}

ExplicitGraph ExplicitGraph::xnet(int width, int height) {
  ExplicitGraph graph = grid({{width, true}, {height, true}});
  for (int x = 0; x < width; ++x) {
    for (int y = 0; y < height; ++y) {
      graph.join(point({x, y}), point({(x + 1) % width, (y + 1) % height}));
      graph.join(point({(x + 1) % width, y}), point({x, (y + 1) % height}));
    }
  }
  return graph;
}

ExplicitGraph ExplicitGraph::fat_tree(const std::vector<FatTreeLevel>& levels) {
  int subtrees = 1;
  for (const FatTreeLevel& level : levels) {
    subtrees *= level.children;
  }
  const auto name = [](int height, int index) {
    return height == 0 ? fmt::format("node {}", index) : fmt::format("switch {}.{}", height, index);
  };
  ExplicitGraph graph;
  for (int node = 0; node < subtrees; ++node) {
    graph.add_node(name(0, node));
  }
  int height = 0;
  int roots = 1;  // of each subtree
  for (const FatTreeLevel& level : levels) {
    for (int child = 0; child < subtrees * roots; ++child) {
      for (int parent = 0; parent < level.parents; ++parent) {
        const int subtree = child / roots / level.children;
        graph.join(name(height, child), name(height + 1, (subtree * level.parents + parent) * roots + child % roots));
      }
    }
    ++height;
    subtrees /= level.children;
    roots *= level.parents;
  }
  return graph;
}

ExplicitGraph ExplicitGraph::dragonfly(DragonflySizes sizes) {
  const auto [per_router, routers, ports, groups] = sizes;
  const auto router = [](int group, int index) { return fmt::format("router {}.{}", group, index); };
  ExplicitGraph graph;
  for (int node = 0; node < per_router * routers * groups; ++node) {
    graph.add_node(fmt::format("node {}", node));
  }
  for (int node = 0; node < graph.nodes(); ++node) {
    graph.join(fmt::format("node {}", node), router(node / per_router / routers, node / per_router % routers));
  }
  for (int group = 0; group < groups; ++group) {
    for (int one = 0; one < routers; ++one) {
      for (int other = 0; other < one; ++other) {
        graph.join(router(group, one), router(group, other));
      }
    }
    for (int other = 0; other < group; ++other) {
      graph.join(router(group, (other - group - 1 + groups) % groups / ports),
                 router(other, (group - other - 1) / ports));
    }
  }
  return graph;
}

int ExplicitGraph::cables() const {
  std::size_t ends = 0;
  for (const std::vector<int>& list : neighbours_) {
    ends += list.size();
  }
  return static_cast<int>(ends / 2);
}

std::vector<int> ExplicitGraph::distances_from(int node) const {
  std::vector<int> distances(names_.size(), -1);
  distances[node] = 0;
  std::vector<int> queue{node};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const int next : neighbours_[queue[head]]) {
      if (distances[next] < 0) {
        distances[next] = distances[queue[head]] + 1;
        queue.push_back(next);
      }
    }
  }
  distances.resize(nodes_);
  return distances;
}

int ExplicitGraph::least_cut(std::uint64_t sources, std::uint64_t sinks) const {
  std::vector flow(names_.size(), std::vector<int>(names_.size()));
  for (int paths = 0;; ++paths) {
    std::vector<int> before(names_.size(), -1);
    std::vector<int> queue;
    for (int node = 0; node < nodes_; ++node) {
      if (is_in(sources, node)) {
        before[node] = queue.emplace_back(node);
      }
    }
    std::size_t head = 0;
    for (; head < queue.size() && !is_in(sinks, queue[head]); ++head) {
      for (const int next : neighbours_[queue[head]]) {
        if (before[next] < 0 && flow[queue[head]][next] < 1) {
          before[next] = queue[head];
          queue.push_back(next);
        }
      }
    }
    if (head == queue.size()) {
      return paths;
    }
    for (int at = queue[head]; before[at] != at; at = before[at]) {
      ++flow[before[at]][at];
      --flow[at][before[at]];
    }
  }
}

int ExplicitGraph::arc_connectivity() const {
  int least = INT_MAX;
  for (int node = 1; node < nodes_; ++node) {
    least = std::min(least, least_cut(1, std::uint64_t{1} << node));
  }
  return least;
}

int ExplicitGraph::bisection_width() const {
  const std::uint64_t all = (std::uint64_t{1} << nodes_) - 1;
  const auto cables_leaving = [&](std::uint64_t half) {
    int count = 0;
    for (int node = 0; node < nodes_; ++node) {
      for (const int next : neighbours_[node]) {
        count += is_in(half, node) && !is_in(half, next) ? 1 : 0;
      }
    }
    return count;
  };
  const bool has_switches = std::ssize(names_) > nodes_;
  int least = INT_MAX;
  for (std::uint64_t half = 0; half <= all; ++half) {
    if (std::popcount(half) == nodes_ / 2) {
      least = std::min(least, has_switches ? least_cut(half, all & ~half) : cables_leaving(half));
    }
  }
  return least;
}

}  // namespace parlance::network

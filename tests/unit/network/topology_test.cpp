#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "backends/network/topology/divisor.h"
#include "tests/unit/network/explicit_graph.h"

namespace parlance::network {
namespace {

using collectives::Side;
using testing::ElementsAre;

/// Every cut is tried up to these sizes.
constexpr int kMostNodesToCut = 16;
constexpr int kMostNodesToCutWithSwitches = 10;

std::vector<LinkId> route_of(const Topology& topology, Node from, Node to) {
  std::vector<LinkId> links(static_cast<std::size_t>(topology.longest_route()));
  links.resize(static_cast<std::size_t>(topology.route(from, to, links.data())));
  return links;
}

std::vector<std::string> named_route(std::string_view shape, Node from, Node to, Tie tie = Tie::kPlus) {
  const auto topology = parse_shape(shape, tie);
  std::vector<std::string> names;
  for (const LinkId link : route_of(*topology, from, to)) {
    names.push_back(topology->link_name(link));
  }
  return names;
}

std::string mean_of(Int total, Int nodes) { return Fraction::reduced(total, Wide(nodes) * (nodes - 1)).text(); }

void check_routes(const Topology& topology, const ExplicitGraph& graph) {
  std::map<LinkId, std::pair<std::string, std::string>> ends;
  std::set<std::string> names;
  Int total = 0;
  int longest = 0;
  for (Node from = 0; from < graph.nodes(); ++from) {
    for (Node to = 0; to < graph.nodes(); ++to) {
      if (from == to) {
        continue;
      }
      const std::vector<LinkId> links = route_of(topology, from, to);
      ASSERT_EQ(std::ssize(links), topology.route_length(from, to));
      std::string at = graph.name(from);
      for (const LinkId link : links) {
        ASSERT_LT(link, topology.link_ids());
        if (!ends.contains(link)) {
          const std::string name = topology.link_name(link);
          ASSERT_TRUE(names.insert(name).second) << "two ids for " << name;
          ends[link] = {name.substr(0, name.find("->")), name.substr(name.find("->") + 2)};
          ASSERT_TRUE(graph.joins(ends[link].first, ends[link].second)) << name;
        }
        ASSERT_EQ(ends[link].first, at);
        at = ends[link].second;
      }
      ASSERT_EQ(at, graph.name(to));
      total += std::ssize(links);
      longest = std::max(longest, static_cast<int>(links.size()));
    }
  }
  EXPECT_EQ(topology.longest_route(), longest);
  EXPECT_EQ(topology.metrics().routed_diameter, longest);
  EXPECT_EQ(topology.metrics().routed_mean_distance.text(), mean_of(total, graph.nodes()));
}

void check_distances(const Metrics& metrics, const ExplicitGraph& graph) {
  Int total = 0;
  int diameter = 0;
  for (Node from = 0; from < graph.nodes(); ++from) {
    for (const int distance : graph.distances_from(from)) {
      total += distance;
      diameter = std::max(diameter, distance);
    }
  }
  EXPECT_EQ(metrics.nodes, graph.nodes());
  EXPECT_EQ(metrics.links, graph.cables());
  EXPECT_EQ(metrics.diameter, diameter);
  EXPECT_EQ(metrics.mean_distance.text(), mean_of(total, graph.nodes()));
}

void check_link_ends(const Topology& topology, const ExplicitGraph& graph) {
  std::set<std::pair<Node, Node>> found;
  for (LinkId link = 0; link <= topology.link_ids(); ++link) {
    if (const auto ends = topology.link_ends(link)) {
      EXPECT_TRUE(graph.joins(graph.name(ends->from), graph.name(ends->to)));
      EXPECT_TRUE(found.emplace(ends->from, ends->to).second);
    }
  }
  EXPECT_EQ(std::ssize(found), topology.sides().empty() ? 0 : 2 * graph.cables());
}

void check(const std::string& shape, const ExplicitGraph& graph, Tie tie = Tie::kPlus) {
  SCOPED_TRACE(shape);
  const auto topology = parse_shape(shape, tie);
  const Metrics metrics = topology->metrics();
  check_routes(*topology, graph);
  check_distances(metrics, graph);
  check_link_ends(*topology, graph);
  EXPECT_EQ(metrics.arc_connectivity, graph.arc_connectivity());
  if (!metrics.bisection_is_estimate &&
      graph.nodes() <= (topology->sides().empty() ? kMostNodesToCutWithSwitches : kMostNodesToCut)) {
    EXPECT_EQ(metrics.bisection_width, graph.bisection_width());
  }
}

std::string grid_shape(const std::vector<Side>& sides) {
  std::string shape = "grid";
  for (const Side& side : sides) {
    shape += fmt::format("{}{}{}", shape == "grid" ? ":" : "x", side.length, side.wraps ? "w" : "");
  }
  return shape;
}

std::string tree_shape(const std::vector<FatTreeLevel>& levels) {
  std::vector<Node> children;
  std::vector<Node> parents;
  for (const FatTreeLevel& level : levels) {
    children.push_back(level.children);
    parents.push_back(level.parents);
  }
  return fmt::format("fattree:{}/{}", fmt::join(children, ","), fmt::join(parents, ","));
}

TEST(Topology, GridsMatchTheirGraphs) {
  std::vector<std::vector<Side>> grids{{{2}, {2}, {2}, {2}},
                                       {{4, true}, {1, true}, {2, true}},
                                       {{3, true}, {2}, {2, true}},
                                       {{3, true}, {3}, {3, true}},
                                       {{4}, {3, true}, {2, true}},
                                       {{6, true}, {4, true}},
                                       {{1}, {8, true}},
                                       {{13}}};
  for (const Side first : {Side{1}, {2}, {2, true}, {3}, {3, true}, {4}, {4, true}, {5}, {5, true}}) {
    for (const Side second : {Side{2}, {3}, {3, true}, {4, true}}) {
      grids.push_back({first, second});
    }
  }
  for (const std::vector<Side>& sides : grids) {
    const ExplicitGraph graph = ExplicitGraph::grid(sides);
    check(grid_shape(sides), graph);
    check_routes(*parse_shape(grid_shape(sides), Tie::kSimGrid), graph);
  }
}

TEST(Topology, XnetsMatchTheirGraphs) {
  for (const auto& [width, height] : {std::pair{3, 3}, {4, 3}, {3, 5}, {4, 4}, {5, 5}, {6, 4}, {3, 10}, {7, 4}}) {
    check(fmt::format("xnet:{}x{}", width, height), ExplicitGraph::xnet(width, height));
  }
}

TEST(Topology, FatTreesMatchTheirGraphs) {
  const std::vector<std::vector<FatTreeLevel>> trees{
      {{2, 1}},         {{7, 1}},         {{4, 1}, {4, 2}},         {{5, 1}, {2, 3}},         {{2, 1}, {4, 3}},
      {{1, 1}, {4, 2}}, {{4, 1}, {1, 2}}, {{2, 1}, {2, 2}, {2, 2}}, {{2, 1}, {2, 1}, {2, 3}}, {{3, 1}, {2, 2}, {3, 3}}};
  for (const std::vector<FatTreeLevel>& levels : trees) {
    check(tree_shape(levels), ExplicitGraph::fat_tree(levels));
  }
}

TEST(Topology, AnOddTopLevelGivesAnUpperBoundOnTheBisection) {
  for (const auto& levels : {std::vector<FatTreeLevel>{{3, 1}, {3, 1}}, {{3, 1}, {3, 2}}, {{2, 1}, {5, 2}}}) {
    const Metrics metrics = parse_shape(tree_shape(levels))->metrics();
    EXPECT_TRUE(metrics.bisection_is_estimate);
    EXPECT_GE(metrics.bisection_width, ExplicitGraph::fat_tree(levels).bisection_width());
    EXPECT_LE(metrics.bisection_width, metrics.nodes / 2);
  }
}

TEST(Topology, DragonfliesMatchTheirGraphs) {
  for (const DragonflySizes sizes : {DragonflySizes{1, 2, 1, 2}, {1, 3, 1, 4}, {2, 2, 2, 4}, {3, 3, 2, 6}}) {
    const auto [nodes, routers, ports, groups] = sizes;
    check(fmt::format("dragonfly:{},{},{},{}", nodes, routers, ports, groups), ExplicitGraph::dragonfly(sizes));
  }
}

TEST(Topology, ADragonflysShortestPathsAreRightForEveryNumberOfGroups) {
  for (Node routers = 2; routers <= 4; ++routers) {
    for (Node ports = 1; ports <= 5; ++ports) {
      for (Node groups = 2; groups <= routers * ports + 1; ++groups) {
        const std::string shape = fmt::format("dragonfly:1,{},{},{}", routers, ports, groups);
        SCOPED_TRACE(shape);
        check_distances(parse_shape(shape)->metrics(), ExplicitGraph::dragonfly({1, routers, ports, groups}));
      }
    }
  }
}

TEST(Route, CorrectsTheLowestDimensionFirst) {
  EXPECT_THAT(named_route("mesh:3x3", 8, 1), ElementsAre("(2,2)->(1,2)", "(1,2)->(1,1)", "(1,1)->(1,0)"));
}

TEST(Route, GoesUpwardInATie) {
  EXPECT_THAT(named_route("ring:4", 2, 0), ElementsAre("(2)->(3)", "(3)->(0)"));
  EXPECT_THAT(named_route("xnet:4x4", 10, 0), ElementsAre("(2,2)->(3,3)", "(3,3)->(0,0)"));
}

TEST(Route, BySimGridsRuleGoesDownwardOnlyFromTheMiddle) {
  EXPECT_THAT(named_route("ring:4", 2, 0, Tie::kSimGrid), ElementsAre("(2)->(1)", "(1)->(0)"));
  EXPECT_THAT(named_route("ring:4", 3, 1, Tie::kSimGrid), ElementsAre("(3)->(0)", "(0)->(1)"));
  EXPECT_THAT(named_route("ring:5", 2, 4, Tie::kSimGrid), ElementsAre("(2)->(3)", "(3)->(4)"));
}

TEST(Route, OnAnXnetGoesDiagonallyAndThenStraight) {
  EXPECT_THAT(named_route("xnet:8x8", 0, 3 + 8 * 7), ElementsAre("(0,0)->(1,7)", "(1,7)->(2,7)", "(2,7)->(3,7)"));
  std::array<Leg, 2> legs;
  ASSERT_EQ(parse_shape("xnet:8x8")->legs(0, 3 + 8 * 7, legs.data()), 2);
  EXPECT_EQ(legs[0].length, 1);
  EXPECT_EQ(legs[1].length, 2);
}

TEST(Route, InAFatTreeTakesTheDestinationsLane) {
  EXPECT_THAT(named_route("fattree:4,4/1,2", 0, 15), ElementsAre("node 0->switch 1.0", "switch 1.0->switch 2.1",
                                                                 "switch 2.1->switch 1.3", "switch 1.3->node 15"));
}

TEST(Route, ThroughTheRouterTakesTwoLinesEvenWithinACluster) {
  EXPECT_THAT(named_route("router:8x8", 0, 27), ElementsAre("cluster (0,0)->router", "router->cluster (0,0)"));
  EXPECT_THAT(named_route("router:9x6", 8, 40), ElementsAre("cluster (2,0)->router", "router->cluster (1,1)"));
}

TEST(Route, ReachesTheLastIdsOfTheLargestShapes) {
  constexpr Node kLast = (1 << 26) - 1;
  EXPECT_THAT(named_route("torus:8192x8192", kLast, 0), ElementsAre("(8191,8191)->(0,8191)", "(0,8191)->(0,0)"));
  const auto cube = parse_shape("hypercube:26");
  const std::vector<LinkId> links = route_of(*cube, kLast, 0);
  ASSERT_EQ(links.size(), 26U);
  EXPECT_EQ(cube->link_ends(links.front())->from, kLast);
  EXPECT_EQ(cube->link_ends(links.back())->to, 0);
}

TEST(Divisor, IsExactUpToTheLargestOperand) {
  for (const std::int32_t value : {1, 2, 3, 7, 23, 641, 65535, 65537, kMostNodes - 1, kMostNodes}) {
    const std::int32_t last_multiple = INT32_MAX / value * value;
    for (const std::int32_t number : {0, value - 1, value, last_multiple - 1, last_multiple, INT32_MAX}) {
      EXPECT_EQ(Divisor(value).split(number).quotient, number / value);
      EXPECT_EQ(Divisor(value).split(number).remainder, number % value);
    }
  }
}

TEST(DefaultShape, HasTheLeastLongestSide) {
  EXPECT_EQ(default_shape(1), "torus:1x1x1");
  EXPECT_EQ(default_shape(13), "torus:1x1x13");
  EXPECT_EQ(default_shape(16), "torus:2x2x4");
  EXPECT_EQ(default_shape(360), "torus:5x8x9");
  EXPECT_EQ(default_shape(4096), "torus:16x16x16");
  EXPECT_EQ(default_shape(1 << 20), "torus:64x128x128");
}

}  // namespace
}  // namespace parlance::network

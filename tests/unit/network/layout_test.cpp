#include <gtest/gtest.h>

#include <bit>
#include <set>

#include "backends/network/topology/shapes.h"

namespace parlance::network {
namespace {

template <typename Rule>
plan::TaskSet tasks_where(Int tasks, Rule rule) {
  plan::TaskSet set;
  for (Int task = 0; task < tasks; ++task) {
    if (rule(task)) {
      set.append(task);
    }
  }
  return set;
}

/// Such as `torus 4 2`, `mesh 3` or `levels 2 5`.
std::string layout(std::string_view shape, const plan::TaskSet& members, Int tasks_per_node = 1) {
  const collectives::Layout found = parse_shape(shape)->layout_of(members, tasks_per_node);
  EXPECT_EQ(found.members(), members.size());
  std::string text = found.is_grid() ? (found.has_ring() ? "torus" : "mesh") : "levels";
  for (int dimension = 0; dimension < found.dimensions(); ++dimension) {
    text += " " + std::to_string(found.side(dimension));
  }
  return text;
}

plan::TaskSet first(Int tasks) { return plan::TaskSet::all(tasks); }

TEST(Layout, OfAWholeMachineIsItsSides) {
  EXPECT_EQ(layout("torus:4x3x2", first(24)), "torus 4 3 2");
  EXPECT_EQ(layout("mesh:4x4", first(128), 8), "mesh 8 4 4");
  EXPECT_EQ(layout("xnet:5x3", first(15)), "torus 5 3");
  EXPECT_EQ(layout("fattree:4,3/1,2", first(24), 2), "levels 2 4 3");
  EXPECT_EQ(layout("dragonfly:2,3,2,4", first(24)), "levels 2 3 4");
  EXPECT_EQ(layout("router:8x8", first(64)), "levels 64");
}

TEST(Layout, OfTheFirstTasksIsABoxOnlyIfTheyFillOne) {
  EXPECT_EQ(layout("torus:8x12x16", first(24)), "torus 8 3");
  EXPECT_EQ(layout("torus:8x12x16", first(5)), "mesh 5");
  EXPECT_EQ(layout("torus:8x12x16", first(20)), "levels 20");
  EXPECT_EQ(layout("torus:8x12x16", first(40), 2), "levels 2 20");
  EXPECT_EQ(layout("fattree:4,4/1,2", first(8)), "levels 4 2");
  EXPECT_EQ(layout("fattree:4,4/1,2", first(9)), "levels 9");
}

TEST(Layout, WrapsOnlyAWholeRing) {
  EXPECT_EQ(layout("torus:4x5", tasks_where(20, [](Int task) { return task % 4 == 2; })), "torus 5");
  EXPECT_EQ(layout("torus:4x5", tasks_where(16, [](Int task) { return task % 4 > 0; })), "mesh 3 4");
}

TEST(Layout, OfOneTaskOnEachNodeIsTheGrid) {
  EXPECT_EQ(layout("mesh:4x3", tasks_where(48, [](Int task) { return task % 4 == 1; }), 4), "mesh 4 3");
}

TEST(Layout, KeepsUnequalNodesApart) { EXPECT_EQ(parse_shape("ring:4")->layout_of(first(10), 4).levels(), 2); }

TEST(Layout, FindsEveryBoxAndNothingElse) {
  const auto mesh = parse_shape("mesh:3x2");
  for (unsigned mask = 1; mask < 1U << 12; ++mask) {
    const plan::TaskSet members = tasks_where(12, [&](Int task) { return (mask >> task & 1) != 0; });
    std::array<std::set<Int>, 3> coordinates;
    for (const Int task : members) {
      coordinates[0].insert(task % 2);
      coordinates[1].insert(task / 2 % 3);
      coordinates[2].insert(task / 6);
    }
    Int bounding_box = 1;
    for (const std::set<Int>& values : coordinates) {
      bounding_box *= *values.rbegin() - *values.begin() + 1;
    }
    const collectives::Layout found = mesh->layout_of(members, 2);
    ASSERT_EQ(found.is_grid(), bounding_box == members.size()) << mask;
    ASSERT_EQ(found.members(), std::popcount(mask));
  }
}

}  // namespace
}  // namespace parlance::network

#include "runtime/values/arithmetic.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "runtime/values/error.h"
#include "runtime/values/topology.h"

namespace parlance::values {
namespace {

using Wide = __int128;

template <typename Operation>
void expect_exact_or_refused(Wide exact, Operation operation) {
  if (exact < kSmallestInt || exact > kLargestInt) {
    EXPECT_THROW(operation(), Error);
  } else {
    EXPECT_EQ(operation(), static_cast<Int>(exact));
  }
}

TEST(Arithmetic, EveryResultIsExactOrRefused) {
  const std::vector<Int> edges{kSmallestInt, kSmallestInt + 1, -(Int{1} << 32), -7, -1, 0, 1, 2,
                               3037000500,   kLargestInt - 1,  kLargestInt};
  for (const Int x : edges) {
    for (const Int y : edges) {
      SCOPED_TRACE(std::to_string(x) + ", " + std::to_string(y));
      expect_exact_or_refused(Wide{x} + y, [&] { return add(x, y); });
      expect_exact_or_refused(Wide{x} - y, [&] { return subtract(x, y); });
      expect_exact_or_refused(Wide{x} * y, [&] { return multiply(x, y); });
      if (y != 0) {
        const Wide modulus = y < 0 ? -Wide{y} : y;
        expect_exact_or_refused(Wide{x} / y, [&] { return divide(x, y); });
        expect_exact_or_refused((x % modulus + modulus) % modulus, [&] { return mod(x, y); });
      }
    }
    for (int places = 0; places < 64; ++places) {
      expect_exact_or_refused(x * (Wide{1} << places), [&] { return shift_left(x, places); });
      expect_exact_or_refused(x * (Wide{1} << places), [&] { return shift_right(x, -places); });
    }
  }
}

TEST(Arithmetic, ShiftsByAnyCount) {
  EXPECT_EQ(shift_left(-5, kSmallestInt), -1);
  EXPECT_EQ(shift_right(5, kLargestInt), 0);
  EXPECT_EQ(shift_right(0, kSmallestInt), 0);
  EXPECT_THROW(shift_right(1, kSmallestInt), Error);
}

TEST(Arithmetic, PowersReachTheLastValueThatFits) {
  EXPECT_EQ(power(-2, 63), kSmallestInt);
  EXPECT_EQ(power(-1, kLargestInt), -1);
  EXPECT_THROW(power(2, 63), Error);
  EXPECT_THROW(power(0, 0), Error);
}

TEST(Arithmetic, RootsAreExactBesidePowers) {
  std::mt19937_64 random(1);
  for (Int n = 2; n <= 62; ++n) {
    const auto base = static_cast<Int>(2 + random() % static_cast<std::uint64_t>(root(n, kLargestInt) - 1));
    EXPECT_EQ(root(n, power(base, n)), base);
    EXPECT_EQ(root(n, power(base, n) - 1), base - 1);
  }
  EXPECT_EQ(square_root(kLargestInt), 3037000499);
  EXPECT_EQ(root(kLargestInt, kLargestInt), 1);
  EXPECT_EQ(logarithm(9999999999999999), 15);
  EXPECT_EQ(factor10(kSmallestInt), -9000000000000000000);
}

TEST(Arithmetic, ADoubleThatDoesNotFitIsRefused) {
  EXPECT_EQ(truncated(-0x1p63), kSmallestInt);
  EXPECT_THROW(truncated(0x1p63), Error);
  EXPECT_THROW(rounded(std::nan("")), Error);
  EXPECT_THROW(real::magnitude(INFINITY), Error);
  EXPECT_TRUE(std::isnan(real::largest({1, std::nan(""), 2})));
}

TEST(Arithmetic, NegativeBitsStayNegativeBytes) {
  EXPECT_EQ(bytes_for_bits(9), 2);
  EXPECT_EQ(bytes_for_bits(-3), -1);
}

TEST(Topology, KnomialChildrenAndParentsAgree) {
  for (Int k = 2; k <= 5; ++k) {
    constexpr Int kNodes = 70;
    Int children = 0;
    for (Int task = 0; task < kNodes; ++task) {
      const Int count = knomial_children(task, k, kNodes);
      children += count;
      for (Int i = 0; i < count; ++i) {
        EXPECT_EQ(knomial_parent(knomial_child(task, i, k, kNodes), k, kNodes), task);
      }
      EXPECT_EQ(knomial_child(task, count, k, kNodes), -1);
    }
    EXPECT_EQ(children, kNodes - 1);
  }
  EXPECT_EQ(knomial_child(3, 3, 4, 40), 19);
  EXPECT_EQ(knomial_children(0, kLargestInt, kLargestInt), kLargestInt - 1);
}

TEST(Topology, MeshOffsetsOfAnySizeWrap) {
  const Mesh mesh{{5, true}, {3, false}, {1, false}};
  EXPECT_EQ(mesh_neighbor(mesh, 6, kLargestInt, 0, 0), 5 + (1 + kLargestInt % 5) % 5);
  EXPECT_EQ(mesh_neighbor(mesh, 6, -2, 1, 0), 14);
  EXPECT_EQ(mesh_neighbor(mesh, 6, 0, 2, 0), -1);
  EXPECT_EQ(mesh_distance(mesh, 0, 14), 3);
  EXPECT_THROW(mesh_coordinate(mesh, -1, 3), Error);
}

}  // namespace
}  // namespace parlance::values

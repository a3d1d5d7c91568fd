#include "runtime/values/ranges.h"

#include <gmock/gmock.h>

#include <random>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::values {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<Int> values_of(const Ranges& ranges) {
  std::vector<Int> values;
  for (const Int value : ranges) {
    values.push_back(value);
  }
  return values;
}

std::vector<Int> progression(const std::vector<Int>& terms_and_bound) {
  Ranges ranges;
  if (!ranges.add_progression(terms_and_bound)) {
    ranges.settle(std::vector<double>(terms_and_bound.begin(), terms_and_bound.end()));
  }
  return values_of(ranges);
}

TEST(Ranges, EachStepOfTheRule) {
  EXPECT_THAT(progression({0, -1}), ElementsAre(0, -1));
  EXPECT_THAT(progression({5, 9, 4}), IsEmpty());
  EXPECT_THAT(progression({7, 7, 100}), ElementsAre(7));
  EXPECT_THAT(progression({1, 3, 9, 4}), ElementsAre(1, 3));
  EXPECT_THAT(progression({45, 15, 5, -3}), ElementsAre(45, 15, 5, 1, 0));
  EXPECT_THAT(progression({20, 30, 45, 160}), ElementsAre(20, 30, 45, 68, 101, 152));
  EXPECT_THAT(progression({16, 12, 9, 0}), ElementsAre(16, 12, 9, 7, 5, 4, 3, 2));
  EXPECT_THAT(progression({-1, -2, -4, -9}), ElementsAre(-1, -2, -4, -8));
  EXPECT_THAT(progression({50, 25, 12, 1}), ElementsAre(50, 25, 12, 6, 3, 1));
  EXPECT_THROW(progression({2, 3, 50, 900}), Error);
}

TEST(Ranges, EndsAtTheEdgeOf64Bits) {
  EXPECT_EQ(progression({1, 2, 4, kLargestInt}).size(), 63);
  EXPECT_THAT(progression({kSmallestInt, kLargestInt, kLargestInt}), ElementsAre(kSmallestInt, kLargestInt));
  EXPECT_THAT(progression({kLargestInt, kLargestInt}), ElementsAre(kLargestInt));
  Ranges everything;
  everything.add_progression({kSmallestInt, kLargestInt});
  EXPECT_EQ(everything.size(), kLargestInt);
  EXPECT_TRUE(everything.contains(kSmallestInt) && everything.contains(kLargestInt));
}

TEST(Ranges, AProgressionThatWouldNeverEndIsRefused) { EXPECT_THROW(progression({-1, 1, -1, 5}), Error); }

TEST(Ranges, AnyListComesBackAsItWentIn) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    Ranges ranges;
    std::vector<Int> values(random() % 30);
    for (Int& value : values) {
      value = static_cast<Int>(random() % 5) - 2;
      ranges.add(value);
    }
    ASSERT_EQ(values_of(Ranges(ranges)), values);
    for (Int value = -4; value <= 4; ++value) {
      EXPECT_EQ(ranges.contains(value), std::ranges::count(values, value) > 0);
    }
  }
}

}  // namespace
}  // namespace parlance::values

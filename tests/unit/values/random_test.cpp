#include "runtime/values/random.h"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <set>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::values {
namespace {

void expect_moments(double mean, double variance, const std::function<double(RandomStream&)>& draw) {
  constexpr int kDraws = 40000;
  RandomStream random(1, Purpose::kRunning, 0);
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kDraws; ++i) {
    const double deviation = draw(random) - mean;
    sum += deviation;
    squares += deviation * deviation;
  }
  EXPECT_NEAR(sum / kDraws, 0, 4 * std::sqrt(variance / kDraws));
  EXPECT_NEAR(squares / kDraws / variance, 1, 0.08);
}

TEST(Random, DistributionsHaveTheirMoments) {
  expect_moments(4.5, 8.25, [](RandomStream& random) { return static_cast<double>(random.uniform(0, 10)); });
  expect_moments(3, 3, [](RandomStream& random) { return random.real_uniform(0, 6); });
  expect_moments(-7, 4, [](RandomStream& random) { return random.real_gaussian(-7, 2); });
  expect_moments(10.0 / 9, 10.0 / 81 / 8, [](RandomStream& random) { return random.real_pareto(10, 1); });
  expect_moments(2 * std::log(2), 2 - 4 * std::log(2) * std::log(2),
                 [](RandomStream& random) { return random.real_pareto(1, 1, 2); });
  for (const double mean : {3.0, 10.0, 900.0, 1e9, 1e15}) {
    expect_moments(mean, mean, [&](RandomStream& random) { return random.real_poisson(mean); });
  }
}

// A logged seed must repeat its run in every later release.
TEST(Random, TheGeneratorIsFixed) {
  RandomStream random(1, Purpose::kShared, 0);
  EXPECT_EQ(random.next(), 0x3BAC8A7B2585B47AU);
  EXPECT_EQ(random.next(), 0x7D1598D524F9E37AU);
}

TEST(Random, OnlyTheSharedStreamIsTheSameOnAllProcessors) {
  EXPECT_EQ(RandomStream(5, Purpose::kShared, 0).next(), RandomStream(5, Purpose::kShared, 3).next());
  EXPECT_NE(RandomStream(5, Purpose::kPlanning, 0).next(), RandomStream(5, Purpose::kPlanning, 3).next());
  EXPECT_NE(RandomStream(5, Purpose::kPlanning, 0).next(), RandomStream(5, Purpose::kRunning, 0).next());
}

TEST(Random, ATaskIsAnyCandidateAndNoOther) {
  RandomStream random(1, Purpose::kShared, 0);
  std::set<Int> seen;
  for (int i = 0; i < 200; ++i) {
    seen.insert(random.task(6, 2, kLargestInt, 4));
  }
  EXPECT_THAT(seen, testing::ElementsAre(2, 3, 5));
  EXPECT_EQ(random.task(6, 2, 2, 2), -1);
}

TEST(Random, BadArgumentsAreRefused) {
  RandomStream random(1, Purpose::kRunning, 0);
  EXPECT_THROW(random.uniform(3, 3), Error);
  EXPECT_THROW(random.poisson(-1), Error);
  EXPECT_THROW(random.pareto(1, 5, 4), Error);
  EXPECT_EQ(random.gaussian(kLargestInt - 1, 0), kLargestInt - 1);
}

}  // namespace
}  // namespace parlance::values

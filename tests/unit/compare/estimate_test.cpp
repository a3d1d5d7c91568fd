#include "tools/compare/estimate.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace parlance::compare {
namespace {

std::vector<Samples> runs_of(std::initializer_list<double> values) {
  std::vector<Samples> runs;
  for (const double value : values) {
    runs.push_back({{value}});
  }
  return runs;
}

/// How often the interval holds the true ratio of 1.2, among skewed values.
double coverage(int runs_before, int runs_after, int samples) {
  std::mt19937_64 random(7);
  const auto side = [&](int runs, double scale) {
    std::vector<Samples> made(static_cast<std::size_t>(runs), Samples(static_cast<std::size_t>(samples)));
    for (Samples& run : made) {
      for (Sample& sample : run) {
        sample.value = scale * std::lognormal_distribution(0.0, 0.3)(random);
      }
    }
    return made;
  };
  constexpr int kTrials = 1500;
  int held = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Interval interval = estimate(side(runs_before, 5), side(runs_after, 6)).interval.value();
    held += interval.low <= 1.2 && 1.2 <= interval.high ? 1 : 0;
  }
  return static_cast<double>(held) / kTrials;
}

TEST(Estimate, IntervalsHoldTheTrueRatioAsOftenAsTheySay) {
  EXPECT_NEAR(coverage(5, 8, 1), 0.95, 0.015);
  EXPECT_NEAR(coverage(4, 1, 1), 0.95, 0.015);
  EXPECT_NEAR(coverage(1, 1, 100), 0.96, 0.02);
  EXPECT_GE(coverage(1, 1, 6), 0.95);
}

// The logarithms have variances of 1, so this is Student's t with 4 degrees of freedom, which tables give as 2.776445.
TEST(Estimate, RepeatsGiveWelchsIntervalOnTheLogarithms) {
  const double e = std::exp(1.0);
  const Estimate found = estimate(runs_of({1, e, e * e}), runs_of({e, e * e, e * e * e}));
  EXPECT_NEAR(found.ratio, e, 1e-12);
  EXPECT_NEAR(std::log(found.interval.value().high), 1 + 2.776445 * std::sqrt(2.0 / 3), 1e-6);
  EXPECT_EQ(found.basis, Basis::kRepeats);
  EXPECT_FALSE(found.runs_are_apart);
}

TEST(Estimate, ATallyCountsAsSoManySamples) {
  const std::vector<Samples> tallied{{{3, 2}, {1, 4}, {2, 2}}};
  const std::vector<Samples> listed{{{1}, {1}, {1}, {1}, {2}, {2}, {3}, {3}}};
  const Estimate found = estimate(tallied, listed);
  EXPECT_EQ(found.before, 1.5);
  EXPECT_EQ(found.after, 1.5);
  EXPECT_EQ(found.interval.value().high, estimate(listed, listed).interval.value().high);
}

TEST(Estimate, GivesNoIntervalWithoutGrounds) {
  const std::vector<Samples> five{{{1}, {2}, {3}, {4}, {5}}};
  EXPECT_FALSE(estimate(five, five).interval);
  EXPECT_FALSE(estimate(runs_of({1, 2}), runs_of({1})).interval);
  const Estimate with_zero = estimate(runs_of({0, 2}), runs_of({3, 5}));
  EXPECT_FALSE(with_zero.interval);
  EXPECT_EQ(with_zero.ratio, 4);
  EXPECT_TRUE(std::isnan(estimate(runs_of({-1}), runs_of({1})).ratio));
  EXPECT_EQ(estimate(runs_of({0}), runs_of({0})).ratio, 1);
}

}  // namespace
}  // namespace parlance::compare

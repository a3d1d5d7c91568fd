#include "runtime/log/aggregates.h"

#include <cmath>
#include <limits>

#include "tests/unit/log/log_fixture.h"

namespace parlance::log {
namespace {

using enum Aggregate;
using testing::ElementsAre;
using testing::IsNan;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

/// One value at a time, since no result may depend on how they are batched.
std::vector<double> cells(Aggregate aggregate, const std::vector<double>& values, double rank = 0) {
  Accumulator accumulator(aggregate, rank);
  for (const double& value : values) {
    accumulator.add({&value, 1});
  }
  return accumulator.cells();
}

double cell(Aggregate aggregate, const std::vector<double>& values, double rank = 0) {
  return cells(aggregate, values, rank).at(0);
}

TEST(Aggregates, FollowTheirDefinitions) {
  const std::vector<double> values{8, 1, 4, 2};
  EXPECT_EQ(cells(kAllData, values), values);
  EXPECT_EQ(cell(kMean, values), 3.75);
  EXPECT_EQ(cell(kHarmonicMean, values), 4 / 1.875);
  EXPECT_DOUBLE_EQ(cell(kGeometricMean, values), std::sqrt(8));
  EXPECT_EQ(cell(kMedian, values), 3);
  EXPECT_EQ(cell(kMedian, {9, 1, 5}), 5);
  EXPECT_EQ(cell(kMedianAbsoluteDeviation, values), 1.5);
  EXPECT_EQ(cell(kVariance, values), 28.75 / 3);
  EXPECT_EQ(cell(kVariance, {5}), 0);
  EXPECT_EQ(cell(kStandardDeviation, values), std::sqrt(28.75 / 3));
  EXPECT_EQ(cell(kSum, values), 15);
  EXPECT_EQ(cell(kMinimum, values), 1);
  EXPECT_EQ(cell(kMaximum, {-3, -1, -2}), -1);
  EXPECT_EQ(cell(kFinal, values), 2);
  EXPECT_EQ(cell(kOnlyValue, {7, 7}), 7);
  EXPECT_EQ(cell(kPercentile, values, 0), 1);
  EXPECT_EQ(cell(kPercentile, values, 75), 5);
  EXPECT_EQ(cell(kPercentile, values, 100), 8);
  EXPECT_THAT(cells(kHistogram, {6, -0.0, 6, 0}), ElementsAre(0, 2, 6, 2));
  EXPECT_THAT(aggregate_labels(kPercentile, 22.5), ElementsAre("22th percentile"));
}

TEST(Aggregates, KeepTheirPrecision) {
  EXPECT_EQ(cell(kSum, {1e16, 1, -1e16}), 0) << "sums run in logged order";
  EXPECT_EQ(cell(kVariance, {1e9 + 1, 1e9 + 2, 1e9 + 3}), 1);
  EXPECT_NEAR(cell(kGeometricMean, std::vector<double>(5000, 3e300)) / 3e300, 1, 1e-13);
  EXPECT_NEAR(cell(kGeometricMean, std::vector<double>(5000, 3e-300)) / 3e-300, 1, 1e-13);
  EXPECT_EQ(cell(kGeometricMean, {-1e308}), -1e308);
  EXPECT_EQ(cell(kGeometricMean, {-2, -8}), 4);
  EXPECT_THAT(cell(kGeometricMean, {-2, 8}), IsNan());
  EXPECT_EQ(cell(kMedian, {1.5e308, 1.5e308}), 1.5e308);
  EXPECT_EQ(cell(kPercentile, {1, 2, kInfinity}, 50), 2);
  EXPECT_EQ(cell(kPercentile, {-kInfinity, 2}, 50), -kInfinity);
}

TEST(Aggregates, NeverDropANan) {
  for (const Aggregate aggregate : {kMean, kHarmonicMean, kGeometricMean, kMedian, kMedianAbsoluteDeviation, kVariance,
                                    kStandardDeviation, kSum, kMinimum, kMaximum, kPercentile}) {
    for (const auto& values : std::vector<std::vector<double>>{{kNan}, {kNan, 1, 2}, {1, kNan, 2}, {1, 2, kNan}}) {
      EXPECT_THAT(cell(aggregate, values), IsNan()) << aggregate_labels(aggregate, 0)[0];
    }
  }
  EXPECT_THAT(cells(kHistogram, {kNan, 1, kNan}), ElementsAre(1, 1, IsNan(), 2));
  EXPECT_THAT(cell(kOnlyValue, {kNan, kNan}), IsNan());
  EXPECT_THAT([] { cell(kOnlyValue, {kNan, 1}); }, fails_with("both nan and 1"));
}

TEST(Aggregates, RefuseWhatIsUndefined) {
  EXPECT_THAT([] { cell(kOnlyValue, {1, 1, 2, 1, 3}); }, fails_with("both 1 and 2"));
  EXPECT_THAT([] { cell(kHarmonicMean, {1, 0}); }, fails_with("harmonic mean"));
  EXPECT_THAT([] { cell(kGeometricMean, {0, 1}); }, fails_with("geometric mean"));
  for (const double rank : {-1.0, 100.5, kNan}) {
    EXPECT_THAT([rank] { cell(kPercentile, {1}, rank); }, fails_with("between 0 and 100"));
  }
}

}  // namespace
}  // namespace parlance::log

#include "runtime/log/until.h"

#include <cmath>
#include <numeric>
#include <random>

#include "tests/unit/log/log_fixture.h"

namespace parlance::log {
namespace {

using Until = LogTest;

TEST(MedianInterval, HasTheRanksThatPascalsTriangleGives) {
  std::vector<unsigned __int128> row{1};
  for (std::size_t count = 1; count <= 120; ++count) {
    row.push_back(0);
    std::adjacent_difference(row.begin(), row.end(), row.begin(), std::plus());
    std::size_t rank = 0;
    for (auto tail = row[0]; 40 * tail <= static_cast<unsigned __int128>(1) << count; tail += row[rank]) {
      ++rank;
    }
    EXPECT_EQ(median_interval_rank(count), rank) << count;
  }
}

// From sums of binomial coefficients in Python's unbounded integers.
TEST(MedianInterval, StaysExactForManyValues) {
  EXPECT_EQ(median_interval_rank(0), 0);
  EXPECT_EQ(median_interval_rank(1000), 469);
  EXPECT_EQ(median_interval_rank(1024), 481);
  EXPECT_EQ(median_interval_rank(65536), 32517);
  EXPECT_EQ(median_interval_rank(100000), 49690);
}

TEST(MedianInterval, IsMeasuredAtItsFurtherEnd) {
  std::vector<double> values(32);
  std::iota(values.begin(), values.end(), 1);
  std::ranges::transform(values, values.begin(), [](double value) { return value * value; });
  std::ranges::shuffle(values, std::mt19937(1));
  // From the 10th value to the 23rd, around the mean of the 16th and the 17th.
  EXPECT_DOUBLE_EQ(median_uncertainty(values), 100 * (529 - 272.5) / 272.5);
  std::ranges::transform(values, values.begin(), std::negate());
  EXPECT_DOUBLE_EQ(median_uncertainty(values), 100 * (529 - 272.5) / 272.5);
  values[3] = std::nan("");
  EXPECT_TRUE(std::isinf(median_uncertainty(values)));
  EXPECT_EQ(median_uncertainty(std::vector<double>(6, 0)), 0);
  EXPECT_TRUE(std::isinf(median_uncertainty(std::vector<double>(5, 1))));
}

TEST(UntilLoop, IsTestedAtEachDoublingAndAtItsLimit) {
  const auto tests = [](Int limit) {
    std::vector<Int> done{next_test(0, limit)};
    while (done.back() < limit) {
      done.push_back(next_test(done.back(), limit));
    }
    return done;
  };
  EXPECT_THAT(tests(300), testing::ElementsAre(32, 64, 128, 256, 300));
  EXPECT_THAT(tests(65), testing::ElementsAre(32, 64, 65));
  EXPECT_THAT(tests(7), testing::ElementsAre(7));
  EXPECT_EQ(tests(INT64_MAX).size(), 59);
}

TEST(UntilLoop, WaitsForTheLeastCertainProcessor) {
  const Vote certain = vote_on(std::vector<double>(32, 5));
  const Vote to_ten_percent = vote_on({9, 10, 10, 10, 10, 11});
  EXPECT_TRUE(ends_loop(std::min(certain, vote_on({})), 1));
  EXPECT_FALSE(ends_loop(std::min({certain, to_ten_percent, vote_on({})}), 9.9));
  EXPECT_TRUE(ends_loop(std::min(certain, to_ten_percent), 10));
}

TEST_F(Until, WatchesOneRunOfTheLoopWhateverIsAggregated) {
  ProcessorLog log = open();
  const ColumnSpec watched{.aggregate = Aggregate::kMean, .heading = "w", .is_watched = true};
  for (int i = 0; i < 600; ++i) {
    log.add(watched, i);
    log.add({1, Aggregate::kSum, "other"}, i);
  }
  log.compute_aggregates();
  EXPECT_FALSE(ends_loop(log.vote(), 5));
  log.end_until({1, {3, 4}, "w", 5, 600, log.vote()});
  EXPECT_EQ(log.vote(), kAbstention);
  for (int i = 0; i < 32; ++i) {
    log.add(watched, 7);
    log.add({1, Aggregate::kSum, "other"}, i);
  }
  log.end_until({1, {3, 4}, "w", 5, 32, log.vote()});
  log.finish();

  EXPECT_THAT(text(),
              testing::HasSubstr("# Until loop 1 run 2: 32 iterations; bound met; wanted 5 percent; known to 0"));
  const UntilLoop loop = read().until_loops.at(0);
  EXPECT_EQ(std::tie(loop.heading, loop.line, loop.column, loop.runs, loop.runs_met, loop.iterations),
            std::tuple("w", 3U, 4U, 2, 1, 632));
  EXPECT_FALSE(loop.listed.at(0).met);
  EXPECT_THAT(read().tables[0].columns[0].values, testing::ElementsAre(299.5, 7));
}

TEST(UntilLoop, ListsOnlySoManyRunsButStillALateMiss) {
  UntilLoops loops;
  for (Int run = 1; run <= 100'000; ++run) {
    loops.note({.percent = 1, .iterations = 32, .least = vote_on(std::vector<double>(run < 90'000 ? 6 : 1, 1))});
  }
  const UntilLoop loop = loops.all().at(0);
  EXPECT_EQ(loop.runs_met, 89'999);
  EXPECT_EQ(loop.listed.size(), 128);
  EXPECT_EQ(loop.listed[64].number, 90'000);
}

}  // namespace
}  // namespace parlance::log

#include <cmath>

#include "tests/unit/log/log_fixture.h"

namespace parlance::log {
namespace {

using enum Aggregate;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Tables = LogTest;

TEST_F(Tables, PadShortColumnsAtTheBottom) {
  ProcessorLog log = open();
  for (const double k : {2, 6, 2}) {
    log.add({0, kMean, "M"}, k);
    log.add_constant({1, kHistogram, "H"}, k);
    log.add({2, kAllData, "Q"}, k / 4);
  }
  log.finish();
  EXPECT_EQ(data(), R"x("M","H","H","Q"
"(mean)","(hist. values)","(hist. tallies)","(all data)"
3.333333333,2,2,0.5
,6,1,1.5
,,,0.5
)x");
}

TEST_F(Tables, HoldOnlyTheColumnsReachedInSourceOrder) {
  ProcessorLog log = open();
  log.end_table();
  log.add({5, kSum, "late"}, 1);
  log.compute_aggregates();
  log.compute_aggregates();
  EXPECT_EQ(data(), "\"late\"\n\"(sum)\"\n1\n");
  log.add({5, kSum, "late"}, 2);
  log.add({2, kPercentile, "", 90}, 3);
  log.end_table();
  log.end_table();
  log.add({5, kFinal, "next"}, 4);
  log.end_table();
  log.finish();
  EXPECT_EQ(data(), "\"\",\"late\"\n\"(90th percentile)\",\"(sum)\"\n3,1\n,2\n\n\"next\"\n\"(final)\"\n4\n");
}

TEST_F(Tables, TakeMoreValuesThanTheirBuffersHold) {
  ProcessorLog log = open();
  for (int i = 1; i <= 10001; ++i) {
    log.add_constant({0, kSum, "s"}, i);
    log.add_constant({1, kMedian, "m"}, 10002 - i);
  }
  log.finish();
  EXPECT_THAT(data(), testing::EndsWith("\n50015001,5001\n"));
}

TEST_F(Tables, RefuseAChangedHeadingOrRank) {
  ProcessorLog log = open();
  log.add({0, kPercentile, "a", 10}, 1);
  EXPECT_THAT([&] { log.add({0, kPercentile, "b", 10}, 1); }, fails_with("\"a\" became \"b\""));
  EXPECT_THAT([&] { log.add({0, kPercentile, "a", 10.1}, 1); }, fails_with("10 became 10.1"));
}

TEST_F(Tables, KeepTheOtherColumnsWhenAnAggregateFails) {
  ProcessorLog log = open();
  for (const double value : {1, 2}) {
    log.add({0, kSum, "fine"}, value);
    log.add({1, kOnlyValue, "size"}, value);
  }
  EXPECT_THAT([&] { log.compute_aggregates(); },
              testing::Throws<ColumnError>(testing::Property(&ColumnError::column_id, 1)));
  log.add({0, kSum, "fine"}, 9);
  log.add({2, kHarmonicMean, "zero"}, 0);
  log.finish("first line\nsecond line", {{"Extra", "entry"}});
  log.finish();
  EXPECT_THAT(data(), testing::EndsWith("\n3,,\n9,,\n"));
  EXPECT_EQ(read().abort_message, "first line\nsecond line");
  EXPECT_EQ(read().find("Extra"), "entry");
  EXPECT_THAT(read().warnings, Contains(HasSubstr("harmonic mean")));
}

TEST_F(Tables, DoNotEndNormallyIfTheLastAggregateFails) {
  ProcessorLog log = open();
  log.add({0, kGeometricMean, "g"}, 0);
  EXPECT_THAT([&] { log.finish(); }, fails_with("column \"g\""));
  EXPECT_EQ(read().ending, results::Ending::kAborted);
}

TEST_F(Tables, WarnOnceOfValuesThatAreNotFinite) {
  ProcessorLog log = open();
  for (int round = 0; round < 2; ++round) {
    log.add({0, kMinimum, "hidden by the aggregate"}, INFINITY);
    log.add({0, kMinimum, "hidden by the aggregate"}, 1);
    log.add({1, kGeometricMean, "made by it"}, -1);
    log.add({1, kGeometricMean, "made by it"}, 1);
    log.add({2, kMaximum, "only large"}, 1e308);
    log.add({2, kMaximum, "only large"}, 1e308);
    log.end_table();
  }
  EXPECT_THAT(log.take_new_warnings(), ElementsAre(HasSubstr("value inf"), HasSubstr("value nan")));
  EXPECT_THAT(log.take_new_warnings(), ElementsAre());
  EXPECT_TRUE(log.warn("mine"));
  EXPECT_FALSE(log.warn("mine"));
  log.add({0, kAllData, "first"}, -NAN);
  log.finish();
  EXPECT_THAT(data(), testing::EndsWith("\nnan\n"));
  EXPECT_THAT(read().warnings, ElementsAre(HasSubstr("hidden by"), HasSubstr("made by it"), "mine", HasSubstr("first"),
                                           HasSubstr("misread")));
}

TEST_F(Tables, ShowUnfinishedValuesAtCheckpointsWithoutDisturbingThem) {
  set_variable("NCPTL_CHECKPOINT", "2");
  ProcessorLog log = open();
  log.add({0, kMean, "m"}, 1);
  EXPECT_TRUE(log.checkpoint_if_due(5));
  EXPECT_EQ(data(), "\"m\"\n\"(mean)\"\n1\n");
  log.add({0, kMean, "m"}, 2);
  EXPECT_FALSE(log.checkpoint_if_due(2'000'000'004));
  EXPECT_TRUE(log.checkpoint_if_due(2'000'000'005));
  EXPECT_EQ(data(), "\"m\"\n\"(mean)\"\n1.5\n");
  log.add({0, kMean, "m"}, 6);
  log.finish();
  EXPECT_EQ(data(), "\"m\"\n\"(mean)\"\n3\n");

  set_variable("NCPTL_CHECKPOINT", "0");
  EXPECT_FALSE(open().checkpoint_if_due(5));
  EXPECT_EQ(read().find("Log-file checkpointing interval"), "infinite");
}

}  // namespace
}  // namespace parlance::log

#include "tools/results/meaning.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace parlance::results {
namespace {

using testing::ElementsAre;

TEST(Meaning, AHeadingTellsWhichWayIsBetterOrNothing) {
  for (const char* heading :
       {"Latency (us)", "1/2 RTT (usecs)", "Step (µs)", "Time per message", "ns/byte", "Bit errors", "Lost (%)"}) {
    EXPECT_EQ(better_for(heading), Better::kLower) << heading;
  }
  for (const char* heading : {"Bandwidth (MB/s)", "B/us", "Messages per second", "Gbps", "Efficiency (%)", "BW"}) {
    EXPECT_EQ(better_for(heading), Better::kHigher) << heading;
  }
  for (const char* heading : {"Bytes", "Task's peer", "Errors/s", "Overlap time", "Score", ""}) {
    EXPECT_EQ(better_for(heading), Better::kUnknown) << heading;
  }
}

TEST(Meaning, KeysAreWhatTheProgramVaried) {
  const Column size{"Bytes", "all data", {1, 2}};
  const Column time{"Time (us)", "only value", {3, 4}};
  const Column score{"Score", "all data", {5, 6}};
  const Column window{"Window", "only value", {7, 8}};
  EXPECT_THAT(key_columns({{size, time, score, window}}), ElementsAre(true, false, false, true));
  EXPECT_THAT(key_columns({{size, score}}), ElementsAre(true, false));
  EXPECT_THAT(key_columns({{window}}), ElementsAre(false));
  EXPECT_THAT(key_columns({{{"Score", "all data", {0.5}}, time}}), ElementsAre(false, false));
  EXPECT_THAT(key_columns({{window, {"Window", "sum across tasks of only value", {9, 9}}}}), ElementsAre(false, false));
}

}  // namespace
}  // namespace parlance::results

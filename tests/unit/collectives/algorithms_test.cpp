#include "runtime/collectives/algorithms.h"

#include <gtest/gtest.h>

#include "runtime/values/error.h"
#include "tests/unit/collectives/steps.h"

namespace parlance::collectives {
namespace {

using enum Algorithm;

TEST(Choices, TakeListsAndTheLastWordHolds) {
  Choices choices;
  choices.add("broadcast=split,scan=doubling,allreduce=ring", true);
  choices.add("broadcast=chain:5,allreduce=native", true);
  EXPECT_EQ(choices.of(Kind::kBroadcast), (Choice{kChain, 5}));
  EXPECT_EQ(choices.of(Kind::kScan), Choice{kDoubling});
  EXPECT_EQ(choices.of(Kind::kAllreduce), Choice{kNative});
  EXPECT_EQ(choices.of(Kind::kReduce), std::nullopt);
}

TEST(Choices, SayWhatIsWrongAndWhatIsAllowed) {
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"", "needs KIND=ALGORITHM"},
           {"reduce=levels,", "needs KIND=ALGORITHM"},
           {"bcast=split", "no kind \"bcast\"; the kinds are broadcast, reduce, "},
           {"reduce=ring", "no reduce algorithm \"ring\"; choose from levels, binomial"},
           {"barrier=native", "\"native\" without MPI; choose from dissemination"},
           {"broadcast=split:4", "only chain and pipe-grid"},
           {"broadcast=chain:0", "from 1 to 1048576, but was given \"0\""},
           {"broadcast=chain:", "from 1 to"},
           {"broadcast=pipe-grid:4x", "\"4x\""},
           {"broadcast=chain:99999999999", "from 1 to"},
       }) {
    try {
      Choices().add(text, false);
      ADD_FAILURE() << text << " was accepted";
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(message), std::string::npos) << error.what();
    }
  }
}

TEST(Defaults, FollowTheNetwork) {
  const auto broadcast = [](const Layout& layout, Int bytes) {
    return default_choice(Kind::kBroadcast, layout, bytes, 1000).algorithm;
  };
  EXPECT_EQ(broadcast(mesh({4, 4}), 8), kSplit);
  EXPECT_EQ(broadcast(torus({4, 4}), 8), kSplitDims);
  EXPECT_EQ(broadcast(torus({2, 2}), 8), kSplit);
  EXPECT_EQ(broadcast(torus({4, 4}), 1 << 20), kScatterCollect);
  EXPECT_EQ(broadcast(mesh({2}), 1 << 20), kSplit);
  EXPECT_EQ(broadcast(Layout::switched(std::array{4, 4}), 1 << 20), kSplit);
  EXPECT_EQ(default_choice(Kind::kReduce).algorithm, kLevels);
  EXPECT_EQ(default_choice(Kind::kAllreduce).algorithm, kLevels);
  EXPECT_EQ(default_choice(Kind::kAllgather).algorithm, kRing);
}

TEST(Schedules, RefuseWhatCannotBe) {
  EXPECT_THROW(Schedule(mesh({4}), {Kind::kReduce, {kChain}}), Error);
  EXPECT_THROW(Schedule(mesh({4}), {Kind::kAlltoall, {kPairwise}, 0, Int{1} << 61}), Error);
  EXPECT_THROW(mesh({1 << 16, 1 << 16}), Error);
  EXPECT_THROW(Layout::of_hosts({}), Error);
}

}  // namespace
}  // namespace parlance::collectives

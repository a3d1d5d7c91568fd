// Who sends to whom, and how long that takes where the network has no contention.

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "tests/unit/collectives/steps.h"

namespace parlance::collectives {
namespace {

using enum Algorithm;
using enum Kind;

/// In nanoseconds. Sends are eager, and a member's messages leave one after another.
Int loggp_time(const Layout& layout, const Call& call) {
  constexpr Int kSendOverhead = 100'000;
  constexpr Int kPerByteSent = 10;
  constexpr Int kPerByteCombined = 2;
  struct Clock {
    Int now = 0;
    std::size_t at = 0;
    bool has_sent = false;
  };
  const Steps steps = steps_of(layout, call);
  std::vector<Clock> clocks(steps.size());
  std::map<std::pair<Member, Member>, std::deque<Int>> arrivals;
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (Member member = 0; member < layout.members(); ++member) {
      for (Clock& clock = clocks[member]; clock.at < steps[member].size(); ++clock.at) {
        const Step& step = steps[member][clock.at];
        if (step.send && !std::exchange(clock.has_sent, true)) {
          clock.now += kSendOverhead + step.send.size * kPerByteSent;
          arrivals[{member, step.send.peer}].push_back(clock.now);
          has_moved = true;
        }
        if (step.receive) {
          std::deque<Int>& waiting = arrivals[{step.receive.peer, member}];
          if (waiting.empty()) {
            break;
          }
          clock.now = std::max(clock.now, waiting.front()) + step.bytes_combined() * kPerByteCombined;
          waiting.pop_front();
        }
        clock.has_sent = false;
      }
    }
  }
  return std::ranges::max(clocks, {}, &Clock::now).now;
}

TEST(Times, MatchTheReferenceModel) {
  struct Row {
    Kind kind;
    Algorithm algorithm;
    std::array<Int, 4> nanoseconds;
  };
  const std::array layouts{mesh({16, 8}), mesh({16, 8}), mesh({6, 5}), torus({4, 4, 4})};
  const std::array<Int, 4> sizes{1024, 1048576, 240000, 65536};
  for (const Row& row : std::initializer_list<Row>{
           {kBroadcast, kBinomialNear, {771'680, 74100'320, 12500'000, 4532'160}},
           {kBroadcast, kBinomialFar, {771'680, 74100'320, 12500'000, 4532'160}},
           {kBroadcast, kSplit, {771'680, 74100'320, 12500'000, 4532'160}},
           {kBroadcast, kSplitDims, {771'680, 74100'320, 15000'000, 4532'160}},
           {kBroadcast, kChain, {14290'880, 107261'120, 11000'000, 10994'880}},
           {kBroadcast, kPipeGrid, {5233'280, 39278'720, 9750'000, 7611'840}},
           {kBroadcast, kScatterCollect, {2920'320, 23707'680, 6140'000, 2790'240}},
           {kReduce, kBinomial, {786'016, 88780'384, 12400'000, 5318'592}},
           {kReduce, kLevels, {786'016, 88780'384, 12400'000, 5318'592}},
           {kAllreduce, kLevels, {1557'696, 162880'704, 27400'000, 9850'752}},
           {kAllreduce, kDoubling, {786'016, 88780'384, 17400'000, 5318'592}},
           {kAllreduce, kRing, {25422'352, 48288'448, 10904'000, 14019'264}},
           {kAllreduce, kRingDims, {4422'352, 27288'448, 6904'000, 3219'264}},
           {kScan, kDoubling, {786'016, 88780'384, 14900'000, 5318'592}},
           {kBarrier, kDissemination, {700'000, 700'000, 500'000, 600'000}},
           {kAllgather, kRing, {12710'160, 23103'840, 5220'000, 6945'120}},
           {kAllgather, kBruck, {710'160, 11103'840, 2820'000, 1245'120}},
           {kAlltoall, kPairwise, {12710'160, 23103'840, 5220'000, 6945'120}},
       }) {
    for (std::size_t column = 0; column < layouts.size(); ++column) {
      const Int blocks = row.kind == kAllgather || row.kind == kAlltoall ? layouts[column].members() : 1;
      EXPECT_EQ(loggp_time(layouts[column], {row.kind, {row.algorithm, 16}, 0, sizes[column] / blocks}),
                row.nanoseconds[column])
          << name_of(row.kind) << "=" << name_of(Choice{row.algorithm}) << ", column " << column;
    }
  }
}

TEST(Times, TheDefaultBroadcastChangesWhereTheOtherBecomesFaster) {
  constexpr double kStartupBytes = 10'000;
  const Layout layout = mesh({16, 8});
  EXPECT_NEAR(broadcast_crossover(layout, kStartupBytes), 43863, 0.5);
  EXPECT_NEAR(broadcast_crossover(mesh({32, 16}), kStartupBytes), 65678, 0.5);
  EXPECT_EQ(loggp_time(layout, {kBroadcast, default_choice(kBroadcast, layout, 43776, kStartupBytes), 0, 43776}),
            3764'320);
  EXPECT_EQ(loggp_time(layout, {kBroadcast, default_choice(kBroadcast, layout, 43904, kStartupBytes), 0, 43904}),
            3771'220);
}

std::string sends_of(const Layout& layout, const Call& call) {
  std::string text;
  for (Member member = 0; const std::vector<Step>& steps : steps_of(layout, call)) {
    for (const Step& step : steps) {
      text += step.send ? std::to_string(member) + ">" + std::to_string(step.send.peer) + " " : "";
    }
    ++member;
  }
  return text;
}

TEST(Split, HandsEachHalfToItsNearestMember) {
  EXPECT_EQ(sends_of(mesh({6}), {kBroadcast, {kSplit}}), "0>3 0>2 0>1 3>5 3>4 ");
  EXPECT_EQ(sends_of(mesh({6}), {kBroadcast, {kSplit}, 5}), "1>0 2>1 4>3 5>2 5>4 ");
}

TEST(Split, ListsAMeshWithItsFirstDimensionMostSignificant) {
  EXPECT_EQ(sends_of(mesh({2, 2}), {kBroadcast, {kSplit}}), "0>1 0>2 1>3 ");
  EXPECT_EQ(sends_of(mesh({2, 2}, 2), {kBroadcast, {kSplit}}), "0>2 0>4 0>1 2>6 2>3 4>5 6>7 ");
}

Int messages_between(const std::vector<std::int32_t>& hosts, const Steps& steps) {
  Int count = 0;
  for (std::size_t member = 0; member < steps.size(); ++member) {
    count += std::ranges::count_if(
        steps[member], [&](const Step& step) { return step.send && hosts[step.send.peer] != hosts[member]; });
  }
  return count;
}

TEST(Levels, SendOneMessageEachWayForEachHostButOne) {
  for (const std::vector<std::int32_t>& hosts : std::initializer_list<std::vector<std::int32_t>>{
           {0, 0, 1, 1, 2, 2, 3, 3}, {0, 1, 2, 3, 0, 1, 2, 3}, {5, 9, 9, 2, 5, 9, 7, 9, 2, 9, 9}}) {
    const Layout layout = Layout::of_hosts(hosts);
    EXPECT_EQ(messages_between(hosts, steps_of(layout, {kAllreduce, {kLevels}})), 6);
    for (Member root = 0; root < layout.members(); ++root) {
      EXPECT_EQ(messages_between(hosts, steps_of(layout, {kReduce, {kLevels}, root})), 3);
      EXPECT_EQ(messages_between(hosts, steps_of(layout, {kBroadcast, {kSplitDims}, root})), 3);
    }
  }
  std::vector<std::int32_t> nodes(128);
  std::ranges::generate(nodes, [member = 0]() mutable { return member++ / 8; });
  EXPECT_EQ(messages_between(nodes, steps_of(mesh({4, 4}, 8), {kAllreduce, {kLevels}})), 30);
}

TEST(Cursor, WalksAnyMemberOfAHugeCollective) {
  static_assert(std::is_trivially_copyable_v<Cursor> && sizeof(Cursor) <= 12);
  const Layout layout = torus({1024, 1024, 1024});
  const Int bytes = Int{1} << 62;
  const Schedule schedule(layout, {kAllreduce, {kRingDims}, 0, bytes, 8});
  Cursor cursor{layout.members() - 1};
  Int steps = 0;
  Int combined = 0;
  while (const std::optional<Step> step = schedule.next(cursor)) {
    ++steps;
    combined += step->bytes_combined();
  }
  EXPECT_EQ(steps, 6 * 1023);
  EXPECT_EQ(combined, bytes - bytes / layout.members());
}

}  // namespace
}  // namespace parlance::collectives

// Collectives, names, shared tables and loops with UNTIL, on a machine.

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/unit/interpret/additions_generator.h"
#include "tests/unit/interpret/support.h"
#include "tests/unit/timed/support.h"

namespace parlance::network {
namespace {

using interpret::faults_of;
using interpret::Minutes;
using interpret::Outcome;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Time kAlpha = 100 * kMicrosecond;
constexpr Time kBeta = 10'000;
constexpr Time kGamma = 2000;
constexpr Figures kPlain{.send_overhead = kAlpha, .combine_per_byte = kGamma, .bandwidth = 100'000'000};
constexpr std::array kModels{Model::kWormhole, Model::kMaxMin, Model::kLogGp};

Machine busy_machine(int variant) {
  return {{.send_overhead = 300'000,
           .receive_overhead = 200'000,
           .combine_per_byte = 7,
           .touch_per_byte = 3,
           .latency = 500'000,
           .hop_latency = 40'000,
           .local_latency = 90'000,
           .bandwidth = 70'000'000,
           .tasks_per_node = 1 + variant % 2,
           .eager_limit = variant % 5 * Int{500}},
          parse_shape("ring:5")};
}

Time last_finish(const Outcome& outcome) {
  EXPECT_EQ(faults_of(outcome), "");
  return std::ranges::max(outcome.finish_times);
}

Time time_of(const std::string& source, const Figures& figures = kPlain, const char* choice = "scan=doubling") {
  collectives::Choices choices;
  choices.add(choice, false);
  return last_finish(simulate(source, {figures, parse_shape("ring:8")}, {}, Model::kLogGp, choices));
}

TEST(NewCollectives, TakeWhatTheirFormulasSay) {
  constexpr Time kBlock = 1000 * kBeta;
  EXPECT_EQ(time_of("All tasks gather a 1000 byte message to task 0"), 3 * kAlpha + 7 * kBlock);
  EXPECT_EQ(time_of("Task 0 scatters a 1000 byte message to all tasks"), 3 * kAlpha + 7 * kBlock);
  EXPECT_EQ(time_of("All tasks gather a 1000 byte message to all tasks"), 7 * (kAlpha + kBlock));
  EXPECT_EQ(time_of("All tasks gather a 1000 byte message to all tasks", kPlain, "allgather=bruck"),
            3 * kAlpha + 7 * kBlock);
  EXPECT_EQ(time_of("All tasks exchange 2 1000 byte messages"), 14 * (kAlpha + kBlock));
  EXPECT_EQ(time_of("All tasks scan 1000 bytes"), 3 * (kAlpha + kBlock + 1000 * kGamma));
  EXPECT_EQ(time_of("All tasks reduce and scatter 2000 integers"), 7 * (kAlpha + kBlock + 1000 * kGamma));
  EXPECT_EQ(time_of("All tasks t gather a 1000*t byte message to task 0"), kAlpha + 7 * kBlock);
  EXPECT_EQ(time_of("Task 0 scatters a 1000*r byte message to all tasks r"), 7 * kAlpha + 28 * kBlock);
  EXPECT_EQ(time_of("All tasks t grouped by t/4 synchronize"), 2 * kAlpha);
}

TEST(NewCollectives, ChargeForVerifyingWhatEachMemberHolds) {
  const auto extra = [](const std::string& before, const std::string& after) {
    const Figures figures{.touch_per_byte = kMicrosecond, .bandwidth = INT64_MAX};
    return (time_of(before + " with verification " + after, figures) - time_of(before + " " + after, figures)) /
           kMicrosecond;
  };
  EXPECT_EQ(extra("All tasks gather a 10 byte message", "to task 0"), 10 + 80);
  EXPECT_EQ(extra("All tasks exchange a 10 byte message", ""), 80 + 80);
  EXPECT_EQ(extra("All tasks reduce and scatter 9 doublewords", ""), 72 + 16);
  EXPECT_EQ(extra("All tasks asynchronously scan 10 bytes",
                  "then all tasks compute for 50 microseconds then all tasks await completion"),
            10 + 10);
}

TEST(PendingCollectives, OverlapWorkAndSharePorts) {
  const Time alone = 3 * (kAlpha + 100'000 * (kBeta + kGamma));
  const auto beside = [](const std::string& statement) {
    return time_of(
        "All tasks asynchronously reduce 25000 floats then " + statement + " then all tasks await completion", kPlain,
        "allreduce=doubling");
  };
  EXPECT_EQ(beside("all tasks compute for 1 millisecond"), alone);
  EXPECT_EQ(beside("all tasks compute for 9 milliseconds"), 9000 * kMicrosecond);
  // The message takes the port after the first step, and the second step waits for it.
  EXPECT_EQ(beside("all tasks t asynchronously send a 500000 byte message to task t xor 1"),
            alone + 500'000 * kBeta - 100'000 * kGamma - kAlpha);
}

TEST(PendingCollectives, HoldTheirBuffersUntilTheirOwnAwait) {
  const auto bytes_touched = [](const std::string& awaited) {
    const std::string source =
        "All tasks asynchronously reduce 10 bytes named \"a\" then all tasks asynchronously synchronize named \"b\" "
        "then all tasks await completion of \"" +
        awaited +
        "\" then all tasks asynchronously reduce 100 bytes then "
        "all tasks await completion then all tasks touch all message buffers";
    return time_of(source, {.touch_per_byte = kMicrosecond, .bandwidth = INT64_MAX}) / kMicrosecond;
  };
  EXPECT_EQ(bytes_touched("a"), 200);
  EXPECT_EQ(bytes_touched("b"), 220);
}

TEST(PendingCollectives, AwaitedAtOnceTakeAsLongAsBlockingOnes) {
  test::Generator one(3);
  test::Generator other(3);
  for (int i = 0; i < 150 && !HasFailure(); ++i) {
    const std::string skew = "All tasks t compute for (7*t) mod 5 microseconds then ";
    const std::string blocking = skew + interpret::any_collective(one, "", "");
    const std::string pending =
        skew + interpret::any_collective(other, "asynchronously", "named \"a\"") + " then all tasks await completion";
    const Model model = kModels[static_cast<std::size_t>(i % 3)];
    EXPECT_EQ(simulate(pending, busy_machine(i), {}, model).finish_times,
              simulate(blocking, busy_machine(i), {}, model).finish_times)
        << pending;
  }
}

TEST(PendingCollectives, OutlastThePiecesOfALongPlan) {
  // Each takes a send's overhead and a byte's time, and is awaited an iteration later, by when it is over.
  const std::string source =
      "For each i in {1, ..., 20000} { all tasks compute for 200 + i - i microseconds then all tasks await completion "
      "then all tasks asynchronously exchange a 1 byte message } then all tasks await completion";
  EXPECT_EQ(last_finish(simulate(source, {kPlain, parse_shape("line:2")})),
            kMicrosecond * 200 * 20000 + kAlpha + kBeta);
  EXPECT_EQ(last_finish(interpret::run_in_ticks(source, {.tasks = 2})), 3 * 20000);
}

TEST(NamedAwaits, DoNotWaitForTheOthers) {
  Minutes minutes;
  simulate(
      "Task 0 asynchronously sends a 1000 byte message named \"a\" to task 1 then "
      "task 0 asynchronously sends a 100000 byte message named \"b\" to task 1 then "
      "all tasks await completion of \"a\" then task 1 outputs elapsed_usecs and \" \" and bytes_received then "
      "all tasks await completion of \"b\" then task 1 outputs elapsed_usecs and \" \" and bytes_received",
      {kPlain, parse_shape("line:2")}, {.scribe = &minutes});
  EXPECT_THAT(minutes.lines, ElementsAre("110 1000", "1200 101000"));
}

TEST(Overlaps, KeepTheCriticalPathWholeAndEndAsInTicks) {
  test::Generator generator(4);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const std::string source = interpret::kBothNames + interpret::any_overlap(generator, 2) +
                               (i % 4 > 0 ? " then all tasks await completion" : "");
    const Machine machine = busy_machine(i);
    const Outcome outcome =
        simulate(source, machine, {.finds_critical_path = true}, kModels[static_cast<std::size_t>(i % 3)]);
    Time total = 0;
    for (const interpret::PathShare& share : outcome.critical_path) {
      total += share.working + share.overhead + share.travelling + share.queueing;
    }
    EXPECT_EQ(total, std::ranges::max(outcome.finish_times)) << source;
    EXPECT_EQ(outcome.ending, interpret::run_in_ticks(source, {.tasks = std::ssize(outcome.finish_times)}).ending)
        << source;
  }
}

TEST(PendingCollectives, AreNamedInADeadlock) {
  EXPECT_THAT(faults_of(simulate("Task 1 receives a message from task 0 then all tasks asynchronously synchronize then "
                                 "all tasks await completion then task 0 sends a message to unsuspecting task 1",
                                 {kPlain, parse_shape("line:2")})),
              HasSubstr("task 0 awaits an asynchronous synchronization that needs task 1"));
}

TEST(SharedTables, ChangeNoTimeAndComeBeforeLaterValues) {
  const auto run = [](const std::string& across, Minutes& minutes) {
    return simulate(
        "Task 0 computes for 9 microseconds then task 0 sends a 1000 byte message to task 2 then "
        "task 2 logs 1 as \"x\"" +
            across + ". Task 1 sends a 1000 byte message to task 3 then task 1 logs elapsed_usecs as \"y\".",
        {kPlain, parse_shape("line:4")}, {.scribe = &minutes});
  };
  Minutes plain;
  Minutes shared;
  EXPECT_EQ(run(" with the mean across tasks", shared).finish_times, run("", plain).finish_times);
  EXPECT_THAT(shared.lines, ElementsAre("2 logs x 1", "all end", "1 logs y 110", "1 ends"));
}

TEST(UntilLoops, StopAtTheFirstTestThatAllPass) {
  // Task 1's first 20 values are far off, and after the 64th they are too few to widen the interval.
  const auto loop = [](int limit, const char* value) {
    return fmt::format(
        "For at most {} repetitions or until \"x\" is known to 1 percent {{ task 0 sends a message to task 1 then "
        "all tasks t log 5 if t = 0 otherwise {} as \"x\" }}",
        limit, value);
  };
  const Machine machine{kPlain, parse_shape("line:2")};
  const char* const settling = "(1 if msgs_received <= 20 otherwise 9)";
  EXPECT_EQ(simulate(loop(1000, "7"), machine).messages, 32);
  EXPECT_EQ(simulate(loop(1000, settling), machine).messages, 64);
  EXPECT_EQ(simulate(loop(1000, "msgs_received"), machine).messages, 1000);
  EXPECT_EQ(simulate("For 3 repetitions " + loop(50, settling), machine).messages, 50 + 32 + 32);
  Minutes minutes;
  minutes.keeps_logs = false;
  simulate(loop(1000, settling), machine, {.scribe = &minutes});
  EXPECT_THAT(minutes.lines, ElementsAre("64 iterations"));
}

TEST(UntilLoops, TestOffTheClock) {
  const std::string body =
      " { all tasks t compute for t microseconds then task 0 sends a 3000 byte message to task 1 then "
      "task 2 sends a 8 byte message to task 3 then all tasks log elapsed_usecs as \"x\" }";
  for (const Model model : kModels) {
    EXPECT_EQ(
        simulate("For at most 200 repetitions or until \"x\" is known to 1 percent" + body, busy_machine(2), {}, model)
            .finish_times,
        simulate("For 200 repetitions" + body, busy_machine(2), {}, model).finish_times);
  }
}

TEST(Nodes, FollowTheMachineAndTheMapping) {
  const std::string source =
      "Task 0 is assigned to processor 4 then task 1 outputs node_count() and node_of(0) and node_of(3) and node_of(5)";
  Minutes minutes;
  simulate(source, {{.tasks_per_node = 2}, parse_shape("line:4")}, {.tasks = 5, .scribe = &minutes});
  interpret::run_in_ticks(source, {.tasks = 5, .scribe = &minutes});
  EXPECT_THAT(minutes.lines, ElementsAre("321-1", "543-1"));
}

}  // namespace
}  // namespace parlance::network

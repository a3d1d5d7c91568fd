#include <gmock/gmock.h>

#include <algorithm>

#include "backends/interpret/ticks.h"
#include "tests/properties/generator/generator.h"
#include "tests/unit/timed/support.h"

namespace parlance::network {
namespace {

using interpret::Ending;
using interpret::Outcome;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Figures kBusy{.send_overhead = 300'000,
                        .receive_overhead = 200'000,
                        .gap = 100'000,
                        .combine_per_byte = 7,
                        .touch_per_byte = 3,
                        .latency = 500'000,
                        .hop_latency = 40'000,
                        .local_latency = 90'000,
                        .bandwidth = 70'000'000};

std::vector<std::string> printed(const std::string& source, const Figures& figures, const char* shape = "line:2") {
  Printout printout;
  const Outcome outcome = simulate(source, {figures, parse_shape(shape)}, {.scribe = &printout});
  EXPECT_EQ(outcome.ending, Ending::kFinished) << (outcome.faults.empty() ? "" : outcome.faults[0].message);
  return printout.lines;
}

TEST(TimedRun, PrintsInTheOrderOfSimulatedTime) {
  EXPECT_THAT(printed("All tasks t compute for 9-4*t microseconds then all tasks output elapsed_usecs.", {}, "line:3"),
              ElementsAre("1", "5", "9"));
}

TEST(TimedRun, ChargesForEveryKindOfTouch) {
  const auto cost = [](const std::string& statements) {
    return printed(statements + " then all tasks t output t and \":\" and elapsed_usecs",
                   {.touch_per_byte = kMicrosecond, .bandwidth = INT64_MAX});
  };
  EXPECT_THAT(cost("Task 1 touches 5 doublewords of a 1K byte memory region 3 times"), ElementsAre("0:0", "1:120"));
  // A message takes a picosecond here.
  const auto relayed = ElementsAre("0:100.000001", "1:200.000001");
  EXPECT_THAT(cost("Task 0 sends a 100 byte message with verification to task 1"), relayed);
  EXPECT_THAT(cost("Task 0 asynchronously sends a 100 byte message with data touching to task 1 then all tasks await "
                   "completion"),
              relayed);
  EXPECT_THAT(cost("Task 0 multicasts a 100 byte message with data touching to task 1"), relayed);
  EXPECT_THAT(cost("Task 0 reduces 25 integers with data touching to task 1"), relayed);
  const std::string later =
      ". Task 0 sends a 7 byte message to task 1 then task 0 asynchronously sends 2 30 byte messages to task 1 then "
      "all tasks await completion";
  const auto touched = [&](const std::string& what) {
    return printed("Task 0 touches " + what + " then task 0 outputs elapsed_usecs" + later,
                   {.touch_per_byte = kMicrosecond});
  };
  EXPECT_THAT(touched("all message buffers"), ElementsAre("67"));
  EXPECT_THAT(touched("message buffer 2"), ElementsAre("30"));
  EXPECT_THAT(touched("message buffer 3"), ElementsAre("0"));
  EXPECT_THAT(touched("the current message buffer"), ElementsAre("7"));
}

TEST(TimedRun, FillsATimedLoopAndHidesItsTrials) {
  const std::string report = " then task 1 outputs msgs_received and \" \" and elapsed_usecs";
  EXPECT_THAT(printed("For 10 milliseconds { task 0 sends a 4000 byte message to task 1 }" + report, {}),
              ElementsAre("2500 10000"));
  EXPECT_THAT(
      printed("For 2 repetitions for 0 seconds plus 1 warmup second { for 2 repetitions plus 1 warmup repetition "
              "task 0 sends a 1M byte message to task 1 }" +
                  report,
              {}, "line:3"),
      ElementsAre("4 4194.304"));
  EXPECT_THAT(printed("For 1 hour task 0 outputs \"x\"", {}), ElementsAre("x", "x", "x"));
}

// Task 1's message comes last in the program but first in time, and holds up all of task 0's.
TEST(TimedRun, DoesNotDependOnWhereThePlanIsCut) {
  const auto finish_times = [](const std::string& loop, const char* size) {
    return simulate(loop + " { task 0 sends a " + size +
                        " byte message to task 3 then task 3 sends a message to task 0 }. "
                        "Task 1 sends a 1M byte message to task 2.",
                    {kBusy, parse_shape("line:5")})
        .finish_times;
  };
  const std::vector<Time> whole = finish_times("For 60000 repetitions", "8");
  EXPECT_EQ(finish_times("For each i in {1, ..., 60000}", "8+0*i"), whole);
  EXPECT_LT(whole[2], whole[0] / 10);
}

TEST(TimedRun, ALongMessageWaitsForItsReceive) {
  const std::string exchange =
      "All tasks t send a 100 byte message to unsuspecting task 1-t then "
      "tasks t such that t>=0 receive a 100 byte message from task 1-t.";
  EXPECT_EQ(simulate(exchange, {{.eager_limit = 100}, parse_shape("line:2")}).ending, Ending::kFinished);
  const Outcome stuck = simulate(exchange, {{.eager_limit = 99}, parse_shape("line:2")});
  ASSERT_EQ(stuck.ending, Ending::kFaulted);
  EXPECT_THAT(stuck.faults[0].message, HasSubstr("0 --> 1 --> 0"));
}

TEST(TimedRun, RefusesATimeThatDoesNotFit) {
  for (const char* source : {"Task 0 sleeps for 107 days.", "For 107 repetitions task 0 computes for 1 day.",
                             "For 200 days task 0 sleeps for 1 day.", "Task 0 sends a 2**62 byte message to task 1.",
                             "All tasks t send 2 5*10**15 byte messages to task 0+2*(1-t)."}) {
    for (const ModelEntry& entry : kModels) {
      const Outcome outcome = simulate(source, {{}, parse_shape("line:3")}, {}, entry.model);
      ASSERT_FALSE(outcome.faults.empty()) << source;
      EXPECT_THAT(outcome.faults[0].message, HasSubstr("106 days")) << source;
    }
  }
}

TEST(CriticalPath, FollowsTheLateReceiverAndTheQueue) {
  const Outcome outcome = simulate(
      "Task 2 computes for 50 microseconds then tasks t such that t<2 asynchronously send a 3000 byte message to task "
      "2 "
      "then all tasks await completion then task 0 computes for 1 microsecond.",
      {{.receive_overhead = 2 * kMicrosecond, .latency = kMicrosecond, .eager_limit = 0}, parse_shape("line:3")},
      {.finds_critical_path = true});
  std::vector<std::array<Time, 4>> shares;
  for (const interpret::PathShare& share : outcome.critical_path) {
    shares.push_back({share.working, share.overhead, share.travelling, share.queueing});
    std::ranges::for_each(shares.back(), [](Time& time) { time /= kMicrosecond; });
  }
  // The reply takes 1, and the second message 4, after 3 behind the first.
  EXPECT_THAT(shares, ElementsAre(ElementsAre(50, 0, 0, 0), ElementsAre(0, 0, 5, 3), ElementsAre(0, 2, 0, 0)));
}

TEST(TimedRun, AgreesWithLogicalTimeOnAnyProgram) {
  test::Generator generator(5);
  int finished = 0;
  for (int i = 0; i < 900 && !HasFailure(); ++i) {
    const std::string source = generator.fill(
        "@b then all tasks await completion then all tasks t output t and \" \" and "
        "total_bytes and \" \" and total_msgs",
        3);
    SCOPED_TRACE(source);
    const Int tasks = 2 + i % 5;
    Machine machine{kBusy, parse_shape("torus:3x2")};
    machine.figures.tasks_per_node = 1 + i % 2;
    machine.figures.eager_limit = i % 3 == 0 ? kNoneEager : kAllEager;
    Printout timed_lines;
    const Outcome timed =
        simulate(source, machine, {.tasks = tasks, .scribe = &timed_lines, .finds_critical_path = true},
                 kModels[static_cast<std::size_t>(i / 3 % 3)].model);
    ASSERT_EQ(timed.faults.empty(), timed.ending == Ending::kFinished);

    // A program that needs no buffering at all ends under any model.
    Printout logical_lines;
    interpret::Ticks ticks(tasks, interpret::Ticks::kFlatHierarchy, interpret::Ticks::Sends::kSynchronous);
    const Outcome logical = interpret::interpret(
        ir::compile("test.ncptl", source),
        {.tasks = tasks, .multicasts = interpret::Multicasts::kAsOneCall, .scribe = &logical_lines}, ticks);
    if (logical.ending != Ending::kFinished) {
      continue;
    }
    ++finished;
    ASSERT_EQ(timed.ending, Ending::kFinished) << timed.faults[0].message;
    EXPECT_THAT(timed_lines.lines, testing::UnorderedElementsAreArray(logical_lines.lines));
    Time path = 0;
    for (const interpret::PathShare& share : timed.critical_path) {
      path += share.working + share.overhead + share.travelling + share.queueing;
    }
    EXPECT_EQ(path, std::ranges::max(timed.finish_times));
  }
  EXPECT_GT(finished, 200);
}

}  // namespace
}  // namespace parlance::network

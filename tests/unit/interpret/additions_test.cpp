// Collectives, names, expectations and loops with UNTIL, in logical time.

#include <gmock/gmock.h>

#include "backends/interpret/timeline.h"
#include "tests/unit/interpret/support.h"

namespace parlance::interpret {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Task 2 of three comes at tick 5 and the others at 0.
std::vector<Time> finishes_with_latecomer(const std::string& statement) {
  const Outcome outcome =
      run_in_ticks("For 5 repetitions task 2 computes for 1 second then " + statement, {.tasks = 3});
  EXPECT_EQ(faults_of(outcome), "") << statement;
  return outcome.finish_times;
}

std::vector<std::string> minutes_of(const std::string& source, Int tasks) {
  Minutes minutes;
  EXPECT_EQ(faults_of(run_in_ticks(source, {.tasks = tasks, .scribe = &minutes})), "");
  return minutes.lines;
}

std::string faults(const std::string& source, Int tasks = 2) {
  return faults_of(run_in_ticks(source, {.tasks = tasks}));
}

TEST(Collectives, TickAsAReductionDoes) {
  EXPECT_THAT(finishes_with_latecomer("all tasks gather a 1 byte message to task 0"), ElementsAre(6, 0, 5));
  EXPECT_THAT(finishes_with_latecomer("task 0 scatters a 1 byte message to all tasks"), ElementsAre(1, 1, 5));
  EXPECT_THAT(finishes_with_latecomer("task 2 scatters a 1 byte message to all other tasks"), ElementsAre(6, 6, 5));
  for (const char* statement : {"gather a 1 byte message to all tasks", "exchange a 1 byte message", "scan 1 integer",
                                "exclusively scan 1 integer", "reduce and scatter 3 integers"}) {
    EXPECT_THAT(finishes_with_latecomer(std::string("all tasks ") + statement), ElementsAre(6, 6, 6));
  }
  EXPECT_THAT(finishes_with_latecomer("all tasks exchange 2 1 byte messages"), ElementsAre(8, 8, 8));
}

TEST(Collectives, WaitOnlyForTheirOwnGroup) {
  EXPECT_THAT(finishes_with_latecomer("all tasks t grouped by t mod 2 synchronize"), ElementsAre(6, 1, 6));
  EXPECT_THAT(finishes_with_latecomer("all tasks t grouped by t/2 reduce 1 integer to task t/2*2"),
              ElementsAre(1, 0, 6));
  EXPECT_THAT(
      finishes_with_latecomer("tasks t such that t > 0 grouped by t mod 2 multicast a message to all other tasks"),
      ElementsAre(6, 0, 5));
  EXPECT_THAT(faults("All tasks t grouped by t/2 reduce 1 integer to task 0", 4),
              HasSubstr("gives 1 has no receiver, since task 0 is in another"));
}

TEST(PendingCollectives, EndAtTheAwaitWhenTheBlockingOneWould) {
  const std::string await = " then all tasks await completion";
  EXPECT_THAT(finishes_with_latecomer("all tasks asynchronously synchronize" + await), ElementsAre(6, 6, 6));
  EXPECT_THAT(finishes_with_latecomer("all tasks asynchronously reduce 1 integer to task 0" + await),
              ElementsAre(6, 1, 6));
  EXPECT_THAT(finishes_with_latecomer("task 0 asynchronously multicasts a message to all other tasks" + await),
              ElementsAre(1, 1, 6));
  EXPECT_THAT(finishes_with_latecomer("for 3 repetitions all tasks asynchronously synchronize" + await),
              ElementsAre(8, 8, 8));
}

TEST(NamedAwaits, TakeOnlyTheirOwn) {
  EXPECT_THAT(minutes_of("Task 0 asynchronously sends a 1 byte message named \"a\" to task 1 then "
                         "for 5 repetitions task 0 computes for 1 second then "
                         "task 0 asynchronously sends a 2 byte message named \"b\" to task 1 then "
                         "all tasks await completion of \"a\" then "
                         "task 1 outputs elapsed_usecs and \" \" and bytes_received then "
                         "all tasks await completion then task 1 outputs elapsed_usecs and \" \" and bytes_received",
                         2),
              ElementsAre("3 1", "8 3"));
  EXPECT_THAT(faults("All tasks asynchronously synchronize named \"a\" then all tasks asynchronously synchronize then "
                     "all tasks await completion of \"a\""),
              HasSubstr("never-awaited: never awaited: each of tasks 0-1 ends with 1 asynchronous collective pending"));
}

TEST(Faults, SayWhatTheMembersDisagreeOn) {
  const auto between = [](const std::string& one, const std::string& other) {
    return faults("If my task = 0 then {" + one + "} otherwise {" + other + "} then all tasks await completion");
  };
  const std::string plain = "all tasks reduce 1 integer";
  EXPECT_THAT(between(plain, "all tasks scan 1 integer"),
              AllOf(HasSubstr("collective-mismatch"), HasSubstr("task 0 has a reduction, but task 1 has a scan")));
  EXPECT_THAT(between(plain, "all tasks reduce 2 integers"), HasSubstr("4 bytes, but task 1 has 8 bytes"));
  EXPECT_THAT(between(plain, plain + " using the maximum"), HasSubstr("the sum, but task 1 has the maximum"));
  EXPECT_THAT(between(plain, "all tasks asynchronously reduce 1 integer"), HasSubstr("on whether it blocks"));
  EXPECT_THAT(between("all tasks gather a message to task 0", "all tasks gather a message to task 1"),
              HasSubstr("on the root"));
  EXPECT_THAT(faults("If my task = 0 then {task 0 asynchronously multicasts a message to task 1} then all tasks await "
                     "completion"),
              HasSubstr("task 1 ends without starting an asynchronous multicast"));
}

TEST(Faults, FindPendingCollectivesInDifferentOrders) {
  // Each task draws its own bounds, so each plans the loop for itself.
  const auto with_order = [](const std::string& choice) {
    return faults("For each i in {0, random_uniform(1, 2)} { if " + choice +
                  " then all tasks asynchronously synchronize otherwise all tasks asynchronously scan 1 integer } "
                  "then all tasks await completion");
  };
  EXPECT_EQ(with_order("i = 0"), "");
  EXPECT_THAT(with_order("my task = i"),
              AllOf(HasSubstr("collectives in different orders"), HasSubstr("the kind of collective")));
}

TEST(SharedTables, TakeNoTimeButMakeAllMeet) {
  const std::string rest = ". All tasks output elapsed_usecs.";
  const std::string logs = "For 5 repetitions task 1 computes for 1 second then task 0 logs 7 as \"x\"";
  EXPECT_THAT(minutes_of(logs + " with the mean across tasks" + rest, 2),
              UnorderedElementsAre("0 logs x 7", "all end", "1", "5"));
  const auto crossing = [](const std::string& across) {
    return faults("Task 1 receives a message from task 0 then task 1 logs 1 as \"x\"" + across +
                  ". Task 0 sends a message to unsuspecting task 1.");
  };
  EXPECT_EQ(crossing(""), "");
  EXPECT_THAT(crossing(" with the mean across tasks"),
              HasSubstr("task 0 waits in the end of a table that looks across tasks for task 1"));
}

TEST(Expectations, CarryTheirVariablesAndSkipWarmups) {
  EXPECT_THAT(minutes_of("For each unused in {4, 5} for 1 repetition plus 2 warmup repetitions "
                         "task 1 expects elapsed_usecs to be below 2.5 as \"x\"",
                         2),
              ElementsAre("1 expects 0 against 2.5 [4]", "1 expects 1 against 2.5 [5]", "1 ends"));
}

TEST(UntilLoops, RunAtMost32TimesWithTheChoicesOfTheFirst) {
  const auto loop = [](int limit) {
    return minutes_of(fmt::format("For at most {} repetitions or until \"x\" is known to 1 percent "
                                  "let r be a random task while task 0 logs r as \"x\"",
                                  limit),
                      1000);
  };
  const std::vector<std::string> lines = loop(1000);
  ASSERT_EQ(lines.size(), 34);
  EXPECT_EQ(std::ranges::count(lines, lines[0]), 32);
  EXPECT_EQ(lines[32], "32 iterations");
  EXPECT_THAT(loop(2), ElementsAre(lines[0], lines[0], "2 iterations", "0 ends"));
}

TEST(UntilLoops, RefuseWhatTimedLoopsDo) {
  const std::string loop = "for at most 9 repetitions or until \"x\" is known to 1 percent { task 0 logs 1 as \"x\"";
  EXPECT_THAT(faults(loop + " then all tasks asynchronously synchronize } then all tasks await completion"),
              HasSubstr("must leave as many operations pending as it found, but task 0"));
  EXPECT_THAT(faults("For 1 second " + loop + "}"), HasSubstr("cannot run inside each other"));
  EXPECT_THAT(faults("If my task = 0 then {" + loop + "}}"),
              HasSubstr("task 0 waits in the test of a loop with 'until' for task 1, which has finished"));
}

TEST(Listeners, HearEachMembersBlockAndEachAwaitsCollectives) {
  struct Record final : Observer {
    void on_activity(const Activity& activity) override {
      const Event& event = activity.event;
      if (event.processor == 0 && event.kind == EventKind::kGather) {
        lines.push_back(
            fmt::format("{}: {} of {} to {}", activity.collective, event.amount, event.sizes[1], event.peer));
      }
      for (const Request& request : event.processor == 0 ? activity.requests : std::span<const Request>()) {
        lines.push_back(fmt::format("{} ends at {}", request.collective, request.finished.value_or(-1)));
      }
    }
    void on_message(const Message& /*message*/) override {}

    std::vector<std::string> lines;
  } record;
  interpret::Setup setup{.tasks = 2};
  const Timeline timeline(setup, record);
  run_in_ticks(
      "Task 1 is assigned to processor 0 then "
      "for 2 repetitions all tasks t asynchronously gather a t+5 byte message to task 1 then "
      "all tasks asynchronously synchronize named \"b\" then all tasks await completion of \"b\" then "
      "all tasks await completion",
      setup);
  EXPECT_THAT(record.lines,
              ElementsAre("0: 6 of 5 to 0", "1: 6 of 5 to 0", "2 ends at 4", "0 ends at 2", "1 ends at 3"));
}

}  // namespace
}  // namespace parlance::interpret

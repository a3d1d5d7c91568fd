#include "backends/interpret/timeline.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "backends/interpret/ticks.h"
#include "tests/properties/generator/generator.h"
#include "tests/unit/interpret/additions_generator.h"
#include "tests/unit/timed/support.h"

namespace parlance::interpret {
namespace {

using testing::ElementsAre;

struct Record final : Observer {
  void on_activity(const Activity& activity) override {
    if (!activity.event.completed) {
      stuck_since.push_back(activity.event.posted);
    }
    if (activity.message != kNoNumber) {
      ends[activity.message].push_back(activity.event);
    }
    if (activity.collective != kNoNumber) {
      members[activity.collective].push_back(activity.event.processor);
    }
  }

  void on_message(const Message& message) override { messages.push_back(message); }

  void on_loop_edge(const LoopEdge& edge) override {
    if (edge.processor == 0 && edge.is_end) {
      loops.push_back(
          fmt::format("{} of {}{}", edge.iterations_run, edge.count, edge.iterations_differ ? ", differing" : ""));
    }
  }

  Outcome outcome;
  std::vector<Time> stuck_since;
  std::vector<Message> messages;
  std::map<Int, std::vector<Event>> ends;
  std::map<Int, std::vector<Int>> members;
  std::vector<std::string> loops;
};

Record record(const std::string& source, Setup setup, std::optional<network::Model> model = std::nullopt) {
  Record record;
  Timeline timeline(setup, record);
  if (model) {
    const network::Machine machine{{.send_overhead = 1000, .latency = 5000, .eager_limit = setup.tasks % 2 * 1000},
                                   network::parse_shape("ring:6")};
    record.outcome = network::simulate(source, machine, setup, *model);
  } else {
    Ticks ticks(setup.tasks);
    record.outcome = interpret(ir::compile("test.ncptl", source), setup, ticks);
  }
  timeline.finish();
  return record;
}

TEST(Timeline, JoinsEachSendToItsReceiveByTag) {
  const Record run = record(
      "Task 0 sends a 1 byte message using tag 1 to unsuspecting task 1 then "
      "task 0 sends a 2 byte message to unsuspecting task 1 then "
      "task 1 asynchronously receives a 2 byte message from task 0 then "
      "task 1 receives a 1 byte message using tag 1 from task 0 then task 1 computes for 1 second then "
      "task 1 awaits completion.",
      {.tasks = 2});
  std::vector<std::array<Int, 5>> times;
  times.reserve(run.messages.size());
  for (const Message& message : run.messages) {
    times.push_back(
        {message.size, message.send->posted, *message.arrival, message.receive->posted, *message.receive->completed});
  }
  EXPECT_THAT(times, ElementsAre(ElementsAre(1, 0, 1, 1, 1), ElementsAre(2, 1, 2, 0, 2)));
}

TEST(Timeline, NumbersEachExecutionOfACollective) {
  const std::string source =
      "For 3 repetitions { task 0 multicasts a message to tasks {1, 2} then tasks {1, 2} reduce an integer to task 2 "
      "}.";
  for (const Record& run : {record(source, {.tasks = 3}), record(source, {.tasks = 3, .multicasts = Multicasts::kHeld}),
                            record(source, {.tasks = 3}, network::Model::kWormhole)}) {
    std::map<std::multiset<Int>, int> groups;
    for (const auto& [number, members] : run.members) {
      ++groups[{members.begin(), members.end()}];
    }
    EXPECT_EQ(groups, (decltype(groups){{{0, 1, 2}, 3}, {{1, 2}, 3}}));
  }
}

TEST(Timeline, ShowsADeadlockUpToTheStandstill) {
  const Record run = record("All tasks t send a message to task (t+1) mod 3.", {.tasks = 3});
  ASSERT_EQ(run.outcome.cycles.size(), 1);
  EXPECT_THAT(run.outcome.cycles[0],
              ElementsAre(testing::FieldsAre(0, 2), testing::FieldsAre(2, 1), testing::FieldsAre(1, 0)));
  ASSERT_EQ(run.messages.size(), 3);
  EXPECT_TRUE(!run.messages[0].send && run.messages[0].receive && !run.messages[0].receive->returned);
}

TEST(Timeline, DatesAStuckCollectiveFromItsStart) {
  const Record run = record("Task 0 receives a message from task 1 then all tasks synchronize.", {.tasks = 3},
                            network::Model::kWormhole);
  EXPECT_THAT(run.stuck_since, ElementsAre(0, 0, 0));
}

TEST(Timeline, GivesEveryMessageOfAnyProgramOnceAndInCausalOrder) {
  test::Generator generator(6);
  Int checked = 0;
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const std::string source = generator.fill("@b then all tasks await completion", 3);
    SCOPED_TRACE(source);
    const bool is_timed = i % 4 < 3;
    const Record run =
        record(source, {.tasks = 2 + i % 5},
               is_timed ? std::optional(network::kModels[static_cast<std::size_t>(i % 4)].model) : std::nullopt);
    if (run.outcome.ending != Ending::kFinished) {
      continue;
    }
    Int counted = 0;
    for (const Message& message : run.messages) {
      ASSERT_TRUE(message.send && message.receive && message.departure && message.arrival);
      EXPECT_TRUE(std::ranges::is_sorted(
          std::array{message.send->posted, *message.departure, *message.arrival, *message.receive->completed}));
      counted += message.kind != Message::Kind::kMulticast ? 1 : 0;
      if (message.kind == Message::Kind::kPlain) {
        const std::vector<Event>& ends = run.ends.at(message.number);
        ASSERT_EQ(ends.size(), 2);
        EXPECT_TRUE(ends[0].kind != ends[1].kind && ends[0].peer == ends[1].processor &&
                    ends[0].amount == ends[1].amount);
      }
    }
    EXPECT_EQ(counted, run.outcome.messages);
    checked += counted;
  }
  EXPECT_GT(checked, 1000);
}

TEST(Folding, LeavesOutOnlyWhatCannotMatter) {
  const auto loops = [](const std::string& source, Int after = 1) {
    const Record run = record(source + " then all tasks await completion", {.tasks = 2, .fold_loops_after = after});
    EXPECT_EQ(run.outcome.ending, Ending::kFinished) << source;
    return run.loops;
  };
  EXPECT_THAT(loops("For 1E15 repetitions plus 9 warmup repetitions task 0 sends a message to task 1"),
              ElementsAre("1 of 9", "1 of 1000000000000000"));
  EXPECT_THAT(loops("For each s in {1, 2} for 7 repetitions task 0 asynchronously sends a s byte message to task 1", 3),
              ElementsAre("3 of 7", "3 of 7", "2 of 2"));
  EXPECT_THAT(loops("For 2 seconds all tasks synchronize"), ElementsAre("1 of 2000000000"));
  EXPECT_THAT(loops("For 9 repetitions let t be a random task while task t sends a message to task 1-t"),
              ElementsAre("1 of 9, differing"));
  EXPECT_THAT(
      loops("For 9 repetitions { all tasks await completion then task 0 asynchronously sends a message to task 1 }"),
      ElementsAre("2 of 9"));
  EXPECT_THAT(loops("For 9 repetitions task 0 sends a message to unsuspecting task 1 then task 1 receives 9 messages "
                    "from task 0"),
              ElementsAre("9 of 9"));
}

TEST(Folding, KeepsTheVerdictOnAnyProgram) {
  test::Generator generator(7);
  generator.loop_limit = 8;
  int folded = 0;
  for (int i = 0; i < 1200 && !HasFailure(); ++i) {
    const std::string source = generator.fill("for @l repetitions @b then all tasks await completion", 2);
    const Record whole = record(source, {.tasks = 2 + i % 4});
    const Record part = record(source, {.tasks = 2 + i % 4, .fold_loops_after = 1});
    if (std::ranges::none_of(part.loops, [](const std::string& loop) { return loop.ends_with("differing"); })) {
      EXPECT_EQ(part.outcome.ending, whole.outcome.ending) << source;
      folded += part.messages.size() < whole.messages.size() ? 1 : 0;
    }
  }
  EXPECT_GT(folded, 100);
}

TEST(Timeline, FinishesEveryMessageBesidePendingCollectives) {
  test::Generator generator(5);
  for (int i = 0; i < 200 && !HasFailure(); ++i) {
    const std::string source = kBothNames + any_overlap(generator, 2) + " then all tasks await completion";
    const auto model = i % 3 == 0 ? std::nullopt : std::optional(network::Model::kWormhole);
    const Record run = record(source, {.tasks = 4 + i % 2, .fold_loops_after = i / 2 % 2}, model);
    ASSERT_EQ(run.outcome.ending, Ending::kFinished) << source;
    for (const Message& message : run.messages) {
      ASSERT_TRUE(message.departure && message.arrival && message.send->completed && message.receive->completed)
          << source;
      EXPECT_LE(message.send->posted, *message.departure) << source;
      EXPECT_LE(*message.arrival, *message.receive->completed) << source;
    }
  }
}

}  // namespace
}  // namespace parlance::interpret

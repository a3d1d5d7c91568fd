// A check may skip iterations only if the verdict is that of the whole run.

#include <gtest/gtest.h>

#include <map>

#include "backends/interpret/interpreter.h"
#include "backends/interpret/ticks.h"
#include "tests/properties/generator/generator.h"
#include "tests/unit/interpret/additions_generator.h"

namespace parlance::interpret {
namespace {

/// Runs programs both ways, as `parlance check` would.
class Shortening : public testing::Test {
 protected:
  void compare(const std::string& source, Int tasks) {
    const ir::Compilation compilation = ir::compile("test.ncptl", source);
    ASSERT_TRUE(compilation.program) << source << "\n" << compilation.diagnostics[0].message;
    for (const bool is_buffered : {true, false}) {
      const auto run = [&](bool shortens) {
        Ticks ticks(tasks, Ticks::kFlatHierarchy, is_buffered ? Ticks::Sends::kBuffered : Ticks::Sends::kSynchronous);
        return interpret(compilation,
                         {.tasks = tasks,
                          .shorten_loops = shortens,
                          .multicasts = is_buffered ? Multicasts::kBuffered : Multicasts::kAsOneCall},
                         ticks);
      };
      const Outcome whole = run(false);
      const Outcome shortened = run(true);
      ASSERT_EQ(shortened.ending, whole.ending) << tasks << " tasks, buffered: " << is_buffered << "\n" << source;
      ++endings_[whole.ending];
      savings_ += shortened.messages < whole.messages ? 1 : 0;
    }
  }

  void expect_variety() {
    EXPECT_GT(endings_[Ending::kFinished], 100);
    EXPECT_GT(endings_[Ending::kFaulted], 100);
    EXPECT_GT(savings_, 100);
  }

 private:
  std::map<Ending, int> endings_;
  int savings_ = 0;
};

TEST_F(Shortening, KeepsTheVerdictOnAnyProgram) {
  test::Generator generator(1);
  generator.loop_limit = 12;
  for (int i = 0; i < 1200 && !HasFailure(); ++i) {
    compare(generator.fill("for @l repetitions @b then all tasks await completion", 2), 2 + i % 4);
  }
  expect_variety();
}

// Here the verdict turns on counts: what one statement leaves over, a later one takes.
TEST_F(Shortening, KeepsTheVerdictWhenMessagesCrossLoops) {
  test::Generator generator(2);
  const std::function<std::string(int)> step = [&](int depth) -> std::string {
    const std::string count = generator.fill_any({"1", "3", "5", "5"}, 0);
    if (depth > 0 && generator.below(3) > 0) {
      const std::string first = step(depth - 1);
      return "for " + count + " repetitions {" + first + " then " + step(depth - 1) + "}";
    }
    const std::string size = generator.below(6) == 0 ? " 8 byte" : "";
    const std::string messages = count + size + " messages";
    const auto at_once_or_singly = [&](const std::string& verb, const std::string& peer) {
      return generator.below(2) == 0 ? verb + " " + messages + peer
                                     : "for " + count + " repetitions " + verb + " a" + size + " message" + peer;
    };
    const std::string sends = at_once_or_singly("task 0 @a sends", " to unsuspecting task 1");
    const std::string receives = at_once_or_singly("task 1 @a receives", " from task 0");
    const std::string inside = depth > 0 ? step(depth) : "task 1 sends a message to task 0";
    return generator.fill_any(
        {sends + " then " + inside + " then " + receives, receives + " then " + inside + " then " + sends,
         "task 0 @a sends " + messages + " to task 1", "task 0 sends " + messages + " to task 1",
         "task 0 multicasts " + messages + " to task 1",
         "if my task = 0 then {task 0 sends " + messages + " to task 1}",
         "if my task = 1 then {task 0 sends " + messages + " to task 1}",
         "if my task = 0 then {for 5 repetitions all tasks synchronize}", "all tasks synchronize",
         "all tasks await completion", "task 1 awaits completion"},
        0);
  };
  for (int i = 0; i < 2500 && !HasFailure(); ++i) {
    compare(step(1 + i % 2) + " then all tasks await completion", 2);
  }
  expect_variety();
}

TEST_F(Shortening, KeepsTheVerdictWithNamesAndPendingCollectives) {
  test::Generator generator(3);
  for (int i = 0; i < 800 && !HasFailure(); ++i) {
    compare(kBothNames + any_overlap(generator, 2) + (i % 2 == 0 ? " then all tasks await completion of \"b\"" : "") +
                " then all tasks await completion of \"a\"",
            4);
  }
  expect_variety();
}

}  // namespace
}  // namespace parlance::interpret

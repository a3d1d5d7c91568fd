// Under MY TASK, and in loops that draw their values, each task plans only its own share, as a compiled one does.

#include <gtest/gtest.h>

#include "backends/interpret/interpreter.h"
#include "backends/interpret/ticks.h"

namespace parlance::interpret {
namespace {

Ending ending_of(std::string_view source) {
  const ir::Compilation compilation = ir::compile("test.ncptl", source);
  Ticks ticks(8);
  return compilation.program ? interpret(compilation, {.tasks = 8}, ticks).ending : Ending::kInterrupted;
}

TEST(OwnShares, TasksThatAgreeOnAReductionMeet) {
  EXPECT_EQ(ending_of("For each n in {random_uniform(3, 4)} task n reduces n integers to all tasks."),
            Ending::kFinished);
}

TEST(OwnShares, TasksThatDisagreeOnAReductionDoNot) {
  EXPECT_EQ(ending_of("For each n in {random_uniform(0, 8)} all tasks reduce n integers."), Ending::kFaulted);
  EXPECT_EQ(ending_of("For each n in {random_uniform(0, 8)} task n reduces an integer to all tasks."),
            Ending::kFaulted);
  EXPECT_EQ(ending_of("For each n in {random_uniform(0, 8)} all tasks reduce an integer to task n."), Ending::kFaulted);
}

TEST(OwnShares, ATaskOutsideTheBranchComputesNoPeer) {
  EXPECT_EQ(ending_of("If my task > 0 then all tasks t send a message to unsuspecting task 0/t "
                      "otherwise task 0 receives a message from tasks {1, ..., 7}."),
            Ending::kFinished);
  EXPECT_EQ(ending_of("If my task > 0 then tasks t such that 0/t = 0 receive a message from task 0/t "
                      "otherwise task 0 sends a message to unsuspecting all other tasks."),
            Ending::kFinished);
}

}  // namespace
}  // namespace parlance::interpret

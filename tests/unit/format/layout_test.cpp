// What the layout looks like.

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/unit/format/support.h"

namespace parlance::format {
namespace {

/// Checks that the text comes back from one long line. It starts with a line end, to look as it will.
void expect_layout(const std::string& text) {
  std::string squeezed = text;
  std::ranges::replace(squeezed, '\n', ' ');
  EXPECT_EQ("\n" + formatted(squeezed), text);
}

std::string value(const std::string& text) {
  const std::string statement = "task 0 outputs ";
  const std::string result = formatted(statement + text);
  return result.substr(statement.size(), result.size() - statement.size() - 1);
}

std::string repeat(const std::string& text, int times) {
  std::string result;
  for (; times > 0; --times) {
    result += text;
  }
  return result;
}

TEST(Layout, Statements) {
  expect_layout(R"(
Require language version "2.0".
Define pattern both(x, y) as
  task x sends a message to task y
For each size in {0}, {1, 2, 4, ..., 1M} {
  for 1000 repetitions plus 10 warmup repetitions
    perform both(0, 1) then
  {
    task 0 resets its counters
  } then
  let n be 3 and m be 4 while {} then
  if size = 0 then {
    task 0 computes aggregates
  } otherwise if size is odd then
    if n is in [1, 2] then
      all tasks synchronize
    otherwise
      all tasks await completion
  otherwise {
    task 1 sleeps for 1 second
  }
}.
)");
}

TEST(Layout, LongStatementsBreakAtTheirClauses) {
  expect_layout(R"x(
reps is "A description that is long enough to push the options of this parameter out of its line"
  and comes from "--reps" or "-r" with default 100.
Assert that "a claim that is long enough to push the condition that it stands for out of its first line"
  with num_tasks > 10.
All tasks t asynchronously send a 4 kilobyte page aligned message with verification using tag 12 from buffer 3
  to task (t+1) mod num_tasks who receives it synchronously as a unique message without verification into buffer 4 then
tasks t such that t mod 2 = 0 /\ t+1000000 < num_tasks*num_tasks /\ t+2000000 < num_tasks*num_tasks*num_tasks
  reset their counters then
task 0 logs reps as "Repetitions" and
            the median of elapsed_usecs/2 as "Latency (us)" and
            the maximum of elapsed_usecs/2 as "Worst latency (us)" then
task 0 logs
  reps as "Repetitions" and
  the median and the mean and the minimum and the maximum and the 99th percentile of elapsed_usecs as "Latency (us)"
    with the maximum across tasks then
let partner be 1000000000 if num_tasks = 1000000000
               otherwise 2000000000 if num_tasks = 2000000000
               otherwise 3000000000+num_tasks and
    half be num_tasks/2 while
  for at most 1000000 repetitions plus 1000 warmup repetitions and a synchronization
      or until "Latency (us)" is known to 1 percent
    task 0 computes aggregates
)x");
}

TEST(Layout, Operators) {
  const std::pair<std::string, std::string> cases[] = {
      {"( t + 1 )mod n", "(t+1) mod n"},
      {"t+1 mod n", "t + 1 mod n"},
      {"elapsed_usecs-quantum", "elapsed_usecs - quantum"},
      {"x * y / 2+z ** 2", "x*y/2 + z**2"},
      {"2 * x mod y*z", "2*x mod y * z"},
      {"1<<n|x&3", "1 << n | x & 3"},
      {"x-- 1", "x - -1"},
      {"-- x * + 2 ** - 1", "- -x*+2**-1"},
      {"NOT(x)xor MY TASK", "NOT (x) xor MY TASK"},
      {"max ( 4K,1E3 ,90th )", "max(4K, 1E3, 90th)"},
      {"mesh_neighbor ( ( 4 * ,4 ) ,t,( - 1,0 ) )", "mesh_neighbor((4*, 4), t, (-1, 0))"},
      {"1 if(x<2)\\/x is in{ 1,...,9 }otherwise 2", "1 if (x < 2) \\/ x is in {1, ..., 9} otherwise 2"},
      {"- abs(x)", "-abs(x)"},
  };
  for (const auto& [before, after] : cases) {
    EXPECT_EQ(value(before), after);
  }
}

TEST(Layout, TheAuthorsWordsStay) {
  EXPECT_EQ(formatted("TASK 0 Send n(4) - Byte page -\naligned MESSAGES to\u00A0tasks 1"),
            "TASK 0 Send n (4)-Byte page-aligned MESSAGES to tasks 1\n");
  EXPECT_EQ(value("\"one  \n\n   # two\"and 3"), "\"one  \n\n   # two\" and 3");
}

TEST(Layout, AnExpectationWithoutANameKeepsTheSpacingThatNamesIt) {
  EXPECT_EQ(formatted("task 0 expects  x / 2+max(1 ,2) to\nbe below 3"),
            "task 0 expects x / 2+max(1 ,2) to be below 3\n");
  EXPECT_EQ(formatted("task 0 expects  x / 2+max(1 ,2) to\nbe below 3 as \"x\""),
            "task 0 expects x/2 + max(1, 2) to be below 3 as \"x\"\n");
}

TEST(Layout, CommentsStayBesideWhatTheySpeakOf) {
  EXPECT_EQ(formatted(R"(

   # The title.


for 2 repetitions # twice
{

# first
all tasks synchronize # all

    # second
then task 0 logs 1 as "a" # one
and 2 as "b" then task 0 sends

a # small
message to task 1

# nothing more

} if 1 = 1 then { # empty
} # no
otherwise {}
#end)"),
            R"(# The title.

for 2 repetitions {  # twice
  # first
  all tasks synchronize then  # all

  # second
  task 0 logs 1 as "a" and  # one
              2 as "b" then
  task 0 sends a  # small
    message to task 1

  # nothing more
}
if 1 = 1 then {  # empty
}  # no
otherwise {}
#end
)");
}

TEST(Layout, BlankLinesBetweenStepsBecomeOne) {
  EXPECT_EQ(formatted("all tasks synchronize\n\n\nthen all tasks synchronize.\n \t\n\nall tasks synchronize\n\n"),
            "all tasks synchronize then\n\nall tasks synchronize.\n\nall tasks synchronize\n");
  EXPECT_EQ(formatted(" \n\n"), "");
  EXPECT_EQ(formatted("# only \t"), "# only\n");
}

TEST(Layout, TheDeepestNestingStaysInProportion) {
  for (const std::string& text : {
           repeat("{", 1000) + repeat("}", 1000),
           repeat("for 2 repetitions ", 1000) + "all tasks synchronize then all tasks synchronize",
           repeat("if 1 = 1 then {} otherwise ", 999) + "{}",
           "task 0 outputs " + repeat("(1 + ", 1000) + "1" + repeat(")", 1000),
           "task 0 outputs " + repeat("max(1, ", 1000) + "1" + repeat(")", 1000),
           "assert that \"\" with " + repeat("(1 = 1 /\\ ", 1000) + "1 = 1" + repeat(")", 1000),
       }) {
    const std::string result = formatted(text);
    EXPECT_TRUE(differ_only_in_layout(source::SourceFile("", text), source::SourceFile("", result)));
    EXPECT_THAT(result, testing::Not(testing::HasSubstr(std::string(73, ' '))));
  }
}

TEST(Guard, SeesEveryChangeButThatOfBlanks) {
  const source::SourceFile original("", "task 0 sends a 4-byte message # one\n# two");
  const auto accepts = [&](const char* text) { return differ_only_in_layout(original, source::SourceFile("", text)); };
  EXPECT_TRUE(accepts("task 0\nsends a 4 - byte message\n# one \n# two\n"));
  EXPECT_FALSE(accepts("task 0 send a 4-byte message # one\n# two"));
  EXPECT_FALSE(accepts("task 0 sends a 4 byte message # one\n# two"));
  EXPECT_FALSE(accepts("task 0 sends a 4-byte message. # one\n# two"));
  EXPECT_FALSE(accepts("task 0 sends a 4-byte message # one # two"));
  EXPECT_FALSE(accepts("task 0 sends a 4-byte message # two\n# one"));
}

}  // namespace
}  // namespace parlance::format

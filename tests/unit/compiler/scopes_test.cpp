#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr ir::CompileOptions kLenient{.lenient = true};

TEST(Scopes, ABindingIsNotVisibleInItsOwnValue) {
  EXPECT_EQ(lowered("let x be 1 and x be x+1 while for each x in {x} task x outputs 1"),
            "let x = 1, x' = (x + 1) {for x'' in {x'} {<x''> out 1}}");
  EXPECT_EQ(lowered("let x be 1 while tasks {x+y for each x in {x} for each y in {x}}, {x} synchronize"),
            "let x = 1 {<{(x' + y) for x' in {x} for y in {x'}}, {x}> barrier}");
  EXPECT_EQ(lowered("all tasks t output t then task t outputs 1"), "refused: unknown-variable");
}

TEST(Scopes, GroupsAndNumbersAreSeparate) {
  EXPECT_EQ(
      lowered("let g be 7 and g be task g and g be task group g while {task g outputs 1 then task group g outputs g}"),
      "let g = 7, g' = <g>, g''' = <g'': group g'> {<g> out 1; <g'''': group g'''> out g''''}");
  EXPECT_EQ(lowered("let g be all tasks t while task group g outputs t"), "refused: unknown-variable");
  EXPECT_EQ(lowered("let num_tasks be all tasks while task 0 outputs num_tasks"), "let num_tasks = <all> {<0> out N}");
  EXPECT_EQ(lowered("let num_tasks be all tasks while task group num_tasks synchronizes"), "refused: predeclared-name");
  EXPECT_EQ(lowered("let g be all tasks while task 0 multicasts a message to task group g"),
            "let g = <all> {<0> multicast <g': group g> [1 x 0]}");
}

TEST(Scopes, TheMessagesOfASendSeeBothSides) {
  EXPECT_EQ(lowered("all tasks s send s r byte messages to tasks r such that r > s who receive them using tag r"),
            "<s: all> -> <r: r > s> send[s x r] receive[s x r tag=r]");
  EXPECT_EQ(lowered("all tasks v send v messages to unsuspecting tasks v such that v > 0"),
            "<v: all> -> <v': v' > 0> send[v' x 0]");
}

TEST(Scopes, TheMessagesOfAMulticastSeeOnlyTheSender) {
  EXPECT_EQ(lowered("all tasks v multicast v messages to tasks v such that v > 0"),
            "<v: all> multicast <v': v' > 0> [v x 0]");
  EXPECT_EQ(lowered("task 0 multicasts r messages to tasks r such that r > 0"), "refused: unknown-variable");
}

TEST(Scopes, TheOperandsOfAReductionSeeNeitherSide) {
  EXPECT_EQ(lowered("let s be 2 while all tasks s reduce s integers to tasks r such that r = s"),
            "let s = 2 {<s': all> reduce integers <r: r = s'> [s] [s]}");
  EXPECT_EQ(lowered("all tasks s reduce s integers", kLenient), "refused: bad-reduction");
}

TEST(Scopes, TheOuterSideOfAReceiveIsTheOneThatTheOtherDependsOn) {
  EXPECT_EQ(lowered("tasks r such that r > 0 receive r messages from task r-1"),
            "<r: r > 0> <- <(r - 1)> receive[r x 0]");
  EXPECT_EQ(lowered("task s+1 receives s messages from all tasks s"), "<s: all> -> <(s + 1)> receive[s x 0]");
  EXPECT_EQ(lowered("all other tasks receive a message from task 0"), "<0> -> <others> receive[1 x 0]");
  EXPECT_EQ(lowered("tasks r such that r > 0 receive r+s messages from tasks s such that s < r"),
            "<r: r > 0> <- <s: s < r> receive[(r + s) x 0]");
  EXPECT_EQ(lowered("tasks r such that r > s receive r messages from tasks s such that s < 2"),
            "<s: s < 2> -> <r: r > s> receive[r x 0]");
  EXPECT_EQ(lowered("tasks r such that r > s receive a message from tasks s such that s is in {r for each r in {1}}"),
            "<s: s in {r' for r' in {1}}> -> <r: r > s> receive[1 x 0]");
  EXPECT_EQ(lowered("let r be 1 while tasks r such that r > 0 receive a message from task r"),
            "let r = 1 {<r': r' > 0> <- <r'> receive[1 x 0]}");
}

TEST(Scopes, EveryKindOfUnusedNameDrawsAWarning) {
  EXPECT_EQ(kinds_of(R"(n is "" and comes from "--n" or "-n" with default 1.
                        let x be 1 and g be task 0 while for each i in {1 for each j in {1}} all tasks t synchronize)"),
            std::vector<std::string>(6, "unused-name"));
  EXPECT_THAT(kinds_of("let g be tasks t such that t > 0 while task group g synchronizes"), IsEmpty());
}

TEST(Scopes, EmbeddedCodeCanUseAParameter) {
  const std::string header = R"(Reps is "" and comes from "--reps" or "-r" with default 1. )";
  EXPECT_THAT(kinds_of(header + R"(task 0 backend executes "f(var_reps);")"), IsEmpty());
  EXPECT_THAT(kinds_of(header + R"(task 0 backend executes "f(var_reps2);")"), ElementsAre("unused-name"));
}

TEST(Contexts, UnstableCallsAreAllowedWhereTasksNeedNotAgree) {
  EXPECT_THAT(kinds_of(R"(for random_poisson(3) repetitions for each i in {file_data("f")} {
                            assert that "" with random_poisson(i) < 99 then
                            task 0 sleeps for random_poisson(1) seconds then
                            task 0 touches a random_poisson(9) page memory region then
                            task 0 is assigned to processor random_uniform(0, 1) then
                            task static_file_data("f") outputs random_poisson(1)})"),
              IsEmpty());
}

TEST(Contexts, ADefaultMayUseRangesFilesAndFullCalls) {
  EXPECT_THAT(kinds_of(R"(n is "" and comes from "--seed" or "-s" with default
                            file_data("f") if 2 is in {n for each n in {1, 2}} otherwise real(knomial_parent(5, 2, 8)).
                          task 0 outputs n)"),
              IsEmpty());
}

std::vector<std::string> options_of(const std::string& source) {
  std::vector<std::string> options;
  for (const ir::Parameter& parameter : program_of(source, kLenient).parameters) {
    options.push_back(parameter.long_name + " " + parameter.short_name + " " + parameter.description);
  }
  return options;
}

TEST(Lenient, AddsParametersInOrderOfFirstUse) {
  EXPECT_THAT(options_of("task 0 sends msgSize byte aligned messages to task mate then task MSGSIZE outputs m"),
              ElementsAre("msgsize m MsgSize", "mate a Mate", "m b M"));
}

TEST(Lenient, AvoidsOptionsThatAreTaken) {
  EXPECT_THAT(options_of(R"(p is "P" and comes from "--x" or "-x" with default 1.
                            q is "Q" and comes from "--x2" or "-q" with default 1. task x outputs comment)"),
              ElementsAre("x x P", "x2 q Q", "x3 3 X", "comment2 c Comment"));
}

TEST(Lenient, ReadsANewNameInADefaultAsZero) {
  const ir::Program program = program_of(R"(p is "" and comes from "--p" or "-p" with default other_one)", kLenient);
  EXPECT_EQ(std::get<ir::Literal>(program.parameters.at(0).default_value.node).integer, 0);
  EXPECT_EQ(program.parameters.at(1).long_name, "other_one");
}

TEST(Lenient, RelaxesNothingElse) {
  EXPECT_EQ(lowered("task group g synchronizes", kLenient), "refused: unknown-group");
  EXPECT_EQ(lowered(R"(p is "" and comes from "--p" or "-p" with default q.
                       q is "" and comes from "--q" or "-q" with default 1)",
                    kLenient),
            "refused: bad-default");
}

}  // namespace
}  // namespace parlance::test

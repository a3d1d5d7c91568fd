// How the grammar makes each choice: the innermost open construct takes a token if it can.

#include "compiler/syntax/ast.h"
#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

constexpr ir::CompileOptions kLenient{.lenient = true};

/// The description of the messages in a multicast, which shows it once.
std::string message(const std::string& description) {
  const std::string text = lowered("task 0 multicasts " + description + " to task 1", kLenient);
  return text.substr(text.starts_with("<0>") ? text.find('[') : 0);
}

TEST(Grammar, OperatorsBindAsTheTableSays) {
  EXPECT_EQ(lowered_value("1+1<<4"), "(1 + (1 << 4))");
  EXPECT_EQ(lowered_value("n*2/3 mod 4>>5&6 - 7|8 xor 9"), "((n * 2 / 3 mod 4 >> 5 & 6) - 7 | 8 xor 9)");
  EXPECT_EQ(lowered_value("2**3**-n*4"), "((2 ** (3 ** neg(n))) * 4)");
  EXPECT_EQ(lowered_value("not n & 3 and +n"), "(not(n) & 3), n");
  EXPECT_EQ(lowered_value(R"(1 if n=1 \/ n<>2 /\ n<3 /\ n>4 \/ n<=5 otherwise 0)"),
            "([n = 1 or [n <> 2 and n < 3 and n > 4] or n <= 5] ? 1 : 0)");
  EXPECT_EQ(lowered_value("1 if not n >= 3 otherwise 0"), "(not(n) >= 3 ? 1 : 0)");
}

TEST(Grammar, BodiesAreOneStep) {
  EXPECT_EQ(lowered("for 2 repetitions if 1=1 then task 0 outputs 1 then task 0 outputs 2"),
            "repeat 2 {if 1 = 1 {<0> out 1}}; <0> out 2");
  EXPECT_EQ(lowered("if 1=1 then task 0 outputs 1 then task 0 outputs 2 otherwise task 0 outputs 3"),
            "refused: syntax");
}

TEST(Grammar, OtherwiseGoesToTheNearestIf) {
  EXPECT_EQ(lowered("if 1=1 then for 2 repetitions if 2=2 then task 0 outputs 1 otherwise task 0 outputs 2"),
            "if 1 = 1 {repeat 2 {if 2 = 2 {<0> out 1} else {<0> out 2}}}");
  EXPECT_EQ(lowered("if 1=1 then task 0 outputs 1 if 2=2 otherwise 2 otherwise task 0 outputs 3"),
            "if 1 = 1 {<0> out (2 = 2 ? 1 : 2)} else {<0> out 3}");
}

TEST(Grammar, IfAfterAValueContinuesIt) {
  EXPECT_EQ(lowered("task 0 outputs 1 if 1=1 then task 0 outputs 2"), "refused: missing-then");
  EXPECT_EQ(lowered(R"(n is "N" and comes from "--n" or "-n" with default 1 if n=1 then task 0 outputs 2)"),
            "refused: missing-then");
  EXPECT_EQ(lowered(R"(task 0 outputs "s" if 1=1 then task 0 outputs 2)"), R"(<0> out "s" | if 1 = 1 {<0> out 2})");
  EXPECT_EQ(lowered(R"(assert that "s" with 2 is even if 1=1 then task 0 outputs 2)"),
            R"(assert "s" 2 even | if 1 = 1 {<0> out 2})");
  EXPECT_EQ(lowered("if 1 if 2=2 otherwise 3+1 = 4 then task 0 outputs 2"), "if (2 = 2 ? 1 : (3 + 1)) = 4 {<0> out 2}");
  EXPECT_EQ(lowered_value("1 if n = 2 if p=3 otherwise 4 otherwise 5"), "(n = (p = 3 ? 2 : 4) ? 1 : 5)");
}

TEST(Grammar, PeriodsAreOptionalAndOnlyAtTheTopLevel) {
  EXPECT_EQ(lowered("task 0 outputs 1 task 1 outputs 2. all tasks synchronize {task 0 outputs 3}"),
            "<0> out 1 | <1> out 2 | <all> barrier | <0> out 3");
  EXPECT_EQ(lowered("task 0 outputs 1. ."), "refused: syntax");
  EXPECT_EQ(lowered("."), "refused: syntax");
  EXPECT_EQ(lowered("{task 0 outputs 1.}"), "refused: missing-then");
}

TEST(Grammar, DeclarationsComeFirstInAnyOrder) {
  EXPECT_EQ(lowered(R"(the backend declares "" n is "N" and comes from "--n" or "-n" with default 1
                       m is "M" and comes from "--m" or "-m" with default 2 require language version "2.0"
                       task n outputs m)"),
            "<n> out m");
  EXPECT_EQ(lowered(R"(task 0 outputs 1 the backend declares "")"), "refused: late-declaration");
  EXPECT_EQ(lowered(""), "");
}

TEST(Grammar, ACommaDecidesBetweenRangeAndBlock) {
  EXPECT_EQ(lowered("for each v in {1}, {2} {tasks {v}, {3} synchronize}"), "for v in {1}, {2} {<{v}, {3}> barrier}");
  EXPECT_EQ(lowered("tasks {v for each v in {1}, {2} where v is not in {3}, {4, ..., 6}} synchronize"),
            "<{v for v in {1}, {2} if v not in {3}, {4 .. 6}}> barrier");
}

TEST(Grammar, AndBelongsToTheOpenList) {
  EXPECT_EQ(lowered(R"(task 0 logs the mean and the sum and final of 1 as "x" and the median 2 as "y")"),
            R"(<0> log #0 mean 1 as "x", #1 sum 1 as "x", #2 final 1 as "x", #3 median 2 as "y")");
  EXPECT_EQ(lowered("let g be tasks t such that t > 0 and k be 2 while task group g outputs k and 3"),
            "let g = <t: t > 0>, k = 2 {<g': group g> out k, 3}");
}

TEST(Grammar, AdjacentValuesSplitWhereTheFirstEnds) {
  EXPECT_EQ(message("n (p+q) byte messages"), "[n x (p + q)]");
  EXPECT_EQ(message("5 2**8 byte messages"), "[5 x (2 ** 8)]");
  EXPECT_EQ(message("a -4 byte message"), "[1 x -4]");
  EXPECT_EQ(message("3 not 4 byte messages"), "[3 x -5]");
  EXPECT_EQ(message("an 8 byte -1 byte misaligned message"), "[1 x 8 misaligned=-1]");
  EXPECT_EQ(message("3 -4 byte messages"), "refused: incomplete-message");
  EXPECT_EQ(lowered("if my task -1 = 0 then task -1 synchronizes"), "if (ME - 1) = 0 {<-1> barrier}");
}

TEST(Grammar, TheWordAfterTheUnitTellsSizeFromAlignment) {
  EXPECT_EQ(message("a 16 byte aligned message"), "[1 x 0 aligned=16]");
  EXPECT_EQ(message("16 byte aligned messages"), "[16 x 0 aligned=1]");
  EXPECT_EQ(message("a word sized page misaligned message"), "[1 x 4 misaligned=PAGE]");
  EXPECT_EQ(message("a 2 word unaligned message"), "[1 x 8]");
  EXPECT_EQ(lowered("all tasks reduce 2 doubleword aligned integers"),
            "<all> reduce integers [2 aligned=8] [2 aligned=8]");
  EXPECT_EQ(lowered("task 0 receives a page aligned message from task 1"), "<1> -> <0> receive[1 x 0 aligned=PAGE]");
}

TEST(Grammar, BitIsAFunctionWhereAnOperandIsDue) {
  EXPECT_EQ(message("2 bit(5) bits (16) bit aligned messages"), "[2 x bytes_for_bits(bits(5)) aligned=2]");
}

TEST(Grammar, AStarBeforeACommaOrParenthesisWraps) {
  EXPECT_EQ(lowered_value("mesh_distance((2+3*, 4*2, 6*), 0, 1)"), "distance<101>((2 + 3), (4 * 2), 6, 0, 1)");
  EXPECT_EQ(lowered_value("max(2*, 3)"), "refused: syntax");
  EXPECT_EQ(lowered_value("mesh_coordinate(4, 0, 0)"), "refused: syntax");
}

TEST(Grammar, WhatIsInsideParenthesesTellsAConditionFromAValue) {
  const auto condition = [](const std::string& text) { return lowered_value("1 if " + text + " otherwise 0"); };
  EXPECT_EQ(condition("((p)+1 = q)"), "((p + 1) = q ? 1 : 0)");
  EXPECT_EQ(condition("(p+1)*2 = q"), "(((p + 1) * 2) = q ? 1 : 0)");
  EXPECT_EQ(condition(R"((((p is odd)) \/ (2 divides q)) /\ (p is in {1}))"),
            "([[p odd or 2 divides q] and p in {1}] ? 1 : 0)");
  EXPECT_EQ(condition("(p if (n=1) otherwise q) = 2"), "((n = 1 ? p : q) = 2 ? 1 : 0)");
  EXPECT_EQ(condition("(p if n=1 otherwise q = 2)"), "((n = 1 ? p : q) = 2 ? 1 : 0)");
  EXPECT_EQ(condition("(p if n is in {k for each k in {1} where (k=1)} otherwise q) is in [1, 2]"),
            "((n in {k for k in {1} if k = 1} ? p : q) in [1, 2] ? 1 : 0)");
}

TEST(Grammar, TaskIsFollowedByAGroupARangeAVariableOrAValue) {
  EXPECT_EQ(lowered("task k is assigned to processor 1", kLenient), "<k> assign 1");
  EXPECT_EQ(lowered("tasks k such that k is even are assigned to a random processor"), "<k: k even> assign");
  EXPECT_EQ(lowered("all tasks k are assigned to processor k"), "<k: all> assign k");
  EXPECT_EQ(lowered("all tasks v such that v > 0 synchronize"), "refused: syntax");
}

TEST(Grammar, TheFirstWordAfterBeOrToDecides) {
  EXPECT_EQ(lowered("let x be a random task and g be task x and y be x while task group g outputs y"),
            "let x = random, g = <x>, y = x {<g': group g> out y}");
  EXPECT_EQ(lowered("all tasks reduce an integer to an integer"), "<all> reduce integers [1] [1]");
  EXPECT_EQ(lowered("all tasks reduce an integer to all tasks"), "<all> reduce integers <all> [1] [1]");
}

TEST(Grammar, AValueAfterTheIsARankOnlyBeforePercentile) {
  EXPECT_EQ(lowered(R"(task 0 logs the 90 as "x" and the 90th percentile -1 as "y")"),
            R"(<0> log #0 only 90 as "x", #1 percentile=90 -1 as "y")");
  EXPECT_EQ(lowered(R"(task 0 logs the mean the 1 as "x")"), "refused: syntax");
}

TEST(Grammar, AValueAfterRegionIsTheRepeatCount) {
  EXPECT_EQ(lowered("task 0 touches a 64 byte memory region 3+4 times"), "<0> touch 64 item=4 times=(3 + 4) stride=4");
  EXPECT_EQ(lowered("task 0 touches a 64 byte memory region task 1 synchronizes"),
            "<0> touch 64 item=4 times=1 stride=4 | <1> barrier");
}

TEST(Ast, KeepsWhatWasWrittenAndWhere) {
  const ir::Compilation compilation = ir::compile("", "{} then\n  Task (+4K) sleeps for 2 Days.");
  const syntax::Sentence& sentence = compilation.ast->sentences.at(0);
  EXPECT_TRUE(sentence.has_period);
  EXPECT_TRUE(std::get<syntax::Block>(sentence.steps.at(0).node).steps.empty());
  const syntax::Simple& simple = *std::get<syntax::Box<syntax::Simple>>(sentence.steps.at(1).node);
  const syntax::Expression& task = *std::get<syntax::Tasks::One>(simple.subject.node).number;
  const auto& sign = std::get<syntax::Prefixed>(std::get<syntax::Parenthesized>(task.node).inner->node);
  EXPECT_EQ(std::get<syntax::Number>(sign.operand->node).text, "4K");
  EXPECT_EQ(compilation.file.text(task.span), "(+4K)");
  EXPECT_EQ(compilation.file.text(std::get<syntax::Delay>(simple.action).duration.span), "2 Days");
  EXPECT_EQ(compilation.file.text(sentence.steps.at(1).span), "Task (+4K) sleeps for 2 Days");
}

TEST(Ast, IsThereAfterErrorsOtherThanOfSyntax) {
  EXPECT_NE(ir::compile("", "task 0 outputs nothing").ast, nullptr);
  EXPECT_EQ(ir::compile("", "task 0 outputs").ast, nullptr);
}

}  // namespace
}  // namespace parlance::test

#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr ir::CompileOptions kLenient{.lenient = true};

std::string size(const std::string& text) {
  const std::string shown = lowered("task 0 multicasts a " + text + " message to task 1", kLenient);
  const std::size_t begin = shown.find(" x ") + 3;
  return shown.substr(begin, shown.size() - begin - 1);
}

TEST(Lowering, SizesAreInBytes) {
  EXPECT_THAT((std::vector{size("3 byte"), size("3 halfword"), size("3 word"), size("3 integer"), size("3 doubleword"),
                           size("3 quadword"), size("3 kilobyte"), size("3 megabyte"), size("3 gigabyte")}),
              ElementsAre("3", "6", "12", "12", "24", "48", "3072", "3145728", "3221225472"));
  EXPECT_EQ(size("n+1 word"), "((n + 1) * 4)");
  EXPECT_EQ(size("2 page"), "(2 * PAGE)");
  EXPECT_EQ(size("page sized"), "PAGE");
  EXPECT_THAT((std::vector{size("0 bit"), size("8 bit"), size("9 bit"), size("3+5 bit"), size("-1 bit")}),
              ElementsAre("0", "1", "2", "bytes_for_bits((3 + 5))", "bytes_for_bits(-1)"));
}

TEST(Lowering, LeavesArithmeticFaultsForTheRun) {
  EXPECT_EQ(size("8G gigabyte"), "(8589934592 * 1073741824)");
  EXPECT_EQ(size("1E30 word"), "(~1e+30 * 4)");
  EXPECT_EQ(lowered_value("1/0 and 0**0"), "(1 / 0), (0 ** 0)");
}

TEST(Lowering, KnowsEveryFunctionAndCounter) {
  for (const char* call : {"abs(n)",
                           "bits(n)",
                           "cbrt(n)",
                           "ceiling(n)",
                           "factor10(n)",
                           "floor(n)",
                           "log10(n)",
                           "max(n)",
                           "min(n, p, q)",
                           "root(n, p)",
                           "round(n)",
                           "sqrt(n)",
                           "real(n)",
                           "tree_parent(n, p)",
                           "tree_child(n, p, q)",
                           "knomial_parent(n, p, q)",
                           "knomial_child(n, p, q, 9)",
                           "knomial_children(n, p, q)",
                           "random_uniform(n, p)",
                           "random_gaussian(n, p)",
                           "random_poisson(n)",
                           "random_pareto(n, p)",
                           "random_pareto(n, p, q)",
                           "processor_of(n)",
                           "task_of(n)"}) {
    EXPECT_EQ(lowered_value(call), call);
  }
  EXPECT_EQ(lowered_value("num_tasks and elapsed_usecs and bytes_sent and bytes_received and total_bytes and msgs_sent "
                          "and msgs_received and total_msgs and bit_errors"),
            "N, USECS, BYTES_OUT, BYTES_IN, BYTES, MSGS_OUT, MSGS_IN, MSGS, ERRORS");
}

TEST(Lowering, FillsInArguments) {
  EXPECT_EQ(lowered_value("tree_parent(n) and tree_child(n, p)"), "tree_parent(n, 2), tree_child(n, p, 2)");
  EXPECT_EQ(lowered_value("knomial_parent(n) and knomial_children(n, 3) and knomial_child(n, p)"),
            "knomial_parent(n, 2, N), knomial_children(n, 3, N), knomial_child(n, p, 2, N)");
  EXPECT_EQ(lowered_value("mesh_neighbor((4*), n, (-1))"), "neighbor<100>(4, 1, 1, n, -1, 0, 0)");
  EXPECT_EQ(lowered_value("mesh_neighbor((1, 2, 3, 4*), n, (5, 6, 7, 8))"), "neighbor<000>(1, 2, 3, n, 5, 6, 7)");
  EXPECT_EQ(lowered_value("mesh_coordinate((4, 5), n, 1)"), "coordinate<000>(4, 5, 1, n, 1)");
  EXPECT_EQ(lowered_value(R"(file_data("f"))"), "file(\"f\", 1, 1, \" \t\", \"\n\")");
  EXPECT_EQ(lowered_value(R"(static_file_data("f", n, p, ",", ";"))"), R"(static file("f", n, p, ",", ";"))");
}

TEST(Lowering, ACounterIsZeroWhilePlanning) {
  EXPECT_EQ(lowered("for msgs_sent repetitions task bit_errors outputs 1 if msgs_sent is in {total_msgs} otherwise 2"),
            "repeat 0 {<0> out (MSGS_OUT in {MSGS} ? 1 : 2)}");
}

TEST(Lowering, TheReceiveCopiesTheSendExceptWhereItIsChanged) {
  const std::string send =
      R"(task 0 asynchronously sends 2 unique 8 byte page aligned messages with data touching using tag "t"
         from 2 words into buffer 3 to task 1)";
  const std::string all = R"([2 x 8 async touch tag="t" unique buffer=3 offset=8 aligned=PAGE])";
  const auto receive = [&](const std::string& clause) {
    const std::string shown = lowered(send + clause);
    EXPECT_THAT(shown, testing::StartsWith("<0> -> <1> send" + all));
    return shown.substr(shown.rfind('['));
  };
  EXPECT_EQ(receive(""), all);
  EXPECT_EQ(receive(" who receives them as a message"), all);
  EXPECT_EQ(receive(" who receives them synchronously as unaligned messages"),
            R"([2 x 8 touch tag="t" unique buffer=3 offset=8])");
  EXPECT_EQ(receive(" who receives them as nonunique messages without verification using tag 5 into buffer 4"),
            "[2 x 8 async tag=5 buffer=4 aligned=PAGE]");
  EXPECT_EQ(receive(" who receives them into 1 byte into the default buffer"),
            R"([2 x 8 async touch tag="t" unique offset=1 aligned=PAGE])");
}

TEST(Lowering, UnsuspectingTasksPostNoReceive) {
  EXPECT_EQ(lowered("task 0 sends a message with verification to unsuspecting all other tasks"),
            "<0> -> <others> send[1 x 0 verify]");
}

TEST(Lowering, TheResultOfAReductionCopiesItsInput) {
  EXPECT_EQ(lowered("all tasks reduce 4 unique doublewords with data touching using tag 3 from buffer 2"),
            "<all> reduce doubles [4 touch unique buffer=2] [4 touch unique buffer=2]");
  EXPECT_EQ(
      lowered("all tasks reduce 4 integers from 8 bytes into buffer 2 to 2+2 page aligned integers from buffer 7"),
      "<all> reduce integers [4 buffer=2 offset=8] [(2 + 2) buffer=7 aligned=PAGE] own");
  EXPECT_EQ(lowered("all tasks reduce 4 integers to task 0 who receives the result"),
            "<all> reduce integers <0> [4] [4]");
  EXPECT_EQ(lowered("all tasks reduce 4 integers from buffer 1 to task 0 who receives the result as 4 unique integers "
                    "with data touching into the default buffer"),
            "<all> reduce integers <0> [4 buffer=1] [4 touch unique] own");
}

TEST(Lowering, ColumnsAreNumberedWithinTheSentence) {
  const std::string source = R"(
      task 0 logs 1 as "a" and each 2 as the value of "k" then task 1 logs a histogram of the 3 as "c".
      task 0 logs the arithmetic mean and harmonic mean and geometric mean and median absolute deviation and
        standard deviation and variance and minimum and maximum and the 1+2 percentile of the 4 as "d")";
  EXPECT_EQ(lowered(source),
            R"(<0> log #0 all 1 as "a", #1 all 2 as value_of "k"; <1> log #2 histogram 3 as "c" | )"
            R"(<0> log #0 mean 4 as "d", #1 harmonic 4 as "d", #2 geometric 4 as "d", #3 mad 4 as "d", )"
            R"(#4 deviation 4 as "d", #5 variance 4 as "d", #6 minimum 4 as "d", #7 maximum 4 as "d", )"
            R"(#8 percentile=(1 + 2) 4 as "d")");
  const ir::Program program = program_of(source);
  EXPECT_EQ(program.sentences.at(0).column_count, 3);
  EXPECT_EQ(program.sentences.at(1).column_count, 9);
}

TEST(Lowering, FixedActions) {
  EXPECT_EQ(lowered("task 0 awaits completion then task 0 computes aggregates then task 0 resets its counters then "
                    "all tasks store their counters then task 0 restores its counters"),
            "<0> await; <0> aggregate; <0> reset; <all> store; <0> restore");
  EXPECT_EQ(lowered(R"-(task 0 backend executes "f(" and bytes_sent and ")")-"),
            R"-(<0> execute "f(", BYTES_OUT, ")")-");
}

TEST(Lowering, DurationsKeepTheirAmountApartFromTheirUnit) {
  EXPECT_EQ(lowered("task 0 computes for 1/2 microseconds then task 0 sleeps for 1 millisecond"),
            "<0> compute (1 / 2) x 1000ns; <0> sleep 1 x 1000000ns");
  EXPECT_EQ(lowered("for 2 hours plus 3 warmup minutes and a synchronization task 0 sleeps for 1 day"),
            "timed 2 x 3600000000000ns warm=3 x 60000000000ns sync {<0> sleep 1 x 86400000000000ns}");
}

TEST(Lowering, Touches) {
  EXPECT_EQ(lowered("task 0 touches 5 quadwords of a page sized memory region"),
            "<0> touch PAGE item=16 times=1 items=5 stride=16");
  EXPECT_EQ(lowered("task 0 touches a 1 kilobyte memory region 2 times with stride -3 halfwords"),
            "<0> touch 1024 item=4 times=2 stride=-6");
  EXPECT_EQ(lowered("task 0 touches a memory region with random stride"), "<0> touch 0 item=4 times=1");
  EXPECT_EQ(lowered("task 0 touches all message buffers then task 0 touches the current message buffer then "
                    "task 0 touches message buffer 2"),
            "<0> touch all; <0> touch current; <0> touch numbered 2");
}

TEST(Lowering, TheLimitsOfARandomTaskCannotOverflow) {
  const auto limits = [](const std::string& text) {
    const std::string shown = lowered("let r be a random task " + text + " while task r synchronizes");
    return shown.substr(0, shown.find(" {"));
  };
  EXPECT_EQ(limits("other than 3"), "let r = random not=3");
  EXPECT_EQ(limits("less than 3 but not 1"), "let r = random high=(max(3, 0) - 1) not=1");
  EXPECT_EQ(limits("greater than 3"), "let r = random low=(min(3, 9223372036854775806) + 1)");
  EXPECT_EQ(limits("in [5, 2]"), "let r = random low=5 high=2");
}

TEST(Lowering, InertStatementsVanishUnchecked) {
  EXPECT_EQ(lowered("{} then let x be oops while for each y in {my task} for sqrt(1, 2) repetitions "
                    "if z = 1 then {{} then {}} otherwise {}. task 0 outputs 1"),
            "<0> out 1");
  EXPECT_EQ(lowered("if 1=1 then for oops repetitions {} otherwise task 0 outputs 1"), "if 1 = 1 {} else {<0> out 1}");
  EXPECT_EQ(lowered("for 1 repetition plus 0 warmup repetitions and a synchronization {} then for 1 second {}"),
            "repeat 1 warm=0 sync {}; timed 1 x 1000000000ns {}");
  EXPECT_THAT(kinds_of("let x be 1 while {for x repetitions {} then task 0 outputs 1}"), ElementsAre("unused-name"));
}

TEST(Lowering, BracesAreFlattened) {
  EXPECT_EQ(lowered("task 0 outputs 1 then {{task 0 outputs 2} then task 0 outputs 3}"),
            "<0> out 1; <0> out 2; <0> out 3");
}

TEST(Lowering, SitesAreWhereStatementsBegin) {
  const ir::Program program =
      program_of("task 0 outputs \"é\" then let x be 1 and\n y be x while\n\ttask y\n outputs 1\n.");
  const ir::Statement& statement = program.sentences.at(0).body.at(1);
  const auto& let = std::get<ir::Let>(statement.node);
  EXPECT_THAT(program.sites.at(program.sentences.at(0).site), FieldsAre(1, 1, 4));
  EXPECT_THAT(program.sites.at(statement.site), FieldsAre(1, 25, 4));
  EXPECT_THAT(program.sites.at(let.bindings.at(1).site), FieldsAre(2, 2, 2));
  EXPECT_THAT(program.sites.at(let.body.at(0).site), FieldsAre(3, 2, 4));
}

TEST(Lowering, Declarations) {
  const ir::Program program = program_of(R"(The backend declares "int x;\n".
      Reps is "How many" and comes from "--Num-reps_2" or "-9" with default 1K. The backend declares "int y;")");
  const ir::Parameter& parameter = program.parameters.at(0);
  EXPECT_EQ(program.variables.at(parameter.variable).name, "reps");
  EXPECT_EQ(parameter.description, "How many");
  EXPECT_EQ(parameter.long_name, "Num-reps_2");
  EXPECT_EQ(parameter.short_name, '9');
  EXPECT_EQ(std::get<ir::Literal>(parameter.default_value.node).integer, 1024);
  EXPECT_THAT(program.declarations, ElementsAre(FieldsAre(testing::_, "int x;\n"), FieldsAre(testing::_, "int y;")));
}

TEST(Lowering, NotesWhatTheProgramNeeds) {
  const ir::Program plain = program_of(R"(task 0 outputs file_data("f") then task 0 is assigned to processor 1)");
  EXPECT_FALSE(plain.writes_logs || plain.uses_randomness || !plain.static_files.empty());
  for (const char* source :
       {R"(if 1=2 then task 0 logs 1 as "x")", "task 0 computes aggregates", R"(task 0 outputs the value of "k")"}) {
    EXPECT_TRUE(program_of(source).writes_logs) << source;
  }
  for (const char* source :
       {"task 0 outputs random_poisson(1)", "let r be a random task while task r synchronizes",
        "task 0 is assigned to a random processor", "task 0 touches a 64 byte memory region with random stride"}) {
    EXPECT_TRUE(program_of(source).uses_randomness) << source;
  }
  EXPECT_THAT(
      program_of(R"(task static_file_data("b") outputs static_file_data("a") + static_file_data("b"))").static_files,
      ElementsAre("b", "a"));
}

}  // namespace
}  // namespace parlance::test

#include "compiler/syntax/token.h"
#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using testing::IsEmpty;

void expect_lowered(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [source, expected] : cases) {
    EXPECT_EQ(lowered(source), expected) << source;
  }
}

std::string with_word(std::string text, std::string_view word) {
  for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$')) {
    text.replace(at, 1, word);
  }
  return text;
}

// Wherever 1.5 has a name, each new word must mean what any other name does.
TEST(UnreservedWords, AreVariablesWhereverANameCanStand) {
  const std::string statements[] = {
      "all tasks $ send a $ byte message to task $",
      "all tasks $ asynchronously send $ $ byte $ byte aligned messages to task $",
      "task 0 sends a message using tag $ from $ bytes into buffer $ to task $",
      "all tasks $ synchronize all tasks $ reduce an integer all tasks $ is assigned to processor $",
      "all tasks $ backend execute $ all tasks $ await completion all tasks $ compute for $ seconds",
      "tasks $ such that $ is even receive 2 $ byte messages from task $ task $ outputs $ task {$} outputs -$",
      "task 0 receives a message from all tasks $ task 0 sends $ (4) byte messages to task 1",
      "all tasks reduce $ $ byte aligned integers to $ $*2 byte aligned integers",
      "all tasks reduce a $ if $ is odd otherwise 8 byte aligned integer",
      "all tasks reduce $ integers to task $ who receives the result as $ $ byte aligned integers",
      "all tasks reduce 2 unique $-byte aligned integers all tasks reduce 2 $ -1 byte aligned integers",
      "for $ repetitions plus $ warmup repetitions for $ seconds plus $ warmup seconds task $ sleeps for $ days",
      "for each $ in {$, ..., $ if $ < 1 otherwise $} let $ be all tasks $ while task group $ outputs $",
      R"(task 0 logs the mean $ as "x" and the $ as "y" and the $ percentile of $ as "z" and $ as "w")",
      "task 0 touches $ words of a $ byte memory region $ times with stride $ words",
      "task 0 sends define pattern mod ($) byte messages to task 1 task 0 sends perform $ byte messages to task 1",
  };
  const std::string header = R"(define is "" and comes from "--a" or "-a" with default 1
                                pattern is "" and comes from "--b" or "-b" with default 1
                                perform is "" and comes from "--c" or "-c" with default 1 )";
  const std::string with_parameter = header + R"($ is "" and comes from "--d" or "-d" with default 1 )";
  int compared = 0;
  for (const syntax::Spelling& spelling : syntax::all_spellings()) {
    for (const std::string& statement :
         syntax::is_unreserved(spelling.type) ? std::span(statements) : std::span<const std::string>()) {
      const bool is_in_header = header.find(std::string(spelling.text) + " is") != std::string::npos;
      std::string plain = lowered(with_word(with_parameter + statement, "zzz"));
      ASSERT_FALSE(plain.starts_with("refused")) << statement;
      for (std::size_t at = plain.find("zzz"); at != std::string::npos; at = plain.find("zzz")) {
        plain.replace(at, 3, spelling.text);
      }
      const std::string actual =
          lowered(with_word((is_in_header ? header : with_parameter) + statement, spelling.text));
      if (is_in_header) {
        EXPECT_FALSE(actual.starts_with("refused")) << spelling.text << " in " << statement;
      } else {
        EXPECT_EQ(actual, plain);
      }
      ++compared;
    }
  }
  EXPECT_GT(compared, 400);
}

TEST(Decimals, AreRealWhereValuesAre) {
  expect_lowered({
      {"task 0 outputs 2.5 and -0.25 and 1.5K and 1.5e3 and 99.9th", "<0> out ~2.5, ~-0.25, ~1536, ~1500, ~99.9"},
      {"task real(0.4 * num_tasks) outputs 1.", "<real((~0.4 * N))> out 1"},
      {"task 0 outputs 1.task 0 outputs 2", "<0> out 1 | <0> out 2"},
  });
}

TEST(Decimals, MakeADurationRealAndRoundItToNanoseconds) {
  expect_lowered({
      {"task 0 computes for 1.5 milliseconds", "<0> compute 1500000 x 1ns"},
      {"task 0 computes for 0.0016 microseconds", "<0> compute 2 x 1ns"},
      {"task 0 sleeps for 250 nanoseconds", "<0> sleep 250 x 1ns"},
      {"task 0 sleeps for 0.5*num_tasks/2 microseconds", "<0> sleep real(((~0.5 * N / 2) * 1000)) x 1ns"},
      {"task 0 sleeps for real(0.5)/2 microseconds", "<0> sleep (real(~0.5) / 2) x 1000ns"},
      {"for 0.5 seconds plus 9 warmup nanoseconds {}", "timed 500000000 x 1ns warm=9 x 1ns {}"},
  });
}

TEST(Collectives, AreLowered) {
  expect_lowered({
      {"all tasks reduce 1M floats using the maximum to task 0", "<all> reduce floats <0> [1048576] [1048576] maximum"},
      {"all tasks reduce 2 bytes to task 0 using the product", "<all> reduce bytes <0> [2] [2] product"},
      {"all tasks exclusively scan a double with verification using the minimum",
       "<all> exscan doubles [1 verify] [1 verify] minimum"},
      {"all tasks reduce and scatter 8 floats", "<all> reduce_scatter floats [8] [8]"},
      {"all tasks gather a 1 kilobyte message to all tasks", "<all> gather <all> [1 x 1024]"},
      {"task 0 scatters a r byte message to all tasks r", "<0> scatter <r: all> [1 x r]"},
      {"task {0, 1} exchange 2 messages", "<{0, 1}> exchange [2 x 0]"},
      {R"(all tasks t grouped by t/8 asynchronously scan 2 floats named "g" then all tasks await completion of "g")",
       R"(<t: all> scan floats [2] [2] async named "g" by (t / 8); <all> await named "g")"},
      {"tasks t such that t is even grouped by -t synchronize", "<t: t even> barrier by neg(t)"},
      {"all tasks reduce 2 floats if 1 = 1 then all tasks synchronize",
       "<all> reduce floats [2] [2] | if 1 = 1 {<all> barrier}"},
  });
}

TEST(Names, GoToTheSidesThatWaitLater) {
  expect_lowered({
      {R"(task 0 asynchronously sends a message named "x" to task 1)",
       R"(<0> -> <1> send[1 x 0 async named "x"] receive[1 x 0 async named "x"])"},
      {R"(task 0 sends a message named "x" to task 1 who receives it asynchronously)",
       R"(<0> -> <1> send[1 x 0] receive[1 x 0 async named "x"])"},
      {R"(task 0 asynchronously sends a message to task 1 named "x" who receives it named "y")",
       R"(<0> -> <1> send[1 x 0 async named "x"] receive[1 x 0 async named "y"])"},
  });
}

TEST(Measurements, AreLowered) {
  expect_lowered({
      {R"(all tasks log the mean and the sum of 1 as "h" with the minimum and the 99.9th percentile across tasks)",
       R"(<all> log #0 mean 1 as "h" across minimum across percentile=99.9, )"
       R"(#1 sum 1 as "h" across minimum across percentile=99.9)"},
      {R"(for each i in {1} let j be i and i be 2 while all tasks t expect -t to be at most 0.5 as "x")",
       R"(for i in {1} {let j = i, i' = 2 {<t: all> expect all neg(t) <= ~0.5 as "x" (j, i', t)}})"},
      {"task 0 expects the mean of 1 # one\n to be within 10 percent of the median across tasks",
       R"(<0> expect mean 1 within 10 100% across median as "the mean of 1 to be within 10 percent of the median across tasks" ())"},
      {R"(task 0 expects 1 to be above 50 percent of the maximum across all tasks as "x")",
       R"(<0> expect all 1 > 50% across maximum as "x" ())"},
      {R"(for at most 9 repetitions or until "h" is known to 0.5 percent plus 2 warmup repetitions
            task 0 logs the mean and the sum of 1 as "h" and 2 as "g")",
       R"(until "h" to ~0.5% limit=9 warm=2 {<0> log #0 mean 1 as "h" watched, #1 sum 1 as "h", #2 all 2 as "g"})"},
  });
}

TEST(Patterns, AreWrittenOutWithColumnsOfTheirOwn) {
  const char* source = R"(Define pattern note(x) as task 0 logs x as "h".
                          Define pattern exchange() as { perform note(1) then perform note(2) }
                          for 9 repetitions or until "h" is known to 1 percent perform exchange() then perform note(3))";
  EXPECT_THAT(kinds_of(source), IsEmpty());
  EXPECT_EQ(lowered(source), R"(until "h" to 1% limit=9 {let x = 1 {<0> log #0 all x as "h" watched}; )"
                             R"(let x = 2 {<0> log #1 all x as "h" watched}}; let x = 3 {<0> log #2 all x as "h"})");
}

TEST(Patterns, TakeArgumentsFromWhereTheyArePerformed) {
  EXPECT_EQ(lowered("Define pattern p(x, y) as task x outputs y. let x be 1 and y be 2 while perform p(y, x)"),
            "let x' = 1, y' = 2 {let x = y', y = x' {<x> out y}}");
}

}  // namespace
}  // namespace parlance::test

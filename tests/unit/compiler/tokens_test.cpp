#include <cmath>

#include "compiler/syntax/token.h"
#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

ir::Literal literal_of(const std::string& text) {
  const ir::Program program = program_of("task 0 outputs " + text);
  const auto& output = std::get<ir::Output>(program.sentences.at(0).body.at(0).node);
  return std::get<ir::Literal>(std::get<ir::Expression>(output.items.at(0)).node);
}

TEST(Keywords, AreReservedInEveryLetterCase) {
  int count = 0;
  for (const syntax::Spelling& spelling : syntax::kSpellings) {
    if (syntax::is_keyword(spelling.type)) {
      ++count;
      std::string word(spelling.text);
      word.front() = static_cast<char>(word.front() - 'a' + 'A');
      EXPECT_THAT(kinds_of("let " + word + " be 1 while task 0 outputs 1"), ElementsAre("reserved-word")) << word;
    }
  }
  EXPECT_EQ(count, 199);
}

TEST(Keywords, FormTheFamiliesThatDependOnTheOrderOfTheLexersRules) {
  const auto members = [](bool (*is_member)(syntax::TokenType)) {
    std::string words;
    for (const syntax::Spelling& spelling : syntax::kSpellings) {
      if (is_member(spelling.type) && spelling.text == syntax::spelling_of(spelling.type)) {
        words += std::string(spelling.text) + " ";
      }
    }
    return words;
  };
  EXPECT_EQ(members(syntax::is_size_unit),
            "bit byte halfword word integer doubleword quadword page kilobyte megabyte gigabyte ");
  EXPECT_EQ(members(syntax::is_time_unit), "microseconds milliseconds seconds minutes hours days ");
  EXPECT_EQ(members(syntax::is_comparison), "is divides = <> < > <= >= ");
  EXPECT_EQ(members(syntax::is_arithmetic), "mod xor + - * / ** << >> & | ");
  EXPECT_EQ(members(syntax::starts_action),
            "is touches awaits computes logs multicasts outputs receives reduces resets restores sends sleeps stores "
            "synchronizes backend asynchronously synchronously ");
  EXPECT_EQ(std::ranges::count(members(syntax::is_function), ' '), 29);
}

TEST(Names, MayResembleKeywordsAndIgnoreLetterCase) {
  EXPECT_EQ(lowered("LET Kilobytes BE 1 AND counter BE 2 AND gather BE 3 WHILE TASK kiloBYTES OUTPUTS Counter+gather"),
            "let kilobytes = 1, counter = 2, gather = 3 {<kilobytes> out (counter + gather)}");
}

TEST(Numbers, TakeMultipliersAndOrdinals) {
  EXPECT_EQ(
      lowered_value("010 and 2k and 1M and 1g and 1T and 3E2 and 7e0 and 1st and 2TH and 1Kth and 1e2nd and 0e999"),
      "10, 2048, 1048576, 1073741824, 1099511627776, 300, 7, 1, 2, 1024, 100, 0");
}

TEST(Numbers, EndWhereThePatternDoes) {
  EXPECT_EQ(lowered("task 0 sends 2 4Kbyte messages to task 1"), "<0> -> <1> send[2 x 4096] receive[2 x 4096]");
  EXPECT_EQ(lowered("task 0 sleeps for 2seconds"), "<0> sleep 2 x 1000000000ns");
  EXPECT_EQ(lowered("let e be 5 while task 0 sends 1E byte messages to task 1"),
            "let e = 5 {<0> -> <1> send[1 x e] receive[1 x e]}");
  EXPECT_EQ(lowered("let t be 5 while task 0 sends 1KT byte messages to task 1"), "refused: bad-number");
}

TEST(Numbers, HaveNoSizeLimit) {
  EXPECT_EQ(lowered_value("9223372036854775807"), "9223372036854775807");
  EXPECT_EQ(lowered_value("9223372036854775808"), "~9.223372036854776e+18");
  EXPECT_EQ(lowered_value("1E30 and 1E300 and -1E300 and 1E99999999999"), "~1e+30, ~1e+300, ~-1e+300, ~inf");
  EXPECT_EQ(literal_of("1" + repeat("0", 40) + "K").real, 1024e40);
  EXPECT_EQ(literal_of("-(8388608T)").text, "-8388608T");
}

TEST(Numbers, AbsorbTheirPrefixOperatorsExactly) {
  EXPECT_EQ(lowered_value("-9223372036854775808"), "-9223372036854775808");
  EXPECT_EQ(lowered_value("not (-(+9223372036854775808))"), "9223372036854775807");
  EXPECT_EQ(lowered_value("not 9223372036854775808"), "~-9.223372036854776e+18");
  EXPECT_EQ(lowered_value("-(not 5) and not -5"), "6, 4");
  EXPECT_FALSE(std::signbit(literal_of("-(0)").real));
  EXPECT_EQ(lowered_value("-3**2 and (-3)**2 and -(abs(8))"), "neg((3 ** 2)), (-3 ** 2), neg(abs(8))");
}

TEST(Hyphens, GoOnlyBeforeKeywordsAndOnlyOneAtATime) {
  EXPECT_EQ(lowered_value("n-1 and 9-n"), "(n - 1), (9 - n)");
  EXPECT_EQ(lowered_value("3*- # a comment\n sqrt(n)"), "(3 * sqrt(n))");
  EXPECT_EQ(lowered_value("n - -abs(p)"), "(n - abs(p))");
  EXPECT_EQ(lowered_value("n - (abs(p))"), "(n - abs(p))");
  EXPECT_EQ(lowered("task 0 multicasts an 8-1-byte page-aligned message to task 1"),
            "<0> multicast <1> [1 x (8 - 1) aligned=PAGE]");
  EXPECT_EQ(lowered("task 0 multicasts 3 - abs(4) byte messages to task 1"), "<0> multicast <1> [3 x abs(4)]");
}

TEST(Hyphens, DrawAWarningOnlyWhereASignIsLost) {
  EXPECT_THAT(kinds_of("task 0 outputs -max(1) and -not 1"), ElementsAre("lost-minus", "lost-minus"));
  EXPECT_THAT(kinds_of("task 0 sends an 8-bit page-aligned message to task 1"), IsEmpty());
}

TEST(Strings, UndoEscapesAndKeepEverythingElse) {
  EXPECT_EQ(lowered_value(R"("\"\\\n\t\r")"), "\"\"\\\n\t\r\"");
  EXPECT_EQ(lowered_value("\"One\\\n  two\n# 100% \xFF\xC2\xA0\\q.\""), "\"One  two\n# 100% \xFF\xC2\xA0.\"");
}

TEST(Blanks, IncludeEveryLineEndAndUnicodeSpace) {
  const ir::Program program = program_of("# one\rtask\u00A00\u2003outputs\u200B1\r\nthen\rtask 1 outputs\xA0 2");
  EXPECT_EQ(program.sites.at(program.sentences.at(0).body.at(1).site).line, 4);
  EXPECT_EQ(lowered("task 0\foutputs 1"), "refused: stray-character");
}

}  // namespace
}  // namespace parlance::test

#include <regex>
#include <set>

#include "compiler/source/reporter.h"
#include "tests/unit/compiler/diagnostic_cases.h"
#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using source::Reporter;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Diagnostics, EachMistakeDrawsOneAtTheRightPlace) {
  for (DiagnosticCase each : diagnostic_cases()) {
    SCOPED_TRACE(each.source.substr(0, 120));
    const std::size_t caret = each.source.find('@');
    const ir::Compilation compilation =
        ir::compile("test.ncptl", each.source.erase(caret, 1), {.lenient = each.lenient});
    if (compilation.diagnostics.size() != 1) {
      ADD_FAILURE() << "not exactly one diagnostic:\n" << render_all(compilation);
      continue;
    }
    const source::Diagnostic& diagnostic = compilation.diagnostics.front();
    EXPECT_EQ(diagnostic.kind, each.kind);
    EXPECT_EQ(diagnostic.location.span.begin, caret);
    EXPECT_EQ(compilation.program.has_value(), diagnostic.severity == source::Severity::kWarning);
    // Against an empty file, so that the words cannot come from the line that is quoted.
    EXPECT_THAT(source::render(diagnostic, source::SourceFile("test.ncptl"), false), HasSubstr(each.says));
  }
}

TEST(Diagnostics, EveryKindHasACase) {
  std::set<std::string> tested{"too-many-errors", "too-many-warnings"};  // by AreCapped
  for (const DiagnosticCase& each : diagnostic_cases()) {
    tested.insert(each.kind);
  }
  const std::string header = read("compiler/source/diagnostic_kinds.h");
  const std::regex definition(R"-(constexpr Kind \w+\{\s*"([^"]+)")-");
  std::set<std::string> defined;
  for (std::sregex_iterator match(header.begin(), header.end(), definition), end; match != end; ++match) {
    defined.insert((*match)[1]);
  }
  EXPECT_EQ(defined, tested);
}

TEST(Diagnostics, AreCapped) {
  for (const char* mistake : {"task 0 outputs oops.\n", "task 0 outputs *.\n", "task 0 outputs 1 % 2.\n"}) {
    const std::vector<std::string> kinds = kinds_of(repeat(mistake, 500));
    EXPECT_EQ(kinds.size(), Reporter::kMaxErrors + 1) << mistake;
    EXPECT_EQ(kinds.back(), "too-many-errors");
  }
  const ir::Compilation warned = ir::compile("", repeat("all tasks t synchronize.\n", Reporter::kMaxWarnings + 7));
  EXPECT_TRUE(warned.program);
  EXPECT_EQ(warned.diagnostics.size(), Reporter::kMaxWarnings + 1);
  EXPECT_EQ(warned.diagnostics.back().kind, "too-many-warnings");
  EXPECT_THAT(warned.diagnostics.back().message, HasSubstr("7 more"));
}

TEST(Diagnostics, OfSeveralPassesComeInOneRunInSourceOrder) {
  EXPECT_THAT(kinds_of(R"(for 10 repetitions {
                            task 0 outputs elapsed_usec then
                            task 0 sends a mesage to all tasks
                            task 1 sends a message using tag "\q" to rank 0
                          }.
                          task 0 outputs sqrt(1, 2).)"),
              ElementsAre("unknown-variable", "unknown-word", "misplaced-tasks", "missing-then", "unknown-escape",
                          "unknown-word", "argument-count"));
}

TEST(Diagnostics, RecoveryInsideBracesCausesNoFurtherErrors) {
  EXPECT_THAT(kinds_of(R"(for each i in {1} {
                            task 0 outputs * then
                            if i = 1 then {task 0 outputs * then task i outputs i} otherwise task i outputs i then
                            task i outputs i
                          } then task 0 outputs 1.
                          task 0 outputs oops.)"),
              ElementsAre("syntax", "syntax", "unknown-variable"));
}

TEST(Diagnostics, HonestIndentationDrawsNoWarning) {
  for (const char* source : {"for 2 repetitions\n  task 0 outputs 1 then\ntask 0 outputs 2",
                             "for 2 repetitions {\n  task 0 outputs 1\n} then\n  task 0 outputs 2",
                             "for 2 repetitions task 0 outputs 1 then task 0 outputs 2",
                             "task 0 outputs 0 then for 2 repetitions task 0 outputs 1 then\n  task 0 outputs 2",
                             "{\n\tfor 2 repetitions task 0 outputs 1 then\n        task 0 outputs 2}"}) {
    EXPECT_THAT(kinds_of(source), IsEmpty()) << source;
  }
}

}  // namespace
}  // namespace parlance::test

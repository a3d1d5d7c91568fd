#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Render, ShowsThePlaceTheLineACaretTheFixAndTheLabels) {
  EXPECT_EQ(
      render_all(ir::compile("a.ncptl", "let len be 1 while task 0 outputs len then\n\ttask 0 outputs \"é\" and len")),
      "a.ncptl:2:25: error: there is no variable 'len' here\n"
      "    2 |     task 0 outputs \"é\" and len\n"
      "      |                            ^~~\n"
      "      = fix: 'let' and 'for each' govern one statement; put '{' and '}' round several\n"
      "a.ncptl:1:5: note: this one does not reach that far\n"
      "    1 | let len be 1 while task 0 outputs len then\n"
      "      |     ^~~\n");
}

TEST(Render, LetsNoTextOfTheProgramDriveTheTerminal) {
  const std::string shown =
      render_all(ir::compile("a\x1b.ncptl", "require language version \"\x1b[2J\xC2\x9B\xE2\x80\xAE\xFF\""));
  EXPECT_THAT(shown, HasSubstr("\"<U+001B>[2J<U+009B><U+202E><FF>\""));
  EXPECT_TRUE(std::ranges::all_of(shown, [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); }))
      << shown;
}

TEST(Render, CutsAHugeLineDownToWhatMatters) {
  const std::string shown =
      render_all(ir::compile("", "task 0 outputs " + repeat("1+", 5000) + "oops" + repeat("+1", 5000)));
  EXPECT_THAT(shown, HasSubstr(":1:10016: error"));
  EXPECT_THAT(shown, HasSubstr("| ..." + repeat("1+", 30) + "oops" + repeat("+1", 28) + "...\n"));
  EXPECT_THAT(shown, HasSubstr("| " + repeat(" ", 63) + "^~~~\n"));
  EXPECT_LT(render_all(ir::compile("", "task 0 outputs " + repeat("x", 100'000))).size(), 600);
}

TEST(Render, UsesColourOnlyWhenAsked) {
  const ir::Compilation compilation = ir::compile("", "task 0 outputs oops");
  EXPECT_THAT(source::render(compilation.diagnostics.at(0), compilation.file, true),
              HasSubstr("\x1b[1;31merror:\x1b[0m"));
  EXPECT_THAT(render_all(compilation), Not(HasSubstr("\x1b")));
}

TEST(Render, ABackendCanPointAtASite) {
  const ir::Compilation compilation = ir::compile("a.ncptl", "\ntask 0 outputs \"é\" then all tasks synchronize");
  const Site site = compilation.program->sites.at(compilation.program->sentences.at(0).body.at(1).site);
  const source::Diagnostic diagnostic =
      source::diagnostic_at(compilation.file, site, source::Severity::kWarning, "kind", "not here");
  EXPECT_EQ(compilation.file.text(diagnostic.location.span), "all");
  EXPECT_THAT(source::render(diagnostic, compilation.file, false),
              testing::StartsWith("a.ncptl:2:25: warning: not here\n"));
}

}  // namespace
}  // namespace parlance::test

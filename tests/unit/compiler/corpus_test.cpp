// The front end against every program in the repository, and against damaged copies of them.

#include <map>
#include <random>
#include <sstream>

#include "compiler/analysis/analyze.h"
#include "compiler/ir/lower.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/parse.h"
#include "tests/unit/compiler/show.h"
#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using testing::HasSubstr;

/// Without its directives, as the conformance runner saves it.
std::string program_in(const std::string& conformance_case) {
  std::istringstream lines(conformance_case);
  std::string program;
  for (std::string line; std::getline(lines, line);) {
    program += line.starts_with("#:") || line.starts_with("#|") ? "" : line + "\n";
  }
  return program;
}

std::vector<std::string> conformance_programs() {
  std::vector<std::string> programs;
  for (const auto& path : programs_under("tests/conformance/cases")) {
    programs.push_back(program_in(read(path)));
  }
  return programs;
}

/// Deletes, copies or replaces a few words, bytes or stretches.
std::string mutate(std::string text, std::mt19937& random) {
  const auto below = [&](std::size_t limit) { return random() % limit; };
  for (std::size_t edits = 1 + below(3); edits > 0 && !text.empty(); --edits) {
    const std::size_t byte = below(text.size());
    const std::size_t word = std::min(text.find(' ', byte), text.size());
    const std::size_t word_length = text.find(' ', word + 1) - word;
    const std::string keyword = " " + std::string(syntax::kSpellings[below(std::size(syntax::kSpellings))].text) + " ";
    switch (below(7)) {
      case 0: text.erase(word, word_length); break;
      case 1: text.replace(word, word_length, keyword); break;
      case 2: text.insert(word, keyword); break;
      case 3: text.erase(byte, 1); break;
      case 4: text[byte] = static_cast<char>(below(256)); break;
      case 5: text.insert(word, text.substr(below(text.size()), below(40))); break;
      default: text.resize(byte); break;
    }
  }
  return text;
}

TEST(Corpus, ConformanceCasesAreAcceptedOrRefusedAsTheySay) {
  const auto paths = programs_under("tests/conformance/cases");
  ASSERT_GT(paths.size(), 200);
  for (const auto& path : paths) {
    const std::string text = read(path);
    const ir::Compilation compilation = ir::compile("case.ncptl", program_in(text));
    const bool must_fail = text.find("#: fails compile") != std::string::npos;
    EXPECT_EQ(compilation.program.has_value(), !must_fail) << path << "\n" << render_all(compilation);
    constexpr std::string_view kMentions = "#: mentions ";
    if (const std::size_t at = text.find(kMentions); must_fail && at != std::string::npos) {
      const std::size_t begin = at + kMentions.size();
      EXPECT_THAT(source::to_lower(compilation.diagnostics.at(0).message),
                  HasSubstr(source::to_lower(text.substr(begin, text.find('\n', begin) - begin))))
          << path;
    }
  }
}

TEST(Corpus, AwkwardFilesCompileQuietlyOrDrawOneMessage) {
  const std::map<std::string, std::pair<std::uint32_t, std::string>> refused{
      {"curly_quotes", {5, "curly quote"}},
      {"en_dash", {4, "en dash"}},
      {"unicode_ellipsis", {3, "ellipsis"}},
      {"unterminated_string", {2, "unclosed string"}},
  };
  const auto paths = programs_under("tests/samples/awkward");
  ASSERT_GT(paths.size(), refused.size());
  for (const auto& path : paths) {
    SCOPED_TRACE(path);
    const ir::Compilation compilation = ir::compile("", read(path));
    const auto expected = refused.find(path.stem());
    EXPECT_EQ(compilation.program.has_value(), expected == refused.end());
    ASSERT_EQ(compilation.diagnostics.size(), expected == refused.end() ? 0 : 1) << render_all(compilation);
    if (expected != refused.end()) {
      EXPECT_EQ(compilation.diagnostics[0].location.line, expected->second.first);
      EXPECT_THAT(compilation.diagnostics[0].message, HasSubstr(expected->second.second));
    }
  }
}

TEST(Corpus, AProgramSavedAnotherWayMeansTheSame) {
  const std::string clean = show(program_of(read("tests/samples/awkward/clean.ncptl")));
  for (const std::string name :
       {"crlf", "tabs_no_final_newline", "latin1_comment", "utf8_bom", "utf16le_bom", "nbsp"}) {
    EXPECT_EQ(lowered(read("tests/samples/awkward/" + name + ".ncptl")), clean) << name;
  }
}

TEST(Corpus, SllAndLlPredictionAgree) {
  const auto outcome = [](const std::string& text, syntax::Prediction prediction) -> std::string {
    const source::SourceFile file("", text);
    source::Reporter reporter(file);
    const auto ast = syntax::parse(reporter, prediction);
    if (reporter.has_errors()) {
      return "syntax error";
    }
    const analysis::Resolution resolution = analysis::analyze(*ast, true, reporter);
    return reporter.has_errors() ? "refused" : show(ir::lower(*ast, resolution, file));
  };
  std::vector<std::string> programs = conformance_programs();
  programs.push_back(repeat("if 1=1 then for 2 repetitions ", 6) + "task 0 outputs 1" +
                     repeat(" otherwise task 0 outputs 2 if 1=1 otherwise 3", 4));
  std::mt19937 random(1);
  for (const std::string& program : programs) {
    for (const std::string& text : {program, mutate(program, random), mutate(program, random)}) {
      EXPECT_EQ(outcome(text, syntax::Prediction::kSll), outcome(text, syntax::Prediction::kLl)) << text;
    }
  }
}

TEST(Corpus, DamagedProgramsAreCompiledOrExplained) {
  const std::vector<std::string> programs = conformance_programs();
  std::mt19937 random(2);
  for (std::size_t round = 0; round < 10'000; ++round) {
    const std::string text = mutate(programs[round % programs.size()], random);
    const ir::Compilation compilation = ir::compile("", text, {.lenient = round % 2 == 0});
    const bool has_error =
        std::ranges::count(compilation.diagnostics, source::Severity::kError, &source::Diagnostic::severity) > 0;
    ASSERT_NE(compilation.program.has_value(), has_error) << text;
    for (const source::Diagnostic& diagnostic : compilation.diagnostics) {
      const source::Span span = diagnostic.location.span;
      ASSERT_TRUE(span.begin <= span.end && span.end <= compilation.file.text().size()) << text;
      ASSERT_THAT(source::render(diagnostic, compilation.file, false), testing::Not(HasSubstr("\x1b"))) << text;
    }
  }
}

TEST(Corpus, TheExamplesInTheLanguageReferenceCompileWithoutWarnings) {
  const std::string page = read("docs/language.md");
  constexpr std::string_view kFence = "```ncptl\n";
  int examples = 0;
  for (std::size_t at = page.find(kFence); at != std::string::npos; at = page.find(kFence, at)) {
    at += kFence.size();
    EXPECT_EQ(render_all(ir::compile("language.md", page.substr(at, page.find("```", at) - at))), "");
    ++examples;
  }
  EXPECT_GT(examples, 10);
}

}  // namespace
}  // namespace parlance::test

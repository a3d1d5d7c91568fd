// What must hold of every program: those in the repository and generated ones, as they are and scrambled.

#include <algorithm>
#include <filesystem>
#include <random>
#include <sstream>

#include "compiler/format/words.h"
#include "runtime/values/text.h"
#include "tests/properties/generator/generator.h"
#include "tests/unit/ast_text/ast_text.h"
#include "tests/unit/format/support.h"

namespace parlance::format {
namespace {

using enum syntax::TokenType;

std::vector<std::string> programs_under(const std::string& folder) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(PARLANCE_SOURCE_DIR "/" + folder)) {
    if (entry.path().extension() == ".ncptl") {
      paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  std::vector<std::string> programs;
  for (const std::string& path : paths) {
    const ir::Compilation compilation = ir::compile(path, values::read_file(path, source::kMaxSourceBytes));
    if (compilation.ast) {
      programs.push_back(compilation.file.text());
    }
  }
  return programs;
}

/// Found without the formatter's help.
std::vector<std::string> plain_comments(const std::string& text) {
  std::vector<std::string> comments;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      in_string = !in_string;
    } else if (text[i] == '\\' && in_string) {
      ++i;
    } else if (text[i] == '#' && !in_string) {
      const std::string line = text.substr(i, text.find('\n', i) - i);
      comments.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
      i += line.size();
    }
  }
  return comments;
}

class Scrambler {
 public:
  explicit Scrambler(std::uint64_t seed) : random_(seed) {}

  /// Changes all spacing that should not matter. One gap in `comment_odds` also gains comments and blank lines.
  std::string scramble(const std::string& text, std::size_t comment_odds = 0) {
    const source::SourceFile file("", text);
    std::string result;
    bool in_expectation = false;
    for (const Word& word : read_words(file)) {
      in_expectation = word.type == kExpects || (in_expectation && word.type != kThen && word.type != kPeriod);
      if (!word.touches_previous || (!in_expectation && one_in(2))) {
        result += comment_odds != 0 && one_in(comment_odds) ? new_comments() : "";
        result += gap_before(word);
      }
      result += word.follows_hyphen ? "-" + blanks() : "";
      result += word.text;
    }
    return result;
  }

 private:
  bool one_in(std::size_t odds) { return random_() % odds == 0; }
  std::string blanks() { return std::string(random_() % 3, ' ') + (one_in(8) ? "\t" : ""); }
  std::string line_end(bool with_blank_line) {
    return blanks() + "\n" + (with_blank_line ? blanks() + (one_in(2) ? "\n" : "\n\n") : "") + blanks();
  }

  std::string gap_before(const Word& word) {
    std::string gap;
    for (const Comment& comment : word.comments) {
      gap += comment.is_trailing ? blanks() : line_end(comment.follows_blank_line);
      gap += comment.text;
    }
    const bool ends_line = !word.comments.empty() || word.follows_blank_line || one_in(4);
    return gap + (ends_line ? line_end(word.follows_blank_line) : " " + blanks());
  }

  std::string new_comments() {
    std::string text;
    do {
      text += one_in(2) ? line_end(one_in(3)) : blanks();
      text += "# \"note - " + std::to_string(++comments_) + line_end(one_in(4));
    } while (one_in(3));
    return text;
  }

  std::mt19937_64 random_;
  int comments_ = 0;
};

/// Only a word that belongs at the end of a line may pass a comment.
void expect_comments_in_place(const source::SourceFile& before, const source::SourceFile& after) {
  const std::vector<Word> old_words = read_words(before);
  const std::vector<Word> new_words = read_words(after);
  ASSERT_EQ(old_words.size(), new_words.size());
  const syntax::TokenSet line_enders{kThen, kWhile, kAs, kAnd, kOpenBrace, kComma, kPeriod, kWrap, kBoth, kEither};
  std::size_t old_count = 0;
  std::size_t new_count = 0;
  for (std::size_t i = 0; i < old_words.size(); ++i) {
    old_count += old_words[i].comments.size();
    new_count += new_words[i].comments.size();
    ASSERT_EQ(old_words[i].text, new_words[i].text);
    const bool may_pass = line_enders.contains(old_words[i].type) || syntax::is_comparison(old_words[i].type);
    ASSERT_TRUE(new_count == old_count || (may_pass && new_count < old_count)) << old_words[i].text;
  }
}

void check_one(const std::string& text, Scrambler& scrambler) {
  SCOPED_TRACE(text);
  const ir::Compilation before = parsed(text);
  const std::string result = lay_out(before.file, *before.ast);
  const ir::Compilation after = parsed(result);
  ASSERT_EQ(test::ast_text(*after.ast), test::ast_text(*before.ast));
  ASSERT_EQ(plain_comments(result), plain_comments(text));
  ASSERT_EQ(comments_of(after.file), plain_comments(text));
  expect_comments_in_place(before.file, after.file);
  ASSERT_TRUE(differ_only_in_layout(before.file, after.file));
  ASSERT_EQ(lay_out(after.file, *after.ast), result);
  ASSERT_EQ(formatted(scrambler.scramble(text)), result);
  for (const source::Diagnostic& diagnostic : after.diagnostics) {
    ASSERT_NE(diagnostic.kind, "misleading-indentation") << result;
  }
}

void check_all(const std::vector<std::string>& programs) {
  Scrambler scrambler(1);
  for (const std::string& text : programs) {
    ASSERT_NO_FATAL_FAILURE(check_one(text, scrambler));
    ASSERT_NO_FATAL_FAILURE(check_one(scrambler.scramble(text, 2), scrambler));
    ASSERT_NO_FATAL_FAILURE(check_one(scrambler.scramble(text, 25), scrambler));
  }
}

std::vector<std::string> generated_programs() {
  std::vector<std::string> programs;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    test::Generator generator(seed);
    generator.uses_additions = seed % 2 == 0;
    programs.push_back(generator.fill("@b then @b. for each x in @r if @c then @b. task 0 outputs @e and @e", 3));
  }
  return programs;
}

TEST(Properties, OfTheExamples) {
  const std::vector<std::string> programs = programs_under("examples");
  ASSERT_GT(programs.size(), 40);
  check_all(programs);
}

TEST(Properties, OfTheConformanceCases) {
  const std::vector<std::string> programs = programs_under("tests/conformance/cases");
  ASSERT_GT(programs.size(), 200);
  check_all(programs);
}

TEST(Properties, OfAwkwardFiles) { check_all(programs_under("tests/samples/awkward")); }

TEST(Properties, OfGeneratedPrograms) { check_all(generated_programs()); }

TEST(Properties, TheExamplesAreCanonical) {
  for (const std::string& text : programs_under("examples")) {
    EXPECT_EQ(formatted(text), text) << "run parlance fmt on it";
  }
}

TEST(Properties, LinesFit) {
  for (const std::string& text : generated_programs()) {
    std::istringstream lines(formatted(text));
    for (std::string line; std::getline(lines, line);) {
      ASSERT_LE(line.size(), 120) << lines.str();
      ASSERT_FALSE(line.ends_with(' ')) << lines.str();
    }
  }
}

TEST(Properties, ASentenceLooksTheSameAlone) {
  for (const std::string& text : programs_under("tests/conformance/cases")) {
    const ir::Compilation whole = parsed(formatted(text));
    const auto check = [&](source::Span span, bool has_period) {
      const std::string piece = std::string(whole.file.text(span)) + (has_period ? "." : "");
      EXPECT_EQ(formatted(piece), piece + "\n");
    };
    for (const syntax::Declaration& declaration : whole.ast->declarations) {
      check(declaration.span, declaration.has_period);
    }
    for (const syntax::Sentence& sentence : whole.ast->sentences) {
      check(sentence.span, sentence.has_period);
    }
  }
}

TEST(AstText, TellsProgramsApartButNotLayouts) {
  const auto text_of = [](const std::string& program) { return test::ast_text(*parsed(program).ast); };
  EXPECT_EQ(text_of("task 0 outputs 1+x"), text_of("Tasks 0\n output 1 + X # same"));
  for (const char* other : {"task 0 outputs 1-x", "task 0 outputs 1+(x)", "task 0 outputs 1+x.", "task 1 outputs 1+x",
                            "task 0 backend executes 1+x", "{task 0 outputs 1+x}"}) {
    EXPECT_NE(text_of("task 0 outputs 1+x"), text_of(other));
  }
  EXPECT_NE(text_of("task 0 expects 1+x to be below 2"), text_of("task 0 expects 1 + x to be below 2"));
}

}  // namespace
}  // namespace parlance::format

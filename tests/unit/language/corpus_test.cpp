// The services against the repository's programs: as they are, half typed, and damaged.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "compiler/source/spelling.h"
#include "compiler/syntax/recognizer.h"
#include "runtime/values/text.h"
#include "tools/language/mend.h"
#include "tools/language/services.h"

namespace parlance::language {
namespace {

using enum syntax::TokenType;

std::vector<ir::Compilation> valid_programs(const std::string& folder) {
  std::vector<std::filesystem::path> paths(
      std::filesystem::recursive_directory_iterator(std::filesystem::path(PARLANCE_SOURCE_DIR) / folder), {});
  std::ranges::sort(paths);
  std::vector<ir::Compilation> programs;
  for (const auto& path : paths) {
    if (path.extension() == ".ncptl") {
      programs.push_back(ir::compile(path, values::read_file(path, source::kMaxSourceBytes)));
    }
  }
  std::erase_if(programs, [](const ir::Compilation& each) { return !each.program; });
  EXPECT_GT(programs.size(), 20);
  return programs;
}

bool parses(const Mended& mended, const source::SourceFile& file) {
  syntax::Recognizer recognizer(file, mended.tokens, syntax::Prediction::kSll);
  for (std::size_t i = 0; i < mended.pieces.size(); ++i) {
    const auto [start, is_declaration] = mended.pieces[i];
    const bool is_read =
        is_declaration ? recognizer.declaration(start).index() == 0 : recognizer.sentence(start).index() == 0;
    const std::size_t end = recognizer.position() + (mended.tokens[recognizer.position()].type == kPeriod ? 1 : 0);
    if (!is_read || end != (i + 1 < mended.pieces.size() ? mended.pieces[i + 1].start : mended.tokens.size() - 1)) {
      return false;
    }
  }
  return true;
}

/// Synonyms are the same word.
std::string first_word(std::string_view text) {
  const std::string word = source::to_lower(text.substr(0, text.find(' ')));
  const auto type = syntax::keyword_spelled(word) ? syntax::keyword_spelled(word) : syntax::unreserved_spelled(word);
  return type ? std::string(syntax::spelling_of(*type)) : word;
}

TEST(Corpus, MendingLeavesAValidProgramAlone) {
  for (const ir::Compilation& program : valid_programs("tests/conformance/cases")) {
    const Tokens tokens = tokens_of(program.file);
    const Mended mended = mend(tokens, program.file);
    EXPECT_TRUE(std::ranges::equal(tokens, mended.tokens, {}, &syntax::Token::type, &syntax::Token::type))
        << program.file.name();
    EXPECT_TRUE(parses(mended, program.file)) << program.file.name();
  }
}

TEST(Corpus, APrefixExpectsWhatTheParserDoes) {
  std::mt19937 random(1);
  int compared = 0;
  for (const ir::Compilation& program : valid_programs("tests/conformance/cases")) {
    const Tokens whole = tokens_of(program.file);
    for (int round = 0; round < 10 && !program.ast->sentences.empty(); ++round) {
      const syntax::Sentence& sentence = program.ast->sentences[random() % program.ast->sentences.size()];
      const std::uint32_t cut = sentence.span.begin + random() % (sentence.span.end - sentence.span.begin);
      Tokens tokens;
      syntax::Prefix prefix;
      for (const syntax::Token& token : whole) {
        if (token.span.begin >= sentence.span.begin && token.span.begin <= cut) {
          prefix.take(tokens.emplace_back(token).type);
        }
      }
      tokens.push_back({.type = kStray});
      tokens.push_back({.type = kEnd});
      syntax::Recognizer recognizer(program.file, tokens, syntax::Prediction::kSll);
      const bool is_whole = recognizer.sentence(0).index() == 0;
      ASSERT_EQ(is_whole, !prefix.closer()) << program.file.name() << " at " << cut;
      const syntax::TokenSet by_parser = recognizer.expected();
      const syntax::TokenSet by_prefix = prefix.expected();
      for (int number = 1; number <= static_cast<int>(kStray) && !is_whole; ++number, ++compared) {
        const auto type = static_cast<syntax::TokenType>(number);
        bool is_taken = by_parser.contains(type);
        // Where the parser has chosen on two tokens, it forgets the second token of the other choice.
        if (!is_taken && by_prefix.contains(type)) {
          tokens[tokens.size() - 2].type = type;
          is_taken = recognizer.sentence(0).index() == 0 || recognizer.position() == tokens.size() - 1;
        }
        ASSERT_EQ(is_taken, by_prefix.contains(type))
            << program.file.name() << " at " << cut << ": " << syntax::spelling_of(type);
      }
    }
  }
  EXPECT_GT(compared, 100'000);
}

TEST(Corpus, TheNextWordOfAnExampleIsOfferedBeforeItIsTyped) {
  std::mt19937 random(2);
  for (const ir::Compilation& program : valid_programs("examples")) {
    for (const syntax::Token& token : tokens_of(program.file)) {
      if (!is_word(token.type) || token.follows_hyphen || random() % 4 != 0) {
        continue;
      }
      const std::optional<source::Span> bound = definition(program, token.span.begin);
      if (bound == token.span) {
        continue;
      }
      // A variable that is bound further on can be known only with the rest of the text.
      const bool needs_rest = bound && bound->begin > token.span.begin;
      const ir::Compilation typed{
          .file =
              source::SourceFile("", program.file.text().substr(0, needs_rest ? std::string::npos : token.span.begin))};
      const std::string word = first_word(program.file.text(token.span));
      EXPECT_TRUE(std::ranges::any_of(complete(typed, token.span.begin).items,
                                      [&](const Completion& item) {
                                        return item.kind != Completion::Kind::kSnippet &&
                                               first_word(item.label) == word;
                                      }))
          << program.file.name() << ":" << program.file.locate(token.span).line << ": " << word;
    }
  }
}

TEST(Corpus, DamagedProgramsGetAnswersWithinTheirText) {
  std::mt19937 random(3);
  const std::vector<ir::Compilation> programs = valid_programs("tests/conformance/cases");
  for (std::size_t round = 0; round < 1500; ++round) {
    std::string text = programs[round % programs.size()].file.text();
    const auto somewhere = [&] { return random() % (text.size() + 1); };
    for (int edits = 0; edits < 4; ++edits) {
      const std::size_t at = somewhere();
      const std::string_view word = syntax::all_spellings()[random() % syntax::all_spellings().size()].text;
      switch (random() % 4) {
        case 0: text.erase(at, random() % 12); break;
        case 1: text.insert(at, " " + std::string(word) + " "); break;
        case 2: text.insert(at, 1, static_cast<char>(random())); break;
        default: text.insert(at, text.substr(somewhere(), 30)); break;
      }
    }
    SCOPED_TRACE(text);
    const ir::Compilation damaged = ir::compile("", text);
    const std::size_t size = damaged.file.text().size();
    ASSERT_TRUE(parses(mend(tokens_of(damaged.file), damaged.file), damaged.file));
    std::uint32_t reached = 0;
    for (const Coloured& each : colours(damaged)) {
      ASSERT_TRUE(reached <= each.span.begin && each.span.begin < each.span.end && each.span.end <= size);
      reached = each.span.end;
      if (each.colour == Colour::kVariable && random() % 4 == 0) {
        ASSERT_EQ(hover(damaged, each.span.begin).value_or(Hover{each.span}).span, each.span);
        ASSERT_LE(definition(damaged, each.span.begin).value_or(each.span).end, size);
        ASSERT_EQ(complete(damaged, each.span.end).from, each.span.begin);
      }
    }
    ASSERT_LE(complete(damaged, static_cast<std::uint32_t>(somewhere())).from, size);
    for (const Symbol& symbol : symbols(damaged)) {
      ASSERT_TRUE(symbol.whole.begin <= symbol.name.begin && symbol.name.end <= symbol.whole.end);
    }
  }
}

TEST(Limits, NestingWithoutEndIsSurvived) {
  for (const std::string opening : {"{", "task (", "if 1=1 then ", "task - -", "} ", "$"}) {
    std::string text;
    for (int i = 0; i < 30'000; ++i) {
      text += i == 0 || !opening.starts_with("task") ? opening : opening.substr(4);
    }
    const ir::Compilation deep = ir::compile("", text + " n");
    EXPECT_GT(complete(deep, static_cast<std::uint32_t>(text.size()) + 2).from, text.size()) << opening;
    EXPECT_FALSE(definition(deep, static_cast<std::uint32_t>(text.size()) + 1)) << opening;
  }
}

}  // namespace
}  // namespace parlance::language

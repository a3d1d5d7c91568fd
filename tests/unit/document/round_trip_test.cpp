#include <gtest/gtest.h>

#include <filesystem>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/parse.h"
#include "runtime/values/overloaded.h"
#include "runtime/values/text.h"
#include "tests/properties/generator/generator.h"
#include "tests/unit/ast_text/ast_text.h"
#include "tests/unit/document/support.h"
#include "tools/document/passage.h"

namespace parlance::document {
namespace {

using Json = nlohmann::json;

/// Drops the only words that fields do not keep, none of which has a meaning: EACH, and AS A MESSAGE.
void drop_idle_words(syntax::Statement& statement) {
  const auto in_action = Overloaded{
      [](syntax::Log& log) {
        for (syntax::Column& column : log.columns) {
          if (column.measure.opening && column.measure.opening->type == syntax::TokenType::kEach) {
            column.measure.opening.reset();
          }
        }
      },
      [](syntax::Send& send) {
        if (!send.changes) {
          return;
        }
        send.changes->has_article = false;
        const syntax::Attributes& said = send.changes->attributes;
        if (!send.changes->timing && !said.reuse && !said.alignment && !said.handling && !said.tag && !said.place &&
            said.names.empty()) {
          send.changes.reset();
        }
      },
      [](auto&) {},
  };
  std::visit(Overloaded{
                 [&](syntax::Box<syntax::Simple>& simple) { std::visit(in_action, simple->action); },
                 [](syntax::Block& block) { std::ranges::for_each(block.steps, drop_idle_words); },
                 [](syntax::If& branch) {
                   drop_idle_words(*branch.then);
                   if (branch.otherwise) {
                     drop_idle_words(*branch.otherwise);
                   }
                 },
                 [](auto& node) {
                   if constexpr (requires { node.body; }) {
                     drop_idle_words(*node.body);
                   }
                 },
             },
             statement.node);
}

std::string tree_of(const std::string& text, bool keeps_idle_words) {
  const source::SourceFile file("test.ncptl", text);
  source::Reporter reporter(file);
  syntax::Program program = syntax::parse(reporter).value();
  EXPECT_FALSE(reporter.has_errors()) << text;
  for (syntax::Sentence& sentence : program.sentences) {
    if (!keeps_idle_words) {
      std::ranges::for_each(sentence.steps, drop_idle_words);
    }
  }
  return test::ast_text(program);
}

std::vector<std::string> trimmed_comments(const std::string& text) {
  std::vector<std::string> comments = comments_in(text);
  for (std::string& comment : comments) {
    comment.erase(comment.find_last_not_of(" \t") + 1);
  }
  return comments;
}

void drop_layouts(Json& document) {
  for (const char* key : {"declarations", "sentences"}) {
    for (Json& part : document[key]) {
      part.erase("layout");
    }
  }
}

/// As the page does when it makes a step anew.
void drop_words(Json& node) {
  if (node.contains("kind") && node["kind"] != "text") {
    for (const Json& comment : node.value("inside", Json::array())) {
      node["comments"].push_back(comment);
    }
    node.erase("text");
  }
  for (Json& inner : node) {
    if (inner.is_structured()) {
      drop_words(inner);
    }
  }
}

/// Through the author's layout, through the author's words, and through the fields alone.
void check_round_trips(const std::string& text) {
  Json document = document_of(text);
  const std::string untouched = write(document);
  EXPECT_EQ(tree_of(untouched, true), tree_of(text, true));
  EXPECT_EQ(comments_in(untouched), comments_in(text));
  for (const Json& sentence : document["sentences"]) {
    EXPECT_NE(untouched.find(sentence["layout"].get<std::string>()), std::string::npos);
  }

  drop_layouts(document);
  const std::string from_words = write(document);
  EXPECT_EQ(tree_of(from_words, true), tree_of(text, true));
  EXPECT_EQ(trimmed_comments(from_words), trimmed_comments(text));

  drop_words(document);
  const std::string from_fields = write(document);
  EXPECT_EQ(tree_of(from_fields, false), tree_of(text, false));
  EXPECT_EQ(trimmed_comments(from_fields), trimmed_comments(text));
}

TEST(RoundTrip, EveryProgramInTheRepositoryThatParses) {
  int programs = 0;
  for (const char* folder : {"examples", "tests/conformance/cases", "docs", "bench"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::filesystem::path(PARLANCE_SOURCE_DIR) / folder)) {
      if (entry.path().extension() != ".ncptl") {
        continue;
      }
      SCOPED_TRACE(entry.path());
      const ir::Compilation compilation = ir::compile("test", values::read_file(entry.path(), ir::kMaxSourceBytes));
      if (compilation.ast) {
        EXPECT_NO_THROW(check_round_trips(compilation.file.text()));
        ++programs;
      }
    }
  }
  EXPECT_GT(programs, 300);
}

/// Puts numbered comments and blank lines where there were blanks.
std::string with_comments(const std::string& text, test::Generator& generator) {
  const source::SourceFile file("test.ncptl", text);
  source::Reporter reporter(file);
  std::string result;
  std::uint32_t end = 0;
  for (const syntax::Token& token : syntax::tokenize(reporter)) {
    const std::string comment = "# \"é" + std::to_string(end);
    const std::array<std::string, 4> gaps{" " + comment + "\n", "\n" + comment + "\n  ", "\n\n",
                                          comment + "\n\n\n# and another\n"};
    const std::size_t choice = generator.below(12);
    result += token.span.begin == end && token.type != syntax::TokenType::kPeriod ? ""
              : choice < gaps.size()                                              ? gaps[choice]
                                                                                  : " ";
    result += file.text(token.span);
    end = token.span.end;
  }
  return result + " # the end";
}

TEST(RoundTrip, GeneratedProgramsWithCommentsEverywhere) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    test::Generator generator(seed);
    generator.uses_additions = seed % 2 == 0;
    const std::string text = with_comments(
        generator.fill(R"( k is "K" and comes from "--k" or "-k" with default 3 . @b then @b . { @b } . @b )", 3),
        generator);
    SCOPED_TRACE(text);
    ASSERT_NO_THROW(check_round_trips(text));
    ASSERT_FALSE(HasFailure());
  }
}

TEST(RoundTrip, TheDeepestProgram) {
  std::string text;
  for (int level = 0; level < 400; ++level) {
    text += "for 2 repetitions {";
  }
  check_round_trips(text + "all tasks synchronize" + std::string(400, '}'));
}

}  // namespace
}  // namespace parlance::document

#include "compiler/syntax/lexer.h"

#include "compiler/source/spelling.h"
#include "compiler/syntax/stray_text.h"
#include "compiler/syntax/strings.h"
#include "grammar/ParlanceLexer.h"

namespace parlance::syntax {
namespace {

/// ANTLR's own stream refuses text that is not UTF-8, even in a comment, and cannot ignore letter case.
class ByteStream final : public antlr4::CharStream {
 public:
  explicit ByteStream(std::string_view text) : text_(text) {}

  std::size_t LA(ssize_t ahead) override {
    const std::size_t at = index_ + static_cast<std::size_t>(ahead > 0 ? ahead - 1 : ahead);
    if (at >= text_.size()) {
      return antlr4::IntStream::EOF;
    }
    // The lexer caches its decisions for ASCII only, and has no use for other bytes but to skip or refuse them.
    return std::min<std::size_t>(static_cast<unsigned char>(source::to_lower(text_[at])), 0x7F);
  }

  void consume() override { ++index_; }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return index_; }
  void seek(std::size_t index) override { index_ = index; }
  std::size_t size() override { return text_.size(); }
  [[nodiscard]] std::string getSourceName() const override { return {}; }
  [[nodiscard]] std::string toString() const override { return std::string(text_); }

  std::string getText(const antlr4::misc::Interval& interval) override {
    return std::string(text_.substr(static_cast<std::size_t>(interval.a), interval.length()));
  }

 private:
  std::string_view text_;
  std::size_t index_ = 0;
};

/// After a missing quote, what follows is read inside out: code as strings and strings as code. The mistake is on the
/// last line that begins outside a string.
std::uint32_t find_unclosed_quote(const std::vector<Token>& tokens, std::uint32_t last_quote,
                                  const source::SourceFile& file) {
  const auto line_of = [&](std::uint32_t offset) { return file.locate({offset, offset}).line; };
  std::uint32_t quote = last_quote;
  for (auto token = tokens.rbegin(); token != tokens.rend() && line_of(token->span.end) == line_of(quote); ++token) {
    if (token->type == TokenType::kString && line_of(token->span.begin) != line_of(quote)) {
      quote = token->span.begin;
    }
  }
  return quote;
}

std::optional<Token> next_token(grammar::ParlanceLexer& lexer) {
  const auto token = lexer.nextToken();
  if (token->getType() == antlr4::Token::EOF) {
    return std::nullopt;
  }
  return Token{.type = static_cast<TokenType>(token->getType()),
               .span = {static_cast<std::uint32_t>(token->getStartIndex()),
                        static_cast<std::uint32_t>(token->getStopIndex() + 1)}};
}

struct Scan {
  std::vector<Token> tokens;
  std::optional<std::uint32_t> unclosed_quote;
};

Scan scan(std::string_view text, source::Reporter& reporter) {
  ByteStream stream(text);
  grammar::ParlanceLexer lexer(&stream);
  Scan result;
  for (auto token = next_token(lexer); token && !reporter.is_full(); token = next_token(lexer)) {
    const TokenType previous = result.tokens.empty() ? TokenType::kEnd : result.tokens.back().type;
    if (token->type == TokenType::kUnclosedString) {
      result.unclosed_quote = find_unclosed_quote(result.tokens, token->span.begin, reporter.file());
    } else if (const auto stray = check_for_stray_text(*token, previous, reporter)) {
      stream.seek(stray->end);
      if (stray->type) {
        result.tokens.push_back({.type = *stray->type, .span = {token->span.begin, stray->end}, .is_reported = true});
      }
    } else {
      if (token->type == TokenType::kString) {
        check_escapes(token->span, reporter);
      }
      result.tokens.push_back(*token);
    }
  }
  return result;
}

}  // namespace

std::vector<Token> tokenize(source::Reporter& reporter) {
  const std::string_view text = reporter.file().text();
  const source::Reporter before = reporter;
  Scan result = scan(text, reporter);
  if (const auto quote = result.unclosed_quote) {
    // Start again, so that what was read inside out draws no diagnostics.
    reporter = before;
    result = scan(text.substr(0, *quote), reporter);
    const Span rest_of_line{*quote, static_cast<std::uint32_t>(std::min(text.find('\n', *quote), text.size()))};
    reporter.report(source::kUnclosedString, rest_of_line, "unclosed string: its closing quote is missing")
        .fix(R"(end the string with a straight '"', and write '\"' for a quote inside it)");
    result.tokens.push_back({.type = TokenType::kStray, .span = rest_of_line, .is_reported = true});
  }
  const std::uint32_t end = result.tokens.empty() ? 0 : result.tokens.back().span.end;
  result.tokens.push_back({.type = TokenType::kEnd, .span = {end, end}});
  return std::move(result.tokens);
}

}  // namespace parlance::syntax

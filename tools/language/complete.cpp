#include <algorithm>
#include <array>

#include "compiler/analysis/calls.h"
#include "compiler/syntax/disambiguate.h"
#include "tools/language/describe.h"
#include "tools/language/glossary.h"
#include "tools/language/phrases.h"
#include "tools/language/snippets.h"

namespace parlance::language {
namespace {

using enum syntax::TokenType;
using Kind = Completion::Kind;
using syntax::Prefix;
using syntax::TokenType;

/// Puts a gap among the lexer's tokens, in place of the word being typed, and gives that word. Nothing can be
/// completed in a comment, a string or a number.
std::optional<source::Span> open_gap(Tokens& tokens, std::uint32_t offset, const source::SourceFile& file) {
  auto next = std::ranges::partition_point(tokens, [&](const auto& token) { return token.span.begin < offset; });
  source::Span typed{offset, offset};
  const syntax::Token last = next == tokens.begin() ? syntax::Token() : *std::prev(next);
  const std::string_view blanks = file.text({std::min(last.span.end, offset), offset});
  const bool is_in_comment = blanks.find('#', blanks.rfind('\n') + 1) != std::string_view::npos;
  const bool may_go_on = last.type == kNumber || (last.type == kString && last.is_reported);
  if (last.span.end >= offset && is_word(last.type)) {
    typed.begin = last.span.begin;
    next = tokens.erase(std::prev(next));
  } else if (is_in_comment || last.span.end > offset || (last.span.end == offset && may_go_on)) {
    return std::nullopt;
  }
  tokens.insert(next, {.type = kName, .span = {typed.begin, typed.begin}});
  return typed;
}

void capitalize(Completion& completion) {
  std::string& text = completion.kind == Kind::kSnippet ? completion.insert : completion.label;
  if ((completion.kind == Kind::kSnippet || completion.kind == Kind::kKeyword) && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
}

class Completer {
 public:
  Completer(const Mended& mended, source::Span typed, const source::SourceFile& file)
      : file_(file),
        typed_(typed),
        prefix_(*mended.before_gap),
        expected_(prefix_.expected()),
        before_(mended.tokens.data(), mended.tokens_before_gap) {
    if (Prefix trial = prefix_; trial.take(kName) == Prefix::Step::kGoesOn) {
      draft_.emplace(mended, file, typed.begin);
      gap_ = draft_->survey().gap;
    }
  }

  std::vector<Completion> run() && {
    add_variables();
    add_patterns();
    add_keywords();
    add_functions();
    add_snippets(kAssert, statement_snippets());
    add_snippets(kRequire, declaration_snippets());
    const std::string_view typed = file_.text(typed_);
    if (typed.empty() ? prefix_.is_between_sentences() : typed[0] < 'a') {
      std::ranges::for_each(items_, capitalize);
    }
    return std::move(items_);
  }

 private:
  /// Periods are optional, but nobody begins a sentence on the line of the last without one.
  [[nodiscard]] bool is_likely(TokenType type) const {
    if (!expected_.contains(type)) {
      return false;
    }
    Prefix trial = prefix_;
    return prefix_.is_between_sentences() || trial.take(type) == Prefix::Step::kGoesOn ||
           file_.text({before_.back().span.end, typed_.begin}).find('\n') != std::string_view::npos;
  }

  /// BITS is a unit where no value may begin.
  [[nodiscard]] bool is_call(TokenType type) const { return syntax::is_function(type) && expected_.contains(kNumber); }

  void add_variables() {
    if (!gap_) {
      return;
    }
    for (const analysis::VariableId id : gap_->usable) {
      const analysis::Variable& variable = draft_->survey().variables[id];
      const Description description = describe(variable, *draft_, file_);
      items_.push_back({std::string(file_.text(variable.span)), Kind::kVariable,
                        variable.role == analysis::Role::kParameter
                            ? description.text.substr(0, description.text.find('\n'))
                            : description.title});
    }
    if (!expected_.contains(kNumber) || gap_->context == analysis::Context::kDefault) {
      return;
    }
    for (const std::string_view name : analysis::predeclared_names()) {
      if (gap_->context == analysis::Context::kRunTime ||
          !std::holds_alternative<Counter>(*analysis::predeclared(name))) {
        items_.push_back({std::string(name), Kind::kVariable, std::string(meaning_of_predeclared(name))});
      }
    }
  }

  void add_patterns() {
    if (!draft_ || before_.back().type != kPerform) {
      return;
    }
    for (const syntax::Declaration& declaration : draft_->declarations()) {
      const auto* pattern = std::get_if<syntax::Pattern>(&declaration.node);
      if (pattern != nullptr && declaration.span.end < typed_.begin && !pattern->name.text.empty()) {
        items_.push_back({std::string(file_.text(pattern->name.span)), Kind::kPattern, signature_of(*pattern, file_)});
      }
    }
  }

  void add_keywords() {
    for (const TokenType type : words_among(expected_)) {
      const bool is_misplaced = type == kMy && gap_ && gap_->context != analysis::Context::kIfCondition;
      if (!is_call(type) && !is_misplaced && is_likely(type)) {
        std::ranges::move(phrases_beginning(type, prefix_, before_, file_), std::back_inserter(items_));
      }
    }
  }

  void add_functions() {
    for (const TokenType type : words_among(expected_)) {
      if (is_call(type) && (!gap_ || analysis::may_call(type, gap_->context))) {
        const std::string signature = signature_of(type);
        items_.push_back({signature.substr(0, signature.find('(')), Kind::kFunction, signature});
      }
    }
  }

  void add_snippets(TokenType opening, std::span<const Snippet> snippets) {
    if (!is_likely(opening)) {
      return;
    }
    for (const Snippet& snippet : snippets) {
      items_.push_back(
          {std::string(snippet.label), Kind::kSnippet, std::string(snippet.summary), std::string(snippet.text)});
    }
  }

  const source::SourceFile& file_;
  source::Span typed_;
  const Prefix& prefix_;
  syntax::TokenSet expected_;
  std::span<const syntax::Token> before_;
  std::optional<Draft> draft_;  ///< there if a name may stand at the cursor
  std::optional<analysis::Gap> gap_;
  std::vector<Completion> items_;
};

std::vector<Completion> complete_at_gap(Tokens tokens, source::Span typed, const source::SourceFile& file) {
  syntax::disambiguate(tokens, file);
  const Mended mended = mend(tokens, file);
  return mended.before_gap ? Completer(mended, typed, file).run() : std::vector<Completion>();
}

/// After `8-` or `page-`, the `-` may be a hyphen before a keyword.
void add_hyphenated(Tokens tokens, source::Span typed, const source::SourceFile& file, std::vector<Completion>& items) {
  const auto hyphen = std::ranges::find(tokens, source::Span{typed.begin - 1, typed.begin}, &syntax::Token::span);
  if (hyphen == tokens.end() || hyphen == tokens.begin() || hyphen->type != kSubtract ||
      std::prev(hyphen)->span.end != hyphen->span.begin) {
    return;
  }
  const bool is_minus_too = !is_word(std::prev(hyphen)->type) || std::prev(hyphen)->type == kName;
  tokens.erase(hyphen);
  std::vector<Completion> words = complete_at_gap(std::move(tokens), typed, file);
  std::erase_if(words, [&](const Completion& word) {
    return word.kind != Kind::kKeyword ||
           (is_minus_too && !syntax::is_size_unit(syntax::keyword_spelled(word.label).value_or(kEnd)));
  });
  for (Completion& word : words) {
    if (std::ranges::find(items, word.label, &Completion::label) == items.end()) {
      items.push_back(std::move(word));
    }
  }
}

}  // namespace

std::string_view name_of(Completion::Kind kind) {
  constexpr std::array kNames{"keyword", "function", "variable", "pattern", "snippet"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Completions complete(const ir::Compilation& compilation, std::uint32_t offset) {
  const source::SourceFile& file = compilation.file;
  offset = std::min(offset, static_cast<std::uint32_t>(file.text().size()));
  Tokens tokens = lex(file);
  const std::optional<source::Span> typed = open_gap(tokens, offset, file);
  if (!typed) {
    return {.from = offset};
  }
  Completions completions{typed->begin, complete_at_gap(tokens, *typed, file)};
  add_hyphenated(std::move(tokens), *typed, file, completions.items);
  return completions;
}

}  // namespace parlance::language

#include <fmt/core.h>

#include "compiler/analysis/literals.h"
#include "compiler/source/spelling.h"
#include "tools/language/describe.h"
#include "tools/language/glossary.h"
#include "tools/language/services.h"

namespace parlance::language {
namespace {

using enum syntax::TokenType;

std::optional<Description> describe_number(std::string_view text) {
  if (text.find_first_not_of("0123456789.") == std::string_view::npos) {
    return std::nullopt;
  }
  const syntax::Expression number{.node = syntax::Number{std::string(text)}};
  const analysis::Constant value = *analysis::fold(analysis::unwrap(number));
  return Description{
      fmt::format("{} = {}", value.text,
                  value.integer ? std::to_string(*value.integer) : fmt::format("{}", value.real)),
      "K, M, G and T are powers of 1,024, and En is 10 to the power n. An ending such as 'th' has no effect."};
}

std::optional<Description> describe_name(const ir::Compilation& compilation, const Tokens& tokens, std::size_t index) {
  const source::SourceFile& file = compilation.file;
  const source::Span span = tokens[index].span;
  const Draft draft(compilation, tokens, span.begin);
  if (names_pattern(tokens, index)) {
    const syntax::Pattern* pattern = draft.pattern_named(file.text(span));
    return pattern == nullptr ? std::nullopt : std::optional(describe(*pattern, file));
  }
  if (const analysis::Variable* variable = draft.variable_at(span)) {
    return describe(*variable, draft, file);
  }
  const std::string name = source::to_lower(file.text(span));
  const std::optional<analysis::Meaning> meaning = analysis::predeclared(name);
  if (!meaning) {
    return std::nullopt;
  }
  return Description{
      name, fmt::format("{}{}", meaning_of_predeclared(name),
                        std::holds_alternative<Counter>(*meaning)
                            ? " Each processor has its own, which it can read in what it logs, outputs or expects."
                            : "")};
}

}  // namespace

std::optional<Hover> hover(const ir::Compilation& compilation, std::uint32_t offset) {
  const Tokens tokens = tokens_of(compilation.file);
  const std::optional<std::size_t> index = token_at(tokens, offset);
  if (!index || tokens[*index].is_reported) {
    return std::nullopt;
  }
  const syntax::Token& token = tokens[*index];
  if (token.type == kName || token.type == kNumber) {
    const std::optional<Description> description = token.type == kName
                                                       ? describe_name(compilation, tokens, *index)
                                                       : describe_number(compilation.file.text(token.span));
    return description ? std::optional(Hover{token.span, description->title, description->text}) : std::nullopt;
  }
  if (names_function(tokens, *index)) {
    return Hover{token.span, signature_of(token.type), std::string(meaning_of_function(token.type))};
  }
  const std::optional<Found> found = look_up_phrase(tokens, *index);
  if (!found) {
    return std::nullopt;
  }
  return Hover{{tokens[found->first].span.begin, tokens[found->last].span.end},
               std::string(found->entry->form),
               std::string(found->entry->meaning)};
}

}  // namespace parlance::language

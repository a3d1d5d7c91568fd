#include "tools/language/describe.h"
#include "tools/language/services.h"

namespace parlance::language {

std::optional<source::Span> definition(const ir::Compilation& compilation, std::uint32_t offset) {
  const Tokens tokens = tokens_of(compilation.file);
  const std::optional<std::size_t> index = token_at(tokens, offset);
  if (!index || tokens[*index].type != syntax::TokenType::kName) {
    return std::nullopt;
  }
  const source::Span span = tokens[*index].span;
  const Draft draft(compilation, tokens, span.begin);
  if (names_pattern(tokens, *index)) {
    const syntax::Pattern* pattern = draft.pattern_named(compilation.file.text(span));
    return pattern == nullptr ? std::nullopt : std::optional(pattern->name.span);
  }
  const analysis::Variable* variable = draft.variable_at(span);
  return variable == nullptr ? std::nullopt : std::optional(variable->span);
}

std::vector<Symbol> symbols(const ir::Compilation& compilation) {
  const source::SourceFile& file = compilation.file;
  const Draft draft(compilation, tokens_of(file), 0);
  std::vector<Symbol> found;
  for (const syntax::Declaration& declaration : draft.declarations()) {
    if (const auto* parameter = std::get_if<syntax::Parameter>(&declaration.node)) {
      found.push_back({Symbol::Kind::kParameter, parameter->name.span, declaration.span, parameter->description.value});
    } else if (const auto* pattern = std::get_if<syntax::Pattern>(&declaration.node)) {
      found.push_back({Symbol::Kind::kPattern, pattern->name.span, declaration.span, signature_of(*pattern, file)});
    }
  }
  std::erase_if(found, [](const Symbol& symbol) { return symbol.name.begin == symbol.name.end; });
  return found;
}

}  // namespace parlance::language

#include "tools/language/draft.h"

#include <algorithm>

#include "compiler/source/spelling.h"
#include "compiler/syntax/recognizer.h"

namespace parlance::language {
namespace {

template <typename Node>
void keep(syntax::Recognizer::Result<Node> result, std::vector<Node>& nodes) {
  if (auto* node = std::get_if<Node>(&result)) {
    nodes.push_back(std::move(*node));
  }
}

/// No sentence sees the variables of another, so one is enough.
std::shared_ptr<const syntax::Program> parse_around(const Mended& mended, const source::SourceFile& file,
                                                    std::uint32_t offset) {
  auto program = std::make_shared<syntax::Program>();
  syntax::Recognizer recognizer(file, mended.tokens, syntax::Prediction::kSll);
  const Mended::Piece* around = nullptr;
  for (const Mended::Piece& piece : mended.pieces) {
    if (piece.is_declaration) {
      keep(recognizer.declaration(piece.start), program->declarations);
    }
    around = mended.tokens[piece.start].span.begin < offset ? &piece : around;
  }
  if (around != nullptr && !around->is_declaration) {
    keep(recognizer.sentence(around->start), program->sentences);
  }
  return program;
}

}  // namespace

Draft::Draft(const ir::Compilation& compilation, const Tokens& tokens, std::uint32_t offset)
    : program_(compilation.ast ? compilation.ast
                               : parse_around(mend(tokens, compilation.file), compilation.file, offset)),
      survey_(analysis::survey(*program_, compilation.file, std::nullopt)) {}

Draft::Draft(const Mended& mended, const source::SourceFile& file, std::uint32_t offset)
    : program_(parse_around(mended, file, offset)), survey_(analysis::survey(*program_, file, offset)) {}

const analysis::Variable* Draft::variable_at(source::Span span) const {
  if (const auto use = std::ranges::find(survey_.uses, span, &analysis::Survey::Use::span); use != survey_.uses.end()) {
    return &survey_.variables[use->variable];
  }
  const auto bound = std::ranges::find(survey_.variables, span, &analysis::Variable::span);
  return bound == survey_.variables.end() ? nullptr : &*bound;
}

const syntax::Declaration* Draft::declaration_at(std::uint32_t offset) const {
  const auto next = std::ranges::partition_point(
      declarations(), [&](const syntax::Declaration& declaration) { return declaration.span.end <= offset; });
  return next != declarations().end() && next->span.begin <= offset ? &*next : nullptr;
}

const syntax::Pattern* Draft::pattern_named(std::string_view name) const {
  const std::string lower = source::to_lower(name);
  for (const syntax::Declaration& declaration : declarations()) {
    if (const auto* pattern = std::get_if<syntax::Pattern>(&declaration.node); pattern && pattern->name.text == lower) {
      return pattern;
    }
  }
  return nullptr;
}

}  // namespace parlance::language

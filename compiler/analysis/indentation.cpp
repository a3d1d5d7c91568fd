#include "compiler/analysis/indentation.h"

#include "runtime/values/overloaded.h"

namespace parlance::analysis {
namespace {

using syntax::Statement;

/// The statement that `statement` ends in, if it is one that governs another.
const Statement* last_part(const Statement& statement) {
  return std::visit(Overloaded{
                        [](const syntax::ForEach& loop) -> const Statement* { return loop.body.get(); },
                        [](const syntax::Loop& loop) -> const Statement* { return loop.body.get(); },
                        [](const syntax::Let& let) -> const Statement* { return let.body.get(); },
                        [](const syntax::If& branch) -> const Statement* {
                          return (branch.otherwise ? branch.otherwise : branch.then).get();
                        },
                        [](const auto&) -> const Statement* { return nullptr; },
                    },
                    statement.node);
}

bool is_loop_without_braces(const Statement& statement) {
  return (std::holds_alternative<syntax::ForEach>(statement.node) ||
          std::holds_alternative<syntax::Loop>(statement.node)) &&
         !std::holds_alternative<syntax::Block>(last_part(statement)->node);
}

/// The blanks at the start of the line, with a tab stop every eight.
std::uint32_t indentation(std::string_view line) {
  std::uint32_t width = 0;
  for (const char blank : line.substr(0, line.find_first_not_of(" \t"))) {
    width += blank == '\t' ? 8 - width % 8 : 1;
  }
  return width;
}

std::string_view text_before(const source::Location& at, const source::SourceFile& file) {
  return file.text({file.line(at.line).begin, at.span.begin});
}

/// The column as an editor shows it, from 0.
std::uint32_t shown_column(const source::Location& at, const source::SourceFile& file) {
  const std::string_view before = text_before(at, file);
  const auto blanks = static_cast<std::uint32_t>(std::min(before.find_first_not_of(" \t"), before.size()));
  return at.column - 1 - blanks + indentation(before);
}

}  // namespace

void check_indentation(const Statement& previous, const Statement& next, source::Reporter& reporter) {
  const source::SourceFile& file = reporter.file();
  const source::Location at = file.locate(next.span);
  if (text_before(at, file).find_last_not_of(" \t") != std::string_view::npos) {
    return;
  }
  const Statement* misleading = nullptr;
  for (const Statement* part = &previous; part != nullptr; part = last_part(*part)) {
    if (is_loop_without_braces(*part) && shown_column(file.locate(part->span), file) < shown_column(at, file)) {
      misleading = part;
    }
  }
  if (misleading != nullptr) {
    reporter
        .report(source::kMisleadingIndentation, next.span,
                "this statement is indented like part of the loop above, but runs once, after it")
        .fix("put '{' and '}' round everything that the loop should repeat, or indent this less")
        .label({misleading->span.begin, misleading->span.begin + 3}, "without braces, this loop ends at 'then'");
  }
}

}  // namespace parlance::analysis

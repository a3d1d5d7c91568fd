#include "compiler/analysis/inert.h"

#include "runtime/values/overloaded.h"

namespace parlance::analysis {
namespace {

/// Marks what is inert inside a statement even if the whole is not, so nothing here may short-circuit.
struct Marker {
  bool mark(const std::vector<syntax::Statement>& steps) {
    bool all = true;
    for (const syntax::Statement& step : steps) {
      all = mark(step) && all;
    }
    return all;
  }

  bool mark(const syntax::Statement& statement) {
    const bool is_inert = std::visit(Overloaded{
                                         [](const syntax::Box<syntax::Simple>&) { return false; },
                                         [](const syntax::Assert&) { return false; },
                                         [](const syntax::Perform&) { return false; },
                                         [&](const syntax::Block& block) { return mark(block.steps); },
                                         [&](const syntax::ForEach& loop) { return mark(*loop.body); },
                                         [&](const syntax::Let& let) { return mark(*let.body); },
                                         [&](const syntax::Loop& loop) {
                                           return mark(*loop.body) && !loop.synchronize && !loop.until &&
                                                  loop.length.unit.type == syntax::TokenType::kRepetitions;
                                         },
                                         [&](const syntax::If& branch) {
                                           const bool then = mark(*branch.then);
                                           return (!branch.otherwise || mark(*branch.otherwise)) && then;
                                         },
                                     },
                                     statement.node);
    if (is_inert) {
      inert.insert(&statement);
    }
    return is_inert;
  }

  std::unordered_set<const syntax::Statement*> inert;
};

}  // namespace

std::unordered_set<const syntax::Statement*> find_inert_statements(const syntax::Program& program) {
  Marker marker;
  for (const syntax::Declaration& declaration : program.declarations) {
    if (const auto* pattern = std::get_if<syntax::Pattern>(&declaration.node)) {
      marker.mark(*pattern->body);
    }
  }
  for (const syntax::Sentence& sentence : program.sentences) {
    marker.mark(sentence.steps);
  }
  return std::move(marker.inert);
}

}  // namespace parlance::analysis

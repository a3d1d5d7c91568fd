#include "compiler/analysis/analyze.h"

#include "compiler/analysis/actions.h"
#include "compiler/analysis/declarations.h"
#include "compiler/analysis/indentation.h"
#include "compiler/analysis/inert.h"
#include "runtime/values/overloaded.h"

namespace parlance::analysis {
namespace {

/// Walks the control statements, and hands the rest to the other checkers.
class Analyzer {
 public:
  Analyzer(bool lenient, source::Reporter& reporter)
      : reporter_(reporter),
        scopes_(resolution_, reporter),
        expressions_(scopes_, resolution_, reporter, lenient),
        actions_(scopes_, expressions_, resolution_, reporter) {}

  Resolution run(const syntax::Program& program) && {
    resolution_.inert = find_inert_statements(program);
    check_declarations(program, scopes_, expressions_, reporter_);
    for (const syntax::Sentence& sentence : program.sentences) {
      check(sentence.steps);
    }
    resolution_.implied_parameters = name_implied_parameters(program, scopes_, reporter_);
    // After an error, the use may be in a sentence that was skipped, or be the name that was misspelt.
    if (!reporter_.has_errors()) {
      scopes_.warn_of_unused();
    }
    return std::move(resolution_);
  }

 private:
  void check(const std::vector<syntax::Statement>& steps) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (i > 0 && !resolution_.inert.contains(&steps[i])) {
        check_indentation(steps[i - 1], steps[i], reporter_);
      }
      check(steps[i]);
    }
  }

  void check(const syntax::Statement& statement) {
    if (!resolution_.inert.contains(&statement)) {
      const Scopes::Frame frame(scopes_);
      std::visit([this](const auto& node) { this->check(node); }, statement.node);
    }
  }

  void check(const syntax::Box<syntax::Simple>& simple) { actions_.check(*simple); }
  void check(const syntax::Block& block) { check(block.steps); }
  void check(const syntax::Assert& assertion) { expressions_.check(assertion.condition, Context::kPlanning); }

  void check(const syntax::ForEach& loop) {
    expressions_.check(loop.ranges, Context::kPlanning);
    scopes_.bind(loop.variable, Role::kLoop);
    check(*loop.body);
  }

  void check(const syntax::Loop& loop) {
    expressions_.check(loop.length, Context::kPlanning);
    expressions_.check(loop.warmup, Context::kPlanning);
    check(*loop.body);
  }

  void check(const syntax::If& branch) {
    expressions_.check(branch.condition, Context::kIfCondition);
    check(*branch.then);
    if (branch.otherwise) {
      check(*branch.otherwise);
    }
  }

  void check(const syntax::Let& let) {
    for (const syntax::Binding& binding : let.bindings) {
      std::visit(Overloaded{
                     [&](const syntax::Expression& value) { expressions_.check(value, Context::kBinding); },
                     [&](const syntax::Tasks& members) { actions_.check_group(members); },
                     [&](const syntax::RandomTask& random) {
                       expressions_.check(random.less_than, Context::kBinding);
                       expressions_.check(random.greater_than, Context::kBinding);
                       expressions_.check(random.within, Context::kBinding);
                       expressions_.check(random.excluded, Context::kBinding);
                     },
                 },
                 binding.value);
      scopes_.bind(binding.name, std::holds_alternative<syntax::Tasks>(binding.value) ? Role::kGroup : Role::kLet);
    }
    check(*let.body);
  }

  source::Reporter& reporter_;
  Resolution resolution_;
  Scopes scopes_;
  ExpressionChecker expressions_;
  ActionChecker actions_;
};

}  // namespace

Resolution analyze(const syntax::Program& program, bool lenient, source::Reporter& reporter) {
  return Analyzer(lenient, reporter).run(program);
}

}  // namespace parlance::analysis

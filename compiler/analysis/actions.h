#pragma once

#include "compiler/analysis/expressions.h"
#include "compiler/analysis/labels.h"

namespace parlance::analysis {

/// Checks the statements in which tasks do something: who may stand where, and which variable each part sees.
class ActionChecker {
 public:
  ActionChecker(Scopes& scopes, ExpressionChecker& expressions, OperationNames& names, Resolution& resolution,
                source::Reporter& reporter)
      : scopes_(scopes), expressions_(expressions), names_(names), resolution_(resolution), reporter_(reporter) {}

  void check(const syntax::Simple& statement);

  /// The right side of a LET that binds a group.
  void check_group(const syntax::Tasks& members);

 private:
  /// A source may be ALL TASKS; a target may be ALL OTHER TASKS; the receivers of a scatter may be either.
  enum class Side : std::uint8_t { kSource, kTarget, kEither };

  std::optional<VariableId> declare(const syntax::Tasks& tasks);
  void resolve_group(const syntax::Name& name);
  void check_members(const syntax::Tasks& tasks, Context context);
  void check_side(const syntax::Tasks& tasks, Side side);
  std::optional<VariableId> enter(const syntax::Tasks& tasks, Side side, Context context = Context::kTaskDescription);

  void check(const syntax::Send& send);
  void check(const syntax::Tasks& receivers, const syntax::Receive& receive);
  void check_distinct(const syntax::Name& receiver, const syntax::Name& sender);
  void check(const syntax::Await& await);
  void check(const syntax::Message& message);
  void check(const syntax::Attributes& attributes);

  // actions_collectives.cpp. Each finds the sources entered; `source` is their variable.
  using Source = std::optional<VariableId>;
  bool check_if_collective(const syntax::Simple& statement);
  void check(const syntax::Multicast& multicast, Source source);
  void check(const syntax::Gather& gather, Source source);
  void check(const syntax::Scatter& scatter, Source source);
  void check(const syntax::Exchange& exchange, Source source);
  void check(const syntax::Reduce& reduce, Source source);
  void check(const syntax::Synchronize& synchronize, Source source);
  void check_all_but_size(const syntax::Message& message, std::initializer_list<Source> variables);
  void check(const syntax::Operands& operands);

  void check(const syntax::Output& output);
  void check(const syntax::Execute& execute);
  void check(const syntax::Log& log);
  void check(const syntax::Expect& expect);
  void check(const syntax::Measure& measure);
  void check(const syntax::FixedAction& /*action*/) {}
  void check(const syntax::Delay& delay) { expressions_.check_duration(delay.duration); }
  void check(const syntax::TouchRegion& touch);
  void check(const syntax::TouchBuffers& touch) { expressions_.check(touch.number, Context::kPlanning); }
  void check(const syntax::Assign& assign) { expressions_.check(assign.processor, Context::kPlanning); }

  Scopes& scopes_;
  ExpressionChecker& expressions_;
  OperationNames& names_;
  Resolution& resolution_;
  source::Reporter& reporter_;
};

}  // namespace parlance::analysis

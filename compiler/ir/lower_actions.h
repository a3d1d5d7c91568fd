#pragma once

#include <utility>

#include "compiler/ir/lower_expressions.h"

namespace parlance::ir {

/// Lowers the statements in which tasks do something, and notes in the program whether they log or draw at random.
class ActionLowerer {
 public:
  ActionLowerer(ExpressionLowerer& expressions, const analysis::Resolution& resolution, Program& program)
      : expressions_(expressions), resolution_(resolution), program_(program) {}

  void lower(const syntax::Simple& simple, Statement& statement);
  Tasks lower(const syntax::Tasks& tasks);

  /// Ends a sentence: returns the number of its columns, and numbers those of the next from 0.
  std::uint32_t finish_table() { return std::exchange(columns_, 0); }

 private:
  using Node = decltype(Statement::node);

  Node lower(Tasks subject, const syntax::Send& send);
  Node lower(Tasks subject, const syntax::Receive& receive);
  Node lower(Tasks subject, const syntax::Multicast& multicast);
  Node lower(Tasks subject, const syntax::Reduce& reduce);
  Node lower(Tasks subject, const syntax::Output& output);
  Node lower(Tasks subject, const syntax::Execute& execute);
  Node lower(Tasks subject, const syntax::Log& log);
  Node lower(Tasks subject, const syntax::FixedAction& action);
  Node lower(Tasks subject, const syntax::Delay& delay);
  Node lower(Tasks subject, const syntax::TouchRegion& touch);
  Node lower(Tasks subject, const syntax::TouchBuffers& touch);
  Node lower(Tasks subject, const syntax::Assign& assign);

  Message lower(const syntax::Message& message);
  Expression lower(const syntax::Count& count);
  std::vector<Item> lower(const std::vector<syntax::Item>& items);

  template <typename Result>
  Result lower_phrase(const syntax::Phrase& phrase);

  // Each replaces what is written and keeps the rest, which is a default or the other side's.
  void apply(const std::optional<syntax::Token>& timing, const syntax::Attributes& written, Message& message);
  void apply(const syntax::Operands& written, Operand& operand);
  void apply(const syntax::Attributes& written, Handling& handling, Place& place);

  ExpressionLowerer& expressions_;
  const analysis::Resolution& resolution_;
  Program& program_;
  std::uint32_t columns_ = 0;
};

}  // namespace parlance::ir

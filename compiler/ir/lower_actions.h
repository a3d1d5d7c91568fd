#pragma once

#include <string>
#include <unordered_map>
#include <utility>

#include "compiler/ir/lower_expressions.h"

namespace parlance::ir {

/// What lowering a statement must know of those around it.
struct Enclosure {
  std::vector<VariableId> variables;  ///< of loops, LETs and patterns
  const std::string* watched_heading = nullptr;
};

/// Lowers the statements in which tasks do something, and notes in the program whether they log or draw at random.
class ActionLowerer {
 public:
  ActionLowerer(ExpressionLowerer& expressions, const analysis::Resolution& resolution, const Enclosure& enclosure,
                Program& program)
      : expressions_(expressions), resolution_(resolution), enclosure_(enclosure), program_(program) {}

  /// `statement` has its site.
  void lower(const syntax::Simple& simple, Statement& statement);
  Tasks lower(const syntax::Tasks& tasks);

  /// Ends a sentence: returns what its table holds, and numbers the columns of the next from 0.
  Sentence finish_table() { return std::exchange(table_, {}); }

 private:
  using Node = decltype(Statement::node);

  // lower_actions.cpp
  Node lower(Tasks subject, const syntax::Output& output);
  Node lower(Tasks subject, const syntax::Execute& execute);
  Node lower(Tasks subject, const syntax::Log& log);
  Node lower(Tasks subject, const syntax::Expect& expect);
  Node lower(Tasks subject, const syntax::FixedAction& action);
  Node lower(Tasks subject, const syntax::Delay& delay);
  Node lower(Tasks subject, const syntax::TouchRegion& touch);
  Node lower(Tasks subject, const syntax::TouchBuffers& touch);
  Node lower(Tasks subject, const syntax::Assign& assign);
  std::vector<Item> lower(const std::vector<syntax::Item>& items);
  Across across(const syntax::Statistic& statistic);
  [[nodiscard]] std::vector<VariableId> visible_variables(const Tasks& subject) const;

  template <typename Result>
  Result lower_phrase(const syntax::Phrase& phrase);

  // lower_communication.cpp
  Node lower(Tasks subject, const syntax::Send& send);
  Node lower(Tasks subject, const syntax::Receive& receive);
  Node lower(Tasks subject, const syntax::Multicast& multicast);
  Node lower(Tasks subject, const syntax::Gather& gather);
  Node lower(Tasks subject, const syntax::Scatter& scatter);
  Node lower(Tasks subject, const syntax::Exchange& exchange);
  Node lower(Tasks subject, const syntax::Reduce& reduce);
  Node lower(Tasks subject, const syntax::Synchronize& synchronize);
  Node lower(Tasks subject, const syntax::Await& await);
  Message lower(const syntax::Message& message);
  Expression lower(const syntax::Count& count);
  NameId id_of(const syntax::String& name);
  NameId id_of(const std::vector<syntax::NameClause>& names);

  // Each replaces what is written and keeps the rest, which is a default or the other side's.
  void apply(const std::optional<syntax::Token>& timing, const syntax::Attributes& written, Message& message);
  void apply(const syntax::Operands& written, Operand& operand);
  void apply(const syntax::Attributes& written, Handling& handling, Place& place);

  ExpressionLowerer& expressions_;
  const analysis::Resolution& resolution_;
  const Enclosure& enclosure_;
  Program& program_;
  SiteId site_ = 0;
  Sentence table_;
  std::unordered_map<std::string, NameId> name_ids_;
};

}  // namespace parlance::ir

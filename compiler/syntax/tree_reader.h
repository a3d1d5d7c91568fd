#pragma once

// Private to this folder: it includes ANTLR.

#include "compiler/syntax/ast.h"
#include "grammar/ParlanceParser.h"

namespace parlance::syntax {

/// Turns ANTLR's tree for a piece that parsed without error into the AST, with one `read` for each rule.
class TreeReader {
 public:
  using Rules = grammar::ParlanceParser;

  TreeReader(const source::SourceFile& file, const std::vector<Token>& tokens) : file_(file), tokens_(tokens) {}

  Declaration read(Rules::DeclarationContext* rule);
  Sentence read(Rules::ChainContext* rule);

 private:
  // read_statements.cpp
  Statement read(Rules::StepContext* rule);
  Statement read(Rules::BodyContext* rule) { return read(rule->step()); }
  Loop read(Rules::LoopContext* rule);
  Binding read(Rules::BindingContext* rule);
  Tasks read(Rules::TasksContext* rule);
  Simple read(Rules::SimpleContext* rule);
  Simple::Action read_action(Rules::SimpleContext* rule);
  Simple::Action read(Rules::TouchContext* rule);
  Quantity quantity(Rules::ValueContext* amount, antlr4::Token* unit);
  Until read(Rules::UntilContext* rule);

  // read_communication.cpp
  std::optional<Simple::Action> read_communication(Rules::SimpleContext* rule);
  template <typename Context>
  Message read_message(Context* statement, antlr4::Token* timing);
  Changes read(Rules::ChangesContext* rule);
  Reduce read(Rules::ReduceContext* rule, antlr4::Token* timing);
  Reduce read_reduction(Rules::OperandsContext* input, Reducing form, antlr4::Token* timing);
  Operands read(Rules::OperandsContext* rule);
  Operands read(Rules::OutcomeContext* rule);
  template <typename Context>
  Operands read_operands(Context* rule);
  Count read(Rules::CountContext* rule);
  Token read(Rules::ReuseContext* rule) { return token(rule->start); }
  Token read(Rules::CombinerContext* rule) { return token(rule->stop); }
  NameClause read(Rules::LabelContext* rule) { return {span(rule), string(rule->stop)}; }
  AlignmentClause read(Rules::AlignmentContext* rule);
  HandlingClause read(Rules::HandlingContext* rule);
  TagClause read(Rules::TagContext* rule);
  PlaceClause read(Rules::PlaceContext* rule);

  // read_measurements.cpp
  Item read(Rules::ItemContext* rule);
  Phrase read(Rules::PhraseContext* rule);
  Column read(Rules::ColumnContext* rule);
  Expect read(Rules::ExpectContext* rule);
  Measure read(Rules::MeasureContext* rule);
  Statistic read(Rules::StatisticContext* rule);
  Statistic read(Rules::NamedStatisticContext* rule);

  // read_expressions.cpp
  Expression read(Rules::ValueContext* rule);
  Expression read(Rules::TotalContext* rule);
  Expression read(Rules::ProductContext* rule);
  template <typename Context>
  Expression read_operation(Context* rule);
  Expression read(Rules::FactorContext* rule);
  Expression read_atom(Rules::FactorContext* rule);
  Expression read(Rules::EnclosedContext* rule);
  MeshCall read(Rules::MeshCallContext* rule);
  FileCall read(Rules::FileCallContext* rule);
  Condition read(Rules::GuardContext* rule) { return read(rule->condition()); }
  Condition read(Rules::ConditionContext* rule);
  Condition read(Rules::ConjunctionContext* rule);
  Condition read(Rules::TestContext* rule);
  Interval read(Rules::IntervalContext* rule);
  Range read(Rules::RangeContext* rule);
  Generator read(Rules::GeneratorContext* rule);
  [[nodiscard]] Name name(antlr4::Token* word) const;
  [[nodiscard]] String string(antlr4::Token* quoted) const;

  [[nodiscard]] const Token& token(antlr4::Token* view) const { return tokens_[view->getTokenIndex()]; }

  [[nodiscard]] std::optional<Token> token_if_any(antlr4::Token* view) const {
    return view == nullptr ? std::nullopt : std::optional(token(view));
  }

  [[nodiscard]] Span span(antlr4::Token* first, antlr4::Token* last) const {
    return {token(first).span.begin, token(last).span.end};
  }

  [[nodiscard]] Span span(antlr4::ParserRuleContext* rule) const { return span(rule->start, rule->stop); }

  template <typename Context>
  auto read_all(const std::vector<Context*>& rules) {
    std::vector<decltype(read(rules.front()))> nodes;
    nodes.reserve(rules.size());
    for (Context* rule : rules) {
      nodes.push_back(read(rule));
    }
    return nodes;
  }

  template <typename Context>
  auto read_if_any(Context* rule) {
    return rule == nullptr ? std::nullopt : std::optional(read(rule));
  }

  /// Null if the rule is.
  template <typename Context>
  auto box(Context* rule) {
    return rule == nullptr ? nullptr : std::make_unique<decltype(read(rule))>(read(rule));
  }

  const source::SourceFile& file_;
  const std::vector<Token>& tokens_;
};

}  // namespace parlance::syntax

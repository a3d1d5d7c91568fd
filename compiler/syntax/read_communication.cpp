#include "compiler/syntax/tree_reader.h"

namespace parlance::syntax {

template <typename Context>
Message TreeReader::read_message(Context* statement, antlr4::Token* timing) {
  auto* rule = statement->message();
  auto* place = statement->place();
  Message message{.span = span(rule->start, place == nullptr ? rule->stop : place->stop),
                  .timing = token_if_any(timing),
                  .count = read(rule->count()),
                  .attributes = {.reuse = read_if_any(rule->reuse()),
                                 .handling = read_if_any(rule->handling()),
                                 .tag = read_if_any(rule->tag()),
                                 .place = read_if_any(place),
                                 .names = read_all(statement->label())}};
  auto* layout = rule->layout();
  if (layout == nullptr) {
    return message;
  }
  std::optional<Quantity> amount;
  if (auto* value = layout->value()) {
    amount = quantity(value, layout->unit()->start);
  } else if (auto* type = layout->dataType()) {
    amount = quantity(nullptr, type->start);
  }
  if (layout->how != nullptr) {
    message.attributes.alignment = AlignmentClause{span(layout), token(layout->how), std::move(amount)};
  } else {
    message.size = std::move(amount);
    message.attributes.alignment = read_if_any(layout->alignment());
  }
  return message;
}

std::optional<Simple::Action> TreeReader::read_communication(Rules::SimpleContext* rule) {
  if (auto* send = rule->send()) {
    return Send{read_message(send, rule->timing), token_if_any(send->unsuspecting), read(send->tasks()),
                box(send->changes())};
  }
  if (auto* receive = rule->receive()) {
    return Receive{read_message(receive, rule->timing), read(receive->tasks())};
  }
  if (auto* rooted = rule->rooted()) {
    switch (token(rooted->start).type) {
      case TokenType::kGathers: return Gather{read_message(rooted, rule->timing), read(rooted->tasks())};
      case TokenType::kScatters: return Scatter{read_message(rooted, rule->timing), read(rooted->tasks())};
      default: return Multicast{read_message(rooted, rule->timing), read(rooted->tasks())};
    }
  }
  if (auto* exchange = rule->exchange()) {
    return Exchange{read_message(exchange, rule->timing)};
  }
  if (auto* reduce = rule->reduce()) {
    return read(reduce, rule->timing);
  }
  if (auto* scan = rule->scan()) {
    const Reducing form = scan->EXCLUSIVELY() != nullptr ? Reducing::kExclusiveScan : Reducing::kScan;
    return read_reduction(scan->operands(), form, rule->timing);
  }
  if (auto* synchronize = rule->synchronize()) {
    Synchronize barrier{token(synchronize->start), token_if_any(rule->timing)};
    if (auto* label = synchronize->label()) {
      barrier.names.push_back(read(label));
    }
    return barrier;
  }
  if (auto* await = rule->await()) {
    return Await{span(await->start, await->COMPLETION()->getSymbol()),
                 await->STRING() != nullptr ? std::optional(string(await->stop)) : std::nullopt};
  }
  return std::nullopt;
}

Changes TreeReader::read(Rules::ChangesContext* rule) {
  return {span(rule),
          token_if_any(rule->timing),
          rule->article != nullptr,
          {read_if_any(rule->reuse()), read_if_any(rule->alignment()), read_if_any(rule->handling()),
           read_if_any(rule->tag()), read_if_any(rule->place()), read_all(rule->label())}};
}

Reduce TreeReader::read_reduction(Rules::OperandsContext* input, Reducing form, antlr4::Token* timing) {
  Reduce reduce{
      .input = read(input), .form = form, .timing = token_if_any(timing), .operators = read_all(input->combiner())};
  reduce.input.attributes.names = read_all(input->label());
  return reduce;
}

Reduce TreeReader::read(Rules::ReduceContext* rule, antlr4::Token* timing) {
  Reduce reduce =
      read_reduction(rule->input, rule->SCATTERS() != nullptr ? Reducing::kScatter : Reducing::kWhole, timing);
  reduce.receivers = read_if_any(rule->tasks());
  reduce.result = rule->result != nullptr ? box(rule->result) : box(rule->outcome());
  antlr4::ParserRuleContext* after_to = rule;
  after_to = rule->result != nullptr ? rule->result : after_to;
  for (auto* combiner : after_to->getRuleContexts<Rules::CombinerContext>()) {
    reduce.operators.push_back(read(combiner));
  }
  for (auto* label : after_to->getRuleContexts<Rules::LabelContext>()) {
    reduce.input.attributes.names.push_back(read(label));
  }
  return reduce;
}

template <typename Context>
Operands TreeReader::read_operands(Context* rule) {
  Operands operands{.span = span(rule),
                    .attributes = {.handling = read_if_any(rule->handling()),
                                   .tag = read_if_any(rule->tag()),
                                   .place = read_if_any(rule->place())}};
  if (auto* elements = rule->elements()) {
    operands.elements = Elements{read(elements->count()), token(elements->stop)};
    operands.attributes.reuse = read_if_any(elements->reuse());
    operands.attributes.alignment = read_if_any(elements->alignment());
  }
  return operands;
}

Operands TreeReader::read(Rules::OperandsContext* rule) { return read_operands(rule); }

Operands TreeReader::read(Rules::OutcomeContext* rule) { return read_operands(rule); }

Count TreeReader::read(Rules::CountContext* rule) { return {span(rule), box(rule->value())}; }

AlignmentClause TreeReader::read(Rules::AlignmentContext* rule) {
  AlignmentClause clause{.span = span(rule), .how = token(rule->stop)};
  if (auto* value = rule->value()) {
    clause.amount = quantity(value, rule->unit()->start);
  } else if (auto* type = rule->dataType()) {
    clause.amount = quantity(nullptr, type->start);
  }
  return clause;
}

HandlingClause TreeReader::read(Rules::HandlingContext* rule) {
  return {span(rule), rule->WITHOUT() != nullptr, rule->VERIFICATION() != nullptr};
}

TagClause TreeReader::read(Rules::TagContext* rule) {
  if (auto* value = rule->value()) {
    return {span(rule), box(value)};
  }
  return {span(rule), string(rule->stop)};
}

PlaceClause TreeReader::read(Rules::PlaceContext* rule) {
  PlaceClause clause{.span = span(rule), .buffer = box(rule->buffer)};
  if (rule->offset != nullptr) {
    clause.offset = quantity(rule->offset, rule->unit()->start);
  }
  return clause;
}

}  // namespace parlance::syntax

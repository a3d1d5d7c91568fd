#include "compiler/syntax/tree_reader.h"

namespace parlance::syntax {

Declaration TreeReader::read(Rules::DeclarationContext* rule) {
  if (rule->version != nullptr) {
    return {span(rule), RequireVersion{string(rule->version)}};
  }
  if (rule->code != nullptr) {
    return {span(rule), BackendDeclares{string(rule->code)}};
  }
  return {span(rule), Parameter{name(rule->name), string(rule->description), string(rule->longName),
                                string(rule->shortName), read(rule->value())}};
}

Sentence TreeReader::read(Rules::ChainContext* rule) { return {span(rule), read_all(rule->steps)}; }

Statement TreeReader::read(Rules::StepContext* rule) {
  Statement statement{.span = span(rule)};
  if (auto* simple = rule->simple()) {
    statement.node = box(simple);
  } else if (auto* block = rule->block()) {
    statement.node = block->chain() == nullptr ? Block{} : Block{read_all(block->chain()->steps)};
  } else if (auto* each = rule->forEach()) {
    statement.node = ForEach{name(each->name), read_all(each->ranges()->list), box(each->body())};
  } else if (auto* loop = rule->loop()) {
    statement.node = read(loop);
  } else if (auto* let = rule->let()) {
    statement.node = Let{read_all(let->bindings), box(let->body())};
  } else if (auto* branch = rule->branch()) {
    statement.node = If{box(branch->condition()), box(branch->taken), box(branch->notTaken)};
  } else {
    statement.node = Assert{string(rule->assertion()->claim), box(rule->assertion()->condition())};
  }
  return statement;
}

Quantity TreeReader::quantity(Rules::ValueContext* amount, antlr4::Token* unit) {
  return {span(amount == nullptr ? unit : amount->start, unit), box(amount), token(unit)};
}

Loop TreeReader::read(Rules::LoopContext* rule) {
  const bool timed = rule->amountUnit != nullptr;
  Loop loop{.length = quantity(rule->amount, timed ? rule->amountUnit->start : rule->REPETITIONS(0)->getSymbol()),
            .synchronize = rule->barrier() != nullptr,
            .body = box(rule->body())};
  if (rule->warmup != nullptr) {
    loop.warmup = quantity(rule->warmup, timed ? rule->warmupUnit->start : rule->REPETITIONS(1)->getSymbol());
  }
  return loop;
}

Binding TreeReader::read(Rules::BindingContext* rule) {
  if (auto* value = rule->value()) {
    return {span(rule), name(rule->name), read(value)};
  }
  if (auto* tasks = rule->tasks()) {
    return {span(rule), name(rule->name), read(tasks)};
  }
  auto* random = rule->randomTask();
  return {
      span(rule), name(rule->name),
      RandomTask{span(random), box(random->below), box(random->above), box(random->interval()), box(random->excluded)}};
}

Tasks TreeReader::read(Rules::TasksContext* rule) {
  if (rule->other != nullptr) {
    return {span(rule), Tasks::AllOther{}};
  }
  if (token(rule->start).type == TokenType::kAll) {
    return {span(rule), rule->variable == nullptr ? Tasks::All{} : Tasks::All{name(rule->variable)}};
  }
  if (rule->group != nullptr) {
    return {span(rule), Tasks::Group{name(rule->group)}};
  }
  if (rule->variable != nullptr) {
    return {span(rule), Tasks::SuchThat{name(rule->variable), box(rule->condition())}};
  }
  if (auto* number = rule->value()) {
    return {span(rule), Tasks::One{box(number)}};
  }
  return {span(rule), Tasks::Listed{read_all(rule->ranges()->list)}};
}

Simple TreeReader::read(Rules::SimpleContext* rule) { return {read(rule->tasks()), read_action(rule)}; }

Simple::Action TreeReader::read_action(Rules::SimpleContext* rule) {
  if (auto* send = rule->send()) {
    return Send{read(send->message(), rule->timing, send->place()), token_if_any(send->unsuspecting),
                read(send->tasks()), box(send->changes())};
  }
  if (auto* receive = rule->receive()) {
    return Receive{read(receive->message(), rule->timing, receive->place()), read(receive->tasks())};
  }
  if (auto* multicast = rule->multicast()) {
    return Multicast{read(multicast->message(), rule->timing, multicast->place()), read(multicast->tasks())};
  }
  if (auto* reduce = rule->reduce()) {
    return read(reduce);
  }
  if (auto* output = rule->output()) {
    if (output->OUTPUTS() != nullptr) {
      return Output{read_all(output->items)};
    }
    return Execute{read_all(output->items)};
  }
  if (auto* log = rule->log()) {
    return Log{read_all(log->columns)};
  }
  if (auto* delay = rule->delay()) {
    return Delay{token(delay->start), quantity(delay->value(), delay->stop)};
  }
  if (auto* touch = rule->touch()) {
    return read(touch);
  }
  if (auto* assign = rule->assign()) {
    return Assign{box(assign->value())};
  }
  return FixedAction{token(rule->fixedAction()->start)};
}

Simple::Action TreeReader::read(Rules::TouchContext* rule) {
  auto* region = rule->region();
  if (region == nullptr) {
    return TouchBuffers{rule->ALL() != nullptr, box(rule->value())};
  }
  TouchRegion touch{.times = box(region->times), .random_stride = region->random != nullptr};
  if (region->items != nullptr) {
    touch.items = quantity(region->items, region->itemType->start);
  }
  if (region->size != nullptr) {
    touch.size = quantity(region->size, region->unit()->start);
  } else if (region->sizeType != nullptr) {
    touch.size = quantity(nullptr, region->sizeType->start);
  }
  if (region->stride != nullptr) {
    touch.stride = quantity(region->stride, region->strideType->start);
  }
  return touch;
}

Message TreeReader::read(Rules::MessageContext* rule, antlr4::Token* timing, Rules::PlaceContext* place) {
  Message message{.span = span(rule->start, place == nullptr ? rule->stop : place->stop),
                  .timing = token_if_any(timing),
                  .count = read(rule->count()),
                  .attributes = {.reuse = read_if_any(rule->reuse()),
                                 .handling = read_if_any(rule->handling()),
                                 .tag = read_if_any(rule->tag()),
                                 .place = read_if_any(place)}};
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

Changes TreeReader::read(Rules::ChangesContext* rule) {
  return {span(rule),
          token_if_any(rule->timing),
          rule->article != nullptr,
          {read_if_any(rule->reuse()), read_if_any(rule->alignment()), read_if_any(rule->handling()),
           read_if_any(rule->tag()), read_if_any(rule->place())}};
}

Reduce TreeReader::read(Rules::ReduceContext* rule) {
  return {read(rule->input), read_if_any(rule->tasks()),
          rule->result != nullptr ? box(rule->result) : box(rule->outcome())};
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

Item TreeReader::read(Rules::ItemContext* rule) {
  if (auto* phrase = rule->phrase()) {
    return read(phrase);
  }
  return read(rule->value());
}

Phrase TreeReader::read(Rules::PhraseContext* rule) { return {span(rule), rule->THE() != nullptr, string(rule->stop)}; }

Column TreeReader::read(Rules::ColumnContext* rule) {
  auto* summary = rule->summary();
  Column column{.span = span(rule),
                .value = read(summary == nullptr ? rule->logged : summary->value()),
                .heading = read(rule->phrase())};
  if (rule->logged == nullptr || rule->start != rule->logged->start) {
    column.opening = token(rule->start);
  }
  if (summary != nullptr) {
    column.statistics = read_all(summary->statistics);
    column.statistics.insert(column.statistics.begin(), rule->percentile == nullptr
                                                            ? read(rule->namedStatistic())
                                                            : Statistic{span(rule->logged->start, rule->percentile),
                                                                        TokenType::kPercentile, box(rule->logged)});
  }
  return column;
}

Statistic TreeReader::read(Rules::StatisticContext* rule) {
  if (auto* rank = rule->value()) {
    return {span(rule), TokenType::kPercentile, box(rank)};
  }
  return read(rule->namedStatistic());
}

Statistic TreeReader::read(Rules::NamedStatisticContext* rule) {
  return {span(rule), rule->ABSOLUTE() != nullptr ? TokenType::kAbsolute : token(rule->start).type};
}

}  // namespace parlance::syntax

#include "compiler/syntax/tree_reader.h"

namespace parlance::syntax {

Declaration TreeReader::read(Rules::DeclarationContext* rule) {
  if (rule->version != nullptr) {
    return {span(rule), RequireVersion{string(rule->version)}};
  }
  if (rule->code != nullptr) {
    return {span(rule), BackendDeclares{string(rule->code)}};
  }
  if (rule->body() != nullptr) {
    Pattern pattern{.name = name(rule->name), .body = box(rule->body())};
    for (antlr4::Token* parameter : rule->parameters) {
      pattern.parameters.push_back(name(parameter));
    }
    return {span(rule), std::move(pattern)};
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
  } else if (auto* perform = rule->perform()) {
    auto* arguments = perform->values();
    statement.node = Perform{name(perform->NAME()->getSymbol()),
                             arguments == nullptr ? std::vector<Expression>() : read_all(arguments->list)};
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
  auto* warmups = rule->warmups();
  Loop loop{.length = quantity(rule->amount, timed ? rule->amountUnit->start : rule->REPETITIONS()->getSymbol()),
            .synchronize = (warmups != nullptr ? warmups->barrier() : rule->barrier()) != nullptr,
            .body = box(rule->body()),
            .until = box(rule->until())};
  if (warmups != nullptr) {
    loop.warmup = quantity(warmups->value(), warmups->REPETITIONS()->getSymbol());
  } else if (rule->warmup != nullptr) {
    loop.warmup = quantity(rule->warmup, rule->warmupUnit->start);
  }
  if (rule->AT() != nullptr) {
    loop.at_most = span(rule->AT()->getSymbol(), rule->MOST()->getSymbol());
  }
  return loop;
}

Until TreeReader::read(Rules::UntilContext* rule) {
  return {span(rule), string(rule->STRING()->getSymbol()), read(rule->value())};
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

Simple TreeReader::read(Rules::SimpleContext* rule) { return {read(rule->tasks()), read_action(rule), box(rule->key)}; }

Simple::Action TreeReader::read_action(Rules::SimpleContext* rule) {
  if (auto communication = read_communication(rule)) {
    return std::move(*communication);
  }
  if (auto* expect = rule->expect()) {
    return read(expect);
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

}  // namespace parlance::syntax

#include "compiler/ir/lower_actions.h"

#include "compiler/ir/vocabulary.h"
#include "runtime/values/overloaded.h"

namespace parlance::ir {
namespace {

using syntax::TokenType;

Aggregate aggregate_without_statistic(const std::optional<syntax::Token>& opening) {
  if (!opening || opening->type == TokenType::kEach) {
    return Aggregate::kAllData;
  }
  return opening->type == TokenType::kThe ? Aggregate::kOnlyValue : Aggregate::kHistogram;
}

}  // namespace

void ActionLowerer::lower(const syntax::Simple& simple, Statement& statement) {
  statement.node =
      std::visit([&](const auto& action) { return this->lower(lower(simple.subject), action); }, simple.action);
}

Tasks ActionLowerer::lower(const syntax::Tasks& tasks) {
  using Written = syntax::Tasks;
  return std::visit(
      Overloaded{
          [&](const Written::All& all) {
            return Tasks{AllTasks{}, all.variable ? std::optional(expressions_.bound_by(*all.variable)) : std::nullopt};
          },
          [](const Written::AllOther&) { return Tasks{OtherTasks{}}; },
          [&](const Written::Group& group) {
            return Tasks{GroupMembers{std::get<analysis::VariableId>(resolution_.uses.at(&group.name))},
                         expressions_.bound_by(group.name)};
          },
          [&](const Written::SuchThat& such) {
            return Tasks{TasksSuchThat{expressions_.lower(*such.condition)}, expressions_.bound_by(such.variable)};
          },
          [&](const Written::Listed& listed) { return Tasks{ListedTasks{expressions_.lower(listed.ranges)}}; },
          [&](const Written::One& one) { return Tasks{OneTask{expressions_.lower(*one.number)}}; },
      },
      tasks.node);
}

Expression ActionLowerer::lower(const syntax::Count& count) {
  return count.value ? expressions_.lower(*count.value) : literal(1);
}

void ActionLowerer::apply(const syntax::Attributes& written, Handling& handling, Place& place) {
  if (written.reuse) {
    place.unique = written.reuse->type == TokenType::kUnique;
  }
  if (const auto& alignment = written.alignment) {
    place.alignment = alignment->how.type == TokenType::kAligned      ? Alignment::kAligned
                      : alignment->how.type == TokenType::kMisaligned ? Alignment::kMisaligned
                                                                      : Alignment::kNone;
    place.alignment_bytes = alignment->amount ? std::optional(expressions_.bytes(*alignment->amount)) : std::nullopt;
  }
  if (written.handling) {
    handling = written.handling->without        ? Handling::kPlain
               : written.handling->verification ? Handling::kVerify
                                                : Handling::kTouch;
  }
  if (written.place) {
    place.offset = written.place->offset ? std::optional(expressions_.bytes(*written.place->offset)) : std::nullopt;
    place.buffer = expressions_.lower_if_any(written.place->buffer);
  }
}

void ActionLowerer::apply(const std::optional<syntax::Token>& timing, const syntax::Attributes& written,
                          Message& message) {
  if (timing) {
    message.asynchronous = timing->type == TokenType::kAsynchronously;
  }
  if (written.tag) {
    std::visit(Overloaded{
                   [&](const syntax::String& text) { message.tag = text.value; },
                   [&](const syntax::Box<syntax::Expression>& number) { message.tag = expressions_.lower(*number); },
               },
               written.tag->value);
  }
  apply(written, message.handling, message.place);
}

void ActionLowerer::apply(const syntax::Operands& written, Operand& operand) {
  if (written.elements) {
    operand.count = lower(written.elements->count);
  }
  apply(written.attributes, operand.handling, operand.place);
}

Message ActionLowerer::lower(const syntax::Message& message) {
  Message lowered{.count = lower(message.count),
                  .size = message.size ? expressions_.bytes(*message.size) : literal(0),
                  .tag = literal(0)};
  apply(message.timing, message.attributes, lowered);
  return lowered;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Send& send) {
  Transfer transfer{.senders = std::move(subject), .receivers = lower(send.receivers), .send = lower(send.message)};
  if (!send.unsuspecting) {
    transfer.receive = transfer.send;
  }
  if (send.changes) {
    apply(send.changes->timing, send.changes->attributes, *transfer.receive);
  }
  return transfer;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Receive& receive) {
  return Transfer{.senders = lower(receive.senders),
                  .receivers = std::move(subject),
                  .receivers_are_outer = resolution_.receivers_are_outer.contains(&receive),
                  .receive = lower(receive.message)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Multicast& multicast) {
  return Multicast{std::move(subject), lower(multicast.receivers), lower(multicast.message)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Reduce& reduce) {
  Reduce lowered{
      .contributors = std::move(subject),
      .receivers = reduce.receivers ? std::optional(lower(*reduce.receivers)) : std::nullopt,
      .element = reduce.input.elements->type.type == TokenType::kInteger ? Element::kInteger : Element::kDouble};
  apply(reduce.input, lowered.input);
  lowered.result = lowered.input;
  if (reduce.result) {
    apply(*reduce.result, lowered.result);
    lowered.result_has_own_place = reduce.result->attributes.place.has_value();
  }
  return lowered;
}

template <typename Result>
Result ActionLowerer::lower_phrase(const syntax::Phrase& phrase) {
  if (!phrase.is_lookup) {
    return phrase.string.value;
  }
  program_.writes_logs = true;
  return LogValue{phrase.string.value};
}

std::vector<Item> ActionLowerer::lower(const std::vector<syntax::Item>& items) {
  std::vector<Item> lowered;
  lowered.reserve(items.size());
  for (const syntax::Item& item : items) {
    const auto* phrase = std::get_if<syntax::Phrase>(&item);
    lowered.push_back(phrase != nullptr ? lower_phrase<Item>(*phrase)
                                        : expressions_.lower(std::get<syntax::Expression>(item)));
  }
  return lowered;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Output& output) {
  return Output{std::move(subject), lower(output.items)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Execute& execute) {
  return Execute{std::move(subject), lower(execute.items)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Log& log) {
  program_.writes_logs = true;
  Log lowered{.tasks = std::move(subject)};
  for (const syntax::Column& column : log.columns) {
    const Expression value = expressions_.lower(column.value);
    const Text heading = lower_phrase<Text>(column.heading);
    if (column.statistics.empty()) {
      lowered.columns.push_back(
          {columns_++, aggregate_without_statistic(column.opening), std::nullopt, value, heading});
    }
    for (const syntax::Statistic& statistic : column.statistics) {
      lowered.columns.push_back({columns_++, vocabulary::aggregate(statistic.word),
                                 expressions_.lower_if_any(statistic.rank), value, heading});
    }
  }
  return lowered;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::FixedAction& action) {
  switch (action.verb.type) {
    case TokenType::kAwaits: return Await{std::move(subject)};
    case TokenType::kSynchronizes: return Synchronize{std::move(subject)};
    case TokenType::kResets: return ChangeCounters{std::move(subject), CounterChange::kReset};
    case TokenType::kStores: return ChangeCounters{std::move(subject), CounterChange::kStore};
    case TokenType::kRestores: return ChangeCounters{std::move(subject), CounterChange::kRestore};
    default: program_.writes_logs = true; return ComputeAggregates{std::move(subject)};
  }
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Delay& delay) {
  return Delay{std::move(subject), delay.verb.type == TokenType::kSleeps, expressions_.duration(delay.duration)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::TouchRegion& touch) {
  TouchRegion lowered{.tasks = std::move(subject),
                      .region_bytes = touch.size ? expressions_.bytes(*touch.size) : literal(0),
                      .item_bytes = bytes_in(touch.items ? touch.items->unit.type : TokenType::kWord),
                      .items = touch.items ? expressions_.lower_if_any(touch.items->amount) : std::nullopt,
                      .times = touch.times ? expressions_.lower(*touch.times) : literal(1)};
  if (touch.random_stride) {
    program_.uses_randomness = true;
  } else {
    lowered.stride_bytes = touch.stride ? expressions_.bytes(*touch.stride) : lowered.item_bytes;
  }
  return lowered;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::TouchBuffers& touch) {
  const BufferChoice choice = touch.all      ? BufferChoice::kAll
                              : touch.number ? BufferChoice::kNumbered
                                             : BufferChoice::kCurrent;
  return TouchBuffers{std::move(subject), choice, expressions_.lower_if_any(touch.number)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Assign& assign) {
  program_.uses_randomness = program_.uses_randomness || !assign.processor;
  return Assign{std::move(subject), expressions_.lower_if_any(assign.processor)};
}

}  // namespace parlance::ir

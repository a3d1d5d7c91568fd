#include "compiler/analysis/message_rules.h"
#include "compiler/ir/lower_actions.h"
#include "compiler/ir/vocabulary.h"
#include "runtime/values/overloaded.h"

namespace parlance::ir {

using analysis::is_asynchronous;
using syntax::TokenType;

NameId ActionLowerer::id_of(const syntax::String& name) {
  const auto [entry, is_new] = name_ids_.try_emplace(name.value, static_cast<NameId>(name_ids_.size() + 1));
  if (is_new) {
    program_.operation_names.push_back(name.value);
  }
  return entry->second;
}

NameId ActionLowerer::id_of(const std::vector<syntax::NameClause>& names) {
  return names.empty() ? kUnnamed : id_of(names.front().name);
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
    message.asynchronous = is_asynchronous(timing);
  }
  if (!written.names.empty()) {
    message.name = id_of(written.names);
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
    // A name is for whichever side waits later.
    for (Message* side : {&*transfer.send, &*transfer.receive}) {
      side->name = side->asynchronous ? side->name : kUnnamed;
    }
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

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Gather& gather) {
  return Gather{std::move(subject), lower(gather.receivers), lower(gather.message)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Scatter& scatter) {
  return Scatter{std::move(subject), lower(scatter.receivers), lower(scatter.message)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Exchange& exchange) {
  return Exchange{std::move(subject), lower(exchange.message)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Synchronize& synchronize) {
  return Synchronize{std::move(subject), is_asynchronous(synchronize.timing), id_of(synchronize.names)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Await& await) {
  return Await{std::move(subject), await.name ? id_of(*await.name) : kUnnamed};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Reduce& reduce) {
  Reduce lowered{
      .contributors = std::move(subject),
      .receivers = reduce.receivers ? std::optional(lower(*reduce.receivers)) : std::nullopt,
      .element = *analysis::element_of(reduce.input.elements->type.type),
      .form = reduce.form,
      .op = reduce.operators.empty() ? Operator::kDefault : vocabulary::reduction_operator(reduce.operators[0].type),
      .asynchronous = is_asynchronous(reduce.timing),
      .name = id_of(reduce.input.attributes.names)};
  apply(reduce.input, lowered.input);
  lowered.result = lowered.input;
  if (reduce.result) {
    apply(*reduce.result, lowered.result);
    lowered.result_has_own_place = reduce.result->attributes.place.has_value();
  }
  return lowered;
}

}  // namespace parlance::ir

#include <fmt/core.h>

#include "backends/cpp/statements.h"

namespace parlance::backends::cpp {

// Fields that have their default are left out, in these three.
void Statements::add_handling_and_place(Handling handling, const std::string& tag, const ir::Place& place,
                                        Lines& fields) {
  if (handling != Handling::kPlain) {
    fields.emplace_back(handling == Handling::kVerify ? ".handling = Handling::kVerify"
                                                      : ".handling = Handling::kTouch");
  }
  if (!tag.empty()) {
    fields.push_back(".tag = {" + tag + "}");
  }
  Lines parts;
  if (place.unique) {
    parts.emplace_back(".unique = true");
  }
  if (place.buffer) {
    parts.push_back(".buffer = " + planning_.integer(*place.buffer));
  }
  if (place.offset) {
    parts.push_back(".offset = " + planning_.integer(*place.offset));
  }
  if (place.alignment != Alignment::kNone) {
    parts.push_back(fmt::format(".alignment = Alignment::{}, .alignment_bytes = {}",
                                place.alignment == Alignment::kAligned ? "kAligned" : "kMisaligned",
                                planning_.integer(*place.alignment_bytes)));
  }
  if (!parts.empty()) {
    fields.push_back(".place = {" + join(parts, ", ") + "}");
  }
}

std::string Statements::message(const ir::Message& message, bool with_size) {
  Lines fields;
  if (const std::string count = planning_.integer(message.count); count != "1") {
    fields.push_back(".count = " + count);
  }
  if (with_size) {
    fields.push_back(".size = " + planning_.integer(message.size));
  }
  if (message.asynchronous) {
    fields.emplace_back(".asynchronous = true");
  }
  const auto* text = std::get_if<std::string>(&message.tag);
  const std::string tag = text != nullptr ? ".is_text = true, .text = " + view_literal(*text)
                                          : ".number = " + planning_.integer(std::get<ir::Expression>(message.tag));
  add_handling_and_place(message.handling, tag == ".number = 0" ? "" : tag, message.place, fields);
  if (message.name != kUnnamed) {
    fields.push_back(fmt::format(".name = {}", message.name));
  }
  return "{" + join(fields, ", ") + "}";
}

std::string Statements::operand(const ir::Operand& operand) {
  Lines fields{".count = " + planning_.integer(operand.count)};
  add_handling_and_place(operand.handling, "", operand.place, fields);
  return "{" + join(fields, ", ") + "}";
}

Lines Statements::receives_of(const ir::Transfer& transfer) {
  const auto post = [&](const std::string& sender) {
    const std::size_t mark = names_.mark();
    const std::string specification = message(*transfer.receive);
    Lines lines{fmt::format("plan.{}({}, {});", transfer.send ? "expect" : "receive", sender, specification)};
    if (transfer.send && !transfer.receive->asynchronous && my_task_branches_ == 0 &&
        std::holds_alternative<ir::AllTasks>(transfer.senders.set) &&
        std::holds_alternative<ir::OtherTasks>(transfer.receivers.set) &&
        !names_.used_since(mark, transfer.senders.variable)) {
      lines.insert(lines.begin(), "plan.refuse_blocking_exchange(" + specification + ");");
    }
    return lines;
  };
  if (transfer.receivers_are_outer) {
    return tasks_.if_this_task_is_in(transfer.receivers, [&](const std::string& receiver) {
      return tasks_.for_each(transfer.senders, post, receiver);
    });
  }
  return tasks_.for_each(transfer.senders, [&](const std::string& sender) {
    return tasks_.if_this_task_is_in(transfer.receivers, [&](const std::string&) { return post(sender); }, sender);
  });
}

Lines Statements::emit(const ir::Transfer& transfer) {
  Lines lines = transfer.receive ? receives_of(transfer) : Lines();
  if (transfer.send) {
    const auto post = [&](const std::string& receiver) {
      return Lines{fmt::format("plan.send({}, {});", receiver, message(*transfer.send))};
    };
    append(lines, tasks_.if_this_task_is_in(transfer.senders, [&](const std::string& sender) {
      return tasks_.for_each(transfer.receivers, post, sender);
    }));
  }
  return lines;
}

Lines Statements::emit(const ir::Await& await) {
  return on_named_tasks(await.tasks,
                        [&] { return await.name == kUnnamed ? "await()" : fmt::format("await({})", await.name); });
}

}  // namespace parlance::backends::cpp

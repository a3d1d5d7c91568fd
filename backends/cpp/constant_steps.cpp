#include "backends/cpp/constant_steps.h"

#include <fmt/core.h>

#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {
namespace {

using Row = std::optional<std::string>;

/// Only literals that are not negative, which leaves -1 free for "everybody".
std::optional<Int> constant(const ir::Expression& expression) {
  const auto* literal = std::get_if<ir::Literal>(&expression.node);
  return literal != nullptr && literal->integer >= 0 ? literal->integer : std::nullopt;
}

std::optional<Int> constant_task(const ir::Tasks& tasks) {
  const auto* one = std::get_if<ir::OneTask>(&tasks.set);
  return one != nullptr ? constant(one->task) : std::nullopt;
}

bool is_plain(const std::optional<ir::Message>& message) {
  if (!message) {
    return false;
  }
  const auto* tag = std::get_if<ir::Expression>(&message->tag);
  const ir::Place& place = message->place;
  return constant(message->count) && constant(message->size) && tag != nullptr && constant(*tag) == 0 &&
         message->handling == Handling::kPlain && !place.unique && !place.buffer && !place.offset &&
         place.alignment == Alignment::kNone && message->name == kUnnamed;
}

Row row_of(const ir::Transfer& transfer) {
  const auto sender = constant_task(transfer.senders);
  const auto receiver = constant_task(transfer.receivers);
  if (!sender || !receiver || !is_plain(transfer.send) || !is_plain(transfer.receive) ||
      transfer.send->asynchronous != transfer.receive->asynchronous) {
    return std::nullopt;
  }
  return fmt::format("kSend, {}, {}, {}, {}, {}", *sender, *receiver, *constant(transfer.send->size),
                     *constant(transfer.send->count), transfer.send->asynchronous);
}

Row local_row(const char* verb, const ir::Tasks& tasks, Int amount = 0) {
  const auto task = std::holds_alternative<ir::AllTasks>(tasks.set) ? -1 : constant_task(tasks);
  return task ? Row(fmt::format("{}, {}, 0, {}, 0, false", verb, *task, amount)) : std::nullopt;
}

Row row_of(const ir::Delay& delay) {
  const auto amount = constant(delay.duration.amount);
  Int nanoseconds = 0;
  if (!amount || __builtin_mul_overflow(*amount, delay.duration.unit_nanoseconds, &nanoseconds)) {
    return std::nullopt;
  }
  return local_row(delay.sleeps ? "kSleep" : "kCompute", delay.tasks, nanoseconds);
}

}  // namespace

std::optional<std::string> constant_step(const ir::Statement& statement) {
  const Row row = std::visit(
      Overloaded{
          [](const ir::Transfer& transfer) { return row_of(transfer); },
          [](const ir::Delay& delay) { return row_of(delay); },
          [](const ir::Await& await) {
            return await.name == kUnnamed ? local_row("kAwait", await.tasks) : std::nullopt;
          },
          [](const ir::Synchronize& all) {
            return all.asynchronous || all.group_key ? std::nullopt : local_row("kSynchronize", all.tasks);
          },
          [](const ir::ChangeCounters& change) {
            return change.change == ir::CounterChange::kReset ? local_row("kReset", change.tasks) : std::nullopt;
          },
          [](const auto&) { return Row(); },
      },
      statement.node);
  return row ? Row(fmt::format("{{{}, ConstantStep::{}}},", statement.site, *row)) : std::nullopt;
}

}  // namespace parlance::backends::cpp

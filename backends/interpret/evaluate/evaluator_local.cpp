#include <algorithm>
#include <array>

#include "backends/interpret/evaluate/evaluator.h"

namespace parlance::interpret {
namespace {

bool is_watched(const ir::Statement& statement) {
  const auto* log = std::get_if<ir::Log>(&statement.node);
  return log != nullptr && std::ranges::any_of(log->columns, &ir::Column::is_watched);
}

}  // namespace

void Evaluator::perform(EventKind event, const plan::TaskSet& tasks) {
  Operation operation{.verb = Verb::kLocal, .event = event};
  std::size_t bytes = 0;
  const ir::Uses& uses = traits().uses;
  const bool is_wanted = setup_.scribe != nullptr || (tests_values_ && (uses.draws || is_watched(*statement_)));
  // Embedded code is not run.
  if (is_wanted && event != EventKind::kBackend && !tasks.empty()) {
    Action action{statement_, {}, scope_.mapping, uses.draws, is_watched(*statement_)};
    for (const ir::VariableId id : uses.variables) {
      action.captured.emplace_back(id, scope_.variables[id]);
    }
    if (const auto* expect = std::get_if<ir::Expect>(&statement_->node)) {
      for (const ir::VariableId id : expect->variables) {
        action.captured.emplace_back(id, scope_.variables[id]);
      }
    }
    bytes = sizeof(Action) + action.captured.size() * sizeof(action.captured[0]);
    if (!scope_.mapping.shares_storage_with(recorded_mapping_)) {
      recorded_mapping_ = scope_.mapping;
      bytes += static_cast<std::size_t>(setup_.tasks) * sizeof(Int);
    }
    operation.verb = Verb::kPerform;
    operation.detail = std::make_shared<const Action>(std::move(action));
  }
  add_for(tasks, std::move(operation), bytes);
}

void Evaluator::plan(const ir::Output& output) {
  const plan::TaskSet tasks = select(output.tasks);
  if (!writer_.in_warmup()) {
    perform(EventKind::kOutput, tasks);
  }
}

void Evaluator::plan(const ir::Log& log) {
  const plan::TaskSet tasks = select(log.tasks);
  if (writer_.in_warmup()) {
    return;
  }
  // A LOGS whose values go nowhere only takes its time, unless it draws random numbers or a loop tests them.
  plan::TaskSet computing;
  plan::TaskSet passing;
  const bool is_needed = traits().uses.draws || is_watched(*statement_);
  for (const Int task : tasks) {
    const bool is_wanted =
        is_needed || (setup_.scribe != nullptr && setup_.scribe->may_keep_log_of(processor_of(task)));
    (is_wanted ? computing : passing).append(task);
  }
  add_for(passing, {.verb = Verb::kLocal, .event = EventKind::kLog});
  perform(EventKind::kLog, computing);
  if (setup_.scribe != nullptr) {
    open_tables(computing);
    for (const Int task : computing) {
      has_logged_[static_cast<std::size_t>(processor_of(task))] = true;
    }
  }
}

void Evaluator::plan(const ir::Expect& expect) {
  const plan::TaskSet tasks = select(expect.tasks);
  if (writer_.in_warmup()) {
    return;
  }
  perform(EventKind::kExpect, tasks);
  if (setup_.scribe != nullptr && setup_.scribe->judges()) {
    open_tables(tasks);
  }
}

void Evaluator::open_tables(const plan::TaskSet& tasks) {
  for (const Int task : tasks) {
    const auto processor = static_cast<std::size_t>(processor_of(task));
    if (!has_open_table_[processor]) {
      has_open_table_[processor] = true;
      open_tables_.push_back(static_cast<std::int32_t>(processor));
    }
  }
}

void Evaluator::end_table(const ir::Sentence& sentence) {
  if (sentence.looks_across_tasks) {
    writer_.step();
    add_for(active_,
            {.verb = Verb::kShareTable,
             .event = EventKind::kSynchronize,
             .detail = std::make_shared<Meeting>(Meeting{{.members = active_}})},
            sizeof(Meeting));
  } else if (!open_tables_.empty()) {
    writer_.step();
    const std::uint32_t operation = writer_.share({.verb = Verb::kEndTable, .site = site_});
    for (const std::int32_t processor : open_tables_) {
      writer_.add(processor, operation);
    }
  }
  for (const std::int32_t processor : open_tables_) {
    has_open_table_[static_cast<std::size_t>(processor)] = false;
  }
  open_tables_.clear();
}

void Evaluator::plan(const ir::Execute& execute) { perform(EventKind::kBackend, select(execute.tasks)); }

void Evaluator::plan(const ir::ComputeAggregates& compute) {
  const plan::TaskSet tasks = select(compute.tasks);
  if (!writer_.in_warmup()) {
    add_for(tasks, {.verb = Verb::kLocal, .event = EventKind::kAggregate});
  }
}

void Evaluator::plan(const ir::ChangeCounters& change) {
  constexpr std::array kEvents{EventKind::kReset, EventKind::kStore, EventKind::kRestore};
  const EventKind event = kEvents[static_cast<std::size_t>(change.change)];
  const plan::TaskSet tasks = select(change.tasks);
  add_for(tasks, {.verb = Verb::kLocal, .event = event});
  for (const Int task : ledger_.active() && event != EventKind::kReset ? tasks : plan::TaskSet()) {
    ledger_.store(processor_of(task), event == EventKind::kStore ? 1 : -1);
  }
}

void Evaluator::plan_local(const ir::Tasks& tasks, std::optional<EventKind> event, const std::function<Int()>& amount,
                           const plan::TouchRegion* touch) {
  const bool draws = traits().uses.draws;
  const bool varies = draws || traits().varies_by_task;
  std::optional<Int> shared_amount;
  std::uint32_t operation = 0;
  for (const Int task : select(tasks)) {
    if (varies || !shared_amount) {
      scope_.bind(tasks.variable, task);
      if (draws) {
        draw_as(task);
      }
      if (const Int own = amount(); event && (own != shared_amount || touch != nullptr)) {
        operation =
            writer_.share({.verb = Verb::kLocal,
                           .event = *event,
                           .site = site_,
                           .amount = own,
                           .detail = touch != nullptr ? std::make_shared<const plan::TouchRegion>(*touch) : nullptr});
        shared_amount = own;
      }
    }
    if (event) {
      writer_.add(processor_of(task), operation);
    }
  }
}

void Evaluator::plan(const ir::Delay& delay) {
  plan_local(delay.tasks, delay.sleeps ? EventKind::kSleep : EventKind::kCompute, [&] {
    const plan::Duration duration{scope_.integer(delay.duration.amount), delay.duration.unit_nanoseconds};
    if (delay.sleeps) {
      plan::check_sleep(duration);
    }
    return plan::nanoseconds(duration);
  });
}

void Evaluator::plan(const ir::TouchRegion& touch) {
  plan::TouchRegion walk;
  const auto accesses = [&] {
    const plan::Touch request{
        scope_.integer(touch.region_bytes),   scope_.integer(touch.item_bytes), touch.items.has_value(),
        scope_.integer(touch.items, 0),       scope_.integer(touch.times),      !touch.stride_bytes,
        scope_.integer(touch.stride_bytes, 0)};
    plan::check(request);
    walk = {request.region_bytes, request.item_bytes, plan::accesses(request), request.stride_bytes, request.random};
    return walk.accesses;
  };
  plan_local(touch.tasks, EventKind::kTouch, accesses, &walk);
}

// It is no event, but its number may fail or draw.
void Evaluator::plan(const ir::TouchBuffers& touch) {
  if (foresight_.follows_buffers()) {
    plan_buffer_touches(touch);
    return;
  }
  plan_local(touch.tasks, std::nullopt, [&] { return scope_.integer(touch.number, 0); });
}

void Evaluator::plan(const ir::Assign& assign) {
  const auto* such = std::get_if<ir::TasksSuchThat>(&assign.tasks.set);
  const plan::TaskSet candidates = such != nullptr ? plan::TaskSet::all(setup_.tasks) : selector_.members(assign.tasks);
  // Only a listener tells one assignment's event from another's.
  const std::uint32_t plain = writer_.share({.verb = Verb::kLocal, .event = EventKind::kAssignment, .site = site_});
  scope_.random = &shared_random_;
  note_selection(false);
  for (const Int task : candidates) {
    pulse_(1);
    scope_.bind(assign.tasks.variable, task);
    if (such != nullptr && !scope_.holds(such->condition)) {
      continue;
    }
    note_selection(true);
    const Int processor =
        assign.processor ? scope_.integer(*assign.processor) : shared_random_.uniform(0, setup_.tasks);
    require_all_tasks("a processor assignment");
    const Operation swap{.verb = Verb::kLocal,
                         .event = EventKind::kAssignment,
                         .site = site_,
                         .tag = static_cast<std::int32_t>(processor_of(task)),
                         .amount = scope_.mapping.task_of(processor)};
    scope_.mapping.assign(task, processor);
    reassigns_ = reassigns_ || !scope_.mapping.is_identity();
    writer_.add(processor, setup_.listener != nullptr ? writer_.share(swap) : plain, task);
  }
}

}  // namespace parlance::interpret

#include "backends/interpret/evaluate/evaluator.h"

#include <algorithm>

#include "backends/interpret/evaluate/program_traits.h"
#include "compiler/ir/traits.h"
#include "runtime/values/error.h"

namespace parlance::interpret {

Evaluator::Evaluator(const ir::Program& program, const Setup& setup, std::optional<Costs> costs,
                     values::DataFiles& files, PlanWriter& writer, Selector::Pulse pulse)
    : program_(program),
      setup_(setup),
      costs_(costs),
      writer_(writer),
      pulse_(std::move(pulse)),
      scope_(program, setup.tasks, files, setup.tasks_per_node),
      selector_(scope_, pulse_),
      foresight_(costs ? setup.tasks : 0, touching_takes_time() && ir::has_statement<ir::TouchBuffers>(program),
                 ir::prefers_idle_buffers(program)),
      ledger_(setup.tasks,
              skips_iterations() || foresight_.follows_buffers() || ir::has_statement<ir::TimedLoop>(program) ||
                  ir::has_statement<ir::RepeatUntilKnown>(program),
              setup.shorten_loops),
      has_asynchronous_collective_(ir::has_asynchronous_collective(program)),
      tests_values_(costs && ir::has_statement<ir::RepeatUntilKnown>(program)),
      traits_(program.sites.size()),
      is_used_(program.variables.size()),
      selections_(program.sites.size()),
      active_(plan::TaskSet::all(setup.tasks)),
      recorded_mapping_(setup.tasks),
      shared_random_(setup.seed, values::Purpose::kShared, 0),
      has_logged_(static_cast<std::size_t>(setup.tasks)),
      has_open_table_(has_logged_) {
  scope_.on_generating = [this](std::size_t turns, double bytes) {
    writer_.budget().require(bytes, "the values of a comprehension");
    pulse_(turns);
  };
  scope_.set_parameters(program, setup.parameters);
  ir::for_each_statement(program, [&](const ir::Statement& statement) {
    for (const ir::VariableId id : ir::Uses(statement).variables) {
      is_used_[id] = true;
    }
  });
  for (const ir::Expectation& expectation : program.expectations) {
    for (const ir::VariableId id : expectation.variables) {
      is_used_[id] = true;
    }
  }
}

void Evaluator::plan() {
  for (const ir::Sentence& sentence : program_.sentences) {
    site_ = sentence.site;
    // It takes no time, so only a listener could miss it.
    if (setup_.listener != nullptr) {
      writer_.step();
      add_for(active_, {.verb = Verb::kLocal, .event = EventKind::kNewStatement});
    }
    plan(sentence.body);
    site_ = sentence.site;
    end_table(sentence);
    ++sentence_;
  }
}

void Evaluator::plan(const ir::Block& block) {
  for (const ir::Statement& statement : block) {
    pulse_(8);
    writer_.step();
    statement_ = &statement;
    site_ = statement.site;
    partial_collectives_ += active_.size() != setup_.tasks && may_be_collective(statement) ? 1 : 0;
    std::visit([this](const auto& node) { plan(node); }, statement.node);
  }
}

const Evaluator::Traits& Evaluator::traits() {
  std::optional<Traits>& known = traits_[statement_->site];
  if (!known) {
    known = {ir::Uses(*statement_), operands_vary_by_task(*statement_)};
  }
  return *known;
}

void Evaluator::note_selection(bool somebody) {
  selections_[site_] = std::max(selections_[site_], somebody ? Selection::kSomebody : Selection::kNobody);
}

plan::TaskSet Evaluator::active_among(const ir::Tasks& tasks) {
  const auto* such = std::get_if<ir::TasksSuchThat>(&tasks.set);
  return active_.size() == setup_.tasks ? selector_.members(tasks)
         : such != nullptr              ? selector_.scan(such->condition, tasks.variable, active_)
                                        : common_to(selector_.members(tasks), active_);
}

plan::TaskSet Evaluator::select(const ir::Tasks& tasks) {
  plan::TaskSet chosen = active_among(tasks);
  note_selection(!chosen.empty());
  pulse_(static_cast<std::size_t>(chosen.size()));
  return chosen;
}

void Evaluator::draw_as(Int task) {
  for (auto processor = static_cast<Int>(private_random_.size()); processor < setup_.tasks; ++processor) {
    private_random_.emplace_back(setup_.seed, values::Purpose::kPlanning, processor);
  }
  scope_.random = &private_random_[static_cast<std::size_t>(processor_of(task))];
  ++private_draws_;
}

void Evaluator::add_for(const plan::TaskSet& tasks, Operation operation, std::size_t extra_bytes) {
  if (tasks.empty()) {
    return;
  }
  operation.site = site_;
  const bool needs_task = operation.verb == Verb::kPerform;
  const std::uint32_t shared = writer_.share(std::move(operation), extra_bytes);
  for (const Int task : tasks) {
    writer_.add(processor_of(task), shared, needs_task ? task : 0);
  }
}

void Evaluator::note_communication(const plan::TaskSet& tasks) {
  for (const Int task : tasks) {
    foresight_.note_communication(static_cast<std::int32_t>(processor_of(task)), sentence_);
  }
}

void Evaluator::require_all_tasks(const char* what) const {
  if (active_.size() != setup_.tasks) {
    throw Error(std::string(what) + " must be reached by all tasks alike, but " +
                (apart_ > 0 ? "they drew different random numbers for the loop around it"
                            : "MY TASK leads only some into this branch"));
  }
}

plan::TaskSet Evaluator::loggers() const {
  plan::TaskSet processors;
  for (Int processor = 0; processor < setup_.tasks; ++processor) {
    if (has_logged_[static_cast<std::size_t>(processor)]) {
      processors.append(processor);
    }
  }
  return processors;
}

}  // namespace parlance::interpret

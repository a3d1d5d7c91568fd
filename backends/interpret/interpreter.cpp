#include "backends/interpret/interpreter.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/interpret/evaluate/evaluator.h"
#include "backends/interpret/schedule/faults.h"
#include "backends/interpret/schedule/tick_scheduler.h"
#include "backends/interpret/schedule/wait_graph.h"
#include "backends/interpret/timed/timed_scheduler.h"

namespace parlance::interpret {
namespace {

static_assert(sizeof(Task) + 80 <= Budget::kBytesForEachTask);
static_assert(kMostTasks <= 1 << 27, "a Flight has 28 bits for a processor");

/// Ends a run that is planned in pieces once some of its tasks can never go on.
struct Standstill {};

class Simulation {
 public:
  /// With a model or a network.
  Simulation(const ir::Compilation& compilation, const Setup& setup, TimingModel* model, Network* network)
      : compilation_(compilation),
        program_(*compilation.program),
        setup_(setup),
        model_(model),
        network_(network),
        budget_(setup.tasks),
        files_(values::DataFiles::Reading::kOnce, [this](const std::string& text) { setup_.warn(text); }) {}

  Outcome simulate() {
    try {
      run(survey());
    } catch (const Interruption& interruption) {
      outcome_.ending = Ending::kInterrupted;
      outcome_.signal = interruption.signal;
    } catch (const ErrorAt& error) {
      fail(error.site(), error.what());
    } catch (const AssertionFailure& error) {
      fail(site(), error.what());
      outcome_.ending = Ending::kAssertionFailed;
    } catch (const TooLarge& error) {
      fail(site(), error.what());
      blame_size();
    } catch (const Error& error) {
      fail(site(), error.what());
    } catch (const std::bad_alloc&) {
      const SiteId where = site();
      scheduler_.reset();
      evaluator_.reset();
      fail(where, fmt::format("not enough memory to simulate {} tasks; use fewer", setup_.tasks));
      blame_size();
    }
    if (scheduler_) {
      collect();
    }
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] SiteId site() const {
    return is_scheduling_ ? scheduler_->site() : evaluator_ ? evaluator_->site() : 0;
  }

  void fail(SiteId site, std::string message) {
    if (program_.sites.empty()) {
      throw Error(message);
    }
    outcome_.ending = outcome_.progress.planning ? Ending::kRefused : Ending::kFailed;
    if (is_scheduling_ && scheduler_) {
      message += fmt::format(" (on {} {})", noun_, scheduler_->current_processor());
    }
    outcome_.faults = {source::diagnostic_at(compilation_.file, program_.sites[site], source::Severity::kError,
                                             outcome_.progress.planning ? "planning-error" : "run-error", message)};
  }

  void blame_size() {
    outcome_.ending = Ending::kTooLarge;
    outcome_.faults[0].kind = "too-large";
  }

  void pulse(std::size_t work) {
    constexpr std::size_t kWorkBetweenReports = 1 << 15;
    unreported_ += work;
    if (unreported_ >= kWorkBetweenReports) {
      unreported_ = 0;
      outcome_.progress.site = site();
      if (setup_.on_progress) {
        setup_.on_progress(outcome_.progress);
      }
    }
  }

  void plan_with(PlanWriter::Consumer consumer) {
    evaluator_.reset();
    writer_.emplace(setup_.tasks, budget_, std::move(consumer));
    evaluator_.emplace(program_, setup_, network_ != nullptr ? std::optional(network_->costs()) : std::nullopt, files_,
                       *writer_, [this](std::size_t work) { pulse(work); });
    evaluator_->plan();
  }

  /// Plans the whole program, so that nothing runs if any of it cannot.
  std::optional<Piece> survey() {
    plan_with({});
    total_work_ = writer_->work();
    noun_ = evaluator_->reassigns() ? "processor" : "task";
    outcome_.selections = evaluator_->selections();
    const plan::TaskSet loggers = evaluator_->loggers();
    foresight_ = evaluator_->take_foresight();
    evaluator_.reset();
    std::optional<Piece> whole = writer_->finish();
    if (setup_.scribe != nullptr) {
      setup_.scribe->begin(loggers, files_);
    }
    return whole;
  }

  void run(std::optional<Piece> whole) {
    outcome_.progress.planning = false;
    const auto on_entries = [this](std::size_t entries) {
      outcome_.progress.fraction =
          std::min(1.0, outcome_.progress.fraction + static_cast<double>(entries) / total_work_);
      pulse(entries);
    };
    if (network_ != nullptr) {
      scheduler_ = std::make_unique<TimedScheduler>(program_, setup_, *network_, *foresight_, budget_, on_entries);
    } else {
      scheduler_ = std::make_unique<TickScheduler>(program_, setup_, *model_, budget_, on_entries);
    }
    try {
      if (!whole) {
        plan_with([this](Piece piece) {
          piece.sentence = evaluator_->sentence();
          schedule(std::move(piece));
          stop_if_deadlocked();
        });
        whole = writer_->finish();
      }
      schedule(std::move(*whole));
      outcome_.faults = find_faults(*scheduler_, compilation_, noun_, true);
    } catch (const Standstill&) {
      outcome_.faults = find_faults(*scheduler_, compilation_, noun_, false);
    }
    outcome_.ending = outcome_.faults.empty() ? Ending::kFinished : Ending::kFaulted;
    outcome_.progress.fraction = 1;
    if (outcome_.ending == Ending::kFaulted && setup_.listener != nullptr) {
      note_cycles();
    }
  }

  void note_cycles() {
    for (const std::vector<Wait>& cycle : WaitGraph(*scheduler_, true).cycles(SIZE_MAX)) {
      std::ranges::transform(cycle, std::back_inserter(outcome_.cycles.emplace_back()),
                             [](const Wait& wait) { return Impasse{wait.processor, wait.peer}; });
    }
  }

  void schedule(Piece piece) {
    is_scheduling_ = true;
    scheduler_->run(std::move(piece));
    is_scheduling_ = false;
  }

  // The plans of deadlocked tasks would pile up for the rest of a long run.
  void stop_if_deadlocked() {
    if (scheduler_->pieces_held() >= next_look_) {
      next_look_ *= 2;
      if (!WaitGraph(*scheduler_, false).cycles(1).empty()) {
        throw Standstill();
      }
    }
  }

  void collect() {
    scheduler_->publish_unfinished();
    outcome_.messages = scheduler_->messages();
    outcome_.bytes = scheduler_->bytes();
    outcome_.critical_path = scheduler_->critical_path();
    outcome_.finish_times.resize(scheduler_->tasks().size());
    std::ranges::transform(scheduler_->tasks(), outcome_.finish_times.begin(), &Task::done);
  }

  const ir::Compilation& compilation_;
  const ir::Program& program_;
  const Setup& setup_;
  TimingModel* model_;
  Network* network_;
  Budget budget_;
  values::DataFiles files_;
  std::optional<PlanWriter> writer_;
  std::optional<Evaluator> evaluator_;
  std::optional<Foresight> foresight_;
  std::unique_ptr<Board> scheduler_;
  bool is_scheduling_ = false;
  std::string noun_;
  double total_work_ = 0;
  std::size_t unreported_ = 0;
  std::size_t next_look_ = 16;
  Outcome outcome_;
};

}  // namespace

void Setup::warn(const std::string& text) const {
  if (scribe != nullptr) {
    scribe->warn(text);
  } else if (on_warning) {
    on_warning(text);
  }
}

void check_task_limits(Int tasks) {
  if (tasks < 1 || tasks > kMostTasks) {
    throw Error(fmt::format("cannot simulate {} tasks: the number must be from 1 to {} (2^26)", tasks, kMostTasks));
  }
}

void check_task_count(Int tasks) {
  check_task_limits(tasks);
  [[maybe_unused]] const Budget budget(tasks);
}

Outcome interpret(const ir::Compilation& compilation, const Setup& setup, TimingModel& model) {
  check_task_count(setup.tasks);
  return Simulation(compilation, setup, &model, nullptr).simulate();
}

Outcome interpret(const ir::Compilation& compilation, const Setup& setup, Network& network) {
  check_task_count(setup.tasks);
  Setup whole = setup;
  whole.shorten_loops = false;
  whole.tasks_per_node = network.tasks_per_node();
  return Simulation(compilation, whole, nullptr, &network).simulate();
}

}  // namespace parlance::interpret

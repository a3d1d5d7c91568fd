#include "backends/check/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "backends/interpret/schedule/folding.h"
#include "backends/interpret/ticks.h"
#include "compiler/ir/walk.h"
#include "runtime/values/wording.h"

namespace parlance::check {
namespace {

using interpret::Ending;
using interpret::Outcome;
using interpret::Selection;
using interpret::Ticks;

class Checker {
 public:
  Checker(const ir::Compilation& compilation, interpret::Setup setup, interpret::Session& session)
      : compilation_(compilation),
        setup_(std::move(setup)),
        session_(session),
        selections_(compilation.program->sites.size()) {
    setup_.shorten_loops = true;
    setup_.kill_repetitions = false;
  }

  Report check(const std::vector<Int>& task_counts) {
    for (std::size_t i = 0; i < task_counts.size() && !report_.interruption; ++i) {
      check_at(task_counts[i]);
    }
    if (!report_.interruption) {
      warn_of_idle_statements();
    }
    for (Finding& finding : report_.findings) {
      name_task_counts(finding);
    }
    return std::move(report_);
  }

 private:
  Outcome run(Ticks::Sends sends) {
    setup_.multicasts =
        sends == Ticks::Sends::kBuffered ? interpret::Multicasts::kBuffered : interpret::Multicasts::kAsOneCall;
    Ticks ticks(setup_.tasks, Ticks::kFlatHierarchy, sends);
    Outcome outcome = session_.run(setup_, ticks, "checking " + values::counted(setup_.tasks, "task"));
    if (outcome.ending == Ending::kInterrupted || outcome.ending == Ending::kTooLarge) {
      report_.interruption = outcome;
    }
    return outcome;
  }

  void check_at(Int tasks) {
    setup_.tasks = tasks;
    const Outcome buffered = run(Ticks::Sends::kBuffered);
    if (buffered.ending == Ending::kAssertionFailed) {
      const std::string& text = buffered.faults[0].message;
      const auto known = std::ranges::find(report_.skips, text, &Skip::assertion);
      (known != report_.skips.end() ? *known : report_.skips.emplace_back(Skip{text})).task_counts.append(tasks);
      return;
    }
    for (std::size_t site = 0; site < buffered.selections.size(); ++site) {
      selections_[site] = std::max(selections_[site], buffered.selections[site]);
    }
    const Outcome last = buffered.ending == Ending::kFinished ? run(Ticks::Sends::kSynchronous) : buffered;
    if (report_.interruption) {
      return;
    }
    report_.checked.append(tasks);
    if (buffered.ending == Ending::kFinished && last.ending == Ending::kFaulted) {
      report_.needs_buffering.append(tasks);
      add(as_reliance_on_buffering(last.faults[0]));
    } else if (last.ending != Ending::kFinished) {
      report_.faulty.append(tasks);
      for (const source::Diagnostic& fault : last.faults) {
        add(fault);
      }
    }
  }

  /// The leftovers of that run only follow from its deadlock.
  static source::Diagnostic as_reliance_on_buffering(source::Diagnostic fault) {
    fault.severity = source::Severity::kWarning;
    fault.kind = "relies-on-buffering";
    fault.message =
        "the program finishes only if sends are buffered, which MPI does not promise; without that, " + fault.message;
    return fault;
  }

  /// The same fault at the same place is told once, as it is at the smallest count.
  void add(const source::Diagnostic& fault) {
    const auto known = std::ranges::find_if(report_.findings, [&](const Finding& finding) {
      return finding.diagnostic.kind == fault.kind && finding.diagnostic.location.span == fault.location.span;
    });
    (known != report_.findings.end() ? *known : report_.findings.emplace_back(Finding{fault}))
        .task_counts.append(setup_.tasks);
  }

  static void name_task_counts(Finding& finding) {
    const plan::TaskSet& counts = finding.task_counts;
    if (!counts.empty()) {
      finding.diagnostic.message =
          fmt::format("with {}: {}{}", values::counted(counts.lowest(), "task"), finding.diagnostic.message,
                      counts.size() > 1 ? " [task counts: " + interpret::list_of(counts) + "]" : "");
    }
  }

  /// A pattern's statement has a site for each place at which it is performed.
  void warn_of_idle_statements() {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Selection> by_position;
    const auto selection_at = [&](const ir::Statement& statement) -> Selection& {
      const Site& site = compilation_.program->sites[statement.site];
      return by_position[{site.line, site.column}];
    };
    ir::for_each_statement(*compilation_.program, [&](const ir::Statement& statement) {
      selection_at(statement) = std::max(selection_at(statement), selections_[statement.site]);
    });
    ir::for_each_statement(*compilation_.program, [&](const ir::Statement& statement) {
      if (selections_[statement.site] != Selection::kNobody ||
          std::exchange(selection_at(statement), Selection::kSomebody) == Selection::kSomebody) {
        return;
      }
      const bool has_two_sides = std::holds_alternative<ir::Transfer>(statement.node) ||
                                 std::holds_alternative<ir::Multicast>(statement.node) ||
                                 std::holds_alternative<ir::Gather>(statement.node) ||
                                 std::holds_alternative<ir::Scatter>(statement.node);
      report_.findings.push_back({source::diagnostic_at(
          compilation_.file, compilation_.program->sites[statement.site], source::Severity::kWarning, "selects-nobody",
          fmt::format("this statement selects no {} at any task count checked ({}), so it does nothing",
                      has_two_sides ? "pair of tasks" : "task", interpret::list_of(report_.checked)),
          "tasks are numbered from 0 to num_tasks-1; if it needs more of them, check with a larger -n")});
    });
  }

  const ir::Compilation& compilation_;
  interpret::Setup setup_;
  interpret::Session& session_;
  std::vector<Selection> selections_;
  Report report_;
};

}  // namespace

Report check_program(const ir::Compilation& compilation, const std::vector<Int>& task_counts, interpret::Setup setup,
                     interpret::Session& session) {
  return Checker(compilation, std::move(setup), session).check(task_counts);
}

}  // namespace parlance::check

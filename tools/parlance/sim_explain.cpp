#include "tools/parlance/sim_explain.h"

#include <algorithm>

#include "backends/explain/units.h"
#include "compiler/ir/traits.h"

namespace parlance::cli {
namespace {

using explain::microseconds;

Json links_json(const explain::Explanation& explanation) {
  Json links = Json::array();
  for (const explain::BusyLink& link : explanation.links) {
    Json lines = Json::array();
    for (const auto& [line, load] : link.lines) {
      lines.push_back({{"line", line}, {"bytes", bytes_json(load.bytes)}, {"messages", load.messages}});
    }
    links.push_back({{"link", link.name},
                     {"bytes", bytes_json(link.load.bytes)},
                     {"messages", link.load.messages},
                     {"busy_share", explanation.share_of(link.load.busy)},
                     {"lines", lines}});
  }
  return links;
}

Json contention_json(const explain::Explanation& explanation) {
  const auto& [loggp_time, note] = explanation.contention;
  Json contention{{"loggp_time_us", nullptr}, {"lost_us", nullptr}};
  if (loggp_time) {
    contention["loggp_time_us"] = microseconds(*loggp_time);
    contention["lost_us"] = microseconds(explanation.time - *loggp_time);
  }
  if (!note.empty()) {
    contention["note"] = note;
  }
  return contention;
}

Json path_json(const explain::Explanation& explanation) {
  Json path = Json::array();
  for (const explain::PathLine& part : explanation.path) {
    path.push_back({{"line", part.line},
                    {"time_us", microseconds(part.total())},
                    {"working_us", microseconds(part.working)},
                    {"overhead_us", microseconds(part.overhead)},
                    {"travelling_us", microseconds(part.travelling)},
                    {"queueing_us", microseconds(part.queueing)}});
  }
  return path;
}

std::string other_differences(const Platform& platform) {
  if (platform.machine().figures.lockstep) {
    return "The difference is all that lockstep costs, such as storing and forwarding at each step.";
  }
  return platform.chosen_model().model == network::Model::kMaxMin
             ? "Some of the difference may be the model's: under maxmin a sender waits out the latency, and there is "
               "no gap."
             : "";
}

}  // namespace

bool runs_against_the_clock(const ir::Program& program, const interpret::Setup& setup) {
  return ir::has_statement<ir::TimedLoop>(program) && !setup.kill_repetitions;
}

bool repeats_until_known(const ir::Program& program) { return ir::has_statement<ir::RepeatUntilKnown>(program); }

Comparison compare_with_loggp(const Platform& platform, const ir::Program& program, interpret::Setup setup,
                              interpret::Session& session) {
  const Platform quiet = platform.without_contention();
  if (quiet.model_name() == platform.model_name()) {
    return {{.note = "The loggp model has none; use --model wormhole."}};
  }
  if (runs_against_the_clock(program, setup)) {
    return {{.note = "Without contention a timed loop would do more iterations, not finish sooner. See the queueing on "
                     "the critical path, or compare single iterations with -- --kill-reps=1."}};
  }
  if (repeats_until_known(program) && !setup.kill_repetitions) {
    return {{.note = "Without contention a loop with until could do another number of iterations. See the queueing on "
                     "the critical path, or compare single iterations with -- --kill-reps=1."}};
  }
  setup.scribe = nullptr;
  setup.message_listener = nullptr;
  setup.finds_critical_path = false;
  const interpret::Outcome outcome = quiet.timing("").run(session, setup, "simulating without contention");
  if (outcome.ending != interpret::Ending::kFinished) {
    return {{.note = "The run under loggp did not finish."}, session.report(outcome)};
  }
  return {{std::ranges::max(outcome.finish_times), other_differences(platform)}};
}

Json explanation_json(const explain::Explanation& explanation) {
  return {{"links_used", explanation.links_used},
          {"busiest_links", links_json(explanation)},
          {"contention", contention_json(explanation)},
          {"critical_path", path_json(explanation)}};
}

}  // namespace parlance::cli

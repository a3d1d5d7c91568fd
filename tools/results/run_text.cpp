#include "tools/results/run_text.h"

#include <algorithm>
#include <unordered_map>

#include "tools/results/processor_set.h"
#include "tools/results/table_text.h"

namespace parlance::results {
namespace {

/// Texts in the order of their first appearance, each with the processors that have it.
class Tally {
 public:
  void add(const std::string& text, Int processor) {
    const auto [place, is_new] = places_.try_emplace(text, items_.size());
    if (is_new) {
      items_.emplace_back(text, ProcessorSet());
    }
    items_[place->second].second.append(processor);
  }

  [[nodiscard]] std::vector<std::string> sentences(const Run& run) const {
    const ProcessorSet all = run.processors();
    std::vector<std::string> result;
    result.reserve(items_.size());
    for (const auto& [text, processors] : items_) {
      result.push_back(printable(text) + (all.without(processors).empty() ? "" : " (" + processors.phrase() + ")"));
    }
    return result;
  }

 private:
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<std::pair<std::string, ProcessorSet>> items_;
};

}  // namespace

std::string run_title(const Run& run) {
  const Log& first = run.logs.front();
  std::string title = std::filesystem::path(first.find("Source file").value_or(first.name)).filename();
  if (const auto tasks = first.find("Number of tasks")) {
    title += ", " + *tasks + (*tasks == "1" ? " task" : " tasks");
  }
  if (const auto backend = first.find("coNCePTuaL backend")) {
    title += ", " + (first.find("Simulated") ? "simulated" : backend->substr(0, backend->find(" (")));
  }
  if (const auto time = first.find("Log creation time")) {
    title += ", " + *time;
  }
  return printable(title);
}

std::vector<std::string> bad_endings(const Run& run) {
  Tally endings;
  for (const Log& log : run.logs) {
    if (log.ending != Ending::kNormal) {
      endings.add(log.ending == Ending::kAborted ? "The run was aborted: " + log.abort_message
                                                 : "The log stops before it says how the run ended",
                  log.processor);
    }
  }
  return endings.sentences(run);
}

std::vector<std::string> logged_warnings(const Run& run) {
  Tally warnings;
  for (const Log& log : run.logs) {
    for (const std::string& warning : log.warnings) {
      warnings.add(warning, log.processor);
    }
  }
  return warnings.sentences(run);
}

}  // namespace parlance::results

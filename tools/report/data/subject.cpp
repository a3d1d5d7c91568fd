#include "tools/report/data/subject.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "runtime/values/error.h"

namespace parlance::report {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostSubjects = 42;  // every pair of a colour and a shape

/// The last `count` names of a path.
std::string tail_of(const std::string& path, std::size_t count) {
  std::vector<std::string> names;
  for (const fs::path& name : fs::absolute(path).lexically_normal().relative_path()) {
    if (!name.empty()) {
      names.push_back(name);
    }
  }
  std::string tail;
  for (std::size_t i = names.size() - std::min(count, names.size()); i < names.size(); ++i) {
    tail += (tail.empty() ? "" : "/") + names[i];
  }
  return tail;
}

std::string label_of(const std::string& path, std::span<const std::string> paths) {
  for (std::size_t count = 1;; ++count) {
    std::string tail = tail_of(path, count);
    const auto clashes = [&](const std::string& other) {
      return tail_of(other, count) == tail && tail_of(other, SIZE_MAX) != tail_of(path, SIZE_MAX);
    };
    if (std::ranges::none_of(paths, clashes)) {
      return tail;
    }
  }
}

void number_namesakes(std::vector<Subject>& subjects) {
  std::map<std::string, int> totals;
  std::map<std::string, int> seen;
  for (const Subject& subject : subjects) {
    ++totals[subject.label];
  }
  for (Subject& subject : subjects) {
    if (totals[subject.label] > 1) {
      subject.label += " #" + std::to_string(++seen[subject.label]);
    }
  }
}

}  // namespace

std::string Subject::mishap() const {
  std::string found;
  for (const results::Run& run : repeats) {
    for (const results::Log& log : run.logs) {
      if (log.ending == results::Ending::kAborted) {
        return "aborted";
      }
      if (log.ending == results::Ending::kCutShort) {
        found = "cut short";
      } else if (found.empty() && std::ranges::any_of(log.tables, [](const results::Table& table) {
                   return !table.lost_rows.empty();
                 })) {
        found = "damaged";
      }
    }
  }
  return found;
}

std::string Subject::full_label() const {
  const std::string fault = mishap();
  return fault.empty() ? label : label + " (" + fault + ")";
}

std::vector<Subject> read_subjects(std::span<const std::string> paths, const results::Warn& warn) {
  std::vector<Subject> subjects;
  for (const std::string& path : paths) {
    const std::string label = label_of(path, paths);
    bool follows_repeat = false;
    for (results::Run& run : results::read_runs(path, warn)) {
      const bool is_repeat = fs::path(run.name).filename().string().starts_with("repeat-");
      if (!is_repeat || !follows_repeat) {
        subjects.push_back({.label = label});
      }
      subjects.back().repeats.push_back(std::move(run));
      follows_repeat = is_repeat;
    }
  }
  if (subjects.size() > kMostSubjects) {
    throw Error("these logs are of " + std::to_string(subjects.size()) + " runs, and a report can tell only " +
                std::to_string(kMostSubjects) +
                " apart; the subfolders repeat-1, repeat-2, ... of a folder count as one");
  }
  number_namesakes(subjects);
  return subjects;
}

bool is_prediction_of(Subjects subjects, std::size_t prediction, std::size_t measurement) {
  const Subject& simulated = subjects[prediction];
  return simulated.predicts.value_or(measurement) == measurement && simulated.is_prediction() &&
         !simulated.is_logical() && !subjects[measurement].is_prediction();
}

std::string host_of(const results::Run& run, const results::Log& log) {
  // The host that ran a simulation is no part of the machine that was simulated.
  if (const std::optional<std::string> sharing = run.find(log, "Simulated tasks_per_node")) {
    return "node " + std::to_string(log.processor / std::max(1LL, std::strtoll(sharing->c_str(), nullptr, 10)));
  }
  return run.find(log, "Host name").value_or("an unnamed host");
}

}  // namespace parlance::report

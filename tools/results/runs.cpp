#include "tools/results/runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "runtime/log/lines.h"
#include "tools/results/log_files.h"
#include "tools/results/log_texts.h"
#include "tools/results/missing_logs.h"
#include "tools/results/processor_set.h"
#include "tools/results/run_builder.h"

namespace parlance::results {
namespace {

namespace fs = std::filesystem;

/// Sorts logs into executions, in the order in which each first appears.
class Sorter {
 public:
  explicit Sorter(Warn warn) : warn_(std::move(warn)) {}

  void read(const fs::path& file) {
    for_each_log(read_log_file(file), file, warn_, [this](const LogText& text) {
      Faults faults;
      Log log = salvage_log(text, faults);
      text.report(faults, warn_);
      is_collection_ = is_collection_ || text.is_merged() || text.is_concatenated;
      add(std::move(log));
    });
  }

  [[nodiscard]] bool is_collection() const { return is_collection_; }

  std::vector<Run> finish(const std::string& name) && {
    if (builders_.empty() && stub_) {
      builders_.emplace_back().add(*std::move(stub_));
    }
    std::vector<Run> runs;
    runs.reserve(builders_.size());
    for (RunBuilder& builder : builders_) {
      runs.push_back(std::move(builder).finish(name));
    }
    return runs;
  }

 private:
  /// The executions that look alike, and how many of them each processor has been seen in.
  struct Kind {
    std::vector<std::size_t> builders;
    std::unordered_map<Int, std::size_t> seen;
  };

  void add(Log log) {
    const std::optional<std::string> identifier = log.find("Unique execution identifier");
    if (!identifier && log.ending != Ending::kNormal && log.source.empty() && log.tables.empty()) {
      // It stops too early to tell its execution, and has drawn a warning.
      stub_ = std::move(log);
      return;
    }
    // Early releases wrote no identifier. There a processor's second log of a program is of a second execution.
    Kind& kind = kinds_[identifier ? *identifier : log.find("Number of tasks").value_or("") + "\n" + log.source];
    const std::size_t execution = identifier ? 0 : kind.seen[log.processor]++;
    if (execution == kind.builders.size()) {
      kind.builders.push_back(builders_.size());
      builders_.emplace_back();
    }
    RunBuilder& builder = builders_[kind.builders[execution]];
    if (const Log* earlier = builder.log_of(log.processor)) {
      const bool is_better = earlier->ending != Ending::kNormal && log.ending == Ending::kNormal;
      if (is_better || earlier->tables != log.tables) {
        warn_(fmt::format("{} and {} differ, but both hold processor {} of one execution; the {} is left out",
                          earlier->name, log.name, log.processor, is_better ? "first" : "second"));
      }
      if (!is_better) {
        return;
      }
    }
    builder.add(std::move(log));
  }

  Warn warn_;
  std::vector<RunBuilder> builders_;
  std::unordered_map<std::string, Kind> kinds_;
  std::optional<Log> stub_;
  bool is_collection_ = false;
};

bool is_repeat(const fs::path& folder) {
  constexpr std::string_view kPrefix = "repeat-";
  const std::string name = folder.filename();
  return name.starts_with(kPrefix) && processor_number(name.substr(kPrefix.size()));
}

/// Logs may have any name, so every file is tried, but only one named like a log is missed if it is none.
std::vector<Run> read_files(const fs::path& folder, std::span<const fs::directory_entry> entries, const Warn& warn) {
  Sorter sorter(warn);
  for (const fs::directory_entry& entry : entries) {
    std::error_code ignored;
    const bool is_named_log = entry.path().extension() == ".log";
    try {
      if (entry.is_regular_file(ignored)) {
        sorter.read(entry.path());
      } else if (is_named_log) {
        warn(entry.path().string() + " is not a log file: it is not a regular file");
      }
    } catch (const NotALog& error) {
      if (is_named_log) {
        warn(error.what());
      }
    } catch (const Error& error) {
      warn(error.what());
    }
  }
  return std::move(sorter).finish(folder);
}

std::vector<Run> read_folder(const fs::path& folder, const Warn& warn) {
  const std::vector<fs::directory_entry> entries = folder_entries(folder);
  std::vector<Run> runs = read_files(folder, entries, warn);
  std::optional<fs::path> other_folder;
  for (const fs::directory_entry& entry : entries) {
    if (std::error_code ignored; !entry.is_directory(ignored)) {
      continue;
    }
    if (!is_repeat(entry.path())) {
      other_folder = entry.path();
      continue;
    }
    std::vector<Run> repeated = read_files(entry.path(), folder_entries(entry.path()), warn);
    if (repeated.empty()) {
      warn("there are no logs in " + entry.path().string());
    }
    std::ranges::move(repeated, std::back_inserter(runs));
  }
  if (runs.empty()) {
    throw Error(
        log::without_controls("there are no logs in the folder " + folder.string() +
                              (other_folder ? "; name a run's own folder, such as " + other_folder->string() : "")));
  }
  return runs;
}

}  // namespace

std::optional<std::string> Run::find(const Log& log, std::string_view key) const {
  const std::optional<std::string> own = log.find(key);
  return own ? own : logs.front().find(key);
}

ProcessorSet Run::processors() const {
  ProcessorSet set;
  for (const Log& log : logs) {
    set.append(log.processor);
  }
  return set;
}

std::vector<Run> read_runs(const fs::path& path, const Warn& warn) {
  WarningLimit limit(warn);
  std::vector<Run> runs;
  std::error_code ignored;
  bool is_collection = fs::is_directory(path, ignored);
  if (is_collection) {
    runs = read_folder(path, limit.listener());
  } else {
    Sorter sorter(limit.listener());
    sorter.read(path);
    is_collection = sorter.is_collection();
    runs = std::move(sorter).finish(path);
  }
  if (runs.empty()) {
    throw Error("there is no log that can be read in " + path.string());
  }
  limit.finish();
  // Who names one processor's log does not miss the others.
  if (is_collection) {
    WarningLimit missing(warn);
    for (const Run& run : runs) {
      warn_of_missing_logs(run.logs.front(), run.processors(), missing.listener());
    }
    missing.finish();
  }
  return runs;
}

}  // namespace parlance::results

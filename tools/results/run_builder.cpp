#include "tools/results/run_builder.h"

#include <algorithm>
#include <unordered_set>

namespace parlance::results {
namespace {

using Values = std::unordered_map<std::string, std::string>;

bool has(const Values& values, const log::Entry& entry) {
  const auto found = values.find(entry.key);
  return found != values.end() && found->second == entry.value;
}

/// Once an entry stays, so do the later ones with its key, because the last value counts.
void drop_shared(log::Entries& entries, const Values& model, std::unordered_set<std::string>& kept_keys) {
  log::Entries kept;
  for (log::Entry& entry : entries) {
    if (!has(model, entry) || kept_keys.contains(entry.key)) {
      kept_keys.insert(entry.key);
      kept.push_back(std::move(entry));
    }
  }
  kept.shrink_to_fit();
  entries = std::move(kept);
}

/// The model's entries that cannot be looked up in the first log.
log::Entries unlike(const log::Entries& entries, const Values& model, const Values& first) {
  log::Entries result;
  std::ranges::copy_if(entries, std::back_inserter(result),
                       [&](const log::Entry& entry) { return has(model, entry) && !has(first, entry); });
  return result;
}

void give_back(const log::Entries& dropped, const Values& present, log::Entries& entries) {
  std::ranges::copy_if(dropped, std::back_inserter(entries),
                       [&](const log::Entry& entry) { return !present.contains(entry.key); });
}

void drop_assessment(Log& log) {
  if (log.ending == Ending::kNormal) {
    log.verdicts = std::vector<log::Verdict>();
    log.until_loops = std::vector<log::UntilLoop>();
  }
}

}  // namespace

RunBuilder::Keys::Keys(const Log& log) {
  for (const log::Entries* entries : {&log.prologue, &log.epilogue, &log.environment}) {
    for (const auto& [key, value] : *entries) {
      (entries == &log.environment ? environment : own)[key] = value;
    }
  }
}

const Log* RunBuilder::log_of(Int processor) const {
  const auto found = logs_.find(processor);
  return found == logs_.end() ? nullptr : &found->second;
}

void RunBuilder::thin(Log& log) const {
  std::unordered_set<std::string> kept_keys;
  drop_shared(log.prologue, model_keys_->own, kept_keys);
  drop_shared(log.epilogue, model_keys_->own, kept_keys);
  kept_keys.clear();
  drop_shared(log.environment, model_keys_->environment, kept_keys);
  if (log.source == model_->source) {
    std::string().swap(log.source);
    log.data_files = std::vector<DataFile>();
  }
}

void RunBuilder::add(Log log) {
  const Int processor = log.processor;
  if (log.ending == Ending::kNormal) {
    if (assessed_ && *assessed_ < processor) {
      drop_assessment(log);
    } else {
      if (assessed_) {
        drop_assessment(logs_.at(*assessed_));
      }
      assessed_ = processor;
    }
  }
  if (logs_.empty()) {
    logs_.emplace(processor, std::move(log));
    return;
  }
  Log& lowest = logs_.begin()->second;
  if (!model_) {
    model_ = Log{.prologue = lowest.prologue,
                 .environment = lowest.environment,
                 .epilogue = lowest.epilogue,
                 .source = lowest.source,
                 .data_files = lowest.data_files};
    model_keys_.emplace(lowest);
  }
  thin(processor > lowest.processor ? log : lowest);
  logs_.insert_or_assign(processor, std::move(log));
}

Run RunBuilder::finish(std::string name) && {
  Run run{.name = std::move(name)};
  run.logs.reserve(logs_.size());
  for (auto& [processor, log] : logs_) {
    run.logs.push_back(std::move(log));
  }
  if (!model_) {
    return run;
  }
  if (Log& lowest = run.logs.front(); lowest.source.empty()) {
    // It stops within its prologue, and the others are of the same program.
    const auto other = std::ranges::find_if(run.logs, [](const Log& log) { return !log.source.empty(); });
    const Log& lender = other == run.logs.end() ? *model_ : *other;
    lowest.source = lender.source;
    lowest.data_files = lender.data_files;
  }
  // The model is the log that came first, which need not be the lowest.
  const Keys first(run.logs.front());
  const log::Entries prologue = unlike(model_->prologue, model_keys_->own, first.own);
  const log::Entries epilogue = unlike(model_->epilogue, model_keys_->own, first.own);
  const log::Entries environment = unlike(model_->environment, model_keys_->environment, first.environment);
  if (prologue.empty() && epilogue.empty() && environment.empty()) {
    return run;
  }
  for (auto log = run.logs.begin() + 1; log != run.logs.end(); ++log) {
    const Keys present(*log);
    give_back(prologue, present.own, log->prologue);
    give_back(epilogue, present.own, log->epilogue);
    give_back(environment, present.environment, log->environment);
  }
  return run;
}

}  // namespace parlance::results

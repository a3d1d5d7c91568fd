#include "runtime/log/processor_log.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "runtime/log/epilogue.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/log/prologue.h"
#include "runtime/log/settings.h"
#include "runtime/log/table_writer.h"

namespace parlance::log {
namespace {

constexpr Int kNever = std::numeric_limits<Int>::max();

/// The language fixes the spelling of `inf` and `nan`, so a row that starts with one can only be warned of.
bool has_row_that_old_tools_misread(TableWriter::Columns columns) {
  return !columns.empty() && std::ranges::any_of(columns.front()->cells, [](double cell) {
    return std::isnan(cell) || cell == std::numeric_limits<double>::infinity();
  });
}

}  // namespace

struct ProcessorLog::State {
  TableWriter writer;
  Int checkpoint_interval_ns = 0;
  std::vector<std::string> new_warnings;
  Usage start;
  std::map<std::string, std::string, std::less<>> values;
  std::set<std::string, std::less<>> warned;
  Entries warnings;
  bool finished = false;
};

ProcessorLog::ProcessorLog(const RunDescription& run, const SystemFacts& facts, std::string_view file_template,
                           Int processor) {
  const Settings settings = read_settings();
  // First, so that a bad comment does not cost the user the previous run's log.
  Prologue prologue = make_prologue(run, facts, settings, file_template, processor);
  state_ = std::make_unique<State>(State{.writer = {LogFile(file_template, processor, settings), prologue.text},
                                         .checkpoint_interval_ns = settings.checkpoint_seconds * 1'000'000'000});
  for (auto& [key, value] : prologue.values) {
    state_->values.insert_or_assign(std::move(key), without_controls(value));
  }
  const LogFile& file = state_->writer.file();
  if (!file.is_discarded()) {
    state_->new_warnings = std::move(prologue.warnings);
    state_->start = read_usage();
  }
  next_checkpoint_ns_ = file.is_revisable() && settings.checkpoint_seconds != 0 ? 0 : kNever;
}

ProcessorLog::ProcessorLog(ProcessorLog&&) noexcept = default;
ProcessorLog& ProcessorLog::operator=(ProcessorLog&&) noexcept = default;
ProcessorLog::~ProcessorLog() = default;

void ProcessorLog::compute_aggregates() {
  const std::optional<ColumnError> failure = table_.compute_aggregates();
  collect_warnings();
  state_->writer.save(table_.printed());
  if (failure) {
    throw ColumnError(*failure);
  }
}

void ProcessorLog::end_table() {
  const std::optional<ColumnError> failure = table_.compute_aggregates();
  collect_warnings();
  const std::vector<const PrintedColumn*> columns = table_.printed();
  if (has_row_that_old_tools_misread(columns)) {
    warn("A row starts with inf or nan; coNCePTuaL 1.5.1b's own log tools misread its table from there on.");
  }
  state_->writer.end_table(columns);
  table_.clear();
  if (failure) {
    throw ColumnError(*failure);
  }
}

void ProcessorLog::checkpoint(Int now_ns) {
  next_checkpoint_ns_ = now_ns + state_->checkpoint_interval_ns;
  const std::vector<PrintedColumn> preview = table_.preview();
  std::vector<const PrintedColumn*> columns(preview.size());
  std::ranges::transform(preview, columns.begin(), [](const PrintedColumn& column) { return &column; });
  state_->writer.checkpoint(columns);
}

std::string_view ProcessorLog::value_of(std::string_view key) const {
  const auto found = state_->values.find(key);
  return found == state_->values.end() ? std::string_view() : found->second;
}

bool ProcessorLog::warn(std::string_view text) {
  if (state_->warned.contains(text)) {
    return false;
  }
  state_->warned.emplace(text);
  state_->warnings.push_back({std::string(kWarningKey), std::string(text)});
  return true;
}

void ProcessorLog::collect_warnings() {
  for (std::string& text : table_.take_warnings()) {
    if (warn(text)) {
      state_->new_warnings.push_back(std::move(text));
    }
  }
}

std::vector<std::string> ProcessorLog::take_new_warnings() {
  collect_warnings();
  return std::exchange(state_->new_warnings, {});
}

void ProcessorLog::finish(const std::optional<std::string>& abort_message, const Entries& epilogue_entries) {
  if (std::exchange(state_->finished, true)) {
    return;
  }
  next_checkpoint_ns_ = kNever;
  std::optional<std::string> message = abort_message;
  std::exception_ptr failure;
  try {
    end_table();
  } catch (const ColumnError& error) {
    // After an error the aggregates are a bonus, and their own failure must not hide it.
    if (message) {
      warn(error.what());
    } else {
      message = error.what();
      failure = std::current_exception();
    }
  } catch (const Error& error) {
    message = message.value_or(error.what());
    warn(std::string("The last table is incomplete: ") + error.what());
    failure = std::current_exception();
  }
  if (!state_->writer.file().is_discarded()) {
    Entries entries = usage_entries(state_->start);
    entries.insert(entries.end(), epilogue_entries.begin(), epilogue_entries.end());
    entries.insert(entries.end(), state_->warnings.begin(), state_->warnings.end());
    state_->writer.finish(epilogue_text(message, entries));
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

const std::string& ProcessorLog::path() const { return state_->writer.file().path(); }

}  // namespace parlance::log

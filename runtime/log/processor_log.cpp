#include "runtime/log/processor_log.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "runtime/log/epilogue.h"
#include "runtime/log/judge.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/log/prologue.h"
#include "runtime/log/settings.h"
#include "runtime/log/shares.h"
#include "runtime/log/table_writer.h"
#include "runtime/log/verdict_text.h"

namespace parlance::log {
namespace {

constexpr Int kNever = std::numeric_limits<Int>::max();

/// The language fixes the spelling of `inf` and `nan`, so a row that starts with one can only be warned of.
bool has_row_that_old_tools_misread(TableWriter::Columns columns) {
  return !columns.empty() && std::ranges::any_of(columns.front()->cells, [](double cell) {
    return std::isnan(cell) || cell == std::numeric_limits<double>::infinity();
  });
}

void add_origin_entries(TableWriter::Columns columns, Int table_number, Entries& entries) {
  using std::to_string;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const Origin& origin : columns[i]->origins) {
      const std::string first = to_string(origin.first_row + 1);
      const std::string rows =
          origin.rows == 1 ? "row " + first : "rows " + first + "-" + to_string(origin.first_row + origin.rows);
      entries.push_back(
          {std::string(kExtremeKey) + to_string(table_number) + ", column " + to_string(i + 1) + ", " + rows,
           "processor " + to_string(origin.processor) + " on " + origin.host});
    }
  }
}

void append(Entries& entries, const Entries& more) { entries.insert(entries.end(), more.begin(), more.end()); }

}  // namespace

struct ProcessorLog::State {
  TableWriter writer;
  Int checkpoint_interval_ns = 0;
  Int processor = 0;
  std::string source_name;
  std::span<const ExpectationSpec> expectations;
  Judge judge;
  std::optional<std::vector<Verdict>> verdicts;  ///< of the whole run
  UntilLoops until_loops;
  Int tables_written = 0;
  Entries origins;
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
                                         .checkpoint_interval_ns = settings.checkpoint_seconds * 1'000'000'000,
                                         .processor = processor,
                                         .source_name = run.source_name,
                                         .expectations = run.expectations,
                                         .judge = Judge(run.expectations)});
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

void ProcessorLog::expect(std::uint32_t id, const Observation& observation) { state_->judge.gather(id, observation); }

void ProcessorLog::compute_aggregates() {
  const std::optional<ColumnError> failure = table_.compute_aggregates();
  collect_warnings();
  state_->writer.save(table_.printed());
  if (failure) {
    throw ColumnError(*failure);
  }
  state_->judge.compute_aggregates();
}

void ProcessorLog::end_table() {
  write_table();
  state_->judge.compute_aggregates();
}

void ProcessorLog::write_table() {
  const std::optional<ColumnError> failure = table_.compute_aggregates();
  collect_warnings();
  const std::vector<const PrintedColumn*> columns = table_.printed();
  if (has_row_that_old_tools_misread(columns)) {
    warn("A row starts with inf or nan; coNCePTuaL 1.5.1b's own log tools misread its table from there on.");
  }
  state_->writer.end_table(columns);
  add_origin_entries(columns, state_->tables_written + 1, state_->origins);
  state_->tables_written += columns.empty() ? 0 : 1;
  table_.clear();
  if (failure) {
    throw ColumnError(*failure);
  }
}

std::string ProcessorLog::share_table() {
  compute_aggregates();
  return pack_table_share(host_name(), table_.shared(), state_->judge, state_->expectations);
}

std::string ProcessorLog::combine_tables(std::span<const std::string> shares) const {
  return combine_table_shares(shares, state_->expectations);
}

void ProcessorLog::end_shared_table(std::string_view combined) {
  const CombinedTable table = unpack_combined_table(combined);
  state_->judge.judge_across(table.references);
  add_extras(table.extras);
  write_table();
}

void ProcessorLog::add_extras(std::span<const ExtraColumns> extras) {
  for (const ExtraColumns& extra : extras) {
    if (extra.processor == state_->processor) {
      table_.add_extras(extra);
    }
  }
}

std::vector<Verdict> ProcessorLog::own_verdicts() const {
  std::vector<Verdict> verdicts = blank_verdicts(state_->expectations);
  state_->judge.add_to(verdicts, state_->processor, [](Int) { return host_name(); });
  return verdicts;
}

std::string ProcessorLog::share_verdicts() const { return pack_verdicts(own_verdicts()); }

std::string ProcessorLog::combine_verdicts(std::span<const std::string> shares) const {
  return combine_verdict_shares(shares, state_->expectations);
}

bool ProcessorLog::take_verdicts(std::string_view combined) {
  return all_passed(state_->verdicts.emplace(unpack_verdicts(combined, state_->expectations)));
}

std::string ProcessorLog::complaints() const {
  return log::complaints(state_->verdicts ? *state_->verdicts : only_failed(own_verdicts()), state_->source_name);
}

void ProcessorLog::end_until(const UntilEnd& end) {
  table_.forget_watched();
  state_->until_loops.note(end);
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
    write_table();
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
    append(entries, epilogue_entries);
    append(entries, state_->origins);
    append(entries, state_->until_loops.entries());
    append(entries, state_->verdicts ? verdict_entries(*state_->verdicts, own_verdicts())
                                     : verdict_entries(only_failed(own_verdicts())));
    append(entries, state_->warnings);
    state_->writer.finish(epilogue_text(message, entries));
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

const std::string& ProcessorLog::path() const { return state_->writer.file().path(); }

}  // namespace parlance::log

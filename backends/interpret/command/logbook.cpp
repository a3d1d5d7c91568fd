#include "backends/interpret/command/logbook.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <limits>

#include "backends/interpret/budget.h"
#include "backends/interpret/evaluate/selector.h"
#include "runtime/log/clock.h"
#include "runtime/log/verdict_text.h"
#include "runtime/plan/collective_shapes.h"
#include "runtime/values/standard_options.h"
#include "runtime/values/text.h"
#include "runtime/values/version.h"

namespace parlance::interpret {
namespace {

/// Each processor that logs keeps its file open.
void make_room_for_files(Int count) {
  constexpr Int kForOtherUses = 32;
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const auto wanted = static_cast<rlim_t>(count + kForOtherUses);
  if (wanted > limit.rlim_max) {
    throw Error(fmt::format("{} tasks log values, but only {} files can be open at once; set NCPTL_LOG_ONLY to fewer",
                            count, limit.rlim_max));
  }
  limit.rlim_cur = std::max(limit.rlim_cur, wanted);
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Logbook::Logbook(const ir::Compilation& compilation, const Options& options, Wishes wishes, Session& session)
    : compilation_(compilation), options_(options), wishes_(std::move(wishes)), session_(session) {
  log::check_settings(wishes_.file_template);
  if (wishes_.tables_kept > 0 && wishes_.tables_kept < options_.setup.tasks) {
    has_logged_.resize(static_cast<std::size_t>(options_.setup.tasks));
  }
  if (const ir::Program& program = *compilation.program; wishes_.judges && needs_assessing(program)) {
    assessor_ = std::make_unique<Assessor>(program, options_.setup.tasks, wishes_.tasks_per_node);
  }
}

bool Logbook::may_keep_table_of(Int processor) {
  if (has_logged_.empty()) {
    return wishes_.tables_kept > 0;
  }
  has_logged_[static_cast<std::size_t>(processor)] = true;
  if (processor > highest_kept_) {
    return false;
  }
  lowest_loggers_.insert(processor);
  if (std::ssize(lowest_loggers_) > wishes_.tables_kept) {
    lowest_loggers_.erase(highest_kept_);
  }
  if (std::ssize(lowest_loggers_) == wishes_.tables_kept) {
    highest_kept_ = *lowest_loggers_.rbegin();
  }
  return true;
}

bool Logbook::may_keep_log_of(Int processor) {
  return may_keep_table_of(processor) || assessor_ || (wants_files() && settings_.writes_log(processor));
}

void Logbook::describe_run(values::DataFiles& files) {
  run_ = {.version = kVersion,
          .backend = "interpret (Parlance interpreter)",
          .command_line = wishes_.command_line,
          .task_count = options_.setup.tasks,
          .execution_id = log::new_execution_id(),
          .standard_options = options_.standard_entries,
          .program_options = options_.parameter_entries,
          .untrapped_signals = options_.untrapped_signals,
          .comments = options_.comments,
          .backend_entries = wishes_.timing,
          .source_name = compilation_.file.name(),
          .source = compilation_.file.text()};
  run_.untrapped_signals.push_back(SIGALRM);
  run_.standard_options.push_back({values::log_file_option("").help, wishes_.file_template});
  log::add_data_files(run_, compilation_.program->static_files, files);
  facts_ = log::gather_system_facts();
}

void Logbook::choose_files(const plan::TaskSet& loggers) {
  const Int tasks = options_.setup.tasks;
  if (!wants_files()) {
    return;
  }
  if (settings_.log_only) {
    plan::TaskSetUnion chosen;
    for (const auto& [low, high] : *settings_.log_only) {
      plan::TaskSet range;
      range.append({low, std::min(high, tasks - 1) + 1});
      chosen.add(range);
    }
    with_files_ = chosen.result();
  } else if (tasks <= kMostFiles) {
    with_files_ = plan::TaskSet::all(tasks);
  } else if (loggers.size() <= kMostFiles) {
    with_files_ = plan::TaskSet::only(0, tasks);
    with_files_.unite(loggers);
    warn(fmt::format(
        "with more than {} tasks, only task 0 and those that log a value get a log; NCPTL_LOG_ONLY chooses others",
        kMostFiles));
  } else {
    throw Error(
        fmt::format("{} tasks would each write a log file, and at most {} are written unasked; choose some with "
                    "NCPTL_LOG_ONLY=0-3, all with NCPTL_LOG_ONLY=0-{}, or none with --logfile=''",
                    loggers.size(), kMostFiles, tasks - 1));
  }
  if (wishes_.file_template == "-") {
    spool_.emplace();
  }
}

log::ProcessorLog Logbook::open(Int processor) const {
  return {run_, *facts_, spool_ ? values::as_template_text(spool_->path()) + "/%p" : wishes_.file_template, processor};
}

Logbook::Page& Logbook::page_of(Int processor) {
  pages_.resize(std::max(pages_.size(), static_cast<std::size_t>(processor) + 1));
  std::unique_ptr<Page>& page = pages_[static_cast<std::size_t>(processor)];
  return *(page ? page : page = std::make_unique<Page>());
}

void Logbook::begin(const plan::TaskSet& loggers, values::DataFiles& files) {
  if (!compilation_.program->writes_logs) {
    return;
  }
  loggers_ = loggers.size();
  if (!has_logged_.empty()) {
    for (const Int processor : loggers) {
      has_logged_[static_cast<std::size_t>(processor)] = true;
    }
    loggers_ = std::count(has_logged_.begin(), has_logged_.end(), true);
  }
  choose_files(loggers);
  describe_run(files);
  // The rest have nothing to write until the end. The first is opened in any case, to find an unwritable folder now.
  plan::TaskSet opened = common_to(with_files_, loggers);
  opened.unite(with_files_.empty() ? with_files_ : plan::TaskSet::only(with_files_.lowest(), options_.setup.tasks));
  make_room_for_files(opened.size());
  for (const Int processor : opened) {
    page_of(processor).file = open(processor);
    pass_on(page_of(processor).file->take_new_warnings());
  }

  constexpr double kBytesForColumn = 3072;
  std::uint32_t columns = 0;
  for (const ir::Sentence& sentence : compilation_.program->sentences) {
    columns = std::max(columns, sentence.column_count);
  }
  Int left = std::min(wishes_.tables_kept, loggers_);
  Budget(options_.setup.tasks).require(static_cast<double>(left) * columns * kBytesForColumn, "the tables");
  for (auto processor = loggers.begin(); left-- > 0; ++processor) {
    page_of(*processor).table.emplace();
  }
}

void Logbook::output(std::string_view line) {
  if (wishes_.take_output) {
    wishes_.take_output(line);
    return;
  }
  if (!wishes_.keeps_outputs) {
    session_.print_line(line);
    return;
  }
  for (std::size_t end = line.find('\n'); end != std::string_view::npos; end = line.find('\n')) {
    outputs_.emplace_back(line.substr(0, end));
    line.remove_prefix(end + 1);
  }
  outputs_.emplace_back(line);
}

void Logbook::log(Int processor, const log::ColumnSpec& column, double value) {
  constexpr int kValuesBetweenLooksAtTheClock = 4096;
  if (assessor_ && !column.across.empty()) {
    assessor_->log(processor, column, value);
  }
  if (find_page(processor) == nullptr) {
    return;
  }
  Page& page = *find_page(processor);
  if (page.table) {
    page.table->add(column, value);
  }
  if (page.file) {
    page.file->add(column, value);
    if (++page.until_checkpoint % kValuesBetweenLooksAtTheClock == 0) {
      page.until_checkpoint = 0;
      page.file->checkpoint_if_due(log::now_nanoseconds());
    }
  }
}

void Logbook::expect(Int processor, std::uint32_t id, const log::Observation& observation) {
  assessor_->expect(processor, id, observation);
}

void Logbook::compute_aggregates(Int processor) {
  if (Page* page = find_page(processor)) {
    compute_aggregates(*page);
  }
  if (assessor_) {
    assessor_->compute_aggregates(processor);
  }
}

void Logbook::compute_aggregates(Page& page) {
  if (page.file) {
    page.file->compute_aggregates();
    pass_on(page.file->take_new_warnings());
  }
  if (page.table) {
    if (const std::optional<log::ColumnError> error = page.table->compute_aggregates()) {
      throw log::ColumnError(*error);
    }
    pass_on(page.table->take_warnings());
  }
}

void Logbook::keep_table(Int processor, log::Table& table) {
  if (Table columns = table.preview(); !columns.empty()) {
    tables_[processor].push_back(std::move(columns));
  }
  table.clear();
}

void Logbook::end_table(Int processor) {
  if (Page* page = find_page(processor)) {
    end_table(processor, *page);
  }
  if (assessor_) {
    assessor_->compute_aggregates(processor);
  }
}

void Logbook::end_shared_table() {
  if (!assessor_) {
    return;
  }
  for (const std::unique_ptr<Page>& page : pages_) {
    if (page) {
      compute_aggregates(*page);
    }
  }
  std::map<Int, Table> otherwise_lost;
  for (const auto& [own, extras] : assessor_->end_shared_table()) {
    Page* page = find_page(extras.processor);
    if (page != nullptr && page->file) {
      page->file->add_extras({&extras, 1});
    }
    if (page != nullptr && page->table) {
      page->table->add_extras(extras);
    } else {
      Table& table = otherwise_lost[extras.processor];
      table.push_back(own);
      table.insert(table.end(), extras.columns.begin(), extras.columns.end());
    }
  }
  for (auto& [processor, table] : otherwise_lost) {
    tables_[processor].push_back(std::move(table));
  }
  for (Int processor = 0; processor < std::ssize(pages_); ++processor) {
    if (Page* page = find_page(processor)) {
      end_table(processor, *page);
    }
  }
}

void Logbook::end_table(Int processor, Page& page) {
  compute_aggregates(page);
  if (page.file) {
    page.file->end_table();
  }
  if (page.table) {
    keep_table(processor, *page.table);
  }
}

std::string Logbook::value_of(Int processor, std::string_view key) {
  if (key == "Rank (0<=P<tasks)") {
    return std::to_string(processor);
  }
  return std::string((sample_ ? *sample_ : sample_.emplace(run_, *facts_, "", 0)).value_of(key));
}

void Logbook::warn(const std::string& text) {
  if (warnings_.insert(text).second) {
    session_.warn(text);
  }
}

void Logbook::pass_on(const std::vector<std::string>& warnings) {
  for (const std::string& text : warnings) {
    warn(text);
  }
}

log::Entries Logbook::epilogue_of(Int processor, const Outcome& outcome) const {
  log::Entries entries = until_loops_.entries();
  if (!verdicts_.empty()) {
    const std::vector<log::Verdict> own = assessor_->verdicts_of(processor);
    std::ranges::move(outcome.ending == Ending::kFinished ? log::verdict_entries(verdicts_, own)
                                                          : log::verdict_entries(log::only_failed(own)),
                      std::back_inserter(entries));
  }
  return entries;
}

int Logbook::report_verdicts(int status) const {
  constexpr int kBadVerdict = 3;
  values::write_whole(STDERR_FILENO, log::complaints(verdicts_, compilation_.file.name()));
  return status == 0 && !log::all_passed(verdicts_) ? kBadVerdict : status;
}

void Logbook::finish(const Outcome& outcome) {
  if (assessor_) {
    verdicts_ = outcome.ending == Ending::kFinished ? assessor_->verdicts() : log::only_failed(assessor_->verdicts());
  }
  for (std::size_t processor = 0; processor < pages_.size(); ++processor) {
    if (pages_[processor] && pages_[processor]->table) {
      keep_table(static_cast<Int>(processor), *pages_[processor]->table);
    }
  }
  if (outcome.progress.planning) {
    with_files_ = {};
  }
  for (const Int processor : with_files_) {
    std::optional<log::ProcessorLog> file =
        find_page(processor) != nullptr ? std::move(page_of(processor).file) : std::nullopt;
    (file ? *file : file.emplace(open(processor)))
        .finish(Session::abort_message(outcome), epilogue_of(processor, outcome));
    pass_on(file->take_new_warnings());
    if (spool_) {
      support::write_standard_output(values::read_file(file->path(), std::numeric_limits<std::size_t>::max()));
    }
  }
}

}  // namespace parlance::interpret

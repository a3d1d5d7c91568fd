#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "backends/interpret/command/assessor.h"
#include "backends/interpret/command/options.h"
#include "backends/interpret/command/session.h"
#include "runtime/log/processor_log.h"
#include "runtime/log/settings.h"
#include "support/files.h"

namespace parlance::interpret {

/// A simulated run's outputs and logs. A processor whose log nobody wants costs nothing, unless the program
/// needs assessing.
class Logbook final : public Scribe {
 public:
  /// More files than this are written only if NCPTL_LOG_ONLY asks for them.
  static constexpr Int kMostFiles = 4096;

  struct Wishes {
    std::string file_template;   ///< as for `--logfile`; empty for no files
    Int tables_kept = 0;         ///< of so many of the processors that log, the lowest, the tables are kept in memory
    bool keeps_outputs = false;  ///< rather than printing them
    std::vector<std::string> command_line;
    log::Entries timing{{"Simulated", "yes; times are logical ticks, not microseconds"}};
    Int tasks_per_node = 1;
    bool judges = true;                                 ///< if not, it ignores expectations and statistics across tasks
    std::function<void(std::string_view)> take_output;  ///< in place of printing or keeping it
  };

  using Table = std::vector<log::PrintedColumn>;

  Logbook(const ir::Compilation& compilation, const Options& options, Wishes wishes, Session& session);

  /// Completes the files, also after a fault. Throws Error if one cannot be written.
  void finish(const Outcome& outcome);

  /// After finish(). If the run did not end, there are only the failures.
  [[nodiscard]] const std::vector<log::Verdict>& verdicts() const { return verdicts_; }
  [[nodiscard]] std::vector<log::UntilLoop> until_loops() const { return until_loops_.all(); }

  /// Prints the verdicts that are not passes. Returns the exit status, given that of the run.
  [[nodiscard]] int report_verdicts(int status) const;

  [[nodiscard]] const std::vector<std::string>& outputs() const { return outputs_; }
  /// Of a processor whose tables are not kept, there are only the columns that have extras, with those.
  [[nodiscard]] const std::map<Int, std::vector<Table>>& tables() const { return tables_; }
  [[nodiscard]] Int loggers() const { return loggers_; }
  [[nodiscard]] bool wrote_files() const { return !with_files_.empty(); }

  [[nodiscard]] bool may_keep_log_of(Int processor) override;
  void begin(const plan::TaskSet& loggers, values::DataFiles& files) override;
  void output(std::string_view line) override;
  [[nodiscard]] bool keeps_log_of(Int processor) const override { return assessor_ || find_page(processor) != nullptr; }
  void log(Int processor, const log::ColumnSpec& column, double value) override;
  void compute_aggregates(Int processor) override;
  void end_table(Int processor) override;
  void end_shared_table() override;
  [[nodiscard]] bool judges() const override { return wishes_.judges; }
  void expect(Int processor, std::uint32_t id, const log::Observation& observation) override;
  void end_until(const log::UntilEnd& end) override { until_loops_.note(end); }
  [[nodiscard]] std::string value_of(Int processor, std::string_view key) override;
  void warn(const std::string& text) override;

 private:
  struct Page {
    std::optional<log::ProcessorLog> file;
    std::optional<log::Table> table;
    int until_checkpoint = 0;
  };

  [[nodiscard]] bool wants_files() const { return !wishes_.file_template.empty() && wishes_.file_template != "$"; }
  [[nodiscard]] bool may_keep_table_of(Int processor);
  void describe_run(values::DataFiles& files);
  void choose_files(const plan::TaskSet& loggers);
  [[nodiscard]] log::ProcessorLog open(Int processor) const;
  Page& page_of(Int processor);
  [[nodiscard]] Page* find_page(Int processor) const {
    return processor < std::ssize(pages_) ? pages_[static_cast<std::size_t>(processor)].get() : nullptr;
  }
  void compute_aggregates(Page& page);
  void end_table(Int processor, Page& page);
  [[nodiscard]] log::Entries epilogue_of(Int processor, const Outcome& outcome) const;
  void keep_table(Int processor, log::Table& table);
  void pass_on(const std::vector<std::string>& warnings);

  const ir::Compilation& compilation_;
  const Options& options_;
  Wishes wishes_;
  Session& session_;
  log::Settings settings_ = log::read_settings();
  log::RunDescription run_;
  std::optional<log::SystemFacts> facts_;
  std::optional<support::TemporaryFolder> spool_;  ///< for logs that go to standard output, one after another
  plan::TaskSet with_files_;
  Int loggers_ = 0;

  // What the planner's questions reveal, if only some tables are kept.
  std::vector<bool> has_logged_;
  std::set<Int> lowest_loggers_;
  Int highest_kept_ = INT64_MAX;

  std::vector<std::unique_ptr<Page>> pages_;
  std::optional<log::ProcessorLog> sample_;  ///< answers THE VALUE OF for processors without a file
  std::unique_ptr<Assessor> assessor_;
  log::UntilLoops until_loops_;
  std::vector<log::Verdict> verdicts_;
  std::set<std::string> warnings_;
  std::vector<std::string> outputs_;
  std::map<Int, std::vector<Table>> tables_;
};

}  // namespace parlance::interpret

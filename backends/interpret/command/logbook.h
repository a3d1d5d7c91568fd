#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "backends/interpret/command/options.h"
#include "backends/interpret/command/session.h"
#include "runtime/log/processor_log.h"
#include "runtime/log/settings.h"
#include "support/files.h"

namespace parlance::interpret {

/// A simulated run's outputs and logs. A processor whose log nobody wants costs nothing.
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
  };

  using Table = std::vector<log::PrintedColumn>;

  Logbook(const ir::Compilation& compilation, const Options& options, Wishes wishes, Session& session);

  /// Completes the files, also after a fault. Throws Error if one cannot be written.
  void finish(const Outcome& outcome);

  [[nodiscard]] const std::vector<std::string>& outputs() const { return outputs_; }
  [[nodiscard]] const std::map<Int, std::vector<Table>>& tables() const { return tables_; }
  [[nodiscard]] Int loggers() const { return loggers_; }
  [[nodiscard]] bool wrote_files() const { return !with_files_.empty(); }

  [[nodiscard]] bool may_keep_log_of(Int processor) override;
  void begin(const plan::TaskSet& loggers, values::DataFiles& files) override;
  void output(std::string_view line) override;
  [[nodiscard]] bool keeps_log_of(Int processor) const override {
    return processor < std::ssize(pages_) && pages_[static_cast<std::size_t>(processor)] != nullptr;
  }
  void log(Int processor, const log::ColumnSpec& column, double value) override;
  void compute_aggregates(Int processor) override;
  void end_table(Int processor) override;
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
  std::set<std::string> warnings_;
  std::vector<std::string> outputs_;
  std::map<Int, std::vector<Table>> tables_;
};

}  // namespace parlance::interpret

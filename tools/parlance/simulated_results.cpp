#include "tools/parlance/simulated_results.h"

namespace parlance::cli {

std::vector<results::Log> as_logs(const interpret::Logbook& logbook) {
  std::vector<results::Log> logs;
  for (const auto& [processor, tables] : logbook.tables()) {
    results::Log& log = logs.emplace_back(results::Log{.processor = processor});
    for (const interpret::Logbook::Table& table : tables) {
      results::Table& copy = log.tables.emplace_back();
      for (const log::PrintedColumn& column : table) {
        copy.columns.push_back({column.heading, column.label, column.cells, column.origins});
      }
    }
  }
  return logs;
}

results::Assessment assessment_of(const interpret::Logbook& logbook) {
  return {logbook.verdicts(), logbook.until_loops()};
}

}  // namespace parlance::cli

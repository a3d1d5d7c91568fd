#pragma once

#include <map>
#include <string>
#include <vector>

#include "backends/interpret/evaluate/scope.h"
#include "backends/interpret/interpreter.h"
#include "backends/interpret/schedule/table_gate.h"
#include "backends/interpret/schedule/task.h"

namespace parlance::interpret {

/// Computes the values of OUTPUTS, LOGS and EXPECTS, and hands them to the scribe.
class Performer {
 public:
  Performer(const ir::Program& program, const Setup& setup);

  void perform(const Action& action, Int processor, Int task, const Counts& counts, double elapsed_usecs);

  /// COMPUTES AGGREGATES, or the end of a table. `site` is in the table's sentence.
  void aggregate(Int processor, SiteId site, bool ends_table);

  /// The end of a table that looks across tasks. The processor may go on before the others have come.
  void pass_shared_table(Int processor, SiteId site);
  [[nodiscard]] bool is_ahead(Int processor) const { return gate_.is_ahead(processor); }

  /// All processors have done the iterations up to this test. Returns how many come before the next, or 0 at the end.
  Int test(Watch& watch, SiteId site, bool is_suppressed);

 private:
  void output(const ir::Output& output, Int processor);
  void log(const ir::Log& log, Int processor, bool keeps);
  void expect(const ir::Expect& expect, Int processor, bool judges);
  void close_columns(SiteId site, const std::function<void()>& closing) const;
  [[nodiscard]] SiteId site_of_column(SiteId neighbour, std::uint32_t column) const;

  const ir::Program& program_;
  const Setup& setup_;
  values::DataFiles files_;
  Scope scope_;
  std::vector<values::RandomStream> random_;
  std::string line_;
  std::vector<Int> variables_;
  TableGate gate_;
  std::map<std::uint32_t, std::vector<std::vector<double>>> watched_;  ///< by column, then by processor
};

}  // namespace parlance::interpret

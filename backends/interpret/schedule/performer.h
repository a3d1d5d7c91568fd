#pragma once

#include <string>
#include <vector>

#include "backends/interpret/evaluate/scope.h"
#include "backends/interpret/interpreter.h"
#include "backends/interpret/schedule/task.h"

namespace parlance::interpret {

/// Computes the values of OUTPUTS and LOGS, and hands them to the scribe.
class Performer {
 public:
  Performer(const ir::Program& program, const Setup& setup);

  void perform(const Action& action, Int processor, Int task, const Counts& counts, double elapsed_usecs);

  /// COMPUTES AGGREGATES, or the end of a table. `site` is in the table's sentence.
  void aggregate(Int processor, SiteId site, bool ends_table);

 private:
  void output(const ir::Output& output, Int processor);
  void log(const ir::Log& log, Int processor, bool keeps);
  [[nodiscard]] SiteId site_of_column(SiteId neighbour, std::uint32_t column) const;

  const ir::Program& program_;
  const Setup& setup_;
  values::DataFiles files_;
  Scope scope_;
  std::vector<values::RandomStream> random_;
  std::string line_;
};

}  // namespace parlance::interpret

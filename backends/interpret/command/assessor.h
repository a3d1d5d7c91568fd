#pragma once

#include <map>
#include <string>
#include <vector>

#include "backends/interpret/budget.h"
#include "compiler/ir/program.h"
#include "runtime/log/judge.h"
#include "runtime/log/table.h"

namespace parlance::interpret {

/// Whether it has an expectation or a statistic across tasks.
[[nodiscard]] bool needs_assessing(const ir::Program& program);

/// What concerns all processors of a simulation, whoever's logs are kept: statistics across tasks and expectations.
/// A log's table takes kilobytes for each column, so this has leaner ones of its own.
class Assessor {
 public:
  /// A column that was combined across tasks.
  struct Combined {
    log::PrintedColumn own;  ///< of the processor that gets the extras
    log::ExtraColumns extras;
  };

  Assessor(const ir::Program& program, Int tasks, Int tasks_per_node);
  Assessor(const Assessor&) = delete;
  Assessor& operator=(const Assessor&) = delete;

  // These throw as their namesakes in ProcessorLog do, and TooLarge.
  void log(Int processor, const log::ColumnSpec& spec, double value);
  void expect(Int processor, std::uint32_t id, const log::Observation& observation);
  void compute_aggregates(Int processor);
  [[nodiscard]] std::vector<Combined> end_shared_table();

  [[nodiscard]] std::vector<log::Verdict> verdicts() const;
  [[nodiscard]] std::vector<log::Verdict> verdicts_of(Int processor) const;

 private:
  struct Column {
    std::uint32_t id = 0;
    double rank = 0;
    log::Accumulator round;
    std::vector<double> cells;
  };

  struct Sheet {
    std::vector<Column> columns;
    log::Judge judge;
  };

  /// What the lowest processor so far has said of a column.
  struct Heading {
    Int processor = 0;
    std::string text;
    Aggregate aggregate{};
    bool rank_is_decimal = false;
    std::vector<Across> across;
  };

  [[nodiscard]] Sheet& sheet(Int processor) { return sheets_[static_cast<std::size_t>(processor)]; }
  [[nodiscard]] const Sheet& sheet(Int processor) const { return sheets_[static_cast<std::size_t>(processor)]; }
  Column& add_column(Int processor, const log::ColumnSpec& spec);
  [[nodiscard]] std::string label_of(const Column& column) const;
  [[nodiscard]] log::TablePool pool_cells() const;
  void account_for(double bytes);

  std::vector<std::vector<std::string_view>> variable_names_;
  std::vector<log::ExpectationSpec> specs_;
  log::HostOf host_of_;
  Budget budget_;
  double bytes_ = 0;
  std::vector<Sheet> sheets_;
  std::map<std::uint32_t, Heading> headings_;
};

}  // namespace parlance::interpret

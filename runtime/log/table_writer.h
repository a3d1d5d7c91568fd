#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/log_file.h"
#include "runtime/log/table.h"

namespace parlance::log {

/// Keeps a log file up to date with the open table, and a well-formed log in case the process is killed.
///
/// New rows are appended. Cells that belong in rows already written (beside a longer column, or in a new one) need the
/// file to be rewritten. Where doing so at every round would take quadratic time, they wait in the trailer instead.
class TableWriter {
 public:
  using Columns = std::span<const PrintedColumn* const>;

  /// Writes the prologue.
  TableWriter(LogFile file, std::string_view prologue);

  [[nodiscard]] const LogFile& file() const { return file_; }

  /// Saves the table's finished cells, which only ever grow.
  void save(Columns columns);
  /// Shows the finished cells followed by provisional ones, which the next write takes back.
  void checkpoint(Columns columns);
  void end_table(Columns columns);
  /// Writes the epilogue and closes the file.
  void finish(std::string_view epilogue);

 private:
  [[nodiscard]] bool only_adds_rows(Columns columns) const;
  [[nodiscard]] bool can_defer(Columns columns) const;
  [[nodiscard]] std::string table_text(Columns columns) const;
  void write(Columns columns, bool provisional);
  void defer(Columns columns);

  LogFile file_;
  bool follows_table_ = false;
  std::uint64_t rewritten_bytes_ = 0;

  /// What the file holds of the open table.
  struct Saved {
    std::uint64_t start = 0;
    std::uint64_t end = 0;           ///< of the finished rows; provisional ones may follow
    std::vector<std::size_t> cells;  ///< finished, for each column
    std::uint64_t deferred_bytes = 0;
    bool needs_rewrite = false;  ///< provisional cells stand among the finished ones, or a write has failed
  } saved_;
};

}  // namespace parlance::log

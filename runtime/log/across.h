#pragma once

// Statistics across tasks: cell r is combined over the processors that have one.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/expectation.h"
#include "runtime/log/printed_column.h"

namespace parlance::log {

/// `maximum across tasks`
[[nodiscard]] std::string across_label(Across across);

/// One processor's finished cells of a column that is combined.
struct SharedColumn {
  std::uint32_t id = 0;
  std::string_view heading;
  std::string_view label;
  std::span<const Across> across;
  std::span<const double> cells;
};

/// What follows a column in the table of the lowest processor that has it.
struct ExtraColumns {
  std::uint32_t id = 0;
  Int processor = 0;
  std::vector<PrintedColumn> columns;
};

/// By expectation, the statistic that each row is judged against.
using References = std::map<std::uint32_t, std::vector<double>>;

/// All processors' shares of one table, which must be added in ascending order of processors.
class TablePool {
 public:
  /// Throws ColumnError if the processors do not mean the same by the column.
  void add_column(Int processor, const SharedColumn& column);
  void add_expected(Int processor, std::uint32_t id, std::span<const double> cells);

  /// These throw ColumnError and ErrorAt, for a statistic that is undefined.
  [[nodiscard]] std::vector<ExtraColumns> extra_columns(const HostOf& host_of) const;
  [[nodiscard]] References references(std::span<const ExpectationSpec> specs) const;

 private:
  struct Member {
    Int processor;
    std::size_t start;
    std::size_t rows;
  };

  struct Cells {
    void add(Int processor, std::span<const double> cells);
    /// Without labels. It has origins only if there is a `host_of`.
    [[nodiscard]] PrintedColumn combine(Across across, const HostOf& host_of) const;

    std::vector<Member> members;
    std::vector<double> values;
  };

  struct Column {
    Int owner = 0;
    std::string heading;
    std::string label;
    std::vector<Across> across;
    Cells cells;
  };

  std::map<std::uint32_t, Column> columns_;
  std::map<std::uint32_t, Cells> expected_;
};

}  // namespace parlance::log

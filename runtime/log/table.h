#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/across.h"
#include "runtime/log/aggregates.h"
#include "runtime/log/printed_column.h"
#include "runtime/log/until.h"
#include "runtime/values/error.h"
#include "runtime/values/kinds.h"
#include "runtime/values/value_buffer.h"

namespace parlance::log {

/// One place in the source that logs.
struct ColumnSpec {
  std::uint32_t id = 0;  ///< dense within the table, in source order
  Aggregate aggregate = Aggregate::kAllData;
  std::string_view heading;
  double percentile_rank = 0;
  std::span<const Across> across;  ///< one extra column for each
  bool is_watched = false;         ///< by a loop that repeats until its median is known
  bool rank_is_decimal = false;    ///< its expression has a decimal in it
};

/// An Error that belongs to one column, so that the caller can give that column's position in the source.
class ColumnError : public Error {
 public:
  ColumnError(std::uint32_t column_id, const std::string& message) : Error(message), column_id_(column_id) {}
  [[nodiscard]] std::uint32_t column_id() const { return column_id_; }

 private:
  std::uint32_t column_id_;
};

[[noreturn]] void refuse_new_rank(const ColumnSpec& spec, double first_rank);

/// The table that a processor is filling.
class Table {
 public:
  /// Throws ColumnError if the heading or the rank is not that of the column's first value.
  void add(const ColumnSpec& spec, double value) {
    if (spec.id < columns_.size() && columns_[spec.id] && !columns_[spec.id]->matches(spec)) [[unlikely]] {
      refuse_change(spec);
    }
    add_constant(spec, value);
  }

  /// For a heading and a rank that cannot change, and so need no comparing.
  /// Until clear(), the column's later values may go straight into the buffer that this returns.
  values::ValueBuffer& add_constant(const ColumnSpec& spec, double value) {
    if (spec.id >= columns_.size() || !columns_[spec.id] || !columns_[spec.id]->buffer.try_add(value)) [[unlikely]] {
      add_after_making_room(spec, value);
    }
    return columns_[spec.id]->buffer;
  }

  /// Turns every column's values into cells. A column whose aggregate fails gets none; the first failure is returned.
  [[nodiscard]] std::optional<ColumnError> compute_aggregates();

  /// The columns that have been reached, with their finished cells.
  [[nodiscard]] std::vector<const PrintedColumn*> printed() const;

  /// What printed() would give if the aggregates were computed now, without disturbing them.
  [[nodiscard]] std::vector<PrintedColumn> preview();

  /// The columns that are combined across tasks, with their finished cells.
  [[nodiscard]] std::vector<SharedColumn> shared() const;

  /// Puts them after their column, once that is complete.
  void add_extras(const ExtraColumns& extras) { columns_.at(extras.id)->extras = extras.columns; }

  /// On the values that watched columns have had since forget_watched().
  [[nodiscard]] Vote vote();
  void forget_watched();

  /// Forgets all columns.
  void clear() { columns_.clear(); }

  /// One for each column that has met an infinity or a NaN since the last call.
  [[nodiscard]] std::vector<std::string> take_warnings();

 private:
  struct Column {
    explicit Column(const ColumnSpec& spec);
    [[nodiscard]] bool matches(const ColumnSpec& spec) const {
      // A NaN rank is unchanged if it stays NaN; it is refused when the aggregate is computed.
      return spec.heading == heading &&
             (spec.percentile_rank == rank || (spec.percentile_rank != spec.percentile_rank && rank != rank));
    }

    values::ValueBuffer buffer;
    std::string heading;
    Aggregate aggregate;
    double rank;
    Accumulator round;
    std::vector<PrintedColumn> parts;
    std::vector<Across> across;
    std::vector<PrintedColumn> extras;
    std::optional<KeptValues> watched;
    bool warned = false;
  };

  [[noreturn]] void refuse_change(const ColumnSpec& spec) const;
  void add_after_making_room(const ColumnSpec& spec, double value);
  void empty_buffer(Column& column);
  void warn_unless_finite(Column& column, std::span<const double> values);

  std::vector<std::unique_ptr<Column>> columns_;  ///< by id; null until reached
  std::vector<std::string> warnings_;
};

}  // namespace parlance::log

#include "runtime/log/table.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "runtime/log/lines.h"
#include "runtime/values/text.h"

namespace parlance::log {
namespace {

/// A histogram's cells alternate between its two parts.
void deal(std::span<const double> cells, std::span<PrintedColumn> parts) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    parts[i % parts.size()].cells.push_back(cells[i]);
  }
}

}  // namespace

Table::Column::Column(const ColumnSpec& spec)
    : buffer{},
      heading(spec.heading),
      aggregate(spec.aggregate),
      rank(spec.percentile_rank),
      round(aggregate, rank),
      across(spec.across.begin(), spec.across.end()) {
  for (std::string& label : aggregate_labels(aggregate, rank, spec.rank_is_decimal)) {
    parts.push_back({.heading = heading, .label = std::move(label)});
  }
  if (spec.is_watched) {
    watched.emplace();
  }
}

void Table::refuse_change(const ColumnSpec& spec) const {
  const Column& column = *columns_[spec.id];
  if (spec.heading != column.heading) {
    throw ColumnError(spec.id, "a column's heading cannot change within a table, but " + in_quotes(column.heading) +
                                   " became " + in_quotes(spec.heading));
  }
  refuse_new_rank(spec, column.rank);
}

void refuse_new_rank(const ColumnSpec& spec, double first_rank) {
  throw ColumnError(spec.id, "the percentile rank of column " + in_quotes(spec.heading) +
                                 " cannot change within a table, but " + values::format_number(first_rank) +
                                 " became " + values::format_number(spec.percentile_rank));
}

void Table::add_after_making_room(const ColumnSpec& spec, double value) {
  if (spec.id >= columns_.size()) {
    columns_.resize(std::size_t{spec.id} + 1);
  }
  if (!columns_[spec.id]) {
    columns_[spec.id] = std::make_unique<Column>(spec);
  }
  Column& column = *columns_[spec.id];
  empty_buffer(column);
  column.buffer.try_add(value);
}

void Table::empty_buffer(Column& column) {
  const std::span<const double> values(column.buffer.values, std::exchange(column.buffer.buffered, 0));
  warn_unless_finite(column, values);
  column.round.add(values);
  if (column.watched) {
    column.watched->add(values);
  }
}

void Table::warn_unless_finite(Column& column, std::span<const double> values) {
  // Adding up is a third of the work of testing each, and no sum with an infinity or a NaN in it is finite.
  if (column.warned || std::isfinite(std::reduce(values.begin(), values.end()))) {
    return;
  }
  const auto odd = std::ranges::find_if(values, [](double value) { return !std::isfinite(value); });
  if (odd != values.end()) {
    column.warned = true;
    warnings_.push_back("column " + in_quotes(column.heading) + " has the value " + values::format_number(*odd) +
                        ", which is not a finite number");
  }
}

std::optional<ColumnError> Table::compute_aggregates() {
  std::optional<ColumnError> failure;
  for (std::uint32_t id = 0; id < columns_.size(); ++id) {
    if (!columns_[id]) {
      continue;
    }
    Column& column = *columns_[id];
    empty_buffer(column);
    if (column.round.empty()) {
      continue;
    }
    try {
      const std::vector<double> cells = std::exchange(column.round, {column.aggregate, column.rank}).cells();
      warn_unless_finite(column, cells);
      deal(cells, column.parts);
    } catch (const Error& error) {
      if (!failure) {
        failure.emplace(id, "in column " + in_quotes(column.heading) + ", " + error.what());
      }
    }
  }
  return failure;
}

std::vector<const PrintedColumn*> Table::printed() const {
  std::vector<const PrintedColumn*> parts;
  for (const auto& column : columns_) {
    for (std::size_t i = 0; column && i < column->parts.size(); ++i) {
      parts.push_back(&column->parts[i]);
    }
    for (std::size_t i = 0; column && i < column->extras.size(); ++i) {
      parts.push_back(&column->extras[i]);
    }
  }
  return parts;
}

std::vector<PrintedColumn> Table::preview() {
  std::vector<PrintedColumn> parts;
  for (const auto& column : columns_) {
    if (!column) {
      continue;
    }
    empty_buffer(*column);
    parts.insert(parts.end(), column->parts.begin(), column->parts.end());
    try {
      if (!column->round.empty()) {
        deal(column->round.cells(), std::span(parts).last(column->parts.size()));
      }
    } catch (const Error&) {
      continue;  // it is reported when the program computes this aggregate
    }
    parts.insert(parts.end(), column->extras.begin(), column->extras.end());
  }
  return parts;
}

std::vector<SharedColumn> Table::shared() const {
  std::vector<SharedColumn> shared;
  for (std::uint32_t id = 0; id < columns_.size(); ++id) {
    if (const Column* column = columns_[id].get(); column != nullptr && !column->across.empty()) {
      shared.push_back({id, column->heading, column->parts[0].label, column->across, column->parts[0].cells});
    }
  }
  return shared;
}

Vote Table::vote() {
  Vote least = kAbstention;
  for (const auto& column : columns_) {
    if (column && column->watched) {
      empty_buffer(*column);
      least = std::min(least, vote_on(column->watched->all()));
    }
  }
  return least;
}

void Table::forget_watched() {
  for (const auto& column : columns_) {
    if (column && column->watched) {
      empty_buffer(*column);
      column->watched.emplace();
    }
  }
}

std::vector<std::string> Table::take_warnings() { return std::exchange(warnings_, {}); }

}  // namespace parlance::log

#include "tools/calibrate/measurements.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "runtime/values/error.h"

namespace parlance::calibrate {
namespace {

using results::Log;

/// No size, count or time of a calibration comes near it, and as picoseconds it still fits an Int.
constexpr double kLargestCell = 1e10;

struct Row {
  const Log* log;
  std::vector<double> cells;
};

/// From every table that has all these columns.
std::vector<Row> rows_of(std::span<const Log> logs, std::initializer_list<std::string_view> headings) {
  std::vector<Row> rows;
  for (const Log& log : logs) {
    for (const results::Table& table : log.tables) {
      std::vector<const results::Column*> columns;
      for (const std::string_view heading : headings) {
        if (const auto found = std::ranges::find(table.columns, heading, &results::Column::heading);
            found != table.columns.end()) {
          columns.push_back(&*found);
        }
      }
      for (std::size_t index = 0; columns.size() == headings.size() && index < columns[0]->values.size(); ++index) {
        Row& row = rows.emplace_back(Row{&log});
        for (const results::Column* column : columns) {
          const double cell = index < column->values.size() ? column->values[index] : NAN;
          if (std::isnan(cell) || cell < 0 || cell > kLargestCell) {
            throw Error(
                fmt::format("{}: row {} of \"{}\" is missing or out of range", log.name, index + 1, column->heading));
          }
          row.cells.push_back(cell);
        }
      }
    }
  }
  if (rows.empty()) {
    throw Error(fmt::format("no log has the column \"{}\", so this is not a whole calibration", headings.end()[-1]));
  }
  return rows;
}

std::vector<double> column_of(const std::vector<Row>& rows, std::size_t index) {
  std::vector<double> cells(rows.size());
  std::ranges::transform(rows, cells.begin(), [&](const Row& row) { return row.cells[index]; });
  return cells;
}

/// From that column, which is of the default buffers, and the next.
Timed timed_of(const std::vector<Row>& launches, std::size_t index, Buffers buffers) {
  for (const Row& row : launches) {
    constexpr double kPicosecond = 1e-6;
    if (std::min(row.cells[index], row.cells[index + 1]) < kPicosecond) {
      throw Error(
          fmt::format("{}: messages of {} bytes took no time; is the clock too coarse?", row.log->name, row.cells[0]));
    }
  }
  const bool is_osu = buffers == Buffers::kOsu;
  const std::vector<double> values = column_of(launches, is_osu ? index + 1 : index);
  return {median(values), median(column_of(launches, is_osu ? index : index + 1)),
          (std::ranges::max(values) - std::ranges::min(values)) / median(values)};
}

std::vector<SizeTimes> read_sizes(std::span<const Log> logs, std::size_t launches, Buffers buffers) {
  std::map<Int, std::vector<Row>> by_size;
  for (Row& row :
       rows_of(logs, {"Bytes", "Held out", "Window", "One way, default buffers (us)", "One way, OSU buffers (us)",
                      "Window, default buffers (us)", "Window, OSU buffers (us)"})) {
    by_size[std::llround(row.cells[0])].push_back(std::move(row));
  }
  std::vector<SizeTimes> sizes;
  for (const auto& [size, rows] : by_size) {
    const std::vector<double>& first = rows[0].cells;
    const auto is_alike = [&](const Row& row) { return row.cells[1] == first[1] && row.cells[2] == first[2]; };
    if (rows.size() != launches || first[2] < 2 || !std::ranges::all_of(rows, is_alike)) {
      throw Error(fmt::format("{}: the logs disagree on the size {}, so they are not of one whole calibration",
                              rows[0].log->name, size));
    }
    sizes.push_back(
        {size, first[1] != 0, std::llround(first[2]), timed_of(rows, 3, buffers), timed_of(rows, 5, buffers)});
  }
  if (sizes[0].size != 0 || sizes[0].is_held_out || sizes.back().is_held_out ||
      std::ranges::none_of(sizes, &SizeTimes::is_held_out)) {
    throw Error("the logs lack some of the sizes of a calibration");
  }
  return sizes;
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::map<Int, double> read_pilot(std::span<const Log> logs) {
  std::map<Int, double> times;
  for (const Row& row : rows_of(logs, {"Bytes", "Send and reply (us)"})) {
    times[std::llround(row.cells[0])] = row.cells[1];
  }
  return times;
}

EagerBounds read_eager_bounds(std::span<const Log> logs) {
  const std::vector<Row> rows = rows_of(logs, {"Bytes", "Share of the lateness waited"});
  EagerBounds bounds;
  // Noise can make an eager send look as if it waited, but not the other way round.
  for (const Row& row : rows) {
    if (row.cells[1] < 0.5) {
      bounds.largest_eager = std::max<Int>(bounds.largest_eager, std::llround(row.cells[0]));
    }
  }
  for (const Row& row : rows) {
    if (const Int size = std::llround(row.cells[0]); size > bounds.largest_eager) {
      bounds.next_waiting = std::min(size, bounds.next_waiting.value_or(size));
    }
  }
  return bounds;
}

Measurements read_measurements(std::span<const Log> logs, Buffers buffers) {
  const std::vector<Row> overheads = rows_of(logs, {"Send overhead (us)", "Receive overhead (us)"});
  return {.send_overhead = median(column_of(overheads, 0)),
          .receive_overhead = median(column_of(overheads, 1)),
          .eager = read_eager_bounds(logs),
          .sizes = read_sizes(logs, overheads.size(), buffers),
          .launches = std::ssize(overheads)};
}

}  // namespace parlance::calibrate

#include "runtime/log/across.h"

#include <algorithm>
#include <cmath>

#include "runtime/log/aggregates.h"
#include "runtime/log/lines.h"
#include "runtime/log/table.h"

namespace parlance::log {
namespace {

void add_origin(PrintedColumn& column, Int processor, const HostOf& host_of) {
  if (column.origins.empty() || column.origins.back().processor != processor) {
    column.origins.push_back(
        {.first_row = column.cells.size() - 1, .processor = processor, .host = host_of(processor)});
  }
  ++column.origins.back().rows;
}

}  // namespace

std::string across_label(Across across) {
  return aggregate_labels(across.aggregate, across.percentile, true).front() + " across tasks";
}

void TablePool::Cells::add(Int processor, std::span<const double> cells) {
  if (!cells.empty()) {
    members.push_back({processor, values.size(), cells.size()});
    values.insert(values.end(), cells.begin(), cells.end());
  }
}

PrintedColumn TablePool::Cells::combine(Across across, const HostOf& host_of) const {
  const bool is_extreme = across.aggregate == Aggregate::kMinimum || across.aggregate == Aggregate::kMaximum;
  PrintedColumn column;
  std::vector<Member> left = members;
  std::vector<double> cells;
  for (std::size_t row = 0; !left.empty(); ++row) {
    cells.resize(left.size());
    std::ranges::transform(left, cells.begin(), [&](const Member& member) { return values[member.start + row]; });
    Accumulator accumulator(across.aggregate, across.percentile);
    accumulator.add(cells);
    const double result = column.cells.emplace_back(accumulator.cells().front());
    if (is_extreme && host_of) {
      const auto found = std::ranges::find_if(cells, [&](double cell) { return cell == result || std::isnan(cell); });
      add_origin(column, left[static_cast<std::size_t>(found - cells.begin())].processor, host_of);
    }
    std::erase_if(left, [&](const Member& member) { return member.rows == row + 1; });
  }
  return column;
}

void TablePool::add_column(Int processor, const SharedColumn& column) {
  const auto [place, is_first] = columns_.try_emplace(column.id);
  Column& pooled = place->second;
  if (is_first) {
    pooled = {.owner = processor,
              .heading = std::string(column.heading),
              .label = std::string(column.label),
              .across = {column.across.begin(), column.across.end()}};
  } else if (column.label != pooled.label) {
    throw ColumnError(column.id, "column " + in_quotes(pooled.heading) +
                                     " cannot be combined across tasks: it is the " + pooled.label + " on processor " +
                                     std::to_string(pooled.owner) + " but the " + std::string(column.label) +
                                     " on processor " + std::to_string(processor));
  }
  pooled.cells.add(processor, column.cells);
}

void TablePool::add_expected(Int processor, std::uint32_t id, std::span<const double> cells) {
  expected_[id].add(processor, cells);
}

std::vector<ExtraColumns> TablePool::extra_columns(const HostOf& host_of) const {
  std::vector<ExtraColumns> extras;
  for (const auto& [id, pooled] : columns_) {
    ExtraColumns& extra = extras.emplace_back(ExtraColumns{.id = id, .processor = pooled.owner});
    for (const Across across : pooled.across) {
      try {
        extra.columns.push_back(pooled.cells.combine(across, host_of));
      } catch (const Error& error) {
        throw ColumnError(id, "in column " + in_quotes(pooled.heading) + " across tasks, " + error.what());
      }
      extra.columns.back().heading = pooled.heading;
      extra.columns.back().label = across_label(across) + " of " + pooled.label;
    }
  }
  return extras;
}

References TablePool::references(std::span<const ExpectationSpec> specs) const {
  References references;
  for (const auto& [id, cells] : expected_) {
    try {
      references[id] = cells.combine(specs[id].across, nullptr).cells;
    } catch (const Error& error) {
      throw ErrorAt(specs[id].site, "in expectation " + in_quotes(specs[id].text) + " across tasks, " + error.what());
    }
  }
  return references;
}

}  // namespace parlance::log

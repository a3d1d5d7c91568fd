#include "backends/interpret/command/assessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/log/lines.h"

namespace parlance::interpret {
namespace {

// With what they hold on the heap, but for the values that a statistic keeps.
constexpr double kBytesForColumn = 400;
constexpr double kBytesForExpectation = 850;

}  // namespace

bool needs_assessing(const ir::Program& program) {
  return !program.expectations.empty() || std::ranges::any_of(program.sentences, &ir::Sentence::looks_across_tasks);
}

Assessor::Assessor(const ir::Program& program, Int tasks, Int tasks_per_node)
    : host_of_([tasks_per_node](Int processor) { return fmt::format("node {}", processor / tasks_per_node); }),
      budget_(tasks) {
  variable_names_.reserve(program.expectations.size());
  for (const ir::Expectation& expectation : program.expectations) {
    std::vector<std::string_view>& names = variable_names_.emplace_back();
    for (const ir::VariableId id : expectation.variables) {
      names.emplace_back(program.variables[id].name);
    }
    specs_.push_back({.site = expectation.site,
                      .position = program.sites[expectation.site],
                      .text = expectation.text,
                      .aggregate = expectation.aggregate,
                      .test = expectation.test,
                      .looks_across = expectation.across.has_value(),
                      .across = expectation.across.value_or(Across()),
                      .variables = names});
  }
  account_for(static_cast<double>(tasks) * sizeof(Sheet));
  sheets_.reserve(static_cast<std::size_t>(tasks));
  for (Int processor = 0; processor < tasks; ++processor) {
    sheets_.push_back({.judge = log::Judge(specs_)});
  }
}

void Assessor::account_for(double bytes) { budget_.require(bytes_ += bytes, "statistics and expectations"); }

Assessor::Column& Assessor::add_column(Int processor, const log::ColumnSpec& spec) {
  account_for(kBytesForColumn);
  if (const auto known = headings_.find(spec.id); known == headings_.end() || processor < known->second.processor) {
    headings_[spec.id] = {processor, std::string(spec.heading), spec.aggregate, spec.rank_is_decimal,
                          std::vector(spec.across.begin(), spec.across.end())};
  }
  return sheet(processor).columns.emplace_back(
      Column{.id = spec.id, .rank = spec.percentile_rank, .round = {spec.aggregate, spec.percentile_rank}});
}

void Assessor::log(Int processor, const log::ColumnSpec& spec, double value) {
  std::vector<Column>& columns = sheet(processor).columns;
  const auto found = std::ranges::find(columns, spec.id, &Column::id);
  Column& column = found != columns.end() ? *found : add_column(processor, spec);
  if (spec.percentile_rank != column.rank && !std::isnan(column.rank)) {
    log::refuse_new_rank(spec, column.rank);
  }
  column.round.add({&value, 1});
}

void Assessor::expect(Int processor, std::uint32_t id, const log::Observation& observation) {
  log::Judge& judge = sheet(processor).judge;
  if (!judge.has_reached(id)) {
    account_for(kBytesForExpectation);
  }
  judge.gather(id, observation);
}

void Assessor::compute_aggregates(Int processor) {
  for (Column& column : sheet(processor).columns) {
    if (column.round.empty()) {
      continue;
    }
    const Heading& heading = headings_.at(column.id);
    try {
      const std::vector<double> cells = std::exchange(column.round, {heading.aggregate, column.rank}).cells();
      column.cells.insert(column.cells.end(), cells.begin(), cells.end());
    } catch (const Error& error) {
      throw log::ColumnError(column.id, fmt::format("in column {}, {}", log::in_quotes(heading.text), error.what()));
    }
  }
  sheet(processor).judge.compute_aggregates();
}

std::string Assessor::label_of(const Column& column) const {
  const Heading& heading = headings_.at(column.id);
  return log::aggregate_labels(heading.aggregate, column.rank, heading.rank_is_decimal).front();
}

log::TablePool Assessor::pool_cells() const {
  std::vector<std::uint32_t> compared;
  for (std::uint32_t id = 0; id < specs_.size(); ++id) {
    if (specs_[id].looks_across) {
      compared.push_back(id);
    }
  }
  log::TablePool pool;
  for (Int processor = 0; processor < std::ssize(sheets_); ++processor) {
    for (const Column& column : sheet(processor).columns) {
      const Heading& heading = headings_.at(column.id);
      pool.add_column(processor, {column.id, heading.text, label_of(column), heading.across, column.cells});
    }
    for (const std::uint32_t id : compared) {
      pool.add_expected(processor, id, sheet(processor).judge.waiting_cells(id));
    }
  }
  return pool;
}

std::vector<Assessor::Combined> Assessor::end_shared_table() {
  for (Int processor = 0; processor < std::ssize(sheets_); ++processor) {
    compute_aggregates(processor);
  }
  const log::TablePool pool = pool_cells();
  const log::References references = pool.references(specs_);
  std::vector<Combined> combined;
  for (log::ExtraColumns& extras : pool.extra_columns(host_of_)) {
    const Column& own = *std::ranges::find(sheet(extras.processor).columns, extras.id, &Column::id);
    combined.push_back({{headings_.at(own.id).text, label_of(own), own.cells}, std::move(extras)});
  }
  for (Int processor = 0; processor < std::ssize(sheets_); ++processor) {
    sheet(processor).judge.judge_across(references);
    bytes_ -= kBytesForColumn * static_cast<double>(std::exchange(sheet(processor).columns, {}).size());
  }
  headings_.clear();
  return combined;
}

std::vector<log::Verdict> Assessor::verdicts() const {
  std::vector<log::Verdict> verdicts = log::blank_verdicts(specs_);
  for (Int processor = 0; processor < std::ssize(sheets_); ++processor) {
    sheet(processor).judge.add_to(verdicts, processor, host_of_);
  }
  return verdicts;
}

std::vector<log::Verdict> Assessor::verdicts_of(Int processor) const {
  std::vector<log::Verdict> verdicts = log::blank_verdicts(specs_);
  sheet(processor).judge.add_to(verdicts, processor, host_of_);
  return verdicts;
}

}  // namespace parlance::interpret

#include "backends/interpret/schedule/performer.h"

#include <algorithm>

#include "compiler/ir/walk.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/overloaded.h"
#include "runtime/values/text.h"

namespace parlance::interpret {

Performer::Performer(const ir::Program& program, const Setup& setup)
    : program_(program),
      setup_(setup),
      files_(values::DataFiles::Reading::kAfresh, [this](const std::string& text) { setup_.scribe->warn(text); }),
      scope_(program, setup.tasks, files_) {}

void Performer::perform(const Action& action, Int processor, Int task, const Counts& counts, double elapsed_usecs) {
  const auto* logs = std::get_if<ir::Log>(&action.statement->node);
  const bool keeps = logs == nullptr || setup_.scribe->keeps_log_of(processor);
  // Random numbers are drawn all the same, or what the task prints later would depend on whose logs are kept.
  if (!keeps && !action.draws) {
    return;
  }
  for (const auto& [id, value] : action.captured) {
    scope_.bind(id, value);
  }
  scope_.mapping = action.mapping;
  scope_.elapsed_usecs = elapsed_usecs;
  // In the order of Counter. No data moves, so there are no bit errors.
  scope_.counters = {0,
                     counts.bytes_sent,
                     counts.bytes_received,
                     values::add(counts.bytes_sent, counts.bytes_received),
                     counts.messages_sent,
                     counts.messages_received,
                     counts.messages_sent + counts.messages_received,
                     0};
  for (auto next = static_cast<Int>(random_.size()); action.draws && next <= processor; ++next) {
    random_.emplace_back(setup_.seed, values::Purpose::kRunning, next);
  }
  scope_.random = action.draws ? &random_[static_cast<std::size_t>(processor)] : nullptr;
  if (logs != nullptr) {
    scope_.bind(logs->tasks.variable, task);
    log(*logs, processor, keeps);
  } else {
    const auto& outputs = std::get<ir::Output>(action.statement->node);
    scope_.bind(outputs.tasks.variable, task);
    output(outputs, processor);
  }
}

void Performer::output(const ir::Output& output, Int processor) {
  line_.clear();
  for (const ir::Item& item : output.items) {
    std::visit(Overloaded{[&](const std::string& text) { line_ += text; },
                          [&](const ir::LogValue& value) { line_ += setup_.scribe->value_of(processor, value.key); },
                          [&](const ir::Expression& value) { line_ += values::format_number(scope_.real(value)); }},
               item);
  }
  setup_.scribe->output(line_);
}

void Performer::log(const ir::Log& log, Int processor, bool keeps) {
  for (const ir::Column& column : log.columns) {
    const double percentile = column.percentile ? scope_.real(*column.percentile) : 0;
    const double value = scope_.real(column.value);
    if (!keeps) {
      continue;
    }
    const auto* heading = std::get_if<std::string>(&column.heading);
    if (heading == nullptr) {
      line_ = setup_.scribe->value_of(processor, std::get<ir::LogValue>(column.heading).key);
    }
    setup_.scribe->log(processor, {column.id, column.aggregate, heading != nullptr ? *heading : line_, percentile},
                       value);
  }
}

void Performer::aggregate(Int processor, SiteId site, bool ends_table) {
  if (setup_.scribe == nullptr || !setup_.scribe->keeps_log_of(processor)) {
    return;
  }
  try {
    ends_table ? setup_.scribe->end_table(processor) : setup_.scribe->compute_aggregates(processor);
  } catch (const log::ColumnError& error) {
    throw ErrorAt(site_of_column(site, error.column_id()), error.what());
  }
}

SiteId Performer::site_of_column(SiteId neighbour, std::uint32_t column) const {
  for (const ir::Sentence& sentence : program_.sentences) {
    bool is_the_sentence = sentence.site == neighbour;
    SiteId found = neighbour;
    ir::for_each_statement(sentence.body, [&](const ir::Statement& statement) {
      is_the_sentence = is_the_sentence || statement.site == neighbour;
      const auto* logs = std::get_if<ir::Log>(&statement.node);
      if (logs != nullptr && std::ranges::count(logs->columns, column, &ir::Column::id) > 0) {
        found = statement.site;
      }
    });
    if (is_the_sentence) {
      return found;
    }
  }
  return neighbour;
}

}  // namespace parlance::interpret

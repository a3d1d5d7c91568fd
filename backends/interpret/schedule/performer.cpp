#include "backends/interpret/schedule/performer.h"

#include <algorithm>

#include "backends/api/decimal_rank.h"
#include "compiler/ir/walk.h"
#include "runtime/log/until.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/overloaded.h"
#include "runtime/values/text.h"

namespace parlance::interpret {

Performer::Performer(const ir::Program& program, const Setup& setup)
    : program_(program),
      setup_(setup),
      files_(values::DataFiles::Reading::kAfresh, [this](const std::string& text) { setup_.warn(text); }),
      scope_(program, setup.tasks, files_, setup.tasks_per_node),
      gate_(setup.tasks) {}

void Performer::perform(const Action& action, Int processor, Int task, const Counts& counts, double elapsed_usecs) {
  const auto* logs = std::get_if<ir::Log>(&action.statement->node);
  const auto* expects = std::get_if<ir::Expect>(&action.statement->node);
  const bool keeps = setup_.scribe != nullptr && (logs != nullptr ? setup_.scribe->keeps_log_of(processor)
                                                                  : expects == nullptr || setup_.scribe->judges());
  // Random numbers are drawn all the same, or what the task prints later would depend on whose logs are kept.
  if (!keeps && !action.draws && !action.is_watched) {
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
  } else if (expects != nullptr) {
    scope_.bind(expects->tasks.variable, task);
    expect(*expects, processor, keeps);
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
                          [&](const ir::LogValue& value) {
                            line_ += setup_.scribe != nullptr ? setup_.scribe->value_of(processor, value.key) : "";
                          },
                          [&](const ir::Expression& value) { line_ += values::format_number(scope_.real(value)); }},
               item);
  }
  if (setup_.scribe != nullptr) {
    setup_.scribe->output(line_);
  }
}

void Performer::log(const ir::Log& log, Int processor, bool keeps) {
  for (const ir::Column& column : log.columns) {
    const double percentile = column.percentile ? scope_.real(*column.percentile) : 0;
    const double value = scope_.real(column.value);
    if (column.is_watched) {
      watched_.try_emplace(column.id, setup_.tasks).first->second[static_cast<std::size_t>(processor)].push_back(value);
    }
    if (!keeps) {
      continue;
    }
    const auto* heading = std::get_if<std::string>(&column.heading);
    if (heading == nullptr) {
      line_ = setup_.scribe->value_of(processor, std::get<ir::LogValue>(column.heading).key);
    }
    const log::ColumnSpec spec{.id = column.id,
                               .aggregate = column.aggregate,
                               .heading = heading != nullptr ? *heading : line_,
                               .percentile_rank = percentile,
                               .across = column.across,
                               .rank_is_decimal = backends::has_decimal_rank(column)};
    if (gate_.is_ahead(processor)) [[unlikely]] {
      gate_.hold(processor, [this, processor, copy = spec, value, text = std::string(spec.heading)]() mutable {
        copy.heading = text;
        setup_.scribe->log(processor, copy, value);
      });
    } else {
      setup_.scribe->log(processor, spec, value);
    }
  }
}

void Performer::expect(const ir::Expect& expect, Int processor, bool judges) {
  log::Observation observation;
  observation.percentile_rank = expect.percentile ? scope_.real(*expect.percentile) : 0;
  observation.value = scope_.real(expect.value);
  observation.tolerance = expect.tolerance ? scope_.real(*expect.tolerance) : 0;
  observation.bound = scope_.real(expect.bound);
  if (!judges) {
    return;
  }
  variables_.clear();
  for (const ir::VariableId id : expect.variables) {
    variables_.push_back(scope_.variables[id]);
  }
  if (gate_.is_ahead(processor)) [[unlikely]] {
    gate_.hold(processor, [this, processor, id = expect.id, observation, variables = variables_]() mutable {
      observation.variables = variables;
      setup_.scribe->expect(processor, id, observation);
    });
  } else {
    observation.variables = variables_;
    setup_.scribe->expect(processor, expect.id, observation);
  }
}

void Performer::aggregate(Int processor, SiteId site, bool ends_table) {
  if (setup_.scribe == nullptr || !setup_.scribe->keeps_log_of(processor)) {
    return;
  }
  const auto close = [this, processor, site, ends_table] {
    close_columns(
        site, [&] { ends_table ? setup_.scribe->end_table(processor) : setup_.scribe->compute_aggregates(processor); });
  };
  gate_.is_ahead(processor) ? gate_.hold(processor, close) : close();
}

void Performer::pass_shared_table(Int processor, SiteId site) {
  if (setup_.scribe != nullptr) {
    gate_.pass(processor, [&] { close_columns(site, [&] { setup_.scribe->end_shared_table(); }); });
  }
}

Int Performer::test(Watch& watch, SiteId site, bool is_suppressed) {
  log::Vote least = log::kAbstention;
  for (const auto& entry : watched_) {
    for (const std::vector<double>& values : entry.second) {
      least = std::min(least, log::vote_on(values));
    }
  }
  const Int done = watch.iterations = log::next_test(watch.iterations, watch.limit);
  if (done < watch.limit && !log::ends_loop(least, watch.percent)) {
    return log::next_test(done, watch.limit) - done;
  }
  watch.iterations = 0;
  watched_.clear();
  if (setup_.scribe != nullptr && !is_suppressed) {
    setup_.scribe->end_until({site, program_.sites[site], watch.loop->heading, watch.percent, done, least});
  }
  return 0;
}

void Performer::close_columns(SiteId site, const std::function<void()>& closing) const {
  try {
    closing();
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

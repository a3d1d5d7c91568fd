#include "compiler/ir/lower_actions.h"

#include <algorithm>
#include <unordered_set>

#include "compiler/analysis/literals.h"
#include "compiler/ir/vocabulary.h"
#include "runtime/values/overloaded.h"

namespace parlance::ir {
namespace {

using syntax::TokenType;

Aggregate aggregate_without_statistic(const std::optional<syntax::Token>& opening) {
  if (!opening || opening->type == TokenType::kEach) {
    return Aggregate::kAllData;
  }
  return opening->type == TokenType::kThe ? Aggregate::kOnlyValue : Aggregate::kHistogram;
}

}  // namespace

void ActionLowerer::lower(const syntax::Simple& simple, Statement& statement) {
  site_ = statement.site;
  statement.node =
      std::visit([&](const auto& action) { return this->lower(lower(simple.subject), action); }, simple.action);
  std::visit(
      [&](auto& node) {
        if constexpr (requires { node.group_key; }) {
          node.group_key = expressions_.lower_if_any(simple.group_key);
        }
      },
      statement.node);
}

Tasks ActionLowerer::lower(const syntax::Tasks& tasks) {
  using Written = syntax::Tasks;
  return std::visit(
      Overloaded{
          [&](const Written::All& all) {
            return Tasks{AllTasks{}, all.variable ? std::optional(expressions_.bound_by(*all.variable)) : std::nullopt};
          },
          [](const Written::AllOther&) { return Tasks{OtherTasks{}}; },
          [&](const Written::Group& group) {
            return Tasks{GroupMembers{std::get<analysis::VariableId>(resolution_.uses.at(&group.name))},
                         expressions_.bound_by(group.name)};
          },
          [&](const Written::SuchThat& such) {
            return Tasks{TasksSuchThat{expressions_.lower(*such.condition)}, expressions_.bound_by(such.variable)};
          },
          [&](const Written::Listed& listed) { return Tasks{ListedTasks{expressions_.lower(listed.ranges)}}; },
          [&](const Written::One& one) { return Tasks{OneTask{expressions_.lower(*one.number)}}; },
      },
      tasks.node);
}

template <typename Result>
Result ActionLowerer::lower_phrase(const syntax::Phrase& phrase) {
  if (!phrase.is_lookup) {
    return phrase.string.value;
  }
  program_.writes_logs = true;
  return LogValue{phrase.string.value};
}

std::vector<Item> ActionLowerer::lower(const std::vector<syntax::Item>& items) {
  std::vector<Item> lowered;
  lowered.reserve(items.size());
  for (const syntax::Item& item : items) {
    const auto* phrase = std::get_if<syntax::Phrase>(&item);
    lowered.push_back(phrase != nullptr ? lower_phrase<Item>(*phrase)
                                        : expressions_.lower(std::get<syntax::Expression>(item)));
  }
  return lowered;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Output& output) {
  return Output{std::move(subject), lower(output.items)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Execute& execute) {
  return Execute{std::move(subject), lower(execute.items)};
}

Across ActionLowerer::across(const syntax::Statistic& statistic) {
  table_.looks_across_tasks = true;
  return {vocabulary::aggregate(statistic.word),
          statistic.rank ? analysis::fold(analysis::unwrap(*statistic.rank))->real : 0};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Log& log) {
  program_.writes_logs = true;
  Log lowered{.tasks = std::move(subject)};
  for (const syntax::Column& written : log.columns) {
    const syntax::Measure& measure = written.measure;
    const std::string* watched = enclosure_.watched_heading;
    Column column{
        .aggregate = aggregate_without_statistic(measure.opening),
        .value = expressions_.lower(measure.value),
        .heading = lower_phrase<Text>(written.heading),
        .is_watched = watched != nullptr && !written.heading.is_lookup && written.heading.string.value == *watched};
    for (const syntax::Statistic& statistic : written.across) {
      column.across.push_back(across(statistic));
    }
    for (std::size_t i = 0; i < std::max<std::size_t>(measure.statistics.size(), 1); ++i) {
      column.id = table_.column_count++;
      if (!measure.statistics.empty()) {
        column.aggregate = vocabulary::aggregate(measure.statistics[i].word);
        column.percentile = expressions_.lower_if_any(measure.statistics[i].rank);
      }
      lowered.columns.push_back(column);
      column.is_watched = false;  // the others have the same values
    }
  }
  return lowered;
}

std::vector<VariableId> ActionLowerer::visible_variables(const Tasks& subject) const {
  std::vector<VariableId> variables = enclosure_.variables;
  if (subject.variable) {
    variables.push_back(*subject.variable);
  }
  std::unordered_set<std::string_view> inner_names;
  std::ranges::reverse(variables);
  std::erase_if(variables, [&](VariableId id) { return !inner_names.insert(program_.variables[id].name).second; });
  std::ranges::reverse(variables);
  return variables;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Expect& expect) {
  program_.writes_logs = table_.has_expectations = true;
  const syntax::Measure& measure = expect.measure;
  const syntax::Statistic* statistic = measure.statistics.empty() ? nullptr : &measure.statistics.front();
  const Expectation& fixed = program_.expectations.emplace_back(
      Expectation{.site = site_,
                  .text = expect.text ? expect.text->value : expect.wording,
                  .aggregate = statistic != nullptr ? vocabulary::aggregate(statistic->word)
                                                    : aggregate_without_statistic(measure.opening),
                  .test = expect.test,
                  .across = expect.across ? std::optional(across(*expect.across)) : std::nullopt,
                  .variables = visible_variables(subject)});
  return Expect{.tasks = std::move(subject),
                .id = static_cast<std::uint32_t>(program_.expectations.size() - 1),
                .percentile = statistic != nullptr ? expressions_.lower_if_any(statistic->rank) : std::nullopt,
                .value = expressions_.lower(measure.value),
                .bound = expect.bound ? expressions_.lower(*expect.bound) : literal(100),
                .tolerance = expressions_.lower_if_any(expect.tolerance),
                .variables = fixed.variables};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::FixedAction& action) {
  switch (action.verb.type) {
    case TokenType::kResets: return ChangeCounters{std::move(subject), CounterChange::kReset};
    case TokenType::kStores: return ChangeCounters{std::move(subject), CounterChange::kStore};
    case TokenType::kRestores: return ChangeCounters{std::move(subject), CounterChange::kRestore};
    default: program_.writes_logs = true; return ComputeAggregates{std::move(subject)};
  }
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Delay& delay) {
  return Delay{std::move(subject), delay.verb.type == TokenType::kSleeps, expressions_.duration(delay.duration)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::TouchRegion& touch) {
  TouchRegion lowered{.tasks = std::move(subject),
                      .region_bytes = touch.size ? expressions_.bytes(*touch.size) : literal(0),
                      .item_bytes = bytes_in(touch.items ? touch.items->unit.type : TokenType::kWord),
                      .items = touch.items ? expressions_.lower_if_any(touch.items->amount) : std::nullopt,
                      .times = touch.times ? expressions_.lower(*touch.times) : literal(1)};
  if (touch.random_stride) {
    program_.uses_randomness = true;
  } else {
    lowered.stride_bytes = touch.stride ? expressions_.bytes(*touch.stride) : lowered.item_bytes;
  }
  return lowered;
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::TouchBuffers& touch) {
  const BufferChoice choice = touch.all      ? BufferChoice::kAll
                              : touch.number ? BufferChoice::kNumbered
                                             : BufferChoice::kCurrent;
  return TouchBuffers{std::move(subject), choice, expressions_.lower_if_any(touch.number)};
}

ActionLowerer::Node ActionLowerer::lower(Tasks subject, const syntax::Assign& assign) {
  program_.uses_randomness = program_.uses_randomness || !assign.processor;
  return Assign{std::move(subject), expressions_.lower_if_any(assign.processor)};
}

}  // namespace parlance::ir

#include "compiler/syntax/tree_reader.h"

namespace parlance::syntax {

Item TreeReader::read(Rules::ItemContext* rule) {
  if (auto* phrase = rule->phrase()) {
    return read(phrase);
  }
  return read(rule->value());
}

Phrase TreeReader::read(Rules::PhraseContext* rule) { return {span(rule), rule->THE() != nullptr, string(rule->stop)}; }

Column TreeReader::read(Rules::ColumnContext* rule) {
  return {span(rule), read(rule->measure()), read(rule->phrase()), read_all(rule->across)};
}

Expect TreeReader::read(Rules::ExpectContext* rule) {
  auto* goal = rule->goal();
  Expect expect{.measure = read(rule->measure()),
                .test = goal->UNDER() != nullptr   ? Test::kBelow
                        : goal->OVER() != nullptr  ? Test::kAbove
                        : goal->MOST() != nullptr  ? Test::kAtMost
                        : goal->LEAST() != nullptr ? Test::kAtLeast
                                                   : Test::kWithin,
                .tolerance = box(goal->value()),
                .bound = box(rule->limit()->value()),
                .across = read_if_any(rule->limit()->statistic())};
  if (rule->STRING() != nullptr) {
    expect.text = string(rule->stop);
  }
  for (std::size_t i = rule->measure()->start->getTokenIndex(); i <= rule->limit()->stop->getTokenIndex(); ++i) {
    const bool follows_blank = !expect.wording.empty() && tokens_[i - 1].span.end != tokens_[i].span.begin;
    expect.wording.append(follows_blank ? " " : "").append(file_.text(tokens_[i].span));
  }
  return expect;
}

Measure TreeReader::read(Rules::MeasureContext* rule) {
  auto* summary = rule->summary();
  Measure measure{.value = read(summary == nullptr ? rule->logged : summary->value())};
  if (rule->logged == nullptr || rule->start != rule->logged->start) {
    measure.opening = token(rule->start);
  }
  if (summary != nullptr) {
    measure.statistics = read_all(summary->statistics);
    measure.statistics.insert(measure.statistics.begin(), rule->percentile == nullptr
                                                              ? read(rule->namedStatistic())
                                                              : Statistic{span(rule->logged->start, rule->percentile),
                                                                          TokenType::kPercentile, box(rule->logged)});
  }
  return measure;
}

Statistic TreeReader::read(Rules::StatisticContext* rule) {
  if (auto* rank = rule->value()) {
    return {span(rule), TokenType::kPercentile, box(rank)};
  }
  return read(rule->namedStatistic());
}

Statistic TreeReader::read(Rules::NamedStatisticContext* rule) {
  return {span(rule), rule->ABSOLUTE() != nullptr ? TokenType::kAbsolute : token(rule->start).type};
}

}  // namespace parlance::syntax

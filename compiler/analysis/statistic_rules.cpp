#include "compiler/analysis/statistic_rules.h"

#include "compiler/analysis/literals.h"

namespace parlance::analysis {
namespace {

bool is_histogram(const syntax::Measure& measure) {
  return measure.opening && measure.opening->type == syntax::TokenType::kA;
}

void check_across(const syntax::Statistic& statistic, source::Reporter& reporter) {
  if (statistic.word == syntax::TokenType::kFinal) {
    reporter.report(source::kBadStatistic, statistic.span, "tasks run side by side, so none has the final value")
        .fix("write 'maximum' for the slowest");
  }
  if (!statistic.rank) {
    return;
  }
  const std::optional<Constant> rank = fold(unwrap(*statistic.rank));
  if (!rank || rank->real < 0 || rank->real > 100) {
    reporter
        .report(source::kBadStatistic, statistic.rank->span,
                "the rank of a percentile across tasks must be written as a number from 0 to 100")
        .fix("write something like 'the 99th percentile across tasks'");
  }
}

}  // namespace

void check_rules(const syntax::Column& column, source::Reporter& reporter) {
  if (is_histogram(column.measure) && !column.across.empty()) {
    reporter
        .report(source::kBadStatistic, column.across.front().span,
                "a histogram cannot be combined across tasks, since each task has other rows")
        .fix("log a statistic such as 'the median' in another column, and combine that");
  }
  for (const syntax::Statistic& statistic : column.across) {
    check_across(statistic, reporter);
  }
}

void check_rules(const syntax::Expect& expect, source::Reporter& reporter) {
  if (is_histogram(expect.measure)) {
    reporter.report(source::kBadStatistic, expect.measure.opening->span, "a histogram cannot be compared with a bound")
        .fix("write a statistic such as 'the 99th percentile of'");
  } else if (expect.measure.statistics.size() > 1) {
    reporter.report(source::kBadStatistic, expect.measure.statistics[1].span, "an expectation judges one statistic")
        .fix("write one 'expects' for each");
  }
  if (expect.across) {
    check_across(*expect.across, reporter);
  }
}

}  // namespace parlance::analysis

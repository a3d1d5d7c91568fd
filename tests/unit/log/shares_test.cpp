#include <array>
#include <cmath>

#include "runtime/log/verdict_text.h"
#include "tests/unit/log/log_fixture.h"
#include "tools/results/assessment.h"

namespace parlance::log {
namespace {

using enum Aggregate;
using testing::ElementsAre;
using testing::HasSubstr;
using Comparing = parlance::Test;

constexpr std::array<Across, 2> kMaximumAndMean{{{kMaximum}, {kMean}}};
constexpr std::array<std::string_view, 1> kVariables{"round"};

/// Several processors, which hand each other shares as a job does.
class Shares : public LogTest {
 public:
  void start(Int processors, const std::vector<ExpectationSpec>& expectations = {}) {
    run.expectations = specs = expectations;
    for (Int processor = 0; processor < processors; ++processor) {
      logs.push_back(open(processor));
    }
  }

  std::vector<std::string> share(auto make) {
    std::vector<std::string> shares;
    shares.reserve(logs.size());
    for (ProcessorLog& log : logs) {
      shares.push_back((log.*make)());
    }
    return shares;
  }

  void end_table() {
    const std::string combined = logs[0].combine_tables(share(&ProcessorLog::share_table));
    std::ranges::for_each(logs, [&](ProcessorLog& log) { log.end_shared_table(combined); });
  }

  /// The verdicts as the last processor's log has them.
  std::vector<Verdict> finish() {
    const std::string combined = logs[0].combine_verdicts(share(&ProcessorLog::share_verdicts));
    for (ProcessorLog& log : logs) {
      has_passed = log.take_verdicts(combined);
      log.finish();
    }
    return log_of(logs.size() - 1).verdicts;
  }

  void expect(std::size_t processor, double value, double bound, Int round, double tolerance = 0) {
    logs[processor].expect(0, {.value = value, .bound = bound, .tolerance = tolerance, .variables = {&round, 1}});
  }

  [[nodiscard]] results::Log log_of(std::size_t processor) const { return results::read_log(logs[processor].path()); }

  std::vector<ExpectationSpec> specs;
  std::vector<ProcessorLog> logs;
  bool has_passed = false;
};

TEST_F(Shares, CombineEachRowOverTheProcessorsThatHaveIt) {
  start(4);
  const std::vector<std::vector<double>> cells{{}, {1}, {3, 4, 5}, {2, 8}};
  for (std::size_t processor = 0; processor < cells.size(); ++processor) {
    logs[processor].add({1, kFinal, "after"}, 9);
    for (const double cell : cells[processor]) {
      logs[processor].add({.heading = "x", .across = kMaximumAndMean}, cell);
    }
  }
  end_table();
  // The log is as a kill would leave it.
  EXPECT_THAT(log_of(1).tables[0].columns[1].values, ElementsAre(3, 8, 5));
  finish();
  const std::vector<results::Column> columns = log_of(1).tables[0].columns;
  ASSERT_EQ(columns.size(), 4);
  EXPECT_EQ(columns[1].aggregate, "maximum across tasks of all data");
  EXPECT_THAT(columns[1].origins,
              ElementsAre(Origin{0, 1, 2, host_name()}, Origin{1, 1, 3, host_name()}, Origin{2, 1, 2, host_name()}));
  EXPECT_THAT(columns[2].values, ElementsAre(2, 6, 5));
  EXPECT_TRUE(columns[2].origins.empty());
  EXPECT_EQ(columns[3].heading, "after");
  EXPECT_EQ(log_of(0).tables[0].columns.size(), 1);
  EXPECT_EQ(log_of(2).tables[0].columns.size(), 2);
}

TEST_F(Shares, LeaveOwnCellsInTheFileWhileOthersAreAwaitedAndNoExtrasAfterAnError) {
  start(1);
  logs[0].add({.aggregate = kSum, .heading = "x", .across = kMaximumAndMean}, 4);
  EXPECT_FALSE(logs[0].share_table().empty());
  EXPECT_EQ(data(), "\"x\"\n\"(sum)\"\n4\n");
  logs[0].finish("a peer was lost");
  EXPECT_EQ(data(), "\"x\"\n\"(sum)\"\n4\n");
}

TEST_F(Shares, RefuseToCombineDifferentPercentiles) {
  start(2);
  logs[0].add({0, kPercentile, "x", 99.9, kMaximumAndMean, false, true}, 1);
  logs[1].add({0, kPercentile, "x", 99.5, kMaximumAndMean, false, true}, 1);
  EXPECT_THAT([&] { end_table(); }, fails_with("the 99.9th percentile on processor 0 but the 99.5th percentile on"));
}

TEST(Comparisons, AreStrictOnlyWhereTheWordsSaySoAndNeverHoldOfNan) {
  for (const auto& [test, below, equal, above] : {std::tuple{Comparing::kBelow, true, false, false},
                                                  {Comparing::kAtMost, true, true, false},
                                                  {Comparing::kAbove, false, false, true},
                                                  {Comparing::kAtLeast, false, true, true},
                                                  {Comparing::kWithin, false, true, false}}) {
    EXPECT_EQ(std::tuple(holds(test, {1, 2}), holds(test, {2, 2}), holds(test, {3, 2})), std::tie(below, equal, above));
    EXPECT_FALSE(holds(test, {std::nan(""), 2, 1000}));
    EXPECT_FALSE(holds(test, {2, std::nan(""), 1000}));
  }
  EXPECT_TRUE(holds(Comparing::kWithin, {1.1, 1, 10}));
  EXPECT_TRUE(holds(Comparing::kWithin, {-90, -100, 10}));
  EXPECT_FALSE(holds(Comparing::kWithin, {1.1000001, 1, 10}));
  EXPECT_FALSE(holds(Comparing::kWithin, {1, HUGE_VAL, 10}));
}

TEST_F(Shares, NameTheWorstFewOfThoseThatFail) {
  start(9, {{.position = {2, 3}, .text = "a: b;\nc", .test = Comparing::kBelow, .variables = kVariables}});
  for (std::size_t processor = 0; processor < logs.size(); ++processor) {
    expect(processor, 150, 100.0 + 50 * (processor == 0 ? 1 : 0) + 1, 1);
    expect(processor, static_cast<double>(processor * 4 % 9), 2, 2);
  }
  const Verdict verdict = finish().at(0);
  EXPECT_FALSE(has_passed);
  EXPECT_EQ(verdict.text, "a: b; c");
  EXPECT_EQ(failures_text(verdict), "15 of 18 checks, on 8 of 9 processors");
  std::vector<Int> worst(verdict.findings.size());
  std::ranges::transform(verdict.findings, worst.begin(), &Finding::processor);
  EXPECT_THAT(worst, ElementsAre(2, 4, 6, 8, 1));
  EXPECT_THAT(logs[0].complaints(),
              testing::AllOf(testing::StartsWith("t.ncptl:2:3: expectation \"a: b; c\" failed in 15 of 18 checks, on 8 "
                                                 "of 9 processors\n  processor 2 on " +
                                                 host_name() + ": the value is 8, not below 2, at round = 2\n"),
                             testing::EndsWith("\n  and on 3 more processors\n")));
  EXPECT_THAT(*log_of(7).find("Expectation 1 on this processor"),
              HasSubstr("failed; value 150; bound 101; at round = 1"));
}

TEST_F(Shares, JudgeAStatisticEachTimeThatItIsComputed) {
  start(1, {{.aggregate = kMedian, .test = Comparing::kAtLeast, .variables = kVariables}, {.text = "never"}});
  for (const auto& [value, round] : {std::pair{5, 1}, {1, 2}, {9, 3}}) {
    expect(0, value, 6, round);
  }
  EXPECT_THAT([&] { expect(0, 1, 7, 4); }, fails_with("changed from 6 to 7"));
  logs[0].compute_aggregates();
  expect(0, 7, 7, 5);
  logs[0].end_table();
  const std::vector<Verdict> verdicts = finish();
  EXPECT_EQ(failures_text(verdicts.at(0)), "1 of 2 checks, on 1 of 1 processor");
  EXPECT_THAT(finding_text(verdicts[0], verdicts[0].findings.at(0)),
              testing::EndsWith("the median is 5, not at least 6; the worst value was 1, at round = 2"));
  EXPECT_EQ(verdicts.at(1).result(), Verdict::Result::kUnreached);
}

TEST_F(Shares, JudgeEachRowAgainstItsOwnStatisticAcrossTasks) {
  start(3, {{.aggregate = kMean,
             .test = Comparing::kWithin,
             .looks_across = true,
             .across = {kMedian},
             .variables = kVariables}});
  for (const double scale : {1, 1000}) {
    for (std::size_t processor = 0; processor < logs.size(); ++processor) {
      expect(processor, 10 * scale, 100, 1, 10);
      expect(processor, processor == 1 && scale > 1 ? 4000 : 10 * scale, 100, 2, 10);
      logs[processor].compute_aggregates();
    }
  }
  end_table();
  const Verdict verdict = finish().at(0);
  EXPECT_EQ(failures_text(verdict), "1 of 6 checks, on 1 of 3 processors");
  EXPECT_EQ(finding_text(verdict, verdict.findings.at(0)),
            "processor 1 on " + host_name() +
                ": the mean is 7000, not within 10 percent of 10000 (from the median across tasks); the worst value "
                "was 4000, at round = 2");
}

TEST_F(Shares, BlameTheProcessorWhoseNanSpoilsTheBound) {
  start(8, {{.test = Comparing::kAtMost, .looks_across = true, .variables = kVariables}});
  for (std::size_t processor = 0; processor < logs.size(); ++processor) {
    expect(processor, processor == 7 ? std::nan("") : 1, 100, 1);
  }
  end_table();
  EXPECT_EQ(finish().at(0).findings.at(0).processor, 7);
}

TEST_F(Shares, KeepOnlyFailuresAfterAnError) {
  start(3, {{.test = Comparing::kAtMost, .variables = kVariables}, {.text = "not yet reached"}});
  for (std::size_t processor = 0; processor < logs.size(); ++processor) {
    expect(processor, static_cast<double>(processor), 0, 1);
    logs[processor].finish("timeout");
  }
  const std::vector<Verdict> verdicts = results::assessment_of(results::read_log_folder(folder)).verdicts;
  ASSERT_EQ(verdicts.size(), 1);
  EXPECT_EQ(verdicts[0].failed_processors, 2);
  EXPECT_EQ(verdicts[0].findings.at(0).processor, 2);
}

TEST_F(Shares, AreRefusedByTheReaderIfAnOriginLiesOutsideItsTable) {
  start(1);
  logs[0].add({.heading = "x", .across = kMaximumAndMean}, 4);
  end_table();
  finish();
  std::string damaged = text();
  damaged.replace(damaged.find("column 2, row 1"), 15, "column 2, rows 1-99999999999");
  EXPECT_THAT([&] { return results::parse_log(damaged, "t"); }, fails_with("not the next in their column"));
}

}  // namespace
}  // namespace parlance::log

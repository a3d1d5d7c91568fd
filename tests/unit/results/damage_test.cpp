// Whatever happens to a log, the reader neither crashes nor changes a number without a warning.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>

#include "tools/results/log_files.h"
#include "tools/results/log_reader.h"
#include "tools/results/log_texts.h"
#include "tools/results/processor_set.h"

namespace parlance::results {
namespace {

struct Reading {
  std::map<Int, std::vector<Table>> tables;
  std::size_t warnings = 0;
};

Reading read(const std::string& bytes) {
  Reading reading;
  const auto warn = [&](const std::string& /*text*/) { ++reading.warnings; };
  try {
    for_each_log(decode_log(bytes, "t"), "t", warn, [&](const LogText& text) {
      Faults faults;
      Log log = salvage_log(text, faults);
      text.report(faults, warn);
      reading.tables[log.processor] = std::move(log.tables);
    });
  } catch (const Error&) {
    ++reading.warnings;
  }
  return reading;
}

class Damaged : public testing::TestWithParam<const char*> {
 public:
  std::string text = read_log_file(std::string(PARLANCE_SOURCE_DIR "/tests/samples/logs/") + GetParam());
  Reading whole = read(text);
  std::mt19937 random{1};
};

bool is_start_of(const std::vector<Table>& part, const std::vector<Table>& whole) {
  const auto column_starts = [](const Column& cut, const Column& all) {
    return cut.heading == all.heading && std::ranges::mismatch(cut.values, all.values).in1 == cut.values.end();
  };
  return std::ranges::mismatch(part, whole, [&](const Table& cut, const Table& all) {
           return std::ranges::equal(cut.columns, all.columns, column_starts);
         }).in1 == part.end();
}

TEST_P(Damaged, ByACutAnywhereGivesWholeRowsAndAWarning) {
  ASSERT_EQ(whole.warnings, 0);
  const std::size_t source = text.find("# coNCePTuaL source code");
  for (std::size_t size = 0; size + 1 < text.size(); size += size < source ? 1 + random() % 16 : 1) {
    const Reading cut = read(text.substr(0, size));
    ASSERT_GT(cut.warnings, 0) << size;
    for (const auto& [processor, tables] : cut.tables) {
      ASSERT_TRUE(tables.empty() || is_start_of(tables, whole.tables.at(processor))) << size;
    }
  }
}

/// No digit, sign or point is put in or taken out: that would only make another valid log.
TEST_P(Damaged, ByAStrayByteGivesTheSameNumbersOrAWarning) {
  constexpr std::string_view kBytes{"\0\n\"#,[]\\x \xFF", 11};
  const std::size_t source = text.find("# coNCePTuaL source code");
  for (int trial = 0; trial < 3000; ++trial) {
    std::string damaged = text;
    const std::size_t at = source + random() % (text.size() - source);
    damaged.insert(at, 1, kBytes[random() % kBytes.size()]);
    // So does a line end within the only cell of a row.
    const std::size_t line = text.rfind('\n', at - 1) + 1;
    if (damaged[at] == '\n' && text[text.find_first_of("#\",\n", line)] == '\n') {
      continue;
    }
    const Reading reading = read(damaged);
    for (const auto& [processor, tables] : whole.tables) {
      const auto same_numbers = [](const Table& left, const Table& right) {
        return std::ranges::equal(left.columns, right.columns, {}, &Column::values, &Column::values);
      };
      ASSERT_TRUE(reading.warnings > 0 || std::ranges::equal(reading.tables.at(processor), tables, same_numbers))
          << damaged.substr(at - 40, 80);
    }
  }
}

TEST_P(Damaged, BySplicingIsSurvived) {
  std::size_t warned = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string damaged = text;
    for (int edit = 0; edit < 8; ++edit) {
      const std::size_t at = random() % damaged.size();
      const std::size_t from = random() % text.size();
      const std::size_t length = random() % 300;
      damaged.replace(at, random() % 100, text, from, length);
    }
    warned += read(damaged).warnings > 0 ? 1 : 0;
  }
  EXPECT_GT(warned, 100);
}

INSTANTIATE_TEST_SUITE_P(Samples, Damaged,
                         testing::Values("tables/tables-0.log", "uneven/uneven-0.log", "merged/ring-all.log",
                                         "parlance/sim/judged-0.log"));

TEST(ProcessorSet, ReadsAndSubtractsRanges) {
  const ProcessorSet set = ProcessorSet::parse("12,0-5,4-7,9,10").value();
  EXPECT_EQ(set.text(), "0-7,9,10,12");
  EXPECT_EQ(set.without(ProcessorSet::parse("0,3,7-9,20").value()).text(), "1,2,4-6,10,12");
  for (const char* wrong : {"", "3-1", "-1", "1,,2", "1-", "99999999999"}) {
    EXPECT_FALSE(ProcessorSet::parse(wrong)) << wrong;
  }
}

}  // namespace
}  // namespace parlance::results

#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/unit/log/log_fixture.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::results {
namespace {

using log::Entry;
using log::fails_with;
using testing::ElementsAre;
using testing::HasSubstr;
using Files = log::LogTest;

/// Every release must read this file as it stands.
std::string sample() { return values::read_file(PARLANCE_SOURCE_DIR "/tests/unit/results/format-1.log", 1 << 20); }

std::string edited(std::string_view from, std::string_view to) {
  std::string text = sample();
  return text.replace(text.find(from), from.size(), to);
}

TEST(Reader, ReadsFormatOne) {
  const Log log = parse_log(sample(), "a.log");
  EXPECT_EQ(log.processor, 3);
  EXPECT_EQ(log.find("Host name"), "node: 7");
  EXPECT_EQ(log.find("First"), std::nullopt);
  EXPECT_EQ(log.find("Data file 1 contents, part 1"), std::nullopt);
  EXPECT_THAT(log.environment, ElementsAre(Entry{"PATH", "/bin"}));
  EXPECT_THAT(log.epilogue, ElementsAre(Entry{"Elapsed time", "1 second"}));
  EXPECT_THAT(log.warnings, ElementsAre("early", "late"));
  EXPECT_EQ(log.source, "\nFirst: line\n# Log-file template: x\n");
  EXPECT_THAT(log.data_files, ElementsAre(testing::FieldsAre("my sizes", 9, 930766865, "123456789")));
  EXPECT_EQ(log.ending, Ending::kAborted);
  EXPECT_EQ(log.abort_message, "Received signal 9 (Killed) or system crashed");
  ASSERT_EQ(log.tables.size(), 2);
  EXPECT_EQ(log.tables[0].columns[0], (Column{"Bytes", "only value", {1024, 65536}}));
  EXPECT_EQ(log.tables[0].columns[1].heading, "Time, \"us\" \\ 2");
  EXPECT_THAT(log.tables[0].columns[1].values, ElementsAre(12.625, -INFINITY, testing::IsNan()));
  EXPECT_THAT(log.tables[1].columns[0].values, ElementsAre(1.5e20, 125, 250));
}

TEST(Reader, GivesNoWrongNumberWhereverALogIsCut) {
  const std::string text = edited("nan", "7");
  const Log whole = parse_log(text, "a.log");
  for (std::size_t size = text.find("# Host name"); size < text.size(); ++size) {
    const Log log = parse_log(text.substr(0, size), "a.log");
    EXPECT_NE(log.ending, Ending::kNormal);
    EXPECT_THAT(log.source, testing::AnyOf("", whole.source));
    for (std::size_t table = 0; table < log.tables.size(); ++table) {
      for (std::size_t column = 0; column < log.tables[table].columns.size(); ++column) {
        const std::vector<double>& values = log.tables[table].columns[column].values;
        ASSERT_TRUE(std::equal(values.begin(), values.end(), whole.tables[table].columns[column].values.begin()));
      }
    }
  }
}

TEST(Reader, LeavesOutWhatAKillHasTorn) {
  const Log hidden = parse_log(edited("65536,-inf", "#5536,-inf"), "a.log");
  EXPECT_EQ(hidden.ending, Ending::kCutShort);
  EXPECT_THAT(hidden.tables.back().columns[0].values, ElementsAre(1024));
  EXPECT_THAT(parse_log(edited("250 ;", "25"), "a.log").tables.back().columns[0].values, ElementsAre(1.5e20));
}

TEST(Reader, TakesOtherLineEnds) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : sample()) {
    text += c == '\n' ? "\r\n" : std::string(1, c);
  }
  EXPECT_EQ(parse_log(text, "a.log").tables.at(1), parse_log(sample(), "a.log").tables.at(1));
}

TEST(Reader, SaysWhatIsWrong) {
  std::string commented = edited("\n\n", "\n# note\n");
  commented.replace(commented.find("aborted"), 41, "exited normally.");
  for (const auto& [text, message] :
       log::Entries{{"", "a.log is not a log file: it is empty"},
                    {"Task 0 logs 1 as \"x\".\n", "a.log is not a log file"},
                    {edited("# coNCePTuaL log", "# Merged coNCePTuaL log"), "merged log"},
                    {edited("format: 1", "format: 2"), "newer Parlance"},
                    {edited("# Rank", "# Tank"), "no 'Rank"},
                    {edited("12.625", "12.6x"), "a.log, at line 29: '12.6x' is not a number"},
                    {edited("12.625", "1,2"), "3 fields"},
                    {edited("12.625", ""), "below an empty one"},
                    {edited("\"Sum\"", "\"Sum"), "quoted headings"},
                    {edited("\"Sum\"", "\"Sum\",\"\""), "2 headings but 1 labels"},
                    {edited("MTIz", "MTIy"), "my sizes does not match its checksum"},
                    {edited("cells: 1", "cells: 2"), "no column"},
                    {commented, "comment among the tables"},
                    {sample() + sample(), "second log"}}) {
    EXPECT_THAT([input = text] { return parse_log(input, "a.log"); }, fails_with(message));
  }
}

TEST_F(Files, AreReadInTheOrderOfTheirProcessors) {
  for (const Int processor : {10, 2}) {
    open(processor).finish();
  }
  write("empty.log", "");
  write("notes.txt", "x");
  const std::vector<Log> logs = read_log_folder(folder);
  EXPECT_THAT(logs, ElementsAre(testing::Field(&Log::processor, 2), testing::Field(&Log::processor, 10)));
  EXPECT_EQ(logs.at(0).ending, Ending::kNormal);
  EXPECT_THAT([&] { return read_log_folder(folder + "absent"); }, fails_with("absent: No such file"));
}

TEST(TableText, LinesUpPointsAndCharacters) {
  const std::vector<Log> logs{
      {.tables = {{{{"Bytes", "only value", {1, 1024}}, {"Round trip (\u00B5s)\x1B", "mean", {0.25, 12.5, 100}}}}}},
      {.processor = 1}};
  EXPECT_EQ(format_tables(logs),
            "       Bytes  Round trip (\u00B5s)\n"
            "(only value)            (mean)\n"
            "------------  ----------------\n"
            "           1              0.25\n"
            "        1024             12.5\n"
            "                        100\n");
  EXPECT_EQ(format_tables({}), "");
}

TEST(TableText, CountsWhatItLeavesOut) {
  const Table table{{{"x", "a", {1, 2, 3, 4, 5}}}};
  const std::vector<Log> logs{{.processor = 4, .tables = {table}}, {.tables = {table}}, {.tables = {table}}};
  EXPECT_EQ(format_tables(logs, {.rows = 2, .processors = 1}),
            "Processor 4\n  x\n(a)\n---\n  1\n... 3 more rows are in the log ...\n  5\n"
            "\n... the tables of 2 more processors are in their logs\n");
  EXPECT_THAT(format_tables(logs, {.rows = 0, .processors = 0}), testing::Not(HasSubstr("...")));
}

TEST(Json, SpellsOutWhatJsonLacks) {
  const std::vector<std::string> outputs{"caf\xE9"};
  const auto document = results_document(std::vector{parse_log(sample(), "a.log")}, outputs, "source");
  EXPECT_EQ(document["tables"][0].dump(),
            R"({"processor":3,"columns":[{"heading":"Bytes","aggregate":"only value","values":[1024,65536]},)"
            R"({"heading":"Time, \"us\" \\ 2","aggregate":"all data","values":[12.625,"-inf","nan"]}]})");
  EXPECT_EQ(document["outputs"].dump(), "[\"caf\uFFFD\"]");
  EXPECT_EQ(document["system"]["Number of tasks"], "4");
  EXPECT_EQ(valid_utf8("\u20AC\U0001F600"), "\u20AC\U0001F600");
  for (const char* bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE0\x80\x80", "\xE2\x82", "\xE2xx"}) {
    EXPECT_NO_THROW(nlohmann::json(valid_utf8(bad)).dump());
  }
}

TEST_F(Files, OfJsonFollowTheSchema) {
  const auto is_valid = [&](const nlohmann::ordered_json& document) {
    write("results.json", document.dump());
    const std::string command = "/usr/bin/python3 -m jsonschema -i '" + folder +
                                "results.json' '" PARLANCE_SOURCE_DIR "/gui-schemas/results.schema.json' 2>/dev/null";
    return std::system(command.c_str()) == 0;
  };
  EXPECT_TRUE(is_valid(results_document({}, {}, "")));
  auto document = results_document(std::vector{parse_log(sample(), "a.log")}, {}, "");
  EXPECT_TRUE(is_valid(document));
  document["tables"][0]["columns"][0]["values"][0] = nullptr;
  EXPECT_FALSE(is_valid(document));
}

}  // namespace
}  // namespace parlance::results

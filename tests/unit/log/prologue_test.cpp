#include <algorithm>
#include <array>

#include "runtime/log/encoding.h"
#include "runtime/log/settings.h"
#include "runtime/log/value_styles.h"
#include "tests/unit/log/log_fixture.h"

namespace parlance::log {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;
using Prologues = LogTest;

/// What coNCePTuaL 1.5.1b's tools need of a log of processor 0 of 2, lest they refuse it or silently lose data.
void expect_fit_for_old_tools(const std::string& text) {
  const std::string separator(75, '#');
  const std::vector<std::string_view> lines = split(text, "\n");
  const auto count = [&](auto test) { return std::ranges::count_if(lines, test); };
  EXPECT_EQ(text.find_first_of("\r\0"s), std::string::npos);
  EXPECT_TRUE(text.starts_with(separator + "\n") && text.ends_with("\n" + separator + "\n"));
  EXPECT_EQ(std::ranges::count(lines, separator), 4);
  EXPECT_EQ(count([](auto line) { return !line.empty() && line.find_first_not_of('#') == line.npos; }), 7);
  for (const char* line : {"# coNCePTuaL log file", "# Number of tasks: 2", "# Rank (0<=P<tasks): 0"}) {
    EXPECT_EQ(std::ranges::count(lines, line), 1) << line;
  }
  for (const char* start : {"# Number of tasks:", "# Working directory:", "# Unique execution identifier:",
                            "# Parlance log format:", "# Program "}) {
    EXPECT_EQ(count([start](auto line) { return line.starts_with(start); }), 1) << start;
  }
  for (const char* part : {"# Rank (0<=P<tasks): ", "# Log-file template: "}) {
    EXPECT_EQ(count([part](auto line) { return line.find(part) != line.npos; }), 1) << part;
  }

  auto line = std::ranges::find(lines, "# Environment variables");
  ASSERT_NE(line, lines.end());
  EXPECT_TRUE(std::all_of(lines.begin(), line, [](auto before) { return before.starts_with('#'); }));
  EXPECT_EQ(*++line, "# " + std::string(21, '-'));
  while (*++line != "#") {
    ASSERT_THAT(std::string(*line), MatchesRegex("# [^:]*: .*"));
  }
  EXPECT_EQ(*++line, "# coNCePTuaL source code");
  EXPECT_EQ(*++line, "# " + std::string(22, '-'));
  while (*++line != "#") {
    ASSERT_THAT(std::string(*line), StartsWith("#     "));
  }
  ASSERT_EQ(*++line, separator);
  for (int row = 0; *++line != separator; row = line->empty() ? 0 : row + 1) {
    const char* const header = R"("([^"\\]|\\.)*"(,"([^"\\]|\\.)*")*)";
    ASSERT_THAT(std::string(*line), MatchesRegex(row < 2 ? header : "([-0-9.,][-+0-9.,e]*)?"));
    EXPECT_TRUE(!line->ends_with("\\\"") && line->find("\\\\\",") == line->npos);
  }
  EXPECT_NE(line[-1], "");
}

TEST_F(Prologues, SuitTheOldToolsOnThisMachine) {
  facts = gather_system_facts();
  ProcessorLog log = open();
  expect_fit_for_old_tools(text());
  for (int table = 0; table < 2; ++table) {
    log.add({0, Aggregate::kMean, "a, \"b\""}, -1e-9);
    log.add({1, Aggregate::kHistogram, "h"}, 1);
    log.add({1, Aggregate::kHistogram, "h"}, 2);
    log.compute_aggregates();
    expect_fit_for_old_tools(text());
    log.end_table();
  }
  log.finish();
  expect_fit_for_old_tools(text());
  EXPECT_EQ(read().find("Command line"), "./t two\\ words");
  EXPECT_EQ(read().find("Parlance log format"), "1");
}

TEST_F(Prologues, LetNoUserTextForgeALine) {
  for (const std::string& forgery :
       {"x\n#\n"s + std::string(75, '#') + "\n\n1,2\r\n\0y"s, "x # Rank (0<=P<tasks): 1"s, "Rank (0<=P<tasks)"s,
        "x #\nLog-file template: y"s, "x # Log-file template"s, "Log-file template"s, " Number of tasks"s,
        "Working directory"s, "WARNING"s, "Exact source line 1"s, "Data file 1 size"s, "Parlance log format"s,
        "White space before the source"s, "Program aborted with the following error message"s, "ends in \\"s,
        "x\n# coNCePTuaL source code\n# Unplaced cells: 1 5 ;"s, "\n\n  \t"s, ""s}) {
    SCOPED_TRACE(escape(forgery));
    run.source = run.source_name = run.command_line[1] = forgery;
    run.program_options = facts.logged_environment = {{forgery, "5"}, {"plain", forgery}};
    run.comments = {forgery};
    run.data_files = {{forgery, forgery}};
    ProcessorLog log = open();
    log.add({0, Aggregate::kSum, forgery}, 1);
    log.add({1, Aggregate::kSum, forgery}, 2);
    log.warn(forgery);
    log.finish(forgery);

    expect_fit_for_old_tools(text());
    const results::Log found = read();
    EXPECT_EQ(found.source, forgery);
    EXPECT_EQ(found.warnings.size(), 1);
    ASSERT_EQ(found.data_files.size(), 1);
    EXPECT_EQ(found.data_files[0].path, forgery);
    EXPECT_EQ(found.data_files[0].bytes, forgery);
    EXPECT_EQ(found.data_files[0].size_bytes, forgery.size());
    EXPECT_THAT(found.tables.at(0).columns.at(0).values, ElementsAre(1));
  }
}

TEST_F(Prologues, HoldDataFilesUpToTheLimit) {
  std::string bytes;
  while (bytes.size() < kLargestEmbeddedFileBytes) {
    bytes += static_cast<char>(bytes.size() * 7);
  }
  run.data_files = {{"at the limit", bytes}, {"over", bytes + "x"}, {"short", "123456789"}};
  EXPECT_THAT(open().take_new_warnings(), ElementsAre(HasSubstr("over is larger than 64 KiB")));
  const auto files = read().data_files;
  ASSERT_EQ(files.size(), 3);
  EXPECT_EQ(files[0].bytes, bytes);
  EXPECT_EQ(files[1].bytes, std::nullopt);
  EXPECT_EQ(files[1].size_bytes, 65537);
  EXPECT_EQ(files[2].checksum, 930766865) << "as cksum prints it";
  EXPECT_THAT(text(), HasSubstr("# Data file 3 contents, part 1: MTIzNDU2Nzg5\n"));
}

TEST_F(Prologues, ExpandTheThreeKindsOfComment) {
  write("notes", "one\r\ntwo: %s\r\n");
  run.comments = {"a\nb", "@" + folder + "notes", "!echo x:y; echo z", "100%n"};
  const ProcessorLog log = open();
  EXPECT_THAT(text(),
              HasSubstr("# User comment 1: a\n# User comment 2: b\n# Contents of " + folder + "notes, line 1: one\n"));
  EXPECT_THAT(text(), HasSubstr("# Output of \"echo x.y; echo z\", line 2: z\n# User comment 3: 100%n\n"));
  EXPECT_EQ(log.value_of("Output of \"echo x:y; echo z\", line 1"), "x:y");

  run.comments = {"@" + folder + "absent"};
  EXPECT_THAT([&] { return open(); }, fails_with("absent: No such file"));
  run.comments = {"!exit 3"};
  EXPECT_THAT([&] { return open(); }, fails_with("'!exit 3': the command failed with status 3"));
  set_variable("NCPTL_NOFORK", "");
  EXPECT_THAT([&] { return open(); }, fails_with("NCPTL_NOFORK"));
}

TEST_F(Prologues, AnswerTheValueOfEvenWithoutAFile) {
  run.program_options = {{"Size: in bytes", "1"}, {"Host name", "2"}};
  facts.environment = {{"UNLOGGED", "a\nb"}};
  ProcessorLog log(run, facts, "$", 1);
  EXPECT_EQ(log.path(), "");
  EXPECT_EQ(log.value_of("Rank (0<=P<tasks)"), "1");
  EXPECT_EQ(log.value_of("Size: in bytes"), "1");
  EXPECT_EQ(log.value_of("Host name"), "2");
  EXPECT_EQ(log.value_of("UNLOGGED"), "a b");
  EXPECT_EQ(log.value_of("number of tasks"), "");
  log.add({0, Aggregate::kHarmonicMean, "h"}, 0);
  EXPECT_THAT([&] { log.end_table(); }, fails_with("harmonic"));
  log.finish();
}

TEST_F(Prologues, GoWhereTheTemplateSays) {
  const auto name = [&](const char* pattern) { return ProcessorLog(run, facts, folder + pattern, 12).path(); };
  EXPECT_EQ(name("%%p-%p-%4p-%04p-%1p"), folder + "%p-12-  12-0012-12");
  write("12.02", "kept");
  EXPECT_EQ(name("%p.%02r"), folder + "12.01");
  EXPECT_EQ(name("%p.%02r"), folder + "12.03");
  EXPECT_EQ(std::filesystem::file_size(folder + "12.02"), 4);
  for (const std::string pattern : {"a.log", "%%p", "%r", "%p%s", "%p%", "%26p", "%0p", "%99999999999999999999999p"}) {
    EXPECT_THAT([&] { check_settings(pattern); }, fails_with("'" + pattern + "'"));
  }

  testing::internal::CaptureStdout();
  ProcessorLog log(run, facts, "-", 0);
  log.add({0, Aggregate::kSum, "s"}, 1);
  EXPECT_FALSE(log.checkpoint_if_due(1));
  log.compute_aggregates();
  log.finish();
  const std::string output = testing::internal::GetCapturedStdout();
  expect_fit_for_old_tools(output);
  EXPECT_THAT(output, HasSubstr("#\n\"s\"\n\"(sum)\"\n1\n#"));
}

TEST_F(Prologues, ObeyTheVariables) {
  set_variable("NCPTL_LOG_DELAY", "1");
  set_variable("NCPTL_LOG_ONLY", "1-2, 5");
  for (const Int processor : {0, 1, 2, 3, 5}) {
    open(processor).finish();
    EXPECT_EQ(std::filesystem::exists(folder + "t-" + std::to_string(processor) + ".log"), processor % 3 != 0);
  }
  for (const char* name : {"NCPTL_LOG_ONLY", "NCPTL_CHECKPOINT", "NCPTL_LOG_DELAY", "NCPTL_FAST_INIT"}) {
    set_variable(name, "3-1");
    EXPECT_THAT([] { check_settings("%p"); }, fails_with(name + " is '3-1'"s));
    set_variable(name, "");
  }
}

TEST(ValueStyles, AreThoseOfTheOldLogs) {
  EXPECT_EQ(size_text(1024), "1024 bytes");
  EXPECT_EQ(size_text(1475354), "1475354 bytes (1.4 MB)");
  EXPECT_EQ(frequency_text(2445406000), "2445406000 Hz (2.4 GHz)");
  EXPECT_EQ(duration_text(1), "1 second");
  EXPECT_EQ(duration_text(60), "60 seconds (i.e., 1 minute)");
  EXPECT_EQ(duration_text(3725), "3725 seconds (i.e., 1 hour, 2 minutes, 5 seconds)");
  EXPECT_EQ(number_set_text({22, 0, 1, 14, 20, 21, 14}), "0,1,14,20-22");
  EXPECT_THAT(date_text(86400 * 4), MatchesRegex("(Sun|Mon) Jan  [45] ..:..:00 1970"));
  EXPECT_EQ(command_line_text(std::array{"./p"s, "--comment=two words\n"s, ""s}), R"(./p --comment=two\ words\012 '')");
}

}  // namespace
}  // namespace parlance::log

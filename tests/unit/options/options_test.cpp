#include "runtime/values/options.h"

#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>

#include "runtime/values/error.h"
#include "runtime/values/signal_list.h"

namespace parlance::values {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Words = std::vector<std::string>;

std::vector<Option> table() {
  return {
      {.long_name = "--count", .short_name = "-c", .help = "How many", .default_integer = 3},
      {"--logfile", "-L", "Log-file template", OptionKind::kText, 0, "p-%p.log"},
      {"--comment", "-C", "A remark", OptionKind::kRepeatableText},
      {.long_name = "--limit", .help = "Seconds", .environment_variable = "TEST_LIMIT", .minimum = 0, .maximum = 9}};
}

ParsedOptions parse(const Words& words) { return parse_options(table(), words); }

TEST(Numbers, TakeOneSuffix) {
  const std::vector<std::pair<const char*, Int>> cases{{"010", 10},
                                                       {"-3", -3},
                                                       {"+7", 7},
                                                       {"64k", 65536},
                                                       {"1M", 1 << 20},
                                                       {"-2g", -(Int{1} << 31)},
                                                       {"1T", Int{1} << 40},
                                                       {"1e3", 1000},
                                                       {"2E+2", 200},
                                                       {"5e", 5},
                                                       {"1e-1", 0},
                                                       {"500e-1", 0},
                                                       {"7e-0", 7},
                                                       {"0e99999999999999999999", 0},
                                                       {"9223372036854775807", INT64_MAX},
                                                       {"-9223372036854775808", INT64_MIN},
                                                       {"-8388608T", INT64_MIN}};
  for (const auto& [text, value] : cases) {
    EXPECT_EQ(parse_integer(text, "x"), value) << text;
  }
}

TEST(Numbers, AreRefusedWithTheOptionAndTheValue) {
  for (const std::string text :
       {"abc", "12abc", "1.5", "1,000", "", "0x10", "1kb", "k", "-", "1e+", "1e2k", " 1", "2nd"}) {
    EXPECT_THAT([&] { parse({"--count=" + text}); },
                ThrowsMessage<Error>(AllOf(HasSubstr("'" + text + "' of --count"), HasSubstr("not an integer"))));
  }
  for (const std::string text : {"99999999999999999999", "1E30", "9223372036854775808", "8388608T", "1e999999999999"}) {
    EXPECT_THAT([&] { parse({"--count=" + text}); },
                ThrowsMessage<Error>(HasSubstr("'" + text + "' of --count is out of range")));
  }
  EXPECT_THAT([] { parse({"--limit=10"}); }, ThrowsMessage<Error>(HasSubstr("at most 9")));
  EXPECT_THAT([] { parse({"--limit=-1"}); }, ThrowsMessage<Error>(HasSubstr("at least 0")));
}

TEST(Options, HaveFiveSpellings) {
  for (const Words& words : std::vector<Words>{{"--count=-5"}, {"--count", "-5"}, {"-c-5"}, {"-c", "-5"}, {"-c=-5"}}) {
    const OptionValue value = parse(words).values[0];
    EXPECT_EQ(value.integer, -5) << words[0];
    EXPECT_TRUE(value.given);
  }
}

TEST(Options, FallBackToDefaults) {
  const auto values = parse({}).values;
  EXPECT_FALSE(values[0].given);
  EXPECT_EQ(values[0].integer, 3);
  EXPECT_EQ(values[1].text, "p-%p.log");
  EXPECT_EQ(parse({"--logfile="}).values[1].text, "");
}

TEST(Options, CheckOnlyTheLastValueUnlessRepeatable) {
  const auto values = parse({"--count=bad", "-C", "--help", "-c4", "--comment=a=b"}).values;
  EXPECT_EQ(values[0].integer, 4);
  EXPECT_THAT(values[2].texts, ElementsAre("--help", "a=b"));
}

TEST(Options, ReturnStrayWords) {
  const ParsedOptions parsed = parse({"5", "-", "-c1", "--", "--count=2"});
  EXPECT_THAT(parsed.stray_words, ElementsAre("5", "-", "--count=2"));
  EXPECT_EQ(parsed.values[0].integer, 1);
}

TEST(Options, RefuseUnknownNamesAndMissingValues) {
  for (const std::string word : {"--cuont=5", "--cou=5", "-x", "--COUNT=1", "--=1"}) {
    EXPECT_THAT([&] { parse({word}); }, ThrowsMessage<Error>(HasSubstr("unknown option '" + word + "'")));
  }
  EXPECT_THAT([] { parse({"--count"}); }, ThrowsMessage<Error>(HasSubstr("missing value for option --count")));
  EXPECT_THAT([] { parse({"--help=1"}); }, ThrowsMessage<Error>(HasSubstr("takes no value")));
}

TEST(Options, GiveASharedNameToTheEarlierAndKeepTheLosersVariable) {
  std::vector<Option> options = table();
  options.insert(options.begin(), {{"--limit", "-c", "Mine"}, {"--help", "-h", "Also mine"}});
  ::setenv("TEST_LIMIT", "7", 1);
  const ParsedOptions parsed = parse_options(options, Words{"-c1", "--count=2", "--help=3", "--limit=50"});
  EXPECT_EQ(parse({"--limit=2"}).values[3].integer, 2);
  ::setenv("TEST_LIMIT", "soon", 1);
  EXPECT_THAT([] { parse({}); }, ThrowsMessage<Error>(HasSubstr("'soon' of TEST_LIMIT")));
  ::unsetenv("TEST_LIMIT");

  EXPECT_EQ(parsed.request, Request::kRun);
  EXPECT_EQ(parsed.values[0].integer, 50);
  EXPECT_EQ(parsed.values[1].integer, 3);
  EXPECT_EQ(parsed.values[2].integer, 2);
  EXPECT_EQ(parsed.values[5].integer, 7);
  EXPECT_EQ(parse_options(options, Words{"-?"}).request, Request::kHelp);
  EXPECT_THAT(help_text("p", options), HasSubstr("(environment only)"));
}

TEST(Help, ListsOptionsByLetterWithUpperCaseLast) {
  EXPECT_EQ(parse({"--count=bad", "--help"}).request, Request::kHelp);
  EXPECT_EQ(parse({"--usage"}).request, Request::kUsage);
  EXPECT_EQ(help_text("p", table()),
            "Usage: p [OPTION...]\n"
            "  -c, --count=<number>     How many [default: 3]\n"
            "  -C, --comment=<string>   A remark\n"
            "  -L, --logfile=<string>   Log-file template [default: \"p-%p.log\"]\n"
            "      --limit=<number>     Seconds [default: 0] [environment: TEST_LIMIT]\n"
            "  -?, --help               Show this help message\n"
            "      --usage              Show a brief usage message\n");
  EXPECT_EQ(usage_text("p", table()),
            "Usage: p [-c|--count=<number>] [-C|--comment=<string>] [-L|--logfile=<string>]\n"
            "       [--limit=<number>] [-?|--help] [--usage]\n");
}

TEST(SignalList, TakesNumbersNamesAndRanges) {
  EXPECT_THAT(parse_signal_list("10-12,INT, SIGCONT 11"), ElementsAre(SIGINT, 10, 11, 12, SIGCONT));
  EXPECT_THAT(parse_signal_list("HUP-SIGQUIT,USR2"), ElementsAre(1, 2, 3, SIGUSR2));
  EXPECT_THAT(parse_signal_list(""), ElementsAre());
  for (const std::string item : {"int", "12-10", "999", "-1", "3-", "1-2-3", "SIG"}) {
    EXPECT_THAT([&] { return parse_signal_list("1," + item); }, ThrowsMessage<Error>(HasSubstr("'" + item + "'")));
  }
}

}  // namespace
}  // namespace parlance::values

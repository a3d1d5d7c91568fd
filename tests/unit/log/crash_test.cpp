#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <random>

#include "runtime/log/kernel_files.h"
#include "tests/unit/log/log_fixture.h"

namespace parlance::log {
namespace {

using enum Aggregate;
using testing::HasSubstr;
using Crashes = LogTest;

/// Wide enough that a number cut short would be another number.
double cell_number(std::size_t row) { return 1000000001.0 + static_cast<double>(row); }

void log_round(ProcessorLog& log, std::size_t round, std::size_t rows_per_round) {
  log.add({0, kOnlyValue, "round"}, cell_number(round));
  for (std::size_t i = 0; i < rows_per_round; ++i) {
    log.add({1, kAllData, "each"}, cell_number(round * rows_per_round + i));
  }
  log.compute_aggregates();
}

void expect_rounds(const results::Log& log, std::size_t rounds, std::size_t rows_per_round) {
  ASSERT_EQ(log.tables.size(), 1);
  EXPECT_GE(log.tables[0].columns.at(0).values.size(), rounds);
  EXPECT_GE(log.tables[0].columns.at(1).values.size(), rounds * rows_per_round);
  for (const results::Column& column : log.tables[0].columns) {
    for (std::size_t row = 0; row < column.values.size(); ++row) {
      ASSERT_EQ(column.values[row], cell_number(row));
    }
  }
}

TEST_F(Crashes, LeaveAWellFormedLogWithEveryFinishedCell) {
  const auto run_and_die = [this] {
    ProcessorLog log = open();
    log.add({0, kSum, "first"}, 1);
    log.end_table();
    log.add({0, kSum, "second"}, 2);
    log.compute_aggregates();
    log.add({0, kSum, "second"}, 3);
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(run_and_die(), testing::KilledBySignal(SIGKILL), "");
  const std::string separator = std::string(75, '#') + "\n";
  EXPECT_THAT(text(),
              testing::EndsWith(separator + "\"first\"\n\"(sum)\"\n1\n\n\"second\"\n\"(sum)\"\n2\n" + separator +
                                "# Program aborted with the following error message:\n"
                                "#     Received signal 9 (Killed) or system crashed\n" +
                                separator));
}

TEST_F(Crashes, AtAnyMomentLeaveNoWrongNumber) {
  for (std::size_t attempt = 0; attempt < 24; ++attempt) {
    const std::size_t rows_per_round = std::array{1, 3, 900}[attempt % 3];
    const std::size_t rounds = 1 + attempt * attempt / (rows_per_round == 900 ? 16 : 1);
    std::array<int, 2> ready{};
    ASSERT_EQ(::pipe(ready.data()), 0);
    const pid_t child = ::fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      ::alarm(60);  // should the test itself be killed
      try {
        ProcessorLog log = open();
        for (std::size_t round = 0; round != rounds || ::write(ready[1], "", 1) == 1; ++round) {
          log_round(log, round, rows_per_round);
        }
      } catch (const Error&) {
        ::_exit(1);
      }
      ::_exit(1);
    }
    ::close(ready[1]);
    char byte = 0;
    EXPECT_EQ(::read(ready[0], &byte, 1), 1);
    ::kill(child, SIGKILL);
    ::waitpid(child, nullptr, 0);
    ::close(ready[0]);
    expect_rounds(read(), rounds, rows_per_round);
  }
}

// After each step the file is what a kill would leave, and at the end what one write would have made.
TEST_F(Crashes, AfterAnyMixtureOfRoundsAndCheckpointsLeaveTheCellsSoFar) {
  std::mt19937 random(1);
  for (int attempt = 0; attempt < 40; ++attempt) {
    ProcessorLog log = open();
    std::array<std::vector<double>, 3> logged;
    for (Int step = 1; step <= 40; ++step) {
      const std::uint32_t choice = random() % 6;
      if (choice < logged.size()) {
        logged[choice].push_back(static_cast<double>(step));
        log.add({choice, kAllData, "c"}, logged[choice].back());
        continue;
      }
      if (choice == 3) {
        ASSERT_TRUE(log.checkpoint_if_due(step * 100'000'000'000));
      } else {
        log.compute_aggregates();
      }
      results::Table expected;
      for (const auto& values : logged) {
        if (!values.empty()) {
          expected.columns.push_back({"c", "all data", values});
        }
      }
      const results::Log found = read();
      ASSERT_EQ(found.tables, std::vector(expected.columns.empty() ? 0 : 1, expected));
      ASSERT_EQ(found.ending, results::Ending::kAborted);
    }
  }
}

std::uint64_t bytes_written() {
  return leading_number(field(read_kernel_file("/proc/self/io"), "wchar", ':')).value_or(0);
}

TEST_F(Crashes, CostLinearWorkEvenForUnevenColumns) {
  constexpr std::size_t kRounds = 20000;
  for (const std::size_t rows_per_round : {1, 4}) {
    const std::uint64_t before = bytes_written();
    ProcessorLog log = open();
    for (std::size_t round = 0; round < kRounds; ++round) {
      log_round(log, round, rows_per_round);
    }
    // Rewriting at every round would take half a megabyte for each.
    EXPECT_LT(bytes_written() - before, kRounds * 2000);
    EXPECT_EQ(text().find("Unplaced cells") != std::string::npos, rows_per_round == 4);
    expect_rounds(read(), kRounds, rows_per_round);
    log.finish();
    EXPECT_EQ(text().find("Unplaced cells"), std::string::npos);
    expect_rounds(read(), kRounds, rows_per_round);
  }
  EXPECT_EQ(list_folder(folder).size(), std::distance(std::filesystem::directory_iterator(folder), {}));
}

TEST_F(Crashes, AFullDiskIsAnErrorAtOpening) {
  std::filesystem::create_symlink("/dev/full", path);
  EXPECT_THAT([&] { return open(); }, fails_with(path + ": No space left on device"));
}

TEST_F(Crashes, AnUnusableFolderIsAnErrorAtOpening) {
  write("file", "");
  EXPECT_THAT([&] { ProcessorLog(run, facts, folder + "absent/%p", 3); }, fails_with(folder + "absent/3: No such"));
  EXPECT_THAT([&] { ProcessorLog(run, facts, folder + "file/%r%p", 3); }, fails_with(folder + "file/13: Not a dir"));
}

TEST_F(Crashes, ADiskThatFillsLaterLeavesTheRowsBefore) {
  for (const std::size_t rows_per_round : {1, 3}) {
    const auto fill = [&] {
      const rlimit limit{.rlim_cur = 3001, .rlim_max = 3001};
      std::signal(SIGXFSZ, SIG_IGN);
      ::setrlimit(RLIMIT_FSIZE, &limit);
      ProcessorLog log = open();
      try {
        for (std::size_t round = 0; round < 1000; ++round) {
          log_round(log, round, rows_per_round);
        }
      } catch (const Error& error) {
        std::fputs(error.what(), stderr);
        try {
          log.finish(error.what());
        } catch (const Error&) {
          ::_exit(7);
        }
      }
    };
    EXPECT_EXIT(fill(), testing::ExitedWithCode(7), HasSubstr(path + ": File too large"));
    expect_rounds(read(), 20, rows_per_round);
    EXPECT_NE(read().ending, results::Ending::kNormal);
  }
}

TEST_F(Crashes, ARewriteKeepsTheLinkAndTheMode) {
  write("real", "");
  ::chmod((folder + "real").c_str(), 0640);
  std::filesystem::create_symlink("real", path);
  ProcessorLog log = open();
  log_round(log, 0, 2);
  log_round(log, 1, 2);
  log.finish();
  EXPECT_TRUE(std::filesystem::is_symlink(path));
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms{0640});
  expect_rounds(read(), 2, 2);
}

}  // namespace
}  // namespace parlance::log

#include <fmt/core.h>

#include "backends/interpret/timed/timed_scheduler.h"
#include "tests/unit/timed/support.h"

namespace parlance::network {
namespace {

using collectives::Kind;

constexpr Figures kTableFigures{
    .send_overhead = 100 * kMicrosecond, .combine_per_byte = 2000, .bandwidth = 100'000'000};

/// For the kinds that the language cannot say: a plan of one entry for each task.
Time time_of(const char* shape, Model model, Kind kind, const char* algorithm, Int bytes) {
  const Machine machine{kTableFigures, parse_shape(shape)};
  const interpret::Setup setup{.tasks = machine.topology->nodes()};
  collectives::Choices choices;
  choices.add(fmt::format("{}={}", name_of(kind), algorithm), false);
  const auto network = make_network(machine, model, setup.tasks, choices);

  const auto expansion = std::make_shared<interpret::Expansion>();
  expansion->members = plan::TaskSet::all(setup.tasks);
  expansion->call = {.kind = kind, .bytes = kind == Kind::kScan ? bytes : bytes / setup.tasks};
  interpret::Piece piece;
  piece.operations.push_back({.verb = interpret::Verb::kCollective, .detail = expansion});
  for (std::int32_t member = 0; member < setup.tasks; ++member) {
    piece.entries.push_back({0, interpret::seat_of(member)});
    piece.stretches.push_back({static_cast<std::uint32_t>(member), static_cast<std::uint32_t>(member) + 1});
  }
  const ir::Program program;
  const interpret::Foresight foresight(setup.tasks, false);
  const interpret::Budget budget(setup.tasks);
  interpret::TimedScheduler scheduler(program, setup, *network, foresight, budget, [](std::size_t) {});
  scheduler.run(std::move(piece));
  return std::ranges::max(scheduler.tasks(), {}, &interpret::Task::done).done;
}

void expect_row(Kind kind, const char* algorithm, Model model, const std::array<Time, 4>& nanoseconds) {
  constexpr std::array<std::pair<const char*, Int>, 4> kColumns{
      {{"mesh:16x8", 1024}, {"mesh:16x8", 1'048'576}, {"mesh:6x5", 240'000}, {"torus:4x4x4", 65'536}}};
  for (std::size_t i = 0; i < kColumns.size(); ++i) {
    EXPECT_EQ(time_of(kColumns[i].first, model, kind, algorithm, kColumns[i].second), 1000 * nanoseconds[i])
        << algorithm << ", column " << i;
  }
}

TEST(ReferenceTimes, Scan) {
  expect_row(Kind::kScan, "doubling", Model::kWormhole, {925'280, 243'869'632, 24'500'000, 7'677'888});
  expect_row(Kind::kScan, "doubling", Model::kLogGp, {786'016, 88'780'384, 14'900'000, 5'318'592});
}

TEST(ReferenceTimes, Allgather) {
  for (const Model model : {Model::kWormhole, Model::kLogGp}) {
    expect_row(Kind::kAllgather, "ring", model, {12'710'160, 23'103'840, 5'220'000, 6'945'120});
  }
  expect_row(Kind::kAllgather, "bruck", Model::kWormhole, {733'680, 35'188'320, 5'060'000, 1'675'200});
  expect_row(Kind::kAllgather, "bruck", Model::kLogGp, {710'160, 11'103'840, 2'820'000, 1'245'120});
}

/// Messages of a broadcast, from every root in turn, that some link or port has delayed.
int conflicts_on(const std::string& shape, const char* algorithm) {
  struct Counter final : interpret::MessageListener {
    void on_message(const interpret::Passage& passage) override {
      delayed += passage.size > 0 && passage.end - passage.ready > 10 * kMicrosecond ? 1 : 0;
    }
    int delayed = 0;
  } counter;
  collectives::Choices choices;
  choices.add(fmt::format("broadcast={}", algorithm), false);
  const auto outcome = simulate(
      "For each r in {0, ..., num_tasks-1} { task r multicasts a 1000 byte message to all other tasks then "
      "for 0 seconds task 0 resets its counters }",
      {kTableFigures, parse_shape(shape)}, {.message_listener = &counter}, Model::kWormhole, choices);
  EXPECT_EQ(outcome.messages, std::ssize(outcome.finish_times) * (std::ssize(outcome.finish_times) - 1));
  return counter.delayed;
}

TEST(Broadcasts, SplitTreesShareNoLink) {
  std::vector<std::string> grids{"2x3x4", "3x3x3", "4x4x4", "5x2x3"};
  for (int size = 1; size < 64; ++size) {
    grids.push_back(fmt::format("{}x{}", size / 8 + 1, size % 8 + 1));
  }
  for (const std::string& sides : grids) {
    EXPECT_EQ(conflicts_on("mesh:" + sides, "split"), 0) << sides;
    EXPECT_EQ(conflicts_on("mesh:" + sides, "split-dims"), 0) << sides;
    EXPECT_EQ(conflicts_on("torus:" + sides, "split-dims"), 0) << sides;
  }
  EXPECT_GT(conflicts_on("torus:3x4", "split"), 0);
  EXPECT_GT(conflicts_on("line:8", "binomial-near"), 0);
}

}  // namespace
}  // namespace parlance::network

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "runtime/values/error.h"
#include "tests/properties/generator/generator.h"
#include "tests/unit/interpret/support.h"
#include "tools/sketch/tour.h"

namespace parlance::sketch {
namespace {

using Json = nlohmann::json;

Json figures_of(const std::string& text, Int tasks, const std::vector<std::string>& options = {}) {
  const ir::Compilation compilation = ir::compile("test.ncptl", text);
  EXPECT_TRUE(compilation.program) << compilation.diagnostics.front().message;
  return sketch(compilation, tasks, options)["figures"];
}

TEST(Sketch, GivesEachStepItsPlaceTasksAndArrows) {
  EXPECT_EQ(figures_of(R"(k is "😀" and comes from "--k" or "-k" with default 1. all tasks t send a message to task t+k
then tasks {0, 2} receive a message from task 1 then all tasks t grouped by t/2 synchronize)",
                       3, {"--k=2"}),
            Json::parse(R"([{"at": 55, "tasks": [0, 1, 2], "arrows": [[0, 2]]},
                            {"at": 99, "tasks": [0, 2], "arrows": [[1, 0], [1, 2]]},
                            {"at": 147, "tasks": [0, 1, 2], "arrows": [], "groups": [[0, 1], [2]]}])"));
}

TEST(Sketch, DrawsCollectivesInTheDirectionOfTheData) {
  const Json figures =
      figures_of(R"(task 1 multicasts a message to all other tasks then all tasks reduce an integer to task 2
                                     then all tasks gather a message to task 0)",
                 3);
  EXPECT_EQ(figures[0]["arrows"], Json::parse("[[1, 0], [1, 2]]"));
  EXPECT_EQ(figures[1]["arrows"], Json::parse("[[0, 2], [1, 2]]"));
  EXPECT_EQ(figures[2]["arrows"], Json::parse("[[1, 0], [2, 0]]"));
}

TEST(Sketch, WaitsForTheIterationInWhichAStepDoesSomething) {
  const Json figures = figures_of(R"(for each i in {0, ..., 1T} {
                                       if i > 1 then task i sends a message to task 0 then
                                       task 0 sends i messages to task i })",
                                  4);
  EXPECT_EQ(figures[0]["arrows"], Json::parse("[[2, 0]]"));
  EXPECT_EQ(figures[1]["arrows"], Json::parse("[[0, 1]]"));
}

TEST(Sketch, MarksWhatIsNeverReachedOnlyIfThatIsKnown) {
  const Json figures = figures_of(R"(if num_tasks > 9 then task 0 sends a message to task 1 then
                                     for 0 repetitions task 1 sends a message to task 0.
                                     for each i in {0, ..., 1T} if i = 1T then all tasks synchronize)",
                                  2);
  EXPECT_EQ(figures[0]["arrows"], Json::parse("[[0, 1]]"));
  EXPECT_TRUE(figures[0].contains("unreached"));
  EXPECT_TRUE(figures[1].contains("unreached"));
  EXPECT_FALSE(figures[2].contains("unreached"));
}

TEST(Sketch, AnErrorSpoilsOnlyTheStepsThatNeedTheValue) {
  const Json figures = figures_of(R"(assert that "no" with 1 = 2 then
                                     let x be 1/(num_tasks-2) while task 0 sends a message to task x then
                                     task 0 sends a message to task 1)",
                                  2);
  EXPECT_THAT(figures[1]["problem"].get<std::string>(), testing::HasSubstr("zero"));
  EXPECT_EQ(figures[2]["arrows"], Json::parse("[[0, 1]]"));
}

TEST(Sketch, FollowsMyTaskAndAssignments) {
  const Json figures = figures_of(R"(if my task = 1 then all tasks sleep for 1 second then
                                     for 2 repetitions task 0 is assigned to processor processor_of(0) + 1 then
                                     task 0 sends a message to task processor_of(0))",
                                  4);
  EXPECT_EQ(figures[0]["tasks"], Json::parse("[1]"));
  EXPECT_EQ(figures[2]["arrows"], Json::parse("[[0, 2]]"));
}

TEST(Sketch, RefusesTaskCountsThatCannotBeDrawn) {
  EXPECT_THROW(figures_of("all tasks synchronize", 0), Error);
  EXPECT_THROW(figures_of("all tasks synchronize", kMaxTasks + 1), Error);
}

struct Sends final : interpret::Listener {
  void on_event(const interpret::Event& event) override {
    if (event.kind == interpret::EventKind::kSend) {
      by_site[event.site].emplace(event.processor, event.peer);
    }
  }

  std::map<SiteId, std::set<Arrow>> by_site;
};

TEST(Sketch, EveryArrowIsAMessageOfTheRunAndEverySendHasOne) {
  int compared = 0;
  for (std::uint64_t seed = 1; seed <= 2000; ++seed) {
    test::Generator generator(seed);
    const std::string text = generator.fill("@B", 3);
    const ir::Compilation compilation = ir::compile("test.ncptl", text);
    const auto tasks = static_cast<Int>(2 + seed % 6);
    Sends sends;
    if (compilation.program->uses_randomness || text.find("assigned") != std::string::npos ||
        !interpret::run_in_ticks(text, {.tasks = tasks, .seed = 1, .listener = &sends}).faults.empty()) {
      continue;
    }
    const std::map<SiteId, Figure> figures = tour(*compilation.program, tasks, {});
    for (const auto& [site, sent] : sends.by_site) {
      const Figure& figure = figures.at(site);
      ASSERT_TRUE(figure.is_reached && !figure.arrows.empty()) << text;
      ASSERT_THAT(figure.arrows, testing::IsSubsetOf(sent)) << text;
      ++compared;
    }
  }
  EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace parlance::sketch

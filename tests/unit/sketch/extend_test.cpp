#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "runtime/values/error.h"
#include "tests/unit/interpret/support.h"
#include "tools/sketch/sketch.h"

namespace parlance::sketch {
namespace {

using Json = nlohmann::json;
using Arrows = std::vector<Arrow>;

Json rules_for(const Arrows& arrows, Int tasks = 16, std::optional<Int> period = {}, std::string_view text = {}) {
  return extend(arrows, tasks, period, text)["rules"];
}

std::vector<std::string> formulas_for(const Arrows& arrows, Int tasks = 16) {
  std::vector<std::string> formulas;
  for (const Json& rule : rules_for(arrows, tasks)) {
    formulas.push_back(rule["formula"]);
  }
  return formulas;
}

std::string words_of(const Json& tasks) {
  const std::string variable = tasks.value("variable", "");
  return tasks["kind"] == "all"         ? "all tasks " + variable
         : tasks["kind"] == "others"    ? "all other tasks"
         : tasks["kind"] == "such_that" ? "tasks " + variable + " such that " + tasks.value("condition", "")
                                        : "tasks " + tasks.value("task", "") + tasks.value("ranges", "");
}

std::string program_of(const Json& rule) {
  return words_of(rule["tasks"]) + (rule["asynchronous"] ? " asynchronously" : "") + " send a message to " +
         words_of(rule["peers"]) + (rule["asynchronous"] ? " then all tasks await completion" : "");
}

Arrows arrows_at(const Json& rule, Int tasks) {
  return sketch(ir::compile("rule", program_of(rule)), tasks, {})["figures"][0]["arrows"].get<Arrows>();
}

TEST(Extend, OffersTheLikeliestRuleFirst) {
  for (const auto& [arrows, formula] : std::initializer_list<std::pair<Arrows, const char*>>{
           {{{0, 1}, {1, 2}}, "(t + 1) mod num_tasks"},
           {{{15, 0}, {0, 1}}, "(t + 1) mod num_tasks"},
           {{{3, 1}, {4, 2}}, "(t - 2) mod num_tasks"},
           {{{0, 1}, {1, 0}}, "t xor 1"},
           {{{0, 1}, {1, 0}, {2, 3}}, "t xor 1"},
           {{{0, 1}, {2, 3}}, "t + 1, where t is even"},
           {{{0, 15}, {1, 14}}, "num_tasks - 1 - t"},
           {{{0, 8}, {1, 9}}, "t + num_tasks/2, where t < num_tasks/2"},
           {{{1, 0}, {1, 2}}, "{(t - 1) mod num_tasks, (t + 1) mod num_tasks}"},
           {{{0, 1}, {0, 2}}, "all other tasks"},
           {{{1, 0}, {2, 0}}, "0, where t <> 0"},
           {{{1, 0}, {2, 0}, {3, 1}}, "tree_parent(t)"},
           {{{0, 1}, {0, 2}, {1, 3}}, "{tree_child(t, 0), tree_child(t, 1)}"}}) {
    EXPECT_EQ(formulas_for(arrows).front(), formula) << testing::PrintToString(arrows);
  }
  EXPECT_EQ(formulas_for({{0, 1}, {1, 2}})[1], "t + 1");
  EXPECT_EQ(formulas_for({{0, 1}, {1, 2}}, 3).front(), "(t + 1) mod num_tasks");
}

TEST(Extend, FindsTheWidthOfAMesh) {
  const Json rule = rules_for({{0, 1}, {0, 3}, {1, 2}}, 9).front();
  EXPECT_EQ(rule["name"], "Mesh 3 wide");
  EXPECT_EQ(arrows_at(rule, 5), (Arrows{{0, 1}, {0, 3}, {1, 2}, {1, 4}, {3, 4}}));
}

TEST(Extend, RepeatsAnyDrawingWithAPeriod) {
  EXPECT_EQ(arrows_at(rules_for({{0, 2}, {1, 0}}, 8, 3).front(), 7), (Arrows{{0, 2}, {1, 0}, {3, 5}, {4, 3}}));
  EXPECT_EQ(arrows_at(rules_for({{0, 1}, {0, 2}, {1, 2}}, 8, 4).front(), 7),
            (Arrows{{0, 1}, {0, 2}, {1, 2}, {4, 5}, {4, 6}, {5, 6}}));
}

TEST(Extend, HidesNoNameOfTheProgram) {
  const char* const text = R"(T is "x" and comes from "--t" or "-t" with default 1. for each src in {1} {})";
  EXPECT_EQ(rules_for({{0, 1}, {1, 2}}, 4, {}, text).front()["formula"], "(src2 + 1) mod num_tasks");
}

TEST(Extend, RefusesWhatIsNotOnTheCanvas) {
  EXPECT_THROW(rules_for({}), Error);
  EXPECT_THROW(rules_for({{0, 16}}), Error);
  EXPECT_THROW(rules_for({{-1, 0}}), Error);
  EXPECT_THROW(rules_for({{0, 1}}, 16, 0), Error);
}

TEST(Extend, EveryRuleHasTheDrawingAndRunsWithoutBufferingAtAnyTaskCount) {
  std::mt19937 random(1);
  const auto below = [&](Int bound) { return static_cast<Int>(random()) % bound; };
  for (int round = 0; round < 150; ++round) {
    const Int tasks = 1 + below(12);
    Arrows drawn;
    for (Int left = 1 + below(3); left > 0; --left) {
      drawn.emplace_back(below(std::min<Int>(tasks, 6)), below(tasks));
    }
    for (const Json& rule : rules_for(drawn, tasks, round % 5 == 0 ? std::optional(1 + below(5)) : std::nullopt)) {
      SCOPED_TRACE(program_of(rule));
      EXPECT_EQ(arrows_at(rule, tasks), rule["arrows"].get<Arrows>());
      for (const Arrow& arrow : drawn) {
        EXPECT_THAT(rule["arrows"].get<Arrows>(), testing::Contains(arrow));
      }
      for (const Int count : {1, 2, 7, 16}) {
        EXPECT_EQ(interpret::faults_of(interpret::run_in_ticks(program_of(rule), {.tasks = count, .seed = 1},
                                                               interpret::Ticks::Sends::kSynchronous)),
                  "");
      }
    }
  }
}

}  // namespace
}  // namespace parlance::sketch

#include <pthread.h>

#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

using testing::ElementsAre;

struct Nest {
  std::string before;
  std::string opening;
  std::string innermost;
  std::string closing;
  std::string after;

  [[nodiscard]] std::string to_depth(std::size_t levels) const {
    return before + repeat(opening, levels) + innermost + repeat(closing, levels) + after;
  }
};

/// Runs `body` on the stack that the compiler promises to make do with, whatever this process was given.
void run_on_usual_stack(void (&body)()) {
#ifdef __SANITIZE_ADDRESS__
  constexpr std::size_t kStackBytes = std::size_t{64} << 20;  // every local is padded
#else
  constexpr std::size_t kStackBytes = std::size_t{8} << 20;
#endif
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  void (*function)() = body;
  const auto start = [](void* argument) -> void* {
    (*static_cast<void (**)()>(argument))();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, start, static_cast<void*>(&function)), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

void check_every_kind_of_nesting() {
  const std::string output = "task 0 outputs 1";
  for (const Nest& nest : std::vector<Nest>{
           {"", "{", output, "}"},
           {"", "for 2 repetitions {" + output + " then ", output, "}"},
           {"", "for each i in {1} ", output},
           {"", "let x be 1 while ", output},
           {"", "if 1=1 then ", output, " otherwise " + output},
           {"", "if 1=1 then " + output + " otherwise ", output},
           {"task 0 outputs ", "(1+", "1", ")"},
           {"task 0 outputs ", "-(", "num_tasks", ")"},
           {"task 0 outputs ", "abs(1 if 1=2 otherwise 1+2*-", "num_tasks", ")"},  // takes the most stack
           {"task 0 outputs ", "mesh_distance((", "1", "), 0, 0)"},
           {"task 0 outputs - ", "- ", "num_tasks"},
           {"task 0 outputs 2**", "2**", "2"},
           {"task 0 outputs 1 if ", "1 if ", "1", "=1 otherwise 2", "=1 otherwise 2"},
           {"if ", R"((1=1 /\ )", "1=1", ")", " then " + output},
           {"if ", "1 is in {1 for each j in {1} where ", "1=1", "}", " then " + output},
       }) {
    SCOPED_TRACE(nest.opening);
    // The innermost range of a comprehension is a level too.
    const std::size_t legal = nest.opening.starts_with("1 is in") ? 999 : 1000;
    EXPECT_TRUE(ir::compile("", nest.to_depth(legal)).program);
    EXPECT_THAT(kinds_of(nest.to_depth(legal + 1)), ElementsAre("too-deep"));
  }
}

TEST(Limits, AThousandLevelsOfAnyKindAreLegalAndMoreAreNot) { run_on_usual_stack(check_every_kind_of_nesting); }

TEST(Limits, NestingThatWouldOverflowTheStackIsRefused) {
  EXPECT_THAT(kinds_of("task 0 outputs " + repeat("(", 200'000)), ElementsAre("too-deep"));
  EXPECT_THAT(kinds_of(repeat("{", 200'000)), ElementsAre("too-deep"));
  EXPECT_THAT(kinds_of("tasks {0" + repeat(" for each g in {1}", 20'000) + "} synchronize"), ElementsAre("too-deep"));
}

TEST(Limits, ChainsAndListsOfAnyLengthAreFlat) {
  constexpr std::size_t kMore = 5000;
  const ir::Program program = program_of("task 0 outputs 1" + repeat("-1", kMore) + " and 1" + repeat("*1", kMore) +
                                         " and 1" + repeat(" if 1=2 otherwise 1", kMore) + repeat(" and 1", kMore) +
                                         " then if 1=1" + repeat(R"( \/ 1=1)", kMore) + " then task 0 synchronizes" +
                                         repeat(" then task 0 synchronizes", kMore));
  const ir::Block& body = program.sentences.at(0).body;
  const std::vector<ir::Item>& items = std::get<ir::Output>(body.at(0).node).items;
  const auto item = [&](std::size_t i) { return std::get<ir::Expression>(items.at(i)).node; };
  EXPECT_EQ(body.size(), 2 + kMore);
  EXPECT_EQ(items.size(), 3 + kMore);
  EXPECT_EQ(std::get<ir::Chain>(item(0)).operators.size(), kMore);
  EXPECT_EQ(std::get<ir::Chain>(item(1)).operators.size(), kMore);
  EXPECT_EQ(std::get<ir::Choice>(item(2)).conditions.size(), kMore);
  EXPECT_EQ(std::get<ir::Junction>(std::get<ir::If>(body.at(1).node).condition.node).parts.size(), 1 + kMore);
}

TEST(Limits, AFileOfTheLargestSizeIsAccepted) {
  const std::string statement = "\ntask 0 outputs 1";
  EXPECT_EQ(lowered("#" + std::string(ir::kMaxSourceBytes - statement.size() - 1, '\xE9') + statement), "<0> out 1");
}

}  // namespace
}  // namespace parlance::test

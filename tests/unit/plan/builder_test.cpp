#include "runtime/plan/builder.h"

#include <gmock/gmock.h>

#include <functional>
#include <random>
#include <set>

#include "runtime/values/data_files.h"
#include "runtime/values/error.h"

namespace parlance::plan {
namespace {

using Program = std::function<void(Planner&)>;
using testing::ElementsAre;

struct Planned {
  explicit Planned(Int task = 0) : identity{.processor = task, .num_tasks = 4, .seed = 1} {}

  void plan(const Program& program, Recorder& recorder) {
    Builder builder(identity, files, needs, recorder);
    program(builder);
    builder.finish();
  }

  Identity identity;
  values::DataFiles files{values::DataFiles::Reading::kOnce, {}};
  Needs needs{4, 1000, Int{1} << 30};
};

/// The sizes of the messages in operations [begin, end), with loops written out.
void add_sizes(const Piece& piece, std::size_t begin, std::size_t end, std::vector<Int>& sizes) {
  for (std::size_t i = begin; i < end; ++i) {
    if (const auto* transfer = std::get_if<Transfer>(&piece.operations[i].kind)) {
      sizes.push_back(transfer->size);
    } else if (const auto* repeat = std::get_if<Repeat>(&piece.operations[i].kind)) {
      for (Int again = 1; again < repeat->count; ++again) {
        add_sizes(piece, i - repeat->length, i, sizes);
      }
    }
  }
}

void repeat(Planner& plan, Int count, const std::function<void()>& body) {
  plan.begin_repeat({.count = count});
  while (plan.next_iteration()) {
    body();
  }
}

std::size_t operations_in(const Program& program) {
  Recorder recorder;
  Planned().plan(program, recorder);
  return recorder.whole_plan()->operations.size();
}

TEST(Builder, IdenticalIterationsAreStoredOnce) {
  constexpr Int kMany = 1'000'000'000'000;
  EXPECT_EQ(operations_in([](Planner& plan) {
              repeat(plan, kMany, [&] { repeat(plan, kMany, [&] { plan.send(1, {.count = kMany}); }); });
            }),
            4);
  EXPECT_EQ(operations_in([](Planner& plan) {
              repeat(plan, kMany, [&] {
                plan.await();
                plan.send(1, {.asynchronous = true});
                plan.assign(0, 1);
                plan.assign(0, 0);
              });
              plan.await();
            }),
            5);
}

TEST(Builder, IterationsThatDifferAreEachPlanned) {
  const auto ten_times = [](const Program& body) {
    return operations_in([&](Planner& plan) {
      repeat(plan, 10, [&] { body(plan); });
      plan.await();
    });
  };
  EXPECT_EQ(ten_times([](Planner& plan) { plan.send(1, {.asynchronous = true}); }), 11);
  EXPECT_EQ(ten_times([](Planner& plan) { plan.send(1, {.place = {.unique = true}}); }), 10);
  EXPECT_EQ(ten_times([](Planner& plan) { plan.compute({plan.random().uniform(1, 9), 1}); }), 10);
  EXPECT_EQ(ten_times([](Planner& plan) { plan.send(plan.random_task(1, 3, -1), {}); }), 10);
}

/// Nested loops of both kinds around sends. `sent` is told of each message as if every iteration were written out.
struct RandomNest {
  static void run(Planner* plan, std::uint32_t seed, int depth, Int size, std::vector<Int>& sent) {
    std::mt19937 random(seed);
    for (auto steps = 1 + random() % 3; steps > 0; --steps) {
      const auto kind = depth == 0 ? 0 : random() % 3;
      const auto count = static_cast<Int>(random() % 6);
      const auto inner = static_cast<std::uint32_t>(random());
      if (kind == 0) {
        plan != nullptr ? plan->send(1, {.size = size + count}) : sent.push_back(size + count);
      } else if (kind == 1 && plan != nullptr) {
        repeat(*plan, count, [&] { run(plan, inner, depth - 1, size, sent); });
      } else {
        for (Int i = 0; i < count; ++i) {
          if (plan != nullptr) {
            plan->step();
          }
          run(plan, inner, depth - 1, kind == 1 ? size : size + i, sent);
        }
      }
    }
  }
};

TEST(Builder, APlanInPiecesIsTheWholePlanInBoundedMemory) {
  constexpr std::size_t kCapacity = 32;
  int cut_plans = 0;
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    std::vector<Int> expected;
    RandomNest::run(nullptr, seed, 4, 0, expected);
    const Program program = [&](Planner& plan) { RandomNest::run(&plan, seed, 4, 0, expected); };

    Planned planned;
    Recorder survey(kCapacity);
    planned.plan(program, survey);
    EXPECT_EQ(planned.needs.traffic.messages_sent, expected.size());
    cut_plans += survey.whole_plan() == nullptr ? 1 : 0;

    // Other processors' cuts fall anywhere.
    std::set<Step> cuts(survey.cuts().begin(), survey.cuts().end());
    cuts.insert({seed % 7, seed});
    std::vector<Int> sizes;
    Recorder pieces(
        {cuts.begin(), cuts.end()},
        [&](const Piece& piece) {
          EXPECT_LE(piece.operations.size(), 3 * kCapacity) << seed;
          add_sizes(piece, 0, piece.operations.size(), sizes);
        },
        kCapacity);
    planned.plan(program, pieces);
    ASSERT_EQ(sizes, expected) << seed;
  }
  EXPECT_GT(cut_plans, 50);
}

TEST(Builder, ACutInsideASmallBodyDoesNotUnrollItsLoop) {
  int pieces = 0;
  Recorder recorder({3}, [&](const Piece&) { ++pieces; });
  Planned().plan(
      [](Planner& plan) {
        repeat(plan, 1'000'000'000'000, [&] {
          for (Int size = 0; size < 4; ++size) {
            plan.step();
            plan.send(1, {.size = size});
          }
        });
      },
      recorder);
  EXPECT_EQ(pieces, 2);
}

TEST(Builder, DefaultBuffersAreNeverSharedInFlight) {
  Planned planned;
  Recorder recorder;
  planned.plan(
      [](Planner& plan) {
        plan.send(1, {.count = 2, .size = 1, .asynchronous = true});
        plan.send(1, {.size = 2, .asynchronous = true, .place = {.buffer = 4}});
        plan.send(1, {.size = 3});
        plan.reduce(TaskSet::all(4), TaskSet::all(4), {.input = {.count = 5}, .result = {.count = 5}});
        plan.await();
      },
      recorder);
  std::vector<std::pair<Int, Int>> buffers;
  buffers.reserve(planned.needs.buffers.size());
  for (const Needs::Buffer& buffer : planned.needs.buffers) {
    buffers.emplace_back(buffer.number, buffer.bytes);
  }
  using testing::Pair;
  EXPECT_THAT(buffers, ElementsAre(Pair(1, 1), Pair(2, 1), Pair(4, 2), Pair(0, 20), Pair(3, 20)));
}

TEST(Builder, WhatCannotBeRunIsRefusedAtOnce) {
  const auto refusal = [](const Program& program) {
    try {
      operations_in(program);
    } catch (const Error& error) {
      return std::string(error.what());
    }
    return std::string("accepted");
  };
  using testing::HasSubstr;
  constexpr Int kHuge = Int{1} << 62;
  EXPECT_THAT(refusal([](Planner& plan) { plan.send(1, {.size = kHuge, .place = {.offset = kHuge}}); }),
              HasSubstr("not enough memory"));
  EXPECT_THAT(refusal([](Planner& plan) { plan.send(1, {.count = kHuge, .asynchronous = true}); }),
              HasSubstr("pending at once"));
  EXPECT_THAT(refusal([](Planner& plan) { plan.send(1, {.asynchronous = true}); }), HasSubstr("never awaits"));
  EXPECT_THAT(refusal([](Planner& plan) {
                plan.begin_branch(2);
                plan.assign(0, 1);
              }),
              HasSubstr("MY TASK"));
}

TEST(MulticastRounds, SendersStayForAsManyCallsAsTheyAsk) {
  const std::vector<MulticastSender> senders{{0, TaskSet::all_but(0, 2), {.count = 2, .size = 8}},
                                             {1, TaskSet::all_but(1, 2), {.count = 5, .size = 8}}};
  const auto rounds = rounds_of(senders);
  ASSERT_EQ(rounds.size(), 2);
  EXPECT_EQ(std::pair(rounds[0].shape, rounds[0].count), std::pair(MulticastRound::kUniform, Int{2}));
  EXPECT_EQ(std::pair(rounds[1].shape, rounds[1].count), std::pair(MulticastRound::kOneToMany, Int{3}));
}

}  // namespace
}  // namespace parlance::plan

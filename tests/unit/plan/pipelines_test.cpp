// Loops that leave named operations pending from one iteration to the next.

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <random>
#include <set>

#include "runtime/plan/builder.h"
#include "runtime/values/data_files.h"
#include "runtime/values/error.h"

namespace parlance::plan {
namespace {

using Program = std::function<void(Planner&)>;

/// Goes through plans as the executor would, and checks that no buffer has two users at once.
class Rehearsal {
 public:
  explicit Rehearsal(const Needs& needs) : needs_(needs) {}

  void run(std::span<const Operation> operations) {
    for (std::size_t i = 0; i < operations.size(); ++i) {
      const auto& kind = operations[i].kind;
      if (const auto* transfer = std::get_if<Transfer>(&kind)) {
        use({transfer->data}, transfer->asynchronous, transfer->name);
      } else if (const auto* call = std::get_if<std::shared_ptr<const Collective>>(&kind)) {
        const auto& combine = std::get<Combine>((*call)->kind);
        use({combine.input, combine.result}, (*call)->asynchronous, (*call)->name);
      } else if (const auto* await = std::get_if<Await>(&kind)) {
        std::erase_if(held_, [&](const auto& one) { return await->name == kUnnamed || one.second == await->name; });
      } else if (const auto* repeat = std::get_if<Repeat>(&kind)) {
        for (Int again = 1; again < repeat->count; ++again) {
          run(operations.subspan(i - repeat->length, repeat->length));
        }
      } else if (const auto* timed = std::get_if<BeginTimedLoop>(&kind)) {
        run(operations.subspan(i + 1, timed->length));
      }
    }
  }

  std::vector<Int> buffers;
  int clashes = 0;

 private:
  void use(std::initializer_list<Location> locations, bool asynchronous, NameId name) {
    for (const Location& location : locations) {
      buffers.push_back(needs_.buffers[static_cast<std::size_t>(location.region)].number);
      clashes += held_.emplace(buffers.back(), asynchronous ? name : kBlocking).second ? 0 : 1;
    }
    std::erase_if(held_, [](const auto& one) { return one.second == kBlocking; });
  }

  static constexpr NameId kBlocking = 99;
  const Needs& needs_;
  std::map<Int, NameId> held_;
};

struct Planned {
  CallDigest plan(const Program& program, Recorder& recorder) {
    Builder builder({.num_tasks = 2}, files, needs, recorder);
    builder.prefer_idle_buffers();
    program(builder);
    builder.await(kUnnamed);
    builder.finish();
    const auto& digests = builder.ledger().digests();
    return digests.empty() ? CallDigest() : digests.at(0);
  }

  values::DataFiles files{values::DataFiles::Reading::kOnce, {}};
  Needs needs{2, 1000, Int{1} << 30};
};

void post(Planner& plan, NameId name) { plan.send(1, {.asynchronous = true, .name = name}); }

void random_steps(Planner& plan, std::uint32_t seed, int depth, bool folds) {
  std::mt19937 random(seed);
  for (auto steps = 2 + random() % 8; steps > 0; --steps) {
    const auto name = static_cast<NameId>(1 + random() % 3);
    const auto inner = static_cast<std::uint32_t>(random());
    const bool asynchronous = inner % 2 == 0;
    switch (random() % (depth > 0 ? 8 : 6)) {
      case 0:
      case 1: post(plan, name); break;
      case 2:
        plan.reduce(TaskSet::all(2), TaskSet::all(2),
                    {.asynchronous = asynchronous, .name = asynchronous ? name : kUnnamed});
        break;
      case 3:
      case 4:
      case 5: plan.await(name); break;
      default:
        if (folds) {
          plan.begin_repeat({.count = inner % 14});
        }
        for (Int left = inner % 14; folds ? plan.next_iteration() : left > 0; --left) {
          random_steps(plan, inner, depth - 1, folds);
        }
    }
  }
}

TEST(Pipelines, AFoldedAndCutPlanHasTheBuffersAndTheDigestOfTheLoopsWrittenOut) {
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    Planned flat;
    Recorder whole;
    const CallDigest digest = flat.plan([&](Planner& plan) { random_steps(plan, seed, 2, false); }, whole);
    Rehearsal expected(flat.needs);
    expected.run(whole.whole_plan()->operations);
    ASSERT_EQ(expected.clashes, 0) << seed;

    constexpr std::size_t kCapacity = 64;
    const Program program = [&](Planner& plan) { random_steps(plan, seed, 2, true); };
    Planned folded;
    Recorder survey(kCapacity);
    const CallDigest folded_digest = folded.plan(program, survey);
    ASSERT_EQ(std::pair(folded_digest.common, folded_digest.calls), std::pair(digest.common, digest.calls)) << seed;
    ASSERT_EQ(folded.needs.traffic.messages_sent, flat.needs.traffic.messages_sent) << seed;
    ASSERT_EQ(folded.needs.most_pending, flat.needs.most_pending) << seed;

    std::set<Step> cuts(survey.cuts().begin(), survey.cuts().end());
    cuts.insert({seed % 7, seed % 40});
    Rehearsal rehearsal(folded.needs);
    Recorder pieces(
        {cuts.begin(), cuts.end()}, [&](const Piece& piece) { rehearsal.run(piece.operations); }, kCapacity);
    folded.plan(program, pieces);
    ASSERT_EQ(rehearsal.buffers, expected.buffers) << seed;
    ASSERT_EQ(pieces.position().step, survey.position().step) << seed;
  }
}

TEST(Pipelines, BuffersThatTakeTwoIterationsToComeRoundStillFold) {
  Recorder recorder;
  Planned planned;
  planned.plan(
      [](Planner& plan) {
        post(plan, 1);
        plan.begin_repeat({.count = 1'000'000'000'001});
        while (plan.next_iteration()) {
          for (const NameId name : {1U, 2U, 3U}) {
            post(plan, name % 3 + 1);
            plan.await(name);
          }
        }
      },
      recorder);
  EXPECT_LE(recorder.whole_plan()->operations.size(), 40);
  EXPECT_EQ(planned.needs.traffic.messages_sent, 3'000'000'000'004);
  EXPECT_EQ(planned.needs.buffers.size(), 2);
}

TEST(Pipelines, ABodyThatIsPlannedOnceSharesNoBufferWithItsPreviousIteration) {
  int carrying = 0;
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    Planned planned;
    Recorder recorder;
    try {
      planned.plan(
          [&](Planner& plan) {
            random_steps(plan, seed + 1, 0, true);
            random_steps(plan, seed, 1, true);
            plan.begin_timed_loop({});
            random_steps(plan, seed, 1, true);
            plan.end_timed_loop();
          },
          recorder);
    } catch (const Error&) {
      continue;
    }
    const auto& operations = recorder.whole_plan()->operations;
    carrying += std::holds_alternative<Await>(operations.back().kind) ? 1 : 0;
    Rehearsal rehearsal(planned.needs);
    rehearsal.run(operations);
    ASSERT_EQ(rehearsal.clashes, 0) << seed;
  }
  EXPECT_GT(carrying, 250);
}

}  // namespace
}  // namespace parlance::plan

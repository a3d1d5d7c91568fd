// Runs collectives on real buffers, many at once. No send is buffered, and messages arrive in a random order.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <numeric>
#include <random>

#include "runtime/collectives/varying.h"
#include "runtime/execute/pending_collectives.h"

namespace parlance::execute {
namespace {

using collectives::Call;
using collectives::Kind;
using collectives::Member;
using Words = std::vector<std::uint32_t>;

constexpr Int kWord = 4;
constexpr std::size_t kSpareWords = 1;

std::mt19937 dice;  // NOLINT(cert-msc32-c,cert-msc51-cpp): failures must repeat

/// Where the result lies.
enum class Placing : std::uint8_t { kApart, kOverInput, kOneWordOn };

/// One member's part in one collective.
struct Share {
  Words input;
  Words memory;  ///< the input, and then perhaps the result
  std::size_t result_at = 0;
  ReadyCollective ready;
  Routine routine;
};

struct Case {
  Call call;
  Placing placing = Placing::kApart;
  std::vector<Int> starts;
  std::deque<Share> shares;  ///< by member

  [[nodiscard]] Int start_of(Member owner) const {
    return (starts.empty() ? owner * call.bytes : starts[owner]) / kWord;
  }
  [[nodiscard]] Int length_of(Member owner) const { return start_of(owner + 1) - start_of(owner); }

  [[nodiscard]] Words part_of_input(Member member, Int start, Int count) const {
    return {shares[member].input.begin() + start, shares[member].input.begin() + start + count};
  }

  [[nodiscard]] Words sum_of_first(Member members) const {
    Words sum(members > 0 ? call.bytes / kWord : 0);
    for (Member member = 0; member < members; ++member) {
      std::ranges::transform(sum, shares[member].input, sum.begin(), std::plus());
    }
    return sum;
  }

  /// By MPI's definitions.
  [[nodiscard]] Words result_for(Member me) const {
    const auto members = static_cast<Member>(shares.size());
    Words result;
    switch (call.kind) {
      case Kind::kReduce: return sum_of_first(me == call.root ? members : 0);
      case Kind::kAllreduce: return sum_of_first(members);
      case Kind::kScan: return sum_of_first(call.is_exclusive ? me : me + 1);
      case Kind::kScatter: return part_of_input(call.root, start_of(me), length_of(me));
      case Kind::kReduceScatter: {
        const auto [start, count] = collectives::scattered_piece(call.bytes / kWord, members, me);
        result = sum_of_first(members);
        return {result.begin() + start, result.begin() + start + count};
      }
      default:
        for (Member owner = 0; owner < members && (call.kind != Kind::kGather || me == call.root); ++owner) {
          std::ranges::copy(part_of_input(owner, call.kind == Kind::kAlltoall ? start_of(me) : 0, length_of(owner)),
                            std::back_inserter(result));
        }
    }
    return result;
  }
};

class Task final : public PendingCollectives::Carrier {
 public:
  struct Lane {
    const ReadyMessage* send = nullptr;
    const ReadyMessage* receive = nullptr;
    std::int32_t stream = 0;
  };

  void start(std::size_t lane, const ReadyMessage* send, const ReadyMessage* receive, std::int32_t stream) override {
    lanes.at(lane) = {send, receive, stream};
  }

  bool is_done(std::size_t lane) override { return lanes[lane].send == nullptr && lanes[lane].receive == nullptr; }
  void finish(std::size_t slot) override { finished.push_back(slot); }

  std::optional<Membership> group;
  std::optional<PendingCollectives> pending;
  std::vector<Lane> lanes;
  std::vector<std::size_t> finished;
};

std::deque<Case> cases_for(Member members) {
  std::deque<Case> cases;
  const auto add = [&](Call call) {
    for (const Placing placing : {Placing::kApart, Placing::kOverInput, Placing::kOneWordOn}) {
      call.root = call.kind == Kind::kReduce || call.kind == Kind::kGather || call.kind == Kind::kScatter
                      ? static_cast<Member>(dice() % members)
                      : 0;
      cases.push_back({call, call.kind == Kind::kAlltoall ? Placing::kApart : placing});
    }
  };
  for (const Kind kind : {Kind::kReduce, Kind::kAllreduce, Kind::kScan, Kind::kReduceScatter, Kind::kGather,
                          Kind::kAllgather, Kind::kScatter, Kind::kAlltoall}) {
    for (int number = 0; number <= UINT8_MAX; ++number) {
      const collectives::Choice choice{static_cast<collectives::Algorithm>(number)};
      for (const Int count : has_schedule(kind, choice.algorithm) ? std::vector<Int>{0, 2, 37} : std::vector<Int>()) {
        add({kind, choice, 0, count * kWord, kWord});
        if (kind == Kind::kScan) {
          add({kind, choice, 0, count * kWord, kWord, true});
        }
      }
    }
  }
  const std::size_t first_varying = cases.size();
  for (const Kind kind : {Kind::kGather, Kind::kAllgather, Kind::kScatter}) {
    add({kind, default_choice(kind)});
  }
  for (std::size_t index = first_varying; index < cases.size(); ++index) {
    std::vector<Int> sizes(members);
    std::ranges::generate(sizes, [] { return static_cast<Int>(dice() % 4) * kWord; });
    cases[index].call.starts = cases[index].starts = collectives::starts_of(sizes);
  }
  return cases;
}

void post(Case& one, Task& task, std::size_t slot) {
  const Membership& group = *task.group;
  const auto row = static_cast<std::size_t>(one.start_of(group.layout.members()));
  Share& share = one.shares.emplace_back();
  share.memory.resize(2 * row + kSpareWords);
  std::ranges::generate(share.memory, std::ref(dice));
  share.input = share.memory;
  share.result_at = one.placing == Placing::kApart ? row : one.placing == Placing::kOneWordOn ? 1 : 0;
  share.ready.out = reinterpret_cast<std::byte*>(share.memory.data());
  share.ready.in = reinterpret_cast<std::byte*>(share.memory.data() + share.result_at);

  const Kind kind = one.call.kind;
  const bool combines =
      kind == Kind::kReduce || kind == Kind::kAllreduce || kind == Kind::kScan || kind == Kind::kReduceScatter;
  StepWalk walk(group, {group.layout, one.call},
                combines ? collectives::combiner_for("MPI_SUM", Element::kInteger) : nullptr, share.ready,
                task.pending->nominal_scratch(0));
  std::vector<ReadyStep>& steps = share.ready.steps;
  walk.add_opening(steps);
  if (slot % 2 == 0) {
    share.routine.unlinked = std::make_unique<StepWalk>(walk);
  }
  for (ReadyStep step; !share.routine.unlinked && walk.next(step);) {
    steps.push_back(step);
  }
  const std::size_t before_closing = steps.size();
  walk.add_closing(steps);
  share.routine.steps = std::span(steps).first(share.routine.unlinked ? before_closing : steps.size());
  share.routine.closing = std::span(steps).subspan(share.routine.steps.size());
  task.pending->post(share.routine, slot);
}

/// Delivers about half of the messages whose receives are posted. Returns whether there were any.
bool deliver(std::vector<Task>& tasks) {
  bool has_found = false;
  for (Task& sender : tasks) {
    for (Task::Lane& from : sender.lanes) {
      for (Task::Lane& to : tasks[from.send != nullptr ? from.send->peer : 0].lanes) {
        if (from.send == nullptr || to.receive == nullptr || to.receive->peer != sender.group->me ||
            to.stream != from.stream) {
          continue;
        }
        has_found = true;
        if (dice() % 2 == 0) {
          EXPECT_EQ(from.send->size, to.receive->size);
          EXPECT_FALSE(to.send != nullptr && overlap(to.send->data, to.send->size, to.receive->data, to.receive->size));
          std::copy_n(from.send->data, from.send->size, to.receive->data);
          from.send = to.receive = nullptr;
        }
      }
    }
  }
  return has_found;
}

void check(const std::vector<std::int32_t>& hosts) {
  constexpr Int kStreams = 5;
  const auto members = static_cast<Member>(hosts.size());
  std::vector<std::int32_t> processors(members);
  std::iota(processors.begin(), processors.end(), 0);
  std::deque<Case> cases = cases_for(members);
  std::vector<Task> tasks(members);
  for (Member me = 0; Task & task : tasks) {
    task.group = {processors, collectives::Layout::of_hosts(hosts), me++};
    PendingCollectives::Setup setup{.group_numbers = {3}, .streams_of_group = kStreams, .lanes = kStreams};
    for (const Case& one : cases) {
      const Int bytes = scratch_bytes_for(*task.group, {task.group->layout, one.call});
      setup.scratch[0] = {std::max(setup.scratch[0].bytes, bytes), kStreams};
    }
    task.pending.emplace(setup).set_carrier(task);
    task.lanes.resize(kStreams);
    for (std::size_t slot = 0; slot < cases.size(); ++slot) {
      post(cases[slot], task, slot);
    }
  }
  do {
    std::ranges::for_each(tasks, [](Task& task) { task.pending->advance(); });
  } while (deliver(tasks));

  for (Member me = 0; me < members; ++me) {
    ASSERT_FALSE(tasks[me].pending->is_busy()) << "deadlock";
    ASSERT_EQ(tasks[me].finished.size(), cases.size());
    for (const Case& one : cases) {
      const Share& share = one.shares[me];
      Words expected = share.input;
      std::ranges::copy(one.result_for(me), expected.begin() + static_cast<Int>(share.result_at));
      // As in MPI, the first member's result is undefined.
      if (!one.call.is_exclusive || me > 0 || one.placing == Placing::kApart) {
        ASSERT_EQ(share.memory, expected)
            << name_of(one.call.kind) << "=" << name_of(one.call.choice) << " of " << one.call.bytes
            << " bytes, member " << me << " of " << members << ", placing " << static_cast<int>(one.placing);
      }
    }
  }
}

TEST(Pending, OnOneHost) {
  for (std::size_t members = 1; members <= 9 && !HasFailure(); ++members) {
    check(std::vector<std::int32_t>(members));
  }
}

TEST(Pending, BlocksEndInMemberOrderWhereHostsAreDealtMembersInTurn) {
  check({0, 1, 0, 1});
  check({0, 1, 2, 0, 1, 2, 0});
  check({5, 5, 1, 2, 1, 5, 2, 2, 1});
}

TEST(Pending, AreCountedByMagnitudeUntilTheirOwnAwait) {
  const auto broadcast = [](Int size, NameId name) {
    return plan::Collective{0, plan::Broadcast{.size = size}, true, name};
  };
  plan::CollectivesInFlight in_flight;
  in_flight.post(broadcast(1000, 2));
  in_flight.post(broadcast(8, kUnnamed));
  in_flight.post(broadcast(9, 1));
  in_flight.await(1);
  in_flight.post(broadcast(1001, 1));
  in_flight.post(broadcast(10, 1));
  in_flight.await(kUnnamed);
  in_flight.post(broadcast(1002, 2));
  in_flight.post(broadcast(11, 2));
  EXPECT_EQ(in_flight.most(4), 2);
  EXPECT_EQ(in_flight.most(10), 2);
  EXPECT_EQ(in_flight.most(5), 0);
}

}  // namespace
}  // namespace parlance::execute

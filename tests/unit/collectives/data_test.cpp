// Runs schedules on real bytes. A send ends only when its receive is posted, so reliance on buffering is a deadlock.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <random>
#include <utility>

#include "runtime/collectives/varying.h"
#include "tests/unit/collectives/steps.h"

namespace parlance::collectives {
namespace {

using Word = std::uint64_t;
using Words = std::vector<Word>;
constexpr Int kWord = sizeof(Word);

struct Task {
  Words input;
  Words result;
  std::vector<Step> steps;
  std::size_t at = 0;
  bool has_sent = false;
  std::optional<Words> arrived;

  Words& area(Area which) { return which == Area::kInput ? input : result; }
};

Words slice(const Words& words, Int start, Int count) {
  if (start < 0 || count < 0 || start + count > std::ssize(words)) {
    throw std::out_of_range("a step lies outside its buffer");
  }
  return {words.begin() + start, words.begin() + start + count};
}

bool try_send(std::vector<Task>& tasks, Member member) {
  Task& task = tasks[member];
  const Step& step = task.steps[task.at];
  if (!step.send || task.has_sent) {
    return false;
  }
  Task& peer = tasks.at(step.send.peer);
  if (peer.at == peer.steps.size() || peer.steps[peer.at].receive.peer != member || peer.arrived) {
    return false;
  }
  EXPECT_NE(step.send.peer, member);
  EXPECT_EQ(step.send.size, peer.steps[peer.at].receive.size);
  EXPECT_EQ(step.send.offset % kWord + step.send.size % kWord, 0);
  peer.arrived = slice(task.area(step.sent_from), step.send.offset / kWord, step.send.size / kWord);
  task.has_sent = true;
  return true;
}

bool try_finish(Task& task) {
  const Step& step = task.steps[task.at];
  if ((step.send && !task.has_sent) || (step.receive && !task.arrived)) {
    return false;
  }
  if (step.send && step.receive && step.arrival == Arrival::kStore && step.sent_from == Area::kResult) {
    EXPECT_LE(std::min(step.send.offset + step.send.size, step.receive.offset + step.receive.size),
              std::max(step.send.offset, step.receive.offset))
        << "a receive lands on what is being sent";
  }
  for (std::size_t at = step.receive.offset / kWord; const Word word : task.arrived.value_or(Words())) {
    task.result.at(at) = word + (step.arrival == Arrival::kStore ? 0 : task.area(step.combined_with).at(at));
    ++at;
  }
  ++task.at;
  task.has_sent = false;
  task.arrived.reset();
  return true;
}

void run(std::vector<Task>& tasks) {
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (Member member = 0; member < std::ssize(tasks); ++member) {
      Task& task = tasks[member];
      while (task.at < task.steps.size() && (try_send(tasks, member) || try_finish(task))) {
        has_moved = true;
      }
    }
  }
  EXPECT_TRUE(std::ranges::all_of(tasks, [](const Task& task) { return task.at == task.steps.size(); })) << "deadlock";
}

Words random_words(Int count) {
  static std::mt19937_64 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): failures must repeat
  Words words(count);
  std::ranges::generate(words, std::ref(random));
  return words;
}

Words sum_of_inputs(std::span<const Task> tasks) {
  Words sum(tasks[0].input.size());
  for (const Task& task : tasks) {
    std::ranges::transform(sum, task.input, sum.begin(), std::plus());
  }
  return sum;
}

void check_result(const Schedule& schedule, const std::vector<Task>& tasks, Member member) {
  const Call& call = schedule.call();
  const Int count = call.bytes / kWord;
  const Int members = std::ssize(tasks);
  const Words& result = tasks[member].result;
  const auto block = [&](Member owner) { return slice(result, schedule.slot_of(owner, member) * count, count); };
  if (member != call.root && (call.kind == Kind::kReduce || call.kind == Kind::kGather)) {
    return;
  }
  switch (call.kind) {
    case Kind::kBroadcast: ASSERT_EQ(result, tasks[call.root].input); break;
    case Kind::kReduce:
    case Kind::kAllreduce: ASSERT_EQ(result, sum_of_inputs(tasks)); break;
    case Kind::kScan:
      if (const Member included = member + (call.is_exclusive ? 0 : 1); included > 0) {
        ASSERT_EQ(result, sum_of_inputs(std::span(tasks).first(included)));
      }
      break;
    case Kind::kReduceScatter: {
      const auto length_of = [&](Member owner) { return (count + members - 1 - owner) / members; };
      Int start = 0;
      for (Member earlier = 0; earlier < member; ++earlier) {
        start += length_of(earlier);
      }
      const Int length = length_of(member);
      ASSERT_EQ(slice(result, start, length), slice(sum_of_inputs(tasks), start, length));
      break;
    }
    case Kind::kAllgather:
    case Kind::kGather:
    case Kind::kAlltoall:
      for (Member owner = 0; owner < members; ++owner) {
        ASSERT_EQ(block(owner), slice(tasks[owner].input, call.kind == Kind::kAlltoall ? member * count : 0, count));
      }
      break;
    case Kind::kScatter:
      ASSERT_EQ(block(member), slice(tasks[call.root].input, schedule.slot_of(member, call.root) * count, count));
      break;
    case Kind::kBarrier: break;
  }
}

void check(const Layout& layout, const Call& call) {
  const Schedule schedule(layout, call);
  const Int count = call.bytes / kWord;
  const bool row_in = call.kind == Kind::kAlltoall || call.kind == Kind::kScatter;
  const bool row_out = row_in || call.kind == Kind::kAllgather || call.kind == Kind::kGather;
  std::vector<Task> tasks;
  for (std::vector<Step>& steps : steps_of(layout, call)) {
    const OwnCopy own = schedule.own_copy(static_cast<Member>(tasks.size()));
    Task& task = tasks.emplace_back(Task{random_words(count * (row_in ? layout.members() : 1)),
                                         random_words(count * (row_out ? layout.members() : 1)), std::move(steps)});
    if (call.kind == Kind::kBroadcast) {
      task.result = task.input;
    }
    std::ranges::copy(slice(task.input, own.from / kWord, own.size / kWord), task.result.begin() + own.to / kWord);
  }
  run(tasks);
  for (Member member = 0; member < layout.members(); ++member) {
    check_result(schedule, tasks, member);
  }
}

void check_every_algorithm(const Layout& layout) {
  for (std::size_t number = 0; number < kKinds; ++number) {
    const auto kind = static_cast<Kind>(number);
    const bool has_root =
        kind == Kind::kBroadcast || kind == Kind::kReduce || kind == Kind::kGather || kind == Kind::kScatter;
    for (int algorithm = 0; algorithm <= UINT8_MAX; ++algorithm) {
      const Choice choice{static_cast<Algorithm>(algorithm), 3};
      for (Member root = 0; has_schedule(kind, choice.algorithm) && root < (has_root ? layout.members() : 1); ++root) {
        for (const Int count : {0, 1, 37}) {
          check(layout, {kind, choice, root, count * kWord, kWord});
          if (kind == Kind::kScan) {
            check(layout, {kind, choice, root, count * kWord, kWord, true});
          }
          ASSERT_FALSE(testing::Test::HasFailure()) << name_of(kind) << "=" << name_of(choice) << ", root " << root
                                                    << " of " << layout.members() << ", " << count << " elements";
        }
      }
    }
  }
}

TEST(Data, OnALine) {
  for (Member members = 1; members <= 17 && !HasFailure(); ++members) {
    check_every_algorithm(mesh({members}));
  }
}

TEST(Data, OnHostsThatAreDealtMembersInTurnOrInGrowingBlocks) {
  for (Member members = 1; members <= 17 && !HasFailure(); ++members) {
    std::vector<std::int32_t> in_turn;
    std::vector<std::int32_t> growing;
    for (Member member = 0; member < members; ++member) {
      in_turn.push_back(7 - member % 3);
      growing.push_back(static_cast<std::int32_t>(std::bit_width(static_cast<unsigned>(member))));
    }
    check_every_algorithm(Layout::of_hosts(in_turn));
    check_every_algorithm(Layout::of_hosts(growing));
  }
}

TEST(Data, OnGridsAndSwitches) {
  for (const Layout& layout :
       {mesh({3, 5}), torus({4, 4}), mesh({2, 1, 3, 2}), mesh({3, 2}, 3), Layout::switched(std::array{3, 2}, 2)}) {
    check_every_algorithm(layout);
  }
}

TEST(Data, NobodyLeavesABarrierBeforeHearingFromEverybody) {
  for (Member members = 1; members <= 17; ++members) {
    const Steps steps = steps_of(mesh({members}), {Kind::kBarrier, {Algorithm::kDissemination}});
    Words heard;
    for (Member member = 0; member < members; ++member) {
      heard.push_back(Word{1} << member);
    }
    for (std::size_t round = 0; round < steps[0].size(); ++round) {
      const Words before = heard;
      for (Member member = 0; member < members; ++member) {
        heard[member] |= before[steps[member][round].receive.peer];
      }
    }
    EXPECT_EQ(heard, Words(members, (Word{1} << members) - 1));
  }
}

TEST(Data, VaryingBlocksTravelBetweenRealPairsOnly) {
  constexpr Int kSlot = 3;
  for (Member members = 1; members <= 17; ++members) {
    const Words dice = random_words(Int{members} * members);
    const auto count = [&](Member from, Member to) {
      return from == to ? 0 : std::max<Int>(static_cast<Int>(dice[from * members + to] % 7) - kSlot, 0);
    };
    std::vector<Task> tasks;
    for (Member member = 0; member < members; ++member) {
      std::vector<Part> sent;
      std::vector<Part> received;
      for (Member peer = 0; peer < members; ++peer) {
        sent.push_back({peer, peer * kSlot * kWord, count(member, peer) * kWord});
        received.push_back({peer, peer * kSlot * kWord, count(peer, member) * kWord});
      }
      std::erase_if(sent, [](const Part& part) { return part.size == 0; });
      std::erase_if(received, [](const Part& part) { return part.size == 0; });
      Task& task = tasks.emplace_back(Task{random_words(members * kSlot), random_words(members * kSlot)});
      const VaryingSchedule schedule(members, member, sent, received);
      VaryingCursor cursor;
      while (const std::optional<Step> step = schedule.next(cursor)) {
        task.steps.push_back(*step);
      }
      EXPECT_LE(task.steps.size(), sent.size() + received.size());
    }
    run(tasks);
    for (Member from = 0; from < members; ++from) {
      for (Member to = 0; to < members; ++to) {
        ASSERT_EQ(slice(tasks[to].result, from * kSlot, count(from, to)),
                  slice(tasks[from].input, to * kSlot, count(from, to)));
      }
    }
  }
}

void check_varying(Kind kind, const std::vector<Int>& sizes, Member root) {
  const std::vector<Int> starts = starts_of(sizes);
  const Layout layout = mesh({static_cast<Member>(sizes.size())});
  const Call call{.kind = kind, .choice = default_choice(kind), .root = root, .starts = starts};
  const Int row = starts.back() / kWord;
  std::vector<Task> tasks;
  for (std::vector<Step>& steps : steps_of(layout, call)) {
    const OwnCopy own = Schedule(layout, call).own_copy(static_cast<Member>(tasks.size()));
    const Int input = kind == Kind::kScatter ? row : sizes[tasks.size()] / kWord;
    Task& task = tasks.emplace_back(Task{random_words(input), random_words(row), std::move(steps)});
    std::ranges::copy(slice(task.input, own.from / kWord, own.size / kWord), task.result.begin() + own.to / kWord);
  }
  run(tasks);
  for (Member owner = 0; owner < layout.members(); ++owner) {
    const auto block_in = [&](const Words& words) { return slice(words, starts[owner] / kWord, sizes[owner] / kWord); };
    if (kind == Kind::kScatter) {
      ASSERT_EQ(block_in(tasks[owner].result), block_in(tasks[root].input));
      continue;
    }
    for (Member member = 0; member < layout.members(); ++member) {
      ASSERT_EQ(block_in(tasks[kind == Kind::kGather ? root : member].result), tasks[owner].input);
    }
  }
}

TEST(Data, VaryingGathersAndScatters) {
  for (Member members = 1; members <= 9; ++members) {
    std::vector<Int> sizes;
    for (const Word die : random_words(members)) {
      sizes.push_back(static_cast<Int>(die % 4) * kWord);
    }
    check_varying(Kind::kAllgather, sizes, 0);
    for (Member root = 0; root < members; ++root) {
      check_varying(Kind::kGather, sizes, root);
      check_varying(Kind::kScatter, sizes, root);
    }
  }
}

}  // namespace
}  // namespace parlance::collectives

#include "runtime/plan/task_set.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "runtime/plan/mapping.h"
#include "runtime/values/arithmetic.h"

namespace parlance::plan {
namespace {

std::vector<Int> members_of(const TaskSet& set) {
  std::vector<Int> members;
  for (const Int task : set) {
    members.push_back(task);
  }
  return members;
}

TEST(TaskSet, UnionsOfListsAreWhatAPlainSetGives) {
  constexpr Int kTasks = 20;
  std::mt19937 random(3);
  const auto number = [&] { return static_cast<Int>(random() % 40) - 10; };
  for (int round = 0; round < 300; ++round) {
    TaskSet set;
    std::set<Int> expected;
    for (int part = 0; part < 3; ++part) {
      values::Ranges ranges;
      ranges.add_progression({number(), number(), number()});
      ranges.add(number());
      set.unite(TaskSet::listed(ranges, kTasks));
      for (const Int value : ranges) {
        if (value >= 0 && value < kTasks) {
          expected.insert(value);
        }
      }
    }
    ASSERT_THAT(members_of(set), testing::ElementsAreArray(expected));
    EXPECT_EQ(set.size(), expected.size());
    for (Int task = -1; task <= kTasks; ++task) {
      EXPECT_EQ(set.contains(task), expected.contains(task));
    }
  }
}

TEST(TaskSet, AnEndlessListIsClippedRatherThanWalked) {
  values::Ranges ranges;
  ranges.add_progression({values::kSmallestInt, values::kSmallestInt + 4, values::kLargestInt});
  EXPECT_THAT(members_of(TaskSet::listed(ranges, 10)), testing::ElementsAre(0, 4, 8));
}

TEST(Mapping, ACopyDoesNotSeeLaterAssignments) {
  Mapping mapping(4);
  mapping.assign(0, 2);
  const Mapping earlier = mapping;
  mapping.assign(0, 0);
  EXPECT_EQ(earlier.processor_of(0), 2);
  EXPECT_EQ(earlier.task_of(0), 2);
  EXPECT_EQ(mapping, Mapping(4));
  EXPECT_NE(mapping, earlier);
}

}  // namespace
}  // namespace parlance::plan

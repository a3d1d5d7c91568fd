#include "backends/interpret/schedule/ready_set.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace parlance::interpret {
namespace {

TEST(ReadySet, FindsWhatAPlainSetDoes) {
  std::mt19937 random(5);
  for (const std::size_t size : {1U, 64U, 65U, 4096U, 300000U}) {
    ReadySet ready(size);
    std::set<std::size_t> expected;
    for (int round = 0; round < 3000; ++round) {
      const std::size_t start = random() % (size + 1);
      ASSERT_EQ(ready.empty(), expected.empty());
      if (expected.empty() || random() % 2 == 0) {
        ready.insert(start % size);
        expected.insert(start % size);
        continue;
      }
      const auto later = expected.lower_bound(start);
      const std::size_t first = later != expected.end() ? *later : *expected.begin();
      ASSERT_EQ(ready.first_from(start), first) << size;
      ready.erase(first);
      expected.erase(first);
    }
  }
}

}  // namespace
}  // namespace parlance::interpret

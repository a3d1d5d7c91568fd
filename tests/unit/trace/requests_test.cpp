#include "backends/trace/requests.h"

#include <gtest/gtest.h>

#include <random>

#include "support/files.h"

namespace parlance::trace {
namespace {

TEST(PendingRequests, KeepTheirOrderHoweverManyAreOnDisk) {
  constexpr std::size_t kTasks = 5;
  const support::TemporaryFolder folder;
  std::mt19937 random(1);
  for (const std::size_t most_held : {1U, 7U, 10000U}) {
    PendingRequests requests(kTasks, folder.path(), most_held);
    std::vector<std::vector<Int>> expected(kTasks);
    for (Int sequence = 0; sequence < 3000; ++sequence) {
      const auto processor = static_cast<Int>(random() % kTasks);
      std::vector<Int>& own = expected[static_cast<std::size_t>(processor)];
      if (random() % 10 != 0) {
        requests.add(processor, {.sequence = sequence});
        own.push_back(sequence);
        continue;
      }
      std::vector<Int> found;
      requests.for_each(processor, [&](const Request& request, Int index) {
        EXPECT_EQ(index, std::ssize(found));
        found.push_back(request.sequence);
      });
      ASSERT_EQ(found, own);
      ASSERT_EQ(requests.count(processor), std::ssize(own));
      requests.clear(processor);
      own.clear();
    }
  }
}

}  // namespace
}  // namespace parlance::trace

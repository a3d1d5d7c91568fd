#include "backends/trace/files/external_sort.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <tuple>

#include "runtime/values/error.h"
#include "support/files.h"

namespace parlance::trace {
namespace {

struct Record {
  SortKey key;
  Int arrival = 0;
};

using Fields = std::tuple<Int, int, Int, Int, Int>;

/// Few distinct values, so that there are ties, but spread over all the bits of the field.
Int draw(std::mt19937_64& random, int bits) {
  const Int highest = (Int{1} << bits) - 1;
  const std::array<Int, 6> values{0, 1, 2048, highest / 3, highest - 1, highest};
  return values[random() % values.size()];
}

TEST(ExternalSort, IsStableWithAnyNumberOfRunsAndMerges) {
  const support::TemporaryFolder folder;
  std::mt19937_64 random(1);
  for (const SortLimits limits :
       {SortLimits(), SortLimits{64, 512, 4096}, SortLimits{7, 3, 1}, SortLimits{1, 2, 100}}) {
    for (const Int count : {0, 1, 7, 8, 64, 128, 1500}) {
      ExternalSort<Record> sort(folder.path(), limits);
      std::vector<Fields> expected;
      for (Int i = 0; i < count; ++i) {
        const auto [major, rank, processor, sequence, arrival] =
            expected.emplace_back(draw(random, 62), random() % 4, draw(random, SortKey::kProcessorBits),
                                  draw(random, SortKey::kSequenceBits), i);
        sort.add({{major, rank, processor, sequence}, arrival});
      }
      EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
      std::vector<Fields> sorted;
      sort.drain([&](const Record& record) {
        const SortKey& key = record.key;
        sorted.emplace_back(key.major(), key.rank(), key.processor(), key.sequence(), record.arrival);
      });
      std::ranges::sort(expected);
      EXPECT_EQ(sorted, expected) << count << " records in runs of " << limits.records_in_run;
    }
  }
}

TEST(ExternalSort, NeedsItsFolderOnlyOnceARunIsFull) {
  const support::TemporaryFolder folder;
  ExternalSort<Record> sort(folder.path() / "missing", {.records_in_run = 1});
  sort.add({});
  EXPECT_THROW(sort.add({}), Error);
}

}  // namespace
}  // namespace parlance::trace

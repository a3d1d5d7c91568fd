#include <gmock/gmock.h>

#include <limits>

#include "runtime/values/error.h"
#include "tools/results/epilogue_reader.h"

namespace parlance::results {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(Epilogue, GivesTheVariablesOfAFinding) {
  EXPECT_THAT(read_variables("step = 2, low = -9223372036854775808"),
              ElementsAre(Pair("step", 2), Pair("low", std::numeric_limits<Int>::min())));
  EXPECT_THAT(read_variables(""), ElementsAre());
}

TEST(Epilogue, RefusesDamagedVariablesAsItReadsThem) {
  Log log{.verdicts = {{.id = 0}}};
  const auto read = [&](const std::string& variables) {
    return read_structured_entry(
        {"Expectation 1 worst 1", "failed; value 2; bound 2; at " + variables + "; processor 2; host h"}, log);
  };
  for (const char* damaged : {"t", "t = ", "t = x", "t = 2x", "t = 2,", "t = 99999999999999999999"}) {
    EXPECT_THROW(read(damaged), Error) << damaged;
  }
  EXPECT_TRUE(read("t = 2"));
  EXPECT_EQ(log.verdicts[0].findings.size(), 1);
}

TEST(Epilogue, RefusesCountsThatCannotBeAdded) {
  Log log{.until_loops = {{.heading = "Time"}}};
  const auto read = [&](const std::string& total) { return read_structured_entry({"Until loop 1 total", total}, log); };
  EXPECT_THROW(read("3 iterations; -1 of 1 runs"), Error);
  EXPECT_THROW(read("3 iterations; 1 of 9223372036854775807 runs"), Error);
  EXPECT_TRUE(read("3 iterations; 1 of 2 runs"));
}

}  // namespace
}  // namespace parlance::results

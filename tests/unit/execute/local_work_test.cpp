#include "runtime/execute/local_work.h"

#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "runtime/execute/negotiation.h"
#include "runtime/plan/calibration.h"
#include "runtime/plan/touch_walk.h"
#include "runtime/values/error.h"

namespace parlance::execute {
namespace {

using testing::ElementsAre;

class Touching : public testing::Test {
 protected:
  void touch(Int item_bytes, Int accesses, Int stride_bytes) {
    touch_region(reinterpret_cast<std::byte*>(region.data()), {10, item_bytes, accesses, stride_bytes}, cursor, random);
  }

  std::array<unsigned char, 10> region{};
  Int cursor = 0;
  values::RandomStream random{1, values::Purpose::kTouching, 0};
};

TEST_F(Touching, TheCursorCarriesOnAndWrapsBothWays) {
  touch(1, 3, 4);
  touch(1, 3, -3);
  EXPECT_THAT(region, ElementsAre(1, 0, 1, 0, 1, 0, 1, 0, 1, 1));
  EXPECT_EQ(cursor, 3);
}

TEST_F(Touching, AnItemThatSticksOutIsAnErrorOnlyBeforeAWrap) {
  EXPECT_THROW(touch(4, 3, 4), Error);
  region = {};
  touch(4, 5, 2);
  EXPECT_THAT(region, ElementsAre(2, 0, 1, 0, 1, 0, 1, 0, 0, 0));
}

TEST(TouchWalk, TheShortCutAgreesWithWalking) {
  std::mt19937 numbers(4);
  values::RandomStream random(1, values::Purpose::kTouching, 0);
  std::array<std::byte, 64> region{};
  const auto or_refused = [](const std::function<Int()>& walk) {
    try {
      return walk();
    } catch (const Error&) {
      return Int{-1};
    }
  };
  const auto below = [&](unsigned bound) { return static_cast<Int>(numbers() % bound); };
  for (int round = 0; round < 20000; ++round) {
    const Int item_bytes = Int{1} << below(4);
    const plan::TouchRegion touch{item_bytes + below(40), item_bytes, below(2) == 0 ? below(5) : below(400),
                                  below(120) - 60};
    Int cursor = below(2) == 0 ? 0 : below(50);
    const Int expected = or_refused([&] { return plan::cursor_after(touch, cursor); });
    ASSERT_EQ(or_refused([&] { return touch_region(region.data(), touch, cursor, random), cursor; }), expected)
        << round;
  }
  EXPECT_EQ(plan::cursor_after({10, 4, 4'000'000'000'000'001, 2}, 0), 2);
}

/// Returns the time spent in trials.
Int calibrate(plan::Calibration& calibration, Int iteration_ns) {
  Int spent = 0;
  while (!calibration.trials_are_over()) {
    const Int batch = calibration.iterations() * iteration_ns;
    spent += batch;
    calibration.record(batch);
  }
  return spent;
}

TEST(Calibration, FillsTheDurationAfterShortTrials) {
  constexpr Int kSecond = 1'000'000'000;
  for (const Int iteration_ns : {1, 90, 1000, 123456}) {
    plan::Calibration calibration(kSecond, 0);
    EXPECT_LT(calibrate(calibration, iteration_ns), kSecond / 3);
    EXPECT_EQ(calibration.iterations(), kSecond / iteration_ns);
  }
}

TEST(Calibration, WarmsUpForAsLongAsAskedAndRunsAtLeastOnce) {
  plan::Calibration calibration(0, 5'000'000);
  EXPECT_THAT(calibrate(calibration, 1000), testing::AllOf(testing::Ge(5'000'000), testing::Le(5'100'000)));
  EXPECT_EQ(calibration.iterations(), 1);
}

TEST(Crowding, IsFoundWhereverTasksCannotEachHaveACore) {
  EXPECT_FALSE(crowding_of({{0}, {1}}));
  EXPECT_FALSE(crowding_of({{0, 1}, {0, 1}}));
  EXPECT_THAT(crowding_of({{0, 1}, {0, 1}, {0, 1}}), testing::Optional(testing::HasSubstr("3 tasks share 2 cores")));
  EXPECT_THAT(crowding_of({{0}, {0}, {1, 2, 3}}), testing::Optional(testing::HasSubstr("2 tasks share one core")));
}

}  // namespace
}  // namespace parlance::execute

// Calibrates simulated machines, whose figures are known.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/unit/calibrate/simulated_runs.h"
#include "tools/calibrate/calibration.h"
#include "tools/calibrate/measure.h"
#include "tools/calibrate/prediction.h"

namespace parlance::calibrate {
namespace {

using network::Description;
using network::Figures;
using results::Log;
using testing::Contains;
using testing::HasSubstr;

std::vector<Log> measured(const Description& machine, network::Model model = network::Model::kWormhole) {
  const auto perform = [&](const Experiment& experiment) {
    return std::vector{simulated_log(machine, experiment.source, experiment.arguments, model)};
  };
  return measure(perform, {.launches = 1});
}

Description cluster(std::string_view one = "handshake=1", std::string_view other = "ports=1") {
  return machine_with({"send_overhead=3us", "receive_overhead=2us", "gap=7us", "latency=11us", "bandwidth=800MB/s",
                       "eager_limit=12345", one, other});
}

/// Like a token bucket, in that a window is slower for each message than a ping-pong.
Description shaped() {
  return machine_with({"send_overhead=3us", "receive_overhead=2us", "latency=10us", "gap=0:5us,250:5us,1G:21.47s",
                       "bandwidth=64K:100MB/s,1G:50MB/s"});
}

Description stepped() {
  return machine_with({"send_overhead=3us", "receive_overhead=2us", "gap=0:6us,5000:9us,5001:20us", "eager_limit=5000",
                       "latency=0:10us,5000:14us,5001:30us", "bandwidth=5000:900MB/s,5001:300MB/s,5M:2GB/s"});
}

/// Multiplies a column's cells by what `factor` makes of each row's first cell and its second.
void distort(std::vector<Log>& logs, std::string_view start_of_heading, auto factor) {
  for (Log& log : logs) {
    for (results::Table& table : log.tables) {
      for (results::Column& column : table.columns) {
        for (std::size_t row = 0; column.heading.starts_with(start_of_heading) && row < column.values.size(); ++row) {
          column.values[row] *= factor(table.columns[0].values[row], table.columns[1].values[row]);
        }
      }
    }
  }
}

void expect_close(Int found, Int truth, const char* what) {
  EXPECT_NEAR(static_cast<double>(found), static_cast<double>(truth), 0.002 * static_cast<double>(truth)) << what;
}

TEST(Fit, RecoversConstantFigures) {
  for (const Description& machine :
       {cluster(), cluster("handshake=0"), cluster("eager_limit=inf"), cluster("eager_limit=none"),
        cluster("eager_limit=0"), cluster("eager_limit=4096", "gap=0"), cluster("latency=20ms", "bandwidth=125kB/s")}) {
    SCOPED_TRACE(machine.file_text());
    const Calibration calibration = calibration_of(measured(machine), "found");
    const Figures& found = calibration.machine.figures;
    const Figures& truth = machine.figures;
    expect_close(found.send_overhead, truth.send_overhead, "send");
    expect_close(found.receive_overhead, truth.receive_overhead, "receive");
    expect_close(found.gap, truth.gap, "gap");
    expect_close(found.latency, truth.latency, "latency");
    expect_close(found.bandwidth, truth.bandwidth, "bandwidth");
    const bool was_tried = truth.eager_limit < calibration.sizes.back().times.size;
    EXPECT_EQ(found.eager_limit, was_tried ? truth.eager_limit : network::kAllEager);
    EXPECT_EQ(found.handshake, truth.handshake);
    EXPECT_TRUE(found.gap_by_size.empty() && found.latency_by_size.empty() && found.bandwidth_by_size.empty());
    EXPECT_LT(calibration.held_out.ping_pong.worst, 0.2);
    EXPECT_LT(calibration.held_out.bandwidth.worst, 0.2);
    EXPECT_THAT(calibration.warnings, testing::IsEmpty());
  }
}

TEST(Fit, FollowsFiguresThatDependOnSize) {
  for (const Description& machine : {stepped(), shaped()}) {
    const Calibration calibration = calibration_of(measured(machine), "found");
    SCOPED_TRACE(calibration_text(calibration));
    const Figures& found = calibration.machine.figures;
    EXPECT_EQ(found.eager_limit, machine.figures.eager_limit);
    EXPECT_FALSE(found.bandwidth_by_size.empty());
    EXPECT_LT(std::max(calibration.fitted.ping_pong.worst, calibration.fitted.bandwidth.worst), 0.5);
    EXPECT_LT(std::max(calibration.held_out.ping_pong.median, calibration.held_out.bandwidth.median), 0.5);
    for (const Int size : {100, 3000, 7777, 300'000, 30'000'000}) {
      EXPECT_NEAR(predict_one_way(found, size) / predict_one_way(machine.figures, size), 1, 0.02) << size;
      EXPECT_NEAR(predict_window(found, size, 64) / predict_window(machine.figures, size, 64), 1, 0.02) << size;
    }
  }
}

TEST(Prediction, EqualsTheSimulator) {
  const Description fitted = calibration_of(measured(shaped()), "found").machine;
  for (const Description& machine :
       {cluster("handshake=0", "receive_overhead=9us"), cluster("eager_limit=none", "gap=0"), cluster("gap=100us"),
        stepped(), shaped(), fitted}) {
    for (const network::Model model : {network::Model::kWormhole, network::Model::kLogGp}) {
      SCOPED_TRACE(machine.file_text());
      for (const SizeTimes& times : read_measurements(measured(machine, model), Buffers::kDefault).sizes) {
        for (const double time : {times.one_way.value, times.one_way.with_other_buffers}) {
          EXPECT_NEAR(predict_one_way(machine.figures, times.size) / time, 1, 1e-9) << times.size;
        }
        for (const double time : {times.window_and_reply.value, times.window_and_reply.with_other_buffers}) {
          EXPECT_NEAR(predict_window(machine.figures, times.size, times.window) / time, 1, 1e-9) << times.size;
        }
      }
    }
  }
}

TEST(Calibration, HeldOutSizesJudgeTheFitAndDoNotChangeIt) {
  std::vector<Log> logs = measured(stepped());
  const Calibration before = calibration_of(logs, "found");
  distort(logs, "One way", [](double /*size*/, double is_held_out) { return 1 + is_held_out; });
  Calibration after = calibration_of(logs, "found");
  EXPECT_NEAR(after.held_out.ping_pong.median, 50, 0.5);
  EXPECT_THAT(after.warnings, testing::ElementsAre("the fit is poor: the median error of ping-pong is 50%"));
  EXPECT_THAT(after.machine.sources, Contains(HasSubstr("the fit is poor")));
  after.machine.sources = before.machine.sources;
  EXPECT_EQ(after.machine.file_text(), before.machine.file_text());
}

TEST(Calibration, OutvotesADisturbedLaunchAndWarnsOfIt) {
  std::vector<Log> logs = measured(cluster());
  std::vector<Log> disturbed{logs.back()};
  distort(disturbed, "Window,", [](double /*size*/, double /*is_held_out*/) { return 3; });
  logs.insert(logs.end(), {disturbed[0], Log(logs.back())});
  const Calibration calibration = calibration_of(logs, "found");
  expect_close(calibration.machine.figures.gap, cluster().figures.gap, "gap");
  EXPECT_THAT(calibration.warnings, testing::ElementsAre(HasSubstr("the launches differ in bandwidth by 200%")));
}

TEST(Calibration, FitsOneUseOfBuffersAndWarnsOfTheOther) {
  const Description machine = cluster("eager_limit=inf");
  std::vector<Log> logs = measured(machine);
  distort(logs, "One way, OSU", [](double size, double /*is_held_out*/) { return size >= 1e5 ? 1.5 : 1; });
  for (const auto& [buffers, factor] : {std::pair(Buffers::kDefault, 1.0), std::pair(Buffers::kOsu, 1.5)}) {
    const Calibration calibration = calibration_of(logs, "found", buffers);
    EXPECT_NEAR(predict_one_way(calibration.machine.figures, 1 << 20) / predict_one_way(machine.figures, 1 << 20),
                factor, 0.01);
    EXPECT_THAT(calibration.warnings, Contains(HasSubstr("ping-pong differs by a factor of up to 1.5")));
  }
}

TEST(Calibration, RefusesLogsThatAreNotWhole) {
  const std::vector<Log> whole = measured(cluster());
  const auto expect_refusal = [&](const char* reason, auto damage) {
    std::vector<Log> logs = whole;
    damage(logs);
    EXPECT_THAT([&] { (void)calibration_of(logs, "found"); }, testing::ThrowsMessage<Error>(HasSubstr(reason)));
  };
  expect_refusal("not a whole calibration", [](auto& logs) { logs.pop_back(); });
  expect_refusal("did not finish", [](auto& logs) { logs.back().ending = results::Ending::kCutShort; });
  for (const double factor : {-1.0, 1e300, double{NAN}}) {
    expect_refusal("out of range",
                   [&](auto& logs) { distort(logs, "Window,", [&](double, double) { return factor; }); });
  }
  expect_refusal("took no time", [](auto& logs) { distort(logs, "One way", [](double, double) { return 0; }); });
  expect_refusal("disagree", [](auto& logs) {
    logs.push_back(
        simulated_log(cluster(), R"x(Task 0 logs 1 as "Send overhead (us)" and 1 as "Receive overhead (us)".)x"));
  });
}

}  // namespace
}  // namespace parlance::calibrate

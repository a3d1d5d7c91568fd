#include "backends/network/machine/description.h"

#include <gmock/gmock.h>

#include "backends/network/machine/machine_file.h"
#include "runtime/values/error.h"

namespace parlance::network {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

Description ideal_with(std::string_view assignment) {
  Description machine = Description::load("ideal");
  machine.set(assignment);
  return machine;
}

TEST(Description, ReadsValuesExactly) {
  for (const auto& [text, picoseconds] : {std::pair<std::string, Int>{"0.083us", 83'000},
                                          {"0.083 \u00b5s", 83'000},
                                          {"2.5e-7s", 250'000},
                                          {".5ms", 500'000'000},
                                          {"0", 0},
                                          {"1.000000000000000000000000000000ns", 1000},
                                          {"9007199254740993ps", 9'007'199'254'740'993},
                                          {"9223372.036854775807s", INT64_MAX}}) {
    EXPECT_EQ(ideal_with("latency=" + text).figures.latency, picoseconds) << text;
  }
  EXPECT_EQ(ideal_with("bandwidth=6.33GB/s").figures.bandwidth, 6'330'000'000);
  EXPECT_EQ(ideal_with("eager_limit=16K").figures.eager_limit, 16384);
  EXPECT_EQ(ideal_with("eager_limit=none").figures.eager_limit, kNoneEager);
  EXPECT_EQ(ideal_with("share=rtt").figures.share, Share::kByLatency);
}

TEST(Description, RefusesWhatItWouldHaveToRoundOrGuess) {
  for (const auto& [assignment, reason] : {std::pair{"latency=0.5ps", "is not a whole number of picoseconds"},
                                           {"latency=1e-99999999999999999999s", "is not a whole number"},
                                           {"latency=9223372.036854775808s", "is too large"},
                                           {"latency=1e99999999999999999999s", "is too large"},
                                           {"latency=5", "has no unit"},
                                           {"latency=1,5us", "is not allowed"},
                                           {"latency=-1us", "is negative"},
                                           {"latency=", "is not allowed"},
                                           {"bandwidth=0GB/s", "is zero"},
                                           {"bandwidth=1Gb/s", "has an unknown unit"},
                                           {"bandwidth=1.5B/s", "is not a whole number of bytes a second"},
                                           {"ports=1.5", "is not a whole number"},
                                           {"tasks_per_node=0", "is zero"},
                                           {"handshake=2", "give 0 or 1"},
                                           {"tie=1", "give plus or simgrid"}}) {
    EXPECT_THAT([text = assignment] { ideal_with(text); }, ThrowsMessage<Error>(HasSubstr(reason))) << assignment;
  }
}

TEST(Description, EntriesMakeTheSameMachineFromAnother) {
  Description odd = Description::load("maspar-xnet");
  for (const char* assignment : {"gap=1000001ps", "local_bandwidth=1000000007B/s", "tie=simgrid", "eager_limit=none"}) {
    odd.set(assignment);
  }
  Description copy = Description::load("delta");
  for (const Description::Entry& entry : odd.entries()) {
    entry.key == "shape" ? copy.set_shape(entry.value) : copy.set(entry.key + "=" + entry.value);
  }
  EXPECT_EQ(copy.shape, "xnet:128x128");
  EXPECT_EQ(copy.figures.gap, 1'000'001);
  EXPECT_EQ(copy.figures.local_bandwidth, 1'000'000'007);
  EXPECT_EQ(copy.figures.hop_latency, 83'000);
  EXPECT_EQ(copy.figures.eager_limit, kNoneEager);
  EXPECT_EQ(copy.tie, Tie::kSimGrid);
  EXPECT_TRUE(copy.figures.lockstep);
}

TEST(Description, WhatTheUserGivesIsNotAssumed) {
  Description machine = Description::load("paragon");
  machine.set_shape("ring:4");
  machine.set("latency=1us");
  EXPECT_THAT(machine.assumed, AllOf(Contains("gap"), Not(Contains("shape")), Not(Contains("latency"))));
}

TEST(Description, SettlesOnTasksAndAShape) {
  Description machine = Description::standard();
  EXPECT_EQ(machine.settle({}).tasks, 2);
  EXPECT_EQ(machine.settle(24).description.shape, "torus:2x3x4");
  machine.set("tasks_per_node=4");
  EXPECT_EQ(machine.settle(30).description.shape, "torus:2x2x2");
  machine.set_shape("mesh:3x2");
  EXPECT_EQ(machine.settle({}).tasks, 24);
  EXPECT_EQ(machine.settle(5).machine.topology->nodes(), 6);
  EXPECT_THAT([&] { (void)machine.settle(25); }, ThrowsMessage<Error>(HasSubstr("mesh:3x2, which holds 24")));
}

TEST(Description, RefusesAShapeTooLargeToSimulate) {
  for (const char* shape : {"hypercube:27", "dragonfly:1,100000,1,2", "fattree:65536,2/1,1073741824"}) {
    Description machine = Description::standard();
    machine.set_shape(shape);
    EXPECT_THAT([&] { (void)machine.settle(2); }, ThrowsMessage<Error>(HasSubstr("simulate"))) << shape;
  }
}

TEST(Description, LockstepNeedsAnXnet) {
  Description machine = Description::load("maspar-xnet");
  EXPECT_EQ(machine.settle({}).tasks, 16384);
  machine.set_shape("torus:4x4");
  EXPECT_THAT([&] { (void)machine.settle({}); }, ThrowsMessage<Error>(HasSubstr("--set lockstep=false")));
  machine.set("lockstep=false");
  EXPECT_EQ(machine.settle({}).tasks, 16);
}

TEST(Presets, SettleAndSurviveBeingWritten) {
  for (const Description& preset : presets()) {
    SCOPED_TRACE(preset.name);
    EXPECT_EQ(preset.settle(2).tasks, 2);
    EXPECT_EQ(read_machine_file(preset.file_text()).file_text(), preset.file_text());
    if (preset.name != "ideal") {
      EXPECT_EQ(preset.figures.local_bandwidth, 4 * preset.figures.bandwidth);
    }
  }
}

}  // namespace
}  // namespace parlance::network

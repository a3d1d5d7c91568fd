#include "runtime/log/timer_facts.h"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "runtime/log/aggregates.h"
#include "runtime/log/clock.h"
#include "runtime/log/kernel_files.h"
#include "runtime/log/layout.h"
#include "runtime/log/value_styles.h"

namespace parlance::log {
namespace {

constexpr Int kLongestSamplingNs = 1'000'000;

double reduce(Aggregate aggregate, const std::vector<double>& samples) {
  Accumulator accumulator(aggregate, 0);
  accumulator.add(samples);
  return accumulator.cells().front();
}

/// Up to `count` nonzero differences between back-to-back readings of a timer, in nanoseconds.
template <typename Timer>
std::vector<double> sample_steps(std::size_t count, Timer read) {
  std::vector<double> steps;
  const Int deadline = now_nanoseconds() + kLongestSamplingNs;
  do {
    std::array<Int, 17> readings;
    std::ranges::generate(readings, read);
    for (std::size_t i = 1; i < readings.size(); ++i) {
      if (readings[i] != readings[i - 1]) {
        steps.push_back(static_cast<double>(readings[i] - readings[i - 1]));
      }
    }
  } while (steps.size() < count && now_nanoseconds() < deadline);
  return steps;
}

/// The median of several batches, so that one interruption does not count.
double reading_cost_ns() {
  constexpr int kReadings = 200;
  std::vector<double> costs(9);
  for (double& cost : costs) {
    const Int start = now_nanoseconds();
    Int end = start;
    for (int i = 0; i < kReadings; ++i) {
      end = now_nanoseconds();
    }
    cost = static_cast<double>(end - start) / kReadings;
  }
  return reduce(Aggregate::kMedian, costs);
}

std::vector<double> sample_sleeps() {
  std::vector<double> sleeps;
  const Int deadline = now_nanoseconds() + kLongestSamplingNs;
  do {
    const timespec shortest{.tv_nsec = 1000};
    const Int start = now_nanoseconds();
    ::nanosleep(&shortest, nullptr);
    sleeps.push_back(static_cast<double>(now_nanoseconds() - start));
  } while (sleeps.size() < 8 && now_nanoseconds() < deadline);
  return sleeps;
}

Int cpu_time_ns() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return Int{usage.ru_utime.tv_sec + usage.ru_stime.tv_sec} * 1'000'000'000 +
         Int{usage.ru_utime.tv_usec + usage.ru_stime.tv_usec} * 1000;
}

std::string six_digits(double value) {
  std::array<char, 32> digits;
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 6).ptr};
}

void add_steps(Entries& entries, const char* key, const std::vector<double>& steps_ns, const std::string& subject,
               const char* ending) {
  if (steps_ns.empty()) {
    return;
  }
  const double mean_us = reduce(Aggregate::kMean, steps_ns) / 1000;
  const double deviation_us = reduce(Aggregate::kStandardDeviation, steps_ns) / 1000;
  entries.push_back({key, six_digits(mean_us) + " +/- " + six_digits(deviation_us) + " microseconds (ideal: 1 +/- 0)"});
  if (mean_us >= 2) {
    entries.push_back({std::string(kWarningKey), subject + " exhibits poor granularity" + ending});
  }
  if (deviation_us >= 1) {
    entries.push_back({std::string(kWarningKey), subject + " has a large error component" + ending});
  }
}

}  // namespace

Entries timer_facts(bool calibrate) {
  Entries entries{
      {"Microsecond timer type", "clock_gettime(CLOCK_MONOTONIC)"},
      {"Kernel clock source", read_kernel_file("/sys/devices/system/clocksource/clocksource0/current_clocksource")}};
  if (!calibrate) {
    entries.push_back({std::string(kWarningKey),
                       "Timer quality was not evaluated; performance results have an unknown error component."});
    return entries;
  }
  const double cost_ns = reading_cost_ns();
  const long cost_us = std::lround(cost_ns / 1000);
  entries.push_back({"Average microsecond timer overhead", cost_ns < 1000 ? "<1 microsecond"
                                                           : cost_us == 1 ? "1 microsecond"
                                                                          : std::to_string(cost_us) + " microseconds"});
  const std::vector<double> steps = sample_steps(500, now_nanoseconds);
  add_steps(entries, "Microsecond timer increment", steps, "Timer", ".");
  entries.push_back({"Timer overhead", fixed_text(cost_ns, 1) + " nanoseconds"});
  // What the kernel claims is 1 ns even where the clock cannot be seen to move by less than 20.
  if (!steps.empty()) {
    entries.push_back({"Timer resolution", fixed_text(std::ranges::min(steps), 0) + " nanoseconds"});
  }
  add_steps(entries, "Minimum sleep time", sample_sleeps(), "Sleeping", " (not a serious problem).");
  entries.push_back({"Process CPU timer", "getrusage()"});
  add_steps(entries, "Process CPU-time increment", sample_steps(50, cpu_time_ns), "Process timer",
            " (not a serious problem).");
  return entries;
}

}  // namespace parlance::log

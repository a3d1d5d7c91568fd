#include "tools/calibrate/calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "backends/explain/text_layout.h"
#include "runtime/values/error.h"
#include "tools/calibrate/fit.h"
#include "tools/calibrate/prediction.h"

namespace parlance::calibrate {
namespace {

using results::Log;

constexpr double kPoorPercent = 15;
constexpr double kNoisySpread = 0.3;

/// Two uses of buffers whose times differ by more than this factor are worth a warning.
constexpr double kFarApart = 1.3;

const char* name_of(Buffers buffers) { return buffers == Buffers::kOsu ? "OSU's buffers" : "the default buffers"; }

/// The different values that the logs give for a key, as one line.
std::string values_of(std::span<const Log> logs, std::string_view key) {
  std::vector<std::string> values;
  for (const Log& log : logs) {
    const std::string value = explain::printable(log.find(key).value_or(""), 200);
    if (!value.empty() && std::ranges::find(values, value) == values.end()) {
      values.push_back(value);
    }
  }
  return fmt::format("{}", fmt::join(values, " and "));
}

Errors errors_of(const std::vector<SizeFit>& sizes, Comparison SizeFit::* pattern) {
  Errors errors;
  std::vector<double> all;
  for (const SizeFit& size : sizes) {
    all.push_back(std::abs((size.*pattern).error_percent()));
    if (all.back() >= errors.worst) {
      errors = {.worst = all.back(), .worst_size = size.times.size};
    }
  }
  errors.median = median(all);
  return errors;
}

Quality quality_of(std::vector<SizeFit> sizes, bool is_held_out) {
  std::erase_if(sizes, [&](const SizeFit& size) { return size.times.is_held_out != is_held_out; });
  Quality quality{.sizes = std::ssize(sizes), .ping_pong = errors_of(sizes, &SizeFit::ping_pong)};
  // Empty messages have no bandwidth.
  std::erase_if(sizes, [](const SizeFit& size) { return size.times.size == 0; });
  quality.bandwidth = errors_of(sizes, &SizeFit::window);
  return quality;
}

void warn_of_pattern(Calibration& calibration, std::string_view name, Timed SizeTimes::* pattern,
                     Errors Quality::* errors) {
  if (const double worse = std::max((calibration.held_out.*errors).median, (calibration.fitted.*errors).median);
      worse > kPoorPercent) {
    calibration.warnings.push_back(fmt::format("the fit is poor: the median error of {} is {:.0f}%", name, worse));
  }
  std::vector<double> spreads;
  std::vector<Int> far_apart;
  double widest = 0;
  for (const SizeFit& size : calibration.sizes) {
    const Timed& timed = size.times.*pattern;
    spreads.push_back(timed.spread);
    const double factor = std::max(timed.value / timed.with_other_buffers, timed.with_other_buffers / timed.value);
    if (factor > kFarApart) {
      far_apart.push_back(size.times.size);
      widest = std::max(widest, factor);
    }
  }
  if (median(spreads) > kNoisySpread) {
    calibration.warnings.push_back(fmt::format(
        "the launches differ in {} by {:.0f}% at a typical size; was the machine busy?", name, 100 * median(spreads)));
  }
  // Noise alone can part them at a size or two.
  if (far_apart.size() > 2) {
    const bool is_osu = calibration.buffers == Buffers::kOsu;
    calibration.warnings.push_back(fmt::format(
        "with {}, {} differs by a factor of up to {:.1f} at {} sizes from {} to {} bytes; --buffers {} fits those",
        name_of(is_osu ? Buffers::kDefault : Buffers::kOsu), name, widest, far_apart.size(), far_apart.front(),
        far_apart.back(), is_osu ? "default" : "osu"));
  }
}

void warn_of_runs(std::span<const Log> logs, std::vector<std::string>& warnings) {
  const auto shared_a_core = [](const Log& log) {
    return log.find("Waiting policy").value_or("").find("tasks share cores") != std::string::npos ||
           std::ranges::any_of(log.warnings, [](const std::string& warning) {
             return warning.find("tasks share one core") != std::string::npos;
           });
  };
  if (std::ranges::any_of(logs, shared_a_core)) {
    warnings.emplace_back("the tasks shared a core, so the figures include waiting for it");
  }
  if (!values_of(logs, "Simulated").empty()) {
    warnings.emplace_back("the logs are of simulations, not of a real machine");
  }
}

std::string eager_source(const EagerBounds& eager) {
  if (!eager.next_waiting) {
    return fmt::format("Eager limit: no send of up to {} bytes waited for a late receive", eager.largest_eager);
  }
  return fmt::format("Eager limit: a send of {} bytes waited for a late receive{}", *eager.next_waiting,
                     eager.largest_eager < 0 ? "" : fmt::format(", and one of {} did not", eager.largest_eager));
}

void describe_machine(Calibration& calibration, std::span<const Log> logs) {
  network::Description& machine = calibration.machine;
  const std::string hosts = values_of(logs, "Host name");
  machine.summary =
      fmt::format("Two tasks{}, as parlance calibrate measured them", hosts.empty() ? "" : " on " + hosts);
  machine.sources = {
      fmt::format("Overheads, gap, latency and bandwidth: fitted to ping-pong and windows with {}, at {} sizes of up "
                  "to {} bytes, in {} launch{}",
                  name_of(calibration.buffers), calibration.fitted.sizes, calibration.sizes.back().times.size,
                  calibration.launches, calibration.launches == 1 ? "" : "es"),
      eager_source(calibration.eager),
      fmt::format("Median error at {} sizes held out: {:.1f}% for ping-pong, {:.1f}% for bandwidth",
                  calibration.held_out.sizes, calibration.held_out.ping_pong.median,
                  calibration.held_out.bandwidth.median)};
  if (const std::string time = values_of(logs.last(1), "Log creation time"); !time.empty()) {
    machine.sources.push_back("Measured: " + time);
  }
  for (const char* key : {"Host name", "CPU model", "Kernel", "coNCePTuaL backend", "MPI library version",
                          "Socket transport", "Waiting policy", "Parlance version"}) {
    if (const std::string values = values_of(logs, key); !values.empty()) {
      machine.sources.push_back(fmt::format("{}: {}", key, values));
    }
  }
  for (const std::string& warning : calibration.warnings) {
    machine.sources.push_back("Warning: " + warning);
  }
  // Two tasks cannot show these.
  machine.assumed = {"shape",           "combine_per_byte", "touch_per_byte", "hop_latency",   "local_latency",
                     "local_bandwidth", "header_bytes",     "ports",          "tasks_per_node"};
  if (!calibration.eager.next_waiting || calibration.eager.largest_eager < 0) {
    machine.assumed.emplace_back("handshake");
  }
}

}  // namespace

Calibration calibration_of(std::span<const Log> logs, const std::string& machine_name, Buffers buffers) {
  for (const Log& log : logs) {
    if (log.ending != results::Ending::kNormal) {
      throw Error(fmt::format("{} is of a run that did not finish", log.name));
    }
  }
  const Measurements measurements = read_measurements(logs, buffers);
  Calibration calibration{.machine = {.name = machine_name, .figures = fit(measurements)},
                          .buffers = buffers,
                          .eager = measurements.eager,
                          .launches = measurements.launches};
  const network::Figures& figures = calibration.machine.figures;
  for (const SizeTimes& times : measurements.sizes) {
    const auto messages = static_cast<double>(times.window);
    calibration.sizes.push_back(
        {times,
         {times.one_way.value, predict_one_way(figures, times.size)},
         {messages / times.window_and_reply.value, messages / predict_window(figures, times.size, times.window)}});
  }
  calibration.fitted = quality_of(calibration.sizes, false);
  calibration.held_out = quality_of(calibration.sizes, true);
  warn_of_runs(logs, calibration.warnings);
  if (const EagerBounds& eager = calibration.eager; eager.next_waiting > eager.largest_eager + 1) {
    calibration.warnings.push_back(fmt::format("the logs only show that the eager limit is from {} to {} bytes",
                                               eager.largest_eager, *eager.next_waiting - 1));
  }
  warn_of_pattern(calibration, "ping-pong", &SizeTimes::one_way, &Quality::ping_pong);
  warn_of_pattern(calibration, "bandwidth", &SizeTimes::window_and_reply, &Quality::bandwidth);
  describe_machine(calibration, logs);
  return calibration;
}

}  // namespace parlance::calibrate

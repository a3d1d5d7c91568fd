#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "backends/explain/text_layout.h"
#include "backends/network/machine/keys.h"
#include "tools/calibrate/calibration.h"

namespace parlance::calibrate {
namespace {

using explain::Row;
using Json = nlohmann::ordered_json;

/// Four digits, without an exponent.
std::string number_text(double value) {
  return fmt::format("{:.{}f}", value,
                     value > 0 ? std::clamp(3 - static_cast<int>(std::floor(std::log10(value))), 0, 9) : 0);
}

std::string error_text(const Comparison& comparison) {
  // Adding zero turns -0 into 0.
  return fmt::format("{:+.1f}%", std::round(10 * comparison.error_percent()) / 10 + 0.0);
}

std::string sizes_text(const Calibration& calibration) {
  std::vector<Row> rows{{"Bytes", "One way (us)", "Predicted", "Error", "Bandwidth (MB/s)", "Predicted", "Error", ""}};
  for (const SizeFit& size : calibration.sizes) {
    const auto bytes = static_cast<double>(size.times.size);
    rows.push_back({std::to_string(size.times.size), number_text(size.ping_pong.measured),
                    number_text(size.ping_pong.predicted), error_text(size.ping_pong),
                    bytes > 0 ? number_text(bytes * size.window.measured) : "-",
                    bytes > 0 ? number_text(bytes * size.window.predicted) : "-",
                    bytes > 0 ? error_text(size.window) : "-", size.times.is_held_out ? "held out" : ""});
  }
  return explain::in_columns(std::move(rows), ">>>>>>><");
}

std::string quality_text(const Calibration& calibration) {
  const auto cell = [](const Errors& errors) {
    return fmt::format("median {:.1f}%, worst {:.1f}% at {} B", errors.median, errors.worst, errors.worst_size);
  };
  const auto row = [&](std::string_view name, const Quality& quality) {
    return Row{fmt::format("{} {}", quality.sizes, name), cell(quality.ping_pong), cell(quality.bandwidth)};
  };
  return explain::in_columns(
      {{"Sizes", "Ping-pong", "Bandwidth"}, row("fitted", calibration.fitted), row("held out", calibration.held_out)},
      "<<<");
}

std::string range_text(const network::Description& machine, const char* key, const network::SizeCurve& curve) {
  if (curve.empty()) {
    return network::figure_text(machine, key);
  }
  const std::vector<network::PointText> points = network::figure_points(machine, key);
  const auto text_of = [&](auto point) { return points[static_cast<std::size_t>(point - curve.begin())]; };
  const auto [least, most] = std::ranges::minmax_element(curve, {}, &network::SizePoint::value);
  // The gap's last point can lie far beyond what was measured.
  return &curve == &machine.figures.gap_by_size
             ? fmt::format("by size, from {}", text_of(least).second)
             : fmt::format("by size, from {} to {}", text_of(least).second, text_of(most).second);
}

std::string figures_text(const Calibration& calibration) {
  const network::Description& machine = calibration.machine;
  const EagerBounds& eager = calibration.eager;
  const std::string limit_note = !eager.next_waiting ? fmt::format(" (tried up to {} bytes)", eager.largest_eager)
                                 : machine.figures.handshake != 0 ? ", and a handshake above it"
                                                                  : ", and no handshake above it";
  return explain::in_columns({{"send_overhead", network::figure_text(machine, "send_overhead")},
                              {"receive_overhead", network::figure_text(machine, "receive_overhead")},
                              {"gap", range_text(machine, "gap", machine.figures.gap_by_size)},
                              {"latency", range_text(machine, "latency", machine.figures.latency_by_size)},
                              {"bandwidth", range_text(machine, "bandwidth", machine.figures.bandwidth_by_size)},
                              {"eager_limit", network::figure_text(machine, "eager_limit") + limit_note}},
                             "<<") +
         explain::paragraph(fmt::format("Assumed figures: {}.", fmt::join(machine.assumed, ", ")));
}

Json quality_json(const Quality& quality) {
  const auto errors_json = [](const Errors& errors) {
    return Json{{"median_error_percent", errors.median},
                {"worst_error_percent", errors.worst},
                {"worst_bytes", errors.worst_size}};
  };
  return {{"sizes", quality.sizes},
          {"ping_pong", errors_json(quality.ping_pong)},
          {"bandwidth", errors_json(quality.bandwidth)}};
}

Json size_json(const SizeFit& size) {
  const SizeTimes& times = size.times;
  const auto pattern_json = [](const Comparison& comparison, double scale, double other, double spread) {
    return Json{{"measured", scale * comparison.measured},
                {"predicted", scale * comparison.predicted},
                {"error_percent", comparison.error_percent()},
                {"with_other_buffers", other},
                {"spread_percent", 100 * spread}};
  };
  Json json{{"bytes", times.size}, {"held_out", times.is_held_out}, {"window", times.window}};
  json["ping_pong_us"] = pattern_json(size.ping_pong, 1, times.one_way.with_other_buffers, times.one_way.spread);
  if (const auto bytes = static_cast<double>(times.size); bytes > 0) {
    const Timed& window = times.window_and_reply;
    json["bandwidth_mb_s"] = pattern_json(
        size.window, bytes, bytes * static_cast<double>(times.window) / window.with_other_buffers, window.spread);
  }
  return json;
}

}  // namespace

std::string calibration_text(const Calibration& calibration) {
  const bool is_by_size = !calibration.machine.figures.bandwidth_by_size.empty();
  return fmt::format("Measured and predicted:\n{}\nErrors:\n{}{}\nFigures:\n{}", sizes_text(calibration),
                     quality_text(calibration),
                     is_by_size ? "Figures by size pass through the fitted sizes, so judge by those held out.\n" : "",
                     figures_text(calibration));
}

void add_calibration(const Calibration& calibration, Json& document) {
  document["machine"] = Json::parse(calibration.machine.file_text());
  document["buffers"] = calibration.buffers == Buffers::kOsu ? "osu" : "default";
  document["launches"] = calibration.launches;
  const EagerBounds& eager = calibration.eager;
  document["largest_eager_bytes"] = eager.largest_eager >= 0 ? Json(eager.largest_eager) : Json();
  document["smallest_waiting_bytes"] = eager.next_waiting ? Json(*eager.next_waiting) : Json();
  document["fitted"] = quality_json(calibration.fitted);
  document["held_out"] = quality_json(calibration.held_out);
  for (const SizeFit& size : calibration.sizes) {
    document["sizes"].push_back(size_json(size));
  }
  document["warnings"] = calibration.warnings;
}

}  // namespace parlance::calibrate

#include <fmt/core.h>

#include "backends/network/topology/shapes.h"
#include "runtime/values/text.h"
#include "tools/parlance/json_output.h"

namespace parlance::cli {
namespace {

using network::Fraction;
using network::Metrics;

Json document_of(const std::string& shape, const Metrics& metrics) {
  return {{"schema", "parlance.topology/1"},
          {"shape", shape},
          {"nodes", metrics.nodes},
          {"links", metrics.links},
          {"diameter", metrics.diameter},
          {"bisection_width", metrics.bisection_width},
          {"bisection_is_estimate", metrics.bisection_is_estimate},
          {"arc_connectivity", metrics.arc_connectivity},
          {"mean_distance", metrics.mean_distance.value()},
          {"mean_distance_exact", metrics.mean_distance.text()},
          {"routed_diameter", metrics.routed_diameter},
          {"routed_mean_distance", metrics.routed_mean_distance.value()},
          {"routed_mean_distance_exact", metrics.routed_mean_distance.text()}};
}

std::string mean_text(const Fraction& mean) {
  return mean.denominator == 1 ? mean.text() : fmt::format("{} ({})", values::format_number(mean.value()), mean.text());
}

std::string text_of(const std::string& shape, const Metrics& metrics) {
  const auto with_routed = [](const std::string& shortest, const std::string& routed) {
    return shortest == routed ? shortest : fmt::format("{} by shortest paths, {} as routed", shortest, routed);
  };
  return fmt::format(
      "{}\n  Nodes:            {}\n  Links:            {}\n  Diameter:         {}\n  Bisection width:  {}{}\n"
      "  Arc connectivity: {}\n  Mean distance:    {}\n",
      shape, metrics.nodes, metrics.links,
      with_routed(std::to_string(metrics.diameter), std::to_string(metrics.routed_diameter)), metrics.bisection_width,
      metrics.bisection_is_estimate ? " (an estimate)" : "", metrics.arc_connectivity,
      with_routed(mean_text(metrics.mean_distance), mean_text(metrics.routed_mean_distance)));
}

}  // namespace

int topo(const TopoOptions& options) {
  const auto topology = as_usage_error([&] { return network::parse_shape(options.shape); });
  if (options.json) {
    print_json(document_of(topology->shape(), topology->metrics()));
  } else {
    support::write_standard_output(text_of(topology->shape(), topology->metrics()));
  }
  return kSuccess;
}

}  // namespace parlance::cli

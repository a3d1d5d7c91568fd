#include "backends/network/topology/topology.h"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace parlance::network {

Fraction Fraction::reduced(Wide numerator, Wide denominator) {
  Wide common = denominator;
  for (Wide rest = numerator; rest != 0;) {
    common = std::exchange(rest, common % rest);
  }
  return {numerator / common, denominator / common};
}

double Fraction::value() const { return static_cast<double>(numerator) / static_cast<double>(denominator); }

std::string Fraction::text() const {
  return denominator == 1 ? fmt::format("{}", numerator) : fmt::format("{}/{}", numerator, denominator);
}

bool Topology::has_legs() const {
  std::array<Leg, 2> some;
  return nodes() > 1 && legs(0, 1, some.data()) > 0;
}

Metrics Topology::metrics() const {
  if (nodes() == 1) {
    return {.nodes = 1};
  }
  Metrics metrics = measure();
  metrics.nodes = nodes();
  if (metrics.routed_diameter == 0) {
    metrics.routed_diameter = metrics.diameter;
    metrics.routed_mean_distance = metrics.mean_distance;
  }
  return metrics;
}

}  // namespace parlance::network

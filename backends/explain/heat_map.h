#pragma once

#include <string>

#include "backends/explain/link_loads.h"

namespace parlance::explain {

struct HeatMapCaption {
  std::string program;
  std::string machine;
  std::string model;
  Int tasks = 1;
  Time time = 0;
};

/// Throws Error unless it is a grid or an X-net.
void check_drawable(const network::Topology& topology);

/// An SVG document that shows what each link of a drawable topology carried.
[[nodiscard]] std::string heat_map(const LinkLoads& loads, const HeatMapCaption& caption);

}  // namespace parlance::explain

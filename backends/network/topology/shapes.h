#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "backends/network/topology/topology.h"

namespace parlance::network {

/// Which way a route goes half way round a ring of a grid.
enum class Tie : std::uint8_t {
  kPlus,     ///< upward
  kSimGrid,  ///< upward, except from the middle coordinate
};

/// Reads a SHAPE such as `torus:8x8x4`. Throws Error, naming the text and what is allowed.
[[nodiscard]] std::shared_ptr<const Topology> parse_shape(std::string_view text, Tie tie = Tie::kPlus);

/// The torus whose three sides multiply to `nodes` and whose longest side is least.
[[nodiscard]] std::string default_shape(Int nodes);

/// A line for each kind of shape, with an example.
[[nodiscard]] std::string shape_help();

}  // namespace parlance::network

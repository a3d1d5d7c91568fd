#pragma once

// The one table of a machine's figures, for `--set`, machine files and logs.

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backends/network/machine/description.h"

namespace parlance::network {

inline constexpr std::string_view kShapeKey = "shape";

/// In the order in which they are written.
[[nodiscard]] std::vector<std::string_view> figure_keys();

// These take one of those keys.

/// A size and the figure's value there, as the user would type them.
using PointText = std::pair<std::string, std::string>;

[[nodiscard]] bool can_depend_on_size(std::string_view key);

/// One value, or `SIZE:VALUE,SIZE:VALUE...`. Throws Error, naming the key, the value and what is allowed.
void read_figure(Description& description, std::string_view key, std::string_view value);
void read_figure(Description& description, std::string_view key, std::span<const PointText> points);

/// Empty if the figure is the same at all sizes.
[[nodiscard]] std::vector<PointText> figure_points(const Description& description, std::string_view key);
[[nodiscard]] std::string figure_text(const Description& description, std::string_view key);

}  // namespace parlance::network

#pragma once

// The one table of a machine's figures, for `--set`, machine files and logs.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backends/network/machine/description.h"

namespace parlance::network {

inline constexpr std::string_view kShapeKey = "shape";

/// In the order in which they are written.
[[nodiscard]] std::vector<std::string_view> figure_keys();

// These take one of those keys.

/// Throws Error, naming the key, the value and what is allowed.
void read_figure(Description& description, std::string_view key, std::string_view value);
[[nodiscard]] std::string figure_text(const Description& description, std::string_view key);

}  // namespace parlance::network

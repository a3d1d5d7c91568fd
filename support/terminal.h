#pragma once

namespace parlance::support {

/// Whether standard error is a terminal that can redraw a line.
[[nodiscard]] bool errors_go_to_terminal();

/// The same, unless NO_COLOR is set.
[[nodiscard]] bool errors_take_colour();

}  // namespace parlance::support

#pragma once

#include <functional>
#include <string_view>

namespace parlance::tools {

/// Runs a command's `main`. An exception becomes `command: error: message` and status 1.
int guard_main(std::string_view command, const std::function<int()>& main);

void print_error(std::string_view command, std::string_view message);

}  // namespace parlance::tools

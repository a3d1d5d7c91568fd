#pragma once

// The recorded environment and compiler flags, as far as they mean anything on another machine.

#include <string_view>

#include "tools/reproduce/recipe.h"

namespace parlance::reproduce {

/// Leaves out hidden values, and whatever belongs to a login or a job, names hosts, or chooses a program to start.
[[nodiscard]] log::Entries portable_environment(const log::Entries& recorded);

/// Those of a `Back-end compilation command line`. The compiler, its files and the runtime's own needs are left out.
void add_flags(std::string_view command_line, Recipe& recipe);

}  // namespace parlance::reproduce

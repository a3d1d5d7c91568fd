#pragma once

#include <span>
#include <string>

#include "tools/manual/command.h"

namespace parlance::manual {

/// The build runs each command as `COMMAND --write-manual-for-build FOLDER`. `words` begin with the command's name.
[[nodiscard]] bool is_wanted(std::span<const std::string> words);

/// Writes the man pages and completions under that folder, as they lie under a prefix. Throws Error.
void write(const Command& command, std::span<const std::string> words);

}  // namespace parlance::manual

#pragma once

#include <string>

#include "tools/manual/command.h"

namespace parlance::manual {

/// `parent` is null unless the command is a subcommand.
[[nodiscard]] std::string man_page(const Command& command, const Command* parent);
[[nodiscard]] std::string bash_completion(const Command& command);
[[nodiscard]] std::string zsh_completion(const Command& command);
[[nodiscard]] std::string fish_completion(const Command& command);

}  // namespace parlance::manual

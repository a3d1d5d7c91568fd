#pragma once

// What a built program says to its user.

#include <optional>
#include <string>
#include <string_view>

#include "runtime/execute/code.h"
#include "runtime/execute/program.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::execute {

using values::write_whole;

/// `FILE:LINE:COLUMN`
[[nodiscard]] std::string position_of(const Program& program, SiteId site);

/// `FILE:LINE:COLUMN: error: message`, the line and a caret.
[[nodiscard]] std::string render_error(const Program& program, SiteId site, std::string_view message);

/// `a send of 8 bytes to task 1`. Peers are called by `noun`.
[[nodiscard]] std::string describe(const Instruction& instruction, std::span<const Instruction> pending,
                                   const plan::Needs& needs, std::string_view noun);

}  // namespace parlance::execute

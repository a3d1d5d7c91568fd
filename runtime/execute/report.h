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

/// What a description of an instruction draws on.
struct Scene {
  const Program& program;
  const plan::Needs& needs;
  std::string_view noun;  ///< for peers
  std::span<const Instruction> pending;
  std::span<const NameId> pending_names;
};

/// `a send of 8 bytes to task 1`
[[nodiscard]] std::string describe(const Instruction& instruction, const Scene& scene);

}  // namespace parlance::execute

#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/reproduce/recipe.h"
#include "tools/reproduce/recorded_command.h"

namespace parlance::reproduce {

/// A prologue, with the lines of the program's options told from the log's own, whose keys they may share.
struct OptionLines {
  std::vector<std::optional<Int>> values;  ///< for each parameter
  log::Entries others;
};

[[nodiscard]] OptionLines separate_option_lines(const log::Entries& prologue,
                                                std::span<const ir::Parameter> parameters);

/// Throws Error if a value is in neither place, or if the two disagree.
[[nodiscard]] std::vector<OptionValue> settle_options(std::span<const ir::Parameter> parameters,
                                                      const OptionLines& lines, const RecordedCommand& command);

/// Decimal digits, with or without a minus, and nothing else.
[[nodiscard]] std::optional<Int> whole_number(std::string_view text);

}  // namespace parlance::reproduce

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/logtools/common/tool.h"
#include "tools/logtools/extract/merge_functions.h"
#include "tools/logtools/extract/sheet.h"

namespace parlance::logtools {

struct Combining {
  std::vector<MergeFunction> functions;
  bool is_forced = false;
  std::string padding;  ///< what stands for the cells that a shorter log lacks
};

/// Combines the cells at the same position in several logs. Throws Error if their shapes differ and it is not forced.
/// A column across tasks, which only one log of a run has, has no position and is passed on as it is.
[[nodiscard]] std::vector<Grid> combine(std::vector<Sheet> sheets, const Combining& how, const Messages& messages);

}  // namespace parlance::logtools

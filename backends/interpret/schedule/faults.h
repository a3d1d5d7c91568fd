#pragma once

#include <string>
#include <vector>

#include "backends/interpret/schedule/board.h"

namespace parlance::interpret {

/// Everything that is wrong once no processor can go on: deadlocks, abandoned waits, leftovers and mismatches.
/// Unless the whole plan has been run, only deadlocks and mismatches are certain. `noun` is "task" or "processor".
[[nodiscard]] std::vector<source::Diagnostic> find_faults(const Board& board, const ir::Compilation& compilation,
                                                          const std::string& noun, bool plan_is_whole);

}  // namespace parlance::interpret

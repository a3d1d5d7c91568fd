#pragma once

// What the studio's canvas draws. Both may take any time, and throw Error with a message for the user.

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/compile.h"

namespace parlance::sketch {

inline constexpr Int kMaxTasks = 256;

/// Throws Error unless the canvas can draw so many.
void check_task_count(Int tasks);

/// The answer of the route `sketch`. `options` are the program's own. Data files are read as the program asks.
[[nodiscard]] nlohmann::json sketch(const ir::Compilation& compilation, Int tasks,
                                    const std::vector<std::string>& options);

using Arrow = std::pair<Int, Int>;

/// The answer of the route `extend`: the rules for all tasks that would give these arrows. Their variable hides none
/// that the program in `text` binds.
[[nodiscard]] nlohmann::json extend(std::span<const Arrow> arrows, Int tasks, std::optional<Int> period,
                                    std::string_view text = {});

}  // namespace parlance::sketch

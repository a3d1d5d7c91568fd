#pragma once

#include <optional>
#include <string>

#include "tools/studio/files/folder.h"

namespace parlance::studio {

/// What the page opens first: one of these, or neither.
struct Start {
  std::optional<std::string> path;  ///< of a file that need not exist yet
  std::optional<std::string> example;
};

/// What PROGRAM stands for. Throws Error.
[[nodiscard]] Start start_with(const std::string& program, const Folder& folder);

}  // namespace parlance::studio

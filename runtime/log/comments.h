#pragma once

#include <span>
#include <string>

#include "runtime/log/entry.h"

namespace parlance::log {

/// The prologue's lines for the values of `--comment`: text, `@FILE` or `!COMMAND`.
/// Throws Error if a file cannot be read, or a command fails or may not be started.
[[nodiscard]] Entries expand_comments(std::span<const std::string> comments, bool may_start_child);

}  // namespace parlance::log

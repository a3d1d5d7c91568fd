#pragma once

// The options that a program has whether it is built or interpreted.

#include <string>

#include "runtime/values/options.h"

namespace parlance::values {

/// `text` as part of a log-file template, in which it stands for itself.
[[nodiscard]] std::string as_template_text(const std::string& text);

/// By default `NAME-%p.log`.
[[nodiscard]] Option log_file_option(const std::string& name);
[[nodiscard]] Option comment_option();
[[nodiscard]] Option no_trap_option();

/// 0, the default, means that one is to be drawn.
[[nodiscard]] Option seed_option();

}  // namespace parlance::values

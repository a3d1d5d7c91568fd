#pragma once

// The value of `--logfile`.

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::log {

enum class Destination : std::uint8_t {
  kNowhere,
  kStandardOutput,
  kFile,
  kNewFile,  ///< the template has `%r`, which must be chosen so that the file does not exist yet
};

/// Throws Error, quoting the template, if it is malformed.
[[nodiscard]] Destination destination_of(std::string_view file_template);

/// The name with `processor` for `%p` and `run` for `%r`.
[[nodiscard]] std::string expand_template(std::string_view file_template, Int processor, Int run);

}  // namespace parlance::log

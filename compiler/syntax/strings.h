#pragma once

#include <string>
#include <string_view>

#include "compiler/source/reporter.h"

namespace parlance::syntax {

/// The text of a string token, without its quotes and with its escapes undone.
[[nodiscard]] std::string unescape(std::string_view token);

/// Reports the escapes in a string token that mean nothing.
void check_escapes(source::Span token, source::Reporter& reporter);

}  // namespace parlance::syntax

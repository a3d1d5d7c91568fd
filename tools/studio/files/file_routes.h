#pragma once

// The routes that need no look into a program. The server answers them itself, so saving works whatever a worker does.

#include <optional>
#include <string_view>

#include "tools/studio/exchange.h"
#include "tools/studio/files/start.h"

namespace parlance::studio {

/// Absent if the route is not one of them. Throws Error.
[[nodiscard]] std::optional<Response> answer_file_route(std::string_view route, std::string_view body,
                                                        const Folder& folder, const Start& start);

}  // namespace parlance::studio

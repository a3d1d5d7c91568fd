#pragma once

// The routes that look into a program.

#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "tools/studio/exchange.h"
#include "tools/studio/files/folder.h"

namespace parlance::studio {

class Fields;  // tools/studio/fields.h

struct Places {
  const Folder& folder;
  std::filesystem::path scratch;
};

enum class Effort : std::uint8_t {
  kEditing,     ///< follows the length of the text
  kEvaluating,  ///< has no bound, so a later request of the route cancels this one
  kRunning,     ///< the same, and it starts other programs
};

struct Route {
  std::string_view name;
  nlohmann::json (*answer)(const Fields& fields, const Places& places);
  Effort effort = Effort::kEditing;
  int most_seconds = 10;  ///< except for a run
};

/// Null if there is none.
[[nodiscard]] const Route* find_route(std::string_view name);

/// Never throws, but may take any time. There is one call at a time in a process.
[[nodiscard]] Response answer_route(const Route& route, std::string_view body, const Places& places);

}  // namespace parlance::studio

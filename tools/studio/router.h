#pragma once

// From a request to its answer. gui/src/api/routes.ts lists the routes.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tools/studio/exchange.h"
#include "tools/studio/files/folder.h"
#include "tools/studio/files/start.h"

namespace parlance::studio {

/// Several threads may use it at once.
struct Router {
  std::string token;
  const Folder& folder;
  Start start;

  /// The bytes of index.html, studio.js or studio.css.
  std::function<std::string(std::string_view name)> page_file;

  /// Answers the routes that look into a program: `answer_route`, here or in another process.
  std::function<Response(std::string_view route, const std::string& body)> work;
  std::function<void()> stop_run;

  /// The refusal, if the headers alone earn one.
  [[nodiscard]] std::optional<Response> refuse(const Request& request) const;

  /// Never throws.
  [[nodiscard]] Response respond(const Request& request) const;
};

}  // namespace parlance::studio

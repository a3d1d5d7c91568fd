#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "backends/api/backend.h"

namespace parlance::backends {

struct BackendEntry {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Backend> (*make)();
};

[[nodiscard]] std::span<const BackendEntry> all_backends();

/// Throws Error, naming the backends that there are.
[[nodiscard]] std::unique_ptr<Backend> make_backend(std::string_view name);

}  // namespace parlance::backends

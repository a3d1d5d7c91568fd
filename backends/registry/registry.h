#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "backends/api/backend.h"

namespace parlance::backends {

struct BackendEntry {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Backend> (*make)(const std::vector<std::string>& arguments);
};

[[nodiscard]] std::span<const BackendEntry> all_backends();

/// `arguments` are those of the request, which tell a wrapper what it wraps. Throws Error, naming the backends that
/// there are.
[[nodiscard]] std::unique_ptr<Backend> make_backend(std::string_view name, const std::vector<std::string>& arguments);

}  // namespace parlance::backends

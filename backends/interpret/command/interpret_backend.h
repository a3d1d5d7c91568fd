#pragma once

#include <memory>

#include "backends/api/backend.h"

namespace parlance::interpret {

/// `ncptl --backend=interpret`
[[nodiscard]] std::unique_ptr<backends::Backend> make_backend();

}  // namespace parlance::interpret

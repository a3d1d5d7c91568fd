#pragma once

#include <memory>

#include "backends/api/backend.h"

namespace parlance::stats {

/// `ncptl --backend=stats`
[[nodiscard]] std::unique_ptr<backends::Backend> make_backend();

}  // namespace parlance::stats

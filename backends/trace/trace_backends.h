#pragma once

#include <memory>

#include "backends/api/backend.h"

namespace parlance::trace {

/// `ncptl --backend=paraver`
[[nodiscard]] std::unique_ptr<backends::Backend> make_paraver_backend();

/// `ncptl --backend=picl`
[[nodiscard]] std::unique_ptr<backends::Backend> make_picl_backend();

}  // namespace parlance::trace

#pragma once

#include <memory>

#include "backends/api/backend.h"
#include "backends/cpp/backend_arguments.h"

namespace parlance::backends::cpp {

[[nodiscard]] std::unique_ptr<Backend> make_backend(Stack stack);

}  // namespace parlance::backends::cpp

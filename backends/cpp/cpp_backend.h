#pragma once

#include <memory>

#include "backends/api/backend.h"
#include "backends/cpp/backend_arguments.h"
#include "backends/cpp/emitter.h"

namespace parlance::backends::cpp {

[[nodiscard]] std::unique_ptr<Backend> make_backend(Stack stack);

/// One stream cannot hold two files, so the C follows as a comment.
[[nodiscard]] std::string as_one_text(const Emitted& emitted);

}  // namespace parlance::backends::cpp

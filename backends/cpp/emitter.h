#pragma once

#include <optional>
#include <string>

#include "backends/cpp/target.h"
#include "compiler/ir/compile.h"

namespace parlance::backends::cpp {

/// The macro by which whoever compiles a program tells its logs how.
inline constexpr const char* kBuildCommandMacro = "PARLANCE_BUILD_COMMAND";

struct Emitted {
  std::string cpp;
  std::optional<std::string> c;  ///< the embedded code, if there is any
};

/// Needs a compilation without errors.
[[nodiscard]] Emitted emit(const ir::Compilation& compilation, const Target& target, const TargetOptions& options,
                           const std::string& front_end_command);

}  // namespace parlance::backends::cpp

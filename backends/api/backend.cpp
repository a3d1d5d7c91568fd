#include "backends/api/backend.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "runtime/values/error.h"

namespace parlance::backends {

std::vector<source::Diagnostic> refuse_option_names(const ir::Compilation& compilation,
                                                    const std::vector<std::string>& taken, std::string_view backend) {
  std::vector<source::Diagnostic> diagnostics;
  for (const ir::Parameter& parameter : compilation.program->parameters) {
    if (std::ranges::find(taken, parameter.long_name) != taken.end()) {
      diagnostics.push_back(source::diagnostic_at(
          compilation.file, compilation.program->sites[parameter.site], source::Severity::kError, "taken-option",
          fmt::format("the {} backend gives this program an option --{} of its own", backend, parameter.long_name),
          "choose another long name"));
    }
  }
  return diagnostics;
}

void protect_source(const Request& request, const std::string& output) {
  std::error_code ignored;
  if (request.source_path && std::filesystem::equivalent(*request.source_path, output, ignored)) {
    throw Error("writing " + output + " would overwrite the program's source; name another file");
  }
}

}  // namespace parlance::backends

#pragma once

#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/process.h"
#include "tools/common/main_guard.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string indented_text(const Json& document);
void print_json(const Json& document);

/// Returns the status of `work`. An Error in it is printed, noted in the document and gives a failure.
template <typename Work>
int noting_errors(Json& document, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    tools::print_error("parlance", error.what());
    document["error"] = error.what();
    return support::status_after(error);
  }
}

}  // namespace parlance::cli

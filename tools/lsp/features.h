#pragma once

// The answers of tools/language, in the protocol's terms.

#include "tools/lsp/document.h"
#include "tools/lsp/protocol.h"

namespace parlance::lsp {

/// What the editor said that it understands.
struct Client {
  bool has_snippets = false;
  bool has_related_information = false;
  bool has_nested_symbols = false;
};

[[nodiscard]] Client client_of(const Json& initialize_params);
[[nodiscard]] Json capabilities();

[[nodiscard]] Json diagnostics(const Document& document, const Client& client);

/// Answers a request about one document. Throws Refusal, or nlohmann's exceptions for parameters of the wrong shape.
using Feature = Json (*)(const Document& document, const Json& params, const Client& client);

/// Null if there is no such method.
[[nodiscard]] Feature feature_named(std::string_view method);

}  // namespace parlance::lsp

#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace parlance::lsp {

using Json = nlohmann::json;

/// Becomes the error in the response to a request.
struct Refusal : std::runtime_error {
  enum class Code : std::int32_t {
    kParseError = -32700,
    kInvalidRequest = -32600,
    kMethodNotFound = -32601,
    kInvalidParams = -32602,
    kInternalError = -32603,
    kRequestFailed = -32803,
    kServerNotInitialized = -32002,
  };

  Refusal(Code why, const std::string& message) : std::runtime_error(message), code(why) {}

  Code code;
};

}  // namespace parlance::lsp

#include "tools/lsp/server.h"

#include <fmt/core.h>
#include <unistd.h>

#include <map>
#include <utility>

#include "runtime/values/version.h"
#include "support/files.h"
#include "tools/lsp/features.h"
#include "tools/lsp/framing.h"

namespace parlance::lsp {
namespace {

using Code = Refusal::Code;

constexpr int kErrorMessage = 1;

/// Nested values take far more memory than their text.
constexpr int kDeepest = 100;

bool is_too_deep(std::string_view json) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < json.size() && depth <= kDeepest; ++i) {
    if (json[i] == '\\') {
      ++i;
    } else if (json[i] == '"') {
      is_in_string = !is_in_string;
    } else if (!is_in_string) {
      depth += json[i] == '[' || json[i] == '{' ? 1 : json[i] == ']' || json[i] == '}' ? -1 : 0;
    }
  }
  return depth > kDeepest;
}

/// Null if there is none.
const Json& member(const Json& object, const char* name) {
  static const Json nothing;
  const auto found = object.find(name);
  return found == object.end() ? nothing : *found;
}

const std::string& text_at(const Json& object, const char* name) {
  return object.at(name).get_ref<const std::string&>();
}

/// Runs `work`, and says what went wrong if anything did.
template <typename Work>
std::optional<Refusal> attempt(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const Json::exception& error) {
    return Refusal(Code::kInvalidParams, fmt::format("the parameters have the wrong shape: {}", error.what()));
  } catch (const std::exception& error) {
    return Refusal(Code::kInternalError, fmt::format("internal error: {}", error.what()));
  }
}

class Server {
 public:
  int run() {
    MessageReader reader(STDIN_FILENO);
    for (std::optional<Incoming> incoming; !must_exit_ && (incoming = reader.next());) {
      receive(*incoming);
      support::write_standard_output(std::exchange(outgoing_, {}));
    }
    return phase_ == Phase::kShutDown ? 0 : 1;
  }

 private:
  enum class Phase : std::uint8_t { kNew, kServing, kShutDown };

  struct Open {
    Document document;
    bool may_be_stale = false;  ///< a message that may have changed it could not be read
  };

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    outgoing_ += framed(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  void notify(const char* method, Json params) { send({{"method", method}, {"params", std::move(params)}}); }

  void refuse(const Json& id, const Refusal& refusal) {
    send({{"id", id}, {"error", {{"code", refusal.code}, {"message", refusal.what()}}}});
  }

  void distrust_documents() {
    for (auto& [uri, open] : documents_) {
      open.may_be_stale = true;
    }
  }

  void receive(const Incoming& incoming) {
    const Json message =
        is_too_deep(incoming.body) ? Json(Json::value_t::discarded) : Json::parse(incoming.body, nullptr, false);
    if (message.is_discarded()) {
      if (!incoming.fault.empty() || incoming.body.find("didChange") != std::string::npos) {
        distrust_documents();
      }
      refuse(nullptr,
             {Code::kParseError, incoming.fault.empty() ? "the message is not JSON in UTF-8, or is nested more than " +
                                                              std::to_string(kDeepest) + " levels deep"
                                                        : incoming.fault});
      return;
    }
    const Json& id = member(message, "id");
    const Json& method = member(message, "method");
    const bool has_id = id.is_string() || id.is_number_integer();
    if (method.is_null() && (message.contains("result") || message.contains("error"))) {
      return;  // a response, though nothing was asked
    }
    if (!method.is_string() || has_id != message.contains("id")) {
      refuse(has_id ? id : Json(), {Code::kInvalidRequest, "the message is no request and no notification"});
    } else if (has_id) {
      respond(id, method.get_ref<const std::string&>(), member(message, "params"));
    } else {
      heed(method.get_ref<const std::string&>(), member(message, "params"));
    }
  }

  void respond(const Json& id, const std::string& method, const Json& params) {
    if (const auto refusal = attempt([&] { send({{"id", id}, {"result", answer(method, params)}}); })) {
      refuse(id, *refusal);
    }
  }

  Json answer(const std::string& method, const Json& params) {
    if (phase_ == Phase::kNew && method == "initialize") {
      client_ = client_of(params);
      phase_ = Phase::kServing;
      return {{"capabilities", capabilities()}, {"serverInfo", {{"name", "parlance"}, {"version", kVersion}}}};
    }
    if (phase_ == Phase::kNew) {
      throw Refusal(Code::kServerNotInitialized, "'initialize' must come first");
    }
    if (phase_ == Phase::kShutDown || method == "initialize") {
      throw Refusal(Code::kInvalidRequest,
                    phase_ == Phase::kShutDown ? "the server is shut down" : "the server is initialized already");
    }
    if (method == "shutdown") {
      phase_ = Phase::kShutDown;
      return nullptr;
    }
    const Feature feature = feature_named(method);
    if (feature == nullptr) {
      throw Refusal(Code::kMethodNotFound, fmt::format("there is no method '{}'", method));
    }
    const auto open = documents_.find(text_at(params.at("textDocument"), "uri"));
    if (open == documents_.end()) {
      throw Refusal(Code::kInvalidParams, "that document is not open");
    }
    // Edits worked out on an old text would overwrite what the user has typed since.
    if (open->second.may_be_stale && method == "textDocument/formatting") {
      throw Refusal(Code::kRequestFailed, "the last change may have been lost on its way; edit the text and try again");
    }
    return feature(open->second.document, params, client_);
  }

  void heed(const std::string& method, const Json& params) {
    must_exit_ = method == "exit";
    if (phase_ != Phase::kServing) {
      return;
    }
    if (const auto refusal = attempt([&] { synchronize(method, params); })) {
      if (method == "textDocument/didChange") {
        distrust_documents();
      }
      notify("window/logMessage", {{"type", kErrorMessage}, {"message", method + ": " + refusal->what()}});
    }
  }

  void synchronize(const std::string& method, const Json& params) {
    if (method == "textDocument/didOpen") {
      update(params.at("textDocument"), text_at(params.at("textDocument"), "text"));
    } else if (method == "textDocument/didChange") {
      const auto& changes = params.at("contentChanges").get_ref<const Json::array_t&>();
      if (!changes.empty() && !member(changes.back(), "range").is_null()) {
        throw Refusal(Code::kInvalidParams, "this server asked for the whole text with each change");
      }
      if (!changes.empty()) {
        update(params.at("textDocument"), text_at(changes.back(), "text"));
      }
    } else if (method == "textDocument/didClose") {
      const std::string& uri = text_at(params.at("textDocument"), "uri");
      documents_.erase(uri);
      notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
    }
  }

  void update(const Json& identifier, std::string_view text) {
    const std::string& uri = text_at(identifier, "uri");
    const Open& open = documents_.insert_or_assign(uri, Open{Document(uri, text)}).first->second;
    Json params{{"uri", uri}, {"diagnostics", diagnostics(open.document, client_)}};
    if (const Json& version = member(identifier, "version"); version.is_number_integer()) {
      params["version"] = version;
    }
    notify("textDocument/publishDiagnostics", std::move(params));
  }

  Phase phase_ = Phase::kNew;
  bool must_exit_ = false;
  Client client_;
  std::map<std::string, Open> documents_;
  std::string outgoing_;
};

}  // namespace

int serve() { return Server().run(); }

}  // namespace parlance::lsp

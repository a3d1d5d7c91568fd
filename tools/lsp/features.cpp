#include "tools/lsp/features.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/format/format.h"
#include "tools/language/services.h"

namespace parlance::lsp {
namespace {

using language::Colour;
using language::Completion;

// The protocol's numbers.
constexpr int kFullSync = 1;
constexpr int kErrorSeverity = 1;
constexpr int kWarningSeverity = 2;
constexpr int kSnippetFormat = 2;
constexpr int kFunctionSymbol = 12;
constexpr int kVariableSymbol = 13;

int item_kind_of(Completion::Kind kind) {
  switch (kind) {
    case Completion::Kind::kFunction:
    case Completion::Kind::kPattern: return 3;
    case Completion::Kind::kVariable: return 6;
    case Completion::Kind::kSnippet: return 15;
    case Completion::Kind::kKeyword: break;
  }
  return 14;
}

constexpr auto kTokenTypes = std::to_array<std::string_view>(
    {"comment", "string", "number", "keyword", "method", "type", "function", "variable", "operator"});

std::string_view token_type_of(Colour colour) {
  switch (colour) {
    case Colour::kControl: return "keyword";
    case Colour::kVerb: return "method";
    case Colour::kUnit: return "type";
    case Colour::kPredeclared: return "variable";
    default: return language::name_of(colour);
  }
}

std::uint32_t count_in(const Json& position, const char* name) {
  const Json& count = position.at(name);
  if (!count.is_number_unsigned()) {
    throw Refusal(Refusal::Code::kInvalidParams, fmt::format("a position's {} must be a whole number from 0", name));
  }
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(count.get<std::uint64_t>(), source::kMaxSourceBytes + 1));
}

std::uint32_t cursor_in(const Document& document, const Json& params) {
  const Json& position = params.at("position");
  return document.offset_of({count_in(position, "line"), count_in(position, "character")});
}

Json range_of(const Document& document, source::Span span) {
  const auto position = [&](std::uint32_t offset) {
    const auto [line, character] = document.position_of(offset);
    return Json{{"line", line}, {"character", character}};
  };
  return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

Json location_of(const Document& document, source::Span span) {
  return {{"uri", document.uri()}, {"range", range_of(document, span)}};
}

// As plain text, so that nothing in a program's strings or comments is taken for markup.
Json hover(const Document& document, const Json& params, const Client& /*client*/) {
  const auto found = language::hover(document.compilation(), cursor_in(document, params));
  if (!found) {
    return nullptr;
  }
  return {{"contents", {{"kind", "plaintext"}, {"value", found->title + "\n\n" + found->text}}},
          {"range", range_of(document, found->span)}};
}

Json definition(const Document& document, const Json& params, const Client& /*client*/) {
  const auto span = language::definition(document.compilation(), cursor_in(document, params));
  return span ? location_of(document, *span) : Json();
}

/// The protocol wants a backslash before a brace that closes no field.
std::string escape_snippet(std::string_view snippet) {
  std::string escaped;
  bool is_in_field = false;
  for (const char letter : snippet) {
    escaped += letter == '}' && !is_in_field ? "\\" : "";
    escaped += letter;
    is_in_field = letter == '$' || (is_in_field && letter != '}');
  }
  return escaped;
}

Json completion(const Document& document, const Json& params, const Client& client) {
  const std::uint32_t cursor = cursor_in(document, params);
  const language::Completions completions = language::complete(document.compilation(), cursor);
  const Json range = range_of(document, {completions.from, cursor});
  Json items = Json::array();
  for (const Completion& each : completions.items) {
    const bool is_snippet = each.kind == Completion::Kind::kSnippet;
    if (is_snippet && !client.has_snippets) {
      continue;
    }
    const std::string& text = each.insert.empty() ? each.label : each.insert;
    Json item{{"label", each.label},
              {"kind", item_kind_of(each.kind)},
              {"sortText", fmt::format("{:06}", items.size())},
              {"textEdit", {{"range", range}, {"newText", is_snippet ? escape_snippet(text) : text}}}};
    if (!each.detail.empty()) {
      item["detail"] = each.detail;
    }
    if (is_snippet) {
      item["insertTextFormat"] = kSnippetFormat;
    }
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", false}, {"items", std::move(items)}};
}

// A syntax error is no failure of the request: the diagnostics show it, and editors format on every save.
Json formatting(const Document& document, const Json& /*params*/, const Client& /*client*/) {
  const ir::Compilation& compilation = document.compilation();
  if (!compilation.ast) {
    return nullptr;
  }
  const source::SourceFile laid_out({}, format::lay_out(compilation.file, *compilation.ast));
  if (!format::differ_only_in_layout(compilation.file, laid_out)) {
    throw Refusal(Refusal::Code::kInternalError,
                  "the layout would change a word or a comment, which is a bug in Parlance");
  }
  Json edits = Json::array();
  if (const auto edit = document.edit_into(laid_out.text())) {
    edits.push_back({{"range", range_of(document, edit->span)}, {"newText", edit->text}});
  }
  return edits;
}

Json document_symbols(const Document& document, const Json& /*params*/, const Client& client) {
  Json symbols = Json::array();
  for (const language::Symbol& each : language::symbols(document.compilation())) {
    Json symbol{{"name", document.compilation().file.text(each.name)},
                {"kind", each.kind == language::Symbol::Kind::kPattern ? kFunctionSymbol : kVariableSymbol}};
    if (client.has_nested_symbols) {
      symbol["detail"] = each.detail;
      symbol["range"] = range_of(document, each.whole);
      symbol["selectionRange"] = range_of(document, each.name);
    } else {
      symbol["location"] = location_of(document, each.whole);
    }
    symbols.push_back(std::move(symbol));
  }
  return symbols;
}

Json semantic_tokens(const Document& document, const Json& /*params*/, const Client& /*client*/) {
  const source::SourceFile& file = document.compilation().file;
  std::vector<std::uint32_t> data;
  Position last;
  for (const auto& [span, colour] : language::colours(document.compilation())) {
    const auto type =
        static_cast<std::uint32_t>(std::ranges::find(kTokenTypes, token_type_of(colour)) - kTokenTypes.begin());
    // Not every editor takes a token of several lines.
    for (std::uint32_t begin = span.begin; begin < span.end;) {
      const Position start = document.position_of(begin);
      const std::uint32_t end = std::min(span.end, file.line(start.line + 1).end);
      if (end > begin) {
        data.insert(
            data.end(),
            {start.line - last.line, start.character - (start.line == last.line ? last.character : 0),
             document.position_of(end).character - start.character, type, colour == Colour::kPredeclared ? 1U : 0U});
        last = start;
      }
      begin = end + 1;
    }
  }
  return {{"data", data}};
}

}  // namespace

Client client_of(const Json& initialize_params) {
  const auto has = [&](const std::string& path) {
    const Json::json_pointer pointer("/capabilities/textDocument/" + path);
    return initialize_params.contains(pointer) && initialize_params.at(pointer) == Json(true);
  };
  return {.has_snippets = has("completion/completionItem/snippetSupport"),
          .has_related_information = has("publishDiagnostics/relatedInformation"),
          .has_nested_symbols = has("documentSymbol/hierarchicalDocumentSymbolSupport")};
}

Json capabilities() {
  const Json legend{{"tokenTypes", kTokenTypes}, {"tokenModifiers", Json::array({"defaultLibrary"})}};
  return {{"positionEncoding", "utf-16"},   {"textDocumentSync", {{"openClose", true}, {"change", kFullSync}}},
          {"hoverProvider", true},          {"completionProvider", Json::object()},
          {"definitionProvider", true},     {"documentFormattingProvider", true},
          {"documentSymbolProvider", true}, {"semanticTokensProvider", {{"legend", legend}, {"full", true}}}};
}

Json diagnostics(const Document& document, const Client& client) {
  Json list = Json::array();
  for (const source::Diagnostic& each : document.compilation().diagnostics) {
    Json diagnostic{{"range", range_of(document, each.location.span)},
                    {"severity", each.severity == source::Severity::kError ? kErrorSeverity : kWarningSeverity},
                    {"code", each.kind},
                    {"source", "parlance"}};
    std::string message = each.message + (each.fix ? "\nfix: " + *each.fix : "");
    for (const source::Label& label : each.labels) {
      if (client.has_related_information) {
        diagnostic["relatedInformation"].push_back(
            {{"location", location_of(document, label.location.span)}, {"message", label.message}});
      } else {
        message += fmt::format("\nline {}: {}", label.location.line, label.message);
      }
    }
    diagnostic["message"] = message;
    list.push_back(std::move(diagnostic));
  }
  return list;
}

Feature feature_named(std::string_view method) {
  constexpr std::pair<std::string_view, Feature> kFeatures[] = {
      {"textDocument/hover", hover},
      {"textDocument/definition", definition},
      {"textDocument/completion", completion},
      {"textDocument/formatting", formatting},
      {"textDocument/documentSymbol", document_symbols},
      {"textDocument/semanticTokens/full", semantic_tokens},
  };
  for (const auto& [name, feature] : kFeatures) {
    if (name == method) {
      return feature;
    }
  }
  return nullptr;
}

}  // namespace parlance::lsp

#include "tools/results/results_json.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "runtime/values/text.h"
#include "tools/results/assessment.h"

namespace parlance::results {
namespace {

using Json = nlohmann::ordered_json;

/// The length of the UTF-8 character that starts the text, or 0. Overlong forms and surrogates are not characters.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
    return 0;
  }
  char32_t code = lead & (0x7F >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) {
      return 0;
    }
    code = code << 6 | (byte & 0x3F);
  }
  const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  return code < least || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : length;
}

Json table_object(const Table& table, Int processor) {
  Json columns = Json::array();
  for (const Column& column : table.columns) {
    Json cells = Json::array();
    for (const double value : column.values) {
      cells.push_back(number_json(value));
    }
    Json object = {{"heading", valid_utf8(column.heading)}, {"aggregate", valid_utf8(column.aggregate)}};
    object["values"] = std::move(cells);
    for (const log::Origin& origin : column.origins) {
      for (std::size_t row = 0; row < origin.rows; ++row) {
        object["processors"].push_back(origin.processor);
        object["hosts"].push_back(valid_utf8(origin.host));
      }
    }
    columns.push_back(std::move(object));
  }
  Json object = {{"processor", processor}};
  object["columns"] = std::move(columns);
  return object;
}

void add_entries(const log::Entries& entries, Json& object) {
  for (const auto& [key, value] : entries) {
    object[valid_utf8(key)] = valid_utf8(value);
  }
}

Json strings(std::span<const std::string> texts) {
  Json array = Json::array();
  for (const std::string& text : texts) {
    array.push_back(valid_utf8(text));
  }
  return array;
}

/// A log may lack the keys that it shares with the first.
Json log_object(const Log& log, const std::string& first_host) {
  Json object = {{"processor", log.processor},
                 {"file", valid_utf8(log.name)},
                 {"host", valid_utf8(log.find("Host name").value_or(first_host))},
                 {"ending", log.ending == Ending::kNormal    ? "normal"
                            : log.ending == Ending::kAborted ? "aborted"
                                                             : "cut short"},
                 {"warnings", strings(log.warnings)}};
  if (log.ending == Ending::kAborted) {
    object["abort_message"] = valid_utf8(log.abort_message);
  }
  return object;
}

}  // namespace

Json number_json(double value) {
  if (!std::isfinite(value)) {
    return values::format_number(value);
  }
  // A size should read 1024, not 1024.0.
  const bool is_integer = value == std::trunc(value) && std::abs(value) < 0x1p53;
  return is_integer ? Json(static_cast<Int>(value)) : Json(value);
}

std::string valid_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = character_length(bytes);
    text += length == 0 ? "\xEF\xBF\xBD" : bytes.substr(0, length);
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

nlohmann::ordered_json tables_json(std::span<const Log> logs) {
  Json tables = Json::array();
  for (const Log& log : logs) {
    for (const Table& table : log.tables) {
      tables.push_back(table_object(table, log.processor));
    }
  }
  return tables;
}

nlohmann::ordered_json document_without_tables(std::span<const Log> logs, std::span<const std::string> outputs,
                                               std::string_view source) {
  Json document = {{"schema", "parlance.results/1"}, {"tables", Json::array()},       {"outputs", strings(outputs)},
                   {"system", Json::object()},       {"environment", Json::object()}, {"logs", Json::array()},
                   {"source", valid_utf8(source)}};
  const std::string first_host = logs.empty() ? "" : logs.front().find("Host name").value_or("");
  for (const Log& log : logs) {
    document["logs"].push_back(log_object(log, first_host));
  }
  if (!logs.empty()) {
    add_entries(logs.front().prologue, document["system"]);
    add_entries(logs.front().epilogue, document["system"]);
    add_entries(logs.front().environment, document["environment"]);
  }
  add_assessment(assessment_of(logs), document);
  return document;
}

nlohmann::ordered_json results_document(std::span<const Log> logs, std::span<const std::string> outputs,
                                        std::string_view source) {
  Json document = document_without_tables(logs, outputs, source);
  document["tables"] = tables_json(logs);
  return document;
}

}  // namespace parlance::results

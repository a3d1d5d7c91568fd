#include "backends/network/machine/machine_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "backends/network/machine/keys.h"
#include "backends/network/topology/user_text.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::network {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kSchema = "parlance.machine/1";

/// `$schema` is for editors, and is ignored.
constexpr std::array<std::string_view, 5> kTextKeys{"schema", "$schema", "name", "description", kShapeKey};
constexpr std::array<std::string_view, 2> kListKeys{"assumed", "sources"};

bool has(const auto& names, std::string_view name) { return std::ranges::find(names, name) != std::end(names); }

/// Takes the parser's events, so that it sees repeated keys and the digits of each number, and stops at deep nesting.
class Reader final : public Json::json_sax_t {
 public:
  Description finish() && {
    if (!has(seen_, "local_bandwidth")) {
      machine_.figures.local_bandwidth = machine_.figures.bandwidth;
    }
    return std::move(machine_);
  }

  bool start_object(std::size_t /*size*/) override {
    const bool is_curve = place_ == Place::kInObject && has(figure_keys(), key_) && can_depend_on_size(key_);
    if (place_ != Place::kOutside && !is_curve) {
      refuse("an object");
    }
    place_ = is_curve ? Place::kInCurve : Place::kInObject;
    return true;
  }

  bool end_object() override {
    if (place_ == Place::kInCurve) {
      read_figure(machine_, key_, std::exchange(points_, {}));
      place_ = Place::kInObject;
    }
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (place_ != Place::kInObject || !has(kListKeys, key_)) {
      refuse("a list");
    }
    place_ = Place::kInList;
    return true;
  }

  bool end_array() override {
    place_ = Place::kInObject;
    return true;
  }

  bool key(std::string& name) override {
    if (place_ == Place::kInCurve) {
      points_.emplace_back(name, "");
      return true;
    }
    std::vector<std::string_view> known = figure_keys();
    known.insert(known.end(), kTextKeys.begin(), kTextKeys.end());
    known.insert(known.end(), kListKeys.begin(), kListKeys.end());
    if (!has(known, name)) {
      throw Error(fmt::format("there is no key {}; {}", in_quotes(name),
                              suggestion(name == "topology" ? kShapeKey : name, known, "keys")));
    }
    if (has(seen_, name)) {
      throw Error(fmt::format("the key '{}' is given twice", name));
    }
    key_ = seen_.emplace_back(name);
    return true;
  }

  bool string(std::string& text) override {
    if (place_ == Place::kInList) {
      add_to_list(text);
    } else if (has(kTextKeys, key_)) {
      take_text(text);
    } else {
      take_figure(text);
    }
    return true;
  }

  bool boolean(bool value) override { return take_figure(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return take_figure(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return take_figure(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& digits) override { return take_figure(digits); }
  bool null() override { return take_figure("null"); }
  bool binary(Json::binary_t& /*bytes*/) override { refuse("binary data"); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    // What the library says starts with a code in brackets.
    const std::string_view message = error.what();
    throw Error("this is not valid JSON: " + printable(message.substr(message.find(']') + 2), 240));
  }

 private:
  enum class Place : std::uint8_t { kOutside, kInObject, kInList, kInCurve };

  [[noreturn]] void refuse(std::string_view found) const {
    if (place_ == Place::kOutside) {
      throw Error(fmt::format(R"(a machine is a JSON object, such as {{"bandwidth": "1GB/s"}}, not {})", found));
    }
    if (has(kListKeys, key_)) {
      throw Error(fmt::format("{} takes a list of strings, but has {}", key_, found));
    }
    if (place_ == Place::kInCurve) {
      throw Error(fmt::format("{} takes one value for each size, not {}", key_, found));
    }
    throw Error(fmt::format("{} takes {}, not {}", key_, has(kTextKeys, key_) ? "a string" : "one value", found));
  }

  bool take_figure(std::string_view value) {
    if (!has(figure_keys(), key_)) {
      refuse(in_quotes(value));
    }
    if (place_ == Place::kInCurve) {
      points_.back().second = value;
    } else {
      read_figure(machine_, key_, value);
    }
    return true;
  }

  void take_text(const std::string& text) {
    if (key_ == "schema" && text != kSchema) {
      throw Error(fmt::format("the schema is {}, but this release reads machines of '{}'", in_quotes(text), kSchema));
    }
    if (key_ == "name") {
      // It goes into logs and summaries, a line each.
      if (printable(text, std::string::npos) != text) {
        throw Error(fmt::format("the name {} must be one line, without control characters", in_quotes(text)));
      }
      machine_.name = text;
    } else if (key_ == "description") {
      machine_.summary = text;
    } else if (key_ == kShapeKey) {
      machine_.shape = parse_shape(text)->shape();
    }
  }

  void add_to_list(const std::string& text) {
    if (key_ == "sources") {
      machine_.sources.push_back(text);
      return;
    }
    std::vector<std::string_view> known = figure_keys();
    known.push_back(kShapeKey);
    if (!has(known, text)) {
      throw Error(
          fmt::format("assumed lists {}, which is no figure; {}", in_quotes(text), suggestion(text, known, "figures")));
    }
    if (!has(machine_.assumed, text)) {
      machine_.assumed.push_back(text);
    }
  }

  Description machine_;
  Place place_ = Place::kOutside;
  std::string key_;
  std::vector<std::string> seen_;
  std::vector<PointText> points_;
};

/// Counts and truth values are written bare.
Json json_value(const std::string& text) {
  const Json bare = Json::parse(text, nullptr, false);
  return bare.is_discarded() ? Json(text) : bare;
}

}  // namespace

Description read_machine_file(std::string_view bytes) {
  const std::string text = values::decode_text(bytes);
  // The parser would take one for the end of the file.
  if (text.find('\0') != std::string::npos) {
    throw Error("this is not valid JSON: it has a zero byte");
  }
  Reader reader;
  Json::sax_parse(text, &reader);
  return std::move(reader).finish();
}

std::string machine_file_text(const Description& description) {
  Json document{{"schema", kSchema}, {"name", description.name}};
  if (!description.summary.empty()) {
    document["description"] = description.summary;
  }
  std::vector<std::string> assumed;
  if (!description.shape && has(description.assumed, kShapeKey)) {
    assumed.emplace_back(kShapeKey);
  }
  for (const Description::Entry& entry : description.entries()) {
    const std::vector<PointText> points =
        entry.key == kShapeKey ? std::vector<PointText>() : figure_points(description, entry.key);
    document[entry.key] = points.empty() ? json_value(entry.value) : Json::object();
    for (const auto& [size, value] : points) {
      document[entry.key][size] = value;
    }
    if (entry.is_assumed) {
      assumed.push_back(entry.key);
    }
  }
  document["assumed"] = assumed;
  document["sources"] = description.sources;
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace parlance::network

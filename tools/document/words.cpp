#include "tools/document/words.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/reporter.h"
#include "runtime/values/error.h"
#include "tools/document/likeness.h"
#include "tools/document/write_fields.h"

namespace parlance::document {
namespace {

std::string in_quotes(std::string_view code) { return fmt::format("'{}'", source::abbreviate(code)); }

/// The one step or declaration that is all of the text, or null.
Json only_node_in(const Piece& piece) {
  Json document = piece.error() ? Json() : piece.document();
  if (document.is_null() || document["declarations"].size() + document["sentences"].size() != 1) {
    return {};
  }
  Json& part = (document["sentences"].empty() ? document["declarations"] : document["sentences"]).front();
  if (!part.contains("no_period") || (part.contains("steps") && part["steps"].size() != 1)) {
    return {};
  }
  return std::move(part.contains("steps") ? part["steps"].front() : part);
}

/// The words say what the node's own fields do, and end with the last of their tokens.
bool say_the_same(const std::string& words, const Json& node, const Surroundings& surroundings) {
  const Json read = only_node_in(Piece(node.contains("body") ? words + "\n{}" : words, surroundings));
  return !read.is_null() && read.value("text", "") == words && !difference(node, read, Likeness::kFields);
}

/// A statement in which a field's code can be tried, and where that statement's document then has it.
struct Trial {
  std::string_view expected;
  std::string_view before;
  std::string_view after;
  const char* pointer;
};

Trial trial_for(Syntax syntax) {
  switch (syntax) {
    case Syntax::kTag:
      return {"a value or a string", "task 0 sends a message using tag ", " to task 0", "/message/tag"};
    case Syntax::kName: return {"a name", "for each ", " in {0} {}", "/variable"};
    case Syntax::kCondition: return {"a condition", "if ", " then {}", "/condition"};
    case Syntax::kRanges: return {"a list such as {1, 2, ..., 8}", "for each i in ", " {}", "/ranges"};
    case Syntax::kBindings: return {"of the form 'name be value'", "let ", " while {}", "/bindings"};
    case Syntax::kStatistics: return {"a statistic", "task 0 logs the ", " of 0 as \"\"", "/columns/0/aggregate"};
    case Syntax::kValue: break;
  }
  return {"a value", "for ", " repetitions {}", "/count"};
}

void check_alone(const CodeField& field) {
  const Trial trial = trial_for(field.syntax);
  if (field.code.find_first_not_of(" \t\n") == std::string::npos) {
    throw Error(fmt::format("this cannot be empty: it must be {}", trial.expected));
  }
  if (!comments_in(field.code).empty()) {
    throw Error(fmt::format("{} has a comment, which belongs beside the step", in_quotes(field.code)));
  }
  const Piece piece(fmt::format("{}{}{}", trial.before, field.code, trial.after));
  const Json read = only_node_in(piece);
  const Json::json_pointer pointer(trial.pointer);
  if (read.contains(pointer) && !difference({{"code", field.code}}, {{"code", read[pointer]}}, Likeness::kFields)) {
    return;
  }
  // An error elsewhere would quote words of the trial, which the user never wrote.
  const auto& error = piece.error();
  const bool is_inside =
      error && error->span.begin >= trial.before.size() && error->span.end <= trial.before.size() + field.code.size();
  throw Error(
      fmt::format("{} is not {}{}", in_quotes(field.code), trial.expected, is_inside ? ": " + error->message : ""));
}

[[noreturn]] void refuse(const Wording& wording, const Json& node) {
  std::ranges::for_each(wording.code_fields, check_alone);
  const Piece piece(node.contains("body") ? wording.words + " {}" : wording.words);
  if (piece.error()) {
    throw Error(fmt::format("{} cannot be read: {}", in_quotes(wording.words), piece.error()->message));
  }
  const Json read = only_node_in(piece);
  const auto key = read.is_null() ? std::nullopt : difference(node, read, Likeness::kFields);
  throw Error(fmt::format("{} would not mean what {} says", in_quotes(wording.words),
                          key ? "the field " + in_quotes(*key) : "each field"));
}

void prepend(Json& lines, const Json& earlier) {
  Json joined = earlier;
  for (Json& line : lines) {
    joined.push_back(std::move(line));
  }
  lines = std::move(joined);
}

void append_comments(Json& node, const Json& owner) {
  for (const Json& line : owner.value("closing", Json::array())) {
    if (!line.is_null()) {
      node["comments"].push_back(line);
    }
  }
}

/// What a node's text reads as, with the comments that stood around the node.
Json nodes_in(const Json& node, bool are_declarations, const Surroundings& surroundings) {
  const std::string text = node.at("text").get<std::string>();
  const Piece piece(text, surroundings);
  if (piece.error()) {
    throw Error(piece.error()->message);
  }
  Json document = piece.document();
  Json& sentences = document["sentences"];
  if (are_declarations ? !sentences.empty() || document["declarations"].empty()
                       : !document["declarations"].empty() || sentences.size() != 1) {
    throw Error(fmt::format("{} is not {}", in_quotes(text),
                            are_declarations ? "a declaration" : "a statement, or several joined by 'then'"));
  }
  Json nodes = std::move(are_declarations ? document["declarations"] : sentences[0]["steps"]);
  if (has(node, "comments")) {
    prepend(nodes.front()["comments"], node.at("comments"));
  }
  Json& last = nodes.back();
  // What follows the last word has no place of its own, and goes above.
  if (!are_declarations) {
    append_comments(last, sentences[0]);
  }
  append_comments(last, document);
  if (has(node, "remark")) {
    if (last.contains("remark")) {
      last["comments"].push_back(last["remark"]);
    }
    last["remark"] = node.at("remark");
  }
  if (are_declarations) {
    for (Json& each : nodes) {
      each.erase("layout");
    }
    last["no_period"] = has(node, "no_period");
    last["layout"] = node.value("layout", "");
    for (const Json& line : node.value("closing", Json::array())) {
      last["closing"].push_back(line);
    }
  }
  return nodes;
}

}  // namespace

Words words_for(const Json& node, const Surroundings& surroundings) {
  const std::string original = node.value("text", "");
  if (node.at("kind") == "text" || (!original.empty() && say_the_same(original, node, surroundings))) {
    return {.text = original};
  }
  Wording wording = wording_of(node);
  wording.words.erase(wording.words.find_last_not_of(" \t\n") + 1);
  wording.words.erase(0, wording.words.find_first_not_of(" \t\n"));
  if (!comments_in(wording.words).empty() || !say_the_same(wording.words, node, surroundings)) {
    refuse(wording, node);
  }
  return {std::move(wording.words), comments_in(original)};
}

void read_texts(Json& nodes, bool are_declarations, const Surroundings& surroundings) {
  Json read = Json::array();
  for (Json& node : nodes.get_ref<Json::array_t&>()) {
    if (node.at("kind") != "text") {
      read.push_back(std::move(node));
      continue;
    }
    for (Json& each : nodes_in(node, are_declarations, surroundings)) {
      read.push_back(std::move(each));
    }
  }
  nodes = std::move(read);
}

}  // namespace parlance::document

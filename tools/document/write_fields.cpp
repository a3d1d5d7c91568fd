#include "tools/document/write_fields.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "compiler/source/reporter.h"
#include "runtime/values/error.h"
#include "tools/document/likeness.h"

namespace parlance::document {
namespace {

using Json = nlohmann::json;

std::string text_at(const Json& node, const char* key) { return node.at(key).get<std::string>(); }

std::string string_token(std::string_view text) {
  constexpr std::string_view kMeanings = "\"\\\n\t\r";
  constexpr std::string_view kEscapes = "\"\\ntr";
  std::string token = "\"";
  for (const char each : text) {
    const std::size_t special = kMeanings.find(each);
    token += special == std::string_view::npos ? std::string{each} : std::string{'\\', kEscapes[special]};
  }
  return token + '"';
}

/// By the sound of what follows: an 8, an 11, an integer; a unique.
bool takes_an(std::string_view words) {
  const std::string_view digits = words.substr(0, words.find_first_not_of("0123456789"));
  return words.starts_with('8') || (digits.size() % 3 == 2 && (digits.starts_with("11") || digits.starts_with("18"))) ||
         (words.find_first_of("aeiou") == 0 && !words.starts_with("uni"));
}

class FieldWriter {
 public:
  explicit FieldWriter(const Json& node) : node_(node), kind_(text_at(node, "kind")) {}

  Wording write() && {
    if (kind_ == "parameter") {
      parameter();
    } else if (node_.contains("body")) {
      heading();
    } else {
      action();
    }
    return std::move(wording_);
  }

 private:
  void say(std::string_view words) { wording_.words.append(wording_.words.empty() ? "" : " ").append(words); }

  void code(const Json& node, const char* key, Syntax syntax = Syntax::kValue) {
    say(wording_.code_fields.emplace_back(CodeField{key, syntax, text_at(node, key)}).code);
  }

  /// These three say nothing if the field is absent.
  void code_after(std::string_view words, const Json& node, const char* key, Syntax syntax = Syntax::kValue) {
    if (has(node, key)) {
      say(words);
      code(node, key, syntax);
    }
  }

  void string_after(std::string_view words, const Json& node, const char* key) {
    if (has(node, key)) {
      say(words);
      say(string_token(text_at(node, key)));
    }
  }

  void word(const Json& node, const char* key) {
    if (has(node, key)) {
      say(text_at(node, key));
    }
  }

  /// `noun` may be singular or plural already.
  void say_counted(std::string noun, bool is_plural) {
    if (noun.ends_with('s')) {
      noun.pop_back();
    }
    // The language has no plurals of these.
    const bool is_multiple = noun.ends_with("byte") && noun != "byte";
    say(is_plural && !is_multiple ? noun + 's' : noun);
  }

  static bool is_plural(const Json& node, const char* key) { return has(node, key) && node.at(key) != "1"; }

  /// `4 bytes`
  void quantity(const Json& quantity, std::string_view before_unit = {}) {
    code(quantity, "amount");
    if (!before_unit.empty()) {
      say(before_unit);
    }
    say_counted(text_at(quantity, "unit"), is_plural(quantity, "amount"));
  }

  /// `4 byte`, before a noun
  void size(const Json& size, bool says_sized) {
    if (has(size, "amount")) {
      code(size, "amount");
    }
    say(text_at(size, "unit"));
    if (says_sized && !has(size, "amount")) {
      say("sized");
    }
  }

  /// Puts A or AN before what was said since the words were `length` long.
  void insert_article(std::size_t length) {
    wording_.words.insert(length, takes_an(std::string_view(wording_.words).substr(length + 1)) ? " an" : " a");
  }

  void tasks(const Json& tasks) {
    const std::string kind = text_at(tasks, "kind");
    say(kind == "all" ? "all tasks" : kind == "others" ? "all other tasks" : kind == "one" ? "task" : "tasks");
    if (has(tasks, "variable")) {
      code(tasks, "variable", Syntax::kName);
    }
    if (kind == "one") {
      code(tasks, "task");
    } else if (kind == "listed") {
      code(tasks, "ranges", Syntax::kRanges);
    }
    code_after("such that", tasks, "condition", Syntax::kCondition);
    code_after("group", tasks, "name", Syntax::kName);
  }

  /// `3 unique 4 byte page aligned messages`
  void counted_noun(const Json& ends, const std::string& noun, bool has_own_count, bool is_several) {
    const std::size_t length = wording_.words.size();
    if (has_own_count) {
      code(ends, "count");
    }
    word(ends, "reuse");
    if (has(ends, "size")) {
      size(ends.at("size"), true);
    }
    if (has(ends, "alignment")) {
      if (has(ends.at("alignment"), "size")) {
        size(ends.at("alignment").at("size"), false);
      }
      word(ends.at("alignment"), "how");
    }
    say_counted(noun, is_several);
    if (!has_own_count && !is_several) {
      insert_article(length);
    }
  }

  void clauses(const Json& end, std::string_view before_buffer) {
    word(end, "handling");
    code_after("using tag", end, "tag", Syntax::kTag);
    string_after("named", end, "name");
    if (has(end, "buffer")) {
      const Json& buffer = end.at("buffer");
      say(before_buffer);
      if (has(buffer, "offset")) {
        quantity(buffer.at("offset"));
        say("into");
      }
      has(buffer, "number") ? code_after("buffer", buffer, "number") : say("the default buffer");
    }
  }

  void peers(std::string_view preposition) {
    if (has(node_, "peers")) {
      say(preposition);
      if (has(node_, "unsuspecting")) {
        say("unsuspecting");
      }
      tasks(node_.at("peers"));
    }
  }

  static bool is_one(const Json& tasks) { return tasks.at("kind") == "one"; }

  void verb(std::string stem) {
    say(!is_one(node_.at("tasks")) ? stem : stem.append(stem.ends_with("ch") ? "es" : "s"));
  }

  void transfer() {
    const Json& message = node_.at("message");
    const bool is_several = is_plural(message, "count");
    word(message, "timing");
    verb(kind_);
    counted_noun(message, "message", has(message, "count"), is_several);
    clauses(message, kind_ == "receive" ? "into" : "from");
    peers(kind_ == "receive" ? "from" : "to");
    if (has(node_, "receiving")) {
      const Json& receiving = node_.at("receiving");
      say(is_one(node_.at("peers")) ? "who receives" : "who receive");
      say(is_several ? "them" : "it");
      word(receiving, "timing");
      if (has(receiving, "reuse") || has(receiving, "alignment")) {
        say("as");
        counted_noun(receiving, "message", false, is_several);
      }
      clauses(receiving, "into");
    }
  }

  void reduction() {
    const Json& values = node_.at("values");
    word(values, "timing");
    if (kind_ == "exclusive_scan") {
      say("exclusively");
    }
    verb(kind_.ends_with("scan") ? "scan" : "reduce");
    if (kind_ == "reduce_scatter") {
      say("and");
      verb("scatter");
    }
    counted_noun(values, text_at(values, "type"), has(values, "count"), is_plural(values, "count"));
    if (has(node_, "operator")) {
      say("using the " + text_at(node_, "operator"));
    }
    clauses(values, "from");
    peers("to");
  }

  void touch() {
    verb("touch");
    if (has(node_, "items")) {
      quantity(node_.at("items"));
      say("of");
    }
    const std::size_t length = wording_.words.size();
    if (has(node_, "size")) {
      size(node_.at("size"), true);
    }
    say("memory region");
    insert_article(length);
    if (has(node_, "times")) {
      code(node_, "times");
      say_counted("time", is_plural(node_, "times"));
    }
    if (has(node_, "stride") && node_.at("stride") == "random") {
      say("with random stride");
    } else if (has(node_, "stride")) {
      say("with stride");
      quantity(node_.at("stride"));
    }
  }

  void column(const Json& column) {
    if (const std::string aggregate = has(column, "aggregate") ? text_at(column, "aggregate") : "";
        aggregate == "only" || aggregate == "histogram") {
      say(aggregate == "only" ? "the" : "a histogram of");
    } else if (has(column, "aggregate")) {
      code_after("the", column, "aggregate", Syntax::kStatistics);
      say("of");
    }
    code(column, "value");
    say(has(column, "lookup") ? "as the value of" : "as");
    say(string_token(text_at(column, "heading")));
    if (has(column, "across")) {
      code_after("with the", column, "across", Syntax::kStatistics);
      say("across tasks");
    }
  }

  void log() {
    if (!has(node_, "columns")) {
      throw Error("a log needs at least one column");
    }
    verb("log");
    for (const Json& each : node_.at("columns")) {
      if (&each != &node_.at("columns").front()) {
        say("and");
      }
      column(each);
    }
  }

  void action() {
    tasks(node_.at("tasks"));
    code_after("grouped by", node_, "grouped_by");
    if (node_.contains("message")) {
      transfer();
    } else if (node_.contains("values")) {
      reduction();
    } else if (kind_ == "synchronize") {
      word(node_, "timing");
      verb(kind_);
      string_after("named", node_, "name");
    } else if (kind_ == "await") {
      verb(kind_);
      say("completion");
      string_after("of", node_, "name");
    } else if (kind_ == "compute" || kind_ == "sleep") {
      verb(kind_);
      say("for");
      quantity(node_.at("duration"));
    } else if (kind_ == "touch") {
      touch();
    } else if (kind_ == "log") {
      log();
    } else if (kind_ == "aggregate") {
      verb("compute");
      say("aggregates");
    } else if (kind_ == "reset" || kind_ == "store" || kind_ == "restore") {
      verb(kind_);
      say(is_one(node_.at("tasks")) ? "its counters" : "their counters");
    } else {
      throw Error(fmt::format("a step of the kind '{}' cannot have these fields", source::abbreviate(kind_)));
    }
  }

  void loop() {
    say(has(node_, "until") ? "for at most" : "for");
    if (kind_ == "timed") {
      quantity(node_.at("duration"));
    } else {
      code(node_, "count");
      say_counted("repetition", is_plural(node_, "count"));
    }
    if (has(node_, "warmup")) {
      say("plus");
      quantity(node_.at("warmup"), "warmup");
    } else if (has(node_, "warmups")) {
      code_after("plus", node_, "warmups");
      say_counted("warmup repetition", is_plural(node_, "warmups"));
    }
    if (has(node_, "synchronize")) {
      if (!has(node_, "warmup") && !has(node_, "warmups")) {
        throw Error("the synchronization follows the warm-up, so the loop needs one");
      }
      say("and a synchronization");
    }
    if (has(node_, "until")) {
      string_after("or until", node_.at("until"), "heading");
      code_after("is known to", node_.at("until"), "percent");
      say("percent");
    }
  }

  void heading() {
    if (kind_ == "repeat" || kind_ == "timed") {
      loop();
    } else if (kind_ == "for_each") {
      code_after("for each", node_, "variable", Syntax::kName);
      code_after("in", node_, "ranges", Syntax::kRanges);
    } else if (kind_ == "let") {
      code_after("let", node_, "bindings", Syntax::kBindings);
      say("while");
    } else if (kind_ == "if") {
      code_after("if", node_, "condition", Syntax::kCondition);
      say("then");
    }
  }

  void parameter() {
    code(node_, "name", Syntax::kName);
    string_after("is", node_, "description");
    string_after("and comes from", node_, "long_name");
    string_after("or", node_, "short_name");
    code_after("with default", node_, "default");
  }

  const Json& node_;
  std::string kind_;
  Wording wording_;
};

}  // namespace

Wording wording_of(const Json& node) { return FieldWriter(node).write(); }

}  // namespace parlance::document

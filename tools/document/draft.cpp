#include "tools/document/draft.h"

#include <cctype>
#include <utility>

#include "compiler/source/spelling.h"
#include "tools/document/likeness.h"
#include "tools/document/words.h"

namespace parlance::document {
namespace {

bool needs_braces(const Json& body) {
  const Json& steps = body.at("steps");
  return has(body, "braces") || has(body, "closing") || has(body, "remark") || steps.size() != 1 ||
         steps.front().at("kind") == "block";
}

/// An OTHERWISE after this body would be taken by an IF inside it.
bool takes_otherwise(const Json& body) {
  if (needs_braces(body)) {
    return false;
  }
  const Json& step = body.at("steps").front();
  if (step.at("kind") == "if") {
    return !has(step, "otherwise") || takes_otherwise(step.at("otherwise"));
  }
  return step.contains("body") && takes_otherwise(step.at("body"));
}

bool is_capitalized(std::string_view words) {
  return words.size() > 1 && std::isupper(static_cast<unsigned char>(words[0])) != 0 &&
         std::islower(static_cast<unsigned char>(words[1])) != 0;
}

/// Where an author uses capitals, so that a step which becomes first, or ceases to be, can follow suit.
struct Capitals {
  bool first = true;
  bool later = false;

  void learn(const Json& steps, bool starts_sentence) {
    for (const Json& step : steps) {
      const std::string words = step.value("text", "");
      if (std::exchange(starts_sentence, false)) {
        first = words.empty() || std::isupper(static_cast<unsigned char>(words[0])) != 0;
      } else {
        later = later || is_capitalized(words);
      }
      for (const char* key : {"body", "otherwise"}) {
        if (step.contains(key)) {
          learn(step[key]["steps"], false);
        }
      }
    }
  }
};

class Draft {
 public:
  explicit Draft(Capitals capitals = {}, Surroundings surroundings = {})
      : capitals_(capitals), surroundings_(std::move(surroundings)) {}

  void lines(const Json& node, const char* key) {
    if (!has(node, key)) {
      return;
    }
    for (const Json& line : node.at(key).get_ref<const Json::array_t&>()) {
      end_line();
      line.is_null() ? static_cast<void>(text_ += '\n') : comment(line.get<std::string>());
    }
  }

  void part(const Json& node, bool has_period) {
    node.contains("steps") ? steps(node.at("steps")) : step(node);
    lines(node, "closing");
    text_ += has_period ? "." : "";
  }

  std::string finish() && {
    end_line();
    return std::move(text_);
  }

 private:
  /// Each of its lines is a comment, whatever ends them.
  void comment(std::string_view text) {
    text_ += '#';
    for (const char each : text) {
      text_ += each == '\n' || each == '\r' ? std::string("\n#") : std::string{each};
    }
    text_ += '\n';
  }

  /// A remark waits for the end of the line, where THEN, a brace or the period may yet come.
  void end_line() {
    if (remark_) {
      text_ += "  ";
      comment(*std::exchange(remark_, std::nullopt));
    } else if (!text_.empty() && !text_.ends_with('\n')) {
      text_ += '\n';
    }
  }

  void remark(const Json& node) {
    if (has(node, "remark")) {
      remark_ = node.at("remark").get<std::string>();
    }
  }

  void steps(const Json& nodes) {
    for (const Json& node : nodes) {
      text_ += &node == &nodes.front() ? "" : " then";
      step(node);
    }
  }

  void step(const Json& node) {
    Words words = words_for(node, surroundings_);
    lines(node, "comments");
    end_line();
    for (const std::string& displaced : words.displaced) {
      comment(displaced);
    }
    const bool is_first = std::exchange(is_first_, false);
    if (is_first && capitals_.first && !words.text.empty()) {
      words.text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words.text[0])));
    } else if (!is_first && !capitals_.later && is_capitalized(words.text)) {
      words.text[0] = source::to_lower(words.text[0]);
    }
    text_ += words.text;
    remark(node);
    if (!node.contains("body")) {
      return;
    }
    const bool has_otherwise = has(node, "otherwise");
    body(node.at("body"), node.at("kind") == "block" || (has_otherwise && takes_otherwise(node.at("body"))));
    if (has_otherwise) {
      end_line();
      text_ += "otherwise";
      body(node.at("otherwise"), false);
    }
  }

  void body(const Json& node, bool must_have_braces) {
    if (!must_have_braces && !needs_braces(node)) {
      step(node.at("steps").front());
      return;
    }
    text_ += " {";
    steps(node.at("steps"));
    lines(node, "closing");
    end_line();
    text_ += '}';
    remark(node);
  }

  Capitals capitals_;
  Surroundings surroundings_;
  std::string text_;
  std::optional<std::string> remark_;
  bool is_first_ = true;
};

}  // namespace

std::string draft_of(const Json& part, const Json& original, bool has_period, const Surroundings& surroundings) {
  Capitals capitals{.first = part.contains("steps")};
  if (original.contains("steps")) {
    capitals.learn(original["steps"], true);
  }
  Draft draft(capitals, surroundings);
  draft.part(part, has_period);
  return std::move(draft).finish();
}

std::string draft_of_lines(const Json& node, const char* key) {
  Draft draft;
  draft.lines(node, key);
  return std::move(draft).finish();
}

}  // namespace parlance::document

// From a document to text. Declarations and sentences that were not edited keep their layout, and the others get the
// canonical one.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "compiler/source/reporter.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/recognizer.h"
#include "runtime/values/error.h"
#include "tools/document/document.h"
#include "tools/document/likeness.h"
#include "tools/document/words.h"

namespace parlance::document {
namespace {

/// Makes the steps, and all inside them, what reading their text will give.
void settle(Json& steps, int depth) {
  if (depth > syntax::kMaxNesting) {
    throw Error(fmt::format("steps are nested more than {} levels deep", syntax::kMaxNesting));
  }
  read_texts(steps, false);
  for (Json& step : steps) {
    for (const char* key : {"body", "otherwise"}) {
      if (has(step, key)) {
        settle(step[key].at("steps"), depth + 1);
      }
    }
  }
}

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

/// Puts each step on a line of its own, and each comment in its place. Indentation is left to the formatter.
class Draft {
 public:
  explicit Draft(Capitals capitals = {}) : capitals_(capitals) {}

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
    Words words = words_for(node);
    lines(node, "comments");
    end_line();
    for (const std::string& displaced : words.displaced) {
      comment(displaced);
    }
    const bool is_first = std::exchange(is_first_, false);
    if (is_first && capitals_.first && node.at("kind") != "parameter" && !words.text.empty()) {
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
  std::string text_;
  std::optional<std::string> remark_;
  bool is_first_ = true;
};

/// The declaration or sentence as its layout has it, or null.
Json as_laid_out(const Json& part) {
  const Piece piece(part.value("layout", ""));
  Json document = piece.error() ? Json() : piece.document();
  const char* const key = part.contains("steps") ? "sentences" : "declarations";
  const bool is_one = !document.is_null() && !document.contains("closing") && document[key].size() == 1 &&
                      document["declarations"].size() + document["sentences"].size() == 1;
  return is_one ? std::move(document[key].front()) : Json();
}

class Writer {
 public:
  explicit Writer(bool adds_periods) : adds_periods_(adds_periods) {}

  std::string write(const Json& document) && {
    lines(document, "opening");
    for (const Json& declaration : document.at("declarations")) {
      part(declaration);
    }
    for (const Json& sentence : document.at("sentences")) {
      has(sentence, "steps") ? part(sentence) : lines(sentence, "closing");
    }
    lines(document, "closing");
    return std::move(text_);
  }

 private:
  void end_line() { text_ += text_.empty() || text_.ends_with('\n') ? "" : "\n"; }

  void leave_blank_line() {
    end_line();
    text_ += text_.empty() || text_.ends_with("\n\n") ? "" : "\n";
  }

  void lines(const Json& node, const char* key) {
    Draft draft;
    draft.lines(node, key);
    if (const std::string text = std::move(draft).finish(); !text.empty()) {
      end_line();
      text_ += text;
    }
  }

  void part(const Json& node) {
    const bool has_period = adds_periods_ || !has(node, "no_period");
    const Json original = as_laid_out(node);
    if (!original.is_null() && has_period != has(node, "no_period") &&
        !difference(node, original, Likeness::kWriting)) {
      const std::string layout = node.at("layout").get<std::string>();
      // Only a part that shared a line with the one before it may go on doing so.
      if (layout.find_first_of("#\n") == layout.find_first_not_of(" \t") || !text_.ends_with('.')) {
        end_line();
      }
      text_ += layout;
      return;
    }
    const bool is_sentence = node.contains("steps");
    Capitals capitals{.first = is_sentence};
    if (is_sentence && !original.is_null()) {
      capitals.learn(original["steps"], true);
    }
    Draft draft(capitals);
    draft.part(node, has_period);
    const std::string text = std::move(draft).finish();
    const Piece piece(text);
    if (piece.error()) {
      throw Error(piece.error()->message);
    }
    text.starts_with('\n') || (is_sentence && original.is_null()) ? leave_blank_line() : end_line();
    text_ += piece.laid_out();
  }

  bool adds_periods_;
  std::string text_;
};

std::string write_settled(const Json& document) {
  Json meaning = document;
  std::erase_if(meaning["sentences"].get_ref<Json::array_t&>(), [](const Json& each) { return !has(each, "steps"); });
  std::optional<std::string> key;
  // Without its period, a sentence may run into one that has newly come to follow it.
  for (const bool adds_periods : {false, true}) {
    std::string text = Writer(adds_periods).write(document);
    const Piece piece(text);
    key = piece.error() ? "text" : difference(meaning, piece.document(), Likeness::kMeaning);
    if (!key) {
      return text;
    }
  }
  throw Error(fmt::format("the program's text would not mean what the field '{}' says", source::abbreviate(*key)));
}

}  // namespace

std::string write(const Json& document) {
  try {
    if (document.at("schema").get<std::string>() != kSchema) {
      throw Error(fmt::format("the document is not a {}", kSchema));
    }
    Json settled = document;
    read_texts(settled.at("declarations"), true);
    for (Json& sentence : settled.at("sentences").get_ref<Json::array_t&>()) {
      settle(sentence.at("steps"), 0);
    }
    return write_settled(settled);
  } catch (const Json::exception& error) {
    throw Error(fmt::format("the document does not follow its schema: {}", error.what()));
  }
}

}  // namespace parlance::document

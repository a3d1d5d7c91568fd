// From a document to text. Declarations and sentences that were not edited keep their layout, and the others get the
// canonical one.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/reporter.h"
#include "compiler/syntax/recognizer.h"
#include "runtime/values/error.h"
#include "tools/document/document.h"
#include "tools/document/draft.h"
#include "tools/document/likeness.h"
#include "tools/document/words.h"

namespace parlance::document {
namespace {

/// Makes the steps, and all inside them, what reading their text will give.
void settle(Json& steps, int depth, const Surroundings& surroundings) {
  if (depth > syntax::kMaxNesting) {
    throw Error(fmt::format("steps are nested more than {} levels deep", syntax::kMaxNesting));
  }
  read_texts(steps, false, surroundings);
  for (Json& step : steps) {
    for (const char* key : {"body", "otherwise"}) {
      if (has(step, key)) {
        settle(step[key].at("steps"), depth + 1, surroundings);
      }
    }
  }
}

/// The declaration or sentence as its layout has it, or null.
Json as_laid_out(const Json& part, const Surroundings& surroundings) {
  const Piece piece(part.value("layout", ""), surroundings);
  Json document = piece.error() ? Json() : piece.document();
  const char* const key = part.contains("steps") ? "sentences" : "declarations";
  const bool is_one = !document.is_null() && !document.contains("closing") && document[key].size() == 1 &&
                      document["declarations"].size() + document["sentences"].size() == 1;
  return is_one ? std::move(document[key].front()) : Json();
}

class Writer {
 public:
  Writer(bool adds_periods, const Surroundings& surroundings)
      : adds_periods_(adds_periods), surroundings_(surroundings) {}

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
    if (const std::string text = draft_of_lines(node, key); !text.empty()) {
      end_line();
      text_ += text;
    }
  }

  void part(const Json& node) {
    const bool has_period = adds_periods_ || !has(node, "no_period");
    const Json original = as_laid_out(node, surroundings_);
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
    const std::string text = draft_of(node, original, has_period, surroundings_);
    const Piece piece(text, surroundings_);
    if (piece.error()) {
      throw Error(piece.error()->message);
    }
    text.starts_with('\n') || (node.contains("steps") && original.is_null()) ? leave_blank_line() : end_line();
    text_ += piece.laid_out();
  }

  bool adds_periods_;
  const Surroundings& surroundings_;
  std::string text_;
};

std::string write_in(const Surroundings& surroundings, Json document) {
  read_texts(document.at("declarations"), true, surroundings);
  for (Json& sentence : document.at("sentences").get_ref<Json::array_t&>()) {
    settle(sentence.at("steps"), 0, surroundings);
  }
  Json meaning = document;
  std::erase_if(meaning["sentences"].get_ref<Json::array_t&>(), [](const Json& each) { return !has(each, "steps"); });
  std::optional<std::string> key;
  // Without its period, a sentence may run into one that has newly come to follow it.
  for (const bool adds_periods : {false, true}) {
    std::string text = Writer(adds_periods, surroundings).write(document);
    const Piece piece(text);
    key = piece.error() ? "text" : difference(meaning, piece.document(), Likeness::kMeaning);
    if (!key) {
      return text;
    }
  }
  throw Error(fmt::format("the program's text would not mean what the field '{}' says", source::abbreviate(*key)));
}

/// The whole text is read back as it stands, so wrong surroundings can only fail.
std::string write_in_any_surroundings(const Json& document) {
  std::exception_ptr first_failure;
  for (const Surroundings& surroundings : {Surroundings{}, Surroundings{{"node_of"}}, Surroundings{{"node_count"}},
                                           Surroundings{{"node_of", "node_count"}}}) {
    try {
      return write_in(surroundings, document);
    } catch (const Error&) {
      first_failure = first_failure ? first_failure : std::current_exception();
    }
  }
  std::rethrow_exception(first_failure);
}

}  // namespace

std::string write(const Json& document) {
  try {
    if (document.at("schema").get<std::string>() != kSchema) {
      throw Error(fmt::format("the document is not a {}", kSchema));
    }
    return write_in_any_surroundings(document);
  } catch (const Json::exception& error) {
    throw Error(fmt::format("the document does not follow its schema: {}", error.what()));
  }
}

}  // namespace parlance::document

// From the AST to a document, giving every comment and blank line to the step that it stands beside.

#include "tools/document/read.h"

#include <algorithm>

#include "compiler/format/format.h"
#include "compiler/source/utf16.h"
#include "compiler/syntax/parse.h"
#include "runtime/values/overloaded.h"
#include "tools/document/document.h"

namespace parlance::document {
namespace {

using syntax::TokenType;

/// The statement that is its body; a block is its own.
const syntax::Statement* body_of(const syntax::Statement& statement) {
  return std::visit(Overloaded{
                        [&](const syntax::Block&) { return &statement; },
                        [](const syntax::If& branch) -> const syntax::Statement* { return branch.then.get(); },
                        [](const auto& node) -> const syntax::Statement* {
                          if constexpr (requires { node.body; }) {
                            return node.body.get();
                          }
                          return nullptr;
                        },
                    },
                    statement.node);
}

std::string preamble_for(const Surroundings& surroundings) {
  std::string preamble;
  for (const std::string_view name : surroundings.variables) {
    preamble.append(name).append(R"( is "" and comes from "" or "" with default 0.)") += '\n';
  }
  return preamble;
}

class Reader {
 public:
  explicit Reader(const source::SourceFile& file) : passage_(file), offsets_(file.text()), unread_(passage_.asides()) {}

  Json read(const syntax::Program& program, bool has_opening) {
    Json document;
    document["schema"] = kSchema;
    if (has_opening) {
      read_opening(document);
    }
    Json& declarations = document["declarations"] = Json::array();
    for (const syntax::Declaration& declaration : program.declarations) {
      Json& node = declarations.emplace_back(fields_of(declaration, passage_));
      read_words(node, declaration.span, declaration.span.end);
      read_remark(node, declaration.span.end, TokenType::kPeriod);
      finish_part(node, declaration.span.end, declaration.has_period);
    }
    Json& sentences = document["sentences"] = Json::array();
    for (const syntax::Sentence& sentence : program.sentences) {
      Json& node = sentences.emplace_back();
      node["steps"] = steps(sentence.steps);
      finish_part(node, sentence.span.end, sentence.has_period);
    }
    read_lines(document, "closing", size());
    return document;
  }

 private:
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(passage_.file().text().size()); }
  [[nodiscard]] const syntax::Token& token_at(std::uint32_t offset) const { return passage_.tokens_from(offset)[0]; }

  std::span<const Aside> take_before(std::uint32_t offset) {
    const auto end = std::ranges::find_if(unread_, [&](const Aside& aside) { return aside.offset >= offset; });
    const std::span<const Aside> taken(unread_.begin(), end);
    unread_ = unread_.subspan(taken.size());
    return taken;
  }

  void read_lines(Json& node, const char* key, std::uint32_t before) {
    for (const Aside& aside : take_before(before)) {
      node[key].push_back(aside.comment ? Json(*aside.comment) : Json());
    }
  }

  void read_opening(Json& document) {
    const syntax::Token& first = token_at(0);
    part_begin_ = first.type == TokenType::kEnd ? size() : 0;
    for (const Aside& aside : unread_) {
      if (aside.offset < first.span.begin && !aside.comment) {
        part_begin_ = std::max(part_begin_, aside.offset + 1);
      }
    }
    // A run of blank lines is one aside, and none of it may be left for the first part.
    const std::string& text = passage_.file().text();
    for (std::uint32_t at = part_begin_; part_begin_ > 0 && at < first.span.begin && text[at] != '#'; ++at) {
      part_begin_ = text[at] == '\n' ? at + 1 : part_begin_;
    }
    read_lines(document, "opening", part_begin_);
  }

  /// Takes a comment at the end of a line if at most one `separator` stands between it and `end`.
  void read_remark(Json& node, std::uint32_t end, TokenType separator) {
    if (unread_.empty() || !unread_.front().follows_token) {
      return;
    }
    const std::span<const syntax::Token> next = passage_.tokens_from(end);
    const bool is_separated =
        next[0].type == separator || (separator == TokenType::kThen && next[0].type == TokenType::kPeriod);
    if (unread_.front().offset < next[is_separated ? 1 : 0].span.begin) {
      node["remark"] = *unread_.front().comment;
      unread_ = unread_.subspan(1);
    }
  }

  void read_words(Json& node, source::Span span, std::uint32_t words_end) {
    node["span"]["from"] = offsets_.units_before(span.begin);
    node["span"]["to"] = offsets_.units_before(span.end);
    read_lines(node, "comments", span.begin);
    if (words_end > span.begin) {
      node["text"] = passage_.file().text({span.begin, words_end});
      for (const Aside& aside : take_before(words_end)) {
        if (aside.comment) {
          node["inside"].push_back(*aside.comment);
        }
      }
    }
  }

  /// A declaration or sentence reaches to the end of its last line, unless the next begins there.
  void finish_part(Json& node, std::uint32_t end, bool has_period) {
    if (has_period) {
      end = token_at(end).span.end;
    } else {
      node["no_period"] = true;
    }
    const syntax::Token& next = token_at(end);
    const std::size_t line_end = passage_.file().text({end, next.span.begin}).find('\n');
    if (line_end != std::string_view::npos) {
      end += static_cast<std::uint32_t>(line_end) + 1;
    } else if (next.type == TokenType::kEnd) {
      end = size();
    }
    read_lines(node, "closing", end);
    node["layout"] = passage_.file().text({part_begin_, end});
    part_begin_ = end;
  }

  Json steps(const std::vector<syntax::Statement>& statements) {
    Json nodes = Json::array();
    for (const syntax::Statement& statement : statements) {
      nodes.push_back(step(statement));
    }
    return nodes;
  }

  Json step(const syntax::Statement& statement) {
    Json node = fields_of(statement, passage_);
    const syntax::Statement* const inner = node["kind"] == "text" ? nullptr : body_of(statement);
    if (inner == nullptr) {
      read_words(node, statement.span, statement.span.end);
      read_remark(node, statement.span.end, TokenType::kThen);
      return node;
    }
    const std::uint32_t heading_end = std::max(passage_.end_before(inner->span.begin), statement.span.begin);
    read_words(node, statement.span, heading_end);
    read_remark(node, heading_end, TokenType::kOpenBrace);
    node["body"] = body(*inner);
    if (const auto* branch = std::get_if<syntax::If>(&statement.node); branch != nullptr && branch->otherwise) {
      node["otherwise"] = body(*branch->otherwise);
    }
    return node;
  }

  Json body(const syntax::Statement& statement) {
    Json node;
    const auto* block = std::get_if<syntax::Block>(&statement.node);
    if (block == nullptr) {
      node["steps"].push_back(step(statement));
      return node;
    }
    node["braces"] = true;
    node["steps"] = steps(block->steps);
    read_lines(node, "closing", statement.span.end);
    read_remark(node, statement.span.end, TokenType::kThen);
    return node;
  }

  Passage passage_;
  source::Utf16Offsets offsets_;
  std::span<const Aside> unread_;
  std::uint32_t part_begin_ = 0;
};

}  // namespace

Json read(const source::SourceFile& file, const syntax::Program& program) { return Reader(file).read(program, true); }

Piece::Piece(std::string_view text, const Surroundings& surroundings)
    : preamble_declarations_(surroundings.variables.size()), file_({}, preamble_for(surroundings).append(text)) {
  source::Reporter reporter(file_);
  program_ = syntax::parse(reporter);
  const auto preamble_bytes = static_cast<std::uint32_t>(file_.text().size() - text.size());
  for (source::Diagnostic& diagnostic : std::move(reporter).finish()) {
    if (diagnostic.severity == source::Severity::kError && !error_) {
      const source::Span span = diagnostic.location.span;
      error_ = {std::move(diagnostic.message), {span.begin - preamble_bytes, span.end - preamble_bytes}};
    }
  }
}

Json Piece::document() const {
  Json document = Reader(file_).read(*program_, false);
  Json& declarations = document["declarations"];
  declarations.erase(declarations.begin(), declarations.begin() + static_cast<std::ptrdiff_t>(preamble_declarations_));
  return document;
}

std::string Piece::laid_out() const {
  std::string text = format::lay_out(file_, *program_);
  for (std::size_t i = 0; i < preamble_declarations_; ++i) {
    text.erase(0, text.find_first_not_of('\n', text.find('.') + 1));
  }
  return text;
}

}  // namespace parlance::document

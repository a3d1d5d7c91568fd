#include "backends/syntax_tree/dot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "backends/explain/text_layout.h"

namespace parlance::syntax_tree {
namespace {

/// For a quoted label. A backslash goes before each of `special`, and dot would read `&lt;` as an entity.
std::string escaped(std::string_view text, std::string_view special) {
  // It cannot lay out a very wide node, nor read a very long string, but it joins strings with +.
  constexpr std::size_t kLongestLine = 140;
  std::string safe;
  std::size_t line_start = 0;
  for (const char c : explain::printable(text, text.size())) {
    if (safe.size() - line_start > kLongestLine && (static_cast<unsigned char>(c) & 0xC0) != 0x80) {
      line_start = safe.append("\\l\" + \"").size();
    }
    safe += c == '&' ? "&amp;" : special.find(c) != std::string_view::npos ? std::string{'\\', c} : std::string{c};
  }
  return safe;
}

std::string as_field(std::string_view text) { return escaped(text, "\\\"{}|<>"); }

std::string as_identifier(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ? "_" + name : name;
}

class Writer {
 public:
  Writer(const source::SourceFile& file, const DotOptions& options) : file_(file), options_(options) {}

  /// Returns its number, which follows those of its children.
  Int add_tree(const Node& node) {
    std::vector<Int> children;
    children.reserve(node.children.size());
    for (const Node& child : node.children) {
      children.push_back(options_.compresses ? add_chain(child) : add_tree(child));
    }
    return add_node(label_of(node), children);
  }

  void add_source() {
    const std::string& source = file_.text();
    const std::uint32_t lines = source.empty() ? 0 : line_at(static_cast<std::uint32_t>(source.size() - 1));
    text += "  source [shape=plaintext, fontname=\"Courier\", label=\"\"";
    for (std::uint32_t line = 1; line <= lines; ++line) {
      text += fmt::format("\n    + \"{:3}. {}\\l\"", line, escaped(file_.text(file_.line(line)), "\\\""));
    }
    text += "];\n";
  }

  std::string text;

 private:
  Int add_chain(const Node& first) {
    const Node* last = &first;
    Int length = 0;
    for (; last->children.size() == 1; last = last->children.data()) {
      ++length;
    }
    return length < 2 ? add_tree(first) : add_node(fmt::format("({} nodes)", length), {add_tree(*last)});
  }

  Int add_node(const std::string& label, const std::vector<Int>& children) {
    text += fmt::format("  n{} [label=\"{}\"];\n", ++nodes_, label);
    for (const Int child : children) {
      text += fmt::format("  n{} -> n{};\n", nodes_, child);
    }
    return nodes_;
  }

  [[nodiscard]] std::uint32_t line_at(std::uint32_t offset) const { return file_.locate({offset, offset}).line; }

  [[nodiscard]] std::string label_of(const Node& node) const {
    const bool has_attribute = options_.shows_attributes && !node.attribute.empty();
    std::string label = fmt::format("{{{{{}{}}}", node.type, has_attribute ? "|" + as_field(node.attribute) : "");
    if (options_.shows_lines) {
      const std::uint32_t first = line_at(node.span.begin);
      const std::uint32_t last = line_at(std::max(node.span.end, node.span.begin + 1) - 1);
      label += first == last ? fmt::format(" | {{line {}}}", first) : fmt::format(" | {{lines {} - {}}}", first, last);
    }
    if (options_.code_characters != 0) {
      const std::string_view code = file_.text(node.span);
      const std::size_t most =
          options_.code_characters < 0 ? code.size() : static_cast<std::size_t>(options_.code_characters);
      label += fmt::format(" | {{{}}}", as_field(explain::printable(code, most)));
    }
    return label + "}";
  }

  const source::SourceFile& file_;
  const DotOptions& options_;
  Int nodes_ = 0;
};

}  // namespace

std::string to_dot(const Node& root, const source::SourceFile& file, const std::string& name,
                   const DotOptions& options) {
  Writer writer(file, options);
  writer.text = fmt::format("digraph {}_graph {{\n  ordering=out;\n  node [shape=record];\n", as_identifier(name));
  for (const std::string& statement : options.extra_statements) {
    writer.text += "  " + statement + (statement.ends_with(';') ? "\n" : ";\n");
  }
  writer.add_tree(root);
  if (options.shows_source) {
    writer.add_source();
  }
  return writer.text + "}\n";
}

}  // namespace parlance::syntax_tree

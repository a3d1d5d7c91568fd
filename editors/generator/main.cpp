// generate-highlighting FOLDER: writes the Vim syntax file and the TextMate grammar under FOLDER.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "editors/generator/rules.h"
#include "support/files.h"

namespace parlance::editors {
namespace {

using language::Colour;

constexpr std::string_view kNotice =
    "Generated from the lexer's keywords; build the target update-editors to renew it.";

struct Style {
  Colour colour;
  std::string_view vim_name;
  std::string_view vim_group;
  std::string_view scope;
};

constexpr Style kStyles[] = {
    {Colour::kComment, "Comment", "Comment", "comment.line.number-sign"},
    {Colour::kString, "String", "String", "string.quoted.double"},
    {Colour::kNumber, "Number", "Number", "constant.numeric"},
    {Colour::kKeyword, "Keyword", "Keyword", "keyword.other"},
    {Colour::kControl, "Control", "PreProc", "keyword.control"},
    {Colour::kVerb, "Verb", "Special", "entity.name.function.verb"},
    {Colour::kUnit, "Unit", "Type", "support.type.unit"},
    {Colour::kFunction, "Function", "Function", "support.function"},
    {Colour::kVariable, "Variable", "NONE", "variable.other"},
    {Colour::kPredeclared, "Predeclared", "Identifier", "variable.language"},
    {Colour::kOperator, "Operator", "Operator", "keyword.operator"},
};

const Style& style_of(Colour colour) { return *std::ranges::find(kStyles, colour, &Style::colour); }

/// `form` has `{}` for the pattern.
std::string unless_empty(std::string_view form, const std::string& pattern) {
  return pattern.empty() ? "" : fmt::format(fmt::runtime(form), pattern);
}

std::string vim_syntax() {
  std::string text = fmt::format(R"(" Parlance and coNCePTuaL programs.
" {}

if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax sync fromstart

)",
                                 kNotice);
  const std::vector<Rule> rules = highlighting_rules(">");
  // Of two that match, Vim takes the later.
  for (const Rule& rule : std::views::reverse(rules)) {
    const std::string pattern = unless_empty("%({})@16<=", rule.after) +
                                (rule.words.empty() ? rule.pattern : one_of(rule.words) + ">") +
                                unless_empty("({})@=", rule.before) + unless_empty("({})@!", rule.not_before);
    text += fmt::format("syntax match ncptl{} '\\v{}'\n", style_of(rule.colour).vim_name, pattern);
  }
  text += R"(syntax match ncptlComment /#.*/ contains=ncptlTodo,@Spell
syntax keyword ncptlTodo contained TODO FIXME XXX
syntax region ncptlString start=/"/ skip=/\\./ end=/"/ contains=ncptlEscape
syntax match ncptlEscape contained /\\./

highlight default link ncptlTodo Todo
highlight default link ncptlEscape SpecialChar
)";
  for (const Style& style : kStyles) {
    text += fmt::format("highlight default link ncptl{} {}\n", style.vim_name, style.vim_group);
  }
  return text + "\nlet b:current_syntax = 'ncptl'\n";
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    quoted.append(character == '"' || character == '\\' ? "\\" : "").push_back(character);
  }
  return quoted + '"';
}

std::string textmate_grammar() {
  std::string text = fmt::format(R"({{
  "name": "Parlance",
  "comment": "{}",
  "scopeName": "source.ncptl",
  "fileTypes": ["ncptl"],
  "patterns": [
    {{"name": "{}.ncptl", "match": "#.*"}},
    {{
      "name": "{}.ncptl",
      "begin": "\"",
      "end": "\"",
      "patterns": [{{"name": "constant.character.escape.ncptl", "match": "\\\\."}}]
    }})",
                                 kNotice, style_of(Colour::kComment).scope, style_of(Colour::kString).scope);
  for (const Rule& rule : highlighting_rules(R"(\b)")) {
    const std::string pattern = "(?i)" + unless_empty("(?<={})", rule.after) +
                                (rule.words.empty() ? rule.pattern : one_of(rule.words) + R"(\b)") +
                                unless_empty("(?={})", rule.before) + unless_empty("(?!{})", rule.not_before);
    text += fmt::format(",\n    {{\"name\": \"{}.ncptl\", \"match\": {}}}", style_of(rule.colour).scope,
                        json_string(pattern));
  }
  return text + "\n  ]\n}\n";
}

void write(const std::filesystem::path& path, std::string_view text) {
  support::make_folder(path.parent_path());
  support::write_file(path, text);
}

}  // namespace
}  // namespace parlance::editors

int main(int argc, char** argv) {
  using namespace parlance::editors;
  if (argc != 2) {
    fmt::print(stderr, "usage: generate-highlighting FOLDER\n");
    return 2;
  }
  try {
    const std::filesystem::path folder = argv[1];
    write(folder / "vim/syntax/ncptl.vim", vim_syntax());
    write(folder / "textmate/ncptl.tmLanguage.json", textmate_grammar());
  } catch (const std::exception& error) {
    fmt::print(stderr, "generate-highlighting: {}\n", error.what());
    return 1;
  }
}

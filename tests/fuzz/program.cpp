// Any bytes as a program: the front end, the editors' services, the formatter and the studio's document.

#include <nlohmann/json.hpp>

#include "compiler/format/encoding.h"
#include "compiler/format/format.h"
#include "runtime/values/error.h"
#include "tests/fuzz/target.h"
#include "tests/unit/ast_text/ast_text.h"
#include "tools/document/document.h"
#include "tools/language/services.h"

namespace parlance::fuzz {
namespace {

bool is_within(source::Span span, const ir::Compilation& compilation) {
  return span.begin <= span.end && span.end <= compilation.file.text().size();
}

void check_diagnostics(const ir::Compilation& compilation) {
  bool has_error = false;
  for (const source::Diagnostic& diagnostic : compilation.diagnostics) {
    const std::string shown = source::render(diagnostic, compilation.file, false);
    require(is_within(diagnostic.location.span, compilation), "a diagnostic lies within the text", shown);
    require(shown.find('\x1B') == std::string::npos, "a diagnostic cannot drive a terminal");
    has_error = has_error || diagnostic.severity == source::Severity::kError;
  }
  require(has_error != compilation.program.has_value(), "there is either a program or an error");
}

void check_services(const ir::Compilation& compilation) {
  std::uint32_t reached = 0;
  for (const language::Coloured& each : language::colours(compilation)) {
    require(reached <= each.span.begin && is_within(each.span, compilation), "colours are in order");
    reached = each.span.end;
  }
  for (const language::Symbol& symbol : language::symbols(compilation)) {
    require(is_within(symbol.whole, compilation) && is_within(symbol.name, compilation), "symbols are in the text");
  }
  const std::string& text = compilation.file.text();
  const auto cursor = static_cast<std::uint32_t>(std::hash<std::string>()(text) % (text.size() + 1));
  require(language::complete(compilation, cursor).from <= cursor, "a completion starts by the cursor");
  require(is_within(language::hover(compilation, cursor).value_or(language::Hover{}).span, compilation) &&
              is_within(language::definition(compilation, cursor).value_or(source::Span{}), compilation),
          "hovers and definitions are in the text");
}

ir::Compilation compile_rewritten(const std::string& text, const ir::Compilation& original) {
  ir::Compilation rewritten = ir::compile("fuzz.ncptl", text);
  require(rewritten.ast != nullptr, "a rewritten program parses", text);
  require(test::ast_text(*rewritten.ast) == test::ast_text(*original.ast), "a rewritten program has its tree", text);
  require(format::comments_of(rewritten.file) == format::comments_of(original.file), "comments are kept", text);
  return rewritten;
}

void check_formatter(const ir::Compilation& compilation) {
  const std::string text = format::lay_out(compilation.file, *compilation.ast);
  const ir::Compilation formatted = compile_rewritten(text, compilation);
  require(format::differ_only_in_layout(compilation.file, formatted.file), "only the layout changes", text);
  require(format::lay_out(formatted.file, *formatted.ast) == text, "formatting twice changes nothing", text);
}

void check_document(const ir::Compilation& compilation) {
  compile_rewritten(document::write(document::read(compilation.file, *compilation.ast)), compilation);
}

void check_encoding(std::string_view bytes) {
  format::DecodedFile file;
  try {
    file = format::decode_to_unicode(bytes);
  } catch (const Error&) {
    return;
  }
  require(format::decode_to_unicode(format::encode(file.text, file.encoding)).text == file.text,
          "a saved file opens with the same text");
}

}  // namespace

void try_input(std::string_view input) {
  check_encoding(input);
  const ir::Compilation compilation = ir::compile("fuzz.ncptl", input, {.lenient = input.size() % 2 == 1});
  check_diagnostics(compilation);
  // They take six times as long as all the rest.
  if (std::hash<std::string_view>()(input) >> 61 == 0) {
    check_services(compilation);
  }
  if (compilation.ast) {
    check_formatter(compilation);
    check_document(compilation);
  }
}

}  // namespace parlance::fuzz

#include "compiler/format/format.h"
#include "tools/document/document.h"
#include "tools/language/services.h"
#include "tools/studio/worker/handlers.h"
#include "tools/studio/worker/program.h"

namespace parlance::studio {

Json answer_read(const Fields& fields, const Places& /*places*/) {
  const Program program(fields);
  const ir::Compilation& compilation = program.compilation();
  Json answer{{"diagnostics", program.diagnostics_json(compilation.diagnostics)}};
  Json& colours = answer["colours"] = Json::array();
  for (const auto& [span, colour] : language::colours(compilation)) {
    colours.push_back({program.units_before(span.begin), program.units_before(span.end), language::name_of(colour)});
  }
  if (compilation.ast) {
    answer["document"] = document::read(compilation.file, *compilation.ast);
  }
  return answer;
}

Json answer_write(const Fields& fields, const Places& /*places*/) {
  try {
    return {{"text", document::write(fields.value("document"))}};
  } catch (const Error& error) {
    throw Failure(Reason::kInvalid, error.what());
  }
}

Json answer_format(const Fields& fields, const Places& /*places*/) {
  const Program program(fields);
  const source::SourceFile& file = program.compilation().file;
  const source::SourceFile laid_out(file.name(), format::lay_out(file, program.parsed()));
  if (!format::differ_only_in_layout(file, laid_out)) {
    throw Error("a bug in Parlance, not in your program: formatting would change more than the layout");
  }
  return {{"text", laid_out.text()}};
}

Json answer_complete(const Fields& fields, const Places& /*places*/) {
  const Program program(fields);
  const language::Completions completions = language::complete(program.compilation(), program.cursor(fields));
  Json items = Json::array();
  for (const language::Completion& completion : completions.items) {
    Json& item = items.emplace_back(Json{{"label", completion.label}, {"kind", language::name_of(completion.kind)}});
    if (!completion.detail.empty()) {
      item["detail"] = completion.detail;
    }
    if (!completion.insert.empty()) {
      item["insert"] = completion.insert;
    }
  }
  return {{"from", program.units_before(completions.from)}, {"items", std::move(items)}};
}

Json answer_hover(const Fields& fields, const Places& /*places*/) {
  const Program program(fields);
  Json answer = Json::object();
  if (const auto hover = language::hover(program.compilation(), program.cursor(fields))) {
    Json& entry = answer["hover"] = program.span_json(hover->span);
    entry["title"] = hover->title;
    entry["text"] = hover->text;
  }
  return answer;
}

Json answer_definition(const Fields& fields, const Places& /*places*/) {
  const Program program(fields);
  Json answer = Json::object();
  if (const auto span = language::definition(program.compilation(), program.cursor(fields))) {
    answer["definition"] = program.span_json(*span);
  }
  return answer;
}

}  // namespace parlance::studio

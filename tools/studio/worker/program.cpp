#include "tools/studio/worker/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <limits>

namespace parlance::studio {
namespace {

ir::Compilation compile(const Fields& fields) {
  // The front end would drop these two, and every position after them would be wrong.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string text = fields.text("text");
  if (text.find('\r') != std::string::npos) {
    throw Failure(Reason::kInvalid, "every line of \"text\" must end in LF alone");
  }
  if (text.starts_with(kByteOrderMark)) {
    text.replace(0, kByteOrderMark.size(), " ");
  }
  return ir::compile(std::filesystem::path(fields.optional_text("path").value_or("untitled.ncptl")).filename(), text);
}

}  // namespace

Program::Program(const Fields& fields) : compilation_(compile(fields)), offsets_(compilation_.file.text()) {}

void Program::require_no_errors() const {
  const auto error =
      std::ranges::find(compilation_.diagnostics, source::Severity::kError, &source::Diagnostic::severity);
  if (error != compilation_.diagnostics.end()) {
    throw Failure(Reason::kInvalid, fmt::format("line {}: {}", error->location.line, error->message));
  }
}

const syntax::Program& Program::parsed() const {
  if (!compilation_.ast) {
    require_no_errors();
  }
  return *compilation_.ast;
}

std::uint32_t Program::cursor(const Fields& fields) const {
  const Int units = fields.integer("at", 0, std::numeric_limits<std::uint32_t>::max());
  return offsets_.bytes_before(static_cast<std::uint32_t>(units));
}

Json Program::span_json(source::Span span) const {
  return {{"from", units_before(span.begin)}, {"to", units_before(span.end)}};
}

Json Program::diagnostics_json(std::span<const source::Diagnostic> diagnostics) const {
  Json list = Json::array();
  for (const source::Diagnostic& diagnostic : diagnostics) {
    Json& entry = list.emplace_back(span_json(diagnostic.location.span));
    entry["severity"] = source::name_of(diagnostic.severity);
    entry["kind"] = diagnostic.kind;
    entry["message"] = diagnostic.message;
    entry["line"] = diagnostic.location.line;
    entry["column"] = diagnostic.location.column;
    if (diagnostic.fix) {
      entry["fix"] = *diagnostic.fix;
    }
    for (const source::Label& label : diagnostic.labels) {
      entry["labels"].emplace_back(span_json(label.location.span))["message"] = label.message;
    }
  }
  return list;
}

}  // namespace parlance::studio

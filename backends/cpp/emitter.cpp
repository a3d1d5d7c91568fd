#include "backends/cpp/emitter.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/cpp/spellings.h"
#include "backends/cpp/statements.h"
#include "runtime/values/version.h"

namespace parlance::backends::cpp {
namespace {

/// Returns what stands for the table, since C++ has no empty arrays.
std::string add_table(const char* type, const char* name, Lines rows, Lines& lines) {
  if (rows.empty()) {
    return "{}";
  }
  lines.push_back(fmt::format("constexpr {} {}[] = {{", type, name));
  append(lines, std::move(rows));
  append(lines, {"};", ""});
  return name;
}

Lines site_rows(const ir::Program& program) {
  constexpr std::size_t kSitesInRow = 6;
  Lines rows;
  for (std::size_t i = 0; i < program.sites.size(); ++i) {
    const Site& site = program.sites[i];
    (i % kSitesInRow == 0 ? rows.emplace_back() : rows.back() += ' ') +=
        fmt::format("{{{}, {}, {}}},", site.line, site.column, site.last_line);
  }
  return rows;
}

Lines parameter_rows(const ir::Program& program, Names& names, const EmbeddedC& embedded) {
  Lines rows;
  for (const ir::Parameter& parameter : program.parameters) {
    rows.push_back(fmt::format("{{{}, {}, {}, {}, [](DataFiles& files) -> Int {{ return {}; }}, &{}, {}}},",
                               view_literal(parameter.description), string_literal("--" + parameter.long_name),
                               string_literal(std::string{'-', parameter.short_name}), parameter.site,
                               Expressions(names, {.files = "files"}).integer(parameter.default_value),
                               names.use(parameter.variable),
                               embedded.empty() ? "nullptr" : "&" + embedded.variable_of(parameter)));
  }
  return rows;
}

/// Adds the lists of their variables to `lines`.
Lines expectation_rows(const ir::Program& program, Lines& lines) {
  Lines rows;
  for (const ir::Expectation& expectation : program.expectations) {
    Lines variables;
    for (const ir::VariableId id : expectation.variables) {
      variables.push_back(view_literal(program.variables[id].name) + ",");
    }
    const std::string name = fmt::format("kVariables{}", rows.size());
    rows.push_back(fmt::format("{{{0}, kSites[{0}], {1}, {2}, {3}, {4}, {5}, {6}}},", expectation.site,
                               view_literal(expectation.text), spelling_of(expectation.aggregate),
                               spelling_of(expectation.test), expectation.across.has_value(),
                               expectation.across ? spelling_of(*expectation.across) : "{}",
                               add_table("std::string_view", name.c_str(), variables, lines)));
  }
  return rows;
}

Lines text_rows(const std::vector<std::string>& texts) {
  Lines rows;
  for (const std::string& text : texts) {
    rows.push_back(view_literal(text) + ",");
  }
  return rows;
}

Lines source_text(std::string_view text) {
  Lines lines{"constexpr char kSource[] = {", "\"\""};
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    lines.push_back(string_literal(text.substr(0, length)));
    text.remove_prefix(length);
  }
  append(lines, {"};", ""});
  return lines;
}

Lines preamble(const ir::Compilation& compilation, const Target& target) {
  return {comment(fmt::format("Made by Parlance {} from {}.", kVersion, compilation.file.name())),
          "// It plans one processor's share of each statement; the runtime then runs the plan against the clock.", "",
          "#include <string_view>", "",
          // Checked first, since everything else in the runtime's headers may change.
          "#include \"runtime/values/version.h\"",
          fmt::format("static_assert(std::string_view(parlance::kVersion) == \"{}\",", kVersion),
          fmt::format("\"Parlance {} emitted this, and the runtime is another release's: emit it again\");", kVersion),
          "", fmt::format("#include \"runtime/transport/{}/run.h\"", target.transport), "",
          "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"",
          "#pragma GCC diagnostic ignored \"-Wshadow\"", "#pragma GCC diagnostic ignored \"-Wunused-parameter\"",
          "#pragma GCC diagnostic ignored \"-Wunused-variable\"", "", fmt::format("#ifndef {}", kBuildCommandMacro),
          fmt::format("#define {} \"unknown\"", kBuildCommandMacro), "#endif", ""};
}

}  // namespace

Emitted emit(const ir::Compilation& compilation, const Target& target, const TargetOptions& options,
             const std::string& front_end_command) {
  const ir::Program& program = *compilation.program;
  Names names(program);
  EmbeddedC embedded(compilation);
  Statements statements(compilation, names, embedded, !options.wrappers.empty());
  Lines body = statements.whole_program();

  Lines lines = preamble(compilation, target);
  if (!embedded.empty()) {
    append(lines, embedded.declarations());
    lines.emplace_back();
  }
  append(lines, {"namespace parlance::emitted {", "namespace {", ""});
  for (const ir::Parameter& parameter : program.parameters) {
    lines.push_back("Int " + names.use(parameter.variable) + ";");
  }
  append(lines, {"", "void plan_program(Planner& plan) {"});
  append(lines, std::move(body));
  append(lines, {"}", ""});

  Lines wrappers;
  for (const Wrapper* wrapper : options.wrappers) {
    wrappers.push_back(fmt::format("Wrapper::{},", wrapper->enumerator));
  }
  append(lines, source_text(compilation.file.text()));
  const Lines fields{
      ".source_name = " + view_literal(compilation.file.name()) + ",",
      ".source = {kSource, sizeof(kSource) - 1},",
      ".sites = " + add_table("Site", "kSites", site_rows(program), lines) + ",",
      ".parameters = " + add_table("Parameter", "kParameters", parameter_rows(program, names, embedded), lines) + ",",
      ".columns = " + add_table("ColumnSite", "kColumns", statements.column_sites(), lines) + ",",
      ".static_files = " + add_table("std::string_view", "kStaticFiles", text_rows(program.static_files), lines) + ",",
      ".expectations = " + add_table("ExpectationSpec", "kExpectations", expectation_rows(program, lines), lines) + ",",
      ".operation_names = " +
          add_table("std::string_view", "kOperationNames", text_rows(program.operation_names), lines) + ",",
      fmt::format(".writes_logs = {},", program.writes_logs),
      fmt::format(".uses_nodes = {},", program.uses_nodes),
      fmt::format(".uses_randomness = {},", program.uses_randomness),
      fmt::format(".has_embedded_code = {},", !embedded.empty()),
      ".wrappers = " + add_table("Wrapper", "kWrappers", wrappers, lines) + ",",
      ".front_end_command = " + view_literal(front_end_command) + ",",
      fmt::format(".back_end_command = {},", kBuildCommandMacro),
      ".plan = plan_program,"};
  lines.emplace_back("const Program kProgram{");
  append(lines, fields);

  const std::string settings = target.uses_mpi ? fmt::format("{{{}, {}}}, ", options.synchronous_sends,
                                                             string_literal(options.reduction_operator))
                                               : "";
  append(lines,
         {"};", "", "}  // namespace", "}  // namespace parlance::emitted", "", "int main(int argc, char** argv) {",
          fmt::format("return parlance::transport::{}::run(parlance::emitted::kProgram, {}argc, argv);",
                      target.transport, settings),
          "}"});
  return {lay_out(lines), embedded.empty() ? std::nullopt : std::optional(embedded.text(target.uses_mpi))};
}

}  // namespace parlance::backends::cpp

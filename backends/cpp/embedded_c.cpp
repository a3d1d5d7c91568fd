#include "backends/cpp/embedded_c.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "compiler/ir/walk.h"

namespace parlance::backends::cpp {
namespace {

/// Skips white space and then the word, in any letter case.
bool take_word(std::string_view& text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n\r\f\v"), text.size()));
  if (!std::ranges::equal(text.substr(0, word.size()), word, {}, [](unsigned char c) { return std::tolower(c); })) {
    return false;
  }
  text.remove_prefix(word.size());
  return true;
}

bool continues_word(std::string_view text) {
  return !text.empty() && (std::isalnum(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_');
}

bool mentions_mpi(std::string_view code) {
  for (const std::string_view start : {"MPI_", "PMPI_", "MPIX_", "OMPI_", "MPICH_", "mpi.h"}) {
    for (std::size_t at = code.find(start); at != std::string_view::npos; at = code.find(start, at + 1)) {
      if (at == 0 || !continues_word(code.substr(at - 1))) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

bool embeds_mpi(const ir::Program& program) {
  bool found = std::ranges::any_of(program.declarations, mentions_mpi, &ir::Declaration::text);
  ir::for_each_statement(program, [&](const ir::Statement& statement) {
    if (const auto* execute = std::get_if<ir::Execute>(&statement.node)) {
      found = found || std::ranges::any_of(execute->items, [](const ir::Item& item) {
                const auto* text = std::get_if<std::string>(&item);
                return text != nullptr && mentions_mpi(*text);
              });
    }
  });
  return found;
}

std::string expand_buffer_notation(std::string_view code) {
  std::string result;
  for (std::size_t open = code.find('['); open != std::string_view::npos; open = code.find('[')) {
    result += code.substr(0, open);
    code.remove_prefix(open + 1);
    std::string_view rest = code;
    if (take_word(rest, "message") && !continues_word(rest) && take_word(rest, "buffer") && !continues_word(rest) &&
        rest.find(']') != std::string_view::npos) {
      result += fmt::format("(ncptl_get_message_buffer((ncptl_int)({})))", rest.substr(0, rest.find(']')));
      code = rest.substr(rest.find(']') + 1);
    } else {
      result += '[';
    }
  }
  return result.append(code);
}

// So that the C compiler's messages point into the user's file.
std::string EmbeddedC::line_directive(SiteId site) const {
  return fmt::format("#line {} {}\n", compilation_.program->sites[site].line, string_literal(compilation_.file.name()));
}

std::string EmbeddedC::add_block(const ir::Execute& execute, SiteId site) {
  Lines pieces;
  int values = 0;
  for (const ir::Item& item : execute.items) {
    const auto* text = std::get_if<std::string>(&item);
    // Without brackets, since an item may stand inside [MESSAGE BUFFER ...], which ends at the first.
    pieces.push_back(text != nullptr ? *text : fmt::format("(*(parlance_items + {}))", values++));
  }
  const std::string& name = functions_.emplace_back(fmt::format("parlance_block_{}", functions_.size() + 1));
  definitions_ +=
      fmt::format("\nvoid {}(const double* parlance_items) {{\n  (void)parlance_items;\n  {{\n{}{}\n\n  }}\n}}\n", name,
                  line_directive(site), expand_buffer_notation(join(pieces, " ")));
  return name;
}

std::string EmbeddedC::variable_of(const ir::Parameter& parameter) const {
  return "var_" + compilation_.program->variables[parameter.variable].name;
}

Lines EmbeddedC::declarations() const {
  Lines lines{"extern \"C\" {"};
  for (const ir::Parameter& parameter : compilation_.program->parameters) {
    lines.push_back("extern parlance::Int " + variable_of(parameter) + ";");
  }
  for (const std::string& function : functions_) {
    lines.push_back("void " + function + "(const double* items);");
  }
  lines.emplace_back("}");
  return lines;
}

std::string EmbeddedC::text(bool with_mpi) const {
  std::string code = "/* A program's embedded C, gathered by Parlance. */\n\n#include \"runtime/execute/embedded.h\"\n";
  code += with_mpi ? "#include <mpi.h>\n\n" : "\n";
  for (const ir::Parameter& parameter : compilation_.program->parameters) {
    code += "ncptl_int " + variable_of(parameter) + ";\n";
  }
  for (const ir::Declaration& declaration : compilation_.program->declarations) {
    code += "\n" + line_directive(declaration.site) + declaration.text + "\n";
  }
  return code + "\n" + definitions_;
}

}  // namespace parlance::backends::cpp

#include "tools/logtools/extract/markup.h"

#include <fmt/core.h>

#include "runtime/log/lines.h"
#include "support/text.h"

namespace parlance::logtools {
namespace {

/// Null for a character that stands for itself.
const char* latex_command(char c) {
  switch (c) {
    case '\\': return "\\textbackslash{}";
    case '<': return "\\textless{}";
    case '>': return "\\textgreater{}";
    case '|': return "\\textbar{}";
    case '~': return "\\textasciitilde{}";
    case '^': return "\\textasciicircum{}";
    default: return nullptr;
  }
}

}  // namespace

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string html_text(std::string_view text) { return support::markup_text(log::without_controls(text)); }

std::string latex_text(std::string_view text) {
  std::string result;
  char previous = ' ';
  for (const char c : log::without_controls(text)) {
    if (const char* command = latex_command(c)) {
      result += command;
    } else if (std::string_view("$%_#&{}").find(c) != std::string_view::npos || (c == ' ' && previous == '.')) {
      result += {'\\', c};
    } else if (c == '"') {
      result += previous == ' ' || previous == '\t' ? "``" : "''";
    } else if ((c == '[' || c == '*') && log::trim(result).empty()) {
      // The \\ or \item before it would take it for an argument.
      result += {'{', c, '}'};
    } else {
      result += c;
    }
    previous = c;
  }
  return result;
}

std::string LatexTable::text(std::string_view column_types, std::size_t columns, std::string_view head,
                             std::string_view body) const {
  const std::string ruled_head =
      fmt::format("{}\n{}{}\n", has_booktabs ? "\\toprule" : "\\hline", head, has_booktabs ? "\\midrule" : "\\hline");
  const std::string bottom = has_booktabs ? "\\bottomrule\n" : "\\hline\n";
  const std::string types = "{@{}" + std::string(column_types) + "@{}}\n";
  if (!is_long) {
    return "\\begin{tabular}" + types + ruled_head + std::string(body) + bottom + "\\end{tabular}\n";
  }
  const auto continued = [columns](const std::string& where) {
    return "\\multicolumn{" + std::to_string(columns) + "}{@{}c@{}}{\\textit{(continued " + where + " page)}} \\\\\n";
  };
  return "\\begin{longtable}" + types + ruled_head + "\\endfirsthead\n" + continued("from the previous") + ruled_head +
         "\\endhead\n" + bottom + continued("on the next") + "\\endfoot\n" + bottom + "\\endlastfoot\n" +
         std::string(body) + "\\end{longtable}\n";
}

}  // namespace parlance::logtools

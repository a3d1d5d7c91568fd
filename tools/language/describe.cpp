#include "tools/language/describe.h"

#include <fmt/core.h>

#include "compiler/source/utf8.h"

namespace parlance::language {
namespace {

using analysis::Role;

/// With single spaces, and cut short if it is long.
std::string on_one_line(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  std::string line;
  for (const char byte : text) {
    if (line.size() >= kLongest && source::starts_character(byte)) {
      return line + "...";
    }
    if (byte != ' ' && byte != '\t' && byte != '\n') {
      line += byte;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return line;
}

/// The comments on the lines just above, joined.
std::string comment_above(std::uint32_t line, const source::SourceFile& file) {
  constexpr std::uint32_t kMostLines = 20;
  std::string comment;
  for (std::uint32_t above = line - 1; above > 0 && line - above <= kMostLines; --above) {
    std::string_view text = file.text(file.line(above));
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (!text.starts_with('#')) {
      break;
    }
    text.remove_prefix(std::min(text.find_first_not_of("# \t"), text.size()));
    comment.insert(0, fmt::format("{}{}", text, comment.empty() || text.empty() ? "" : " "));
  }
  return comment;
}

Description describe_parameter(const syntax::Parameter& parameter, const source::SourceFile& file) {
  return {
      fmt::format("parameter {}", file.text(parameter.name.span)),
      fmt::format("{}\nSet with {} or {}. The default is {}.", parameter.description.value, parameter.long_name.value,
                  parameter.short_name.value, on_one_line(file.text(parameter.default_value.span)))};
}

}  // namespace

Description describe(const analysis::Variable& variable, const Draft& draft, const source::SourceFile& file) {
  const std::string clause = on_one_line(file.text(variable.clause));
  const auto bound = [&](std::string_view opening, std::string_view what) {
    return Description{fmt::format("{}{}", opening, clause),
                       fmt::format("{}, bound on line {}.", what, file.locate(variable.span).line)};
  };
  switch (variable.role) {
    case Role::kParameter:
      return describe_parameter(std::get<syntax::Parameter>(draft.declaration_at(variable.span.begin)->node), file);
    case Role::kPatternParameter:
      return {
          fmt::format("parameter {}", file.text(variable.span)),
          fmt::format("A parameter of the pattern {}.",
                      signature_of(std::get<syntax::Pattern>(draft.declaration_at(variable.span.begin)->node), file))};
    case Role::kLet: return bound("let ", "A whole number that is the same on all tasks");
    case Role::kGroup: return bound("let ", "A group of tasks");
    case Role::kLoop: return bound("for each ", "The loop's variable");
    case Role::kGenerator: return bound("", "The range's variable");
    case Role::kTask:
    case Role::kGroupMember: return bound("", "The number of each of these tasks");
    case Role::kImpliedParameter: break;
  }
  return {};
}

std::string signature_of(const syntax::Pattern& pattern, const source::SourceFile& file) {
  std::string parameters;
  for (const syntax::Name& parameter : pattern.parameters) {
    parameters.append(parameters.empty() ? "" : ", ").append(file.text(parameter.span));
  }
  return fmt::format("{}({})", file.text(pattern.name.span), parameters);
}

Description describe(const syntax::Pattern& pattern, const source::SourceFile& file) {
  const std::uint32_t line = file.locate(pattern.name.span).line;
  const std::string comment = comment_above(line, file);
  return {"pattern " + signature_of(pattern, file),
          fmt::format("{}{}Defined on line {}.", comment, comment.empty() ? "" : "\n", line)};
}

}  // namespace parlance::language

#include "compiler/analysis/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace parlance::analysis {
namespace {

constexpr std::string_view kShortNames = "abcdefghijklmnopqrstuvwxyz0123456789";
constexpr std::string_view kWordCharacters = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_";

/// Every built program has these. A backend refuses those that only it adds.
constexpr std::array<std::string_view, 3> kTakenOptions{"--logfile", "--comment", "--no-trap"};

bool is_long_name(std::string_view name) {
  return name.size() > 2 && name.starts_with("--") && std::ranges::all_of(name, [](char character) {
           return character == '-' || kWordCharacters.find(character) != std::string_view::npos;
         });
}

bool is_short_name(std::string_view name) {
  return name.size() == 2 && name[0] == '-' && kShortNames.find(name[1]) != std::string_view::npos;
}

std::vector<const syntax::Parameter*> parameters_of(const syntax::Program& program) {
  std::vector<const syntax::Parameter*> parameters;
  for (const syntax::Declaration& declaration : program.declarations) {
    if (const auto* parameter = std::get_if<syntax::Parameter>(&declaration.node)) {
      parameters.push_back(parameter);
    }
  }
  return parameters;
}

class ParameterNames {
 public:
  explicit ParameterNames(source::Reporter& reporter) : reporter_(reporter) {}

  void check(const syntax::Parameter& parameter) {
    claim(parameter.name.text, parameter.name.span, "parameter");
    const syntax::String& long_name = parameter.long_name;
    if (!is_long_name(long_name.value)) {
      report_malformed(long_name, "long")
          .fix(fmt::format("write two dashes, then letters, digits, '_' or '-': \"--{}\"",
                           source::abbreviate(parameter.name.text)));
    } else if (std::ranges::find(kTakenOptions, long_name.value) != kTakenOptions.end()) {
      reporter_
          .report(source::kTakenOption, long_name.span,
                  fmt::format("every program already has the option {}", long_name.value))
          .fix("choose another name");
    } else {
      claim(long_name.value, long_name.span, "option");
    }
    if (is_short_name(parameter.short_name.value)) {
      claim(parameter.short_name.value, parameter.short_name.span, "option");
    } else {
      report_malformed(parameter.short_name, "short")
          .fix(fmt::format("write one dash, then one lower-case letter or digit: \"-{}\"", parameter.name.text[0]));
    }
  }

 private:
  source::Reporter::Details report_malformed(const syntax::String& name, std::string_view length) {
    return reporter_.report(
        source::kBadOptionName, name.span,
        fmt::format("\"{}\" cannot be an option's {} name", source::abbreviate(name.value), length));
  }

  void claim(const std::string& name, source::Span span, std::string_view noun) {
    if (const auto [first, is_new] = claimed_.try_emplace(name, span); !is_new) {
      reporter_
          .report(source::kDuplicateParameter, span,
                  fmt::format("the {} {} is declared twice", noun, source::abbreviate(reporter_.file().text(span))))
          .fix("choose another name")
          .label(first->second, "it is first declared here");
    }
  }

  source::Reporter& reporter_;
  std::unordered_map<std::string, source::Span> claimed_;  ///< the dashes keep the three kinds of name apart
};

void check_version(const syntax::String& version, source::Reporter& reporter) {
  if (version.value != "1.5" && version.value != "2.0") {
    reporter
        .report(source::kUnknownVersion, version.span,
                fmt::format("the program asks for language version \"{}\", but is read as version 1.5",
                            source::abbreviate(version.value)))
        .fix("write \"1.5\" if it works as intended");
  }
}

}  // namespace

void check_declarations(const syntax::Program& program, Scopes& scopes, ExpressionChecker& expressions,
                        source::Reporter& reporter) {
  // All are bound first, so that not even --lenient lets a default mention a later one.
  ParameterNames names(reporter);
  for (const syntax::Parameter* parameter : parameters_of(program)) {
    names.check(*parameter);
    scopes.bind(parameter->name, Role::kParameter);
  }
  for (const syntax::Declaration& declaration : program.declarations) {
    if (const auto* parameter = std::get_if<syntax::Parameter>(&declaration.node)) {
      expressions.check(parameter->default_value, Context::kDefault);
    } else if (const auto* require = std::get_if<syntax::RequireVersion>(&declaration.node)) {
      check_version(require->version, reporter);
    } else if (const auto* declares = std::get_if<syntax::BackendDeclares>(&declaration.node)) {
      note_parameters_in_code(declares->code.value, scopes);
    }
  }
}

void note_parameters_in_code(std::string_view code, Scopes& scopes) {
  constexpr std::string_view kPrefix = "var_";
  for (std::size_t at = code.find(kPrefix); at != std::string_view::npos; at = code.find(kPrefix)) {
    code.remove_prefix(at + kPrefix.size());
    const std::string name(code.substr(0, code.find_first_not_of(kWordCharacters)));
    code.remove_prefix(name.size());
    if (const auto id = scopes.find_number(name); id && scopes[*id].role == Role::kParameter) {
      scopes[*id].is_used = true;
    }
  }
}

std::vector<ImpliedParameter> name_implied_parameters(const syntax::Program& program, const Scopes& scopes,
                                                      source::Reporter& reporter) {
  std::vector<ImpliedParameter> implied;
  for (VariableId id = 0; id < scopes.variables().size(); ++id) {
    if (const Variable& variable = scopes.variables()[id]; variable.role == Role::kImpliedParameter) {
      implied.push_back({.first_use = variable.span, .variable = id, .long_name = variable.name});
    }
  }
  std::ranges::sort(implied, {}, [](const ImpliedParameter& each) { return each.first_use.begin; });

  std::unordered_set<std::string> taken;
  for (const std::string_view option : kTakenOptions) {
    taken.emplace(option);
  }
  for (const syntax::Parameter* parameter : parameters_of(program)) {
    taken.insert({parameter->long_name.value, parameter->short_name.value});
  }
  for (ImpliedParameter& parameter : implied) {
    parameter.description = reporter.file().text(parameter.first_use);
    if (char& first = parameter.description.front(); first >= 'a') {
      first = static_cast<char>(first - 'a' + 'A');
    }
    const std::string stem = parameter.long_name;
    for (int suffix = 2; !taken.insert("--" + parameter.long_name).second; ++suffix) {
      parameter.long_name = stem + std::to_string(suffix);
    }
    const std::string candidates = parameter.long_name + std::string(kShortNames);
    const auto free =
        std::ranges::find_if(candidates, [&](char letter) { return letter != '_' && !taken.contains({'-', letter}); });
    if (free == candidates.end()) {
      reporter
          .report(source::kNoShortOption, parameter.first_use,
                  fmt::format("{} cannot become a parameter: all {} short options are in use",
                              reporter.quote(parameter.first_use), kShortNames.size()))
          .fix("bind some of the variables with 'let'");
      break;
    }
    parameter.short_name = *free;
    taken.insert(std::string{'-', *free});
  }
  return implied;
}

}  // namespace parlance::analysis

#include "runtime/execute/command_line.h"

#include <algorithm>
#include <charconv>

#include "runtime/execute/report.h"
#include "runtime/log/settings.h"
#include "runtime/values/options.h"
#include "runtime/values/run_variables.h"
#include "runtime/values/signal_list.h"
#include "runtime/values/standard_options.h"

namespace parlance::execute {
namespace {

using values::Option;
using values::OptionKind;

std::optional<Int> parse_timeout(const std::string& text) {
  constexpr double kLongestSeconds = 1e9;
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  if (error != std::errc() || end != text.data() + text.size() || !(seconds >= 0 && seconds <= kLongestSeconds)) {
    throw Error("--timeout needs a number of seconds up to 1000000000, or 0 for none, but was given \"" + text + "\"");
  }
  return seconds == 0 ? std::nullopt : std::optional(static_cast<Int>(seconds * 1e9));
}

Option option_for(const Parameter& parameter, values::DataFiles& files) {
  try {
    return {.long_name = std::string(parameter.long_name),
            .short_name = std::string(parameter.short_name),
            .help = std::string(parameter.description),
            .default_integer = parameter.default_value(files)};
  } catch (const Error& error) {
    throw ErrorAt(parameter.site, error.what());
  }
}

}  // namespace

CommandLine read_command_line(const Program& program, Transport& transport, const std::string& name,
                              std::span<const std::string> arguments, values::DataFiles& files) {
  std::vector<Option> table;
  for (const Parameter& parameter : program.parameters) {
    table.push_back(option_for(parameter, files));
  }
  const auto add = [&](Option option) {
    table.push_back(std::move(option));
    return table.size() - 1;
  };
  const std::size_t logfile = add(values::log_file_option(name));
  const std::size_t comment = add(values::comment_option());
  const std::size_t no_trap = add(values::no_trap_option());
  const std::size_t timeout = add({"--timeout", "", "Seconds after which every task says where it is, and the run ends",
                                   OptionKind::kText, 0, "0", "none", kTimeoutVariable});
  const std::size_t seed = program.uses_randomness ? add(values::seed_option()) : 0;
  const std::size_t first_of_transport = table.size();
  std::ranges::copy(transport.options(), std::back_inserter(table));

  values::ParsedOptions parsed = values::parse_options(table, arguments);
  if (parsed.request != values::Request::kRun) {
    return {.help = parsed.request == values::Request::kHelp ? help_text(name, table) : usage_text(name, table)};
  }
  CommandLine line{.log_template = parsed.values[logfile].text,
                   .comments = parsed.values[comment].texts,
                   .untrapped_signals = values::parse_signal_list(parsed.values[no_trap].text),
                   .seed = program.uses_randomness ? parsed.values[seed].integer : 0,
                   .timeout_ns = parse_timeout(parsed.values[timeout].text),
                   .timeout_seconds = parsed.values[timeout].text,
                   .stray_words = std::move(parsed.stray_words)};
  log::check_settings(line.log_template);
  transport.configure(std::span(parsed.values).subspan(first_of_transport));
  for (std::size_t i = 0; i < program.parameters.size(); ++i) {
    const Parameter& parameter = program.parameters[i];
    *parameter.variable = parsed.values[i].integer;
    if (parameter.variable_in_c != nullptr) {
      *parameter.variable_in_c = *parameter.variable;
    }
    line.parameters.push_back({std::string(parameter.description), std::to_string(*parameter.variable)});
  }
  return line;
}

}  // namespace parlance::execute

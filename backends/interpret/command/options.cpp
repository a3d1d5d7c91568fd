#include "backends/interpret/command/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backends/api/backend.h"
#include "backends/interpret/evaluate/scope.h"
#include "backends/interpret/ticks.h"
#include "runtime/values/signal_list.h"
#include "runtime/values/standard_options.h"

namespace parlance::interpret {
namespace {

using values::Option;
using values::OptionKind;

/// The rows of `own_options`.
enum Own : std::uint8_t { kTasks, kMulticasts, kHierarchy, kSeed, kKillRepetitions, kComment, kNoTrap };

std::vector<Option> own_options(Int default_seed) {
  Option seed = values::seed_option();
  if (default_seed != 0) {
    seed.default_integer = default_seed;
    seed.default_description.clear();
  }
  return {{"--tasks", "-T", "Number of tasks to use", OptionKind::kInteger, 1},
          {.long_name = "--mcastsync",
           .short_name = "-M",
           .help = "Perform an implicit synchronization after a multicast (0=no; 1=yes)",
           .minimum = 0,
           .maximum = 1},
          {"--hierarchy", "", "Latency hierarchy as a comma-separated list of task_factor:latency_delta pairs",
           OptionKind::kText, 0, std::string(Ticks::kFlatHierarchy)},
          seed,
          {"--kill-reps", "-K", "If nonzero, perform FOR...REPETITIONS loop bodies exactly once"},
          values::comment_option(),
          values::no_trap_option()};
}

void warn(const std::string& text) { fmt::print(stderr, "warning: {}\n", text); }

std::vector<Option> parameter_options(const ir::Compilation& compilation) {
  const ir::Program& program = *compilation.program;
  values::DataFiles files(values::DataFiles::Reading::kOnce, warn);
  Scope scope(program, 1, files);
  std::vector<Option> options;
  for (const ir::Parameter& parameter : program.parameters) {
    try {
      options.push_back({"--" + parameter.long_name, std::string{'-', parameter.short_name}, parameter.description,
                         OptionKind::kInteger, scope.integer(parameter.default_value)});
    } catch (const Error& error) {
      const Site& site = program.sites[parameter.site];
      throw Error(fmt::format("{}:{}:{}: in the default of --{}: {}", compilation.file.name(), site.line, site.column,
                              parameter.long_name, error.what()));
    }
  }
  return options;
}

}  // namespace

Options read_options(const ir::Compilation* compilation, const OptionChoices& choices,
                     std::span<const std::string> arguments) {
  std::vector<Option> table = compilation != nullptr ? parameter_options(*compilation) : std::vector<Option>();
  const std::size_t parameters = table.size();
  const std::vector<Option> own = own_options(choices.default_seed);
  const std::size_t skipped = choices.tasks ? 1 : 0;
  table.insert(table.end(), own.begin() + static_cast<std::ptrdiff_t>(skipped), own.end());
  table.insert(table.end(), choices.extra.begin(), choices.extra.end());

  const values::ParsedOptions parsed = values::parse_options(table, arguments);
  if (parsed.request != values::Request::kRun) {
    // They are parsed only to be refused.
    if (choices.is_timed) {
      std::erase_if(table, [&](const Option& row) {
        return row.help == own[kMulticasts].help || row.help == own[kHierarchy].help;
      });
    }
    return {.help = parsed.request == values::Request::kHelp ? help_text(choices.name, table)
                                                             : usage_text(choices.name, table)};
  }
  for (const std::string& word : parsed.stray_words) {
    warn(fmt::format("ignoring the argument \"{}\", which belongs to no option", word));
  }
  const auto value = [&](Own row) -> const values::OptionValue& { return parsed.values[parameters + row - skipped]; };
  Options options{.setup = {.tasks = choices.tasks ? *choices.tasks : value(kTasks).integer,
                            .seed = value(kSeed).integer != 0 ? value(kSeed).integer : values::fresh_seed(),
                            .kill_repetitions = value(kKillRepetitions).integer != 0,
                            .multicasts = value(kMulticasts).integer != 0 ? Multicasts::kHeld : Multicasts::kBuffered},
                  .hierarchy = value(kHierarchy).text,
                  .comments = value(kComment).texts,
                  .untrapped_signals = values::parse_signal_list(value(kNoTrap).text),
                  .extra = {parsed.values.end() - std::ssize(choices.extra), parsed.values.end()}};
  check_task_count(options.setup.tasks);
  options.standard_entries = {{own[kTasks].help, std::to_string(options.setup.tasks)},
                              {own[kMulticasts].help, std::to_string(value(kMulticasts).integer)},
                              {own[kHierarchy].help, options.hierarchy},
                              {own[kSeed].help, std::to_string(options.setup.seed)},
                              {own[kKillRepetitions].help, std::to_string(value(kKillRepetitions).integer)}};
  if (choices.is_timed) {
    for (const Own row : {kMulticasts, kHierarchy}) {
      if (value(row).given) {
        throw Error(fmt::format("{} belongs to logical time; give --model logical, or describe a machine with {}",
                                own[row].long_name, row == kHierarchy ? "--topology and --set" : "--collective"));
      }
      std::erase_if(options.standard_entries, [&](const log::Entry& entry) { return entry.key == own[row].help; });
    }
  }
  for (std::size_t i = 0; i < parameters; ++i) {
    options.given_parameters.push_back(parsed.values[i].given);
    options.setup.parameters.push_back(parsed.values[i].integer);
    options.parameter_entries.push_back({table[i].help, std::to_string(parsed.values[i].integer)});
  }
  return options;
}

std::string help_for(const ir::Compilation* compilation, OptionChoices (*choices_for)(const std::string& name)) {
  const std::string name =
      compilation != nullptr ? std::filesystem::path(compilation->file.name()).stem().string() : "PROGRAM";
  return *read_options(compilation, choices_for(name), std::vector<std::string>{"-?"}).help;
}

std::vector<source::Diagnostic> refuse_taken_options(const ir::Compilation& compilation, std::span<const Option> extra,
                                                     std::string_view backend) {
  std::vector<Option> options = own_options(0);
  options.insert(options.end(), extra.begin(), extra.end());
  std::vector<std::string> taken;
  for (const Option& option : options) {
    // A program that draws nothing needs no seed, and may use the name.
    if (option.long_name != "--seed" || compilation.program->uses_randomness) {
      taken.push_back(option.long_name.substr(2));
    }
  }
  return backends::refuse_option_names(compilation, taken, backend);
}

}  // namespace parlance::interpret

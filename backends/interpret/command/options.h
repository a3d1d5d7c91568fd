#pragma once

// The command line of an interpreted program: its own options, the interpreter's, and those of whoever drives it.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backends/interpret/interpreter.h"
#include "runtime/log/entry.h"
#include "runtime/values/options.h"

namespace parlance::interpret {

struct OptionChoices {
  std::string name;          ///< the program's, for help
  std::optional<Int> tasks;  ///< if the command has settled it; there is then no `--tasks`
  Int default_seed = 0;      ///< 0 draws one
  std::vector<values::Option> extra;
  bool is_timed = false;  ///< on a modelled machine, where the options of logical time are errors
};

struct Options {
  std::optional<std::string> help;  ///< if there, it is to be printed and nothing run
  Setup setup;                      ///< without listener, scribe or progress
  std::vector<bool> given_parameters;
  std::string hierarchy;
  std::vector<std::string> comments;
  std::vector<int> untrapped_signals;
  std::vector<values::OptionValue> extra;
  log::Entries standard_entries;  ///< for logs
  log::Entries parameter_entries;
};

/// Warns of stray words. `compilation` may be null for help. Throws Error, also for a task count that cannot be run.
[[nodiscard]] Options read_options(const ir::Compilation* compilation, const OptionChoices& choices,
                                   std::span<const std::string> arguments);

/// What `--help` prints, with the choices for a program of that name. `compilation` may be null.
[[nodiscard]] std::string help_for(const ir::Compilation* compilation,
                                   OptionChoices (*choices_for)(const std::string& name));

/// An error for each parameter that takes the long name of one of the interpreter's options, or of `extra`.
[[nodiscard]] std::vector<source::Diagnostic> refuse_taken_options(const ir::Compilation& compilation,
                                                                   std::span<const values::Option> extra,
                                                                   std::string_view backend);

}  // namespace parlance::interpret

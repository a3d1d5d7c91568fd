#pragma once

// A command's options as data. The parser, --help, the man page and the completions are all made from it.

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "tools/manual/command.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

struct Option {
  using Words = std::vector<std::string>;
  using Variable = std::variant<bool*, std::string*, std::optional<std::string>*, Words*, Int*, std::optional<Int>*,
                                std::optional<double>*>;
  using Bounds = std::variant<std::monostate, std::pair<int, int>, std::pair<double, double>>;

  std::string names;  ///< `-o,--output`, or `PROGRAM` for a positional
  Variable variable;
  std::string type;  ///< the value's placeholder
  std::string help;
  std::string group;
  Words choices;
  Bounds bounds;
  bool shows_bounds = false;
  bool shows_default = false;
  bool is_required = false;
  manual::Paths paths = manual::Paths::kNone;
  Words (*suggestions)() = nullptr;

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }

  Option& in(const char* heading) { return set(group, heading); }
  Option& required() { return set(is_required, true); }
  Option& within(Bounds range) { return set(bounds, range); }
  Option& with_bounds_shown() { return set(shows_bounds, true); }
  /// The default is what the variable holds now.
  Option& with_default_shown() { return set(shows_default, true); }
  /// For completion, where the placeholder does not tell.
  Option& naming(manual::Paths kind) { return set(paths, kind); }
  Option& suggesting(Words (*list)()) { return set(suggestions, list); }

 private:
  template <typename Field, typename Value>
  Option& set(Field& field, Value value) {
    field = value;
    return *this;
  }
};

/// Runs the command once its options are filled in, and returns the exit status.
using Runner = std::function<int()>;

/// The variables must last until the command has run.
struct Subcommand {
  std::string name;
  std::string summary;
  std::deque<Option> options;
  std::string notes;
  std::vector<std::string>* program_arguments = nullptr;  ///< gets the words after `--`; null refuses them
  std::vector<std::string>* command_line = nullptr;       ///< gets every word
  Runner run;

  template <typename Value>
  Option& option(const char* names, Value& value, const char* type, const std::string& help) {
    return add(names, &value, type, help);
  }
  /// One that is required, and names files.
  template <typename Value>
  Option& positional(const char* names, Value& value, const std::string& help) {
    return add(names, &value, "TEXT", help).required().naming(manual::Paths::kFiles);
  }
  template <typename Value>
  Option& choice(const char* names, Value& value, const std::vector<std::string>& choices, const std::string& help) {
    Option& added = add(names, &value, "TEXT", help);
    added.choices = choices;
    return added;
  }
  Option& flag(const char* names, bool& value, const std::string& help) { return add(names, &value, "", help); }
  void footer(const std::string& text) { notes = text; }

  /// PROGRAM and --lenient.
  void program(ProgramOptions& chosen);
  /// --launcher, --timeout and the options of sockets, as `run` has them.
  void launching(RunOptions& chosen);

 private:
  Option& add(const char* names, Option::Variable variable, const char* type, const std::string& help);
};

[[nodiscard]] std::vector<std::string> example_names();
[[nodiscard]] std::vector<std::string> machine_names();

/// In the order of --help.
[[nodiscard]] std::vector<Subcommand> all_subcommands();

Runner declare_run(Subcommand& command);
Runner declare_build(Subcommand& command);
Runner declare_check(Subcommand& command);
Runner declare_sim(Subcommand& command);
Runner declare_draw(Subcommand& command);
Runner declare_trace(Subcommand& command);
Runner declare_topo(Subcommand& command);
Runner declare_machines(Subcommand& command);
Runner declare_stats(Subcommand& command);
Runner declare_examples(Subcommand& command);
Runner declare_show(Subcommand& command);
Runner declare_report(Subcommand& command);
Runner declare_compare(Subcommand& command);
Runner declare_reproduce(Subcommand& command);
Runner declare_calibrate(Subcommand& command);
Runner declare_fmt(Subcommand& command);
Runner declare_studio(Subcommand& command);
Runner declare_lsp(Subcommand& command);

}  // namespace parlance::cli

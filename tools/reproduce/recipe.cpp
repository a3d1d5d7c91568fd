#include "tools/reproduce/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/values/mpi_operators.h"
#include "tools/reproduce/option_lines.h"
#include "tools/reproduce/reach.h"
#include "tools/reproduce/surroundings.h"
#include "tools/results/table_text.h"

namespace parlance::reproduce {
namespace {

std::optional<std::string> first_of(const log::Entries& entries, std::string_view key) {
  const auto found = std::ranges::find(entries, key, &log::Entry::key);
  return found == entries.end() ? std::nullopt : std::optional(found->value);
}

std::string first_word(const std::string& text) { return text.substr(0, text.find(' ')); }

/// One that is safe in a path, in a template and as a word of a command.
std::string plain_name(const std::string& path, bool has_extension) {
  constexpr std::size_t kLongest = 64;
  const std::filesystem::path file = std::filesystem::path(path).filename();
  std::string name = (has_extension ? file.stem() : file).string().substr(0, kLongest);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
  name.erase(0, name.find_first_not_of("-._"));
  return name.empty() ? "program" : name;
}

ir::Compilation compile_source(const std::string& source, Recipe& recipe) {
  if (log::trim(source).empty()) {
    throw Error("the log does not hold the program's source");
  }
  ir::Compilation strict = ir::compile("source", source);
  if (strict.program) {
    return strict;
  }
  if (ir::Compilation lenient = ir::compile("source", source, {.lenient = true}); lenient.program) {
    recipe.is_lenient = true;
    return lenient;
  }
  const auto error = std::ranges::find(strict.diagnostics, source::Severity::kError, &source::Diagnostic::severity);
  const std::string text = error == strict.diagnostics.end() ? "" : source::render(*error, strict.file, false);
  throw Error("the recorded program does not compile: " + text.substr(0, text.find('\n')));
}

class Reader {
 public:
  Reader(const results::Run& run, const ir::Compilation& compilation, Recipe& recipe)
      : run_(run),
        log_(run.logs.front()),
        program_(*compilation.program),
        reach_(reach_of(compilation)),
        recipe_(recipe),
        lines_(separate_option_lines(log_.prologue, program_.parameters)),
        command_(log_, program_.parameters, find("coNCePTuaL backend").value_or("").starts_with("interpret")),
        is_ours_(find(log::kFormatKey).has_value()) {}

  void read() {
    recipe_.has_embedded_code = reach_.has_embedded_code;
    recipe_.options = settle_options(program_.parameters, lines_, command_);
    recipe_.environment = portable_environment(log_.environment);
    add_flags(find("Back-end compilation command line").value_or(""), recipe_);
    read_name();
    read_leniency();
    read_tasks();
    read_seed();
    read_backend();
    read_comments();
    read_files();
    note_what_was_special();
  }

 private:
  /// Among the log's own keys.
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const { return first_of(lines_.others, key); }

  /// The values of an option of the backend that a variable can give too.
  [[nodiscard]] Words setting(std::string_view option, std::string_view variable) const {
    const Words typed = command_.values_of(option);
    const std::optional<std::string> inherited = first_of(log_.environment, variable);
    return typed.empty() && !inherited.value_or("").empty() ? Words{*inherited} : typed;
  }

  void note(std::string text) { recipe_.caveats.push_back(std::move(text)); }

  void read_name() {
    const std::string file = find("Source file").value_or(command_.program_file());
    const bool is_built = find("Back-end compilation command line") || !find("Python version");
    recipe_.name =
        file.empty() ? plain_name(is_built ? find("Executable name").value_or("") : "", false) : plain_name(file, true);
  }

  void read_leniency() {
    const Words words = recorded_words(find("Front-end compilation command line").value_or(""));
    // Otherwise a slip in the source would become an option with the value 0.
    if (recipe_.is_lenient && !std::ranges::all_of(lines_.values, &std::optional<Int>::has_value)) {
      throw Error("the recorded program has undeclared variables, and the log does not give the values of all of them");
    }
    recipe_.is_lenient = recipe_.is_lenient || std::ranges::count(words, "--lenient") > 0;
  }

  void read_tasks() {
    const std::optional<Int> tasks = whole_number(find("Number of tasks").value_or(""));
    if (tasks.value_or(0) < 1) {
      throw Error("the log does not give the number of tasks");
    }
    recipe_.tasks = *tasks;
  }

  void read_seed() {
    recipe_.uses_randomness = program_.uses_randomness;
    if (const std::optional<Int> seed = whole_number(find("Seed for the random-number generator").value_or(""));
        seed != 0) {
      recipe_.seed = seed;
    }
    if (program_.uses_randomness && !recipe_.seed) {
      note("The program draws random numbers, and the log does not give the seed: the draws will differ.");
    } else if (program_.uses_randomness && !is_ours_) {
      note("The program draws random numbers, and coNCePTuaL's generator is not Parlance's: the draws will differ.");
    }
  }

  void read_backend() {
    const std::string text = find("coNCePTuaL backend").value_or("");
    const std::string stack = text.substr(0, text.find('('));
    for (const std::string_view name : log::split(stack, " +")) {
      recipe_.is_traced = recipe_.is_traced || name == "c_trace";
      recipe_.is_profiled = recipe_.is_profiled || name == "c_profile";
      recipe_.recorded_backend = name.empty() ? recipe_.recorded_backend : std::string(name);
    }
    if (const Words signals = command_.values_of("no-trap", 'N'); !signals.empty()) {
      recipe_.untrapped_signals = signals.back();
    }
    const std::string& name = recipe_.recorded_backend;
    if (name == "interpret") {
      read_simulation();
      return;
    }
    for (const std::string& choices : setting("collective", "PARLANCE_COLLECTIVE")) {
      add_collectives(choices);
    }
    if (name == "c_mpi") {
      read_mpi();
    } else if (name == "c_udgram" || name == "c_seq") {
      read_sockets();
    }
  }

  void add_collectives(std::string_view choices) {
    for (const std::string_view choice : log::split(choices, ",")) {
      recipe_.collectives.emplace_back(choice);
    }
  }

  void read_mpi() {
    recipe_.backend = Backend::kMpi;
    // Early releases have no such lines.
    const Words built = recorded_words(find("Front-end compilation command line").value_or(""));
    const std::optional<std::string> routines = find("MPI send routines");
    recipe_.synchronous_sends =
        routines ? routines->starts_with("MPI_Ssend") : std::ranges::count(built, "--ssend") > 0;
    const std::string reduction = find("MPI reduction operation").value_or("MPI_SUM");
    if (std::ranges::count(kReductionOperators, reduction) == 0) {
      throw Error("the run reduced with " + reduction + ", which Parlance does not have");
    }
    if (reduction != "MPI_SUM") {
      recipe_.reduction_operator = reduction;
    }
  }

  void read_sockets() {
    recipe_.backend = Backend::kSockets;
    const auto one_of = [&](const char* key, const Words& known) -> std::optional<std::string> {
      const std::optional<std::string> value = find(key);
      if (value && std::ranges::count(known, first_word(*value)) == 0) {
        throw Error(fmt::format("\"{}: {}\" is none of {}", key, *value, fmt::join(known, ", ")));
      }
      return value ? std::optional(first_word(*value)) : std::nullopt;
    };
    const Words headers = setting("headers", "PARLANCE_HEADERS");
    recipe_.sockets = {.transport = one_of("Socket transport", {"unix", "tcp", "tcp6", "shm"}),
                       .waiting = one_of("Waiting policy", {"spin", "sleep"}),
                       .waiting_was_asked = find("Waiting policy").value_or("").ends_with("(as asked)"),
                       .always_has_headers = !headers.empty() && headers.back() == "always"};
    if (!is_ours_ && recipe_.recorded_backend == "c_udgram") {
      note("coNCePTuaL's c_udgram sent datagrams; Parlance's sockets are streams.");
    }
  }

  void read_simulation() {
    recipe_.backend = Backend::kSimulator;
    Simulation& simulation = recipe_.simulation;
    const auto is_set = [&](const char* key) { return whole_number(find(key).value_or("")).value_or(0) != 0; };
    simulation.kills_repetitions = is_set("If nonzero, perform FOR...REPETITIONS loop bodies exactly once");
    const std::optional<std::string> options = find("Simulation options");
    if (!options && find("Simulation model")) {
      throw Error("the log is of a simulated machine, but lacks the line \"Simulation options\"");
    }
    if (!options) {
      simulation.multicasts_synchronize = is_set("Perform an implicit synchronization after a multicast (0=no; 1=yes)");
      simulation.hierarchy = find("Latency hierarchy as a comma-separated list of task_factor.latency_delta pairs");
      return;
    }
    simulation.machine = find("Simulated machine").value_or("");
    simulation.topology_was_asked = std::ranges::any_of(
        recorded_words(find("Command line").value_or("")),
        [](const std::string& word) { return word.starts_with("--topology") || word.starts_with("--machine"); });
    // Only these are taken, since other options of `sim` name files.
    const Words words = recorded_words(*options);
    for (std::size_t at = 0; at < words.size(); at += 2) {
      const std::string name = at + 1 < words.size() ? words[at] : "";
      if (name == "--topology") {
        simulation.topology = words[at + 1];
      } else if (name == "--model") {
        simulation.model = words[at + 1];
      } else if (name == "--set") {
        simulation.settings.push_back(words[at + 1]);
      } else if (name == "--collective") {
        add_collectives(words[at + 1]);
      } else if (name != "--tasks") {
        throw Error("the line \"Simulation options\" has " + words[at] + ", which no simulation records");
      }
    }
  }

  void read_comments() {
    if (command_.is_whole()) {
      recipe_.comments = command_.values_of("comment", 'C');
    }
    const bool has_typed_ones = !recipe_.comments.empty();
    std::set<std::string> seen;
    for (const std::string& comment : recipe_.comments) {
      std::string key = log::without_controls(comment);
      std::ranges::replace(key, ':', '.');
      seen.insert(key);
    }
    for (const auto& [key, value] : lines_.others) {
      std::optional<std::string> origin;
      if (const std::string_view start = "Output of \""; key.starts_with(start)) {
        origin = "!" + key.substr(start.size(), key.rfind("\", line ") - start.size());
      } else if (const std::string_view opening = "Contents of "; key.starts_with(opening)) {
        origin = "@" + key.substr(opening.size(), key.rfind(", line ") - opening.size());
      } else if (key.starts_with("User comment ") && !has_typed_ones) {
        // It was text, and must stay text.
        recipe_.comments.push_back(value.starts_with('!') || value.starts_with('@') ? " " + value : value);
      }
      if (origin && seen.insert(*origin).second) {
        recipe_.lost_comments.push_back(*origin);
      }
    }
  }

  void read_files() {
    for (const std::string& path : program_.static_files) {
      const auto file = std::ranges::find(log_.data_files, path, &results::DataFile::path);
      const bool is_described = file != log_.data_files.end();
      if (reach_.changing_files.contains(path)) {
        continue;
      }
      if (is_described && file->bytes) {
        recipe_.data_files.push_back(*file);
      } else if (is_described) {
        recipe_.missing_files.push_back(
            {path, fmt::format("it has only its size, {} bytes, and its checksum", file->size_bytes), file->checksum});
      } else if (is_ours_) {
        note("The data file " + path + " could not be read in the recorded run, and will be absent again.");
      } else {
        recipe_.missing_files.push_back({path, "coNCePTuaL records no data files"});
      }
    }
    for (const std::string& path : reach_.changing_files) {
      recipe_.missing_files.push_back({path, "what file_data reads is never recorded"});
    }
  }

  void note_what_was_special() {
    if (!reach_.keys.empty()) {
      note(fmt::format("The program uses the value of \"{}\", which will be that of the new run.",
                       fmt::join(reach_.keys, "\", \"")));
    }
    std::set<std::string> hosts;
    for (const results::Log& log : run_.logs) {
      hosts.insert(first_of(log.prologue, "Host name").value_or(find("Host name").value_or("")));
    }
    const Int nodes = whole_number(first_of(log_.environment, "OMPI_MCA_orte_num_nodes").value_or("")).value_or(0);
    recipe_.hosts = std::max<Int>(nodes, std::ssize(hosts));

    const auto unfinished =
        std::ranges::find_if(run_.logs, [](const auto& log) { return log.ending != results::Ending::kNormal; });
    if (unfinished != run_.logs.end()) {
      note(unfinished->ending == results::Ending::kAborted
               ? "The recorded run was aborted, so its tables are incomplete: " + unfinished->abort_message
               : "The log is cut short, so its tables may be incomplete.");
    }
    if (std::ssize(run_.logs) < recipe_.tasks) {
      note(fmt::format("Only {} of the {} tasks' logs {} here, and no others can be compared.", run_.logs.size(),
                       recipe_.tasks, run_.logs.size() == 1 ? "is" : "are"));
    }
  }

  const results::Run& run_;
  const results::Log& log_;
  const ir::Program& program_;
  Reach reach_;
  Recipe& recipe_;
  OptionLines lines_;
  RecordedCommand command_;
  bool is_ours_;
};

}  // namespace

const char* name_of(Backend backend) {
  return backend == Backend::kMpi ? "mpi" : backend == Backend::kSockets ? "sockets" : "sim";
}

Recipe recover(const results::Run& run) {
  try {
    Recipe recipe{.source = run.logs.front().source};
    const ir::Compilation compilation = compile_source(recipe.source, recipe);
    Reader(run, compilation, recipe).read();
    return recipe;
  } catch (const Error& error) {
    throw Error(results::printable(run.name + ": " + error.what()));
  }
}

Words option_words(const Recipe& recipe) {
  Words words;
  for (const OptionValue& option : recipe.options) {
    if (option.value) {
      words.push_back(fmt::format("--{}={}", option.long_name, *option.value));
    }
  }
  return words;
}

}  // namespace parlance::reproduce

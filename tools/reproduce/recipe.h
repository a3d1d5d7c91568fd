#pragma once

// What a run's logs say about how to make that run again. docs/reproducing.md describes the rules.

#include <optional>
#include <string>
#include <vector>

#include "runtime/values/error.h"
#include "support/process.h"
#include "tools/results/runs.h"

namespace parlance::reproduce {

using support::Words;

enum class Backend : std::uint8_t { kSockets, kMpi, kSimulator };

/// `sockets`, `mpi` or `sim`.
[[nodiscard]] const char* name_of(Backend backend);

struct OptionValue {
  std::string long_name;     ///< without the dashes
  std::optional<Int> value;  ///< absent if the log shows only that it had its default

  bool operator==(const OptionValue&) const = default;
};

/// Options of `parlance sim`.
struct Simulation {
  std::string model = "logical";
  std::optional<std::string> topology;
  bool topology_was_asked = false;  ///< rather than made to fit the tasks
  std::string machine;              ///< its name
  Words settings;                   ///< KEY=VALUE

  std::optional<std::string> hierarchy;  ///< these two only in logical time
  bool multicasts_synchronize = false;
  bool kills_repetitions = false;

  bool operator==(const Simulation&) const = default;
};

struct Sockets {
  std::optional<std::string> transport;
  std::optional<std::string> waiting;
  bool waiting_was_asked = false;
  bool always_has_headers = false;

  bool operator==(const Sockets&) const = default;
};

/// A file that the program names, and of which the log has no copy.
struct MissingFile {
  std::string path;
  std::string reason;                     ///< why it has none
  std::optional<std::uint32_t> checksum;  ///< of the file that was read

  bool operator==(const MissingFile&) const = default;
};

/// All text in it is someone else's. Only `name` is fit to be a path.
struct Recipe {
  std::string name;  ///< the program's, without an extension
  std::string source;
  bool is_lenient = false;
  std::vector<OptionValue> options;
  Int tasks = 1;
  Int hosts = 1;  ///< as far as the logs show
  std::optional<Int> seed;
  bool uses_randomness = false;
  std::vector<results::DataFile> data_files;  ///< each has its bytes
  std::vector<MissingFile> missing_files;

  std::string recorded_backend;    ///< as the log calls it: `c_mpi`
  std::optional<Backend> backend;  ///< absent if Parlance has none like it
  bool synchronous_sends = false;
  std::optional<std::string> reduction_operator;  ///< absent for MPI_SUM
  bool is_traced = false;
  bool is_profiled = false;
  Words collectives;  ///< KIND=ALGORITHM
  Sockets sockets;
  Simulation simulation;
  std::optional<std::string> untrapped_signals;
  Words comments;  ///< as `--comment` takes them, so one that starts with `!` is a command and with `@` a file

  // Nothing may run these, or apply them, unless the user trusts the log.
  bool has_embedded_code = false;
  Words lost_comments;  ///< commands and files whose results the log has, but not their exact names
  Words compiler_flags;
  Words linker_flags;
  log::Entries environment;  ///< without hidden values, and whatever a launcher sets or is steered by

  Words caveats;  ///< what will not be as it was, whatever the user chooses
};

/// Reads no file and runs nothing. Throws Error, naming the run, if the logs leave the program, the number of tasks or
/// an option's value in doubt.
[[nodiscard]] Recipe recover(const results::Run& run);

/// The program's own options, as the words after `--`.
[[nodiscard]] Words option_words(const Recipe& recipe);

}  // namespace parlance::reproduce

#pragma once

// From recipes and the user's wishes to commands. Everything that a log may and may not do is decided here.

#include <filesystem>
#include <map>
#include <span>

#include "tools/reproduce/recipe.h"

namespace parlance::reproduce {

struct Wishes {
  bool trusts = false;
  bool skips_comments = false;
  std::optional<Backend> backend;
  std::optional<Int> tasks;
  std::optional<std::string> topology;
  std::optional<std::string> transport;
  std::optional<std::string> waiting;
  bool names_places = false;  ///< the user has given hosts or a launcher
  Words launching;            ///< the user's other options of `run`
};

/// A file of this machine that stands in for one that the log does not hold.
struct BorrowedFile {
  std::string recorded_path;
  std::filesystem::path here;
};

struct Plan {
  Recipe recipe;  ///< of the first run
  Backend backend = Backend::kSockets;
  Int tasks = 1;
  std::filesystem::path folder;
  std::vector<BorrowedFile> borrowed_files;
  std::map<std::string, std::string> variables;
  std::vector<Words> commands;                     ///< the arguments of `parlance`, for each recorded run
  std::vector<std::filesystem::path> log_folders;  ///< likewise
  std::vector<Int> seeds;                          ///< likewise, if they matter

  // Each holds sentences or phrases for the user, with text from the log.
  Words needs_trust;  ///< why it is refused; empty with --trust
  Words obstacles;    ///< why it cannot be done, trusted or not
  Words left_out;     ///< what --trust would add
  Words trusted;      ///< what it has added
  Words caveats;

  [[nodiscard]] bool may_run() const { return needs_trust.empty() && obstacles.empty(); }
  [[nodiscard]] std::filesystem::path source_file() const { return folder / (recipe.name + ".ncptl"); }
  [[nodiscard]] std::filesystem::path data_folder() const { return folder / "data"; }
};

/// The recipe of each run. Throws Error unless they are repeats of one test.
[[nodiscard]] std::vector<Recipe> recover_repeats(std::span<const results::Run> runs);

/// Writes nothing, and looks at files that a log names only if the user trusts it. Throws Error if there is no backend.
[[nodiscard]] Plan make_plan(std::span<const results::Run> runs, std::span<const Recipe> recipes, const Wishes& wishes,
                             const std::filesystem::path& folder);

/// Writes the source and the data files into the plan's folder, which must be empty.
void prepare_folder(const Plan& plan);

}  // namespace parlance::reproduce

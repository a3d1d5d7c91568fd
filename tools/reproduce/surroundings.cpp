#include "tools/reproduce/surroundings.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "runtime/log/lines.h"
#include "tools/reproduce/recorded_command.h"
#include "tools/results/system_differences.h"

namespace parlance::reproduce {
namespace {

constexpr std::string_view kOfALogin =
    "PATH HOME USER LOGNAME SHELL TERM* DISPLAY MAIL TMP* TEMP XDG_* DBUS_* LANG* LC_* TZ IFS ENV BASH* PS[1-4] "
    "PYTHON* "
    "LS_COLORS *MODULE* _*";
constexpr std::string_view kOfALauncher =
    "*HOST* *NODE* *MACHINEFILE* *LAUNCH* *RSH* *SSH* *BOOTSTRAP* *AGENT* *HYDRA* *MPIEXEC* *MPIRUN* SLURM* PBS_* "
    "LSB_* LSF_* "
    "SGE_* PE_* FLUX_* ALPS_* PALS_* PMI* PRTE_* OPAL_* MPI_LOCAL* MPIR_CVAR_CH3_INTERFACE* "
    "OMPI_[!M]* OMPI_MPI* OMPI_MCA_PLM* OMPI_MCA_RAS* OMPI_MCA_RMAPS* OMPI_MCA_OOB* OMPI_MCA_PMIX* OMPI_MCA_MCA_* "
    "OMPI_MCA_SHMEM_RUNTIME* OMPI_MCA_MPI_OVERSUBSCRIBE *_NO_BACKTRACE";
/// The recipe has what matters of these under other names.
constexpr std::string_view kOfABuildOrRun = "PARLANCE_* NCPTL_BACKEND NCPTL_PATH *CC *CXX *FLAGS *LIBS";

bool matches(std::string_view patterns, const std::string& name) {
  return std::ranges::any_of(log::split(patterns, " "), [&](std::string_view pattern) {
    return ::fnmatch(std::string(pattern).c_str(), name.c_str(), FNM_CASEFOLD) == 0;
  });
}

bool is_portable(const log::Entry& variable) {
  const std::string& name = variable.key;
  const bool is_name = !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
                       std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  if (!is_name || variable.value.find("(hidden)") != std::string::npos ||
      variable.value.find('\0') != std::string::npos) {
    return false;
  }
  return name == "PARLANCE_LOG_ENV" || !(results::is_incidental_variable(name) || matches(kOfALogin, name) ||
                                         matches(kOfALauncher, name) || matches(kOfABuildOrRun, name));
}

}  // namespace

log::Entries portable_environment(const log::Entries& recorded) {
  log::Entries portable;
  std::ranges::copy_if(recorded, std::back_inserter(portable), is_portable);
  return portable;
}

void add_flags(std::string_view command_line, Recipe& recipe) {
  constexpr std::string_view kOfTheRuntimes = "-lncptl* -lparlance* -lpopt -luuid -I*/share/parlance";
  Words words = recorded_words(command_line);
  // Parlance starts every command with these, and will again.
  const Words built_in{"-std=c++20", "-O1", "-ffp-contract=off"};
  if (const auto found = std::ranges::search(words, built_in)) {
    words.erase(found.begin(), found.end());
  }
  for (const std::string& word : words) {
    if (matches(kOfTheRuntimes, word) || word.size() < 2 || word[0] != '-' || word.find('\0') != std::string::npos) {
      continue;
    }
    const char kind = word[1];
    const bool has_value = word.size() > 2;
    if (kind == 'O' || kind == 'g' || (has_value && std::string_view("fmDU").find(kind) != std::string_view::npos) ||
        (has_value && kind == 'I' && recipe.has_embedded_code)) {
      recipe.compiler_flags.push_back(word);
    } else if (has_value && (kind == 'L' || kind == 'l' || word.starts_with("-Wl,")) && recipe.has_embedded_code) {
      recipe.linker_flags.push_back(word);
    }
  }
}

}  // namespace parlance::reproduce

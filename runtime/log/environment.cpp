#include "runtime/log/environment.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "runtime/log/lines.h"

extern "C" char** environ;  // POSIX puts it in no header

namespace parlance::log {
namespace {

constexpr std::string_view kHidden = "(hidden)";

constexpr std::string_view kLoggedPatterns =
    "OMPI_* OPAL_* PRTE_MCA_* PMIX_MCA_* PMI_RANK PMI_SIZE MPI_* MPICH_* MPIR_CVAR_* HYDRA_* I_MPI_* MV2_* MVP_* "
    "UCX_* UCC_* HCOLL_* FI_* PSM_* PSM2_* PSM3_* HFI_* MLX4_* MLX5_* IBV_* RDMAV_* NCCL_* "
    "SLURM_* PBS_* LSB_* FLUX_JOB_* OMP_* GOMP_* KMP_* HWLOC_* CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES "
    "MALLOC_* GLIBC_TUNABLES HUGETLB_* LOADEDMODULES NCPTL_* PARLANCE_* LD_* PATH";

/// Open MPI's `precondition_transports` is the key that keeps one job off another's network.
constexpr auto kSecretParts = std::to_array<std::string_view>({"SECRET",  "TOKEN",
                                                               "PASSW",   "PASSPHRASE",
                                                               "_PASS_",  "_PWD_",
                                                               "_PW_",    "_PAT_",
                                                               "KEY",     "CRED",
                                                               "JWT",     "COOKIE",
                                                               "AUTH",    "PRIVATE",
                                                               "CERT",    "SIGNATURE",
                                                               "_SIG_",   "BEARER",
                                                               "WEBHOOK", "_DSN_",
                                                               "_UUID_",  "PRECONDITION_TRANSPORTS"});

bool is_name_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; }

bool suggests_secret(std::string_view name) {
  if (name == "PWD") {
    return false;
  }
  std::string words = "_";
  for (const unsigned char c : name) {
    words += std::isalnum(c) != 0 ? static_cast<char>(std::toupper(c)) : '_';
  }
  words += '_';
  return std::ranges::any_of(kSecretParts, [&](auto part) { return words.find(part) != std::string::npos; });
}

/// Launchers pass whole lists of settings in one variable. Where a secret's value ends is unknown, so the rest goes.
std::string hide_settings(const std::string& value) {
  for (auto start = value.begin(); start != value.end();) {
    const auto end = std::find_if_not(start, value.end(), is_name_character);
    if (end == value.end()) {
      break;
    }
    if ((*end == '=' || *end == ' ' || *end == '"') && suggests_secret({start, end})) {
      return std::string(value.begin(), end + 1).append(kHidden);
    }
    start = end + 1;
  }
  return value;
}

/// `scheme://ANYTHING@host` and `user:password@host`. A password may itself contain `@`, and in a URL `/`.
std::string hide_logins(std::string value) {
  for (std::size_t at = value.rfind('@'); at != std::string::npos && at > 0; at = value.rfind('@', at - 1)) {
    const std::size_t word = value.find_last_of(" \t\n", at) + 1;
    const std::size_t scheme = value.find("://", word);
    const std::size_t start = scheme < at ? scheme + 3 : std::max(word, value.rfind('/', at) + 1);
    if (scheme < at || value.find(':', start) < at) {
      value.replace(start, at - start, kHidden);
      at = std::max<std::size_t>(start, 1);
    }
  }
  return value;
}

}  // namespace

Entries read_environment() {
  std::vector<std::string_view> settings;
  for (char** setting = environ; setting != nullptr && *setting != nullptr; ++setting) {
    settings.emplace_back(*setting);
  }
  std::ranges::sort(settings);
  Entries environment;
  for (const std::string_view setting : settings) {
    if (const std::size_t equals = setting.find('='); equals != std::string_view::npos) {
      environment.push_back({std::string(setting.substr(0, equals)), std::string(setting.substr(equals + 1))});
    }
  }
  return environment;
}

Entries filter_environment(const Entries& environment) {
  std::string all_patterns(kLoggedPatterns);
  if (const auto added = std::ranges::find(environment, "PARLANCE_LOG_ENV", &Entry::key); added != environment.end()) {
    all_patterns += " " + added->value;
  }
  const std::vector<std::string_view> pieces = split(all_patterns, " ,:;");
  const std::vector<std::string> patterns(pieces.begin(), pieces.end());

  Entries logged;
  for (const Entry& variable : environment) {
    const auto matches = [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), variable.key.c_str(), 0) == 0;
    };
    if (!variable.key.starts_with("PARLANCE_RUN_") && std::ranges::any_of(patterns, matches)) {
      logged.push_back({variable.key, suggests_secret(variable.key) ? std::string(kHidden)
                                                                    : hide_settings(hide_logins(variable.value))});
    }
  }
  return logged;
}

}  // namespace parlance::log

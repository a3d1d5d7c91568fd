#include "runtime/transport/sockets/batch_system.h"

#include <cstdlib>

#include "runtime/values/error.h"
#include "runtime/values/options.h"

namespace parlance::transport::sockets {
namespace {

std::optional<Int> number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text == nullptr || *text == '\0' ? std::nullopt : std::optional(values::parse_integer(text, variable));
}

std::optional<Address> slurm_coordinator() {
  // Below the ports that the kernel hands out. Steps that run at once have neighbouring ids, and so differ.
  constexpr Int kFirstPort = 20'000;
  constexpr std::uint64_t kPorts = 12'007;
  for (const char* variable : {"SLURM_STEP_NODELIST", "SLURM_JOB_NODELIST", "SLURM_NODELIST"}) {
    if (const char* nodes = std::getenv(variable)) {
      const auto job = static_cast<std::uint64_t>(number_in("SLURM_JOB_ID").value_or(0));
      const auto step = static_cast<std::uint64_t>(number_in("SLURM_STEP_ID").value_or(0));
      return Address{parse_address(first_host_of(nodes), variable).host,
                     kFirstPort + static_cast<Int>((job * 101 + step) % kPorts)};
    }
  }
  return std::nullopt;
}

std::optional<Allotment> allotment_in(const char* launcher, const char* rank_variable, const char* size_variable) {
  const std::optional<Int> rank = number_in(rank_variable);
  const std::optional<Int> tasks = number_in(size_variable);
  return rank && tasks ? std::optional(Allotment{launcher, *rank, *tasks}) : std::nullopt;
}

}  // namespace

std::string first_host_of(std::string_view node_list) {
  std::string host;
  for (std::size_t at = 0; at < node_list.size() && node_list[at] != ','; ++at) {
    if (node_list[at] != '[') {
      host += node_list[at];
      continue;
    }
    host += node_list.substr(at + 1, node_list.find_first_of("-,]", at) - at - 1);
    at = std::min(node_list.find(']', at), node_list.size());
  }
  return host;
}

std::optional<Allotment> find_allotment(bool is_expected) {
  // The innermost launcher comes first: mpirun often runs inside a Slurm step of another size.
  std::optional<Allotment> found = allotment_in("mpirun", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE");
  found = found ? found : allotment_in("the launcher", "PMI_RANK", "PMI_SIZE");
  std::optional<Allotment> slurm = allotment_in("srun", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS");
  if (!slurm && (is_expected || number_in("SLURM_STEP_ID"))) {
    slurm = allotment_in("srun", "SLURM_PROCID", "SLURM_NTASKS");
  }
  if (slurm && (!found || (found->rank == slurm->rank && found->tasks == slurm->tasks))) {
    found = slurm;
    found->coordinator = found->tasks > 1 ? slurm_coordinator() : std::nullopt;
  }
  return found && found->tasks > 1 ? found : std::nullopt;
}

}  // namespace parlance::transport::sockets

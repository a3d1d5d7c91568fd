#include "runtime/transport/sockets/placement.h"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "runtime/execute/negotiation.h"
#include "runtime/log/system_facts.h"
#include "runtime/values/packing.h"

namespace parlance::transport::sockets {
namespace {

/// Containers differ in name and yet share cores.
std::string machine_identity() {
  std::string identity;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> identity;
  return identity.empty() ? log::host_name() : identity;
}

}  // namespace

Placement find_placement(Control& control, const Settings& settings) {
  const std::string machine = machine_identity();
  const std::vector<int> own_cores = log::usable_cores();
  std::error_code ignored;
  const std::string network = std::filesystem::read_symlink("/proc/self/ns/net", ignored);
  std::string record = values::pack(machine, log::host_name() + " " + network + " " + settings.named_host);
  std::ranges::for_each(own_cores, [&](int core) { values::pack_into(record, core); });

  Placement placement;
  std::vector<std::vector<int>> cores_of_tasks;
  std::size_t earlier_on_same_cores = 0;
  for (const std::string& theirs : control.gather(record)) {
    const bool is_earlier = static_cast<Int>(placement.places.size()) < settings.rank;
    values::Unpacker fields(theirs);
    const std::string their_machine = fields.text();
    placement.places.push_back(their_machine + " " + fields.text());
    if (their_machine == machine) {
      std::vector<int>& cores = cores_of_tasks.emplace_back();
      while (fields.has_more()) {
        cores.push_back(static_cast<int>(fields.number()));
      }
      earlier_on_same_cores += is_earlier && cores == own_cores ? 1 : 0;
    }
  }
  placement.crowding = own_cores.empty() ? "the cores of " + log::host_name() + " cannot be counted"
                                         : execute::crowding_of(cores_of_tasks);
  if (!placement.crowding && cores_of_tasks.size() > 1 && earlier_on_same_cores < own_cores.size()) {
    placement.own_cpu = own_cores[earlier_on_same_cores];
  }
  return placement;
}

void move_to_cpu(int cpu) {
  cpu_set_t allowed;
  if (::sched_getcpu() == cpu || ::sched_getaffinity(0, sizeof(allowed), &allowed) != 0 || !CPU_ISSET(cpu, &allowed)) {
    return;
  }
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  ::sched_setaffinity(0, sizeof(only), &only);
  ::sched_setaffinity(0, sizeof(allowed), &allowed);
}

}  // namespace parlance::transport::sockets

#pragma once

// How the machine's CPUs, caches and memory are laid out. CPUs go by the operating system's numbers.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace parlance::log {

struct Cache {
  std::string name;  ///< `L1 data`, `L1 instruction`, `L2`
  std::uint64_t bytes = 0;
  std::uint64_t line_bytes = 0;
  std::vector<int> cpus;

  bool operator==(const Cache&) const = default;
};

struct NumaNode {
  int number = 0;
  std::uint64_t bytes = 0;
  std::vector<int> cpus;
};

struct Topology {
  std::string source;
  int cpu_count = 0;
  int core_count = 0;
  int socket_count = 0;
  std::vector<Cache> caches;  ///< those of one CPU, by name
  std::vector<NumaNode> nodes;
  std::string memory_policy;  ///< this process's, if known
};

/// The CPUs that this thread may run on.
[[nodiscard]] std::vector<int> allowed_cpus();

/// Both give the caches of `cpu`. Nothing if the runtime was built without hwloc, or hwloc fails.
[[nodiscard]] std::optional<Topology> topology_from_hwloc(int cpu);
/// `root` is /sys/devices/system.
[[nodiscard]] Topology topology_from_sysfs(const std::string& root, int cpu);

/// The lowest CPU number of each core that has one of `cpus`.
[[nodiscard]] std::vector<int> cores_of(const std::string& root, const std::vector<int>& cpus);

}  // namespace parlance::log

#include "runtime/log/topology.h"

#include <sched.h>

#include <algorithm>
#include <set>

#include "runtime/log/kernel_files.h"

namespace parlance::log {
namespace {

std::string cpu_folder(const std::string& root, int cpu) { return root + "/cpu/cpu" + std::to_string(cpu); }

/// The lowest CPU of each group that has one of `cpus`. Reads one file for each group, not for each CPU.
std::vector<int> group_leaders(const std::string& root, const std::vector<int>& cpus, const char* siblings_file) {
  std::set<int> seen;
  std::set<int> leaders;
  for (const int cpu : cpus) {
    if (seen.contains(cpu)) {
      continue;
    }
    const auto siblings = parse_cpu_list(read_kernel_file(cpu_folder(root, cpu) + "/topology/" + siblings_file));
    leaders.insert(siblings.empty() ? cpu : siblings.front());
    seen.insert(siblings.begin(), siblings.end());
  }
  return {leaders.begin(), leaders.end()};
}

std::vector<Cache> read_caches(const std::string& folder) {
  std::vector<Cache> caches;
  for (const std::string& index : list_folder(folder, "index")) {
    const auto read = [&](const char* name) { return read_kernel_file(folder + index + "/" + name); };
    const std::string type = read("type");
    if (const auto kibibytes = leading_number(read("size"))) {
      caches.push_back({.name = "L" + read("level") +
                                (type == "Data"          ? " data"
                                 : type == "Instruction" ? " instruction"
                                                         : ""),
                        .bytes = *kibibytes * 1024,
                        .line_bytes = leading_number(read("coherency_line_size")).value_or(0),
                        .cpus = parse_cpu_list(read("shared_cpu_list"))});
    }
  }
  std::ranges::sort(caches, {}, &Cache::name);
  return caches;
}

std::vector<NumaNode> read_nodes(const std::string& folder) {
  std::vector<NumaNode> nodes;
  for (const std::string& name : list_folder(folder, "node")) {
    if (const auto number = leading_number(std::string_view(name).substr(4))) {
      const std::string total = "Node " + std::to_string(*number) + " MemTotal";
      const auto kibibytes = leading_number(field(read_kernel_file(folder + name + "/meminfo"), total, ':'));
      nodes.push_back({.number = static_cast<int>(*number),
                       .bytes = kibibytes.value_or(0) * 1024,
                       .cpus = parse_cpu_list(read_kernel_file(folder + name + "/cpulist"))});
    }
  }
  return nodes;
}

}  // namespace

std::vector<int> allowed_cpus() {
  std::vector<int> cpus;
#ifdef __linux__
  // One cpu_set_t stops at 1,024 CPUs, and the call fails on a kernel built for more.
  std::vector<cpu_set_t> mask(16);
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  if (::sched_getaffinity(0, bytes, mask.data()) == 0) {
    for (std::size_t cpu = 0; cpu < 8 * bytes; ++cpu) {
      if (CPU_ISSET_S(cpu, bytes, mask.data())) {
        cpus.push_back(static_cast<int>(cpu));
      }
    }
  }
#endif
  return cpus;
}

std::vector<int> cores_of(const std::string& root, const std::vector<int>& cpus) {
  return group_leaders(root, cpus, "thread_siblings_list");
}

Topology topology_from_sysfs(const std::string& root, int cpu) {
  Topology topology{.source = "sysfs",
                    .caches = read_caches(cpu_folder(root, cpu) + "/cache/"),
                    .nodes = read_nodes(root + "/node/")};
  const std::vector<int> cpus = parse_cpu_list(read_kernel_file(root + "/cpu/online"));
  topology.cpu_count = static_cast<int>(cpus.size());
  // Some containers list CPUs but not their layout, and a guess would be logged as a fact.
  if (!list_folder(cpu_folder(root, cpu) + "/topology").empty()) {
    topology.core_count = static_cast<int>(cores_of(root, cpus).size());
    topology.socket_count = static_cast<int>(group_leaders(root, cpus, "core_siblings_list").size());
  }
  return topology;
}

}  // namespace parlance::log

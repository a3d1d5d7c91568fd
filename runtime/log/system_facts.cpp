#include "runtime/log/system_facts.h"

#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>
#if __has_include(<link.h>)
#include <link.h>
#endif

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <random>

#include "runtime/log/environment.h"
#include "runtime/log/kernel_files.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/log/network_facts.h"
#include "runtime/log/settings.h"
#include "runtime/log/timer_facts.h"
#include "runtime/log/topology.h"
#include "runtime/log/value_styles.h"

namespace parlance::log {
namespace {

constexpr const char* kSystemRoot = "/sys/devices/system";

/// hwloc reads dozens of files for every CPU, in each of a host's processes at once. Beyond this many CPUs that would
/// show in the start-up time, and sysfs gives the same facts, but for the memory policy, from far fewer.
constexpr long kMostCpusForHwloc = 32;

std::string real_path(const std::string& path) {
  std::error_code error;
  return std::filesystem::canonical(path, error);
}

std::string either(const std::string& first, const std::string& second) { return first.empty() ? second : first; }

std::string count_text(int total, int groups = 1) {
  return total > 0 && groups > 0 && total % groups == 0 ? std::to_string(total / groups) : "";
}

std::string user_name() {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 16384> storage;
  if (::getpwuid_r(::getuid(), &entry, storage.data(), storage.size(), &found) != 0 || found == nullptr) {
    return "UID " + std::to_string(::getuid());
  }
  // After the name come an office and telephone numbers.
  const std::string details = entry.pw_gecos == nullptr ? "" : entry.pw_gecos;
  return either(details.substr(0, details.find(',')), entry.pw_name);
}

void add_system(Entries& entries, const utsname& system) {
  const std::string kernel = std::string(system.sysname) + " " + system.release;
  std::string distribution = field(read_kernel_file("/etc/os-release"), "PRETTY_NAME", '=');
  std::erase(distribution, '"');
  const auto firmware = [](const std::string& first, const std::string& second) {
    const std::string folder = "/sys/class/dmi/id/";
    return std::string(trim(read_kernel_file(folder + first) + " " + read_kernel_file(folder + second)));
  };
  entries.insert(entries.end(), {{"Host name", host_name()},
                                 {"Operating system", either(read_kernel_file("/proc/version"), kernel)},
                                 {"OS distribution", distribution},
                                 {"Kernel", kernel},
                                 {"Computer make and model", firmware("sys_vendor", "product_name")},
                                 {"BIOS version", firmware("bios_vendor", "bios_version")}});
}

void add_processor(Entries& entries, const utsname& system, const Topology& topology, int cpu) {
  // The first CPU's part is enough, and the kernel takes its time over the others.
  const std::string info = read_kernel_file("/proc/cpuinfo", 4096);
  const auto about = [&info](const char* name) { return field(info, name, ':'); };
  const std::string scaling = std::string(kSystemRoot) + "/cpu/cpu" + std::to_string(cpu) + "/cpufreq/";
  std::uint64_t hertz = leading_number(read_kernel_file(scaling + "cpuinfo_max_freq")).value_or(0) * 1000;
  if (hertz == 0) {
    const std::string text = about("cpu MHz");
    double megahertz = 0;
    std::from_chars(text.data(), text.data() + text.size(), megahertz);
    hertz = static_cast<std::uint64_t>(std::llround(megahertz * 1e6));
  }
  entries.insert(entries.end(),
                 {{"CPU vendor", either(about("vendor_id"), about("CPU implementer"))},
                  {"CPU architecture", system.machine},
                  {"CPU model", either(about("model name"), either(about("cpu"), about("CPU part")))},
                  {"CPU flags", either(about("flags"), about("Features"))},
                  {"Hardware threads per CPU core", count_text(topology.cpu_count, topology.core_count)},
                  {"CPU cores per socket", count_text(topology.core_count, topology.socket_count)},
                  {"CPU sockets per node", count_text(topology.socket_count)},
                  {"Total CPU contexts per node", count_text(static_cast<int>(::sysconf(_SC_NPROCESSORS_ONLN)))},
                  {"CPU frequency", hertz == 0 ? "" : frequency_text(hertz)},
                  {"Cycle-counter frequency", hertz == 0 ? "" : "(assumed to be the same as the CPU frequency)"},
                  {"CPU frequency governor", either(read_kernel_file(scaling + "scaling_governor"), "none")},
                  {"CPU frequency driver", read_kernel_file(scaling + "scaling_driver")}});
  for (const Cache& cache : topology.caches) {
    entries.push_back({cache.name + " cache", size_text(cache.bytes) + ", " + std::to_string(cache.line_bytes) +
                                                  "-byte lines, for CPUs " + number_set_text(cache.cpus)});
  }
}

void add_memory(Entries& entries, const Topology& topology) {
  const long page_bytes = ::sysconf(_SC_PAGESIZE);
  const long pages = ::sysconf(_SC_PHYS_PAGES);
  entries.insert(entries.end(),
                 {{"OS page size", std::to_string(page_bytes) + " bytes"},
                  {"Physical memory", pages > 0 ? size_text(static_cast<std::uint64_t>(pages) * page_bytes) : ""},
                  {"Transparent huge pages", read_kernel_file("/sys/kernel/mm/transparent_hugepage/enabled")},
                  {"Topology source", topology.source},
                  {"NUMA nodes", count_text(static_cast<int>(topology.nodes.size()))}});
  for (const NumaNode& node : topology.nodes) {
    entries.push_back({"NUMA node " + std::to_string(node.number),
                       size_text(node.bytes) + ", CPUs " + either(number_set_text(node.cpus), "none")});
  }
}

void add_binding(Entries& entries, const Topology& topology, const std::vector<int>& cpus) {
  entries.push_back({"Thread affinity (CPU numbers)", number_set_text(cpus)});
  if (cpus.size() > 1) {
    entries.push_back({std::string(kWarningKey), "Threads can migrate among " + std::to_string(cpus.size()) +
                                                     " CPUs, which may cause performance variability."});
  }
  std::vector<int> nodes;
  for (const NumaNode& node : topology.nodes) {
    if (std::ranges::find_first_of(node.cpus, cpus) != node.cpus.end()) {
      nodes.push_back(node.number);
    }
  }
  entries.insert(entries.end(), {{"Thread affinity (cores)", number_set_text(cores_of(kSystemRoot, cpus))},
                                 {"Thread affinity (NUMA nodes)", number_set_text(nodes)},
                                 {"Memory policy", topology.memory_policy}});
}

std::string loaded_libraries() {
  std::string names;
#if __has_include(<link.h>)
  std::vector<std::string> paths;
  ::dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
        if (library->dlpi_name != nullptr && *library->dlpi_name != '\0') {
          static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        }
        return 0;
      },
      &paths);
  for (const std::string& path : paths) {
    // The real name carries the full version.
    names += (names.empty() ? "" : " ") + either(real_path(path), path);
  }
#endif
  return names;
}

void add_build(Entries& entries) {
#ifdef PARLANCE_LIBRARY_COMPILER
  entries.push_back({"Library compiler+linker", PARLANCE_LIBRARY_COMPILER});
#endif
#ifdef __VERSION__
  entries.push_back({"Library compiler version", __VERSION__});
#endif
#ifdef PARLANCE_LIBRARY_OPTIONS
  entries.push_back({"Library compiler options", PARLANCE_LIBRARY_OPTIONS});
#endif
  constexpr bool kIsUsual = sizeof(int) == 4 && sizeof(long) == sizeof(void*);
  constexpr const char* kUsualMode = sizeof(void*) == 8 ? "LP64" : "ILP32";
  entries.push_back({"Library compiler mode", kIsUsual ? kUsualMode : "nonstandard (neither ILP32 nor LP64)"});
}

void append(Entries& entries, const Entries& more) { entries.insert(entries.end(), more.begin(), more.end()); }

Topology read_topology(int cpu) {
  std::optional<Topology> topology;
  if (::sysconf(_SC_NPROCESSORS_ONLN) <= kMostCpusForHwloc) {
    topology = topology_from_hwloc(cpu);
  }
  return topology ? *topology : topology_from_sysfs(kSystemRoot, cpu);
}

}  // namespace

SystemFacts gather_system_facts() {
  const Settings settings = read_settings();
  std::error_code error;
  SystemFacts facts{.executable = real_path("/proc/self/exe"),
                    .working_directory = std::filesystem::current_path(error),
                    .user = user_name(),
                    .environment = read_environment()};
  facts.logged_environment = filter_environment(facts.environment);

  utsname system{};
  ::uname(&system);
  const std::vector<int> cpus = allowed_cpus();
  const int cpu = cpus.empty() ? 0 : cpus.front();
  const Topology topology = read_topology(cpu);
  add_system(facts.machine, system);
  add_processor(facts.machine, system, topology, cpu);
  add_memory(facts.machine, topology);
  append(facts.machine, network_facts("/sys/class"));
  add_binding(facts.machine, topology, cpus);
  add_build(facts.machine);
  facts.machine.push_back({"Dynamic libraries used", loaded_libraries()});
  append(facts.machine, timer_facts(settings.calibrate_timers));
  std::erase_if(facts.machine, [](const Entry& entry) { return entry.value.empty(); });
  return facts;
}

std::string host_name() {
  std::array<char, 257> name{};
  return ::gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "unknown";
}

std::string new_execution_id() {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::random_device entropy;
  std::string id = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
  for (char& c : id) {
    if (c == 'x' || c == 'y') {
      c = kDigits[c == 'x' ? entropy() % 16 : 8 + entropy() % 4];
    }
  }
  return id;
}

std::vector<int> usable_cores() { return cores_of(kSystemRoot, allowed_cpus()); }

}  // namespace parlance::log

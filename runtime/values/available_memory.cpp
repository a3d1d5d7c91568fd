#include "runtime/values/available_memory.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "runtime/values/arithmetic.h"

namespace parlance::values {
namespace {

/// The tightest limit of this process's control group and those above it.
Int control_group_limit() {
  Int limit = kLargestInt;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_unified = line.starts_with("0::");
    if (!is_unified && line.find(":memory:") == std::string::npos) {
      continue;
    }
    const std::string root = is_unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (std::string path = root + line.substr(line.find(':', line.find(':') + 1) + 1); path.size() >= root.size();
         path.resize(path.rfind('/'))) {
      if (Int bytes = 0; std::ifstream(path + (is_unified ? "/memory.max" : "/memory.limit_in_bytes")) >> bytes) {
        limit = std::min(limit, bytes);
      }
    }
  }
  return limit;
}

}  // namespace

Int available_memory() {
  Int bytes = ::sysconf(_SC_PHYS_PAGES) * page_size();
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word;) {
    if (Int kibibytes = 0; word == "MemAvailable:" && info >> kibibytes) {
      bytes = kibibytes * 1024;
    }
  }
  return std::min(bytes, control_group_limit());
}

}  // namespace parlance::values

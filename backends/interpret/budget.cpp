#include "backends/interpret/budget.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include "runtime/values/available_memory.h"

namespace parlance::interpret {
namespace {

std::string show(double bytes) {
  return bytes < 0x1p30 ? fmt::format("{:.0f} MiB", bytes / 0x1p20) : fmt::format("{:.1f} GiB", bytes / 0x1p30);
}

}  // namespace

Budget::Budget(Int tasks) : tasks_(tasks) {
  Int available = values::available_memory();
  if (rlimit limit{}; ::getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < static_cast<rlim_t>(available)) {
    available = static_cast<Int>(limit.rlim_cur);
  }
  // The plan and the messages in flight are weighed separately, so neither may have it all.
  spare_ = 0.75 * static_cast<double>(available - tasks * kBytesForEachTask);
  if (spare_ < 0) {
    throw TooLarge(
        fmt::format("not enough memory: {} tasks need at least {}, and {} is available, which allows at most {} tasks",
                    tasks, show(static_cast<double>(tasks * kBytesForEachTask)), show(static_cast<double>(available)),
                    available / kBytesForEachTask));
  }
}

void Budget::refuse(double bytes, const char* purpose) const {
  // What grows bit by bit is stopped as it passes the limit, so its full size is not known.
  const std::string need = bytes > 1.1 * spare_ ? show(bytes) + ", more" : "more";
  throw TooLarge(fmt::format("not enough memory for {} tasks: {} would take {} than the {} available; use fewer tasks",
                             tasks_, purpose, need, show(spare_)));
}

}  // namespace parlance::interpret

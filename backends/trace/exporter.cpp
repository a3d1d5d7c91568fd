#include "backends/trace/exporter.h"

#include "backends/api/backend.h"
#include "backends/trace/files/output.h"
#include "runtime/values/error.h"
#include "support/files.h"

namespace parlance::trace {

void Subject::protect_source(const std::filesystem::path& path) const {
  backends::protect_source({.source_path = source_path}, path);
}

void Subject::check_output(const std::filesystem::path& path) const {
  if (path.empty()) {
    throw Error("the trace's file needs a name");
  }
  if (path != kStandardOutput) {
    protect_source(path);
    support::check_writable(path);
  }
}

Time Subject::nanoseconds(Time time) const {
  constexpr Time kNanosecondsInTick = 1000;
  return is_timed ? time / interpret::kPicosecondsInNanosecond : scaled(time, kNanosecondsInTick);
}

Time scaled(Time ticks, Time nanoseconds) {
  Time product = 0;
  if (__builtin_mul_overflow(ticks, nanoseconds, &product) || product > Time{1} << 62) {
    throw Error("the trace's clock has passed 2^62 nanoseconds; use smaller latencies or shorter ticks");
  }
  return product;
}

bool is_local(EventKind kind) {
  switch (kind) {
    case EventKind::kSend:
    case EventKind::kReceive:
    case EventKind::kAwait:
    case EventKind::kSynchronize:
    case EventKind::kMulticast:
    case EventKind::kGather:
    case EventKind::kScatter:
    case EventKind::kExchange:
    case EventKind::kReduce: return false;
    default: return true;
  }
}

}  // namespace parlance::trace

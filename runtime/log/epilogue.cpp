#include "runtime/log/epilogue.h"

#include <sys/resource.h>

#include "runtime/log/clock.h"
#include "runtime/log/kernel_files.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/log/value_styles.h"

namespace parlance::log {
namespace {

Int nanoseconds(const timeval& time) { return Int{time.tv_sec} * 1'000'000'000 + Int{time.tv_usec} * 1000; }

std::string rounded_duration(Int ns) { return duration_text((ns + 500'000'000) / 1'000'000'000); }

/// The total in /proc/stat, which is far cheaper to read than /proc/interrupts on a machine with many CPUs.
std::optional<std::uint64_t> count_interrupts() {
  return leading_number(field(read_kernel_file("/proc/stat"), "intr", ' '));
}

}  // namespace

Usage read_usage() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return {.clock_ns = now_nanoseconds(),
          .user_ns = nanoseconds(usage.ru_utime),
          .system_ns = nanoseconds(usage.ru_stime),
          .major_faults = usage.ru_majflt,
          .minor_faults = usage.ru_minflt,
          .preemptions = usage.ru_nivcsw,
          .interrupts = count_interrupts()};
}

Entries usage_entries(const Usage& start) {
  const Usage now = read_usage();
  Entries entries{
      {"Log completion time", date_text(std::time(nullptr))},
      {"Elapsed time", rounded_duration(now.clock_ns - start.clock_ns)},
      {"Process CPU usage (user+system)",
       rounded_duration(now.user_ns - start.user_ns) + " + " + rounded_duration(now.system_ns - start.system_ns)},
      {"Number of page faults observed", std::to_string(now.major_faults - start.major_faults) + " major, " +
                                             std::to_string(now.minor_faults - start.minor_faults) + " minor"}};
  if (start.interrupts && now.interrupts && *now.interrupts >= *start.interrupts) {
    entries.push_back(
        {"Number of interrupts received (all CPUs)", std::to_string(*now.interrupts - *start.interrupts)});
  }
  if (const auto kibibytes = leading_number(field(read_kernel_file("/proc/self/status"), "VmHWM", ':'))) {
    entries.push_back({"Peak memory allocation", size_text(*kibibytes * 1024)});
  }
  entries.push_back({"Involuntary context switches", std::to_string(now.preemptions - start.preemptions)});
  return entries;
}

std::string epilogue_text(const std::optional<std::string>& abort_message, const Entries& entries) {
  std::string text = safe_line(kSeparator) + safe_line(abort_message ? kAborted : kExitedNormally);
  if (abort_message) {
    for (const std::string_view line : split(*abort_message, "\n")) {
      text += safe_line(std::string(kIndent).append(line));
    }
  }
  return text + key_lines(entries) + safe_line(kSeparator);
}

}  // namespace parlance::log

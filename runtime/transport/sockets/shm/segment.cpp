#include "runtime/transport/sockets/shm/segment.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <cerrno>

#include "runtime/values/error.h"

namespace parlance::transport::sockets::shm {

// The kernel counts it as a file, and would answer with SIGXFSZ.
std::size_t largest_segment() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

Descriptor make_segment(std::size_t bytes) {
  const std::string what = "get " + std::to_string(bytes) + " bytes of shared memory";
  if (bytes > largest_segment()) {
    throw Error("cannot " + what + ": the limit on the size of a file is " + std::to_string(largest_segment()) +
                "; raise it (ulimit -f) or use --transport unix");
  }
  Descriptor segment(::memfd_create("parlance-rings", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!segment.is_open() || ::fchmod(segment.get(), S_IRUSR | S_IWUSR) != 0) {
    fail_to(what);
  }
  while (::fallocate(segment.get(), 0, 0, static_cast<off_t>(bytes)) != 0) {
    if (errno != EINTR) {
      fail_to(what);
    }
  }
  if (::fcntl(segment.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    fail_to(what);
  }
  return segment;
}

Mapping map_segment(const Descriptor& segment, std::size_t offset, std::size_t bytes) {
  void* const start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, segment.get(),
                             static_cast<off_t>(offset));
  if (start == MAP_FAILED) {
    fail_to("map " + std::to_string(bytes) + " bytes of shared memory");
  }
  return {static_cast<std::byte*>(start), [bytes](std::byte* mapped) { ::munmap(mapped, bytes); }};
}

}  // namespace parlance::transport::sockets::shm

#include "backends/trace/files/scratch_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::trace {

ScratchFile::~ScratchFile() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
}

void ScratchFile::fail(const char* verb, int cause) const {
  throw Error(
      fmt::format("cannot {} the trace's temporary file in {}: {}", verb, folder_.string(), std::strerror(cause)));
}

void ScratchFile::append(std::span<const std::byte> bytes) {
  if (descriptor_ < 0) {
    std::string name = folder_ / ".parlance-XXXXXX";
    descriptor_ = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0 || ::unlink(name.c_str()) != 0) {
      fail("create", errno);
    }
  }
  if (!values::write_whole(descriptor_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) {
    fail("write", errno);
  }
  size_ += bytes.size();
}

void ScratchFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count > 0) {
      offset += static_cast<std::uint64_t>(count);
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      fail("read", count == 0 ? EIO : errno);
    }
  }
}

}  // namespace parlance::trace

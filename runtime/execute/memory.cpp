#include "runtime/execute/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::execute {
namespace {

constexpr std::size_t kCacheLineBytes = 64;

std::size_t page_bytes() { return static_cast<std::size_t>(values::page_size()); }

std::size_t round_up(std::size_t value, std::size_t multiple) { return (value + multiple - 1) / multiple * multiple; }

}  // namespace

void Memory::Unmap::operator()(std::byte* pages) const { ::munmap(pages, bytes); }

Memory::Memory(const plan::Needs& needs, Int spare_bytes) : needs_(needs), pages_(nullptr, Unmap{0}) {
  // A large buffer starts a page, as in a hand-written benchmark. A small one must not cost a page.
  std::size_t total = 0;
  const auto reserve = [&](Int bytes, std::size_t boundary) {
    const std::size_t start = round_up(total, boundary);
    total = start + static_cast<std::size_t>(std::max<Int>(bytes, 1));
    return start;
  };
  const std::size_t scratch_start = reserve(needs.scratch_bytes, page_bytes());
  const std::size_t unique_start = reserve(needs.unique_bytes, page_bytes());
  std::vector<std::size_t> starts;
  starts.reserve(needs.buffers.size());
  for (const plan::Needs::Buffer& buffer : needs.buffers) {
    starts.push_back(reserve(buffer.bytes, buffer.bytes >= values::page_size() ? page_bytes() : kCacheLineBytes));
  }

  const std::size_t mapped = total + static_cast<std::size_t>(spare_bytes);
  void* const pages = ::mmap(nullptr, mapped, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | (spare_bytes > 0 ? MAP_NORESERVE : MAP_POPULATE), -1, 0);
  if (pages == MAP_FAILED) {
    throw Error("cannot allocate " + std::to_string(mapped) + " bytes of memory for buffers: " + std::strerror(errno));
  }
  pages_ = {static_cast<std::byte*>(pages), Unmap{mapped}};
  // MAP_POPULATE is only a hint.
  for (std::size_t offset = 0; offset < total; offset += page_bytes()) {
    static_cast<volatile char*>(pages)[offset] = 0;
  }

  scratch_ = pages_.get() + scratch_start;
  unique_ = pages_.get() + unique_start;
  buffers_.reserve(starts.size());
  for (std::size_t slot = 0; slot < starts.size(); ++slot) {
    buffers_.emplace_back(pages_.get() + starts[slot], static_cast<std::size_t>(needs.buffers[slot].bytes));
  }
}

std::byte* Memory::address_of(const plan::Location& location) const {
  std::byte* start =
      location.unique ? unique_ + location.region : buffers_[static_cast<std::size_t>(location.region)].data();
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  const auto amount = static_cast<std::size_t>(location.alignment_bytes);
  if (location.alignment == Alignment::kAligned) {
    start += round_up(address, amount) - address;
  } else if (location.alignment == Alignment::kMisaligned) {
    start += round_up(address, page_bytes()) - address + amount;
  }
  return start + location.offset;
}

Bytes Memory::buffer(Int number) const {
  const plan::Needs::Buffer* found = number < 0 ? nullptr : needs_.find_buffer(number);
  return found == nullptr ? Bytes() : buffers_[static_cast<std::size_t>(found - needs_.buffers.data())];
}

}  // namespace parlance::execute

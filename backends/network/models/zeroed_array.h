#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace parlance::network {

/// An array of zeros whose pages cost nothing until they are used, since a few tasks may run on a huge machine.
template <typename Item>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size)
      : bytes_((size + 1) * sizeof(Item)),
        pages_(::mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (pages_ == MAP_FAILED) {
      throw std::bad_alloc();
    }
  }
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;
  ~ZeroedArray() { ::munmap(pages_, bytes_); }

  Item& operator[](std::size_t index) { return static_cast<Item*>(pages_)[index]; }

 private:
  std::size_t bytes_;
  void* pages_;
};

}  // namespace parlance::network

#pragma once

#include <memory>
#include <vector>

#include "runtime/execute/payload.h"
#include "runtime/plan/needs.h"

namespace parlance::execute {

/// All of a processor's buffers. Every page is zero-filled and resident before the run, and nothing ever moves.
class Memory {
 public:
  /// After the buffers come `spare_bytes` that cost nothing unless they are written. Throws Error if the memory cannot
  /// be had.
  explicit Memory(const plan::Needs& needs, Int spare_bytes = 0);

  [[nodiscard]] std::byte* address_of(const plan::Location& location) const;

  /// Null if this processor has no such buffer.
  [[nodiscard]] Bytes buffer(Int number) const;
  [[nodiscard]] const std::vector<Bytes>& buffers() const { return buffers_; }
  [[nodiscard]] std::byte* scratch() const { return scratch_; }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(std::byte* pages) const;
  };

  const plan::Needs& needs_;
  std::unique_ptr<std::byte, Unmap> pages_;
  std::vector<Bytes> buffers_;  ///< by slot
  std::byte* unique_ = nullptr;
  std::byte* scratch_ = nullptr;
};

}  // namespace parlance::execute

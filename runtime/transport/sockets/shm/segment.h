#pragma once

// Memory that processes can share. It has no name, so only a descriptor reaches it, and the kernel frees it when the
// last process that holds it ends, however that ends.

#include <cstddef>
#include <memory>

#include "runtime/transport/sockets/descriptor.h"

namespace parlance::transport::sockets::shm {

/// That this process may make.
[[nodiscard]] std::size_t largest_segment();

/// Filled with zeros. All its pages exist and its size is sealed, so no access can end in SIGBUS. Throws Error.
[[nodiscard]] Descriptor make_segment(std::size_t bytes);

/// Unmapped with its last copy.
using Mapping = std::shared_ptr<std::byte>;

/// `offset` is in whole pages. The page tables are filled now, rather than on the clock. Throws Error.
[[nodiscard]] Mapping map_segment(const Descriptor& segment, std::size_t offset, std::size_t bytes);

}  // namespace parlance::transport::sockets::shm

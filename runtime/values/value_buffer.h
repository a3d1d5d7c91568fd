#pragma once

#include <cstddef>

namespace parlance::values {

/// Where a column's values wait to be aggregated, so that logging one is a single store whatever the aggregate.
struct ValueBuffer {
  static constexpr std::size_t kCapacity = 256;

  /// False if it is full.
  bool try_add(double value) {
    if (buffered == kCapacity) [[unlikely]] {
      return false;
    }
    values[buffered++] = value;
    return true;
  }

  std::size_t buffered = 0;
  double values[kCapacity];
};

}  // namespace parlance::values

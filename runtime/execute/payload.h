#pragma once

// Verified messages. From 12 bytes up, a message is a 32-bit seed three times, then bytes that depend on the seed and
// their position. A shorter one is a fixed pattern. So it can be checked anywhere, however it was relayed.

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/values/kinds.h"

namespace parlance::execute {

using Bytes = std::span<std::byte>;

/// The loops come in two builds that give the same bytes.
enum class Instructions : std::uint8_t { kPortable, kBestAvailable };

void fill_payload(Bytes message, std::uint32_t seed, Instructions instructions = Instructions::kBestAvailable);

/// Exact, unless two copies of one bit of the seed have flipped. Changes nothing.
[[nodiscard]] Int count_bit_errors(Bytes message, Instructions instructions = Instructions::kBestAvailable);

/// Makes a receive buffer fail the check unless a message overwrites it.
void spoil_payload(Bytes message);

/// Reads every byte.
void touch_bytes(Bytes bytes);

}  // namespace parlance::execute

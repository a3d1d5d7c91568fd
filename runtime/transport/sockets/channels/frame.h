#pragma once

// What travels on a connection that needs headers: frames, each a header and, for two kinds, a payload.
//
// A receiver lends each peer credit, and a message that the credit covers is sent at once. It waits in the receiver's
// memory if it must be overtaken, so the credit bounds that memory. Any other message is offered, and its body follows
// when the receive has been posted. Credit is returned in the headers that go the other way.

#include <cstdint>

#include "runtime/values/kinds.h"

namespace parlance::transport::sockets {

enum class FrameKind : std::uint8_t {
  kMessage,
  kOffer,   ///< the size and tag of a message; offers are numbered from 1
  kAccept,  ///< its size is the number of an offer
  kBody,    ///< of the earliest accepted offer
  kCredit,  ///< nothing but the header's credit
};

/// Programs' tags are not negative.
inline constexpr std::int32_t kCollectiveTag = -1;
inline constexpr std::int32_t kAlignmentTag = -2;
inline constexpr std::int32_t kFirstStreamTag = -3;  ///< those of pending collectives go down from here

/// What each end has before anything has been lent, and the most that it can have.
inline constexpr Int kFirstCredit = 64 << 10;
inline constexpr Int kLargestCredit = 32 << 20;

/// What a task lends to all its peers together.
inline constexpr Int kCreditOfTask = 64 << 20;

/// Even an empty message takes memory.
[[nodiscard]] constexpr Int credit_for(Int size) { return size + 64; }

class Header {
 public:
  Header() = default;
  Header(FrameKind kind, Int size, std::int32_t tag, Int credit)
      : word_(static_cast<std::uint64_t>(size) | static_cast<std::uint64_t>(kind) << kSizeBits),
        tag_(tag),
        credit_(static_cast<std::uint32_t>(credit)) {
    word_ |= parity() << kParityShift;
  }

  [[nodiscard]] FrameKind kind() const { return static_cast<FrameKind>(word_ >> kSizeBits & 7); }
  [[nodiscard]] Int size() const { return static_cast<Int>(word_ & ((std::uint64_t{1} << kSizeBits) - 1)); }
  [[nodiscard]] std::int32_t tag() const { return tag_; }
  [[nodiscard]] Int credit() const { return credit_; }

  /// A flipped bit in a tag would otherwise hang the run.
  [[nodiscard]] bool is_intact() const { return parity() == 0; }

 private:
  static constexpr int kSizeBits = 45;
  static constexpr int kParityShift = 48;

  [[nodiscard]] std::uint64_t parity() const {
    constexpr std::uint64_t kSoThatZerosFail = 0x5041;
    std::uint64_t folded = word_ ^ static_cast<std::uint32_t>(tag_) ^ credit_;
    folded ^= folded >> 32;
    return (folded ^ folded >> 16 ^ kSoThatZerosFail) & 0xFFFF;
  }

  std::uint64_t word_;
  std::int32_t tag_;
  std::uint32_t credit_;
};

inline constexpr Int kHeaderBytes = sizeof(Header);
static_assert(kHeaderBytes == 16);

}  // namespace parlance::transport::sockets

#pragma once

// A stream of bytes from one process to another, through memory that both have mapped.
//
// It travels in pieces, each announced in a slot of one cache line. A short piece lies in its slot, so it costs the
// reader one miss; a longer one lies in the bulk area. A slot is stamped with its number, so nothing is ever cleared.
//
// Ordering: the writer's release of a stamp publishes the piece, and the reader's release of `taken` hands its memory
// back. Each side acquires what the other releases.

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstring>

#include "runtime/values/kinds.h"

namespace parlance::transport::sockets::shm {

inline constexpr std::uint32_t kLineBytes = 64;
inline constexpr std::uint32_t kShortBytes = kLineBytes - 2 * sizeof(std::uint32_t);

/// What different sides write is kept so far apart, since some processors have longer lines and others fetch pairs.
inline constexpr std::size_t kApart = 256;

struct alignas(kLineBytes) Slot {
  std::atomic<std::uint32_t> stamp;  ///< counts from 1
  std::uint32_t size;
  std::array<std::byte, kShortBytes> bytes;
};

/// Slots and bulk bytes since the start, modulo 2^32.
struct alignas(8) Position {
  std::uint32_t slots = 0;
  std::uint32_t bulk = 0;
};

using Flag = std::atomic<std::uint32_t>;

struct RingHead {
  alignas(kApart) std::atomic<Position> taken;
  alignas(kApart) Flag reader_sleeps;
  alignas(kApart) Flag writer_sleeps;
};

// A lock would be private to each process.
static_assert(Flag::is_always_lock_free && std::atomic<Position>::is_always_lock_free);

/// Where the parts of a ring lie in one process. Memory that is all zeros is an empty ring.
struct Ring {
  static constexpr std::uint32_t kSmallestBulk = 16 << 10;

  /// Larger than a core's own cache. Writing to a line that the reader still holds takes three times as long.
  static constexpr std::uint32_t kLargestBulk = 2 << 20;

  /// `bulk_size` is a power of two, from kSmallestBulk to kLargestBulk.
  Ring(std::byte* memory, std::uint32_t bulk_size)
      : head(reinterpret_cast<RingHead*>(memory)),
        slots(reinterpret_cast<Slot*>(memory + sizeof(RingHead))),
        bulk(memory + bytes_for(bulk_size) - bulk_size),
        slot_count(slots_for(bulk_size)),
        bulk_bytes(bulk_size) {}

  static constexpr std::uint32_t slots_for(std::uint32_t bulk_size) { return std::min(bulk_size / 512, 512U); }

  static constexpr std::size_t bytes_for(std::uint32_t bulk_size) {
    return sizeof(RingHead) + slots_for(bulk_size) * sizeof(Slot) + bulk_size;
  }

  [[nodiscard]] Slot& slot_at(Position at) const { return slots[at.slots & (slot_count - 1)]; }
  [[nodiscard]] std::uint32_t offset_of(Position at) const { return at.bulk & (bulk_bytes - 1); }

  RingHead* head;
  Slot* slots;
  std::byte* bulk;
  std::uint32_t slot_count;
  std::uint32_t bulk_bytes;
};

[[nodiscard]] constexpr std::uint32_t in_whole_lines(std::uint32_t bytes) {
  return (bytes + kLineBytes - 1) & ~(kLineBytes - 1);
}

/// From 1 to kShortBytes, as moves that may overlap. A call of memcpy would be a good part of a short message's time.
[[gnu::always_inline]] inline void copy_short(std::byte* to, const std::byte* from, std::size_t size) {
  const auto copy_both_ends = [&](std::size_t bytes) {
    std::memcpy(to, from, bytes);
    std::memcpy(to + size - bytes, from + size - bytes, bytes);
  };
  if (size < 4) {
    copy_both_ends(1);
    to[size / 2] = from[size / 2];
  } else if (size < 8) {
    copy_both_ends(4);
  } else if (size <= 16) {
    copy_both_ends(8);
  } else if (size <= 32) {
    copy_both_ends(16);
  } else {
    copy_both_ends(32);
  }
}

class RingWriter {
 public:
  explicit RingWriter(Ring ring) : ring_(ring), end_{ring.slot_count, ring.bulk_bytes} {}

  [[nodiscard]] RingHead& head() const { return *ring_.head; }

  /// Looks at the reader's line only when what it last saw there is used up.
  [[nodiscard]] bool has_room() {
    if (!knows_of_room()) [[unlikely]] {
      const Position taken = ring_.head->taken.load(std::memory_order_acquire);
      end_ = {taken.slots + ring_.slot_count, taken.bulk + ring_.bulk_bytes};
      return knows_of_room();
    }
    return true;
  }

  /// Writes one piece, and returns its size. Needs room, and a count above 0.
  Int put(const std::byte* bytes, Int count) {
    if (count <= kShortBytes) {
      put_short(bytes, count);
      return count;
    }
    // The last two limits are whole lines, so the piece stays a long one.
    const std::uint32_t size = std::min({static_cast<std::uint32_t>(std::min(count, kLongestPiece)),
                                         end_.bulk - at_.bulk, ring_.bulk_bytes - ring_.offset_of(at_)});
    std::memcpy(ring_.bulk + ring_.offset_of(at_), bytes, size);
    at_.bulk += in_whole_lines(size);
    Slot& slot = ring_.slot_at(at_);
    announce(slot, size, ++at_.slots);
    return size;
  }

  [[gnu::always_inline]] void put_short(const std::byte* bytes, Int count) {
    Slot& slot = ring_.slot_at(at_);
    const std::uint32_t stamp = ++at_.slots;
    copy_short(slot.bytes.data(), bytes, static_cast<std::size_t>(count));
    announce(slot, static_cast<std::uint32_t>(count), stamp);
  }

 private:
  /// The reader copies one piece out while the next is copied in.
  static constexpr Int kLongestPiece = 16 << 10;

  static void announce(Slot& slot, std::uint32_t size, std::uint32_t stamp) {
    slot.size = size;
    slot.stamp.store(stamp, std::memory_order_release);
  }

  [[nodiscard]] bool knows_of_room() const { return at_.slots != end_.slots && at_.bulk != end_.bulk; }

  Ring ring_;
  Position at_;
  Position end_;
};

class RingReader {
 public:
  explicit RingReader(Ring ring) : ring_(ring), next_(ring.slots) {}

  [[nodiscard]] RingHead& head() const { return *ring_.head; }
  [[nodiscard]] bool has_bytes() const { return next_->stamp.load(std::memory_order_acquire) == at_.slots + 1; }

  /// Reads from one piece, and returns how much. Needs bytes. Calls `on_room` each time that a quarter of the slots or
  /// of the bulk area has been handed back, so that a writer is not woken for every piece.
  template <typename OnRoom>
  Int take(std::byte* bytes, Int count, OnRoom on_room) {
    const std::uint32_t size = next_->size;
    const bool is_short = size <= kShortBytes;
    const std::byte* const piece = is_short ? next_->bytes.data() : ring_.bulk + ring_.offset_of(at_);
    const std::uint32_t start = read_of_piece_;
    if (count < size - start) [[unlikely]] {
      std::memcpy(bytes, piece + start, static_cast<std::size_t>(count));
      read_of_piece_ += static_cast<std::uint32_t>(count);
      return count;
    }
    std::memcpy(bytes, piece + start, size - start);
    read_of_piece_ = 0;
    hand_back(is_short ? 0 : in_whole_lines(size), on_room);
    return size - start;
  }

  /// A short cut, which is taken only if a short piece is exactly what is wanted.
  template <typename OnRoom>
  [[gnu::always_inline]] bool take_short(std::byte* bytes, Int count, OnRoom on_room) {
    if (count > kShortBytes || count != next_->size || read_of_piece_ != 0) {
      return false;
    }
    copy_short(bytes, next_->bytes.data(), static_cast<std::size_t>(count));
    hand_back(0, on_room);
    return true;
  }

 private:
  template <typename OnRoom>
  [[gnu::always_inline]] void hand_back(std::uint32_t bulk_bytes, OnRoom on_room) {
    const Position before = at_;
    const Position after{before.slots + 1, before.bulk + bulk_bytes};
    at_ = after;
    next_ = &ring_.slot_at(after);
    const bool ends_quarter = (before.slots ^ after.slots) >= ring_.slot_count / 4 ||
                              (bulk_bytes != 0 && (before.bulk ^ after.bulk) >= ring_.bulk_bytes / 4);
    ring_.head->taken.store(after, std::memory_order_release);
    if (ends_quarter) [[unlikely]] {
      on_room();
    }
  }

  Ring ring_;
  Position at_;
  const Slot* next_;
  std::uint32_t read_of_piece_ = 0;
};

}  // namespace parlance::transport::sockets::shm

#include "backends/interpret/evaluate/alike_plans.h"

#include <array>
#include <bit>
#include <span>

namespace parlance::interpret {
namespace {

/// A stencil on a 3-D torus has 27 kinds of task. A plan that has been forgotten is only stored once more.
constexpr int kRememberedBits = 10;

std::size_t hash_of(std::span<const Entry> entries) {
  std::uint64_t hash = 0;
  for (const Entry& entry : entries) {
    hash = std::rotl(hash, 7) + std::bit_cast<std::uint64_t>(entry) * 0x9E3779B97F4A7C15;
  }
  return (hash * 0x9E3779B97F4A7C15) >> (64 - kRememberedBits);
}

}  // namespace

void merge_alike_plans(Piece& piece) {
  const auto entries_of = [&](Stretch stretch) {
    return std::span(piece.entries).subspan(stretch.begin, stretch.end - stretch.begin);
  };
  std::array<Stretch, 1 << kRememberedBits> remembered{};
  std::uint32_t kept = 0;
  for (Stretch& stretch : piece.stretches) {
    const std::span<const Entry> own = entries_of(stretch);
    Stretch& alike = remembered[hash_of(own)];
    if (!std::ranges::equal(own, entries_of(alike))) {
      alike = {kept, kept + stretch.end - stretch.begin};
      if (kept != stretch.begin) {
        std::ranges::copy(own, entries_of(alike).begin());
      }
      kept = alike.end;
    }
    stretch = alike;
  }
  piece.entries.resize(kept);
  // Shrinking holds them twice for a moment.
  if (kept < piece.entries.capacity() / 2) {
    piece.entries.shrink_to_fit();
  }
}

}  // namespace parlance::interpret

#include "runtime/execute/payload.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace parlance::execute {
namespace {

using Word = std::uint32_t;

// Vectors are spelled out so that the speed does not depend on the optimization level.
using Narrow = Word __attribute__((vector_size(16)));
using Wide = Word __attribute__((vector_size(32)));

constexpr std::size_t kHeaderBytes = 3 * sizeof(Word);
constexpr Word kStride = 0x9E3779B9;
constexpr std::array<unsigned char, kHeaderBytes> kShortPattern{0xA5, 0x3C, 0x96, 0x0F, 0xD2, 0x69,
                                                                0xB4, 0x5A, 0xE1, 0x78, 0xC3, 0x1E};

/// Each step can be undone, so no two of 2^32 words in a row are equal.
template <typename Words>
[[gnu::always_inline]] inline void scramble(Words& x) {
  x ^= x >> 15;
  x *= 0x2C1B3C6D;
  x ^= x >> 13;
}

Word counter_at(Word seed, std::size_t offset) { return seed + static_cast<Word>(offset / sizeof(Word)) * kStride; }

Word word_at(Word seed, std::size_t offset) {
  if (offset < kHeaderBytes) {
    return seed;
  }
  Word word = counter_at(seed, offset);
  scramble(word);
  return word;
}

void fill_words(Bytes message, Word seed, std::size_t from, std::size_t to) {
  for (std::size_t offset = from; offset < to; offset += sizeof(Word)) {
    const Word word = word_at(seed, offset);
    std::memcpy(&message[offset], &word, std::min(sizeof(Word), to - offset));
  }
}

Int check_words(Bytes message, Word seed, std::size_t from, std::size_t to) {
  Int errors = 0;
  for (std::size_t offset = from; offset < to; offset += sizeof(Word)) {
    const Word expected = word_at(seed, offset);
    Word found = expected;
    std::memcpy(&found, &message[offset], std::min(sizeof(Word), to - offset));
    errors += found == expected ? 0 : std::popcount(found ^ expected);
  }
  return errors;
}

/// Vector loops start here, which keeps them on the cache lines of an aligned message.
constexpr std::size_t kBodyStart = sizeof(Wide);

template <typename Vector>
[[gnu::always_inline]] inline void start_counters(Vector& counters, Word seed) {
  for (std::size_t lane = 0; lane < sizeof(Vector) / sizeof(Word); ++lane) {
    counters[lane] = counter_at(seed, kBodyStart + lane * sizeof(Word));
  }
}

template <typename Vector>
[[gnu::always_inline]] inline void fill_body(std::byte* message, Word seed, std::size_t end) {
  Vector counters{};
  start_counters(counters, seed);
#pragma GCC unroll 4
  for (std::size_t offset = kBodyStart; offset < end; offset += sizeof(Vector)) {
    Vector words = counters;
    scramble(words);
    std::memcpy(message + offset, &words, sizeof(Vector));
    counters += counter_at(0, sizeof(Vector));
  }
}

/// Compares a stretch at a time, and counts bits only in one that differs.
template <typename Vector>
[[gnu::always_inline]] inline Int check_body(Bytes message, Word seed, std::size_t end) {
  constexpr std::size_t kStretchBytes = 4096;
  Int errors = 0;
  Vector counters{};
  start_counters(counters, seed);
  for (std::size_t start = kBodyStart; start < end; start += kStretchBytes) {
    const std::size_t stop = std::min(end, start + kStretchBytes);
    Vector differences{};
#pragma GCC unroll 4
    for (std::size_t offset = start; offset < stop; offset += sizeof(Vector)) {
      Vector expected = counters;
      scramble(expected);
      Vector found;
      std::memcpy(&found, message.data() + offset, sizeof(Vector));
      differences |= found ^ expected;
      counters += counter_at(0, sizeof(Vector));
    }
    Word any = 0;
    for (std::size_t lane = 0; lane < sizeof(Vector) / sizeof(Word); ++lane) {
      any |= differences[lane];
    }
    errors += any == 0 ? 0 : check_words(message, seed, start, stop);
  }
  return errors;
}

#if defined(__x86_64__)
#define PARLANCE_WIDE_TARGET [[gnu::target("avx2")]]
bool has_wide_vectors() { return __builtin_cpu_supports("avx2") != 0; }
#else
#define PARLANCE_WIDE_TARGET
bool has_wide_vectors() { return false; }
#endif

PARLANCE_WIDE_TARGET void fill_wide(std::byte* message, Word seed, std::size_t end) {
  fill_body<Wide>(message, seed, end);
}

PARLANCE_WIDE_TARGET Int check_wide(Bytes message, Word seed, std::size_t end) {
  return check_body<Wide>(message, seed, end);
}

bool uses_wide(Instructions instructions) { return instructions == Instructions::kBestAvailable && has_wide_vectors(); }

std::size_t body_end(Bytes message) { return std::max(kBodyStart, message.size() / sizeof(Wide) * sizeof(Wide)); }

}  // namespace

void fill_payload(Bytes message, std::uint32_t seed, Instructions instructions) {
  if (message.size() < kHeaderBytes) {
    std::ranges::copy(std::as_bytes(std::span(kShortPattern)).first(message.size()), message.begin());
    return;
  }
  fill_words(message, seed, 0, std::min(kBodyStart, message.size()));
  if (uses_wide(instructions)) {
    fill_wide(message.data(), seed, body_end(message));
  } else {
    fill_body<Narrow>(message.data(), seed, body_end(message));
  }
  fill_words(message, seed, body_end(message), message.size());
}

Int count_bit_errors(Bytes message, Instructions instructions) {
  if (message.size() < kHeaderBytes) {
    Int errors = 0;
    for (std::size_t i = 0; i < message.size(); ++i) {
      errors += std::popcount(std::to_integer<unsigned>(message[i]) ^ kShortPattern[i]);
    }
    return errors;
  }
  std::array<Word, 3> copies{};
  std::memcpy(copies.data(), message.data(), kHeaderBytes);
  const Word seed = (copies[0] & copies[1]) | (copies[0] & copies[2]) | (copies[1] & copies[2]);
  const std::size_t end = body_end(message);
  return check_words(message, seed, 0, std::min(kBodyStart, message.size())) +
         (uses_wide(instructions) ? check_wide(message, seed, end) : check_body<Narrow>(message, seed, end)) +
         check_words(message, seed, end, message.size());
}

void spoil_payload(Bytes message) {
  if (message.size() < kHeaderBytes) {
    for (std::size_t i = 0; i < message.size(); ++i) {
      message[i] = ~std::byte{kShortPattern[i]};
    }
    return;
  }
  // Two copies disagree in every bit, whatever the majority is.
  constexpr std::array<Word, 3> kDisagreeing{0, ~Word{0}, 0x55555555};
  std::memcpy(message.data(), kDisagreeing.data(), kHeaderBytes);
}

void touch_bytes(Bytes bytes) {
  Narrow seen{};
  std::size_t offset = 0;
#pragma GCC unroll 8
  for (; offset + sizeof(Narrow) <= bytes.size(); offset += sizeof(Narrow)) {
    Narrow words;
    std::memcpy(&words, bytes.data() + offset, sizeof(Narrow));
    seen ^= words;
  }
  for (; offset < bytes.size(); ++offset) {
    seen[0] ^= std::to_integer<Word>(bytes[offset]);
  }
  // The compiler must believe that the result is wanted.
  asm volatile("" : : "r"(seen[0] ^ seen[1] ^ seen[2] ^ seen[3]) : "memory");
}

}  // namespace parlance::execute

#include "runtime/transport/sockets/hmac.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace parlance::transport::sockets {
namespace {

constexpr std::size_t kBlockBytes = 64;
using State = std::array<std::uint32_t, 8>;

/// The standard's constants: the first 32 bits after the point of a root of each of the first primes.
template <std::size_t kCount>
constexpr std::array<std::uint32_t, kCount> fractions_of_roots(int degree) {
  std::array<std::uint32_t, kCount> fractions{};
  std::uint32_t prime = 1;
  for (std::uint32_t& fraction : fractions) {
    for (std::uint32_t divisor = 0; divisor != prime;) {
      for (++prime, divisor = 2; prime % divisor != 0; ++divisor) {
      }
    }
    __uint128_t root = 0;
    for (int bit = 35; bit >= 0; --bit) {
      const __uint128_t guess = root | __uint128_t{1} << bit;
      root = guess * guess * (degree == 3 ? guess : 1) <= __uint128_t{prime} << (32 * degree) ? guess : root;
    }
    fraction = static_cast<std::uint32_t>(root);
  }
  return fractions;
}

constexpr State kInitialState = fractions_of_roots<8>(2);
constexpr auto kRoundConstants = fractions_of_roots<64>(3);

void absorb(State& state, std::string_view block) {
  using std::rotr;
  std::array<std::uint32_t, 64> words{};
  for (std::size_t i = 0; i < kBlockBytes; ++i) {
    words[i / 4] = words[i / 4] << 8 | static_cast<unsigned char>(block[i]);
  }
  for (std::size_t i = 16; i < words.size(); ++i) {
    const std::uint32_t early = words[i - 15];
    const std::uint32_t late = words[i - 2];
    words[i] = words[i - 16] + (rotr(early, 7) ^ rotr(early, 18) ^ early >> 3) + words[i - 7] +
               (rotr(late, 17) ^ rotr(late, 19) ^ late >> 10);
  }
  State mixed = state;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto [a, b, c, d, e, f, g, h] = mixed;
    const std::uint32_t first =
        h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + kRoundConstants[i] + words[i];
    const std::uint32_t second = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    mixed = {first + second, a, b, c, d + first, e, f, g};
  }
  std::ranges::transform(state, mixed, state.begin(), std::plus());
}

void append_big_endian(std::string& bytes, std::uint64_t number, int count) {
  while (count-- > 0) {
    bytes += static_cast<char>(number >> (8 * count));
  }
}

}  // namespace

std::string sha256(std::string_view bytes) {
  std::string padded = std::string(bytes) + '\x80';
  padded.resize((padded.size() + 8 + kBlockBytes - 1) / kBlockBytes * kBlockBytes - 8);
  append_big_endian(padded, 8 * bytes.size(), 8);
  State state = kInitialState;
  for (std::size_t start = 0; start < padded.size(); start += kBlockBytes) {
    absorb(state, std::string_view(padded).substr(start));
  }
  std::string digest;
  for (const std::uint32_t word : state) {
    append_big_endian(digest, word, 4);
  }
  return digest;
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  const auto masked_key = [&](char mask) {
    std::string block = key.size() > kBlockBytes ? sha256(key) : std::string(key);
    block.resize(kBlockBytes);
    std::ranges::for_each(block, [&](char& c) { c = static_cast<char>(c ^ mask); });
    return block;
  };
  return sha256(masked_key(0x5C) + sha256(masked_key(0x36).append(bytes)));
}

}  // namespace parlance::transport::sockets

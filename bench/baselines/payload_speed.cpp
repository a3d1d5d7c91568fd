// Prints the speed of filling and of checking 1 MiB as fractions of memcpy's: the best instructions, then the portable.

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <vector>

#include "runtime/execute/payload.h"
#include "runtime/log/clock.h"

namespace {

using parlance::execute::Instructions;

constexpr std::size_t kBytes = std::size_t{1} << 20;

alignas(4096) std::array<std::byte, kBytes> source;
alignas(4096) std::array<std::byte, kBytes> copy;

template <typename Work>
double nanoseconds_for(Work work) {
  constexpr int kTimes = 50;
  const parlance::Int start = parlance::log::now_nanoseconds();
  for (int i = 0; i < kTimes; ++i) {
    work();
    asm volatile("" : : "r"(source.data()), "r"(copy.data()) : "memory");
  }
  return static_cast<double>(parlance::log::now_nanoseconds() - start);
}

template <typename Work>
double against_memcpy(Work work) {
  constexpr std::size_t kPairs = 51;
  std::vector<double> ratios;
  for (std::size_t pair = 0; pair < kPairs; ++pair) {
    const double baseline = nanoseconds_for([] { std::memcpy(copy.data(), source.data(), kBytes); });
    ratios.push_back(baseline / nanoseconds_for(work));
  }
  std::ranges::sort(ratios);
  return ratios[kPairs / 2];
}

}  // namespace

int main() {
  parlance::Int errors = 0;
  for (const Instructions instructions : {Instructions::kBestAvailable, Instructions::kPortable}) {
    std::printf("%.3f ", against_memcpy([&] { parlance::execute::fill_payload(source, 1, instructions); }));
    std::printf("%.3f ", against_memcpy([&] { errors += parlance::execute::count_bit_errors(source, instructions); }));
  }
  std::puts("");
  return errors == 0 ? 0 : 1;
}

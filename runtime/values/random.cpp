#include "runtime/values/random.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <string>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::values {
namespace {

[[noreturn]] void empty_interval(const std::string& low, const std::string& high) {
  throw Error("RANDOM_UNIFORM needs a lower bound below its upper bound, but was given " + low + " and " + high);
}

}  // namespace

Int fresh_seed() { return std::max<Int>(1, std::random_device()() >> 1); }

RandomStream::RandomStream(Int seed, Purpose purpose, Int processor)
    : key_(mix(mix(mix(static_cast<std::uint64_t>(seed)) + static_cast<std::uint64_t>(purpose) + 1) +
               static_cast<std::uint64_t>(purpose == Purpose::kShared ? 0 : processor))) {}

std::uint64_t RandomStream::below(std::uint64_t count) {
  // Multiply and keep the high half, rejecting the few draws that would favour some results.
  auto product = static_cast<unsigned __int128>(next()) * count;
  if (static_cast<std::uint64_t>(product) < count) {
    const std::uint64_t unfair = -count % count;
    while (static_cast<std::uint64_t>(product) < unfair) {
      product = static_cast<unsigned __int128>(next()) * count;
    }
  }
  return static_cast<std::uint64_t>(product >> 64);
}

double RandomStream::fraction() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

Int RandomStream::task(Int num_tasks, Int low, Int high, Int excluded) {
  low = std::max<Int>(low, 0);
  high = std::min(high, num_tasks - 1);
  const bool has_gap = low <= excluded && excluded <= high;
  if (low > high || (has_gap && low == high)) {
    return -1;
  }
  const Int drawn = uniform(low, has_gap ? high : high + 1);
  return has_gap && drawn >= excluded ? drawn + 1 : drawn;
}

Int RandomStream::uniform(Int low, Int high) {
  if (low >= high) {
    empty_interval(std::to_string(low), std::to_string(high));
  }
  const auto start = static_cast<std::uint64_t>(low);
  return static_cast<Int>(start + below(static_cast<std::uint64_t>(high) - start));
}

Int RandomStream::gaussian(Int mean, Int deviation) {
  const double spread = real_gaussian(0, static_cast<double>(deviation));
  // The sum is truncated in integers, since a double would lose the low digits of a large mean.
  const Int lower = add(mean, truncated(std::floor(spread)));
  return lower < 0 && spread != std::floor(spread) ? lower + 1 : lower;
}

Int RandomStream::poisson(Int mean) { return truncated(real_poisson(static_cast<double>(mean))); }

Int RandomStream::pareto(Int shape, Int low) { return pareto(shape, low, low); }

Int RandomStream::pareto(Int shape, Int low, Int high) {
  // Only a lower bound within a hair of 2^63 can fail this often.
  constexpr int kAttempts = 100000;
  double drawn = 0;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    drawn = real_pareto(static_cast<double>(shape), static_cast<double>(low), static_cast<double>(high));
    if (drawn < 0x1p63) {
      break;
    }
  }
  return std::clamp(rounded(drawn), low, low == high ? kLargestInt : high);
}

double RandomStream::real_uniform(double low, double high) {
  if (real::finite(low, "RANDOM_UNIFORM") >= real::finite(high, "RANDOM_UNIFORM")) {
    empty_interval(format_number(low), format_number(high));
  }
  return std::min(std::lerp(low, high, fraction()), std::nextafter(high, low));
}

double RandomStream::real_gaussian(double mean, double deviation) {
  const double radius = std::sqrt(-2 * std::log(fraction()));
  const double normal = radius * std::cos(2 * std::numbers::pi * fraction());
  return real::finite(mean, "RANDOM_GAUSSIAN") + real::finite(deviation, "RANDOM_GAUSSIAN") * normal;
}

double RandomStream::real_poisson(double mean) {
  if (real::finite(mean, "RANDOM_POISSON") < 0) {
    throw Error("RANDOM_POISSON needs a mean that is not negative, but was given " + format_number(mean));
  }
  mean = static_cast<double>(truncated(mean));
  if (mean >= 1e10) {
    // The rejection test loses its precision here, where the two distributions can no longer be told apart.
    return std::round(real_gaussian(mean, std::sqrt(mean)));
  }
  if (mean >= 10) {
    return poisson_by_rejection(mean);
  }
  const double threshold = std::exp(-mean);
  double events = 0;
  double product = fraction();
  while (product > threshold) {
    product *= fraction();
    ++events;
  }
  return events;
}

// Hörmann's transformed rejection (1993); the constants are his.
double RandomStream::poisson_by_rejection(double mean) {
  const double b = 0.931 + 2.53 * std::sqrt(mean);
  const double a = -0.059 + 0.02483 * b;
  const double scale = 1.1239 + 1.1328 / (b - 3.4);
  while (true) {
    const double u = fraction() - 0.5;
    const double v = fraction();
    const double margin = 0.5 - std::fabs(u);
    const double k = std::floor((2 * a / margin + b) * u + mean + 0.43);
    if (k >= 0 && std::log(v * scale / (a / (margin * margin) + b)) <= k * std::log(mean) - mean - std::lgamma(k + 1)) {
      return k;
    }
  }
}

double RandomStream::real_pareto(double shape, double low) { return real_pareto(shape, low, low); }

double RandomStream::real_pareto(double shape, double low, double high) {
  for (const double argument : {shape, low, high}) {
    real::finite(argument, "RANDOM_PARETO");
  }
  if (shape <= 0 || low <= 0) {
    throw Error("RANDOM_PARETO needs a positive shape and lower bound, but was given " + format_number(shape) +
                " and " + format_number(low));
  }
  if (low > high) {
    throw Error("RANDOM_PARETO's lower bound, " + format_number(low) + ", is above its upper bound, " +
                format_number(high));
  }
  if (low == high) {
    return low / std::pow(fraction(), 1 / shape);
  }
  // Scaled by the lower bound, so that a large shape does not underflow.
  const double tail = 1 - fraction() * (1 - std::pow(low / high, shape));
  return std::clamp(low * std::pow(tail, -1 / shape), low, high);
}

}  // namespace parlance::values

#include "runtime/log/until.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "runtime/log/layout.h"
#include "runtime/values/text.h"

namespace parlance::log {
namespace {

using std::to_string;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double uncertainty_of(Vote vote) { return std::bit_cast<double>(-vote); }

}  // namespace

// The interval misses if fewer than r values fall on one side of the median, and that number is binomial.
std::size_t median_interval_rank(std::size_t count) {
  // In proportion to the chance of count/2 values below the median, of one fewer, and so on while it matters.
  std::vector<long double> weights{1};
  for (std::size_t below = count / 2; below > 0 && weights.back() > 1e-30L; --below) {
    weights.push_back(weights.back() * static_cast<long double>(below) / static_cast<long double>(count - below + 1));
  }
  const long double total = 2 * std::accumulate(weights.rbegin(), weights.rend(), 0.0L) - (count % 2 == 0 ? 1 : 0);
  std::size_t rank = count / 2 + 1 - weights.size();
  for (long double tail = weights.back(); 40 * tail <= total; tail += weights.back()) {
    weights.pop_back();
    ++rank;
  }
  return rank;
}

double median_uncertainty(std::vector<double> values) {
  const std::size_t count = values.size();
  const std::size_t rank = median_interval_rank(count);
  if (rank == 0 || std::ranges::any_of(values, [](double value) { return std::isnan(value); })) {
    return kInfinity;
  }
  // Asked in ascending order, each search needs only what lies above the last.
  auto unsorted = values.begin();
  const auto sorted = [&](std::size_t index) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(index);
    std::nth_element(unsorted, place, values.end());
    unsorted = place;
    return *place;
  };
  const double low = sorted(rank - 1);
  const double lower_middle = sorted((count - 1) / 2);
  const double median = std::midpoint(lower_middle, sorted(count / 2));
  const double high = sorted(count - rank);
  if (!std::isfinite(median)) {
    return kInfinity;
  }
  return low == high ? 0 : 100 * std::max(median - low, high - median) / std::abs(median);
}

// Doubles that are not negative are in the order of their bits.
Vote vote_on(std::vector<double> values) {
  return values.empty() ? kAbstention : -std::bit_cast<Int>(median_uncertainty(std::move(values)));
}

Int next_test(Int iterations_done, Int limit) {
  constexpr Int kFirstTest = 32;
  if (iterations_done < kFirstTest) {
    return std::clamp<Int>(limit, 0, kFirstTest);
  }
  return iterations_done > limit / 2 ? limit : 2 * iterations_done;
}

bool ends_loop(Vote least, double percent) { return least == kAbstention || uncertainty_of(least) <= percent; }

void UntilLoops::note(const UntilEnd& end) {
  UntilLoop& loop = loops_[end.site];
  if (loop.runs++ == 0) {
    loop.heading = end.heading;
    loop.line = end.position.line;
    loop.column = end.position.column;
  }
  UntilRun run{.number = loop.runs, .iterations = end.iterations, .percent = end.percent};
  if (end.least != kAbstention) {
    run.uncertainty = uncertainty_of(end.least);
    run.met = ends_loop(end.least, end.percent);
  }
  loop.runs_met += run.met ? 1 : 0;
  loop.iterations += run.iterations;
  if (std::ssize(loop.listed) < (run.met ? 1 : 2) * UntilLoop::kListedRuns) {
    loop.listed.push_back(run);
  }
}

std::vector<UntilLoop> UntilLoops::all() const {
  std::vector<UntilLoop> loops;
  loops.reserve(loops_.size());
  for (const auto& [site, loop] : loops_) {
    loops.push_back(loop);
  }
  return loops;
}

std::string run_text(const UntilRun& run) {
  return to_string(run.iterations) + (run.iterations == 1 ? " iteration; " : " iterations; ") +
         (run.met ? "bound met" : "bound not met") + "; wanted " + values::format_number(run.percent) + " percent; " +
         (run.uncertainty ? "known to " + values::format_number(*run.uncertainty) + " percent" : "nothing was logged");
}

Entries UntilLoops::entries() const {
  Entries entries;
  Int number = 0;
  for (const auto& [site, loop] : loops_) {
    const std::string key = std::string(kUntilKey) + to_string(++number);
    entries.push_back({key, loop.heading});
    entries.push_back(
        {key + std::string(kPositionSuffix), "line " + to_string(loop.line) + ", column " + to_string(loop.column)});
    entries.push_back({key + std::string(kTotalSuffix), to_string(loop.iterations) + " iterations; " +
                                                            to_string(loop.runs_met) + " of " + to_string(loop.runs) +
                                                            " runs reached the precision"});
    for (const UntilRun& run : loop.listed) {
      entries.push_back({key + std::string(kRunSuffix) + to_string(run.number), run_text(run)});
    }
  }
  return entries;
}

}  // namespace parlance::log

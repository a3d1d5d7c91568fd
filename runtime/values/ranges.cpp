#include "runtime/values/ranges.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <string>

#include "runtime/values/arithmetic.h"
#include "runtime/values/available_memory.h"
#include "runtime/values/error.h"

namespace parlance::values {
namespace {

using Wide = __int128;
using Terms = std::span<const Int>;

bool fits(Wide value) { return value >= kSmallestInt && value <= kLargestInt; }

Terms leading(Terms terms_and_bound) { return terms_and_bound.first(terms_and_bound.size() - 1); }

template <typename Test>
bool each_pair(Terms terms, Test test) {
  return std::ranges::adjacent_find(terms, [&](Int a, Int b) { return !test(Wide{a}, Wide{b}); }) == terms.end();
}

std::string show(Terms terms_and_bound) {
  std::string text = "{";
  for (const Int term : leading(terms_and_bound)) {
    text += std::to_string(term) + ", ";
  }
  return text + "..., " + std::to_string(terms_and_bound.back()) + "}";
}

/// The factor between neighbours: of each over the one before when rising, of the one before over each when falling.
std::optional<Int> whole_ratio(Terms terms) {
  if (std::ranges::find(terms, 0) != terms.end() || terms[0] == terms[1]) {
    return std::nullopt;
  }
  const bool rising = terms[0] < terms[1];
  const Wide ratio = rising ? Wide{terms[1]} / terms[0] : Wide{terms[0]} / terms[1];
  if (fits(ratio) && each_pair(terms, [&](Wide a, Wide b) { return rising ? a * ratio == b : a == b * ratio; })) {
    return static_cast<Int>(ratio);
  }
  return std::nullopt;
}

/// The kernel grants more memory than it has, and kills the process that uses it.
void require_room_to_double(std::size_t runs) {
  const auto bytes = static_cast<Int>(2 * runs * sizeof(Ranges::Run));
  if (const Int available = available_memory(); bytes > available) {
    throw Error("not enough memory: the values of a comprehension need " + std::to_string(bytes) + " more bytes, and " +
                std::to_string(available) + " are available");
  }
}

}  // namespace

bool Ranges::Runs::next(Run& run) {
  for (; index_ < ranges_->runs_.size(); ++index_) {
    const Run& stored = ranges_->runs_[index_];
    if (stored.count != 0) {
      run = stored;
      ++index_;
      return true;
    }
    const Ratio& rule = ranges_->ratios_[static_cast<std::size_t>(stored.first)];
    position_ = in_ratio_ ? position_ * rule.ratio : rule.first;
    const double value = std::round(position_);
    const bool is_past = (rule.rising ? value > rule.bound : value < rule.bound) || value < -0x1p63 || value >= 0x1p63;
    in_ratio_ = !is_past && !(in_ratio_ && value == previous_);
    if (in_ratio_) {
      previous_ = value;
      run = {static_cast<Int>(value), 0, 1};
      return true;
    }
  }
  return false;
}

Ranges::Ranges() = default;
Ranges::Ranges(const Ranges& other) = default;
Ranges& Ranges::operator=(const Ranges& other) = default;
Ranges::~Ranges() = default;

void Ranges::clear() {
  runs_.clear();
  ratios_.clear();
}

void Ranges::add(Int value) {
  // Evenly spaced values share a run, which keeps most comprehensions small.
  if (!runs_.empty() && runs_.back().count != 0) {
    Run& last = runs_.back();
    const Wide distance = Wide{value} - last.first;
    if (last.count == 1 && fits(distance)) {
      last.step = static_cast<Int>(distance);
    }
    if (distance == Wide{last.step} * last.count && last.count != UINT64_MAX) {
      ++last.count;
      return;
    }
  }
  constexpr std::size_t kManyRuns = 1 << 20;
  if (runs_.size() >= kManyRuns && std::has_single_bit(runs_.size())) [[unlikely]] {
    require_room_to_double(runs_.size());
  }
  runs_.push_back({value, 0, 1});
}

void Ranges::add(std::initializer_list<Int> values) {
  for (const Int value : values) {
    add(value);
  }
}

void Ranges::add_arithmetic(Int first, Int second, Int bound) {
  const Wide step = Wide{second} - first;
  if (step == 0) {
    add(first);
    return;
  }
  if (step > 0 ? first > bound : first < bound) {
    return;
  }
  const Wide count = (Wide{bound} - first) / step + 1;
  if (fits(step) && count <= UINT64_MAX) {
    runs_.push_back({first, static_cast<Int>(step), static_cast<std::uint64_t>(count)});
    return;
  }
  // A step that spans most of 64 bits has at most two values; a count of 2^64 fits once the first is apart.
  add(first);
  if (count > 1) {
    runs_.push_back({second, fits(step) ? static_cast<Int>(step) : 0, static_cast<std::uint64_t>(count - 1)});
  }
}

void Ranges::add_by_whole_ratio(Terms terms_and_bound, Int ratio) {
  const bool rising = terms_and_bound[0] < terms_and_bound[1];
  const Int bound = terms_and_bound.back();
  int produced = 0;
  for (Wide value = terms_and_bound[0]; fits(value) && (rising ? value <= bound : value >= bound);
       value = rising ? value * ratio : value / ratio) {
    if (ratio == -1 && ++produced > 2) {
      throw Error("the range " + show(terms_and_bound) + " only changes its sign, and never reaches its bound");
    }
    add(static_cast<Int>(value));
    if (value == 0) {
      break;
    }
  }
}

void Ranges::add_by_truncating_division(Terms terms_and_bound) {
  const Terms terms = leading(terms_and_bound);
  Int divisor = terms[0] > terms[1] && terms[1] > 0 ? kLargestInt : 0;
  for (std::size_t i = 1; i < terms.size(); ++i) {
    if (terms[i] > 0) {
      divisor = std::min(divisor, terms[i - 1] / terms[i]);
    }
  }
  if (divisor < 2 || !each_pair(terms, [&](Wide a, Wide b) { return a / divisor == b; })) {
    throw Error("the range " + show(terms_and_bound) +
                " has no pattern: its first terms have neither a constant difference nor a constant ratio");
  }
  add_by_whole_ratio(terms_and_bound, divisor);
}

bool Ranges::add_progression(Terms terms_and_bound) {
  const Terms terms = leading(terms_and_bound);
  const Int bound = terms_and_bound.back();
  if (terms.size() == 1) {
    add_arithmetic(terms[0], bound == terms[0] ? bound : terms[0] + (bound < terms[0] ? -1 : 1), bound);
  } else if (each_pair(terms, [&](Wide a, Wide b) { return b - a == Wide{terms[1]} - terms[0]; })) {
    add_arithmetic(terms[0], terms[1], bound);
  } else if (const auto ratio = whole_ratio(terms)) {
    add_by_whole_ratio(terms_and_bound, *ratio);
  } else if (std::ranges::find(leading(terms), 0) != leading(terms).end()) {
    add_by_truncating_division(terms_and_bound);
  } else {
    unsettled_.clear();
    for (const Int term : terms_and_bound) {
      unsettled_.push_back(term);
    }
    return false;
  }
  return true;
}

void Ranges::settle(std::span<const double> terms_and_bound) {
  const Terms integers(unsettled_.begin(), unsettled_.end());
  const std::size_t steps = terms_and_bound.size() - 2;
  double ratio = 0;
  for (std::size_t i = 0; i < steps; ++i) {
    ratio += terms_and_bound[i + 1] / terms_and_bound[i];
  }
  ratio /= static_cast<double>(steps);
  bool matches = std::isfinite(ratio) && ratio > 0;
  for (std::size_t i = 0; matches && i < steps; ++i) {
    matches = std::round(terms_and_bound[i] * ratio) == static_cast<double>(integers[i + 1]);
  }
  if (!matches) {
    add_by_truncating_division(integers);
    return;
  }
  runs_.push_back({static_cast<Int>(ratios_.size()), 0, 0});
  ratios_.push_back({terms_and_bound[0], ratio, std::round(terms_and_bound.back()), integers[0] < integers[1]});
}

bool Ranges::add_progression(std::initializer_list<Int> terms_and_bound) {
  return add_progression(Terms(terms_and_bound.begin(), terms_and_bound.size()));
}

void Ranges::settle(std::initializer_list<double> terms_and_bound) {
  settle(std::span(terms_and_bound.begin(), terms_and_bound.size()));
}

bool Ranges::contains(Int value) const {
  Run run{};
  for (Runs runs(*this); runs.next(run);) {
    const Wide distance = Wide{value} - run.first;
    if (distance == 0) {
      return true;
    }
    if (run.step != 0 && (distance > 0) == (run.step > 0) && distance % run.step == 0 &&
        distance / run.step < run.count) {
      return true;
    }
  }
  return false;
}

Int Ranges::size() const {
  Wide total = 0;
  Run run{};
  for (Runs runs(*this); runs.next(run);) {
    total += run.count;
  }
  return static_cast<Int>(std::min<Wide>(total, kLargestInt));
}

}  // namespace parlance::values

#pragma once

#include <initializer_list>
#include <span>

#include "runtime/values/kinds.h"
#include "runtime/values/small_list.h"

namespace parlance::values {

/// The values of a list of ranges, in order. Progressions are kept as rules, however long they are.
class Ranges {
 public:
  /// `count` values from `first`, `step` apart.
  struct Run {
    Int first;
    Int step;
    std::uint64_t count;
  };

  /// Walks the values a run at a time.
  class Runs {
   public:
    explicit Runs(const Ranges& ranges) : ranges_(&ranges) {}
    bool next(Run& run);

   private:
    const Ranges* ranges_;
    std::size_t index_ = 0;
    bool in_ratio_ = false;
    double position_ = 0;
    double previous_ = 0;
  };

  struct End {};

  class Iterator {
   public:
    explicit Iterator(const Ranges& ranges) : runs_(ranges) { runs_.next(run_); }
    Int operator*() const { return run_.first; }
    bool operator!=(End /*end*/) const { return run_.count != 0; }
    void operator++() {
      if (--run_.count != 0) {
        run_.first += run_.step;
      } else {
        runs_.next(run_);
      }
    }

   private:
    Runs runs_;
    Run run_{};
  };

  // Out of line, so that emitted programs do not compile them at each use.
  Ranges();
  Ranges(const Ranges& other);
  Ranges& operator=(const Ranges& other);
  ~Ranges();

  void add(Int value);
  void add(std::initializer_list<Int> values);

  /// Adds `{terms, ..., bound}`. Returns false if the integers do not settle the pattern: the caller must then compute
  /// the same expressions in floating-point context and call `settle`. Throws Error if there is no pattern.
  bool add_progression(std::span<const Int> terms_and_bound);
  bool add_progression(std::initializer_list<Int> terms_and_bound);
  void settle(std::span<const double> terms_and_bound);
  void settle(std::initializer_list<double> terms_and_bound);

  void clear();
  [[nodiscard]] bool contains(Int value) const;

  /// The number of values, or the largest Int if there are more.
  [[nodiscard]] Int size() const;

  [[nodiscard]] Iterator begin() const { return Iterator(*this); }
  [[nodiscard]] End end() const { return {}; }

 private:
  /// A progression with a fractional ratio, which has to be walked.
  struct Ratio {
    double first;
    double ratio;
    double bound;
    bool rising;
  };

  void add_arithmetic(Int first, Int second, Int bound);
  void add_by_whole_ratio(std::span<const Int> terms_and_bound, Int ratio);
  void add_by_truncating_division(std::span<const Int> terms_and_bound);

  /// A run with a count of 0 stands for `ratios_[first]`.
  SmallList<Run, 4> runs_;
  SmallList<Ratio, 1> ratios_;
  SmallList<Int, 4> unsettled_;
};

}  // namespace parlance::values

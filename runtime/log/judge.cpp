#include "runtime/log/judge.h"

#include <algorithm>
#include <cmath>

#include "runtime/log/aggregates.h"
#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::log {
namespace {

/// A gathered value, with the variables as they were then.
struct Witness {
  void become(double new_value, std::span<const Int> new_variables) {
    value = new_value;
    variables.assign(new_variables.begin(), new_variables.end());
  }

  double value = 0;
  std::vector<Int> variables;
};

/// Which of its extremes is the worst value can depend on a bound that is not known yet.
struct Cell {
  Comparison comparison;
  Witness least;
  Witness greatest;  ///< unused without a statistic
};

struct Round {
  Accumulator values;
  Cell cell;
};

void require_unchanged(const ExpectationSpec& spec, const char* what, double first, double now) {
  if (first != now && !(std::isnan(first) && std::isnan(now))) [[unlikely]] {
    throw ErrorAt(spec.site, std::string("the ") + what + " of expectation " + in_quotes(spec.text) + " changed from " +
                                 values::format_number(first) + " to " + values::format_number(now) +
                                 " among the values of one statistic; compute aggregates before it changes");
  }
}

bool has_statistic(const ExpectationSpec& spec) { return spec.aggregate != Aggregate::kAllData; }

bool fails_upwards(Test test, const Comparison& comparison) {
  return test == Test::kWithin ? comparison.value > comparison.bound : test == Test::kBelow || test == Test::kAtMost;
}

std::string variables_text(const ExpectationSpec& spec, std::span<const Int> variables) {
  std::string text;
  for (std::size_t i = 0; i < std::min(variables.size(), spec.variables.size()); ++i) {
    text.append(i == 0 ? "" : ", ").append(spec.variables[i]).append(" = ").append(std::to_string(variables[i]));
  }
  return text;
}

}  // namespace

/// One expectation on one processor.
class Judge::Docket {
 public:
  void gather(const ExpectationSpec& spec, const Observation& seen) {
    const Comparison comparison{seen.value, seen.bound, seen.tolerance};
    if (has_statistic(spec)) {
      add_to_round(spec, seen);
    } else if (spec.looks_across) {
      waiting_.emplace_back(Cell{.comparison = comparison}).least.become(seen.value, seen.variables);
    } else {
      judge(spec.test, comparison, seen.value, seen.variables);
    }
  }

  void close_round(const ExpectationSpec& spec) {
    const std::unique_ptr<Round> round = std::move(round_);
    if (!round) {
      return;
    }
    try {
      round->cell.comparison.value = round->values.cells().front();
    } catch (const Error& error) {
      throw ErrorAt(spec.site, "in expectation " + in_quotes(spec.text) + ", " + error.what());
    }
    if (spec.looks_across) {
      waiting_.push_back(std::move(round->cell));
    } else {
      judge(spec, round->cell);
    }
  }

  [[nodiscard]] std::vector<double> waiting_cells() const {
    std::vector<double> cells(waiting_.size());
    std::ranges::transform(waiting_, cells.begin(), [](const Cell& cell) { return cell.comparison.value; });
    return cells;
  }

  void judge_across(const ExpectationSpec& spec, std::span<const double> references) {
    for (std::size_t row = 0; row < std::min(waiting_.size(), references.size()); ++row) {
      double& bound = waiting_[row].comparison.bound;
      // The statistic itself must come through unrounded, or the maximum could fail to be at most the maximum.
      bound = bound == 100 ? references[row] : references[row] * bound / 100;
      judge(spec, waiting_[row]);
    }
    waiting_ = std::vector<Cell>();
  }

  void add_to(Verdict& verdict, const ExpectationSpec& spec, Int processor, const HostOf& host_of) const {
    if (checks_ == 0) {
      return;
    }
    Verdict own{.checks = checks_, .failures = failures_, .processors = 1, .failed_processors = failures_ > 0 ? 1 : 0};
    if (verdict.has_room_for(badness_)) {
      own.statistic = has_statistic(spec) ? aggregate_labels(spec.aggregate, worst_rank_, true).front() : "";
      own.findings.push_back({.fails = badness_.fails,
                              .comparison = worst_,
                              .worst_value = has_statistic(spec) ? std::optional(witness_.value) : std::nullopt,
                              .processor = processor,
                              .host = host_of(processor),
                              .variables = variables_text(spec, witness_.variables)});
    }
    verdict.merge(std::move(own));
  }

 private:
  void add_to_round(const ExpectationSpec& spec, const Observation& seen) {
    const bool is_first = !round_;
    if (is_first) {
      rank_ = waiting_.empty() ? seen.percentile_rank : rank_;
      round_ = std::make_unique<Round>(
          Round{.values = {spec.aggregate, rank_}, .cell = {.comparison = {0, seen.bound, seen.tolerance}}});
    }
    Cell& cell = round_->cell;
    require_unchanged(spec, "bound", cell.comparison.bound, seen.bound);
    require_unchanged(spec, "percentage", cell.comparison.tolerance, seen.tolerance);
    require_unchanged(spec, "percentile rank", rank_, seen.percentile_rank);
    round_->values.add({&seen.value, 1});
    // The first NaN is the worst in both directions, and no later value compares with it.
    const bool is_first_nan = std::isnan(seen.value) && !std::isnan(cell.least.value);
    if (is_first || is_first_nan || seen.value < cell.least.value) {
      cell.least.become(seen.value, seen.variables);
    }
    if (is_first || is_first_nan || seen.value > cell.greatest.value) {
      cell.greatest.become(seen.value, seen.variables);
    }
  }

  void judge(const ExpectationSpec& spec, const Cell& cell) {
    const Witness& witness =
        has_statistic(spec) && fails_upwards(spec.test, cell.comparison) ? cell.greatest : cell.least;
    judge(spec.test, cell.comparison, witness.value, witness.variables);
  }

  void judge(Test test, const Comparison& comparison, double worst_value, std::span<const Int> variables) {
    const Badness how_bad = badness(test, comparison);
    failures_ += how_bad.fails ? 1 : 0;
    if (++checks_ == 1 || how_bad > badness_) {
      badness_ = how_bad;
      worst_ = comparison;
      worst_rank_ = rank_;
      witness_.become(worst_value, variables);
    }
  }

  std::unique_ptr<Round> round_;
  double rank_ = 0;
  std::vector<Cell> waiting_;
  Int checks_ = 0;
  Int failures_ = 0;
  Badness badness_;
  Comparison worst_;
  double worst_rank_ = 0;
  Witness witness_;
};

Judge::Judge(std::span<const ExpectationSpec> specs) : specs_(specs) {}
Judge::Judge(Judge&&) noexcept = default;
Judge& Judge::operator=(Judge&&) noexcept = default;
Judge::~Judge() = default;

void Judge::gather(std::uint32_t id, const Observation& observation) {
  if (id >= dockets_.size()) {
    dockets_.resize(std::size_t{id} + 1);
  }
  if (!dockets_[id]) {
    dockets_[id] = std::make_unique<Docket>();
  }
  dockets_[id]->gather(specs_[id], observation);
}

void Judge::compute_aggregates() {
  for (std::size_t id = 0; id < dockets_.size(); ++id) {
    if (dockets_[id]) {
      dockets_[id]->close_round(specs_[id]);
    }
  }
}

std::vector<double> Judge::waiting_cells(std::uint32_t id) const {
  return has_reached(id) ? dockets_[id]->waiting_cells() : std::vector<double>();
}

void Judge::judge_across(const References& references) {
  for (const auto& [id, rows] : references) {
    if (has_reached(id)) {
      dockets_[id]->judge_across(specs_[id], rows);
    }
  }
}

void Judge::add_to(std::span<Verdict> verdicts, Int processor, const HostOf& host_of) const {
  for (std::size_t id = 0; id < dockets_.size(); ++id) {
    if (dockets_[id]) {
      dockets_[id]->add_to(verdicts[id], specs_[id], processor, host_of);
    }
  }
}

}  // namespace parlance::log

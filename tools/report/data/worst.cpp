#include "tools/report/data/worst.h"

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "tools/report/data/numbers.h"
#include "tools/results/meaning.h"

namespace parlance::report {
namespace {

class Ledger {
 public:
  void count_row() { ++rows_; }

  void add(const Lapse& lapse) {
    tasks_[lapse.processor].add(lapse);
    hosts_[lapse.host].add(lapse);
  }

  [[nodiscard]] Worst worst() const {
    Worst worst{.rows = rows_};
    if (!tasks_.empty()) {
      const auto by_blame = [](const auto& entry) { return entry.second.blame; };
      const Account& task = std::ranges::max_element(tasks_, {}, by_blame)->second;
      const auto& [name, host] = *std::ranges::max_element(hosts_, {}, by_blame);
      worst.task = task.gravest;
      worst.task_rows = task.rows;
      worst.host = name;
      worst.host_rows = host.rows;
    }
    return worst;
  }

 private:
  struct Account {
    double blame = 0;
    std::size_t rows = 0;
    Lapse gravest;

    void add(const Lapse& lapse) {
      if (rows++ == 0 || lapse.blame > gravest.blame) {
        gravest = lapse;
      }
      blame += lapse.blame;
    }
  };

  std::size_t rows_ = 0;
  std::map<Int, Account> tasks_;
  std::map<std::string, Account> hosts_;
};

struct Row {
  std::vector<double> finite_values;
  const Slice* worst_slice = nullptr;
  double worst_value = 0;
  const results::Log* first_log = nullptr;
  bool has_several_logs = false;
  std::optional<double> centre;
  const log::Origin* origin = nullptr;
  double extreme = 0;
};

/// The repeat, then the keys or else the row's number.
using Rows = std::map<std::pair<std::size_t, std::vector<double>>, Row>;

const log::Origin* origin_of(const results::Column& column, std::size_t row) {
  const auto after = std::ranges::upper_bound(column.origins, row, {}, &log::Origin::first_row);
  return after != column.origins.begin() && row - after[-1].first_row < after[-1].rows ? &after[-1] : nullptr;
}

class Judge {
 public:
  Judge(const Quantity& quantity, const Subject& subject)
      : quantity_(quantity), subject_(subject), better_(results::better_for(quantity.heading)) {}

  Worst judge(const std::vector<const Slice*>& slices, Ledger& overall) {
    for (const Slice* slice : slices) {
      is_numbered_ = is_numbered_ || (slice->keys.empty() && slice->rows + slice->lost_rows.size() > 1);
    }
    for (const Slice* slice : slices) {
      for (std::size_t row = 0; row < slice->rows; ++row) {
        add(*slice, row);
      }
    }
    const bool has_direction = better_ != results::Better::kUnknown;
    Ledger ledger;
    Ledger uncounted;
    for (const auto& [place, row] : rows_) {
      if (!row.has_several_logs && row.origin == nullptr) {
        continue;
      }
      const std::optional<Lapse> lapse = lapse_in(place, row);
      for (Ledger* book : {&ledger, has_direction ? &overall : &uncounted}) {
        book->count_row();
        if (lapse) {
          book->add(*lapse);
        }
      }
    }
    Worst worst = ledger.worst();
    worst.column = joined({quantity_.title(), statistic_name(slices.front()->statistic)});
    worst.has_direction = has_direction;
    return worst;
  }

 private:
  [[nodiscard]] bool is_worse(double value, double than) const {
    return !std::isnan(than) &&
           (std::isnan(value) || (better_ == results::Better::kHigher ? value < than : value > than));
  }

  void add(const Slice& slice, std::size_t number) {
    std::vector<double> keys;
    keys.reserve(slice.keys.size());
    for (std::size_t key = 0; key < slice.keys.size(); ++key) {
      keys.push_back(slice.key(key, number));
    }
    if (is_numbered_) {
      keys.push_back(slice.number(number));
    }
    Row& row = rows_[{slice.repeat, std::move(keys)}];
    const double value = slice.value(number);
    if (slice.role == Role::kCentre) {
      row.centre = value;
    } else if (slice.role == (better_ == results::Better::kHigher ? Role::kLowest : Role::kHighest)) {
      if (row.origin == nullptr || is_worse(value, row.extreme)) {
        row.origin = origin_of(*slice.column, number);
        row.extreme = value;
      }
    } else if (slice.role == Role::kOwn) {
      row.first_log = row.first_log == nullptr ? slice.log : row.first_log;
      row.has_several_logs = row.has_several_logs || slice.log != row.first_log;
      if (std::isfinite(value)) {
        row.finite_values.push_back(value);
      }
      if (row.worst_slice == nullptr || is_worse(value, row.worst_value)) {
        row.worst_slice = &slice;
        row.worst_value = value;
      }
    }
  }

  [[nodiscard]] std::optional<Lapse> lapse_in(const Rows::key_type& place, const Row& row) const {
    const auto& [repeat, keys] = place;
    // The log's own word comes first, since it covers the processors that wrote no log.
    Lapse lapse = row.origin != nullptr
                      ? Lapse{row.origin->processor, row.origin->host, row.extreme}
                      : Lapse{row.worst_slice->log->processor, host_of(subject_.repeats[repeat], *row.worst_slice->log),
                              row.worst_value};
    lapse.typical = row.has_several_logs && !row.finite_values.empty() ? median_of(row.finite_values) : row.centre;
    if (lapse.typical && !is_worse(lapse.value, *lapse.typical)) {
      return std::nullopt;
    }
    const double typical = lapse.typical.value_or(0);
    const double share = std::abs(lapse.value - typical) / std::max(std::abs(lapse.value), std::abs(typical));
    lapse.blame = std::isfinite(share) ? share : 1;
    std::vector<std::string> where;
    where.reserve(keys.size() + 1);
    for (std::size_t key = 0; key < keys.size(); ++key) {
      where.push_back(setting_text(key < quantity_.keys.size() ? quantity_.keys[key] : "row", keys[key]));
    }
    where.push_back(subject_.repeats.size() > 1 ? "repeat " + std::to_string(repeat + 1) : "");
    lapse.where = joined(where);
    return lapse;
  }

  const Quantity& quantity_;
  const Subject& subject_;
  results::Better better_;
  bool is_numbered_ = false;
  Rows rows_;
};

bool compares_tasks(const std::vector<const Slice*>& slices) {
  return std::ranges::any_of(slices, [&](const Slice* slice) {
    return slice->log->processor != slices.front()->log->processor || !slice->column->origins.empty();
  });
}

}  // namespace

WorstOfSubject worst_of(std::span<const Quantity> quantities, Subjects subjects, std::size_t subject) {
  WorstOfSubject found;
  Ledger overall;
  for (const Quantity& quantity : quantities) {
    if (!quantity.family.empty() && quantity.family != "sum") {
      continue;
    }
    std::map<std::string, std::vector<const Slice*>> by_statistic;
    for (const Slice& slice : quantity.slices) {
      if (slice.subject == subject) {
        by_statistic[slice.statistic].push_back(&slice);
      }
    }
    for (const std::string& statistic : quantity.statistics()) {
      if (const std::vector<const Slice*>& slices = by_statistic[statistic]; compares_tasks(slices)) {
        if (Worst worst = Judge(quantity, subjects[subject]).judge(slices, overall); worst.rows > 0) {
          found.columns.push_back(std::move(worst));
        }
      }
    }
  }
  found.overall = overall.worst();
  return found;
}

}  // namespace parlance::report

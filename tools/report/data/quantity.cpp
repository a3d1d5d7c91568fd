#include "tools/report/data/quantity.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "tools/results/meaning.h"

namespace parlance::report {
namespace {

using results::Column;
using results::Table;

constexpr std::size_t kMostKeys = 8;

template <typename Visit>
void for_each_log(Subjects subjects, Visit visit) {
  for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
    for (std::size_t repeat = 0; repeat < subjects[subject].repeats.size(); ++repeat) {
      for (const results::Log& log : subjects[subject].repeats[repeat].logs) {
        visit(Slice{.subject = subject, .repeat = repeat, .log = &log});
      }
    }
  }
}

/// The same in every log that has the table, though only one has its columns across tasks.
std::string signature_of(const Table& table) {
  std::string signature;
  for (const Column& column : table.columns) {
    signature += results::is_across_tasks(column) ? "" : column.heading + '\n' + column.aggregate + '\n';
  }
  return signature;
}

/// For each kind of table, the places among its own columns that some log shows not to be keys.
using Measured = std::map<std::string, std::set<std::size_t>>;

Measured measured_columns(Subjects subjects) {
  Measured measured;
  for_each_log(subjects, [&](const Slice& place) {
    for (const Table& table : place.log->tables) {
      std::set<std::size_t>& places = measured[signature_of(table)];
      const std::vector<bool> keys = results::key_columns(table);
      for (std::size_t i = 0, own = 0; i < keys.size(); ++i) {
        const Column& column = table.columns[i];
        if (results::is_across_tasks(column)) {
          continue;
        }
        if (!keys[i] || !std::ranges::all_of(column.values, [](double value) { return std::isfinite(value); })) {
          places.insert(own);
        }
        ++own;
      }
    }
  });
  return measured;
}

std::string family_of(const Column& column) {
  if (results::is_spread(column)) {
    return column.aggregate.find("variance") == std::string::npos ? "spread" : "variance";
  }
  return column.aggregate.starts_with("sum") || column.aggregate.ends_with(" of sum") ? "sum" : "";
}

Role role_of(const Column& column) {
  const std::string across = column.aggregate.substr(0, column.aggregate.find(results::kAcross));
  return across == "minimum"                              ? Role::kLowest
         : across == "maximum"                            ? Role::kHighest
         : across == "median" || across.ends_with("mean") ? Role::kCentre
                                                          : Role::kOwn;
}

class Sorter {
 public:
  void add_log(Slice place, const Measured& measured) {
    occurrences_.clear();
    for (const Table& table : place.log->tables) {
      place.lost_rows = table.lost_rows;
      add_table(place, table, measured.at(signature_of(table)));
    }
  }

  /// Cell r across tasks is of every processor's row r, so it has keys only if they all agree on them.
  void detach_unaligned_columns() {
    std::vector<std::tuple<Slice, std::string, std::size_t>> detached;
    for (Quantity& quantity : quantities_) {
      const std::set<RunId> runs = unaligned_runs(quantity);
      std::erase_if(quantity.slices, [&](const Slice& slice) {
        const bool goes = results::is_across_tasks(*slice.column) && runs.contains({slice.subject, slice.repeat});
        if (goes) {
          detached.emplace_back(on_its_own(slice), quantity.family, quantity.occurrence);
        }
        return goes;
      });
    }
    for (auto& [slice, family, occurrence] : detached) {
      add(std::move(slice), std::move(family), occurrence);
    }
    std::erase_if(quantities_, [](const Quantity& quantity) { return quantity.slices.empty(); });
  }

  /// A log does not say which statement made a table, so a processor that took part in only some may be misplaced.
  void note_uncertain_occurrences() {
    for (Quantity& later : quantities_) {
      const auto earlier = places_.find({later.heading, later.family, later.keys, later.occurrence - 1});
      if (earlier == places_.end()) {
        continue;
      }
      std::set<RunId> runs;
      std::set<const results::Log*> logs;
      for (const Slice& slice : later.slices) {
        runs.emplace(slice.subject, slice.repeat);
        logs.insert(slice.log);
      }
      Quantity& doubtful = quantities_[earlier->second];
      if (std::ranges::any_of(doubtful.slices, [&](const Slice& slice) {
            return runs.contains({slice.subject, slice.repeat}) && !logs.contains(slice.log);
          })) {
        doubtful.notes.push_back(fmt::format(
            "Some processors have this column in fewer tables than others, so their cells may belong under “{}”.",
            later.title()));
      }
    }
  }

  std::vector<Quantity> take() { return std::move(quantities_); }

 private:
  using RunId = std::pair<std::size_t, std::size_t>;
  using Identity = std::tuple<std::string, std::string, std::vector<std::string>, std::size_t>;

  static Slice on_its_own(Slice slice) {
    slice.keys.clear();
    slice.rows = slice.column->values.size();
    slice.statistic = slice.column->aggregate;
    slice.role = Role::kOwn;
    return slice;
  }

  static std::set<RunId> unaligned_runs(const Quantity& quantity) {
    std::map<RunId, const Slice*> firsts;
    std::set<RunId> runs;
    for (const Slice& slice : quantity.slices) {
      if (!slice.lost_rows.empty()) {
        continue;
      }
      const RunId run{slice.subject, slice.repeat};
      const Slice& first = *firsts.try_emplace(run, &slice).first->second;
      for (std::size_t key = 0; key < slice.keys.size(); ++key) {
        for (std::size_t row = 0; row < std::min(slice.rows, first.rows); ++row) {
          if (slice.key(key, row) != first.key(key, row)) {
            runs.insert(run);
          }
        }
      }
    }
    return runs;
  }

  /// Columns fill independently, so a key of another length says nothing of these rows. An early end may leave the last
  /// row with only its keys.
  static bool labels(const Column& key, const Slice& slice) {
    const std::size_t size = key.values.size();
    return size == slice.rows || (size == 1 && key.aggregate == "only value") ||
           (size == slice.rows + 1 && slice.log->ending != results::Ending::kNormal);
  }

  void add_table(const Slice& place, const Table& table, const std::set<std::size_t>& measured) {
    std::vector<const Column*> keys;
    std::vector<const Column*> others;
    for (std::size_t own = 0; const Column& column : table.columns) {
      const bool is_key = !results::is_across_tasks(column) && !measured.contains(own++) && keys.size() < kMostKeys;
      if (!column.values.empty()) {
        (is_key ? keys : others).push_back(&column);
      }
    }
    used_keys_.clear();
    base_ = {};
    for (std::size_t i = 0; i < others.size(); ++i) {
      Slice slice = place;
      slice.column = others[i];
      slice = on_its_own(std::move(slice));
      if (slice.statistic == "hist. values" && i + 1 < others.size() && others[i + 1]->aggregate == "hist. tallies") {
        slice.tallies = others[++i];
        slice.rows = std::min(slice.rows, slice.tallies->values.size());
        add_next(std::move(slice), "histogram");
      } else {
        add_column(std::move(slice), keys);
      }
    }
    for (const Column* key : keys) {
      if (!used_keys_.contains(key)) {
        Slice slice = place;
        slice.column = key;
        add_next(on_its_own(std::move(slice)), "");
      }
    }
  }

  void add_column(Slice slice, const std::vector<const Column*>& keys) {
    const Column& column = *slice.column;
    std::vector<std::string> unused;
    for (const Column* key : keys) {
      if (labels(*key, slice)) {
        slice.keys.push_back(key);
        used_keys_.insert(key);
      } else if (slice.rows > 1) {
        unused.push_back(key->heading);
      }
    }
    if (!results::is_across_tasks(column)) {
      base_ = {.slice = slice};
      base_.quantity = add_next(std::move(slice), family_of(column));
      if (std::vector<std::string>& notes = quantities_[base_.quantity].notes; notes.empty() && !unused.empty()) {
        notes.push_back(fmt::format("“{}” has another number of rows, so it does not label these.", unused.front()));
      }
      return;
    }
    const Role role = role_of(column);
    const bool has_base = base_.slice.column != nullptr && base_.slice.column->heading == column.heading &&
                          base_.slice.keys == slice.keys;
    if (!has_base || role == Role::kOwn || !base_.roles.insert(role).second) {
      add_next(std::move(slice), family_of(column));
      return;
    }
    slice.role = role;
    slice.statistic = base_.slice.statistic;
    quantities_[base_.quantity].slices.push_back(std::move(slice));
  }

  static std::vector<std::string> key_headings(const Slice& slice) {
    std::vector<std::string> headings;
    headings.reserve(slice.keys.size());
    for (const Column* key : slice.keys) {
      headings.push_back(key->heading);
    }
    return headings;
  }

  std::size_t add_next(Slice slice, const std::string& family) {
    const std::size_t occurrence = occurrences_[{slice.column->heading, slice.statistic, key_headings(slice), 0}]++;
    return add(std::move(slice), family, occurrence);
  }

  std::size_t add(Slice slice, std::string family, std::size_t occurrence) {
    std::vector<std::string> keys = key_headings(slice);
    const auto [place, is_new] =
        places_.try_emplace({slice.column->heading, family, keys, occurrence}, quantities_.size());
    if (is_new) {
      quantities_.push_back({slice.column->heading, std::move(family), std::move(keys), occurrence});
    }
    quantities_[place->second].slices.push_back(std::move(slice));
    return place->second;
  }

  /// The column that those across tasks follow.
  struct Base {
    Slice slice;
    std::size_t quantity = 0;
    std::set<Role> roles;
  };

  std::vector<Quantity> quantities_;
  std::map<Identity, std::size_t> places_;
  std::map<Identity, std::size_t> occurrences_;  ///< within the log in hand, by statistic instead of family
  std::set<const Column*> used_keys_;
  Base base_;
};

}  // namespace

double Slice::number(std::size_t row) const {
  // The i-th lost row has lost_rows[i] - i good ones above it.
  const auto below = std::ranges::partition_point(lost_rows, [&](const std::size_t& lost) {
    return lost - static_cast<std::size_t>(&lost - lost_rows.data()) <= row;
  });
  return static_cast<double>(row + 1) + static_cast<double>(below - lost_rows.begin());
}

std::string Quantity::title() const {
  return occurrence == 0 ? heading : fmt::format("{} #{}", heading, occurrence + 1);
}

std::vector<std::string> Quantity::statistics() const {
  std::vector<std::string> found;
  std::set<std::string_view> seen;
  for (const Slice& slice : slices) {
    if (seen.insert(slice.statistic).second) {
      found.push_back(slice.statistic);
    }
  }
  return found;
}

std::vector<double> Quantity::distinct_values(std::size_t key) const {
  std::vector<double> values;
  for (const Slice& slice : slices) {
    for (std::size_t row = 0; row < slice.rows; ++row) {
      values.push_back(slice.key(key, row));
    }
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::vector<Quantity> quantities_of(Subjects subjects) {
  const Measured measured = measured_columns(subjects);
  Sorter sorter;
  for_each_log(subjects, [&](const Slice& place) { sorter.add_log(place, measured); });
  sorter.note_uncertain_occurrences();
  sorter.detach_unaligned_columns();
  return sorter.take();
}

std::string statistic_name(const std::string& statistic) {
  for (const std::string plain : {"only value", "all data", "hist. values"}) {
    if (statistic == plain) {
      return "";
    }
    if (statistic.ends_with(" of " + plain)) {
      return statistic.substr(0, statistic.size() - plain.size() - 4);
    }
  }
  return statistic;
}

}  // namespace parlance::report

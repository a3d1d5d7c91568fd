#include "tools/compare/rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "tools/results/meaning.h"

namespace parlance::compare {
namespace {

using results::Column;
using results::Table;

constexpr std::string_view kHistogramValues = "hist. values";
constexpr std::string_view kHistogramTallies = "hist. tallies";

/// No run logs more values, and a double still counts them exactly.
constexpr double kMostTallied = 1e12;

using Signature = std::vector<std::pair<std::string, std::string>>;

Signature signature_of(const Table& table) {
  Signature signature;
  for (const Column& column : table.columns) {
    signature.emplace_back(column.heading, column.aggregate);
  }
  return signature;
}

/// Unlike the values, these have an order even with NaNs.
std::vector<std::uint64_t> bits_of(const std::vector<double>& keys) {
  std::vector<std::uint64_t> bits(keys.size());
  std::ranges::transform(keys, bits.begin(),
                         [](double key) { return std::isnan(key) ? 1 : std::bit_cast<std::uint64_t>(key + 0.0); });
  return bits;
}

class Liner {
 public:
  explicit Liner(const Roles& roles) : roles_(roles) {}

  /// A column is a key only if it looks like one in every log, so that all are lined up alike.
  void survey(const results::Log& log, std::size_t side) {
    for (const Table& table : log.tables) {
      const std::vector<bool> guess = results::key_columns(table);
      std::vector<bool>& keys = keys_.try_emplace(signature_of(table), guess).first->second;
      for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::string& heading = table.columns[i].heading;
        if (i > 0 && results::is_across_tasks(table.columns[i]) && !results::is_across_tasks(table.columns[i - 1])) {
          combined_[side].emplace(heading, table.columns[i - 1].aggregate);
        }
        keys[i] = roles_.keys.contains(heading) || (keys[i] && guess[i] && !roles_.measures.contains(heading));
      }
    }
  }

  void add(const results::Log& log, std::size_t side) {
    std::map<SeriesName, int> occurrences;
    for (const Table& table : log.tables) {
      const std::vector<bool>& is_key = keys_.at(signature_of(table));
      for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const Column& column = table.columns[i];
        const Column* next = i + 1 < table.columns.size() ? &table.columns[i + 1] : nullptr;
        const bool is_combined = std::ranges::all_of(
            combined_, [&](const auto& columns) { return columns.contains({column.heading, column.aggregate}); });
        if (is_key[i] || is_combined || column.aggregate == kHistogramTallies || column.values.empty()) {
          continue;
        }
        const std::vector<const Column*> keys = keys_for(column, table, is_key);
        SeriesName name{.processor = log.processor, .heading = column.heading, .aggregate = column.aggregate};
        for (const Column* key : keys) {
          name.key_headings.push_back(key->heading);
        }
        name.occurrence = occurrences[name]++;
        add_rows(series_named(name), side, column, keys, column.aggregate == kHistogramValues ? next : nullptr);
      }
    }
  }

  LinedUp result;

 private:
  using RowKey = std::pair<std::vector<std::uint64_t>, int>;

  // Columns fill from the top independently, so only one of the same length, or with one cell, tells a row.
  std::vector<const Column*> keys_for(const Column& column, const Table& table, const std::vector<bool>& is_key) {
    std::vector<const Column*> keys;
    for (std::size_t i = 0; i < is_key.size(); ++i) {
      const Column& key = table.columns[i];
      if (!is_key[i]) {
        continue;
      }
      if (key.values.size() == 1 ||
          (key.values.size() == column.values.size() && column.aggregate != kHistogramValues)) {
        keys.push_back(&key);
      } else {
        result.notes.insert(fmt::format(
            "The log does not say which \"{}\" each cell of \"{}\" ({}) belongs to, so they are {}.", key.heading,
            column.heading, column.aggregate, holds_samples(column) ? "pooled" : "lined up by their order"));
      }
    }
    return keys;
  }

  static bool holds_samples(const Column& column) {
    return column.aggregate.ends_with("all data") || column.aggregate == kHistogramValues;
  }

  std::size_t series_named(const SeriesName& name) {
    const auto [entry, is_new] = series_.try_emplace(name, result.series.size());
    if (is_new) {
      result.series.push_back({name});
      rows_.emplace_back();
    }
    return entry->second;
  }

  void add_rows(std::size_t series, std::size_t side, const Column& column, const std::vector<const Column*>& keys,
                const Column* tallies) {
    std::vector<LinedUpRow>& rows = result.series[series].rows;
    std::map<std::vector<std::uint64_t>, int> seen;
    for (std::size_t cell = 0; cell < column.values.size(); ++cell) {
      const double count = tallies == nullptr ? 1 : cell < tallies->values.size() ? tallies->values[cell] : 0;
      if (!(count >= 1 && count <= kMostTallied / static_cast<double>(column.values.size())) ||
          count != std::floor(count)) {
        result.notes.insert(
            fmt::format("Rows of the histogram \"{}\" without a possible tally are left out.", column.heading));
        continue;
      }
      RowName name;
      for (const Column* key : keys) {
        name.keys.push_back(key->values[key->values.size() == 1 ? 0 : cell]);
      }
      std::vector<std::uint64_t> bits = bits_of(name.keys);
      const int earlier = seen[bits]++;
      name.occurrence = holds_samples(column) ? 0 : earlier;
      const auto [entry, is_new] = rows_[series].try_emplace({std::move(bits), name.occurrence}, rows.size());
      if (is_new) {
        rows.push_back({std::move(name)});
      }
      std::vector<Samples>& runs = rows[entry->second].sides[side];
      (holds_samples(column) && earlier > 0 ? runs.back() : runs.emplace_back())
          .push_back({column.values[cell], count});
    }
  }

  const Roles& roles_;
  std::map<Signature, std::vector<bool>> keys_;
  std::array<std::set<Signature::value_type>, 2> combined_;  ///< by side: the columns with statistics across tasks
  std::map<SeriesName, std::size_t> series_;
  std::vector<std::map<RowKey, std::size_t>> rows_;  ///< by series
};

}  // namespace

LinedUp line_up(std::span<const results::Run> before, std::span<const results::Run> after, const Roles& roles) {
  const auto for_each_log = [&](auto visit) {
    for (const std::size_t side : {0, 1}) {
      for (const results::Run& run : side == 0 ? before : after) {
        std::ranges::for_each(run.logs, [&](const results::Log& log) { visit(log, side); });
      }
    }
  };
  Liner liner(roles);
  for_each_log([&](const results::Log& log, std::size_t side) { liner.survey(log, side); });
  for_each_log([&](const results::Log& log, std::size_t side) { liner.add(log, side); });
  return std::move(liner.result);
}

}  // namespace parlance::compare

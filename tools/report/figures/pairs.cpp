#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "compiler/source/spelling.h"
#include "runtime/log/lines.h"
#include "tools/report/figures/kinds.h"
#include "tools/results/meaning.h"

namespace parlance::report {
namespace {

constexpr std::size_t kMostCellsAcross = 64;

constexpr std::string_view kSenderWords = " sender source src from origin ";
constexpr std::string_view kTaskWords =
    " receiver destination dest dst to target peer partner neighbour neighbor task rank processor ";

bool has_word(const std::string& heading, std::string_view words) {
  const std::string lower = source::to_lower(heading);
  return std::ranges::any_of(log::split(lower, " _-()"), [&](std::string_view word) {
    return !word.empty() && words.find(" " + std::string(word) + " ") != std::string_view::npos;
  });
}

/// Which keys name the two tasks. Without one for the rows, they are the processors that logged.
struct Pairing {
  std::optional<std::size_t> row_key;
  std::size_t column_key = 0;
  bool is_transposed = false;  ///< the receivers logged, and senders belong in the rows
};

/// Whether a key is named like a task, and its values could be tasks.
bool names_tasks(const Topic& topic, std::size_t key) {
  constexpr double kMostTasks = 1U << 24U;
  const std::string& heading = topic.quantity.keys[key];
  if (counts_bytes(heading) || (!has_word(heading, kSenderWords) && !has_word(heading, kTaskWords))) {
    return false;
  }
  double tasks = 0;
  for (const Slice& slice : topic.quantity.slices) {
    const std::string logged = topic.subjects[slice.subject].first_log().find("Number of tasks").value_or("");
    tasks = std::max(tasks, logged.empty() ? kMostTasks : std::strtod(logged.c_str(), nullptr));
  }
  const std::vector<double> values = topic.quantity.distinct_values(key);
  return values.front() >= 0 && values.back() < std::min(tasks, kMostTasks) &&
         std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
}

std::optional<Pairing> pairing_of(const Topic& topic) {
  std::vector<std::size_t> keys;
  Pairing pairing;
  for (const std::size_t key : topic.varying_keys) {
    if (keys.size() < 2 && names_tasks(topic, key)) {
      keys.push_back(key);
    }
  }
  if (keys.empty()) {
    return std::nullopt;
  }
  pairing.column_key = keys.back();
  pairing.is_transposed = has_word(topic.quantity.keys[keys.back()], kSenderWords);
  if (keys.size() == 2) {
    pairing.row_key = keys.front();
    return pairing;
  }
  std::set<Int> processors;
  bool has_several_peers = false;
  for (const Slice& slice : topic.quantity.slices) {
    processors.insert(slice.log->processor);
    for (std::size_t row = 1; row < slice.rows; ++row) {
      has_several_peers = has_several_peers || slice.key(keys.back(), row) != slice.key(keys.back(), 0);
    }
  }
  if (processors.size() < 2 || !has_several_peers || *processors.begin() < 0) {
    return std::nullopt;
  }

  return pairing;
}

class Pairs {
 public:
  Pairs(const Topic& topic, const Pairing& pairing)
      : topic_(topic),
        quantity_(topic.quantity),
        pairing_(pairing),
        better_(quantity_.family.empty() ? results::better_for(quantity_.heading) : results::Better::kUnknown) {
    for (const std::size_t key : topic.varying_keys) {
      if (key != pairing.column_key && key != pairing.row_key) {
        dividers_.push_back(key);
      }
    }
    for (const Slice& slice : quantity_.slices) {
      for (std::size_t row = 0; slice.role == Role::kOwn && row < slice.rows; ++row) {
        collect(slice, row);
      }
    }
  }

  void add_to(Figures& figures) const {
    std::size_t total = 0;
    std::size_t shown = 0;
    for (const auto& [panel, by_subject] : panels_) {
      total += by_subject.size();
      if (shown < Figures::kMostPanels) {
        shown += by_subject.size();
        add_panel(panel, by_subject, figures);
      }
    }
    if (shown < total) {
      figures.omissions.push_back(fmt::format("“{}” needs {}, of which the first {} are shown.", quantity_.title(),
                                              counted(total, "heat map"), shown));
    }
  }

 private:
  using Panel = std::pair<std::vector<double>, std::string>;  ///< the other keys, and the statistic
  using Values = std::map<std::pair<std::size_t, std::size_t>, std::vector<double>>;

  void collect(const Slice& slice, std::size_t row) {
    std::vector<double> division;
    division.reserve(dividers_.size());
    for (const std::size_t key : dividers_) {
      division.push_back(slice.key(key, row));
    }
    const auto one = pairing_.row_key ? static_cast<std::size_t>(slice.key(*pairing_.row_key, row))
                                      : static_cast<std::size_t>(slice.log->processor);
    const auto other = static_cast<std::size_t>(slice.key(pairing_.column_key, row));
    panels_[{std::move(division), slice.statistic}][slice.subject]
           [pairing_.is_transposed ? std::pair(other, one) : std::pair(one, other)]
               .push_back(slice.value(row));
  }

  /// One value that is not finite speaks for the pair, since a colour could not show both.
  static double value_of(const std::vector<double>& values) {
    const auto odd = std::ranges::find_if(values, [](double value) { return !std::isfinite(value); });
    return odd != values.end() ? *odd : median_of(values);
  }

  [[nodiscard]] HeatMap map_of(const Panel& panel, const Subject& subject, const Values& values) const {
    std::size_t tasks = 0;
    for (const auto& [pair, cells] : values) {
      tasks = std::max({tasks, pair.first + 1, pair.second + 1});
    }
    const std::size_t block = (tasks - 1) / kMostCellsAcross + 1;
    HeatMap map{.caption = {quantity_.title(), statistic_name(panel.second), quantity_.notes},
                .row_title = pairing_.row_key ? quantity_.keys[*pairing_.row_key] : "Processor that logged",
                .column_title = quantity_.keys[pairing_.column_key],
                .is_low_dark = better_ == results::Better::kHigher};
    if (pairing_.is_transposed) {
      std::swap(map.row_title, map.column_title);
    }
    std::vector<std::string> parts{map.caption.subtitle, topic_.constants};
    for (std::size_t i = 0; i < dividers_.size(); ++i) {
      parts.push_back(setting_text(quantity_.keys[dividers_[i]], panel.first[i]));
    }
    parts.insert(parts.end(), {topic_.subjects.size() > 1 || !subject.mishap().empty() ? subject.full_label() : "",
                               subject.is_prediction() ? "simulated" : "", block > 1 ? "aggregated" : ""});
    map.caption.subtitle = joined(parts, " · ");
    for (std::size_t first = 0; first < tasks; first += block) {
      const std::size_t last = std::min(first + block, tasks) - 1;
      map.labels.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    }
    fill(map, values, block);
    return map;
  }

  void fill(HeatMap& map, const Values& values, std::size_t block) const {
    const std::size_t side = map.labels.size();
    const auto is_worse = [&](double value, double than) {
      return std::isfinite(than) && (!std::isfinite(value) || (map.is_low_dark ? value < than : value > than));
    };
    map.cells.resize(side * side);
    NotFinite not_finite;
    const Values::value_type* worst = &*values.begin();
    double worst_value = value_of(worst->second);
    bool has_several = false;
    for (const Values::value_type& pair : values) {
      const double value = value_of(pair.second);
      not_finite.take(value);
      has_several = has_several || pair.second.size() > 1;
      std::optional<double>& cell = map.cells[pair.first.first / block * side + pair.first.second / block];
      cell = !cell || is_worse(value, *cell) ? value : *cell;
      if (is_worse(value, worst_value)) {
        worst = &pair;
        worst_value = value;
      }
    }
    const bool has_direction = better_ != results::Better::kUnknown;
    const char* extreme = has_direction ? "worst" : "highest";
    std::vector<std::string>& notes = map.caption.notes;
    notes.push_back(fmt::format("Darker is {}. The {} of {} is {}, in row {} and column {}.",
                                has_direction ? "worse" : "higher", extreme, counted(values.size(), "pair"),
                                short_text(worst_value), worst->first.first, worst->first.second));
    if (has_several) {
      notes.emplace_back("A pair that was logged several times has its median.");
    }
    if (block > 1) {
      notes.push_back(fmt::format("Aggregated: a cell is the {0} of up to {1} by {1} pairs.", extreme, block));
    }
    if (not_finite.total() > 0) {
      notes.push_back(fmt::format("Not finite, and so marked in blue: {}.", not_finite.text()));
    }
  }

  static std::string error_of(const Values& predicted, const Values& measured) {
    std::vector<std::pair<double, double>> pairs;
    for (const auto& [pair, values] : predicted) {
      if (const auto match = measured.find(pair); match != measured.end()) {
        pairs.emplace_back(value_of(values), value_of(match->second));
      }
    }
    return median_error_text(pairs);
  }

  static Numbers numbers_of(const HeatMap& map) {
    Numbers numbers{{map.row_title + " \\ " + map.column_title}};
    numbers.headings.insert(numbers.headings.end(), map.labels.begin(), map.labels.end());
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
      if (index % map.labels.size() == 0) {
        numbers.rows.push_back({map.labels[index / map.labels.size()]});
      }
      numbers.rows.back().push_back(map.cells[index] ? exact_text(*map.cells[index]) : "");
    }
    return numbers;
  }

  void add_panel(const Panel& panel, const std::map<std::size_t, Values>& by_subject, Figures& figures) const {
    const Subjects subjects = topic_.subjects;
    std::vector<HeatMap> maps;
    std::optional<Range> scale;
    for (const auto& [subject, values] : by_subject) {
      HeatMap& map = maps.emplace_back(map_of(panel, subjects[subject], values));
      for (const std::optional<double>& cell : map.cells) {
        if (cell && std::isfinite(*cell)) {
          widen(scale, *cell);
        }
      }
      for (const auto& [other, measured] : by_subject) {
        if (is_prediction_of(subjects, subject, other)) {
          map.caption.notes.push_back(error_note(subjects[subject], subjects[other], error_of(values, measured)));
        }
      }
    }
    for (HeatMap& map : maps) {
      map.scale = scale.value_or(Range{0, 1});
      figures.shown.push_back({.caption = map.caption, .svg = draw_heat_map(map), .numbers = numbers_of(map)});
    }
  }

  const Topic& topic_;
  const Quantity& quantity_;
  Pairing pairing_;
  results::Better better_;

  std::vector<std::size_t> dividers_;
  std::map<Panel, std::map<std::size_t, Values>> panels_;
};

}  // namespace

bool add_heat_maps(const Topic& topic, Figures& figures) {
  const std::optional<Pairing> pairing = pairing_of(topic);
  if (pairing) {
    Pairs(topic, *pairing).add_to(figures);
  }
  return pairing.has_value();
}

}  // namespace parlance::report

#include <fmt/core.h>

#include <map>
#include <set>
#include <tuple>

#include "tools/report/figures/layout.h"
#include "tools/report/figures/marks.h"
#include "tools/results/meaning.h"

namespace parlance::report {
namespace {

constexpr std::size_t kMostSeries = 7;
constexpr std::size_t kMostMixedSeries = 4;
constexpr std::size_t kMostBars = 28;
constexpr std::size_t kLeastProcessorsToPlot = 4;

std::string span_text(Range range) {
  return range.low == range.high ? exact_text(range.low) : exact_text(range.low) + " to " + exact_text(range.high);
}

void drop_empty_columns(Numbers& numbers) {
  for (std::size_t column = numbers.headings.size(); column-- > 0;) {
    if (std::ranges::all_of(numbers.rows, [&](const auto& row) { return row[column].empty(); })) {
      const auto offset = static_cast<std::ptrdiff_t>(column);
      numbers.headings.erase(numbers.headings.begin() + offset);
      for (std::vector<std::string>& row : numbers.rows) {
        row.erase(row.begin() + offset);
      }
    }
  }
}

void note_errors(Plot& plot, Subjects subjects) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::string>> errors;

  for (const Series& predicted : plot.series) {
    for (const Series& measured : plot.series) {
      if (predicted.variant != measured.variant || !is_prediction_of(subjects, predicted.subject, measured.subject)) {
        continue;
      }
      std::vector<std::pair<double, double>> pairs;
      for (const Mark& mark : predicted.marks) {
        const auto match = std::ranges::find_if(measured.marks, [&](const Mark& other) {
          return other.x.low == mark.x.low && other.x.high == mark.x.high;
        });
        if (match != measured.marks.end()) {
          pairs.emplace_back(mark.value, match->value);
        }
      }
      const std::string error = median_error_text(pairs);
      errors[{predicted.subject, measured.subject}].push_back(
          error.empty() || predicted.variant.empty() ? error : error + " (" + predicted.variant + ")");
    }
  }
  for (const auto& [pair, texts] : errors) {
    plot.caption.notes.push_back(error_note(subjects[pair.first], subjects[pair.second], joined(texts, "; ")));
  }
}

class Curves {
 public:
  Curves(const Topic& topic, Layout layout)
      : topic_(topic), quantity_(topic.quantity), layout_(std::move(layout)), statistics_(quantity_.statistics()) {
    std::map<std::string_view, std::size_t> numbers;
    for (const std::string& statistic : statistics_) {
      numbers.try_emplace(statistic, numbers.size());
    }
    for (const Slice& slice : quantity_.slices) {
      if (layout_.across != Across::kProcessor || !results::is_across_tasks(*slice.column)) {
        collect(slice, numbers.at(slice.statistic));
      }
    }
  }

  void add_to(Figures& figures) {
    const std::vector<std::vector<Strands::value_type*>> panels = panels_of();
    for (std::size_t index = 0; index < std::min(panels.size(), Figures::kMostPanels); ++index) {
      figures.shown.push_back(figure_of(panels[index]));
    }
    if (panels.size() > Figures::kMostPanels) {
      figures.omissions.push_back(fmt::format("“{}” needs {}, of which the first {} are shown.", quantity_.title(),
                                              counted(panels.size(), "panel"), Figures::kMostPanels));
    }
  }

 private:
  /// By the dividers' values, the statistic and the subject.
  using Strands = std::map<std::tuple<std::vector<double>, std::size_t, std::size_t>, std::vector<Observation>>;

  [[nodiscard]] double x_of(const Slice& slice, std::size_t row) const {
    switch (layout_.across) {
      case Across::kKey: return slice.key(layout_.key, row);
      case Across::kRow: return slice.number(row);
      case Across::kProcessor: return static_cast<double>(slice.log->processor);
      default: return 0;
    }
  }

  [[nodiscard]] std::string x_title() const {
    switch (layout_.across) {
      case Across::kKey: return quantity_.keys[layout_.key];
      case Across::kRow: return "Row";
      case Across::kProcessor: return "Processor";
      default: return "";
    }
  }

  void collect(const Slice& slice, std::size_t statistic) {
    for (std::size_t row = 0; row < slice.rows; ++row) {
      std::vector<double> division;
      division.reserve(layout_.dividers.size());
      for (const std::size_t key : layout_.dividers) {
        division.push_back(slice.key(key, row));
      }
      strands_[{std::move(division), statistic, slice.subject}].push_back({x_of(slice, row), slice.value(row), &slice});
      if (!layout_.companions.empty()) {
        examples_.try_emplace(x_of(slice, row), &slice, row);
      }
    }
  }

  /// One if all series can be told apart in it; otherwise one for each division, and then for each statistic. The
  /// subjects always stay together.
  std::vector<std::vector<Strands::value_type*>> panels_of() {
    std::map<std::vector<double>, std::size_t> sizes;
    std::set<std::size_t> subjects;
    for (const auto& [identity, observations] : strands_) {
      ++sizes[std::get<0>(identity)];
      subjects.insert(std::get<2>(identity));
    }
    // The statistics of several runs differ only in their markers, so fewer can be told apart.
    const std::size_t room = layout_.across == Across::kNothing ? kMostBars
                             : subjects.size() > 1              ? kMostMixedSeries
                                                                : kMostSeries;
    const std::size_t together = subjects.size() > 1 ? 1 : kMostSeries;
    const bool divides = strands_.size() > kMostSeries || (statistics_.size() > 1 && sizes.size() > 1);
    std::map<std::pair<std::vector<double>, std::size_t>, std::vector<Strands::value_type*>> panels;
    for (Strands::value_type& strand : strands_) {
      const auto& [division, statistic, subject] = strand.first;
      const bool is_crowded = sizes[division] > room;
      panels[{divides ? division : std::vector<double>(), is_crowded ? statistic / together : 0}].push_back(&strand);
    }
    std::vector<std::vector<Strands::value_type*>> list;
    list.reserve(panels.size());
    for (auto& [identity, panel] : panels) {
      list.push_back(std::move(panel));
    }
    return list;
  }

  [[nodiscard]] std::string name_of(std::size_t statistic) const {
    const std::string name = statistic_name(statistics_[statistic]);
    return name.empty() && statistics_.size() > 1 ? statistics_[statistic] : name;
  }

  [[nodiscard]] std::string division_text(const std::vector<double>& division) const {
    std::string text;
    for (std::size_t i = 0; i < division.size(); ++i) {
      text = joined({text, setting_text(quantity_.keys[layout_.dividers[i]], division[i])});
    }
    return text;
  }

  Figure figure_of(const std::vector<Strands::value_type*>& panel) {
    const std::vector<double>& first_division = std::get<0>(panel.front()->first);
    const bool is_one_division = first_division == std::get<0>(panel.back()->first);
    const bool is_one_statistic = std::ranges::all_of(panel, [&](const Strands::value_type* strand) {
      return std::get<1>(strand->first) == std::get<1>(panel.front()->first);
    });
    Plot plot{.caption = {quantity_.title() + (layout_.across == Across::kProcessor ? ", by processor" : ""),
                          joined({is_one_statistic ? name_of(std::get<1>(panel.front()->first)) : "",
                                  is_one_division ? division_text(first_division) : "", topic_.constants},
                                 " · "),
                          quantity_.notes},
              .x_title = x_title(),
              .y_title = quantity_.heading + (quantity_.family == "variance" ? ", squared" : "")};
    Pooling pooling;
    for (Strands::value_type* strand : panel) {
      const auto& [division, statistic, subject] = strand->first;

      plot.series.push_back({.subject = subject,
                             .variant = joined({is_one_statistic ? "" : name_of(statistic),
                                                is_one_division ? "" : division_text(division)}),
                             .marks = marks_of(std::move(strand->second), pooling)});
    }
    name_series(plot, topic_.subjects);
    explain_pooling(pooling, plot);
    note_errors(plot, topic_.subjects);
    return drawn(plot);
  }

  [[nodiscard]] Figure drawn(Plot& plot) const {
    std::set<double> places;
    NotFinite not_finite;
    for (const Series& series : plot.series) {
      for (const Mark& mark : series.marks) {
        places.insert(mark.x.low);
        not_finite.add(mark.not_finite);
      }
    }
    if (not_finite.total() > 0) {
      plot.caption.notes.push_back(fmt::format("Not finite, and so in no median or range: {}.", not_finite.text()));
    }
    if (!layout_.companions.empty()) {
      plot.caption.notes.push_back(fmt::format("“{}” changes with “{}”; both are under Numbers.",
                                               quantity_.keys[layout_.companions.front()], plot.x_title));
    }
    Figure figure{.caption = plot.caption, .numbers = numbers_of(plot)};
    const Mark& first = plot.series.front().marks.front();
    const bool is_even = !first.repeats && (!first.band || first.band->low == first.band->high);
    if (plot.x_title.empty() && plot.series.size() == 1 && is_even) {
      figure.number = short_text(first.value);
    } else {
      figure.svg = places.size() <= 2 ? draw_bars(plot) : draw_lines(plot);
    }
    return figure;
  }

  [[nodiscard]] Numbers numbers_of(const Plot& plot) const {
    Numbers numbers{{"Series", plot.x_title}};
    for (const std::size_t key : layout_.companions) {
      numbers.headings.push_back(quantity_.keys[key]);
    }
    numbers.headings.insert(numbers.headings.end(), {quantity_.heading, "Lowest", "Highest", "Lowest repeat",
                                                     "Highest repeat", "Cells", "Not finite"});
    for (const Series& series : plot.series) {
      for (const Mark& mark : series.marks) {
        std::vector<std::string>& row = numbers.rows.emplace_back();
        row = {series.label(), plot.x_title.empty() ? "" : span_text(mark.x)};
        for (const std::size_t key : layout_.companions) {
          const auto& [slice, number] = examples_.at(mark.x.low);
          row.push_back(exact_text(slice->key(key, number)) + (mark.x.low == mark.x.high ? "" : ", ..."));
        }
        row.push_back(exact_text(mark.value));
        for (const std::optional<Range>& range : {mark.band, mark.repeats}) {
          row.insert(row.end(), {range ? exact_text(range->low) : "", range ? exact_text(range->high) : ""});
        }
        row.insert(row.end(), {mark.count > 1 ? std::to_string(mark.count) : "", mark.not_finite.text()});
      }
    }
    drop_empty_columns(numbers);
    return numbers;
  }

  const Topic& topic_;
  const Quantity& quantity_;
  Layout layout_;
  std::vector<std::string> statistics_;
  Strands strands_;
  std::map<double, std::pair<const Slice*, std::size_t>> examples_;  ///< a row that has each x
};

}  // namespace

void add_curves(const Topic& topic, Figures& figures) { Curves(topic, layout_of(topic)).add_to(figures); }

void add_by_processor(const Topic& topic, Figures& figures) {
  std::set<Int> processors;
  for (const Slice& slice : topic.quantity.slices) {
    if (slice.rows > 1) {
      return;
    }
    processors.insert(slice.log->processor);
  }
  if (topic.varying_keys.empty() && processors.size() >= kLeastProcessorsToPlot) {
    Curves(topic, {Across::kProcessor}).add_to(figures);
  }
}

}  // namespace parlance::report

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "tools/report/drawing/axis.h"
#include "tools/report/figures/kinds.h"

namespace parlance::report {
namespace {

constexpr std::size_t kLeastSamples = 20;
constexpr int kBins = 48;

struct Sample {
  std::vector<std::pair<double, std::size_t>> tallies;  ///< finite values, in ascending order
  std::size_t count = 0;
  NotFinite not_finite;
  std::size_t logs = 0;
  std::size_t bad_tallies = 0;

  void add(const Slice& slice) {
    constexpr double kGreatestTally = 1e13;
    ++logs;
    for (std::size_t row = 0; row < slice.rows; ++row) {
      const double tally = slice.tallies != nullptr ? slice.tallies->values[row] : 1;
      if (std::isnan(tally) || tally < 0 || tally > kGreatestTally || tally != std::floor(tally)) {
        ++bad_tallies;
      } else if (const auto times = static_cast<std::size_t>(tally);
                 times > 0 && !not_finite.take(slice.value(row), times)) {
        tallies.emplace_back(slice.value(row), times);
        count += times;
      }
    }
  }

  /// The value of that rank, from 0.
  [[nodiscard]] double at(std::size_t rank) const {
    for (const auto& [value, times] : tallies) {
      if (rank < times) {
        return value;
      }
      rank -= times;
    }
    return tallies.back().first;
  }

  [[nodiscard]] double median() const { return std::midpoint(at((count - 1) / 2), at(count / 2)); }
};

/// The same for every sample, so that their shapes can be compared.
struct Bins {
  std::vector<double> edges;
  bool is_logarithmic = false;
  bool are_whole = false;  ///< each bin is centred on whole numbers, and holds equally many

  explicit Bins(const std::vector<double>& values) : is_logarithmic(spans(values, kDecades)) {
    auto [low, high] = std::ranges::minmax(values);
    const bool is_whole =
        std::ranges::all_of(values, [](double value) { return value == std::floor(value) && std::abs(value) < 1e15; });
    is_logarithmic = is_logarithmic && !(is_whole && high - low < 2 * kBins);
    if (is_logarithmic) {
      low = *std::ranges::min_element(values, {}, [](double value) { return value > 0 ? value : HUGE_VAL; });
      for (int i = 0; i <= kBins; ++i) {
        edges.push_back(std::exp(std::lerp(std::log(low), std::log(high), static_cast<double>(i) / kBins)));
      }
    } else if (is_whole) {
      are_whole = true;
      const double width = std::ceil((high - low + 1) / kBins);
      for (edges = {low - 0.5}; edges.back() < high;) {
        edges.push_back(edges.back() + width);
      }
      return;
    } else {
      for (int i = 0; i <= kBins; ++i) {
        edges.push_back(std::lerp(low, high, static_cast<double>(i) / kBins));
      }
    }
    edges.front() = low;
    edges.back() = high;
  }

  [[nodiscard]] Range of(double value) const {
    if (is_logarithmic && value == 0) {
      return {};
    }
    const auto above = std::upper_bound(edges.begin() + 1, edges.end() - 1, value);
    return {above[-1], *above};
  }
};

std::vector<Mark> marks_in(const Bins& bins, const Sample& sample, bool as_shares) {
  std::vector<Mark> marks;
  for (const auto& [value, times] : sample.tallies) {
    if (const Range bin = bins.of(value); marks.empty() || marks.back().x.low != bin.low) {
      marks.push_back({.x = bin});
    }
    marks.back().count += times;
  }
  for (Mark& mark : marks) {
    mark.value = static_cast<double>(mark.count) * (as_shares ? 100 / static_cast<double>(sample.count) : 1);
  }
  return marks;
}

std::string summary_of(const Sample& sample) {
  return joined(
             {counted(sample.count, "value") + (sample.logs > 1 ? " from " + counted(sample.logs, "log") : ""),
              sample.count == 0 ? ""
                                : fmt::format("least {}, median {}, greatest {}", short_text(sample.at(0)),
                                              short_text(sample.median()), short_text(sample.tallies.back().first)),
              sample.not_finite.total() == 0 ? "" : "besides those, " + sample.not_finite.text(),
              sample.bad_tallies == 0 ? ""
                                      : counted(sample.bad_tallies, "row") + " left out for a tally that is no count"},
             "; ") +
         ".";
}

Numbers numbers_of(const Plot& plot, const Bins& bins) {
  Numbers numbers{{"Series", "From", bins.are_whole ? "To" : "Up to", "Count"}};
  const double inset = bins.are_whole ? 0.5 : 0;
  for (const Series& series : plot.series) {
    for (const Mark& bin : series.marks) {
      numbers.rows.push_back(
          {series.label(), exact_text(bin.x.low + inset), exact_text(bin.x.high - inset), std::to_string(bin.count)});
    }
  }
  return numbers;
}

}  // namespace

void add_distribution(const Topic& topic, Figures& figures) {
  const Quantity& quantity = topic.quantity;
  const bool is_logged = quantity.family == "histogram";
  std::map<std::size_t, Sample> samples;
  bool has_enough = is_logged;
  for (const Slice& slice : quantity.slices) {
    if (is_logged || (slice.column->aggregate == "all data" && topic.varying_keys.empty())) {
      Sample& sample = samples[slice.subject];
      sample.add(slice);
      has_enough = has_enough || sample.count >= kLeastSamples;
    }
  }
  if (!has_enough) {
    return;
  }
  Plot plot{.caption = {quantity.title() + ", distribution", topic.constants},
            .x_title = quantity.heading,
            .y_title = samples.size() > 1 ? "Share of the values (%)" : "Count"};
  std::vector<double> values;
  NotFinite not_finite;
  for (auto& [subject, sample] : samples) {
    std::ranges::sort(sample.tallies);
    for (const auto& [value, times] : sample.tallies) {
      values.push_back(value);
    }
    not_finite.add(sample.not_finite);
    plot.series.push_back({.subject = subject});
    plot.caption.notes.push_back(
        joined({samples.size() > 1 ? topic.subjects[subject].label : "", summary_of(sample)}, ": "));
  }
  name_series(plot, topic.subjects);
  if (not_finite.total() > 0) {
    plot.caption.subtitle = joined({plot.caption.subtitle, "not drawn: " + not_finite.text()}, " · ");
  }
  if (values.empty()) {
    figures.shown.push_back({.caption = plot.caption, .number = "no finite value"});
    return;
  }
  for (const auto& [prediction, predicted] : samples) {
    for (const auto& [measurement, measured] : samples) {
      if (is_prediction_of(topic.subjects, prediction, measurement) && predicted.count > 0 && measured.count > 0) {
        const std::string error = median_error_text({{predicted.median(), measured.median()}});
        plot.caption.notes.push_back(error_note(topic.subjects[prediction], topic.subjects[measurement],
                                                error.empty() ? "" : error + " (the median)"));
      }
    }
  }
  const Bins bins(values);
  for (Series& series : plot.series) {
    series.marks = marks_in(bins, samples.at(series.subject), samples.size() > 1);
  }
  figures.shown.push_back({.caption = plot.caption,
                           .svg = draw_histogram(plot, bins.is_logarithmic, bins.are_whole),
                           .numbers = numbers_of(plot, bins)});
}

}  // namespace parlance::report

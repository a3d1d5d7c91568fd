#include "tools/report/figures/figure.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "tools/report/figures/kinds.h"

namespace parlance::report {
namespace {

Topic topic_of(const Quantity& quantity, Subjects subjects) {
  Topic topic{quantity, subjects};
  for (std::size_t key = 0; key < quantity.keys.size(); ++key) {
    const std::vector<double> values = quantity.distinct_values(key);
    topic.key_sizes.push_back(values.size());
    if (values.size() > 1) {
      topic.varying_keys.push_back(key);
    } else {
      topic.constants = joined({topic.constants, setting_text(quantity.keys[key], values.front())});
    }
  }
  return topic;
}

void add_figures(const Topic& topic, Figures& figures) {
  if (topic.quantity.family == "histogram") {
    add_distribution(topic, figures);
  } else if (!add_heat_maps(topic, figures)) {
    add_curves(topic, figures);
    add_by_processor(topic, figures);
    add_distribution(topic, figures);
  }
}

}  // namespace

void name_series(Plot& plot, Subjects subjects) {
  std::map<std::string, std::size_t> variants;
  std::set<std::size_t> present;
  for (const Series& series : plot.series) {
    variants.try_emplace(series.variant, variants.size());
    present.insert(series.subject);
  }
  for (Series& series : plot.series) {
    const std::size_t variant = variants.at(series.variant);
    const Subject& subject = subjects[series.subject];
    series.run = present.size() > 1 ? subject.full_label() : "";
    // A run keeps its colour throughout the page, unless it is alone in the plot and has several series.
    const bool is_coloured_by_variant = present.size() == 1 && variants.size() > 1;
    series.style = {is_coloured_by_variant ? variant : series.subject, variants.size() > 1 ? variant : series.subject,
                    subject.is_prediction()};
  }
  const Subject& first = subjects[*present.begin()];
  const bool names_subject = present.size() == 1 && (subjects.size() > 1 || !first.mishap().empty());
  plot.caption.subtitle = joined({plot.caption.subtitle, names_subject ? first.full_label() : "",
                                  present.size() == 1 && first.is_prediction() ? "simulated" : ""},
                                 " · ");
}

std::string median_error_text(const std::vector<std::pair<double, double>>& pairs) {
  std::vector<double> errors;
  for (const auto& [predicted, measured] : pairs) {
    const double error = predicted == 0 && measured == 0 ? 0 : std::abs((predicted - measured) / measured);
    if (std::isfinite(error)) {
      errors.push_back(error);
    }
  }
  if (errors.empty()) {
    return "";
  }
  return fmt::format("{:.1f}% over {}{}", 100 * median_of(errors), counted(errors.size(), "point"),
                     errors.size() < pairs.size() ? fmt::format(" of {}", pairs.size()) : "");
}

std::string error_note(const Subject& prediction, const Subject& measurement, const std::string& error) {
  return error.empty()
             ? fmt::format("{} and {} have no point that can be compared.", prediction.label, measurement.label)
             : fmt::format("Median error of {} against {}: {}.", prediction.label, measurement.label, error);
}

Figures figures_of(std::span<const Quantity> quantities, Subjects subjects) {
  Figures figures;
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    if (figures.shown.size() >= Figures::kMost) {
      figures.omissions.push_back(fmt::format("The page is full, so {} from “{}” on are not shown.",
                                              counted(quantities.size() - index, "column"), quantities[index].title()));
      break;
    }
    add_figures(topic_of(quantities[index], subjects), figures);
  }
  return figures;
}

}  // namespace parlance::report

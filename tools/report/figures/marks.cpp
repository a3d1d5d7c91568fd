#include "tools/report/figures/marks.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace parlance::report {
namespace {

struct Repeat {
  std::vector<double> own;
  std::vector<double> centres;
  std::set<const results::Log*> logs;
  std::size_t cells = 0;
};

Mark mark_of(std::span<const Observation> observations, Pooling& pooling) {
  Mark mark{.x = {observations.front().x, observations.back().x}};
  std::map<std::size_t, Repeat> repeats;
  NotFinite across;
  bool has_band = false;
  for (const auto& [x, value, slice] : observations) {
    Repeat& repeat = repeats[slice->repeat];
    if (slice->role == Role::kOwn) {
      ++mark.count;
      ++repeat.cells;
      repeat.logs.insert(slice->log);
    }
    if ((slice->role == Role::kOwn ? mark.not_finite : across).take(value)) {
      continue;
    }
    widen(mark.band, value);
    if (slice->role == Role::kOwn) {
      repeat.own.push_back(value);
    } else if (slice->role == Role::kCentre) {
      repeat.centres.push_back(value);
      pooling.logged_centre = slice;
    } else {
      has_band = pooling.has_logged_extremes = true;
    }
  }
  // A statistic across tasks only echoes the processors' own, unless those are not at hand.
  mark.not_finite = mark.not_finite.total() > 0 ? mark.not_finite : across;

  std::vector<double> centres;
  for (auto& [number, repeat] : repeats) {
    has_band = has_band || repeat.own.size() > 1;
    pooling.logs = std::max(pooling.logs, repeat.logs.size());
    pooling.has_samples = pooling.has_samples || repeat.cells > repeat.logs.size();
    if (std::vector<double>& values = repeat.centres.empty() ? repeat.own : repeat.centres; !values.empty()) {
      centres.push_back(median_of(std::move(values)));
      widen(mark.repeats, centres.back());
    }
  }
  pooling.has_repeats = pooling.has_repeats || centres.size() > 1;
  mark.repeats = centres.size() > 1 ? mark.repeats : std::nullopt;
  mark.band = has_band ? mark.band : std::nullopt;
  mark.value = centres.empty() ? mark.not_finite.example() : median_of(std::move(centres));
  return mark;
}

}  // namespace

std::vector<Mark> marks_of(std::vector<Observation> observations, Pooling& pooling) {
  std::ranges::stable_sort(observations, {}, &Observation::x);
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    if (i == 0 || observations[i].x != observations[i - 1].x) {
      starts.push_back(i);
    }
  }
  const std::size_t places = (starts.size() + kMostMarks - 1) / kMostMarks;
  pooling.places = std::max(pooling.places, places);
  std::vector<Mark> marks;
  for (std::size_t i = 0; i < starts.size(); i += places) {
    const std::size_t end = i + places < starts.size() ? starts[i + places] : observations.size();
    marks.push_back(mark_of(std::span(observations).subspan(starts[i], end - starts[i]), pooling));
  }
  return marks;
}

void explain_pooling(const Pooling& pooling, Plot& plot) {
  std::vector<std::string>& notes = plot.caption.notes;
  if (pooling.places > 1) {
    notes.push_back(
        fmt::format("Aggregated: a point is the median over up to {} of “{}”, and the band keeps the extremes.",
                    counted(pooling.places, "neighbouring value"), plot.x_title));
    plot.caption.subtitle = joined({plot.caption.subtitle, "aggregated"}, " · ");
  } else if (pooling.logged_centre != nullptr) {
    notes.push_back(fmt::format("A value is the logged {}.", statistic_name(pooling.logged_centre->column->aggregate)));
  } else if (pooling.logs > 1 || pooling.has_samples) {
    notes.push_back(fmt::format("A value is the median over {}.",
                                joined({pooling.has_samples ? "its rows" : "",
                                        pooling.logs > 1 ? "the logs of up to " + counted(pooling.logs, "task") : ""},
                                       " in ")));
  } else if (pooling.has_logged_extremes) {
    notes.emplace_back(
        "A value is that of the one task whose log has it; the band reaches the extremes that it logged.");
  }
  if (pooling.has_repeats) {
    notes.emplace_back("Of repeated runs, the median is shown.");
  }
  plot.band_meaning = pooling.places > 1 || pooling.has_samples ? "range of the values" : "range across tasks";
}

}  // namespace parlance::report

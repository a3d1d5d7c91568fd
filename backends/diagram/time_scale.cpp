#include "backends/diagram/time_scale.h"

#include <algorithm>
#include <queue>

namespace parlance::diagram {
namespace {

constexpr double kIdleHeight = 12;
constexpr double kLeastTickHeight = 10;
constexpr double kLeastTimedHeight = 220;

// A linear axis is worth this much more paper.
constexpr double kLinearAllowance = 1.5;
constexpr double kAlwaysAffordable = 480;

// On a linear axis, the most cramped span gets between these shares of the height that it asks for.
constexpr double kTolerableShare = 0.35;
constexpr double kAmpleShare = 0.7;

double rate_of(const Demands::Span& span) { return span.height / static_cast<double>(span.end - span.start); }

std::vector<Time> times_of(const Demands& demands) {
  std::vector<Time> times = demands.moments;
  for (const Demands::Span& span : demands.spans) {
    times.insert(times.end(), {span.start, span.end});
  }
  for (const auto& [time, room] : demands.room_below) {
    times.push_back(time);
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

}  // namespace

TimeScale::TimeScale(Demands demands, bool is_timed) {
  const std::vector<Time> times = times_of(demands);
  std::erase_if(demands.spans, [](const Demands::Span& span) { return span.end <= span.start; });
  std::ranges::sort(demands.spans, {}, &Demands::Span::start);
  double top_rate = 0;
  for (const Demands::Span& span : demands.spans) {
    top_rate = std::max(top_rate, rate_of(span));
  }

  std::priority_queue<std::pair<double, Time>> crossing;  // the rate and the end of each span that has begun
  auto next = demands.spans.begin();
  knots_.push_back({times.front(), 0});
  for (std::size_t i = 1; i < times.size(); ++i) {
    const Time start = times[i - 1];
    for (; next != demands.spans.end() && next->start <= start; ++next) {
      crossing.emplace(rate_of(*next), next->end);
    }
    while (!crossing.empty() && crossing.top().second <= start) {
      crossing.pop();
    }
    const auto length = static_cast<double>(times[i] - start);
    const double idle = is_timed && top_rate > 0 ? std::min(kIdleHeight, length * top_rate) : kIdleHeight;
    const double needed = crossing.empty() ? idle : length * crossing.top().first;
    const auto room = demands.room_below.find(start);
    const double least = room != demands.room_below.end() ? room->second : 0;
    knots_.push_back({times[i], height() + std::max({needed, least, is_timed ? 0 : kLeastTickHeight})});
  }
  if (!is_timed || times.size() == 1) {
    return;
  }

  const double linear_height = top_rate * static_cast<double>(times.back() - times.front());
  const double affordable = std::max(kAlwaysAffordable, kLinearAllowance * height());
  if (linear_height * kTolerableShare <= affordable && demands.room_below.empty()) {
    *this = linear(times.front(), times.back(), std::clamp(linear_height * kAmpleShare, kLeastTimedHeight, affordable));
  } else if (const double stretch = kLeastTimedHeight / height(); stretch > 1) {
    std::ranges::for_each(knots_, [&](Knot& knot) { knot.y *= stretch; });
  }
}

TimeScale TimeScale::linear(Time first, Time last, double height) {
  TimeScale scale;
  scale.knots_ = {{first, 0}, {last, height}};
  scale.is_linear_ = true;
  return scale;
}

double TimeScale::y(Time time) const {
  const auto after = std::ranges::upper_bound(knots_, time, {}, &Knot::time);
  if (after == knots_.begin() || after == knots_.end()) {
    return after == knots_.begin() ? 0 : height();
  }
  const Knot before = *std::prev(after);
  return before.y + (after->y - before.y) * static_cast<double>(time - before.time) /
                        static_cast<double>(after->time - before.time);
}

}  // namespace parlance::diagram

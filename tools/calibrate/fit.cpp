#include "tools/calibrate/fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/calibrate/prediction.h"

namespace parlance::calibrate {
namespace {

using network::Figures;
using network::SizeCurve;

/// How far constant figures may be off, at the worst size.
constexpr double kTolerance = 0.02;

/// Where the line through the largest sizes is continued to.
constexpr Int kFarSize = Int{1} << 30;

/// A fitted size, in microseconds.
struct Point {
  Int size = 0;
  double one_way = 0;
  double interval = 0;  ///< between the messages of a window
};

/// Further digits would be noise.
Int to_four_digits(double value) {
  value = std::clamp(value, 0.0, 1e18);
  const double unit = value < 1e4 ? 1 : std::pow(10, std::floor(std::log10(value)) - 3);
  return std::llround(value / unit) * std::llround(unit);
}

Int picoseconds(double microseconds) { return to_four_digits(1e6 * microseconds); }

Int rate_of(Int size, double microseconds) {
  return std::max<Int>(1, to_four_digits(1e6 * static_cast<double>(size) / std::max(microseconds, 1e-6)));
}

/// Solves `predict_window` for its slowest stage.
double interval_of(const SizeTimes& times, double reply) {
  const double whole = times.window_and_reply.value;
  const auto messages = static_cast<double>(times.window);
  // On a long link, noise in the round trip can exceed all the intervals together.
  const double least = whole / messages / 1000;
  return std::clamp((whole - times.one_way.value - reply) / (messages - 1), least, whole / messages);
}

class Fitter {
 public:
  explicit Fitter(const Measurements& measurements) : measurements_(measurements) {
    for (const SizeTimes& times : measurements.sizes) {
      if (!times.is_held_out) {
        points_.push_back({times.size, times.one_way.value, interval_of(times, measurements.sizes[0].one_way.value)});
      }
    }
    const EagerBounds& eager = measurements.eager;
    common_.eager_limit = eager.next_waiting ? eager.largest_eager : network::kAllEager;
    fit_overheads();
    fit_empty_message();
  }

  [[nodiscard]] Figures constant() const {
    Figures figures = common_;
    figures.bandwidth = rate_of(points_.back().size, travel_of(points_.back()) - latency_);
    // An interval that the overheads explain says nothing of the gap.
    const bool shows_gap = points_[0].interval > (1 + kTolerance) * std::max(send_, receive_);
    figures.gap = shows_gap ? picoseconds(points_[0].interval) : 0;
    return figures;
  }

  /// A lone message's time is split between the link and the latency. The link gets as much as a window allows, so that
  /// the models see the contention, and the gap makes up what a window takes beyond that.
  [[nodiscard]] Figures by_size() const {
    Figures figures = common_;
    double best_rate = 0;
    for (const Point& point : points_) {
      best_rate = std::max(best_rate, static_cast<double>(point.size) / point.interval);
    }
    double holding = 0;
    for (const Point& point : points_) {
      const double travel = travel_of(point);
      // Noise must not make the link infinitely fast for small messages.
      const double least = std::min(static_cast<double>(point.size) / best_rate, travel / 2);
      holding = point.size == 0 ? 0 : std::min(point.interval, std::max(travel - latency_, least));
      if (point.size > 0) {
        figures.bandwidth_by_size.push_back({point.size, rate_of(point.size, holding)});
      }
      figures.latency_by_size.push_back({point.size, picoseconds(travel - holding)});
      figures.gap_by_size.push_back({point.size, picoseconds(point.interval)});
    }
    // A shaper's burst speeds up the start of a lone message, but each further byte goes at the rate of a window.
    if (const Point& last = points_.back(); holding < last.interval && last.size < kFarSize) {
      const double interval = last.interval * static_cast<double>(kFarSize) / static_cast<double>(last.size);
      figures.bandwidth_by_size.push_back({kFarSize, rate_of(kFarSize, interval - (last.interval - holding))});
      figures.gap_by_size.push_back({kFarSize, picoseconds(interval)});
    }
    figures.gap = settle(figures.gap_by_size).front().value;
    figures.latency = settle(figures.latency_by_size).front().value;
    figures.bandwidth = settle(figures.bandwidth_by_size).back().value;
    return figures;
  }

  [[nodiscard]] bool fits(const Figures& figures) const {
    return std::ranges::all_of(measurements_.sizes, [&](const SizeTimes& times) {
      return times.is_held_out ||
             (std::abs(predict_one_way(figures, times.size) / times.one_way.value - 1) <= kTolerance &&
              std::abs(predict_window(figures, times.size, times.window) / times.window_and_reply.value - 1) <=
                  kTolerance);
    });
  }

 private:
  /// Drops the points within a level stretch, and all of a level curve. Returns the curve as it was.
  static SizeCurve settle(SizeCurve& curve) {
    const SizeCurve all = std::exchange(curve, {});
    for (std::size_t index = 0; index < all.size(); ++index) {
      if ((index > 0 && all[index - 1].value != all[index].value) ||
          (index + 1 < all.size() && all[index + 1].value != all[index].value)) {
        curve.push_back(all[index]);
      }
    }
    return all;
  }

  /// The simulator charges both for every message, so neither can exceed the fastest interval, nor their sum the
  /// fastest message.
  void fit_overheads() {
    const double interval = std::ranges::min(points_, {}, &Point::interval).interval;
    const double one_way = std::ranges::min(points_, {}, &Point::one_way).one_way;
    send_ = std::min(measurements_.send_overhead, interval);
    receive_ = std::min(measurements_.receive_overhead, interval);
    if (const double sum = send_ + receive_; sum > one_way) {
      send_ *= one_way / sum;
      receive_ *= one_way / sum;
    }
    common_.send_overhead = picoseconds(send_);
    common_.receive_overhead = picoseconds(receive_);
  }

  /// A handshake costs two latencies, so there is one if times jump by more than half of that at the eager limit.
  void fit_empty_message() {
    latency_ = std::max(0.0, points_[0].one_way - send_ - receive_);
    const auto waiting = std::ranges::upper_bound(points_, common_.eager_limit, {}, &Point::size);
    if (waiting == points_.begin()) {
      latency_ /= 3;
    } else if (waiting != points_.end()) {
      common_.handshake = waiting->one_way - waiting[-1].one_way > latency_ ? 1 : 0;
    }
    common_.latency = picoseconds(latency_);
  }

  /// What is left of a lone message's time for the link and the latency.
  [[nodiscard]] double travel_of(const Point& point) const {
    const bool shakes_hands = point.size > common_.eager_limit && common_.handshake != 0;
    return std::max(0.0, point.one_way - send_ - receive_ - (shakes_hands ? 2 * latency_ : 0));
  }

  const Measurements& measurements_;
  std::vector<Point> points_;
  Figures common_;
  double send_ = 0;
  double receive_ = 0;
  double latency_ = 0;
};

}  // namespace

Figures fit(const Measurements& measurements) {
  const Fitter fitter(measurements);
  Figures figures = fitter.constant();
  if (!fitter.fits(figures)) {
    figures = fitter.by_size();
  }
  figures.local_latency = figures.latency;
  figures.local_bandwidth = figures.bandwidth;
  return figures;
}

}  // namespace parlance::calibrate

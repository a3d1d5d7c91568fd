#include "tools/calibrate/prediction.h"

#include <algorithm>

#include "backends/explain/units.h"
#include "backends/network/models/fabric.h"

namespace parlance::calibrate {
namespace {

using explain::microseconds;

double lone_message(const network::Figures& figures, Int size) {
  const double handshake = size > figures.eager_limit && figures.handshake != 0 ? 2 * microseconds(figures.latency) : 0;
  return microseconds(figures.send_overhead) + handshake + microseconds(network::holding_time_of(figures, size)) +
         microseconds(figures.latency_at(size)) + microseconds(figures.receive_overhead);
}

}  // namespace

double predict_one_way(const network::Figures& figures, Int size) {
  return std::max(lone_message(figures, size), microseconds(figures.gap_at(size)) / 2);
}

double predict_window(const network::Figures& figures, Int size, Int window) {
  const double slowest_stage =
      microseconds(std::max({figures.send_overhead, figures.gap_at(size), network::holding_time_of(figures, size),
                             figures.receive_overhead}));
  const auto messages = static_cast<double>(window);
  return std::max(lone_message(figures, size) + (messages - 1) * slowest_stage + lone_message(figures, 0),
                  messages * microseconds(figures.gap_at(size)));
}

}  // namespace parlance::calibrate

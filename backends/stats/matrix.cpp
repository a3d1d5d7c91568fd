#include "backends/stats/matrix.h"

namespace parlance::stats {

using interpret::EventKind;

void TrafficMatrix::on_event(const interpret::Event& event) {
  for_each_target(event, [&](Int target, Int bytes) {
    const Volume message = one_message(bytes);
    rows_.add(event.processor, {static_cast<std::int32_t>(target), 1, message.bytes});
    budget_.require(static_cast<double>(rows_.bytes()), "the traffic matrix");
    (target == event.processor ? totals_.to_self : totals_.sent) += message;
    if (crosses_bisection(event.processor, target, tasks_)) {
      totals_.crossings += message;
    }
  });
  const bool is_meeting = event.kind == EventKind::kReduce || event.kind == EventKind::kSynchronize;
  if (is_meeting && event.completed && event.processor == event.members->lowest()) {
    ++(event.kind == EventKind::kReduce ? totals_.reductions : totals_.barriers);
  }
}

Grid TrafficMatrix::grid(Int longest_side) const {
  const Int block = (tasks_ + longest_side - 1) / longest_side;
  const Int side = (tasks_ + block - 1) / block;
  Grid grid{block, side, std::vector<Volume>(static_cast<std::size_t>(side * side))};
  for (Int source = 0; source < tasks_; ++source) {
    for (const Cell& cell : row(source)) {
      grid.cells[static_cast<std::size_t>(source / block * side + cell.key / block)] += cell.volume();
    }
  }
  return grid;
}

}  // namespace parlance::stats

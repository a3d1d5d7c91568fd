#include "backends/explain/load_grid.h"

#include <algorithm>
#include <tuple>

namespace parlance::explain {
namespace {

constexpr Int kMostCellsInLine = 64;
constexpr Int kMostCells = 4096;
constexpr Int kMostSlices = 16;
constexpr Int kMostPanels = 32;

/// -1, 0 or 1.
int step_between(Int from, Int to) {
  return static_cast<int>(std::abs(to - from) <= 1 ? to - from : to < from ? 1 : -1);
}

}  // namespace

LoadGrid::LoadGrid(const LinkLoads& loads, Int tasks) : directions_(loads.topology().has_legs() ? 8 : 4) {
  for (const collectives::Side& side : loads.topology().sides()) {
    axes_.push_back({side.length, side.wraps});
  }
  axes_.resize(axes_.size() + 2);
  crop(loads, tasks);

  for (std::size_t dimension = 0; dimension < axes_.size(); ++dimension) {
    if (axes_[dimension].shown > 1) {
      crossings_.push_back(dimension);
    }
  }
  for (std::size_t dimension = 0; crossings_.size() < 2; ++dimension) {
    if (axes_[dimension].shown == 1) {
      crossings_.push_back(dimension);
    }
  }
  x_ = crossings_[0];
  y_ = crossings_[1];
  crossings_.erase(crossings_.begin(), crossings_.begin() + 2);
  choose_blocks();

  slots_.resize(place_of(slices(), 0, 0, 0));
  std::vector<Int> from;
  std::vector<Int> to;
  loads.for_each([&](const LinkLoad& link) {
    const network::LinkEnds ends = *loads.topology().link_ends(link.link);
    locate(ends.from, from);
    locate(ends.to, to);
    add(link, from, to);
  });
}

void LoadGrid::locate(network::Node node, std::vector<Int>& coordinates) const {
  coordinates.assign(axes_.size(), 0);
  for (std::size_t dimension = 0; node > 0; ++dimension) {
    const auto length = static_cast<network::Node>(axes_[dimension].length);
    coordinates[dimension] = node % length;
    node /= length;
  }
}

void LoadGrid::crop(const LinkLoads& loads, Int tasks) {
  Int last_node = (tasks - 1) / loads.figures().tasks_per_node;
  for (Axis& axis : axes_) {
    axis.shown = std::min(axis.length, last_node + 1);
    last_node /= axis.length;
  }
  if (std::ranges::all_of(axes_, [](const Axis& axis) { return axis.shown == axis.length; })) {
    return;
  }
  // Routes may pass through nodes that have no task.
  std::vector<Int> coordinates;
  loads.for_each([&](const LinkLoad& link) {
    locate(loads.topology().link_ends(link.link)->to, coordinates);
    for (std::size_t dimension = 0; dimension < axes_.size(); ++dimension) {
      axes_[dimension].shown = std::max(axes_[dimension].shown, coordinates[dimension] + 1);
    }
  });
}

void LoadGrid::choose_blocks() {
  const auto cells = [&](std::size_t dimension) { return axes_[dimension].cells(); };
  while (slices() > kMostSlices || (slices() > 1 && slices() * (std::ssize(crossings_) + 1) > kMostPanels)) {
    axes_[*std::ranges::max_element(crossings_.rbegin(), crossings_.rend(), {}, cells)].block *= 2;
  }
  while (std::max(cells(x_), cells(y_)) > kMostCellsInLine || slices() * cells(x_) * cells(y_) > kMostCells) {
    axes_[cells(x_) >= cells(y_) ? x_ : y_].block *= 2;
  }
  for (Axis& axis : axes_) {
    axis.block = std::min(axis.block, axis.shown);
  }
}

void LoadGrid::add(const LinkLoad& link, const std::vector<Int>& from, const std::vector<Int>& to) {
  const Step step{step_between(from[x_], to[x_]), step_between(from[y_], to[y_])};
  auto slot = static_cast<std::size_t>(
      std::ranges::find_if(kSteps, [&](Step known) { return known.x == step.x && known.y == step.y; }) -
      kSteps.begin());
  Int slice = 0;
  for (std::size_t crossing = crossings_.size(); crossing-- > 0;) {
    const std::size_t dimension = crossings_[crossing];
    slice = slice * axes_[dimension].cells() + from[dimension] / axes_[dimension].block;
    if (from[dimension] != to[dimension]) {
      slot = slot_across(crossing, step_between(from[dimension], to[dimension]) > 0);
    }
  }
  LinkLoad& held = slots_[place_of(slice, from[x_] / x_axis().block, from[y_] / y_axis().block, slot)];
  if (std::tie(link.load.carried, link.load.messages) > std::tie(held.load.carried, held.load.messages)) {
    held = link;
  }
}

Int LoadGrid::slices() const {
  Int count = 1;
  for (const std::size_t dimension : crossings_) {
    count *= axes_[dimension].cells();
  }
  return count;
}

Int LoadGrid::cell_of_slice(Int slice, std::size_t dimension) const {
  for (const std::size_t crossing : crossings_) {
    if (crossing == dimension) {
      return slice % axes_[crossing].cells();
    }
    slice /= axes_[crossing].cells();
  }
  return 0;
}

std::size_t LoadGrid::place_of(Int slice, Int x, Int y, std::size_t slot) const {
  const Int cell = (slice * y_axis().cells() + y) * x_axis().cells() + x;
  return static_cast<std::size_t>(cell) * (directions_ + 2 * crossings_.size()) + slot;
}

}  // namespace parlance::explain

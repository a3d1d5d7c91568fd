#pragma once

#include <array>
#include <vector>

#include "backends/explain/link_loads.h"

namespace parlance::explain {

/// The loads of a grid's or an X-net's links, on few enough cells to be drawn. A cell is a node or a block of nodes.
///
/// Two dimensions form a plane, and the others number its slices. A cell has a slot for each direction in the plane,
/// then two for each of the other dimensions. A slot holds the busiest link that leaves the cell's nodes that way.
class LoadGrid {
 public:
  struct Axis {
    Int length = 1;
    bool wraps = false;
    Int shown = 1;  ///< nothing happens from this coordinate on
    Int block = 1;  ///< nodes in a cell

    [[nodiscard]] Int cells() const { return (shown + block - 1) / block; }
  };

  struct Step {
    int x = 0;
    int y = 0;
  };

  /// The first four are a grid's.
  static constexpr std::array<Step, 8> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

  LoadGrid(const LinkLoads& loads, Int tasks);

  /// By dimension, and with two more of length 1, so that there is always a plane.
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] std::size_t x_dimension() const { return x_; }
  [[nodiscard]] std::size_t y_dimension() const { return y_; }
  [[nodiscard]] const Axis& x_axis() const { return axes_[x_]; }
  [[nodiscard]] const Axis& y_axis() const { return axes_[y_]; }

  /// The dimensions outside the plane that show more than one coordinate. The first varies fastest over the slices.
  [[nodiscard]] const std::vector<std::size_t>& crossings() const { return crossings_; }
  [[nodiscard]] Int slices() const;
  [[nodiscard]] Int cell_of_slice(Int slice, std::size_t dimension) const;

  [[nodiscard]] std::size_t directions() const { return directions_; }
  [[nodiscard]] std::size_t slot_across(std::size_t crossing, bool is_upward) const {
    return directions_ + 2 * crossing + (is_upward ? 0 : 1);
  }

  /// Has no messages if those links are idle.
  [[nodiscard]] const LinkLoad& at(Int slice, Int x, Int y, std::size_t slot) const {
    return slots_[place_of(slice, x, y, slot)];
  }

 private:
  void locate(network::Node node, std::vector<Int>& coordinates) const;
  void crop(const LinkLoads& loads, Int tasks);
  void choose_blocks();
  void add(const LinkLoad& link, const std::vector<Int>& from, const std::vector<Int>& to);
  [[nodiscard]] std::size_t place_of(Int slice, Int x, Int y, std::size_t slot) const;

  std::vector<Axis> axes_;
  std::size_t x_ = 0;
  std::size_t y_ = 0;
  std::vector<std::size_t> crossings_;
  std::size_t directions_ = 4;
  std::vector<LinkLoad> slots_;
};

}  // namespace parlance::explain

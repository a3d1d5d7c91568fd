#include "runtime/values/topology.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::values {
namespace {

using Wide = __int128;
using Point = std::array<Int, 3>;

void require_fan_out(const char* function, Int fan_out, Int least) {
  if (fan_out < least) {
    throw Error(std::string(function) + " needs a fan-out of at least " + std::to_string(least) + ", but was given " +
                std::to_string(fan_out));
  }
}

Wide first_power_above(Int task, Int k) {
  Wide place = 1;
  while (place <= task) {
    place *= k;
  }
  return place;
}

/// How many of task + j*place, for j in 1..k-1, are nodes.
Int children_at(Wide place, Int task, Int k, Int nodes) {
  return static_cast<Int>(std::min<Wide>(k - 1, (nodes - 1 - task) / place));
}

std::array<Side, 3> sides_of(const Mesh& mesh, const char* function) {
  const std::array sides{mesh.width, mesh.height, mesh.depth};
  for (const Side& side : sides) {
    if (side.length <= 0) {
      throw Error(std::string(function) + " needs positive dimensions, but was given " + std::to_string(side.length));
    }
  }
  return sides;
}

std::optional<Point> locate(const std::array<Side, 3>& sides, Int task) {
  const Int row = task / sides[0].length;
  const Int plane = row / sides[1].length;
  if (task < 0 || plane >= sides[2].length) {
    return std::nullopt;
  }
  return Point{task % sides[0].length, row % sides[1].length, plane};
}

}  // namespace

Int tree_parent(Int task, Int fan_out) {
  require_fan_out("TREE_PARENT", fan_out, 1);
  return task <= 0 ? -1 : (task - 1) / fan_out;
}

Int tree_child(Int task, Int child, Int fan_out) {
  require_fan_out("TREE_CHILD", fan_out, 1);
  return child < 0 || child >= fan_out ? -1 : add(multiply(task, fan_out), child + 1);
}

Int knomial_parent(Int task, Int k, Int nodes) {
  require_fan_out("KNOMIAL_PARENT", k, 2);
  return task <= 0 || task >= nodes ? -1 : static_cast<Int>(task % (first_power_above(task, k) / k));
}

Int knomial_child(Int task, Int child, Int k, Int nodes) {
  require_fan_out("KNOMIAL_CHILD", k, 2);
  if (task < 0 || task >= nodes || child < 0) {
    return -1;
  }
  for (Wide place = first_power_above(task, k); place < nodes; place *= k) {
    const Int here = children_at(place, task, k, nodes);
    if (child < here) {
      return static_cast<Int>(task + (child + 1) * place);
    }
    child -= here;
  }
  return -1;
}

Int knomial_children(Int task, Int k, Int nodes) {
  require_fan_out("KNOMIAL_CHILDREN", k, 2);
  if (task < 0 || task >= nodes) {
    return -1;
  }
  Int count = 0;
  for (Wide place = first_power_above(task, k); place < nodes; place *= k) {
    count += children_at(place, task, k, nodes);
  }
  return count;
}

Int mesh_neighbor(const Mesh& mesh, Int task, Int dx, Int dy, Int dz) {
  const auto sides = sides_of(mesh, "MESH_NEIGHBOR");
  auto point = locate(sides, task);
  if (!point) {
    return -1;
  }
  const Point offsets{dx, dy, dz};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Wide moved = Wide{(*point)[axis]} + offsets[axis];
    const Int length = sides[axis].length;
    if (moved < 0 || moved >= length) {
      if (!sides[axis].wraps) {
        return -1;
      }
      moved = (moved % length + length) % length;
    }
    (*point)[axis] = static_cast<Int>(moved);
  }
  return add((*point)[0], multiply(sides[0].length, add((*point)[1], multiply(sides[1].length, (*point)[2]))));
}

Int mesh_coordinate(const Mesh& mesh, Int task, Int axis) {
  const auto point = locate(sides_of(mesh, "MESH_COORDINATE"), task);
  if (axis < 0 || axis > 2) {
    throw Error("MESH_COORDINATE needs an axis of 0, 1 or 2, but was given " + std::to_string(axis));
  }
  return point ? (*point)[static_cast<std::size_t>(axis)] : -1;
}

Int mesh_distance(const Mesh& mesh, Int task, Int other) {
  const auto sides = sides_of(mesh, "MESH_DISTANCE");
  const auto from = locate(sides, task);
  const auto to = locate(sides, other);
  if (!from || !to) {
    return -1;
  }
  Int distance = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Int direct = magnitude((*from)[axis] - (*to)[axis]);
    distance = add(distance, sides[axis].wraps ? std::min(direct, sides[axis].length - direct) : direct);
  }
  return distance;
}

}  // namespace parlance::values

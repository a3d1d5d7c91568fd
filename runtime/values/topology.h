#pragma once

// The language's tree and mesh functions. -1 means "no such task"; a shape that makes no sense throws Error.

#include "runtime/values/kinds.h"

namespace parlance::values {

Int tree_parent(Int task, Int fan_out);
Int tree_child(Int task, Int child, Int fan_out);

Int knomial_parent(Int task, Int k, Int nodes);
Int knomial_child(Int task, Int child, Int k, Int nodes);
Int knomial_children(Int task, Int k, Int nodes);

struct Side {
  Int length = 1;
  bool wraps = false;
};

struct Mesh {
  Side width;
  Side height;
  Side depth;
};

Int mesh_neighbor(const Mesh& mesh, Int task, Int dx, Int dy, Int dz);
Int mesh_coordinate(const Mesh& mesh, Int task, Int axis);
Int mesh_distance(const Mesh& mesh, Int task, Int other);

}  // namespace parlance::values

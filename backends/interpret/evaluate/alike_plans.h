#pragma once

#include "backends/interpret/joint_plan.h"

namespace parlance::interpret {

/// Lets processors whose entries are equal use one copy of them. Their stretches are apart and in ascending order.
void merge_alike_plans(Piece& piece);

}  // namespace parlance::interpret

#pragma once

#include <cstdint>
#include <vector>

#include "tools/report/figures/kinds.h"

namespace parlance::report {

enum class Across : std::uint8_t { kKey, kRow, kProcessor, kNothing };

/// What runs along x, and what becomes of the other keys.
struct Layout {
  Across across = Across::kNothing;
  std::size_t key = 0;
  std::vector<std::size_t> companions;  ///< x settles these, as a grid's width does its height
  std::vector<std::size_t> dividers;    ///< these make series or panels
};

[[nodiscard]] Layout layout_of(const Topic& topic);

}  // namespace parlance::report

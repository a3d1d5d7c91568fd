#include "tools/report/figures/layout.h"

#include <map>

namespace parlance::report {
namespace {

bool settles(const Quantity& quantity, std::size_t key, std::size_t other) {
  std::map<double, double> settled;
  for (const Slice& slice : quantity.slices) {
    for (std::size_t row = 0; row < slice.rows; ++row) {
      if (settled.try_emplace(slice.key(key, row), slice.key(other, row)).first->second != slice.key(other, row)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

Layout layout_of(const Topic& topic) {
  const Quantity& quantity = topic.quantity;
  if (topic.varying_keys.empty()) {
    const bool has_rows = std::ranges::any_of(
        quantity.slices, [](const Slice& slice) { return slice.rows + slice.lost_rows.size() > 1; });
    return {has_rows ? Across::kRow : Across::kNothing};
  }
  const auto merit = [&](std::size_t key) {
    return std::pair(counts_bytes(quantity.keys[key]) && topic.key_sizes[key] > 2, topic.key_sizes[key]);
  };
  Layout layout{Across::kKey, *std::ranges::max_element(topic.varying_keys, {}, merit)};
  for (const std::size_t key : topic.varying_keys) {
    if (key != layout.key) {
      (settles(quantity, layout.key, key) ? layout.companions : layout.dividers).push_back(key);
    }
  }
  return layout;
}

}  // namespace parlance::report

#include "backends/diagram/density.h"

#include <algorithm>
#include <functional>

namespace parlance::diagram {

void Density::add(Int task, interpret::Time time) {
  for (; time >> doublings_ >= kMostSpans; ++doublings_) {
    spans_.resize(spans_.size() + spans_.size() % 2);
    for (std::size_t span = 0; 2 * span < spans_.size(); ++span) {
      std::ranges::transform(spans_[2 * span], spans_[2 * span + 1], spans_[span].begin(), std::plus());
    }
    spans_.resize(spans_.size() / 2);
  }
  const auto span = static_cast<std::size_t>(time >> doublings_);
  spans_.resize(std::max(spans_.size(), span + 1));
  ++spans_[span][static_cast<std::size_t>(task / group_size_)];
}

}  // namespace parlance::diagram

#include "tools/results/faults.h"

#include <algorithm>
#include <utility>

#include "runtime/log/lines.h"

namespace parlance::results {

void Faults::add_damage(std::size_t line, std::string text) {
  constexpr std::size_t kMostListed = 10;
  if (listed_.size() < kMostListed) {
    listed_.push_back({line, std::move(text)});
  } else {
    ++unlisted_;
  }
}

Warn WarningLimit::listener() {
  return [this](const std::string& text) {
    constexpr std::size_t kMostGiven = 30;
    // The processors of a merged log share its lines, and so their faults.
    if (std::ranges::find(given_, text) != given_.end()) {
      return;
    }
    if (given_.size() < kMostGiven) {
      warn_(log::without_controls(given_.emplace_back(text)));
    } else {
      ++held_back_;
    }
  };
}

void WarningLimit::finish() {
  if (const std::size_t count = std::exchange(held_back_, 0); count != 0) {
    warn_("further warnings about these logs, not shown: " + std::to_string(count));
  }
}

}  // namespace parlance::results

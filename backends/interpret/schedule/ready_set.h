#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace parlance::interpret {

/// The processors that can run.
class ReadySet {
 public:
  explicit ReadySet(std::size_t processors) {
    do {
      processors = (processors + 63) / 64;
      levels_.emplace_back(processors);
    } while (processors > 1);
  }

  [[nodiscard]] bool empty() const { return levels_.back()[0] == 0; }
  [[nodiscard]] bool contains(std::size_t processor) const {
    return (levels_[0][processor / 64] & bit(processor)) != 0;
  }

  void insert(std::size_t processor) {
    for (std::vector<std::uint64_t>& level : levels_) {
      const std::uint64_t before = level[processor / 64];
      level[processor / 64] = before | bit(processor);
      if (before != 0) {
        return;
      }
      processor /= 64;
    }
  }

  void erase(std::size_t processor) {
    for (std::vector<std::uint64_t>& level : levels_) {
      level[processor / 64] &= ~bit(processor);
      if (level[processor / 64] != 0) {
        return;
      }
      processor /= 64;
    }
  }

  /// The lowest from `start` on, or else the lowest of all. The set is not empty.
  [[nodiscard]] std::size_t first_from(std::size_t start) const {
    std::size_t level = 0;
    for (; level < levels_.size(); ++level, start = start / 64 + 1) {
      const std::uint64_t later =
          start / 64 < levels_[level].size() ? levels_[level][start / 64] & ~(bit(start) - 1) : 0;
      if (later != 0) {
        start = start / 64 * 64 + static_cast<std::size_t>(std::countr_zero(later));
        break;
      }
    }
    start = level == levels_.size() ? 0 : start;
    while (level-- > 0) {
      start = start * 64 + static_cast<std::size_t>(std::countr_zero(levels_[level][start]));
    }
    return start;
  }

 private:
  static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % 64); }

  /// A bit of each level says whether a word of the one before has any.
  std::vector<std::vector<std::uint64_t>> levels_;
};

}  // namespace parlance::interpret

#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace parlance::interpret {

/// The processors that can run. Always taking the lowest keeps output in a familiar order, and keeps a stencil's work
/// among neighbours that are still in the cache.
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

  [[nodiscard]] std::size_t lowest() const {
    std::size_t processor = 0;
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
      processor = processor * 64 + static_cast<std::size_t>(std::countr_zero((*level)[processor]));
    }
    return processor;
  }

 private:
  static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % 64); }

  /// A bit of each level says whether a word of the one before has any.
  std::vector<std::vector<std::uint64_t>> levels_;
};

}  // namespace parlance::interpret

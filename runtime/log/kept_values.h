#pragma once

#include <span>
#include <utility>
#include <vector>

namespace parlance::log {

/// Values in the order given. They lie in blocks, since one growing vector would stall a benchmark while it copies;
/// unlike a deque's, the first block starts small, since a simulation has one of these for each task.
class KeptValues {
 public:
  void add(std::span<const double> values) {
    constexpr std::size_t kBlockValues = 4096;
    if (newest_.size() + values.size() > kBlockValues) {
      full_.push_back(std::exchange(newest_, {}));
      newest_.reserve(kBlockValues);
    }
    newest_.insert(newest_.end(), values.begin(), values.end());
  }

  [[nodiscard]] std::size_t size() const {
    std::size_t count = newest_.size();
    for (const std::vector<double>& block : full_) {
      count += block.size();
    }
    return count;
  }

  [[nodiscard]] std::vector<double> all() const {
    std::vector<double> values;
    values.reserve(size());
    for (const std::vector<double>& block : full_) {
      values.insert(values.end(), block.begin(), block.end());
    }
    values.insert(values.end(), newest_.begin(), newest_.end());
    return values;
  }

 private:
  std::vector<std::vector<double>> full_;
  std::vector<double> newest_;
};

}  // namespace parlance::log

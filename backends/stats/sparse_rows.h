#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::stats {

/// A member of a plain set.
template <typename Number>
struct Member {
  Number key;
  void absorb(const Member& /*same*/) {}
};

/// Rows of items with distinct `key`s; an item `absorb`s a later one with its key. A million short rows cost little
/// more than their items, and a row of a million may be filled in any order.
template <typename Item>
class SparseRows {
 public:
  explicit SparseRows(Int rows) : size_(static_cast<std::size_t>(rows)) {}

  void add(Int index, const Item& item) {
    if (rows_.empty()) {
      rows_.resize(size_);
      bytes_ = size_ * sizeof(Row);
    }
    Row& row = rows_[static_cast<std::size_t>(index)];
    std::vector<Item>& items = row.items;
    const auto place = static_cast<std::size_t>(
        std::ranges::lower_bound(items.data(), items.data() + row.sorted, item.key, {}, &Item::key) - items.data());
    if (place < row.sorted && items[place].key == item.key) {
      items[place].absorb(item);
      return;
    }
    make_room(items);
    if (row.sorted == items.size() && row.sorted - place <= kMostMoved) {
      items.insert(items.begin() + static_cast<std::ptrdiff_t>(place), item);
      ++row.sorted;
      return;
    }
    items.push_back(item);
    if (items.size() >= 2 * row.sorted) {
      sort(row);
    }
  }

  /// To be called between the last `add` and the first reading.
  void finish() {
    for (Row& row : rows_) {
      if (row.sorted < row.items.size()) {
        sort(row);
      }
    }
  }

  /// In the order of their keys.
  [[nodiscard]] std::span<const Item> operator[](Int index) const {
    return rows_.empty() ? std::span<const Item>() : rows_[static_cast<std::size_t>(index)].items;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  static constexpr std::size_t kMostMoved = 32;
  static constexpr std::size_t kAllocatorOverhead = 16;

  struct Row {
    std::vector<Item> items;
    std::size_t sorted = 0;  ///< the items after these are in any order, and may repeat each other
  };

  // Doubling would leave a quarter of a stencil's six neighbours' memory unused.
  void make_room(std::vector<Item>& items) {
    if (items.size() == items.capacity()) {
      const std::size_t more = std::max<std::size_t>(2, items.size() / 2);
      bytes_ += more * sizeof(Item) + (items.empty() ? kAllocatorOverhead : 0);
      items.reserve(items.size() + more);
    }
  }

  static void sort(Row& row) {
    std::ranges::sort(row.items, {}, &Item::key);
    std::size_t last = 0;
    for (std::size_t next = 1; next < row.items.size(); ++next) {
      if (row.items[next].key == row.items[last].key) {
        row.items[last].absorb(row.items[next]);
      } else {
        row.items[++last] = row.items[next];
      }
    }
    row.sorted = last + 1;
    row.items.resize(row.sorted);
  }

  std::size_t size_;
  std::vector<Row> rows_;
  std::size_t bytes_ = 0;
};

}  // namespace parlance::stats

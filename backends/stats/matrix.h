#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backends/interpret/budget.h"
#include "backends/stats/sparse_rows.h"
#include "backends/stats/traffic.h"

namespace parlance::stats {

/// A matrix made dense, with a row and a column for each block of consecutive processors.
struct Grid {
  Int block = 1;  ///< processors in each but the last, which may have fewer
  Int side = 0;
  std::vector<Volume> cells;

  [[nodiscard]] const Volume& at(Int from, Int to) const { return cells[static_cast<std::size_t>(from * side + to)]; }
};

/// What each processor sent to each. Memory follows the pairs that communicate.
class TrafficMatrix final : public interpret::Listener {
 public:
  struct Cell {
    std::int32_t key;  ///< the target
    std::uint64_t messages;
    Count bytes;

    void absorb(const Cell& other) {
      messages += other.messages;
      bytes += other.bytes;
    }
    [[nodiscard]] Volume volume() const { return {messages, bytes}; }
  };

  struct Totals {
    Volume sent;     ///< to other processors
    Volume to_self;  ///< the diagonal
    Volume crossings;
    Int reductions = 0;  ///< these two are not in the matrix, since their messages depend on an algorithm
    Int barriers = 0;
  };

  explicit TrafficMatrix(Int tasks) : tasks_(tasks), budget_(tasks), rows_(tasks) {}

  /// Throws Error if memory would run out.
  void on_event(const interpret::Event& event) override;

  /// To be called between the run and the first reading.
  void finish() { rows_.finish(); }

  [[nodiscard]] Int tasks() const { return tasks_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }

  /// The cells that have a message, by target.
  [[nodiscard]] std::span<const Cell> row(Int source) const { return rows_[source]; }

  /// With the smallest blocks that need at most `longest_side` rows.
  [[nodiscard]] Grid grid(Int longest_side) const;

 private:
  Int tasks_;
  interpret::Budget budget_;
  SparseRows<Cell> rows_;
  Totals totals_;
};

}  // namespace parlance::stats

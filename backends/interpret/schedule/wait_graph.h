#pragma once

#include <span>
#include <vector>

#include "backends/interpret/schedule/board.h"

namespace parlance::interpret {

/// One reason why a processor cannot go on.
struct Wait {
  std::int32_t processor = 0;
  std::int32_t peer = 0;  ///< whom it waits for; in a collective, one of those who have not come
  SiteId site = 0;
  EventKind event{};
  bool in_await = false;  ///< `event` and `site` are then those of the asynchronous operation
  Int size = 0;
  const Operation* collective = nullptr;  ///< unless it waits for a message, or in ticks for a multicast's root
};

/// Who waits for whom, among the processors that are blocked now.
class WaitGraph {
 public:
  WaitGraph(const Board& board, bool plan_is_whole);

  /// Each wait of a cycle is for the processor of the next. No two cycles involve just the same statements.
  [[nodiscard]] std::vector<std::vector<Wait>> cycles(std::size_t most) const;

  /// One for each processor that waits directly for one that has nothing left to do.
  [[nodiscard]] std::vector<Wait> abandoned() const;

  /// One for each blocked processor.
  [[nodiscard]] std::vector<Wait> all() const;

 private:
  /// Nodes are the processors, then the collectives: with those in between, the edges are not members squared.
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    Wait wait;
  };

  void add_waits_in_meetings();
  void add_waits_for_pending_collectives();
  void add_waits_for_messages();
  [[nodiscard]] std::span<const Edge> edges_from(std::uint32_t node) const;
  [[nodiscard]] bool is_processor(std::uint32_t node) const { return node < board_.tasks().size(); }
  [[nodiscard]] bool has_finished(std::uint32_t node) const;
  [[nodiscard]] std::vector<Wait> waits_along(std::span<const Edge* const> cycle) const;

  const Board& board_;
  std::vector<Edge> edges_;  ///< by `from`, then `to`
  std::uint32_t nodes_;
};

}  // namespace parlance::interpret

#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/plan/collective_use.h"

namespace parlance::plan {

/// Equal for equal tags, and only for those.
[[nodiscard]] std::string spelling_of(const Tag& tag);

/// Sums over a plan's messages, modulo 2^64. Over all processors the two sides agree if every message finds a receive
/// of its size.
struct Traffic {
  std::uint64_t messages_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t messages_received = 0;
  std::uint64_t bytes_received = 0;

  /// Counts what has been added since `earlier` that many times more.
  void repeat_since(const Traffic& earlier, Int times);
};

/// Everything that must exist before a plan starts to run. Planning the program again adds nothing to it.
class Needs {
 public:
  struct Buffer {
    Int number = 0;  ///< negative for the runtime's own
    Int bytes = 0;
    Int holders = 0;  ///< kept by the builder: how many pending operations use it
  };

  /// Tags from 0 to `largest_plain_tag` pass unchanged. No processor may plan for more than `memory_limit` bytes.
  Needs(Int num_tasks, Int largest_plain_tag, Int memory_limit);

  /// Makes room for `size` bytes in a numbered buffer. Throws Error beyond the memory limit.
  Location in_buffer(Int number, const Place& place, Int size);

  /// The same at `next` in the UNIQUE memory; moves `next` on.
  Location in_unique_memory(Int& next, const Place& place, Int size);

  void in_scratch_region(Int bytes);
  TagCode code_of(const Tag& tag);
  GroupId group_of(const TaskSet& processors);

  /// Null if no operation uses that buffer.
  [[nodiscard]] const Buffer* find_buffer(Int number) const;

  std::vector<Buffer> buffers;  ///< by slot
  Int unique_bytes = 0;
  Int scratch_bytes = 0;
  Int most_pending = 0;
  std::vector<Int> most_pending_by_name;
  CollectivesInFlight in_flight;
  bool awaits_with_care = false;  ///< some await is by name, or has a collective's bytes to inspect
  std::vector<std::string> tags;  ///< as `spelling_of` gives them
  std::vector<TaskSet> groups;
  std::set<std::int32_t> peers;              ///< the processors at the other end of its messages
  std::map<CollectiveUse, Int> collectives;  ///< with the most bytes that each has
  std::vector<bool> is_exchange_peer;  ///< by processor: whether an irregular Exchange has bytes for it or from it
  Traffic traffic;
  bool reassigns = false;  ///< whether tasks and processors ever differ

  [[nodiscard]] Int total_bytes() const { return total_bytes_; }

 private:
  std::size_t slot_of(Int number);
  void grow(Int& bytes, Int wanted);

  Int largest_plain_tag_;
  Int memory_limit_;
  Int total_bytes_ = 0;
  std::unordered_map<Int, std::size_t> slots_;
  std::unordered_map<std::string, TagCode> tag_codes_;
  std::map<TaskSet, GroupId> group_ids_;
};

}  // namespace parlance::plan

#pragma once

#include <functional>
#include <vector>

#include "backends/interpret/events.h"
#include "backends/trace/files/scratch_file.h"
#include "backends/trace/routines.h"

namespace parlance::trace {

/// An asynchronous send, receive or collective.
struct Request {
  Int sequence : 63 = 0;  ///< of the step that posted it
  bool sends : 1 = false;
  interpret::Time posted = 0;
  Int size = 0;  ///< of a collective, these three are its Invocation's `sent`, `root` and `group`
  std::int32_t peer = 0;
  std::int32_t tag = 0;
  Int received = 0;
  Routine routine = Routine::kNone;
  std::uint32_t number = 0;  ///< counts the processor's requests from 0, and starts again once none is pending

  [[nodiscard]] bool is_collective() const { return routine != Routine::kNone; }
};

/// What each processor has yet to await. A program may post millions before it waits, so the older ones go to disk.
class PendingRequests {
 public:
  /// `index` counts from 0, in the order of posting.
  using Visitor = std::function<void(const Request& request, Int index)>;

  PendingRequests(Int tasks, const std::filesystem::path& folder, std::size_t most_held = 1 << 17);

  void add(Int processor, const Request& request);
  [[nodiscard]] Int count(Int processor) const { return queues_[static_cast<std::size_t>(processor)].count; }
  void for_each(Int processor, const Visitor& visit) const;
  void clear(Int processor);

 private:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  struct Held {
    Request request;
    std::uint32_t next = kNone;
  };

  /// Comes before some requests of one processor in the file.
  struct Block {
    std::uint64_t count = 0;
    std::uint64_t previous = 0;  ///< as `last_block`
  };

  struct Queue {
    Int count = 0;
    std::uint64_t last_block = 0;  ///< where its header ends, or 0
    std::uint32_t first = kNone;
    std::uint32_t last = kNone;
  };

  void spill();

  std::size_t most_held_;
  ScratchFile file_;
  std::vector<Queue> queues_;
  std::vector<Held> held_;
  std::uint32_t first_free_ = kNone;
};

}  // namespace parlance::trace

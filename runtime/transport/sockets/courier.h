#pragma once

#include <memory>

#include "runtime/execute/pending_collectives.h"
#include "runtime/execute/processor.h"
#include "runtime/transport/sockets/connections.h"
#include "runtime/transport/sockets/shm/sharing.h"

namespace parlance::transport::sockets {

/// Carries a task's messages on one kind of link, to which the timed loop inside `run` is bound at compile time. Calls
/// throw PeerLost and Error.
class Courier {
 public:
  struct Task {
    std::int32_t rank;
    Int tasks;
    Waiting waiting;
    Int most_pending;
    execute::PendingCollectives* collectives;  ///< null if none is asynchronous
  };

  struct Tally {
    std::size_t peers;
    std::size_t framed_peers;
    Int stalls;
  };

  virtual ~Courier() = default;

  virtual void run(execute::Processor& processor, execute::Instruction* code) = 0;

  // As a Mesh's.
  virtual void serve_until_readable(int descriptor) = 0;
  virtual void align_with_peers() = 0;

  [[nodiscard]] virtual Tally tally() const = 0;
};

[[nodiscard]] std::unique_ptr<Courier> make_courier(const Courier::Task& task,
                                                    std::map<std::int32_t, PeerSocket> sockets);
[[nodiscard]] std::unique_ptr<Courier> make_courier(const Courier::Task& task, shm::Sharing sharing);

}  // namespace parlance::transport::sockets

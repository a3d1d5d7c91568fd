#pragma once

#include <vector>

#include "runtime/execute/pending_collectives.h"
#include "runtime/transport/mpi/large_types.h"

namespace parlance::transport::mpi {

/// Posts the messages of a step, of which one may be null, into two requests.
void post_step(LargeTypes& types, const execute::ReadyMessage* send, const execute::ReadyMessage* receive, int tag,
               MPI_Comm communicator, MPI_Request* requests);

/// What is pending without being the MPI request of its slot: our own asynchronous collectives, which MPI does not know
/// to advance, and the further calls of a collective that is too long for one.
class Background final : private execute::PendingCollectives::Carrier {
 public:
  explicit Background(LargeTypes& types) : types_(types) {}

  /// All processors call this together.
  void adopt(execute::PendingCollectives& collectives, Int slots);

  /// The same on all processors. If so, no call may block inside MPI while `is_busy`, and since a blocking collective
  /// does not match a nonblocking one, all collectives must be nonblocking.
  [[nodiscard]] bool has_own() const { return collectives_ != nullptr; }

  /// Whether awaits must call `complete`.
  [[nodiscard]] bool is_used() const { return has_own() || further_.capacity() > 0; }

  void post(execute::Routine& routine, std::size_t slot);

  /// Off the clock, for each asynchronous collective that will ask for that many further requests.
  void reserve_further_requests(std::size_t count) { further_.reserve(further_.capacity() + count); }
  MPI_Request* further_request(std::size_t slot) { return &further_.emplace_back(Further{slot}).request; }

  [[nodiscard]] bool is_busy() const { return has_own() && collectives_->is_busy(); }

  void advance() {
    if (is_busy()) {
      collectives_->advance();
    }
  }

  /// Advances until it is safe to wait for the request inside MPI: it is complete, or nothing else needs this task.
  void attend(MPI_Request request);

  /// Completes what it has for that slot.
  void complete(std::size_t slot);

 private:
  struct Further {
    std::size_t slot;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  void start(std::size_t lane, const execute::ReadyMessage* send, const execute::ReadyMessage* receive,
             std::int32_t stream) override;
  bool is_done(std::size_t lane) override;
  void finish(std::size_t slot) override { is_open_[slot] = false; }

  LargeTypes& types_;
  execute::PendingCollectives* collectives_ = nullptr;
  MPI_Comm communicator_ = MPI_COMM_NULL;
  std::vector<MPI_Request> requests_;  ///< two for each lane
  std::vector<bool> is_open_;          ///< by slot
  std::vector<Further> further_;
};

}  // namespace parlance::transport::mpi

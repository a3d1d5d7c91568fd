#include "runtime/transport/mpi/background.h"

namespace parlance::transport::mpi {

void post_step(LargeTypes& types, const execute::ReadyMessage* send, const execute::ReadyMessage* receive, int tag,
               MPI_Comm communicator, MPI_Request* requests) {
  if (receive != nullptr) {
    const Extent extent = types.extent_of(receive->size);
    MPI_Irecv(receive->data, extent.count, extent.type, receive->peer, tag, communicator, requests);
  }
  if (send != nullptr) {
    const Extent extent = types.extent_of(send->size);
    MPI_Isend(send->data, extent.count, extent.type, send->peer, tag, communicator, requests + 1);
  }
}

// The streams need many tags, so they have a communicator. That slows waits no more than MPI's own nonblocking
// collectives do.
void Background::adopt(execute::PendingCollectives& collectives, Int slots) {
  PMPI_Comm_dup(MPI_COMM_WORLD, &communicator_);
  requests_.assign(2 * collectives.lane_count(), MPI_REQUEST_NULL);
  is_open_.resize(static_cast<std::size_t>(slots));
  collectives_ = &collectives;
  collectives.set_carrier(*this);
}

void Background::post(execute::Routine& routine, std::size_t slot) {
  is_open_[slot] = true;
  collectives_->post(routine, slot);
}

void Background::attend(MPI_Request request) {
  for (int is_complete = 0; is_complete == 0 && is_busy();) {
    collectives_->advance();
    PMPI_Request_get_status(request, &is_complete, MPI_STATUS_IGNORE);
  }
}

void Background::complete(std::size_t slot) {
  while (has_own() && is_open_[slot]) {
    collectives_->advance();
  }
  for (Further& further : further_) {
    if (further.slot == slot) {
      attend(further.request);
      MPI_Wait(&further.request, MPI_STATUS_IGNORE);
    }
  }
  std::erase_if(further_, [&](const Further& further) { return further.slot == slot; });
}

void Background::start(std::size_t lane, const execute::ReadyMessage* send, const execute::ReadyMessage* receive,
                       std::int32_t stream) {
  post_step(types_, send, receive, stream, communicator_, &requests_[2 * lane]);
}

bool Background::is_done(std::size_t lane) {
  int are_complete = 0;
  MPI_Testall(2, &requests_[2 * lane], &are_complete, MPI_STATUSES_IGNORE);
  return are_complete != 0;
}

}  // namespace parlance::transport::mpi

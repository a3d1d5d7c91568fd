#pragma once

#include "runtime/execute/code.h"
#include "runtime/transport/mpi/large_types.h"

namespace parlance::transport::mpi {

/// Carries the steps of execute::OwnCollectives. One tag serves all: two members meet their collectives in one order.
struct StepLink {
  LargeTypes* types = nullptr;
  MPI_Comm communicator = MPI_COMM_WORLD;
  int tag = 0;

  void step(const execute::ReadyMessage* send, const execute::ReadyMessage* receive) const {
    if (receive == nullptr) {
      put(*send);
      return;
    }
    const Extent extent = types->extent_of(receive->size);
    if (send == nullptr) {
      MPI_Recv(receive->data, extent.count, extent.type, receive->peer, tag, communicator, MPI_STATUS_IGNORE);
      return;
    }
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Irecv(receive->data, extent.count, extent.type, receive->peer, tag, communicator, &request);
    put(*send);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }

  void put(const execute::ReadyMessage& message) const {
    const Extent extent = types->extent_of(message.size);
    MPI_Send(message.data, extent.count, extent.type, message.peer, tag, communicator);
  }
};

}  // namespace parlance::transport::mpi

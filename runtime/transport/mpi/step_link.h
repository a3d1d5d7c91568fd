#pragma once

#include <array>

#include "runtime/transport/mpi/background.h"

namespace parlance::transport::mpi {

/// Carries the steps of a blocking execute::Routine. One tag serves all: two members meet those in one order.
struct StepLink {
  LargeTypes* types = nullptr;
  Background* background = nullptr;
  MPI_Comm communicator = MPI_COMM_WORLD;
  int tag = 0;

  void step(const execute::ReadyMessage* send, const execute::ReadyMessage* receive) const {
    if (background->is_busy()) [[unlikely]] {
      step_beside_background(send, receive);
      return;
    }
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

  void step_beside_background(const execute::ReadyMessage* send, const execute::ReadyMessage* receive) const {
    std::array<MPI_Request, 2> requests{MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    post_step(*types, send, receive, tag, communicator, requests.data());
    background->attend(requests[0]);
    background->attend(requests[1]);
    MPI_Waitall(2, requests.data(), MPI_STATUSES_IGNORE);
  }

  void put(const execute::ReadyMessage& message) const {
    const Extent extent = types->extent_of(message.size);
    MPI_Send(message.data, extent.count, extent.type, message.peer, tag, communicator);
  }
};

}  // namespace parlance::transport::mpi

// Preloaded, it makes sends and receives return at once, which leaves only the caller's own instructions to count.

#include <mpi.h>

int MPI_Send(const void* /*buf*/, int /*count*/, MPI_Datatype /*datatype*/, int /*dest*/, int /*tag*/,
             MPI_Comm /*comm*/) {
  return MPI_SUCCESS;
}

int MPI_Recv(void* /*buf*/, int /*count*/, MPI_Datatype /*datatype*/, int /*source*/, int /*tag*/, MPI_Comm /*comm*/,
             MPI_Status* /*status*/) {
  return MPI_SUCCESS;
}

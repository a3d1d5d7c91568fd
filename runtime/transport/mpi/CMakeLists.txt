parlance_runtime_library(parlance_mpi PUBLIC parlance_execute PRIVATE MPI::MPI_CXX)

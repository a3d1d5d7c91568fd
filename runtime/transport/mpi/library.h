#pragma once

// MPI's C interface, without the long-dead C++ bindings that some implementations still put in the same header.

#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX
#endif
#ifndef MPICH_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#endif

#include <mpi.h>  // IWYU pragma: export

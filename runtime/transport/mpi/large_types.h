#pragma once

#include <map>
#include <utility>

#include "runtime/transport/mpi/library.h"
#include "runtime/values/kinds.h"

namespace parlance::transport::mpi {

/// Bytes as MPI is told of them.
struct Extent {
  int count;
  MPI_Datatype type;
};

/// MPI counts are ints. A larger message travels whole, as one element of a type made for its size.
class LargeTypes {
 public:
  /// Makes the type the first time, so ask once before the clock runs.
  Extent extent_of(Int size, Int offset = 0);

  /// For one of a row of `count` equal blocks. Libraries multiply the two counts in an int.
  Extent block_of(Int size, Int count);

  /// Before MPI_Finalize.
  void release();

 private:
  MPI_Datatype type_of(Int size, Int offset);

  std::map<std::pair<Int, Int>, MPI_Datatype> types_;
};

}  // namespace parlance::transport::mpi

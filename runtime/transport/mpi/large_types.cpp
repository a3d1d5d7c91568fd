#include "runtime/transport/mpi/large_types.h"

#include <array>
#include <climits>

namespace parlance::transport::mpi {

Extent LargeTypes::extent_of(Int size, Int offset) {
  if (size == 0 || (size <= INT_MAX && offset == 0)) {
    return {static_cast<int>(size), MPI_BYTE};
  }
  return {1, type_of(size, offset)};
}

Extent LargeTypes::block_of(Int size, Int count) {
  return size > INT_MAX / count ? Extent{1, type_of(size, 0)} : extent_of(size);
}

MPI_Datatype LargeTypes::type_of(Int size, Int offset) {
  const auto [entry, is_new] = types_.try_emplace({size, offset}, MPI_DATATYPE_NULL);
  if (is_new) {
    constexpr int kChunkBytes = 1 << 30;
    MPI_Datatype chunk = MPI_DATATYPE_NULL;
    MPI_Type_contiguous(kChunkBytes, MPI_BYTE, &chunk);
    const std::array counts{static_cast<int>(size / kChunkBytes), static_cast<int>(size % kChunkBytes)};
    const std::array<MPI_Aint, 2> starts{offset, offset + size - counts[1]};
    const std::array<MPI_Datatype, 2> types{chunk, MPI_BYTE};
    MPI_Type_create_struct(2, counts.data(), starts.data(), types.data(), &entry->second);
    MPI_Type_commit(&entry->second);
    MPI_Type_free(&chunk);
  }
  return entry->second;
}

void LargeTypes::release() {
  for (auto& entry : types_) {
    MPI_Type_free(&entry.second);
  }
  types_.clear();
}

}  // namespace parlance::transport::mpi

#pragma once

#include <array>
#include <string_view>

namespace parlance {

/// What `--reduce` accepts when a program is built, and the MPI transport understands when it runs.
inline constexpr std::array<std::string_view, 10> kReductionOperators{
    "MPI_SUM", "MPI_PROD", "MPI_MAX", "MPI_MIN", "MPI_LAND", "MPI_LOR", "MPI_LXOR", "MPI_BAND", "MPI_BOR", "MPI_BXOR"};

}  // namespace parlance

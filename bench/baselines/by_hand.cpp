// What bench/programs measure, written directly against MPI. Task 0 prints one figure.
//
//   by_hand total TRIPS BYTES     one-way microseconds, timed once
//   by_hand each TRIPS BYTES      the median of timing each trip
//   by_hand window ROUNDS BYTES   MB/s with 16 messages in flight
//   by_hand bare 0 0              nothing but MPI_Init and MPI_Finalize

#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;
using Buffer = std::unique_ptr<void, decltype(&std::free)>;

constexpr int kWindow = 16;
constexpr int kWarmups = 10;

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

Buffer page_aligned(int bytes) {
  constexpr std::size_t kPage = 4096;
  const std::size_t size = (static_cast<std::size_t>(bytes) / kPage + 1) * kPage;
  return {std::memset(std::aligned_alloc(kPage, size), 0, size), std::free};
}

inline void round_trip(int rank, void* data, int bytes) {
  if (rank == 0) {
    MPI_Send(data, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(data, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else {
    MPI_Recv(data, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(data, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
  }
}

[[gnu::noinline]] double timed_total(int rank, int trips, int bytes) {
  const Buffer buffer = page_aligned(bytes);
  MPI_Barrier(MPI_COMM_WORLD);
  const Clock::time_point start = Clock::now();
  for (int trip = 0; trip < trips; ++trip) {
    round_trip(rank, buffer.get(), bytes);
  }
  return microseconds_since(start) / 2 / trips;
}

[[gnu::noinline]] double timed_each(int rank, int trips, int bytes) {
  const Buffer buffer = page_aligned(bytes);
  std::vector<double> times(static_cast<std::size_t>(trips));
  for (int trip = 0; trip < kWarmups; ++trip) {
    round_trip(rank, buffer.get(), bytes);
  }
  if (rank != 0) {
    for (int trip = 0; trip < trips; ++trip) {
      round_trip(rank, buffer.get(), bytes);
    }
    return 0;
  }
  for (double& time : times) {
    const Clock::time_point start = Clock::now();
    round_trip(rank, buffer.get(), bytes);
    time = microseconds_since(start) / 2;
  }
  std::ranges::nth_element(times, times.begin() + trips / 2);
  return times[times.size() / 2];
}

double timed_window(int rank, int rounds, int bytes) {
  std::vector<Buffer> buffers;
  buffers.reserve(kWindow);
  for (int i = 0; i < kWindow; ++i) {
    buffers.push_back(page_aligned(bytes));
  }
  std::array<MPI_Request, kWindow> requests{};
  MPI_Barrier(MPI_COMM_WORLD);
  const Clock::time_point start = Clock::now();
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < kWindow; ++i) {
      if (rank == 0) {
        MPI_Isend(buffers[i].get(), bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD, &requests[i]);
      } else {
        MPI_Irecv(buffers[i].get(), bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &requests[i]);
      }
    }
    MPI_Waitall(kWindow, requests.data(), MPI_STATUSES_IGNORE);
    if (rank == 0) {
      MPI_Recv(nullptr, 0, MPI_BYTE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    } else {
      MPI_Send(nullptr, 0, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    }
  }
  return static_cast<double>(bytes) * kWindow * rounds / microseconds_since(start);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: by_hand total|each|window|bare COUNT BYTES\n", stderr);
    return 2;
  }
  MPI_Init(&argc, &argv);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const std::string mode = argv[1];
  if (mode != "bare") {
    const auto measure = mode == "total" ? timed_total : mode == "each" ? timed_each : timed_window;
    const double figure = measure(rank, std::atoi(argv[2]), std::atoi(argv[3]));
    if (rank == 0) {
      std::printf("%.10g\n", figure);
    }
  }
  MPI_Finalize();
  return 0;
}

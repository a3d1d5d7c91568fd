#pragma once

// What the ping-pongs between two forked processes share.

#include <sched.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

inline int checked(int result, const char* call) {
  if (result < 0) {
    std::perror(call);
    std::exit(1);
  }
  return result;
}

inline void take_own_core(std::size_t rank) {
  cpu_set_t cores;
  checked(::sched_getaffinity(0, sizeof cores, &cores), "sched_getaffinity");
  for (std::size_t core = 0, seen = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &cores) && seen++ != rank) {
      CPU_CLR(core, &cores);
    }
  }
  checked(::sched_setaffinity(0, sizeof cores, &cores), "sched_setaffinity");
}

/// `send` and `receive` are given the buffer.
template <typename Send, typename Receive>
double one_way_microseconds(std::size_t rank, int trips, std::size_t bytes, Send send, Receive receive) {
  using Clock = std::chrono::steady_clock;
  constexpr int kWarmups = 10;
  constexpr std::size_t kPage = 4096;
  const std::size_t size = (bytes / kPage + 1) * kPage;
  const std::unique_ptr<void, decltype(&std::free)> buffer(std::aligned_alloc(kPage, size), std::free);
  char* data = static_cast<char*>(std::memset(buffer.get(), 0, size));
  Clock::time_point start;
  for (int trip = -kWarmups; trip < trips; ++trip) {
    if (trip == 0) {
      start = Clock::now();
    }
    if (rank == 0) {
      send(data);
      receive(data);
    } else {
      receive(data);
      send(data);
    }
  }
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count() / 2 / trips;
}

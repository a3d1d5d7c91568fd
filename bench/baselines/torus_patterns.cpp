// The patterns of bench/programs/torus_patterns.ncptl, written directly in MPI, for SimGrid's SMPI.
// Usage: torus_patterns PATTERN ARGUMENT BYTES STEPS SIDE...
// Each rank prints when it finished, in microseconds, and how many messages it sent.
#include <mpi.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// Nobody reads the data, and SMPI is fastest with its shared memory, to which it copies none. Other MPIs lack that.
#ifndef SMPI_SHARED_MALLOC
#define SMPI_SHARED_MALLOC std::malloc
#define SMPI_SHARED_FREE std::free
#endif

namespace {

struct Job {
  std::string pattern;
  int argument = 0;
  int bytes = 0;
  int steps = 0;
  std::vector<int> sides;
  int rank = 0;
  int ranks = 0;
};

void fail(const char* message) {
  std::fprintf(stderr, "torus_patterns: %s\n", message);
  MPI_Abort(MPI_COMM_WORLD, 2);
}

int wrap(int value, int period) { return ((value % period) + period) % period; }

/// With `way` 1, those that this rank sends to, in order; with -1, those that it receives from.
std::vector<int> peers_of(const Job& job, int way) {
  std::vector<int> peers;
  if (job.pattern == "shift") {
    peers = {wrap(job.rank + way * job.argument, job.ranks)};
  } else if (job.pattern == "halo") {
    int apart = 1;
    for (const int side : job.sides) {
      const int place = job.rank / apart % side;
      for (const int hop : {job.argument, -job.argument}) {
        peers.push_back(job.rank + apart * (wrap(place + hop, side) - place));
      }
      apart *= side;
    }
  } else if (job.pattern == "incast" && job.rank != job.argument) {
    peers.assign(way > 0 ? 1 : 0, job.argument);
  } else if (job.pattern == "incast") {
    for (int peer = 0; way < 0 && peer < job.ranks; ++peer) {
      peers.push_back(peer);
    }
  } else if (job.pattern == "transpose") {
    peers = {job.rank / job.argument + job.argument * (job.rank % job.argument)};
  } else if (job.pattern == "bitcomp") {
    peers = {job.ranks - 1 - job.rank};
  } else if (job.pattern == "alltoall") {
    for (int hop = 1; hop < job.ranks; ++hop) {
      peers.push_back(wrap(job.rank + way * hop, job.ranks));
    }
  } else {
    fail("there is no such pattern");
  }
  std::erase(peers, job.rank);
  return peers;
}

/// Returns the messages sent, as `exchange` does.
int ping_pong(const Job& job, void* buffer) {
  if (job.rank != 0 && job.rank != job.argument) {
    return 0;
  }
  const int peer = job.argument - job.rank;
  for (int step = 0; step < job.steps; ++step) {
    if (job.rank == 0) {
      MPI_Send(buffer, job.bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
    }
    MPI_Recv(buffer, job.bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (job.rank != 0) {
      MPI_Send(buffer, job.bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
    }
  }
  return job.steps;
}

int exchange(const Job& job, void* buffer) {
  const std::vector<int> sources = peers_of(job, -1);
  const std::vector<int> targets = peers_of(job, 1);
  std::vector<MPI_Request> requests;
  for (int step = 0; step < job.steps; ++step) {
    for (const int source : sources) {
      MPI_Irecv(buffer, job.bytes, MPI_BYTE, source, 0, MPI_COMM_WORLD, &requests.emplace_back());
    }
    for (const int target : targets) {
      MPI_Isend(buffer, job.bytes, MPI_BYTE, target, 0, MPI_COMM_WORLD, &requests.emplace_back());
    }
    MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
    requests.clear();
  }
  return job.steps * static_cast<int>(targets.size());
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int kFirstSide = 5;
  MPI_Init(&argc, &argv);
  if (argc <= kFirstSide) {
    fail("needs PATTERN ARGUMENT BYTES STEPS SIDE...");
  }
  Job job;
  job.pattern = argv[1];
  job.argument = std::stoi(argv[2]);
  job.bytes = std::stoi(argv[3]);
  job.steps = std::stoi(argv[4]);
  for (int word = kFirstSide; word < argc; ++word) {
    job.sides.push_back(std::stoi(argv[word]));
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &job.ranks);

  void* const buffer = SMPI_SHARED_MALLOC(static_cast<std::size_t>(job.bytes) + 1);
  const int sent = job.pattern == "pingpong" ? ping_pong(job, buffer) : exchange(job, buffer);
  std::printf("%.6f %d\n", 1e6 * MPI_Wtime(), sent);
  SMPI_SHARED_FREE(buffer);
  MPI_Finalize();
  return 0;
}

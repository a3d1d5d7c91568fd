// Stands between a program and MPI. It writes each call to calls-RANK.txt, and damages messages when embedded C asks.

#include <mpi.h>

#include <cstdint>
#include <fstream>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

extern "C" void* ncptl_get_message_buffer(std::int64_t number);

namespace {

std::vector<std::int64_t> bits_to_flip;
bool loses_next = false;
void* posted_receive = nullptr;

std::ofstream& record() {
  static std::ofstream file = [] {
    int rank = 0;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return std::ofstream("calls-" + std::to_string(rank) + ".txt");
  }();
  return file;
}

std::string list(const int* values, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += (i == 0 ? "" : ",") + std::to_string(values[i]);
  }
  return text;
}

int size_of(MPI_Comm communicator) {
  int size = 0;
  PMPI_Comm_size(communicator, &size);
  return size;
}

/// `world`, `copy` for a duplicate of it, or the members' world ranks in order.
std::string name_of(MPI_Comm communicator) {
  int likeness = 0;
  PMPI_Comm_compare(communicator, MPI_COMM_WORLD, &likeness);
  if (likeness == MPI_IDENT || likeness == MPI_CONGRUENT) {
    return likeness == MPI_IDENT ? "world" : "copy";
  }
  MPI_Group group = MPI_GROUP_NULL;
  MPI_Group world = MPI_GROUP_NULL;
  PMPI_Comm_group(communicator, &group);
  PMPI_Comm_group(MPI_COMM_WORLD, &world);
  const int size = size_of(communicator);
  std::vector<int> ranks(static_cast<std::size_t>(size));
  std::iota(ranks.begin(), ranks.end(), 0);
  std::vector<int> in_world(ranks.size());
  PMPI_Group_translate_ranks(group, size, ranks.data(), world, in_world.data());
  PMPI_Group_free(&group);
  PMPI_Group_free(&world);
  return "{" + list(in_world.data(), size) + "}";
}

std::string amount(int count, MPI_Datatype type) {
  MPI_Count bytes = 0;
  PMPI_Type_size_x(type, &bytes);
  return std::to_string(count) + (type == MPI_BYTE     ? " bytes"
                                  : type == MPI_INT    ? " ints"
                                  : type == MPI_DOUBLE ? " doubles"
                                                       : " of " + std::to_string(bytes));
}

std::string at(const void* data) { return " @" + std::to_string(reinterpret_cast<std::uintptr_t>(data)); }
std::string operation(MPI_Op op) { return op == MPI_SUM ? " sum" : op == MPI_MAX ? " max" : " other"; }
void note(const std::string& call, MPI_Comm communicator) {
  record() << call << " in " << name_of(communicator) << '\n';
}

void note_message(const char* call, const void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group) {
  note(call + amount(count, type) + at(data) + " peer " + std::to_string(peer) + " tag " + std::to_string(tag), group);
}

/// Where the bytes of a receive go.
void* landing(void* data, int count) {
  static std::vector<char> elsewhere;
  if (!std::exchange(loses_next, false)) {
    return data;
  }
  elsewhere.resize(static_cast<std::size_t>(count));
  return elsewhere.data();
}

int damage(void* data, int status) {
  for (const std::int64_t bit : std::exchange(bits_to_flip, {})) {
    static_cast<unsigned char*>(data)[bit / 8] ^= static_cast<unsigned char>(1U << (bit % 8));
  }
  return status;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name): MPI chose the names
extern "C" {

/// Flips this bit of the next message to arrive.
void spy_flip(std::int64_t bit) { bits_to_flip.push_back(bit); }

/// The next receive or broadcast completes without writing to its buffer.
void spy_lose() { loses_next = true; }

int MPI_Send(const void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group) {
  note_message("Send ", data, count, type, peer, tag, group);
  return PMPI_Send(data, count, type, peer, tag, group);
}

int MPI_Ssend(const void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group) {
  note_message("Ssend ", data, count, type, peer, tag, group);
  return PMPI_Ssend(data, count, type, peer, tag, group);
}

int MPI_Isend(const void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group, MPI_Request* request) {
  note_message("Isend ", data, count, type, peer, tag, group);
  return PMPI_Isend(data, count, type, peer, tag, group, request);
}

int MPI_Issend(const void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group,
               MPI_Request* request) {
  note_message("Issend ", data, count, type, peer, tag, group);
  return PMPI_Issend(data, count, type, peer, tag, group, request);
}

int MPI_Recv(void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group, MPI_Status* status) {
  note_message("Recv ", data, count, type, peer, tag, group);
  return damage(data, PMPI_Recv(landing(data, count), count, type, peer, tag, group, status));
}

int MPI_Irecv(void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group, MPI_Request* request) {
  note_message("Irecv ", data, count, type, peer, tag, group);
  posted_receive = data;
  return PMPI_Irecv(landing(data, count), count, type, peer, tag, group, request);
}

int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
  record() << "Waitall " << count << '\n';
  return damage(posted_receive, PMPI_Waitall(count, requests, statuses));
}

int MPI_Barrier(MPI_Comm group) {
  note("Barrier", group);
  return PMPI_Barrier(group);
}

int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm group) {
  note("Bcast " + amount(count, type) + at(data) + " root " + std::to_string(root), group);
  return damage(data, PMPI_Bcast(landing(data, count), count, type, root, group));
}

int MPI_Alltoall(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count, MPI_Datatype in_type,
                 MPI_Comm group) {
  note("Alltoall " + amount(out_count, out_type) + at(out) + " to " + amount(in_count, in_type) + at(in), group);
  return damage(in, PMPI_Alltoall(out, out_count, out_type, in, in_count, in_type, group));
}

int MPI_Alltoallv(const void* out, const int* out_counts, const int* out_starts, MPI_Datatype out_type, void* in,
                  const int* in_counts, const int* in_starts, MPI_Datatype in_type, MPI_Comm group) {
  const auto blocks = [size = size_of(group)](const int* counts, const int* starts, MPI_Datatype type) {
    return list(counts, size) + (type == MPI_BYTE ? " bytes at " : " others at ") + list(starts, size);
  };
  note("Alltoallv " + blocks(out_counts, out_starts, out_type) + at(out) + " to " +
           blocks(in_counts, in_starts, in_type) + at(in),
       group);
  return damage(in, PMPI_Alltoallv(out, out_counts, out_starts, out_type, in, in_counts, in_starts, in_type, group));
}

int MPI_Reduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm group) {
  note("Reduce " + amount(count, type) + operation(op) + at(out) + " to" + at(in) + " root " + std::to_string(root),
       group);
  return PMPI_Reduce(out, in, count, type, op, root, group);
}

int MPI_Allreduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm group) {
  note("Allreduce " + amount(count, type) + operation(op) + at(out) + " to" + at(in), group);
  return PMPI_Allreduce(out, in, count, type, op, group);
}

int MPI_Comm_create_group(MPI_Comm parent, MPI_Group members, int tag, MPI_Comm* made) {
  const int status = PMPI_Comm_create_group(parent, members, tag, made);
  note("Create", *made);
  return status;
}

int MPI_Finalize() {
  constexpr int kBuffersListed = 32;
  for (int number = 0; number < kBuffersListed; ++number) {
    if (const void* start = ncptl_get_message_buffer(number)) {
      record() << "Buffer " << number << at(start) << '\n';
    }
  }
  record().flush();
  return PMPI_Finalize();
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

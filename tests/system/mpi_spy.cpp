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

std::string amount(const std::string& counts, MPI_Datatype type) {
  MPI_Count bytes = 0;
  PMPI_Type_size_x(type, &bytes);
  for (const auto& [known, name] :
       std::initializer_list<std::pair<MPI_Datatype, const char*>>{{MPI_BYTE, " bytes"},
                                                                   {MPI_INT, " ints"},
                                                                   {MPI_DOUBLE, " doubles"},
                                                                   {MPI_FLOAT, " floats"},
                                                                   {MPI_UNSIGNED_CHAR, " uchars"}}) {
    if (type == known) {
      return counts + name;
    }
  }
  return counts + " of " + std::to_string(bytes);
}

std::string amount(int count, MPI_Datatype type) { return amount(std::to_string(count), type); }

std::string at(const void* data) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return data == MPI_IN_PLACE ? " in place" : " @" + std::to_string(reinterpret_cast<std::uintptr_t>(data));
}

std::string operation(MPI_Op op) {
  return op == MPI_SUM    ? " sum"
         : op == MPI_PROD ? " product"
         : op == MPI_MIN  ? " min"
         : op == MPI_MAX  ? " max"
                          : " other";
}

std::string rooted(int root) { return " root " + std::to_string(root); }
std::string block(const void* data, int count, MPI_Datatype type) { return " " + amount(count, type) + at(data); }

std::string blocks(const void* data, const int* counts, const int* starts, MPI_Datatype type, MPI_Comm group) {
  return " " + amount(list(counts, size_of(group)), type) + " at " + list(starts, size_of(group)) + at(data);
}

template <typename Counts>
std::string reduction(const void* out, const void* in, const Counts& counts, MPI_Datatype type, MPI_Op op) {
  return " " + amount(counts, type) + operation(op) + at(out) + " to" + at(in);
}

void note(const std::string& call, MPI_Comm communicator) {
  record() << call << " in " << name_of(communicator) << '\n';
}

void note_message(const char* call, const void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group) {
  note(call + amount(count, type) + at(data) + " peer " + std::to_string(peer) + " tag " + std::to_string(tag), group);
}

/// Where the bytes of a receive go.
void* landing(void* data, int count, MPI_Datatype type) {
  static std::vector<char> elsewhere;
  if (!std::exchange(loses_next, false)) {
    return data;
  }
  MPI_Count element_bytes = 0;
  PMPI_Type_size_x(type, &element_bytes);
  elsewhere.resize(static_cast<std::size_t>(count * element_bytes));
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
  return damage(data, PMPI_Recv(landing(data, count, type), count, type, peer, tag, group, status));
}

int MPI_Irecv(void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm group, MPI_Request* request) {
  note_message("Irecv ", data, count, type, peer, tag, group);
  posted_receive = data;
  return PMPI_Irecv(landing(data, count, type), count, type, peer, tag, group, request);
}

int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
  record() << "Waitall " << count << '\n';
  return damage(posted_receive, PMPI_Waitall(count, requests, statuses));
}

int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm group) {
  note("Bcast" + block(data, count, type) + rooted(root), group);
  return damage(data, PMPI_Bcast(landing(data, count, type), count, type, root, group));
}

int MPI_Ibcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm group, MPI_Request* request) {
  note("Ibcast" + block(data, count, type) + rooted(root), group);
  posted_receive = data;
  return PMPI_Ibcast(landing(data, count, type), count, type, root, group, request);
}

int MPI_Barrier(MPI_Comm group) {
  note("Barrier", group);
  return PMPI_Barrier(group);
}

int MPI_Ibarrier(MPI_Comm group, MPI_Request* request) {
  note("Ibarrier", group);
  return PMPI_Ibarrier(group, request);
}

// A collective and its nonblocking twin. The parameters, less the communicator `group`, include the result `in`.
#define SPY_LIST(...) __VA_ARGS__
#define SPY_ON(Blocking, Nonblocking, parameters, arguments, description)            \
  int MPI_##Blocking(SPY_LIST parameters, MPI_Comm group) {                          \
    note(#Blocking + (description), group);                                          \
    return damage(in, PMPI_##Blocking(SPY_LIST arguments, group));                   \
  }                                                                                  \
  int MPI_##Nonblocking(SPY_LIST parameters, MPI_Comm group, MPI_Request* request) { \
    note(#Nonblocking + (description), group);                                       \
    posted_receive = in;                                                             \
    return PMPI_##Nonblocking(SPY_LIST arguments, group, request);                   \
  }

#define SPY_ON_REDUCTION(Blocking, Nonblocking)                                                       \
  SPY_ON(Blocking, Nonblocking, (const void* out, void* in, int count, MPI_Datatype type, MPI_Op op), \
         (out, in, count, type, op), reduction(out, in, count, type, op))

// One side of a collective of blocks: its parameters, its arguments and its description.
#define EVEN(side) side, int side##_count, MPI_Datatype side##_type
#define EVEN_ARGUMENTS(side) side, side##_count, side##_type
#define VARYING(side) side, const int *side##_counts, const int *side##_starts, MPI_Datatype side##_type
#define VARYING_ARGUMENTS(side) side, side##_counts, side##_starts, side##_type
#define EVEN_TEXT(side) block(EVEN_ARGUMENTS(side))
#define VARYING_TEXT(side) blocks(VARYING_ARGUMENTS(side), group)

#define SPY_ON_BLOCKS(Blocking, Nonblocking, OUT, IN)                                                             \
  SPY_ON(Blocking, Nonblocking, (const void* OUT(out), void* IN(in)), (OUT##_ARGUMENTS(out), IN##_ARGUMENTS(in)), \
         OUT##_TEXT(out) + " to" + IN##_TEXT(in))
#define SPY_ON_ROOTED_BLOCKS(Blocking, Nonblocking, OUT, IN)                    \
  SPY_ON(Blocking, Nonblocking, (const void* OUT(out), void* IN(in), int root), \
         (OUT##_ARGUMENTS(out), IN##_ARGUMENTS(in), root), OUT##_TEXT(out) + " to" + IN##_TEXT(in) + rooted(root))

SPY_ON_REDUCTION(Allreduce, Iallreduce)
SPY_ON_REDUCTION(Scan, Iscan)
SPY_ON_REDUCTION(Exscan, Iexscan)
SPY_ON_REDUCTION(Reduce_scatter_block, Ireduce_scatter_block)
SPY_ON(Reduce, Ireduce, (const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, int root),
       (out, in, count, type, op, root), reduction(out, in, count, type, op) + rooted(root))
SPY_ON(Reduce_scatter, Ireduce_scatter, (const void* out, void* in, const int* counts, MPI_Datatype type, MPI_Op op),
       (out, in, counts, type, op), reduction(out, in, list(counts, size_of(group)), type, op))
SPY_ON_BLOCKS(Alltoall, Ialltoall, EVEN, EVEN)
SPY_ON_BLOCKS(Alltoallv, Ialltoallv, VARYING, VARYING)
SPY_ON_BLOCKS(Allgather, Iallgather, EVEN, EVEN)
SPY_ON_BLOCKS(Allgatherv, Iallgatherv, EVEN, VARYING)
SPY_ON_ROOTED_BLOCKS(Gather, Igather, EVEN, EVEN)
SPY_ON_ROOTED_BLOCKS(Gatherv, Igatherv, EVEN, VARYING)
SPY_ON_ROOTED_BLOCKS(Scatter, Iscatter, EVEN, EVEN)
SPY_ON_ROOTED_BLOCKS(Scatterv, Iscatterv, VARYING, EVEN)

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

#include "runtime/transport/mpi/run.h"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "runtime/execute/dispatch.h"
#include "runtime/execute/job.h"
#include "runtime/transport/mpi/attentive_wire.h"
#include "runtime/transport/mpi/collectives.h"
#include "runtime/transport/mpi/launcher.h"

namespace parlance::transport::mpi {
namespace {

void on_error(MPI_Comm* /*communicator*/, int* code, ...) {
  int error_class = 0;
  MPI_Error_class(*code, &error_class);
  if (error_class == MPI_ERR_TRUNCATE) {
    execute::Ending::fail_now("message sizes differ: a message arrived that is longer than its receive");
  }
  if (error_class == MPI_ERR_IN_STATUS) {
    // MPICH says no more than this to a handler, and collecting statuses for it would slow every await.
    execute::Ending::fail_now("an awaited operation failed, most likely because message sizes differ");
  }
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(*code, text.data(), &length);
  execute::Ending::fail_now(std::string("MPI reports an error: ") + text.data());
}

/// On one line, whatever the library's own layout.
std::string library_version() {
  std::vector<char> text(MPI_MAX_LIBRARY_VERSION_STRING + 1);
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  std::string version;
  for (const char c : std::string_view(text.data())) {
    if (c == '\n') {
      version += "; ";
    } else if (c != '\t' || !version.ends_with(' ')) {
      version += c == '\t' ? ' ' : c;
    }
  }
  return version.substr(0, version.find_last_not_of("; ") + 1);
}

/// A collective of the runtime's, over all processors.
template <auto kBlocking, auto kNonblocking, typename... Arguments>
void together(Background& background, Arguments... arguments) {
  if (!background.has_own()) {
    kBlocking(arguments..., MPI_COMM_WORLD);
    return;
  }
  MPI_Request request = MPI_REQUEST_NULL;
  kNonblocking(arguments..., MPI_COMM_WORLD, &request);
  background.attend(request);
  PMPI_Wait(&request, MPI_STATUS_IGNORE);
}

/// Every processor's text, on all of them or on processor 0 alone. All learn the lengths, and so fail together.
std::vector<std::string> gather_texts(Background& background, std::string_view text, bool on_all) {
  int members = 0;
  PMPI_Comm_size(MPI_COMM_WORLD, &members);
  const auto mine = static_cast<int>(std::min<std::size_t>(text.size(), INT_MAX));
  std::vector<int> lengths(static_cast<std::size_t>(members));
  together<PMPI_Allgather, PMPI_Iallgather>(background, &mine, 1, MPI_INT, lengths.data(), 1, MPI_INT);
  const Int total = std::accumulate(lengths.begin(), lengths.end(), Int{0});
  if (total >= INT_MAX) {
    throw Error("the tasks have more than 2 GiB of tags, plans or cells to share");
  }
  std::vector<int> starts(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), 0);
  int rank = 0;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  std::string all(static_cast<std::size_t>(on_all || rank == 0 ? total : 0), '\0');
  const void* const bytes = text.data();
  if (on_all) {
    together<PMPI_Allgatherv, PMPI_Iallgatherv>(background, bytes, mine, MPI_BYTE, all.data(), lengths.data(),
                                                starts.data(), MPI_BYTE);
  } else {
    together<PMPI_Gatherv, PMPI_Igatherv>(background, bytes, mine, MPI_BYTE, all.data(), lengths.data(), starts.data(),
                                          MPI_BYTE, 0);
    lengths.resize(rank == 0 ? lengths.size() : 0);
  }
  std::vector<std::string> texts;
  texts.reserve(lengths.size());
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    texts.emplace_back(all.data() + starts[i], static_cast<std::size_t>(lengths[i]));
  }
  return texts;
}

/// The runtime's own traffic goes through the PMPI_ names, so that a profiler sees only the program's calls.
/// It is all collectives, which meet no receive, and has no communicator of its own: once Open MPI has made one, every
/// wait also polls for nonblocking collectives, which adds about 3% to a small message's latency.
class MpiTransport final : public execute::Transport {
 public:
  MpiTransport(const Settings& settings, bool has_embedded_code)
      : settings_(settings),
        has_embedded_code_(has_embedded_code),
        own_(execute::OwnCollectives::Native::kDefault),
        collectives_(settings.reduction_operator, types_, own_, background_) {}

  [[nodiscard]] std::string backend_name() const override { return "c_mpi (C++ + MPI)"; }

  [[nodiscard]] std::vector<values::Option> options() const override { return {own_.option()}; }
  void configure(std::span<const values::OptionValue> values) override { own_.configure(values[0]); }

  // Asking for thread support, for the watcher's sake, would slow every call; the watcher never enters MPI.
  void start(int& argc, char**& argv) override {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_create_errhandler(on_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Errhandler_free(&handler);
    int* limit = nullptr;
    int is_known = 0;
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, static_cast<void*>(&limit), &is_known);
    largest_tag_ = is_known != 0 ? *limit : largest_tag_;
  }

  void check_launch() const override {
    const std::string version = library_version();
    check_world_size(size_, version.substr(0, version.find_first_of(",;")));
  }

  [[nodiscard]] Int launched_as() const override { return rank_from_launcher(); }
  [[nodiscard]] Int processor() const override { return rank_; }
  [[nodiscard]] Int size() const override { return size_; }

  // Our own collectives take the last tag. A communicator would slow them, and not the library's that they race.
  [[nodiscard]] Int largest_tag() const override { return largest_tag_ - (own_.takes_any() ? 1 : 0); }

  [[nodiscard]] log::Entries prologue_entries() const override {
    log::Entries entries{{"MPI library version", library_version()},
                         {"MPI send routines",
                          settings_.synchronous_sends ? "MPI_Ssend() and MPI_Issend()" : "MPI_Send() and MPI_Isend()"},
                         {"MPI reduction operation", std::string(settings_.reduction_operator)},
                         {"MPI tag range", "[0, " + std::to_string(largest_tag_) + "]"}};
    std::ranges::copy(own_.entries(), std::back_inserter(entries));
    return entries;
  }

  [[nodiscard]] log::Entries epilogue_entries() const override { return collectives_.entries(); }

  void barrier() override { together<PMPI_Barrier, PMPI_Ibarrier>(background_); }

  Int minimum(Int value) override {
    Int lowest = 0;
    together<PMPI_Allreduce, PMPI_Iallreduce>(background_, &value, &lowest, 1, MPI_INT64_T, MPI_MIN);
    return lowest;
  }

  void sum(std::span<std::uint64_t> values) override {
    const std::vector mine(values.begin(), values.end());
    together<PMPI_Allreduce, PMPI_Iallreduce>(background_, mine.data(), values.data(), static_cast<int>(mine.size()),
                                              MPI_UINT64_T, MPI_SUM);
  }

  std::string broadcast(std::string text, Int root) override {
    auto length = static_cast<int>(text.size());
    together<PMPI_Bcast, PMPI_Ibcast>(background_, &length, 1, MPI_INT, static_cast<int>(root));
    text.resize(static_cast<std::size_t>(length));
    together<PMPI_Bcast, PMPI_Ibcast>(background_, text.data(), length, MPI_BYTE, static_cast<int>(root));
    return text;
  }

  std::vector<std::string> gather(std::string_view text) override { return gather_texts(background_, text, true); }
  std::vector<std::string> gather_at_first(std::string_view text) override {
    return gather_texts(background_, text, false);
  }

  [[nodiscard]] std::string_view default_operator() const override { return settings_.reduction_operator; }

  // Asking MPI who shares memory would make a communicator.
  std::string host_identity() override {
    std::array<char, MPI_MAX_PROCESSOR_NAME + 1> name{};
    int length = 0;
    PMPI_Get_processor_name(name.data(), &length);
    return name.data();
  }

  void prepare(const plan::Needs& needs) override {
    requests_ = Requests(needs.most_pending);
    // Which communicators are needed depends on the algorithms, and making one would wait for a member that has failed.
    try {
      own_.prepare(*this, needs);
    } catch (...) {
      minimum(0);
      throw;
    }
    if (minimum(1) == 0) {
      return;
    }
    collectives_.make_communicators(needs);
    MPI_Comm communicator = MPI_COMM_WORLD;
    if (own_.takes_any() && has_embedded_code_) {
      // Embedded C may receive with MPI_ANY_TAG.
      PMPI_Comm_dup(MPI_COMM_WORLD, &communicator);
    }
    collectives_.reserve_for_own(communicator, largest_tag_);
    if (own_.pending() != nullptr) {
      background_.adopt(*own_.pending(), needs.most_pending);
    }
  }

  void prepare_message(Int size) override { types_.extent_of(size); }
  void prepare_collective(execute::ReadyCollective& collective) override { collectives_.prepare(collective); }

  void run(execute::Processor& processor, execute::Instruction* code) override {
    settings_.synchronous_sends ? run_on_wire<true>(processor, code) : run_on_wire<false>(processor, code);
  }

  void finish() override {
    types_.release();
    MPI_Finalize();
  }

  [[noreturn]] void abort() override {
    // MPICH's launcher drops output that it has not yet read.
    ::usleep(50'000);
    MPI_Abort(MPI_COMM_WORLD, 1);
    ::_exit(1);
  }

 private:
  template <bool kSynchronous>
  void run_on_wire(execute::Processor& processor, execute::Instruction* code) {
    if (background_.is_used()) {
      AttentiveWire<kSynchronous> wire(requests_, types_, background_);
      execute::dispatch(wire, processor, code);
    } else {
      Wire<kSynchronous> wire(requests_, types_);
      execute::dispatch(wire, processor, code);
    }
  }

  Settings settings_;
  bool has_embedded_code_;
  int rank_ = 0;
  int size_ = 1;
  int largest_tag_ = 32767;  ///< the least that the standard allows
  Requests requests_;
  LargeTypes types_;
  Background background_{types_};
  execute::OwnCollectives own_;
  Collectives collectives_;
};

}  // namespace

int run(const execute::Program& program, const Settings& settings, int argc, char** argv) {
  MpiTransport transport(settings, program.has_embedded_code);
  return execute::run_job(program, transport, argc, argv);
}

}  // namespace parlance::transport::mpi

#include "runtime/transport/mpi/run.h"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "runtime/execute/dispatch.h"
#include "runtime/execute/job.h"
#include "runtime/log/system_facts.h"
#include "runtime/transport/mpi/launcher.h"
#include "runtime/transport/mpi/wire.h"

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

std::vector<std::string> gather_all(std::string_view text) {
  int members = 0;
  PMPI_Comm_size(MPI_COMM_WORLD, &members);
  const auto mine = static_cast<int>(std::min<std::size_t>(text.size(), INT_MAX));
  std::vector<int> lengths(static_cast<std::size_t>(members));
  PMPI_Allgather(&mine, 1, MPI_INT, lengths.data(), 1, MPI_INT, MPI_COMM_WORLD);
  const Int total = std::accumulate(lengths.begin(), lengths.end(), Int{0});
  if (total >= INT_MAX) {
    throw Error("the tasks have more than 2 GiB of tags and plans to agree on");
  }
  std::vector<int> starts(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), 0);
  std::string all(static_cast<std::size_t>(total), '\0');
  PMPI_Allgatherv(text.data(), mine, MPI_BYTE, all.data(), lengths.data(), starts.data(), MPI_BYTE, MPI_COMM_WORLD);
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
        own_(execute::OwnCollectives::Native::kDefault, settings.reduction_operator),
        collectives_(settings.reduction_operator, types_, own_) {}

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

  [[nodiscard]] log::Entries epilogue_entries() const override {
    const std::string functions = collectives_.multicast_functions();
    return functions.empty() ? log::Entries() : log::Entries{{"Multicast functions used (statically)", functions}};
  }

  void barrier() override { PMPI_Barrier(MPI_COMM_WORLD); }

  Int minimum(Int value) override {
    Int lowest = 0;
    PMPI_Allreduce(&value, &lowest, 1, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
    return lowest;
  }

  void sum(std::span<std::uint64_t> values) override {
    const std::vector mine(values.begin(), values.end());
    PMPI_Allreduce(mine.data(), values.data(), static_cast<int>(mine.size()), MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  }

  std::string broadcast(std::string text, Int root) override {
    auto length = static_cast<int>(text.size());
    PMPI_Bcast(&length, 1, MPI_INT, static_cast<int>(root), MPI_COMM_WORLD);
    text.resize(static_cast<std::size_t>(length));
    PMPI_Bcast(text.data(), length, MPI_BYTE, static_cast<int>(root), MPI_COMM_WORLD);
    return text;
  }

  std::vector<std::string> gather(std::string_view text) override { return gather_all(text); }

  void prepare(const plan::Needs& needs) override {
    requests_.assign(static_cast<std::size_t>(needs.most_pending), MPI_REQUEST_NULL);
    // Which communicators are needed depends on the algorithms, and making one would wait for a member that has failed.
    try {
      own_.prepare(*this, needs, log::host_name());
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
  }

  void prepare_message(Int size) override { types_.extent_of(size); }
  void prepare_collective(execute::ReadyCollective& collective) override { collectives_.prepare(collective); }

  void run(execute::Processor& processor, execute::Instruction* code) override {
    if (settings_.synchronous_sends) {
      Wire<true> wire(requests_.data(), types_, collectives_);
      execute::dispatch(wire, processor, code);
    } else {
      Wire<false> wire(requests_.data(), types_, collectives_);
      execute::dispatch(wire, processor, code);
    }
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
  Settings settings_;
  bool has_embedded_code_;
  int rank_ = 0;
  int size_ = 1;
  int largest_tag_ = 32767;  ///< the least that the standard allows
  std::vector<MPI_Request> requests_;
  LargeTypes types_;
  execute::OwnCollectives own_;
  Collectives collectives_;
};

}  // namespace

int run(const execute::Program& program, const Settings& settings, int argc, char** argv) {
  MpiTransport transport(settings, program.has_embedded_code);
  return execute::run_job(program, transport, argc, argv);
}

}  // namespace parlance::transport::mpi

#include "runtime/transport/sockets/run.h"

#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "runtime/execute/job.h"
#include "runtime/execute/own_collectives.h"
#include "runtime/transport/sockets/channels/request.h"
#include "runtime/transport/sockets/connections.h"
#include "runtime/transport/sockets/courier.h"
#include "runtime/transport/sockets/local_launch.h"
#include "runtime/transport/sockets/remote_launch.h"
#include "runtime/values/available_memory.h"
#include "runtime/values/packing.h"
#include "runtime/values/run_variables.h"
#include "runtime/values/text.h"

namespace parlance::transport::sockets {
namespace {

std::string base_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

class SocketTransport final : public execute::Transport {
 public:
  SocketTransport(const execute::Program& program, std::optional<Briefing> briefing)
      : program_(program), briefing_(std::move(briefing)) {}

  [[nodiscard]] std::string backend_name() const override { return "c_udgram (C++ + sockets)"; }

  [[nodiscard]] std::vector<values::Option> options() const override {
    std::vector<values::Option> options = socket_options();
    options.push_back(collectives_.option());
    return options;
  }

  void configure(std::span<const values::OptionValue> values) override {
    collectives_.configure(values.back());
    settings_ = read_settings(values);
  }

  std::optional<int> launch(const std::vector<std::string>& command_line) override {
    if (settings_.rank) {
      return std::nullopt;
    }
    if (!settings_.hosts.empty() && !briefing_) {
      return launch_on_hosts(settings_, command_line, base_name(command_line[0]));
    }
    auto outcome = launch_here(settings_, briefing_, base_name(command_line[0]));
    if (const int* status = std::get_if<int>(&outcome)) {
      return *status;
    }
    inheritance_ = std::get<Inheritance>(std::move(outcome));
    return std::nullopt;
  }

  void start(int& /*argc*/, char**& /*argv*/) override {
    // After a bad command line this is a job of one, which reports it.
    settings_.rank = processor();
    available_bytes_ = settings_.shares_memory ? values::available_memory() : 0;
    if (processor() == 0 && size() > 1 && !inheritance_.listener) {
      inheritance_.listener = listen_as_coordinator(settings_, *settings_.coordinator);
    }
    control_.emplace(
        settings_, std::move(inheritance_.listener),
        values::pack(sha256(program_.source), static_cast<Int>(settings_.family == Family::kUnix),
                     static_cast<Int>(settings_.family == Family::kTcp6), static_cast<Int>(settings_.shares_memory)));
  }

  void check_launch() const override {
    const char* expected = std::getenv(kExpectedTasksVariable);
    if (expected != nullptr && expected != std::to_string(size())) {
      throw Error(std::string(expected) + " tasks were asked for, but the job has " + std::to_string(size()));
    }
  }

  [[nodiscard]] Int launched_as() const override { return processor(); }
  [[nodiscard]] Int processor() const override { return settings_.rank.value_or(0); }
  [[nodiscard]] Int size() const override { return settings_.tasks; }
  [[nodiscard]] Int largest_tag() const override { return INT_MAX; }

  [[nodiscard]] log::Entries option_entries() const override {
    return {{socket_options().front().help, std::to_string(size())}};
  }

  [[nodiscard]] log::Entries prologue_entries() const override;
  [[nodiscard]] log::Entries epilogue_entries() const override {
    return {{"Waits that stalled before taking in early messages", std::to_string(courier_->tally().stalls)}};
  }

  void barrier() override {
    control_->ask(Topic::kBarrier);
    // The coordinator's answers come through sleeping threads, tens of microseconds apart.
    if (placement_.own_cpu && waiting_ == Waiting::kSpin) {
      move_to_cpu(*placement_.own_cpu);
    }
    on_the_mesh([&] { courier_->align_with_peers(); });
  }

  Int minimum(Int value) override { return control_->minimum(value); }

  void sum(std::span<std::uint64_t> values) override { control_->sum(values); }

  std::string broadcast(std::string text, Int root) override {
    return control_->ask(Topic::kJoinTexts, root == processor() ? text : "");
  }

  std::vector<std::string> gather(std::string_view text) override { return control_->gather(text); }

  std::vector<std::string> gather_at_first(std::string_view text) override {
    std::vector<std::string> texts(static_cast<std::size_t>(processor() == 0 ? size() : 0));
    for (auto& [sender, letter] : control_->deliver({{0, std::string(text)}})) {
      texts[static_cast<std::size_t>(sender)] = std::move(letter);
    }
    return texts;
  }

  std::string host_identity() override {
    if (placement_.places.empty()) {
      placement_ = find_placement(*control_, settings_);
    }
    return placement_.places[static_cast<std::size_t>(processor())];
  }

  void preview(const plan::Piece& plan) override { whole_plan_ = &plan; }
  void prepare(const plan::Needs& needs) override;
  void prepare_message(Int /*size*/) override {}
  void prepare_collective(execute::ReadyCollective& collective) override {
    collective.prepared = std::make_unique<execute::Routine>(collectives_.link(collective));
  }
  void run(execute::Processor& processor, execute::Instruction* code) override {
    on_the_mesh([&] { courier_->run(processor, code); });
  }

  void finish() override {
    // A peer may still be sending what nobody receives. It may also be gone, once all have finished.
    control_->wait_with([this](int bell) {
      try {
        courier_ ? courier_->serve_until_readable(bell) : void();
      } catch (const PeerLost& lost) {
        control_->report_missing(lost.peer, lost.why);
      }
    });
    control_->ask(Topic::kFinish);
    control_.reset();
  }

  bool claim_report() override { return inheritance_.claim_report(); }

  [[noreturn]] void abort() override {
    if (control_) {
      control_->confess();
    }
    ::_exit(1);
  }

 private:
  template <typename Work>
  void on_the_mesh(Work work) {
    try {
      work();
    } catch (const PeerLost& lost) {
      control_->miss(lost.peer, lost.why);
    }
  }

  /// Null if another task has failed.
  std::unique_ptr<Courier> courier_on_rings(const Courier::Task& task, const plan::Needs& needs,
                                            std::map<std::int32_t, PeerSocket> sockets) {
    std::optional<shm::Sharing> sharing = shm::share_memory(
        *control_, std::move(sockets), {waiting_, !placement_.crowding, needs.total_bytes(), available_bytes_});
    if (!sharing) {
      return nullptr;
    }
    shared_bytes_ = sharing->bytes;
    control_->after_each_answer([doorbell = sharing->self.doorbell] { doorbell->ring(); });
    return make_courier(task, std::move(*sharing));
  }

  const execute::Program& program_;
  std::optional<Briefing> briefing_;
  Settings settings_;
  Inheritance inheritance_;
  execute::OwnCollectives collectives_{execute::OwnCollectives::Native::kAbsent};
  std::optional<Control> control_;
  const plan::Piece* whole_plan_ = nullptr;
  Placement placement_;
  Family family_ = Family::kUnix;
  Waiting waiting_ = Waiting::kSleep;
  Int available_bytes_ = 0;
  Int shared_bytes_ = 0;
  std::unique_ptr<Courier> courier_;
};

void SocketTransport::prepare(const plan::Needs& needs) {
  host_identity();  // finds the placement
  // Making the connections would wait for a task that has failed.
  if (!control_->works_everywhere([&] { collectives_.prepare(*this, needs); })) {
    return;
  }
  std::set<std::int32_t> peers = collectives_.peers();
  peers.insert(needs.peers.begin(), needs.peers.end());
  std::optional<Connections> connections =
      connect_peers(*control_, settings_, placement_, {needs, whole_plan_, std::move(peers)});
  if (!connections) {
    return;
  }
  if (settings_.waiting == Waiting::kSpin && placement_.crowding) {
    throw Error("--wait spin needs a core for each task, but " +
                placement_.crowding->substr(0, placement_.crowding->find(',')));
  }
  family_ = connections->family;
  waiting_ = settings_.waiting.value_or(placement_.crowding ? Waiting::kSleep : Waiting::kSpin);
  const Courier::Task task{static_cast<std::int32_t>(processor()), size(), waiting_, needs.most_pending,
                           collectives_.pending()};
  on_the_mesh([&] {
    courier_ = settings_.shares_memory ? courier_on_rings(task, needs, std::move(connections->by_peer))
                                       : make_courier(task, std::move(connections->by_peer));
  });
  if (!courier_) {
    return;
  }
  // A peer may need a pending message of ours before it can come to the next barrier.
  control_->wait_with([this](int bell) { on_the_mesh([&] { courier_->serve_until_readable(bell); }); });
}

log::Entries SocketTransport::prologue_entries() const {
  const bool is_ipv6 = family_ == Family::kTcp6 || control_->local_host().find(':') != std::string::npos;
  const std::string reason = settings_.waiting     ? "as asked"
                             : placement_.crowding ? "tasks share cores"
                                                   : "each task has a core";
  log::Entries entries{{"Socket transport", settings_.shares_memory    ? "shm (rings in shared memory)"
                                            : family_ == Family::kUnix ? "unix (Unix-domain stream sockets)"
                                            : is_ipv6                  ? "tcp6 (TCP over IPv6, without delay)"
                                                                       : "tcp (TCP over IPv4, without delay)"},
                       {"Waiting policy", (waiting_ == Waiting::kSpin ? "spin (" : "sleep (") + reason + ")"},
                       {"Connected peers", std::to_string(courier_->tally().peers)},
                       {"Peers whose messages have headers", std::to_string(courier_->tally().framed_peers)}};
  if (settings_.shares_memory) {
    entries.push_back({"Bytes of shared memory for incoming messages", std::to_string(shared_bytes_)});
  }
  if (family_ != Family::kUnix) {
    entries.push_back({"Socket address", control_->local_host()});
  }
  std::ranges::copy(collectives_.entries(), std::back_inserter(entries));
  return entries;
}

int run_briefed(const execute::Program& program, const char* path) {
  std::optional<Briefing> briefing;
  try {
    briefing = receive_briefing();
  } catch (const Error& error) {
    values::write_whole(STDERR_FILENO, base_name(path) + ": error: " + error.what() + "\n");
    return 1;
  }
  std::vector<char*> words;
  for (std::string& word : briefing->command_line) {
    words.push_back(word.data());
  }
  words.push_back(nullptr);
  SocketTransport transport(program, briefing);
  return execute::run_job(program, transport, static_cast<int>(words.size() - 1), words.data());
}

}  // namespace

int run(const execute::Program& program, int argc, char** argv) {
  if (argc == 2 && argv[1] == kBriefingFlag) {
    return run_briefed(program, argv[0]);
  }
  SocketTransport transport(program, std::nullopt);
  return execute::run_job(program, transport, argc, argv);
}

}  // namespace parlance::transport::sockets

#include "runtime/transport/single/run.h"

#include <unistd.h>

#include <climits>

#include "runtime/execute/dispatch.h"
#include "runtime/execute/job.h"

namespace parlance::transport::single {
namespace {

using execute::Instruction;
using execute::ReadyMessage;

/// The backend refuses every statement that moves bytes. What is left is a warm-up's barrier, of one task.
struct NoWire {
  [[noreturn]] static void refuse() { throw Error("a program built with c_seq cannot communicate"); }

  void send(const ReadyMessage& /*message*/) { refuse(); }
  void receive(const ReadyMessage& /*message*/) { refuse(); }
  void post_send(const ReadyMessage& /*message*/, std::size_t /*slot*/) { refuse(); }
  void post_receive(const ReadyMessage& /*message*/, std::size_t /*slot*/) { refuse(); }
  Int transfer(const Instruction& /*instruction*/, std::size_t /*slot*/) { refuse(); }
  void wait(std::size_t /*count*/) { refuse(); }
  std::vector<Int> wait_and_measure(std::size_t /*count*/) { refuse(); }
  void wait_for(std::span<const std::uint32_t> /*slots*/) { refuse(); }
  std::vector<Int> wait_for_and_measure(std::span<const std::uint32_t> /*slots*/) { refuse(); }
  void post_collective(const execute::ReadyCollective& /*ready*/, std::size_t /*slot*/) { refuse(); }
  void collective(const execute::ReadyCollective& ready) {
    if (!std::holds_alternative<plan::Barrier>(ready.operation->kind)) {
      refuse();
    }
  }
};

class SingleTask final : public execute::Transport {
 public:
  [[nodiscard]] std::string backend_name() const override { return "c_seq (C++, sequential code only)"; }
  void start(int& /*argc*/, char**& /*argv*/) override {}
  void check_launch() const override {}
  [[nodiscard]] Int launched_as() const override { return 0; }
  [[nodiscard]] Int processor() const override { return 0; }
  [[nodiscard]] Int size() const override { return 1; }
  [[nodiscard]] Int largest_tag() const override { return INT_MAX; }
  [[nodiscard]] log::Entries prologue_entries() const override { return {}; }
  [[nodiscard]] log::Entries epilogue_entries() const override { return {}; }

  void barrier() override {}
  Int minimum(Int value) override { return value; }
  void sum(std::span<std::uint64_t> /*values*/) override {}
  std::string broadcast(std::string text, Int /*root*/) override { return text; }
  std::vector<std::string> gather(std::string_view text) override { return {std::string(text)}; }
  void prepare(const plan::Needs& /*needs*/) override {}
  void prepare_message(Int /*size*/) override {}
  void prepare_collective(execute::ReadyCollective& /*collective*/) override {}

  void run(execute::Processor& processor, Instruction* code) override {
    NoWire wire;
    execute::dispatch(wire, processor, code);
  }

  void finish() override {}
  [[noreturn]] void abort() override { ::_exit(1); }
};

}  // namespace

int run(const execute::Program& program, int argc, char** argv) {
  SingleTask transport;
  return execute::run_job(program, transport, argc, argv);
}

}  // namespace parlance::transport::single

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/execute/counters.h"
#include "runtime/execute/ending.h"
#include "runtime/execute/named_slots.h"
#include "runtime/execute/observer.h"
#include "runtime/log/clock.h"
#include "runtime/plan/builder.h"
#include "runtime/plan/calibration.h"
#include "runtime/values/data_files.h"

namespace parlance::execute {

/// A processor's state during the run, and what each instruction does to it. dispatch.h drives it.
class Processor final : private plan::Moment {
 public:
  Processor(const Program& program, Transport& transport, std::string name);

  /// Shared with the watcher. It lives here so that the timed loop reaches it without a pointer.
  Progress& progress() { return progress_; }
  Ending& ending() { return ending_; }

  /// Null unless the run is traced or profiled.
  Observer* observer() { return observer_ ? &*observer_ : nullptr; }

  void prepare(const plan::Identity& identity, const plan::Needs& needs, const Memory& memory,
               const Agreement& agreement);

  /// The clock runs only while a piece does.
  void run(const plan::Piece& piece);
  [[nodiscard]] Int pieces_run() const { return pieces_run_; }

  void enter(const Instruction* instruction) { progress_.instruction.store(instruction, std::memory_order_relaxed); }

  void count_sent(const ReadyMessage& message, Int times = 1) {
    counters_.bytes_sent += message.size * times;
    counters_.messages_sent += times;
  }

  void count_received(const ReadyMessage& message, Int times = 1) {
    counters_.bytes_received += message.size * times;
    counters_.messages_received += times;
  }

  /// Returns the operation's slot.
  std::size_t add_pending(const Instruction& instruction) {
    const std::size_t slot = progress_.pending_count.load(std::memory_order_relaxed);
    progress_.pending[slot] = instruction;
    progress_.pending_count.store(slot + 1, std::memory_order_relaxed);
    return slot;
  }

  /// The same where awaits take care. `instruction` is in the code.
  std::size_t add_pending_by_name(const Instruction& instruction) {
    const NameId name = name_of(instruction);
    const std::uint32_t slot = named_.take(name);
    progress_.pending[slot] = instruction;
    progress_.pending_names[slot] = name;
    progress_.pending_count.store(named_.extent(), std::memory_order_relaxed);
    return slot;
  }

  std::size_t add_pending_with_care(const Instruction& instruction) {
    return progress_.pending_names.empty() ? add_pending(instruction) : add_pending_by_name(instruction);
  }

  [[nodiscard]] std::span<const std::uint32_t> slots_of(NameId name) const { return named_.slots_of(name); }
  void accept_named(NameId name);
  void accept_all_names();

  /// By slot.
  [[nodiscard]] std::span<const Instruction> pending() const {
    return {progress_.pending.data(), progress_.pending_count.load(std::memory_order_relaxed)};
  }

  void accept(const Instruction& receive) {
    count_received(receive.message);
    if (receive.handling != Handling::kPlain) {
      inspect_bytes(receive.message.bytes(), receive.handling);
    }
  }

  void accept_pending() {
    for (const Instruction& instruction : pending()) {
      if (!instruction.sends) {
        accept(instruction);
      }
    }
    progress_.pending_count.store(0, std::memory_order_relaxed);
  }

  [[nodiscard]] bool checks_sizes() const { return checks_sizes_; }
  void check_size(const Instruction& instruction, Int size) const;

  /// Fills or touches what is about to be sent; spoils what is about to be overwritten and verified.
  void prepare_bytes(Bytes bytes, Handling handling, bool sends);

  void before_collective(const ReadyCollective& collective) {
    if (collective.has_handling()) {
      prepare_blocks(collective);
    }
  }

  void after_collective(const ReadyCollective& collective) {
    if (collective.after != Handling::kPlain) {
      inspect_blocks(collective);
    }
  }

  void reset_counters() {
    counters_ = {};
    counters_.clock_origin = log::now_nanoseconds();
  }

  void perform_log(const Instruction* instruction) {
    if (suppressed_ == 0) {
      log_at(log::now_nanoseconds(), instruction);
    }
  }

  void perform_local(const plan::Operation& operation);
  void begin_timed_loop(Instruction* begin);
  bool start_another_batch(Instruction* end);

  /// All processors call this together, after the run. True if every expectation was met.
  bool pool_verdicts();

 private:
  struct TimedLoop {
    plan::Calibration calibration;
    Int batch_start = 0;
  };

  struct UntilLoop {
    const plan::UntilKnown* request = nullptr;
    bool is_warming_up = false;
    Int iterations = 0;  ///< by the end of the batch in progress
  };

  [[nodiscard]] Int processor_of(Int task) const override { return mapping_->processor_of(task); }
  [[nodiscard]] Int task_of(Int processor) const override { return mapping_->task_of(processor); }
  values::RandomStream& random() override { return running_random_; }
  values::DataFiles& files() override { return files_; }
  void read_clock() override { elapsed_nanoseconds_ = log::now_nanoseconds() - counters_.clock_origin; }
  [[nodiscard]] Int count(Counter counter) const override { return counters_.read(counter); }
  std::string_view value_of(std::string_view key) override { return progress_.log->value_of(key); }
  void print(std::string_view text) override { line_ += text; }
  void print(double value) override;
  void log_after_making_room(const Column& column, double value) override;
  void log_any(const Column& column, double value) override;
  void expect(std::uint32_t id, const Expected& expected, std::initializer_list<Int> variables) override;

  [[nodiscard]] NameId name_of(const Instruction& instruction) const {
    const auto& kind = piece_->operations[static_cast<std::size_t>(&instruction - start_)].kind;
    const auto* transfer = std::get_if<plan::Transfer>(&kind);
    return transfer != nullptr ? transfer->name : instruction.collective->operation->name;
  }

  void inspect_bytes(Bytes bytes, Handling handling);
  void prepare_blocks(const ReadyCollective& collective);
  void inspect_blocks(const ReadyCollective& collective);
  void log_at(Int now, const Instruction* instruction);
  void output(const plan::Perform& perform);

  void call(const plan::Perform& perform) {
    captured_ = piece_->captured.data() + perform.captured;
    mapping_ = &perform.mapping;
    clock_was_read_ = false;
    perform.action(*this);
    if (counters_.refilled && clock_was_read_) [[unlikely]] {
      warn_of_refill();
    }
  }

  void tell_warnings() {
    if (!warnings_.empty()) [[unlikely]] {
      pass_on_warnings();
    }
  }

  void warn_of_refill();
  void pass_on_warnings();
  void forget_columns();
  void mark(plan::Mark mark);
  void with_log(const std::function<void(log::ProcessorLog&)>& work);
  void write_cells(void (log::ProcessorLog::*write)());
  void end_shared_table();
  void begin_until(const plan::UntilKnown& request, Instruction* end);
  bool continue_until(Instruction* end);
  void start_measured_batch(Instruction* end);
  void touch_buffer(Int number) const;
  void save_counters(std::vector<Counters>& stack);
  void resume_counters(std::vector<Counters>& stack);

  Counters counters_;
  Progress progress_;
  int suppressed_ = 0;
  bool checks_sizes_ = false;
  const Program& program_;
  Transport& transport_;
  Ending ending_;
  Int number_ = 0;
  const Memory* memory_ = nullptr;
  std::optional<Code> code_;
  const plan::Piece* piece_ = nullptr;
  const Instruction* start_ = nullptr;  ///< of its code
  NamedSlots named_;
  const plan::Mapping* mapping_ = nullptr;
  Int pieces_run_ = 0;
  Int paused_at_ = 0;
  bool warned_of_refill_ = false;
  std::vector<std::string> warnings_;
  std::uint32_t tables_ended_ = 0;
  values::ValueBuffer unreached_column_{.buffered = values::ValueBuffer::kCapacity};
  std::vector<values::ValueBuffer*> columns_;
  std::string line_;
  std::vector<Counters> stored_;
  std::vector<Counters> before_warmups_;
  std::optional<TimedLoop> timed_loop_;
  std::optional<UntilLoop> until_loop_;
  std::vector<Int> touch_cursors_;  ///< by site
  values::DataFiles files_;
  values::RandomStream running_random_{0, values::Purpose::kRunning, 0};
  values::RandomStream touching_random_ = running_random_;
  values::RandomStream payload_random_ = running_random_;
  std::optional<Observer> observer_;
};

}  // namespace parlance::execute

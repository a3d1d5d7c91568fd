#include "runtime/execute/processor.h"

#include <mutex>

#include "runtime/execute/embedded_bridge.h"
#include "runtime/execute/local_work.h"
#include "runtime/execute/report.h"
#include "runtime/values/overloaded.h"

namespace parlance::execute {

Processor::Processor(const Program& program, Transport& transport, std::string name)
    : Moment(1),
      program_(program),
      transport_(transport),
      ending_(program, std::move(name), transport, progress_),
      touch_cursors_(program.sites.size()),
      files_(values::DataFiles::Reading::kAfresh, [this](const std::string& text) { warnings_.push_back(text); }) {}

void Processor::prepare(const plan::Identity& identity, const plan::Needs& needs, const Memory& memory,
                        const Agreement& agreement) {
  const std::lock_guard guard(progress_.lock);
  number_ = identity.processor;
  num_tasks_ = identity.num_tasks;
  nodes_ = identity.nodes;
  running_random_ = {identity.seed, values::Purpose::kRunning, number_};
  touching_random_ = {identity.seed, values::Purpose::kTouching, number_};
  payload_random_ = {identity.seed, values::Purpose::kPayload, number_};
  memory_ = &memory;
  checks_sizes_ = agreement.checks_sizes;
  code_.emplace(needs, memory, agreement, transport_);
  progress_.needs = &needs;
  progress_.pending.resize(static_cast<std::size_t>(needs.most_pending));
  if (needs.awaits_with_care) {
    progress_.pending_names.resize(progress_.pending.size());
    named_.reserve(needs);
  }
  if (!program_.wrappers.empty()) {
    observer_.emplace(program_, number_);
  }
  forget_columns();
  connect_embedded_code(number_, num_tasks_, memory);
}

void Processor::run(const plan::Piece& piece) {
  piece_ = &piece;
  Instruction* const start = code_->link(piece, pending());
  start_ = start;
  if (observer_) {
    observer_->begin_piece(piece, start);
  }
  if (pieces_run_++ == 0) {
    // Nobody starts while another is still preparing, or it would be charged for the wait.
    transport_.barrier();
  } else {
    counters_.refilled = true;
  }
  counters_.clock_origin += log::now_nanoseconds() - paused_at_;
  try {
    transport_.run(*this, start);
  } catch (const ErrorAt& error) {
    ending_.fail(error.what(), error.site());
  } catch (const Error& error) {
    ending_.fail(error.what());
  } catch (const std::bad_alloc&) {
    ending_.fail("out of memory");
  }
  paused_at_ = log::now_nanoseconds();
  const std::lock_guard guard(progress_.lock);
  progress_.phase = "planning the next part of the run";
  enter(nullptr);
}

void Processor::check_size(const Instruction& instruction, Int size) const {
  if (!instruction.sends && size != instruction.message.size) {
    throw ErrorAt(instruction.site, "message sizes differ: " + ending_.noun() + " " +
                                        std::to_string(instruction.message.peer) + " sent " + std::to_string(size) +
                                        " bytes, but this receive is for " + std::to_string(instruction.message.size));
  }
}

void Processor::prepare_bytes(Bytes bytes, Handling handling, bool sends) {
  if (handling == Handling::kVerify && sends) {
    fill_payload(bytes, static_cast<std::uint32_t>(payload_random_.next()));
  } else if (handling == Handling::kVerify) {
    spoil_payload(bytes);
  } else if (handling == Handling::kTouch && sends) {
    touch_bytes(bytes);
  }
}

void Processor::inspect_bytes(Bytes bytes, Handling handling) {
  if (handling == Handling::kVerify) {
    counters_.bit_errors += count_bit_errors(bytes);
  } else {
    touch_bytes(bytes);
  }
}

void Processor::perform_local(const plan::Operation& operation) {
  std::visit(Overloaded{
                 [&](const plan::Perform& perform) {
                   if (perform.kind == plan::Perform::kOutput) {
                     output(perform);
                     return;
                   }
                   enter_embedded_code(counters_, perform.mapping.task_of(number_), suppressed_ > 0);
                   call(perform);
                   leave_embedded_code(counters_);
                   tell_warnings();
                 },
                 [&](plan::Mark kind) { mark(kind); },
                 [&](const plan::Delay& pause) { delay(pause); },
                 [&](const plan::TouchRegion& touch) {
                   touch_region(memory_->scratch(), touch, touch_cursors_[operation.site], touching_random_);
                 },
                 [&](const plan::TouchBuffer& touch) { touch_buffer(touch.number); },
                 [](const auto&) {},
             },
             operation.kind);
}

void Processor::touch_buffer(Int number) const {
  if (number != plan::kAllBuffers) {
    touch_bytes(memory_->buffer(number));
    return;
  }
  for (const Bytes buffer : memory_->buffers()) {
    touch_bytes(buffer);
  }
}

void Processor::save_counters(std::vector<Counters>& stack) {
  const Int now = log::now_nanoseconds();
  stack.push_back(counters_);
  stack.back().clock_origin = now - counters_.clock_origin;
  counters_.clock_origin += log::now_nanoseconds() - now;
}

void Processor::resume_counters(std::vector<Counters>& stack) {
  counters_ = stack.back();
  stack.pop_back();
  counters_.clock_origin = log::now_nanoseconds() - counters_.clock_origin;
}

void Processor::mark(plan::Mark mark) {
  switch (mark) {
    case plan::Mark::kComputeAggregates:
      if (suppressed_ == 0) {
        write_cells(&log::ProcessorLog::compute_aggregates);
      }
      break;
    case plan::Mark::kEndTable:
    case plan::Mark::kEndSharedTable:
      mark == plan::Mark::kEndTable ? write_cells(&log::ProcessorLog::end_table) : end_shared_table();
      ++tables_ended_;
      forget_columns();
      break;
    case plan::Mark::kResetCounters: reset_counters(); break;
    case plan::Mark::kStoreCounters: save_counters(stored_); break;
    case plan::Mark::kRestoreCounters:
      if (stored_.empty()) {
        plan::refuse_restore();
      }
      resume_counters(stored_);
      break;
    case plan::Mark::kBeginWarmup:
      save_counters(before_warmups_);
      ++suppressed_;
      break;
    case plan::Mark::kEndWarmup:
      --suppressed_;
      resume_counters(before_warmups_);
      break;
  }
}

}  // namespace parlance::execute

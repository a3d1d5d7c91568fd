#include "runtime/execute/observer.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "runtime/log/clock.h"
#include "runtime/values/text.h"

namespace parlance::execute {

Observer::Observer(const Program& program, Int processor)
    : program_(program),
      processor_(processor),
      task_(processor),
      traces_(std::ranges::count(program.wrappers, Wrapper::kTrace) > 0) {
  if (std::ranges::count(program.wrappers, Wrapper::kProfile) > 0) {
    profile_.emplace();
  }
}

void Observer::begin_piece(const plan::Piece& piece, const Instruction* code) {
  piece_ = &piece;
  code_ = code;
  current_ = kNone;
  events_.assign(piece.operations.size(), {});
  for (std::size_t position = 0; position < events_.size(); ++position) {
    const plan::Operation& operation = piece.operations[position];
    EventType& type = events_[position].type = event_type_of(operation);
    if (type == EventType::kEndTimedLoop &&
        events_[static_cast<std::size_t>(code[position].loop.start - code) - 1].type == EventType::kBeginUntil) {
      type = EventType::kEndUntil;
    }
    if (const auto* repeat = std::get_if<plan::Repeat>(&operation.kind)) {
      events_[position].inner_loop = std::exchange(events_[position - repeat->length].outermost_loop, position);
    }
  }
  if (profile_) {
    profile_->hold(events_.size());
  }
}

Int Observer::now() const { return profile_ ? log::now_nanoseconds() - tracing_nanoseconds_ : 0; }

void Observer::arrive(const Instruction* instruction) {
  const auto position = static_cast<std::size_t>(instruction - code_);
  const Int time = now();
  const bool was_at_loop_end = current_ != kNone && events_[current_].type == EventType::kRepeat;
  const bool repeats = was_at_loop_end && position <= current_;
  if (was_at_loop_end && !repeats) {
    started_at_ = loops_started_at_.back();
    loops_started_at_.pop_back();
  }
  if (profile_ && current_ != kNone && !repeats) {
    profile_->add(events_[current_].type, time - started_at_);
  }
  if (position == events_.size()) {
    return;
  }
  for (std::size_t loop = repeats ? events_[current_].inner_loop : events_[position].outermost_loop; loop != kNone;
       loop = events_[loop].inner_loop) {
    loops_started_at_.push_back(time);
    trace(loop);
  }
  current_ = position;
  started_at_ = time;
  if (events_[position].type != EventType::kRepeat) {
    trace(position);
  }
}

void Observer::trace(std::size_t position) {
  if (!traces_) {
    return;
  }
  const Int start = log::now_nanoseconds();
  const plan::Operation& operation = piece_->operations[position];
  // Only these know the mapping, so a traced program has one after each assignment.
  if (const auto* perform = std::get_if<plan::Perform>(&operation.kind)) {
    task_ = perform->mapping.task_of(processor_);
  }
  const Site& site = program_.sites[operation.site];
  line_.assign("[TRACE] phys: ").append(std::to_string(processor_));
  line_.append(" | virt: ").append(std::to_string(task_));
  line_.append(" | action: ").append(kEventNames[static_cast<std::size_t>(events_[position].type)]);
  line_.append(" | event: ").append(std::to_string(position + 1)).append(" / ").append(std::to_string(events_.size()));
  line_.append(" | lines: ").append(std::to_string(site.line)).append(" - ").append(std::to_string(site.last_line));
  // In one write, which keeps the tasks' lines apart.
  values::write_whole(STDERR_FILENO, line_.append("\n"));
  tracing_nanoseconds_ += log::now_nanoseconds() - start;
}

std::string Observer::warning() const {
  return traces_ ? "this run was traced, and its times include the tracing: a line was written for each event"
                 : "this run was profiled, and its times include the profiling: the clock was read for each event";
}

std::string wrapped_backend_name(std::string name, std::span<const Wrapper> wrappers) {
  std::string names;
  std::string summaries;
  for (const Wrapper wrapper : wrappers) {
    names += wrapper == Wrapper::kTrace ? "c_trace + " : "c_profile + ";
    summaries += wrapper == Wrapper::kTrace ? "event tracer atop " : "event profiler atop ";
  }
  return names + name.insert(name.find('(') + 1, summaries);
}

}  // namespace parlance::execute

#include "backends/interpret/schedule/board.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/traits.h"
#include "runtime/plan/touch_walk.h"

namespace parlance::interpret {

Board::Board(const ir::Program& program, const Setup& setup, const Budget& budget, Pulse pulse)
    : setup_(setup),
      budget_(budget),
      tasks_(static_cast<std::size_t>(setup.tasks)),
      mailboxes_(setup.tasks, budget),
      shares_(setup.tasks, program.sites.size(), budget),
      performer_(program, setup),
      has_plain_awaits_(program.operation_names.empty() && !ir::has_asynchronous_collective(program)),
      pulse_(std::move(pulse)),
      named_(setup.tasks, program.operation_names.size(), budget) {}

bool Board::look_for_entries(std::int32_t processor, Task& task) {
  while (task.at == task.end && task.piece < first_piece_ + pieces_.size()) {
    const Piece& piece = pieces_[task.piece++ - first_piece_];
    const Stretch stretch = piece.stretches[static_cast<std::size_t>(processor)];
    task.at = piece.entries.data() + stretch.begin;
    task.end = piece.entries.data() + stretch.end;
  }
  return task.at != task.end;
}

void Board::add_loop_counters(std::size_t levels) {
  budget_.require(static_cast<double>(levels * tasks_.size() * sizeof(Int)), "the counters of loops");
  while (loop_counters_.size() < levels) {
    loop_counters_.emplace_back(tasks_.size());
  }
}

void Board::drop_finished_pieces() {
  auto needed = static_cast<std::uint32_t>(first_piece_ + pieces_.size());
  for (const Task& task : tasks_) {
    needed = task.state == Task::kIdle ? needed : std::min(needed, task.piece - 1);
  }
  for (; first_piece_ < needed; ++first_piece_) {
    pieces_.pop_front();
  }
  if (!pieces_.empty()) {
    budget_.require(static_cast<double>(pieces_.size() * pieces_.back().bytes()), "the plans of waiting tasks");
  }
}

void Board::note_mismatch(std::int32_t receiver, const Posting& send, const Posting& receive) {
  ++mismatches_.try_emplace({send.site, receive.site}, SizeMismatch{send.sender, receiver, send.size, receive.size})
        .first->second.count;
}

void Board::pass_boundary(std::int32_t processor, Task& task, const Operation& operation) {
  if (operation.verb == Verb::kEndTable) {
    performer_.aggregate(processor, operation.site, true);
  } else if (operation.verb == Verb::kDeclare) {
    call_order_.declare(processor, operation);
  } else if (operation.verb == Verb::kLoopEdge) {
    LoopEdge edge = *operation.get<const LoopEdge>();
    edge.processor = processor;
    edge.time = edge.is_end ? task.done : task.next_post();
    setup_.listener->on_loop_edge(edge);
  } else if (operation.verb == Verb::kEnterWarmups) {
    for (; task.warmups < static_cast<std::uint16_t>(operation.amount); ++task.warmups) {
      save(task, stacks_of(processor).before_warmup);
    }
  } else {
    --task.warmups;
    resume(task, stacks_of(processor).before_warmup);
  }
}

void Board::act_locally(std::int32_t processor, Task& task, const Operation& operation) {
  if (operation.verb == Verb::kPerform) {
    performer_.perform(*operation.get<const Action>(), processor, peer_of(processor), task.counts,
                       microseconds(task.next_post() - task.counts.origin));
  } else if (operation.event == EventKind::kAggregate) {
    performer_.aggregate(processor, operation.site, false);
  } else if (const auto* touch = operation.get<const plan::TouchRegion>()) {
    std::vector<Int>& cursors = touch_cursors_.try_emplace(operation.site, tasks_.size()).first->second;
    Int& cursor = cursors[static_cast<std::size_t>(processor)];
    cursor = plan::cursor_after(*touch, cursor);
  } else if (operation.event == EventKind::kReset) {
    task.counts = {.origin = task.next_post()};
  } else if (operation.event == EventKind::kStore) {
    save(task, stacks_of(processor).stored);
  } else if (operation.event == EventKind::kRestore) {
    if (stacks_of(processor).stored == 0) {
      plan::refuse_restore();
    }
    resume(task, stacks_of(processor).stored);
  }
}

Board::Stacks& Board::stacks_of(std::int32_t processor) {
  stacks_.resize(tasks_.size());
  return stacks_[static_cast<std::size_t>(processor)];
}

void Board::save(Task& task, std::uint32_t& stack) {
  if (free_saved_ == 0) {
    budget_.require(2 * static_cast<double>(saved_.size() * sizeof(Saved)), "the stored counters");
    free_saved_ = static_cast<std::uint32_t>(saved_.size());
    saved_.emplace_back();
  }
  Saved& saved = saved_[free_saved_];
  saved.counts = task.counts;
  saved.counts.origin = task.next_post() - task.counts.origin;
  free_saved_ = std::exchange(saved.below, std::exchange(stack, free_saved_));
}

void Board::resume(Task& task, std::uint32_t& stack) {
  Saved& saved = saved_[stack];
  task.counts = saved.counts;
  task.counts.origin = task.next_post() - saved.counts.origin;
  stack = std::exchange(saved.below, std::exchange(free_saved_, stack));
}

SiteId Board::site() const {
  const Task& task = tasks_[static_cast<std::size_t>(current_)];
  return task.at != task.end ? operation_of(task).site : 0;
}

}  // namespace parlance::interpret

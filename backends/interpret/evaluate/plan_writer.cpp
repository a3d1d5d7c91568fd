#include "backends/interpret/evaluate/plan_writer.h"

#include <utility>

#include "backends/interpret/evaluate/alike_plans.h"
#include "runtime/values/error.h"

namespace parlance::interpret {
namespace {

/// While a piece is sorted, it is held twice, and the array that collects it may be half empty.
constexpr std::size_t kBytesForEntry = 32;

std::uint8_t peer_stride_of(const Operation& operation) {
  switch (operation.verb) {
    case Verb::kPerform:
    case Verb::kSend:
    case Verb::kReceive: return 1;
    case Verb::kStart:
    case Verb::kCollective: return kSeatsOfMember;
    case Verb::kMeet: return operation.get<Trials>() == nullptr ? kSeatsOfMember : 0;
    default: return 0;
  }
}

}  // namespace

// A piece has room for the loop body of a stencil on every task, so that it is planned once.
PlanWriter::PlanWriter(Int num_tasks, const Budget& budget, Consumer consumer)
    : num_tasks_(static_cast<std::size_t>(num_tasks)),
      budget_(budget),
      consumer_(std::move(consumer)),
      capacity_((std::size_t{1} << 16) + 32 * num_tasks_) {}

std::uint32_t PlanWriter::share(Operation operation, std::size_t extra_bytes) {
  weight_ += 1 + (sizeof(Operation) + extra_bytes) / kBytesForEntry;
  if (!keeps_) {
    return 0;
  }
  operation.peer_stride = peer_stride_of(operation);
  operations_.push_back(std::move(operation));
  return static_cast<std::uint32_t>(operations_.size() - 1);
}

std::uint32_t PlanWriter::repeat_operation(Int count, std::int32_t level) {
  if (keeps_ &&
      (!last_repeat_ || operations_[*last_repeat_].amount != count || operations_[*last_repeat_].tag != level)) {
    last_repeat_ = share({.verb = Verb::kRepeat, .tag = level, .amount = count});
  }
  return last_repeat_.value_or(0);
}

std::int32_t PlanWriter::level_of_loop_from(std::size_t start) const {
  std::size_t level = loop_ends_.size();
  while (level > 0 && loop_ends_[level - 1] <= start) {
    --level;
  }
  return static_cast<std::int32_t>(level);
}

void PlanWriter::note_end_of_loop(std::int32_t level) {
  const auto index = static_cast<std::size_t>(level);
  loop_ends_.resize(std::max(loop_ends_.size(), index + 1));
  loop_ends_[index] = added_;
}

void PlanWriter::repeat_last(Int processor, Int count) {
  if (count > 1) {
    push(processor, repeat_operation(count, 0), 1);
    note_end_of_loop(0);
    earlier_work_ += 2 * static_cast<double>(count) - 2;
  }
}

void PlanWriter::measure_since(std::size_t start) {
  lengths_.resize(num_tasks_);
  for (std::size_t i = start; i < unsorted_.size(); ++i) {
    ++lengths_[static_cast<std::size_t>(unsorted_[i].processor)];
  }
}

void PlanWriter::repeat_since(const Position& start, Int count) {
  if (count <= 1) {
    return;
  }
  earlier_work_ += (work() - start.work) * static_cast<double>(count - 1);
  if (!keeps_) {
    return;
  }
  measure_since(start.entries);
  const std::int32_t level = level_of_loop_from(start.entries);
  const std::size_t end = unsorted_.size();
  for (std::size_t i = start.entries; keeps_ && i < end; ++i) {
    const std::int32_t processor = unsorted_[i].processor;
    if (const std::uint32_t length = std::exchange(lengths_[static_cast<std::size_t>(processor)], 0)) {
      push(processor, repeat_operation(count, level), static_cast<std::int32_t>(length));
      earlier_work_ += static_cast<double>(count) - 1;
    }
  }
  note_end_of_loop(level);
}

void PlanWriter::begin_batches(const plan::TaskSet& processors, Operation begin, Operation meeting) {
  const std::uint32_t start = share(std::move(begin));
  const std::uint32_t meet = share(std::move(meeting), sizeof(Trials));
  for (const std::uint32_t operation : {start, meet}) {
    for (const Int processor : processors) {
      add(processor, operation);
    }
  }
  batch_start_ = added_;
}

// Both ends of the loop learn the length of its body.
void PlanWriter::end_batches(const plan::TaskSet& processors) {
  const std::size_t start = *std::exchange(batch_start_, std::nullopt);
  const std::int32_t level = level_of_loop_from(start);
  const std::uint32_t end = share({.verb = Verb::kEndBatch, .tag = level});
  measure_since(start);
  std::size_t meeting = start - static_cast<std::size_t>(processors.size());
  for (const Int processor : processors) {
    const auto length = static_cast<std::int32_t>(std::exchange(lengths_[static_cast<std::size_t>(processor)], 0));
    if (keeps_) {
      unsorted_[meeting++].peer = length;
    }
    push(processor, end, length);
  }
  note_end_of_loop(level);
}

void PlanWriter::join_warmups(Int processor) {
  warmup_depths_.resize(num_tasks_);
  std::uint16_t& depth = warmup_depths_[static_cast<std::size_t>(processor)];
  if (depth == warmups_.size()) {
    return;
  }
  for (; depth < warmups_.size(); ++depth) {
    warmups_[depth].push_back(static_cast<std::int32_t>(processor));
  }
  if (keeps_ && (!last_entrance_ || operations_[*last_entrance_].amount != depth)) {
    last_entrance_ = share({.verb = Verb::kEnterWarmups, .amount = depth});
  }
  push(processor, last_entrance_.value_or(0), 0);
}

void PlanWriter::end_warmup() {
  const std::uint32_t leave = share({.verb = Verb::kLeaveWarmup});
  for (const std::int32_t processor : warmups_.back()) {
    --warmup_depths_[static_cast<std::size_t>(processor)];
    push(processor, leave, 0);
  }
  warmups_.pop_back();
}

void PlanWriter::expect(double entries) const {
  budget_.require(entries * kBytesForEntry, "the plan of this statement");
  if (entries + static_cast<double>(capacity_) >= 0x1p32) {
    throw Error("one statement cannot have more than 2^31 operations; use fewer tasks");
  }
}

void PlanWriter::check_stretch() {
  expect(static_cast<double>(added_ - stretch_start_));
  if (keeps_) {
    budget_.require(static_cast<double>((added_ + weight_) * kBytesForEntry), "the plan");
    // A survey need not hold a huge statement to find that it cannot be run.
    if (!consumer_ && added_ + weight_ > 4 * capacity_ + (std::size_t{1} << 25)) {
      drop();
    }
  }
}

void PlanWriter::drop() {
  keeps_ = false;
  // Assigning {} would keep their memory.
  operations_ = std::vector<Operation>();
  unsorted_ = std::vector<Unsorted>();
  lengths_ = std::vector<std::uint32_t>();
}

void PlanWriter::overflow() {
  if (consumer_) {
    consumer_(sorted());
  } else if (keeps_) {
    drop();
  }
}

Piece PlanWriter::sorted() {
  Piece piece{.operations = std::move(operations_),
              .entries = std::vector<Entry>(unsorted_.size()),
              .stretches = std::vector<Stretch>(num_tasks_)};
  for (const Unsorted& item : unsorted_) {
    ++piece.stretches[static_cast<std::size_t>(item.processor)].end;
  }
  std::uint32_t begin = 0;
  for (Stretch& stretch : piece.stretches) {
    begin += std::exchange(stretch, {begin, begin}).end;
  }
  for (const Unsorted& item : unsorted_) {
    piece.entries[piece.stretches[static_cast<std::size_t>(item.processor)].end++] = {
        item.operation, item.peer - piece.operations[item.operation].peer_stride * item.processor};
  }
  merge_alike_plans(piece);

  earlier_work_ = work();
  operations_.clear();
  unsorted_.clear();
  loop_ends_.clear();
  added_ = weight_ = stretch_start_ = 0;
  last_repeat_ = last_entrance_ = std::nullopt;
  ++pieces_;
  return piece;
}

std::optional<Piece> PlanWriter::finish() {
  std::optional<Piece> piece = keeps_ ? std::optional(sorted()) : std::nullopt;
  drop();
  return piece;
}

}  // namespace parlance::interpret

#include "backends/diagram/recording.h"

#include <algorithm>

#include "backends/explain/text_layout.h"

namespace parlance::diagram {
namespace {

using interpret::LoopEdge;

void include(std::optional<Range>& range, Range more) {
  range = range ? Range{std::min(range->first, more.first), std::max(range->last, more.last)} : more;
}

EventKinds kinds_drawn(const DiagramOptions& options) {
  EventKinds kinds = options.shows_every_event ? all_events() : communication_events();
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    kinds[kind] = kinds[kind] || is_delay(static_cast<EventKind>(kind));
  }
  return kinds | options.annotated;
}

/// The part of an event that places its loop's bracket. A wait may begin long before the loop gets going.
std::optional<Range> bracketed_times(const interpret::Event& event, bool is_timed) {
  if (event.kind == EventKind::kReceive && event.asynchronous) {
    return std::nullopt;
  }
  if (is_delay(event.kind)) {
    return Range{event.posted, is_timed ? event.done : event.posted + 1};
  }
  const bool begins = event.kind == EventKind::kSend || event.contributes ||
                      (event.kind == EventKind::kMulticast && event.peer == event.processor);
  const Time end = event.completed ? event.done : event.posted;
  return Range{begins ? event.posted : end, event.kind == EventKind::kSend && !is_timed ? end + 1 : end};
}

}  // namespace

bool is_delay(EventKind kind) {
  return kind == EventKind::kCompute || kind == EventKind::kSleep || kind == EventKind::kTouch;
}

bool is_collective(EventKind kind) {
  return moves_blocks(kind) || kind == EventKind::kMulticast || kind == EventKind::kReduce ||
         kind == EventKind::kSynchronize;
}

Recording::Recording(const ir::Compilation& compilation, Int tasks, const DiagramOptions& options)
    : tasks_(tasks),
      chosen_(options.filter.tasks, tasks),
      window_(options.filter.times),
      kinds_(kinds_drawn(options)),
      is_timed_(options.is_timed),
      most_events_(options.most_events),
      density_(chosen_.size()),
      names_(compilation.program->operation_names) {
  const std::vector<Range>& lines = options.filter.lines;
  for (const Site& site : compilation.program->sites) {
    chosen_sites_.push_back(lines.empty() || std::ranges::any_of(lines, [&](Range range) {
                              return site.line <= range.last && site.last_line >= range.first;
                            }));
  }
}

/// What merely touches the window from outside is not in it.
bool Recording::is_in_window(Time start, Time end) const {
  return (start >= window_.first && end <= window_.last) || (start < window_.last && end > window_.first);
}

bool Recording::has_kept(Int processor, const std::optional<Message::End>& end) const {
  return end && chosen_sites_[end->site] && is_in_window(end->posted, end->returned.value_or(Range().last)) &&
         chosen_.rank_of(processor);
}

/// Returns whether there is room to keep the event.
bool Recording::count(Int rank, Time time) {
  density_.add(rank, std::clamp(time, window_.first, window_.last) - window_.first);
  if (events_++ == most_events_) {
    acts_ = std::vector<Act>();
    messages_ = std::vector<Message>();
    pending_.clear();
    loops_.clear();
    open_loops_.clear();
  }
  return !is_summary();
}

std::string Recording::name_text(const Act& act) const {
  constexpr std::size_t kLongestName = 24;
  return act.name == kUnnamed ? "" : " \"" + explain::printable(names_[act.name - 1], kLongestName) + "\"";
}

void Recording::note_awaited(const interpret::Activity& await) {
  for (const interpret::Request& request : await.requests) {
    if (const auto index = pending_.extract({await.event.processor, request.collective})) {
      acts_[index.mapped()].finished = request.finished;
      acts_[index.mapped()].await = {await.event.posted, await.event.done};
    }
  }
}

void Recording::on_activity(const interpret::Activity& activity) {
  const interpret::Event& event = activity.event;
  if (!pending_.empty()) {
    note_awaited(activity);
  }
  if (!kinds_[static_cast<std::size_t>(event.kind)] || !chosen_sites_[event.site] ||
      !is_in_window(event.posted, event.completed ? event.done : Range().last)) {
    return;
  }
  const std::optional<Int> rank = chosen_.rank_of(event.processor);
  if (!rank || !count(*rank, event.completed ? event.done : event.posted)) {
    return;
  }
  acts_.push_back({event, activity.collective});
  acts_.back().members = nullptr;
  acts_.back().sizes = {};
  if (acts_.back().is_pending()) {
    pending_[{event.processor, activity.collective}] = acts_.size() - 1;
  }

  const auto open = open_loops_.find(event.processor);
  const bool is_idle = event.kind == EventKind::kAwait && activity.requests.empty();
  if (const auto times = bracketed_times(event, is_timed_); times && !is_idle && open != open_loops_.end()) {
    include(open->second.back().times, *times);
  }
}

void Recording::on_message(const Message& message) {
  if (!message.send || !message.departure || !message.arrival || !is_in_window(*message.departure, *message.arrival) ||
      !(chosen_sites_[message.send->site] || (message.receive && chosen_sites_[message.receive->site]))) {
    return;
  }
  const std::optional<Int> sender = chosen_.rank_of(message.sender);
  const std::optional<Int> rank = sender ? sender : chosen_.rank_of(message.receiver);
  // A message counts as an event only if no event of its own stands for it.
  const bool is_counted = message.kind != Message::Kind::kInCollective &&
                          (has_kept(message.receiver, message.receive) ||
                           (message.kind == Message::Kind::kPlain && has_kept(message.sender, message.send)));
  if (rank && (is_counted ? !is_summary() : count(*rank, *message.departure))) {
    messages_.push_back(message);
  }
}

void Recording::on_loop_edge(const LoopEdge& edge) {
  is_folded_ = is_folded_ || (edge.is_end && edge.iterations_run < edge.count);
  if (is_summary() || !chosen_.rank_of(edge.processor)) {
    return;
  }
  std::vector<OpenLoop>& open = open_loops_[edge.processor];
  if (!edge.is_end) {
    open.push_back({edge});
    return;
  }
  open.back().edge = edge;
  close(open, loops_);
  if (open.empty()) {
    open_loops_.erase(edge.processor);
  }
}

void Recording::close(std::vector<OpenLoop>& open, std::map<Int, Loop>& loops) {
  const auto [edge, times, height] = open.back();
  open.pop_back();
  if (!times) {
    return;
  }
  const bool has_bracket = edge.kind != LoopEdge::Kind::kForEach || edge.count > 1;
  if (!open.empty()) {
    include(open.back().times, *times);
    open.back().height = std::max(open.back().height, height + (has_bracket ? 1 : 0));
  }
  if (has_bracket) {
    const Loop fresh{.kind = edge.kind, .site = edge.site, .count = edge.count, .times = *times};
    Loop& loop = loops.try_emplace(edge.number, fresh).first->second;
    loop.iterations_run = std::max(loop.iterations_run, edge.iterations_run);
    loop.iterations_differ = loop.iterations_differ || edge.iterations_differ;
    loop.height = std::max(loop.height, height);
    loop.times = {std::min(loop.times.first, times->first), std::max(loop.times.last, times->last)};
  }
}

std::vector<Loop> Recording::loops() const {
  std::map<Int, Loop> by_number = loops_;
  for (auto [processor, open] : open_loops_) {
    while (!open.empty()) {
      close(open, by_number);
    }
  }
  std::vector<Loop> loops;
  loops.reserve(by_number.size());
  for (const auto& [number, loop] : by_number) {
    loops.push_back(loop);
  }
  return loops;
}

}  // namespace parlance::diagram

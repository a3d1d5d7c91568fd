#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "backends/diagram/chosen_tasks.h"
#include "backends/diagram/density.h"
#include "backends/diagram/options.h"
#include "backends/interpret/timeline.h"

namespace parlance::diagram {

using interpret::EventKind;
using interpret::Message;

/// Computing, sleeping and touching memory.
[[nodiscard]] bool is_delay(EventKind kind);

[[nodiscard]] bool is_collective(EventKind kind);

/// An event that is kept. It has no `members` or `sizes`.
struct Act : interpret::Event {
  [[nodiscard]] bool is_pending() const { return asynchronous && is_collective(kind); }

  /// When the processor's part in it was over, if it ever was.
  [[nodiscard]] Time end() const { return finished.value_or(done); }
  [[nodiscard]] bool has_ended() const { return is_pending() ? finished.has_value() : completed; }

  Int collective = interpret::kNoNumber;

  // Of an asynchronous collective that has been awaited.
  std::optional<Time> finished;
  Range await;
};

/// One execution of a loop.
struct Loop {
  interpret::LoopEdge::Kind kind{};
  SiteId site = 0;
  Int count = 0;
  Int iterations_run = 0;
  bool iterations_differ = false;
  int height = 0;  ///< how deep the loops inside it go
  Range times;     ///< of what is drawn of it
};

/// Keeps what passes the filter. Once that is more than the options allow, it keeps only the density.
class Recording final : public interpret::Observer {
 public:
  Recording(const ir::Compilation& compilation, Int tasks, const DiagramOptions& options);

  void on_activity(const interpret::Activity& activity) override;
  void on_message(const Message& message) override;
  void on_loop_edge(const interpret::LoopEdge& edge) override;

  [[nodiscard]] Int tasks() const { return tasks_; }
  [[nodiscard]] const ChosenTasks& chosen() const { return chosen_; }

  /// Those that passed the filter, and on a machine the messages inside collectives.
  [[nodiscard]] Int events() const { return events_; }
  [[nodiscard]] bool is_summary() const { return events_ > most_events_; }
  [[nodiscard]] bool is_folded() const { return is_folded_; }

  /// Its tasks are ranks among the chosen, and its times count from the filter's first.
  [[nodiscard]] const Density& density() const { return density_; }

  // Empty in a summary.
  [[nodiscard]] const std::vector<Act>& acts() const { return acts_; }
  [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }

  /// ` "gradients"`, or nothing if it has no name.
  [[nodiscard]] std::string name_text(const Act& act) const;

  /// With those in which a task is stuck.
  [[nodiscard]] std::vector<Loop> loops() const;

 private:
  /// A loop that a processor is in, and what it has recorded there.
  struct OpenLoop {
    interpret::LoopEdge edge;
    std::optional<Range> times;
    int height = 0;
  };

  static void close(std::vector<OpenLoop>& open, std::map<Int, Loop>& loops);
  [[nodiscard]] bool is_in_window(Time start, Time end) const;
  [[nodiscard]] bool has_kept(Int processor, const std::optional<Message::End>& end) const;
  void note_awaited(const interpret::Activity& await);
  [[nodiscard]] bool count(Int rank, Time time);

  Int tasks_;
  ChosenTasks chosen_;
  std::vector<bool> chosen_sites_;
  Range window_;
  EventKinds kinds_;
  bool is_timed_;
  Int most_events_;

  Int events_ = 0;
  bool is_folded_ = false;
  Density density_;
  std::vector<Act> acts_;
  std::map<std::pair<Int, Int>, std::size_t> pending_;  ///< acts, by processor and collective
  std::vector<std::string> names_;
  std::vector<Message> messages_;
  std::map<Int, Loop> loops_;
  std::unordered_map<Int, std::vector<OpenLoop>> open_loops_;  ///< by processor
};

}  // namespace parlance::diagram

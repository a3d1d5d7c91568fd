#pragma once

#include <deque>
#include <filesystem>

#include "backends/interpret/budget.h"
#include "backends/interpret/events.h"

namespace parlance::interpret {

/// Lists every event, processor by processor. That order is not the run's, so all of them are held until the end.
class EventDump final : public Listener {
 public:
  explicit EventDump(Int tasks) : budget_(tasks) {}

  void on_event(const Event& event) override;

  /// Throws Error, naming the file.
  void write(const std::filesystem::path& path);

 private:
  struct Line {
    std::int32_t processor;
    EventKind kind;
    bool completed;
    Time posted;
    Time done;
  };

  Budget budget_;
  std::deque<Line> lines_;
};

}  // namespace parlance::interpret

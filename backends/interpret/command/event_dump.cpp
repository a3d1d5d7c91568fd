#include "backends/interpret/command/event_dump.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "support/files.h"

namespace parlance::interpret {

void EventDump::on_event(const Event& event) {
  // The record, its copy while sorting, and its text, which may be half empty.
  constexpr std::size_t kBytesForEvent = 2 * sizeof(Line) + 160;
  budget_.require(static_cast<double>(lines_.size() * kBytesForEvent), "the list of events");
  lines_.push_back({static_cast<std::int32_t>(event.processor), event.kind, event.completed, event.posted, event.done});
}

void EventDump::write(const std::filesystem::path& path) {
  std::ranges::stable_sort(lines_, {}, &Line::processor);
  std::string text;
  for (const Line& line : lines_) {
    fmt::format_to(std::back_inserter(text), "Task {} posted a {} at time {} ", line.processor, name_of(line.kind),
                   line.posted);
    text += line.completed ? fmt::format("and completed it at time {}\n", line.done) : "but never completed it\n";
  }
  support::write_file(path, text);
}

}  // namespace parlance::interpret

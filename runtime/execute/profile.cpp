#include "runtime/execute/profile.h"

#include <charconv>

#include "runtime/execute/code.h"

namespace parlance::execute {
namespace {

constexpr std::size_t kEventBytes = sizeof(plan::Operation) + sizeof(Instruction);

}  // namespace

std::string Profile::Tally::figures() const {
  const Int microseconds = (nanoseconds + 500) / 1000;
  // Not with printf, since embedded code may have set a locale.
  std::array<char, 32> average{};
  std::to_chars(average.data(), &average.back(), static_cast<double>(microseconds) / static_cast<double>(count),
                std::chars_format::fixed, 1);
  return std::to_string(microseconds) + " " + std::to_string(count) + " " + average.data();
}

log::Entries Profile::entries() const {
  log::Entries entries;
  for (std::size_t type = 0; type < tallies_.size(); ++type) {
    if (tallies_[type].count > 0) {
      entries.push_back({"Profile of " + std::string(kEventNames[type]) + " (microseconds, count, average)",
                         tallies_[type].figures()});
    }
  }
  entries.push_back({"Profile of event memory", std::to_string(most_events_ * kEventBytes) + " bytes (" +
                                                    std::to_string(most_events_) + " events * " +
                                                    std::to_string(kEventBytes) + " bytes/event)"});
  return entries;
}

std::string Profile::lines(Int processor) const {
  const std::string start = std::to_string(processor) + " ";
  std::string text;
  for (std::size_t type = 0; type < tallies_.size(); ++type) {
    if (tallies_[type].count > 0) {
      text.append(start).append(kEventNames[type]).append(" ").append(tallies_[type].figures()).append("\n");
    }
  }
  return text + start + "event-memory " + std::to_string(most_events_ * kEventBytes) + " " +
         std::to_string(most_events_) + " " + std::to_string(kEventBytes) + "\n";
}

}  // namespace parlance::execute

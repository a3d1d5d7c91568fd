#include "backends/interpret/schedule/wait_words.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/interpret/schedule/disagreement.h"
#include "runtime/values/wording.h"

namespace parlance::interpret {
namespace {

bool is_in(const Wait& wait, Verb verb) { return wait.collective != nullptr && wait.collective->verb == verb; }

}  // namespace

bool is_collective(const Wait& wait) { return wait.event != EventKind::kSend && wait.event != EventKind::kReceive; }

std::string predicate_of(const Wait& wait) {
  if (wait.collective != nullptr) {
    return fmt::format(fmt::runtime(wait.in_await ? "awaits {} that needs" : "waits in {} for"),
                       collective_words(*wait.collective));
  }
  const std::string bytes = values::counted(wait.size, "byte");
  switch (wait.event) {
    case EventKind::kSend: return fmt::format("{} send of {} to", wait.in_await ? "awaits a" : "waits in a", bytes);
    case EventKind::kReceive:
      return fmt::format("{} receive of {} from", wait.in_await ? "awaits a" : "waits in a", bytes);
    default: return "waits in a multicast for";
  }
}

const char* cure_for(std::span<const Wait> cycle) {
  if (std::ranges::any_of(cycle, [](const Wait& wait) { return is_in(wait, Verb::kShareTable); })) {
    return "all tasks meet at the end of a sentence that looks across tasks; finish its messages and collectives "
           "within it, joining statements with 'then'";
  }
  if (std::ranges::any_of(cycle, [](const Wait& wait) { return is_in(wait, Verb::kTest); })) {
    return "all tasks meet to test a loop with 'until'; let every task reach the loop, and let no iteration wait for "
           "anything after it";
  }
  const auto all_are = [&](EventKind event) {
    return std::ranges::count(cycle, event, &Wait::event) == std::ssize(cycle);
  };
  if (std::ranges::all_of(cycle, is_collective) &&
      std::ranges::count(cycle, cycle[0].site, &Wait::site) == std::ssize(cycle)) {
    return "these tasks are in different executions of the statement, or disagree on its members, sizes or roles; "
           "keep those from depending on MY TASK or on a random number";
  }
  if (std::ranges::any_of(cycle, is_collective)) {
    return "let all members reach the same collective statements in the same order, and take pending messages first";
  }
  if (all_are(EventKind::kSend)) {
    return "post the receives first, asynchronously, or send asynchronously and await completion after receiving";
  }
  if (all_are(EventKind::kReceive) && !std::ranges::all_of(cycle, &Wait::in_await)) {
    return "a task posts a statement's receives before its sends: send asynchronously, then await completion";
  }
  return "check that each send and its receive agree in peer and tag, and that neither waits for something after it";
}

}  // namespace parlance::interpret

#include "runtime/execute/report.h"

#include <algorithm>

#include "runtime/plan/collective_text.h"
#include "runtime/values/overloaded.h"

namespace parlance::execute {
namespace {

/// Lists are cut short after this many items.
constexpr std::size_t kMostListed = 6;

std::string_view line_of(std::string_view text, std::uint32_t number) {
  for (; number > 1 && !text.empty(); --number) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  return text.substr(0, text.find('\n'));
}

std::string describe_message(const Instruction& instruction, std::string_view noun) {
  const ReadyMessage& message = instruction.message;
  return std::string(instruction.asynchronous ? "an asynchronous " : "a ") + (instruction.sends ? "send" : "receive") +
         " of " + std::to_string(message.size) + (instruction.sends ? " bytes to " : " bytes from ") +
         std::string(noun) + " " + std::to_string(message.peer);
}

std::string describe_await(NameId name, const Scene& scene) {
  std::string text = "an await of ";
  if (name != kUnnamed) {
    text += "\"" + std::string(scene.program.operation_names[name - 1]) + "\": ";
  }
  std::size_t count = 0;
  for (std::size_t slot = 0; slot < scene.pending.size(); ++slot) {
    const Instruction& instruction = scene.pending[slot];
    const bool is_awaited =
        instruction.opcode != Opcode::kStop && (name == kUnnamed || scene.pending_names[slot] == name);
    if (is_awaited && ++count <= kMostListed) {
      text += (count == 1 ? "" : ", ") + describe(instruction, scene);
    }
  }
  return count > kMostListed ? text + " and " + std::to_string(count - kMostListed) + " more" : text;
}

std::string describe_collective(const plan::Collective& collective, const Scene& scene) {
  return plan::kind_text(collective) + (std::holds_alternative<plan::Barrier>(collective.kind) ? " of " : " among ") +
         plan::group_text(scene.needs.groups[collective.group], scene.noun);
}

std::string describe_open_loop(const Instruction& begin, const Scene& scene) {
  const bool is_until = std::get<plan::BeginTimedLoop>(begin.operation->kind).until != nullptr;
  return (is_until ? "a loop with 'until', waiting for " : "a timed loop, waiting for ") +
         plan::group_text(scene.needs.groups[0], scene.noun);
}

std::string describe_local(const plan::Operation& operation) {
  return std::visit(Overloaded{
                        [](const plan::Delay& delay) { return delay.sleeps ? "a sleep" : "a computation"; },
                        [](const plan::Perform& perform) {
                          return perform.kind == plan::Perform::kExecute ? "embedded code" : "an output statement";
                        },
                        [](const plan::TouchRegion&) { return "a touch of memory"; },
                        [](const plan::TouchBuffer&) { return "a touch of message buffers"; },
                        [](plan::Mark mark) {
                          return mark == plan::Mark::kEndSharedTable
                                     ? "the end of a table, waiting for all tasks' cells"
                                     : "a statement on counters or logs";
                        },
                        [](const auto&) { return "a statement on counters or logs"; },
                    },
                    operation.kind);
}

}  // namespace

std::string position_of(const Program& program, SiteId site) {
  const Site& place = program.sites[site];
  return std::string(program.source_name) + ":" + std::to_string(place.line) + ":" + std::to_string(place.column);
}

std::string render_error(const Program& program, SiteId site, std::string_view message) {
  constexpr std::size_t kWidest = 200;
  const Site& place = program.sites[site];
  std::string text = position_of(program, site) + ": error: " + std::string(message) + "\n";
  if (place.column < kWidest) {
    std::string line(line_of(program.source, place.line).substr(0, kWidest));
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    text += "  " + line + "\n" + std::string(place.column + 1, ' ') + "^\n";
  }
  return text;
}

std::string describe(const Instruction& instruction, const Scene& scene) {
  switch (instruction.opcode) {
    case Opcode::kAwait:
    case Opcode::kAwaitWithCare: return describe_await(std::get<plan::Await>(instruction.operation->kind).name, scene);
    case Opcode::kCollectiveLoop:
    case Opcode::kCollective:
    case Opcode::kPostCollective:
    case Opcode::kCollectiveWithCare: return describe_collective(*instruction.collective->operation, scene);
    case Opcode::kBeginTimedLoop: return describe_open_loop(instruction, scene);
    case Opcode::kEndTimedLoop: return describe_open_loop(instruction.loop.start[-1], scene);
    case Opcode::kLog:
      return std::get<plan::Perform>(instruction.operation->kind).kind == plan::Perform::kLog ? "a logs statement"
                                                                                              : "an expects statement";
    case Opcode::kLocal: return describe_local(*instruction.operation);
    default: return describe_message(instruction, scene.noun);
  }
}

}  // namespace parlance::execute

#include "runtime/execute/report.h"

#include <algorithm>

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

std::string describe_group(const plan::TaskSet& group, std::string_view noun) {
  std::string text = std::string(noun) + "s ";
  std::size_t listed = 0;
  for (const plan::TaskSet::Interval& interval : group.intervals()) {
    if (listed == kMostListed) {
      return text + ", ...";
    }
    text += (listed++ == 0 ? "" : ", ") + std::to_string(interval.begin);
    text += interval.end - interval.begin > 1 ? "-" + std::to_string(interval.end - 1) : "";
  }
  return text;
}

std::string describe_local(const plan::Operation& operation) {
  return std::visit(Overloaded{
                        [](const plan::Delay& delay) { return delay.sleeps ? "a sleep" : "a computation"; },
                        [](const plan::Perform& perform) {
                          return perform.kind == plan::Perform::kExecute ? "embedded code" : "an output statement";
                        },
                        [](const plan::TouchRegion&) { return "a touch of memory"; },
                        [](const plan::TouchBuffer&) { return "a touch of message buffers"; },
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

std::string describe(const Instruction& instruction, std::span<const Instruction> pending, const plan::Needs& needs,
                     std::string_view noun) {
  switch (instruction.opcode) {
    case Opcode::kAwait: {
      std::string text = "an await of ";
      for (std::size_t i = 0; i < std::min(pending.size(), kMostListed); ++i) {
        text += (i == 0 ? "" : ", ") + describe_message(pending[i], noun);
      }
      return pending.size() > kMostListed ? text + " and " + std::to_string(pending.size() - kMostListed) + " more"
                                          : text;
    }
    case Opcode::kCollective: {
      const plan::Collective& collective = *instruction.collective->operation;
      const char* kind = std::visit(Overloaded{[](const plan::Barrier&) { return "a synchronization of "; },
                                               [](const plan::Broadcast&) { return "a multicast among "; },
                                               [](const plan::Exchange&) { return "a multicast among "; },
                                               [](const auto&) { return "a reduction among "; }},
                                    collective.kind);
      return kind + describe_group(needs.groups[collective.group], noun);
    }
    case Opcode::kBeginTimedLoop:
    case Opcode::kEndTimedLoop: return "a timed loop, waiting for " + describe_group(needs.groups[0], noun);
    case Opcode::kLog: return "a logs statement";
    case Opcode::kLocal: return describe_local(*instruction.operation);
    default: return describe_message(instruction, noun);
  }
}

}  // namespace parlance::execute

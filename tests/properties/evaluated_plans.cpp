// evaluated_plans FILE: prints the plans that the interpreter's evaluator makes. Nothing is run, so they may deadlock.

#include <fstream>
#include <set>
#include <sstream>
#include <utility>

#include "backends/interpret/evaluate/evaluator.h"
#include "tests/properties/plan_text.h"

namespace parlance::test {
namespace {

using interpret::Entry;
using interpret::EventKind;
using interpret::Multicasts;
using interpret::Operation;
using interpret::Piece;
using interpret::Verb;

using Visit = std::function<void(const Operation&, Int peer)>;

std::vector<Piece> plan_of(const ir::Program& program, const PlanCase& wanted, Multicasts multicasts) {
  const interpret::Setup setup{
      .tasks = wanted.tasks, .seed = wanted.seed, .parameters = {wanted.parameter}, .multicasts = multicasts};
  values::DataFiles files(values::DataFiles::Reading::kOnce, {});
  const interpret::Budget budget(wanted.tasks);
  std::vector<Piece> pieces;
  interpret::PlanWriter writer(wanted.tasks, budget, [&](Piece piece) { pieces.push_back(std::move(piece)); });
  interpret::Evaluator(program, setup, std::nullopt, files, writer, [](std::size_t) {}).plan();
  if (std::optional<Piece> last = writer.finish()) {
    pieces.push_back(std::move(*last));
  }
  return pieces;
}

void write_out(const Piece& piece, std::int32_t processor, std::size_t begin, std::size_t end, const Visit& visit) {
  for (std::size_t i = begin; i < end; ++i) {
    const Entry entry = piece.entries[i];
    const Operation& operation = piece.operations[entry.operation];
    if (operation.verb == Verb::kRepeat) {
      for (Int done = 1; done < operation.amount; ++done) {
        write_out(piece, processor, i - static_cast<std::size_t>(entry.offset), i, visit);
      }
    } else if (operation.verb != Verb::kEnterWarmups && operation.verb != Verb::kLeaveWarmup) {
      visit(operation, operation.peer_in(entry, processor));
    }
  }
}

void write_out(const std::vector<Piece>& pieces, std::size_t processor, const Visit& visit) {
  for (const Piece& piece : pieces) {
    const interpret::Stretch own = piece.stretches[processor];
    write_out(piece, static_cast<std::int32_t>(processor), own.begin, own.end, visit);
  }
}

void print_collective(const Operation& operation, Int seat, Int line, PlanText& text) {
  const interpret::Collective& call = *operation.as<interpret::Collective>();
  const Int root = call.has_root ? call.root : -1;
  switch (operation.event) {
    case EventKind::kSynchronize: text.add_meeting(line, "barrier of", call.members); break;
    case EventKind::kMulticast: text.add_meeting(line, "multicast among", call.members); break;
    case EventKind::kGather:
      text.add_blocks(line, "gather of", call.members, root, operation.amount, call.sizes);
      break;
    case EventKind::kScatter:
      text.add_blocks(line, "scatter of", call.members, root, operation.amount, call.sizes);
      break;
    case EventKind::kExchange: text.add_blocks(line, "exchange of", call.members, root, operation.amount, {}); break;
    default:
      if (operation.asynchronous || call.form != Reducing::kWhole) {
        text.add_meeting(line, "one call with root " + std::to_string(root) + " among", call.members);
      }
      if ((seat & interpret::kContributes) != 0) {
        text.add_reduction(line, call.form, call.op, call.element, operation.amount);
      }
      if ((seat & interpret::kReceives) != 0) {
        text.add(line, "gets a result of bytes", operation.amount);
      }
  }
}

/// Leaves out what is no operation in a compiled plan. `pending` holds names.
void print(const Operation& operation, Int peer, Int line, std::set<NameId>& pending, PlanText& text) {
  if (operation.is_off_the_clock() || operation.verb == Verb::kDeclare || operation.verb == Verb::kEndTable) {
    return;
  }
  text.add_start(line, operation.asynchronous, operation.name);
  if (operation.asynchronous) {
    pending.insert(operation.name);
  }
  if (operation.verb == Verb::kMeet || operation.verb == Verb::kStart) {
    print_collective(operation, peer, line, text);
    return;
  }
  switch (operation.event) {
    case EventKind::kSend:
    case EventKind::kReceive:
      text.add_transfer(line, operation.event == EventKind::kSend, operation.asynchronous, peer, operation.tag,
                        operation.amount);
      break;
    case EventKind::kAwait:
      if (std::erase_if(pending, [&](NameId name) { return operation.name == kUnnamed || name == operation.name; }) >
          0) {
        text.add(line, "await of name", operation.name);
      }
      break;
    case EventKind::kLog: text.add(line, "log"); break;
    case EventKind::kExpect: text.add(line, "expect"); break;
    case EventKind::kCompute:
      if (operation.amount > 0) {
        text.add(line, "compute", operation.amount);
      }
      break;
    case EventKind::kSleep: text.add(line, "sleep", operation.amount); break;
    case EventKind::kTouch: text.add(line, "touch", operation.amount); break;
    case EventKind::kOutput: text.add(line, "output"); break;
    case EventKind::kReset: text.add(line, "reset"); break;
    case EventKind::kStore: text.add(line, "store"); break;
    case EventKind::kRestore: text.add(line, "restore"); break;
    default: break;
  }
}

void print(const ir::Program& program, const PlanCase& wanted, PlanText& text) {
  const std::vector<Piece> as_calls = plan_of(program, wanted, Multicasts::kAsOneCall);
  const std::vector<Piece> by_root = plan_of(program, wanted, Multicasts::kBuffered);
  for (Int processor = 0; processor < wanted.tasks; ++processor) {
    text.begin_processor(processor);
    std::set<NameId> pending;
    write_out(as_calls, static_cast<std::size_t>(processor), [&](const Operation& operation, Int peer) {
      print(operation, peer, program.sites[operation.site].line, pending, text);
    });
    write_out(by_root, static_cast<std::size_t>(processor), [&](const Operation& operation, Int peer) {
      if (operation.verb == Verb::kListen) {
        text.add_multicast_bytes(program.sites[operation.site].line, peer, operation.amount);
      } else if (operation.verb == Verb::kStart && operation.event == EventKind::kMulticast &&
                 (peer & interpret::kContributes) == 0) {
        text.add_multicast_bytes(program.sites[operation.site].line, operation.as<interpret::Collective>()->root,
                                 operation.amount);
      }
    });
    text.end_processor();
  }
}

}  // namespace
}  // namespace parlance::test

int main(int argc, char** argv) {
  using namespace parlance;
  if (argc != 2) {
    return 2;
  }
  std::ostringstream source;
  source << std::ifstream(argv[1]).rdbuf();
  const ir::Compilation compilation = ir::compile(argv[1], source.str());
  if (!compilation.program) {
    return 1;
  }
  const ir::Program& program = *compilation.program;
  return test::print_plans(
      [&](const test::PlanCase& wanted, test::PlanText& text) { test::print(program, wanted, text); });
}

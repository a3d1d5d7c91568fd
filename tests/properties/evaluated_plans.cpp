// evaluated_plans FILE: prints the plans that the interpreter's evaluator makes. Nothing is run, so they may deadlock.

#include <fstream>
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

void write_out(const Piece& piece, std::size_t begin, std::size_t end, const Visit& visit) {
  for (std::size_t i = begin; i < end; ++i) {
    const Entry entry = piece.entries[i];
    const Operation& operation = piece.operations[entry.operation];
    if (operation.verb == interpret::Verb::kRepeat) {
      for (Int done = 1; done < operation.amount; ++done) {
        write_out(piece, i - static_cast<std::size_t>(entry.peer), i, visit);
      }
      ++i;
    } else if (operation.verb != interpret::Verb::kEnterWarmups && operation.verb != interpret::Verb::kLeaveWarmup) {
      visit(operation, entry.peer);
    }
  }
}

void write_out(const std::vector<Piece>& pieces, std::size_t processor, const Visit& visit) {
  for (const Piece& piece : pieces) {
    write_out(piece, piece.starts[processor], piece.starts[processor + 1], visit);
  }
}

/// Leaves out what is no operation in a compiled plan.
void print(const Operation& operation, Int peer, Int line, bool& has_pending, PlanText& text) {
  switch (operation.event) {
    case EventKind::kSend:
    case EventKind::kReceive:
      has_pending = has_pending || operation.asynchronous;
      text.add_transfer(line, operation.event == EventKind::kSend, operation.asynchronous, peer, operation.tag,
                        operation.amount);
      break;
    case EventKind::kAwait:
      if (std::exchange(has_pending, false)) {
        text.add(line, "await");
      }
      break;
    case EventKind::kSynchronize: text.add_meeting(line, "barrier of", operation.meeting->members); break;
    case EventKind::kMulticast: text.add_meeting(line, "multicast among", operation.meeting->members); break;
    case EventKind::kReduce:
      if ((peer & interpret::kContributes) != 0) {
        text.add(line, "contributes bytes", operation.amount);
      }
      if ((peer & interpret::kReceives) != 0) {
        text.add(line, "gets a result of bytes", operation.amount);
      }
      break;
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
    bool has_pending = false;
    write_out(as_calls, static_cast<std::size_t>(processor), [&](const Operation& operation, Int peer) {
      print(operation, peer, program.sites[operation.site].line, has_pending, text);
    });
    write_out(by_root, static_cast<std::size_t>(processor), [&](const Operation& operation, Int peer) {
      if (operation.verb == interpret::Verb::kListen) {
        text.add_multicast_bytes(program.sites[operation.site].line, peer, operation.amount);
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

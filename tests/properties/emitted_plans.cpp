// Stands in for the MPI transport, so that an emitted program prints its plans instead of running.

#include "runtime/plan/builder.h"
#include "runtime/transport/mpi/run.h"
#include "runtime/values/data_files.h"
#include "runtime/values/overloaded.h"
#include "tests/properties/plan_text.h"

namespace parlance::test {
namespace {

struct Printer {
  const execute::Program& program;
  const plan::Needs& needs;
  Int processor;
  PlanText& text;
  bool warms_up = false;

  void print(Int line, const plan::Collective& collective) const {
    const plan::TaskSet& group = needs.groups[collective.group];
    const auto print_result = [&](const auto& step) {
      if (step.after == Handling::kTouch) {
        text.add(line, "gets a result of bytes", step.count * plan::size_of(step.element));
      }
    };
    text.add_start(line, collective.asynchronous, collective.name);
    std::visit(Overloaded{
                   [&](const plan::Barrier&) { text.add_meeting(line, "barrier of", group); },
                   [&](const plan::Broadcast& broadcast) {
                     text.add_meeting(line, "multicast among", group);
                     text.add_multicast_bytes(line, broadcast.root, broadcast.root == processor ? 0 : broadcast.size);
                   },
                   [&](const plan::Exchange& exchange) {
                     if (!exchange.is_multicast) {
                       text.add_blocks(line, "exchange of", group, -1, exchange.sent[0].size, {});
                       return;
                     }
                     text.add_meeting(line, "multicast among", group);
                     auto block = exchange.received.begin();
                     for (const Int member : group) {
                       text.add_multicast_bytes(line, member, member == processor ? 0 : block->size);
                       ++block;
                     }
                   },
                   [&](const plan::Combine& combine) {
                     if (collective.asynchronous || combine.form != Reducing::kWhole) {
                       text.add_meeting(line, "one call with root " + std::to_string(combine.root) + " among", group);
                     }
                     if (combine.contributes) {
                       text.add_reduction(line, combine.form, combine.op, combine.element,
                                          combine.count * plan::size_of(combine.element));
                     }
                     print_result(combine);
                   },
                   [&](const plan::Distribute& distribute) { print_result(distribute); },
                   [&](const plan::Blocks& blocks) {
                     text.add_blocks(line, blocks.scatters ? "scatter of" : "gather of", group, blocks.root,
                                     blocks.size, blocks.sizes);
                   },
               },
               collective.kind);
  }

  void print(Int line, plan::Mark mark) const {
    switch (mark) {
      case plan::Mark::kResetCounters: text.add(line, "reset"); break;
      case plan::Mark::kStoreCounters: text.add(line, "store"); break;
      case plan::Mark::kRestoreCounters: text.add(line, "restore"); break;
      default: break;
    }
  }

  /// As often as in logical time.
  void print(Int line, const plan::Repetitions& until, std::span<const plan::Operation> body) const {
    for (Int done = 0; done < until.warmups; ++done) {
      Printer{program, needs, processor, text, true}.print(body);
    }
    if (until.synchronize) {
      text.add_meeting(line, "barrier of", needs.groups[0]);
    }
    for (Int done = 0; done < std::min<Int>(until.count, 32); ++done) {
      print(body);
    }
  }

  void print(Int line, const plan::Perform& perform) const {
    if (!warms_up) {
      text.add(line, perform.kind == plan::Perform::kLog      ? "log"
                     : perform.kind == plan::Perform::kExpect ? "expect"
                                                              : "output");
    }
  }

  void print(std::span<const plan::Operation> operations) const {
    for (std::size_t i = 0; i < operations.size(); ++i) {
      const Int line = program.sites[operations[i].site].line;
      std::visit(Overloaded{
                     [&](const plan::Transfer& one) {
                       text.add_start(line, one.asynchronous, one.name);
                       text.add_transfer(line, one.sends, one.asynchronous, one.peer, one.tag, one.size);
                     },
                     [&](const plan::Await& await) { text.add(line, "await of name", await.name); },
                     [&](const std::shared_ptr<const plan::Collective>& collective) { print(line, *collective); },
                     [&](const plan::Perform& perform) { print(line, perform); },
                     [&](const plan::BeginTimedLoop& loop) {
                       print(line, loop.until->repetitions, operations.subspan(i + 1, loop.length));
                       i += loop.length;
                     },
                     [&](plan::Mark mark) { print(line, mark); },
                     [&](const plan::Delay& one) { text.add(line, one.sleeps ? "sleep" : "compute", one.nanoseconds); },
                     [&](const plan::TouchRegion& touch) { text.add(line, "touch", touch.accesses); },
                     [&](const plan::Repeat& loop) {
                       for (Int done = 1; done < loop.count; ++done) {
                         print(operations.subspan(i - loop.length, loop.length));
                       }
                     },
                     [](const auto&) {},
                 },
                 operations[i].kind);
    }
  }
};

}  // namespace
}  // namespace parlance::test

int parlance::transport::mpi::run(const execute::Program& program, const Settings& /*settings*/, int /*argc*/,
                                  char** /*argv*/) {
  return test::print_plans([&](const test::PlanCase& wanted, test::PlanText& text) {
    *program.parameters[0].variable = wanted.parameter;
    values::DataFiles files(values::DataFiles::Reading::kOnce, {});
    // Shared, so that a tag has one code on all processors.
    plan::Needs needs(wanted.tasks, 32767, values::kLargestInt);
    for (Int processor = 0; processor < wanted.tasks; ++processor) {
      text.begin_processor(processor);
      plan::Recorder recorder({}, [&](const plan::Piece& piece) {
        test::Printer{program, needs, processor, text}.print(piece.operations);
      });
      plan::Builder builder({processor, wanted.tasks, wanted.seed}, files, needs, recorder);
      program.plan(builder);
      builder.finish();
      text.end_processor();
    }
  });
}

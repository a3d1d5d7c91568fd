"""`parlance trace` and the `paraver` and `picl` backends. The expected values are worked out from the programs."""

import json
import os
import shutil
import signal
import unittest
from collections import Counter
from decimal import Decimal
from pathlib import Path

from harness import BUILD, PARLANCE, SystemTest
from trace_readers import read_goal, read_otf2, read_paraver, read_paraver_names, read_perfetto, read_picl

HAS_OTF2 = {"OTF2_FOUND:INTERNAL=1", "PARLANCE_OTF2:BOOL=ON"} <= set((BUILD / "CMakeCache.txt").read_text().split("\n"))
READS_OTF2 = HAS_OTF2 and shutil.which("otf2-print")
needs_otf2 = unittest.skipUnless(READS_OTF2, "OTF2's library or otf2-print is missing")

OUTPUTS = {"perfetto": "t.json", "paraver": "t.prv", "picl": "t.trf", "goal": "t.goal"} | (
    {"otf2": "t.otf2"} if READS_OTF2 else {})

MACHINE = ("--topology=torus:2x2",)
# Many events at one instant, and many within a nanosecond.
FREE = ("--machine=ideal", "--topology=crossbar:4")
FAST = (*FREE, "--set=bandwidth=900GB/s")
PLATFORMS = [(), ("--", "--hierarchy=2:0,2:3"), ("--", "--mcastsync=1"), MACHINE, (*MACHINE, "--model=loggp"), FREE,
             FAST]

MESSAGES = """\
Task 0 sends 2 16 byte messages to task 1 then
task 1 sends a 100 byte message using tag 7 to task 3 then
task 2 asynchronously sends a 7 byte message to task 2 then
task 3 sends a 0 byte message to task 0 then
all tasks t asynchronously send a 100000 byte message using tag t to task (t+1) mod 4 then
task 0 computes for 5 microseconds then
all tasks await completion.
Task 0 is assigned to processor 3 then task 0 sends a 9 byte message to task 1.
"""
MESSAGES_SENT = Counter([(0, 1, 16, 0), (0, 1, 16, 0), (1, 3, 100, 7), (2, 2, 7, 0), (3, 0, 0, 0), (3, 1, 9, 0),
                         *((t, (t + 1) % 4, 100000, t) for t in range(4))])

COLLECTIVES = """\
Task 3 multicasts a 40 byte message to tasks {0, 1} then
tasks {1, 3} synchronize then
all tasks synchronize then
tasks {1, 2} reduce 5 integers to tasks {0, 3} then
all tasks reduce 3 doublewords then
tasks {0, 2, 3} reduce 2 integers to task 2 then
task 0 sends a 1 byte message using tag 4 to task 1.
"""
ALL = (0, 1, 2, 3)
# The call, its members, its root and its bytes.
CALLS = [("BCAST", (0, 1, 3), 3, 40), ("BARRIER", (1, 3), None, 0), ("BARRIER", ALL, None, 0),
         ("REDUCE", (1, 2), 1, 20),
         ("BCAST", (0, 1, 3), 1, 20), ("ALLREDUCE", ALL, None, 24), ("REDUCE", (0, 2, 3), 2, 8)]

EXCHANGES = """\
All tasks multicast a 24 byte message to all other tasks then
tasks t such that t < 2 multicast a 50 + t byte message to tasks {2, 3}.
"""
EXCHANGED = Counter([(a, b, 24) for a in ALL for b in ALL if a != b] + [(a, b, 50 + a) for a in (0, 1) for b in (2, 3)])

DEADLOCK = """\
Task 0 sends an 8 byte message to task 1 then
task 0 receives a 4 byte message from task 1 then
task 1 receives a 4 byte message from task 0 then
all tasks reduce 1 integer.
"""

PING_PONG = """For {} repetitions {{
  task 0 sends a 100 byte message to task 1 then task 1 sends an 8 byte message to task 0 }}"""


def sizes_only(messages):
    return Counter(message[:3] for message in messages.elements())


class TraceTest(SystemTest):
    def command(self, form, *words, source="p.ncptl", tasks=4):
        return (PARLANCE, "trace", source, f"--tasks={tasks}", f"--format={form}", "-o", OUTPUTS[form], *words)

    def trace(self, form, program, *words, tasks=4, status=0):
        self.write("p.ncptl", program)
        self.assertEqual(self.call(*self.command(form, *words, tasks=tasks), status=status).stdout, "")
        return self.read_back(form, tasks)

    def printed(self, *words):
        result = self.call("otf2-print", *words)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def read_back(self, form, tasks=4):
        path = self.folder / OUTPUTS[form]
        if form == "otf2":
            return read_otf2(self.printed(path), self.printed("-G", path))
        if form == "perfetto":
            return read_perfetto(path.read_bytes())
        if form == "picl":
            return read_picl(path.read_text(), tasks)
        return self.read_paraver("t") if form == "paraver" else read_goal(path.read_text())

    def read_paraver(self, base):
        trace = read_paraver(self.read(base + ".prv"))
        states, marks = read_paraver_names(self.read(base + ".pcf"))
        self.assertLessEqual({state[3] for state in trace.states}, states)
        self.assertLessEqual({mark[2] for mark in trace.marks}, marks)
        return trace

    def simulated(self, *words):
        return json.loads(self.parlance("sim", "p.ncptl", "-n4", "--json", "--per-task", *words).stdout,
                          parse_float=Decimal)

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.parent.rglob("*")}


class Messages(TraceTest):
    def test_every_format_has_the_programs_messages(self):
        for form in OUTPUTS:
            for platform in PLATFORMS:
                with self.subTest(form=form, platform=platform):
                    trace = self.trace(form, MESSAGES, *platform)
                    self.assertEqual(trace.messages, MESSAGES_SENT)
                    self.assertEqual(getattr(trace, "lone", []), [])

    def test_ticks_are_the_interpreters(self):
        program = "Task 1 computes for 1 day then task 1 sends a message to task 0 then all tasks synchronize."
        # A receive ends when its message arrives; the others take the tick after they are done.
        expected = [(0, 0, 2), (0, 2, 4), (1, 0, 1), (1, 1, 2), (1, 2, 4)]
        self.assertEqual(sorted((s.row, s.begin / 1000, s.end / 1000)
                                for s in self.trace("perfetto", program, tasks=2).slices), expected)
        states = sorted(self.trace("paraver", program, tasks=2).states)
        self.assertEqual([(row, begin / 1000, end / 1000) for row, begin, end, _ in states], expected)
        self.assertEqual([state[3] for state in states], [3, 5, 1, 4, 5])
        self.assertEqual(self.read("t.row"), "LEVEL THREAD SIZE 2\ntask 0\ntask 1\n")
        if READS_OTF2:
            trace = self.trace("otf2", program, tasks=2)
            self.assertEqual((trace.rate, sorted((row, *times) for row, _, *times in trace.regions)), (10**6, expected))

    def test_a_machines_times_are_the_predicted_ones(self):
        for platform in (MACHINE, FAST):
            slices = self.trace("perfetto", MESSAGES, *platform).slices
            finish = [time * 10**6 for time in self.simulated(*platform)["finish_us"]]

            def last(pairs):
                return [max(time for row, time in pairs if row == each) for each in ALL]

            self.assertEqual(last([(s.row, s.args["end_ps"]) for s in slices]), finish)
            for each in slices:
                self.assertEqual((each.begin, each.end), (each.args["begin_ps"] // 1000, each.args["end_ps"] // 1000))
            self.assertEqual(last([(e.row, e.end * 10**12) for e in self.trace("picl", MESSAGES, *platform).events]),
                             finish)
            self.assertEqual(last([(row, end) for row, _, end, _ in self.trace("paraver", MESSAGES, *platform).states]),
                             [time // 1000 for time in finish])
            if READS_OTF2:
                trace = self.trace("otf2", MESSAGES, *platform)
                self.assertEqual((trace.rate, last([(row, end) for row, _, _, end in trace.regions])), (10**12, finish))

    def test_arrows_lie_in_their_sends_and_receives(self):
        for platform in ((), MACHINE):
            trace = self.trace("perfetto", PING_PONG.format(3), *platform)
            self.assertEqual([(f.source.parent.name, f.target.parent.name) for f in trace.flows],
                             [("send", "receive")] * 6)

    def test_events_name_their_lines(self):
        trace = self.trace("perfetto", MESSAGES)
        self.assertEqual({(s.name, s.args["line"]) for s in trace.slices if s.row == 0},
                         {("send", 1), ("receive", 4), ("asynchronous send", 5), ("asynchronous receive", 5),
                          ("compute", 6), ("await", 7)})
        self.assertTrue(all(s.args["source"] == MESSAGES.split("\n")[s.args["line"] - 1] for s in trace.slices))
        self.assertEqual(trace.names["thread_name", 3], "processor 3")
        marks = self.trace("paraver", MESSAGES).marks
        self.assertEqual([value for row, _, mark, value in marks if (row, mark) == (0, 1000001)], [1, 1, 4, 5, 5, 6, 7])

    def test_goal_overlaps_only_what_the_program_does(self):
        program = """Task 0 computes for 3 microseconds then task 0 {} sends a message to task 1 then
                     task 1 sleeps for 2 microseconds then all tasks await completion then
                     task 1 computes for 10 microseconds"""
        self.assertEqual(self.trace("goal", program.format("")).finish, [3000, 15000, 0, 0])
        self.assertEqual(self.trace("goal", program.format("asynchronously")).finish, [3000, 13000, 0, 0])

    def test_goal_awaits_the_first_of_very_many_requests(self):
        program = """Task 2 computes for 1 second then task 2 asynchronously sends a message to task 0 then
                     for 2100 repetitions { task 1 asynchronously sends a message to task 0 then
                                            task 0 computes for 1 microsecond } then
                     all tasks await completion then task 0 computes for 7 microseconds"""
        self.assertEqual(self.trace("goal", program).finish, [10**9 + 7000, 0, 10**9, 0])

    def test_text_tags_differ_from_each_other_and_from_numbers(self):
        program = " then ".join(f"task 0 sends a message using tag {tag} to task 1" for tag in ('"a"', '"b"', 0, '"a"'))
        for form in OUTPUTS:
            self.assertEqual(sorted(self.trace(form, program).messages.values()), [1, 1, 2], form)

    def test_a_run_longer_than_the_sorts_memory(self):
        self.assertEqual(self.trace("paraver", PING_PONG.format(14000)).messages,
                         {(0, 1, 100, 0): 14000, (1, 0, 8, 0): 14000})
        self.assertEqual(self.files(), ["p.ncptl", "t.pcf", "t.prv", "t.row"])

    def test_a_program_without_events(self):
        for form in OUTPUTS:
            self.assertEqual(self.trace(form, "Assert that \"true\" with 1 = 1.").messages, {}, form)


class Collectives(TraceTest):
    @needs_otf2
    def test_otf2_has_each_call_on_each_member(self):
        expected = []
        for call, members, root, size in CALLS:
            expected += [(call, members, root, row, size if call != "BCAST" or row == root else 0,
                          size if root is None or (row == root) == (call == "REDUCE") else 0) for row in members]

        def by_row(calls):
            return sorted(calls, key=lambda call: call[3])

        for platform in PLATFORMS:
            self.assertEqual(by_row(self.trace("otf2", COLLECTIVES, *platform).collectives), by_row(expected), platform)
        self.assertEqual([call[3:] for call in by_row(self.trace("otf2", EXCHANGES, *MACHINE).collectives)],
                         [(0, 72, 72), (0, 100, 0), (1, 72, 72), (1, 102, 0), (2, 72, 72), (2, 0, 101), (3, 72, 72),
                          (3, 0, 101)])

    def test_picl_has_each_call_on_each_member(self):
        codes = {"BARRIER": -402, "REDUCE": -790, "ALLREDUCE": -782, "BCAST": -785}

        def data(call, root, size, row):
            if root is None:
                return [] if call == "BARRIER" else [size]
            return [-1 if call == "BCAST" and row != root else size, root]

        expected = [(row, codes[call], members, data(call, root, size, row))
                    for row in ALL for call, members, root, size in CALLS[1:] if row in members]
        for platform in PLATFORMS:
            trace = self.trace("picl", COLLECTIVES, *platform)
            self.assertEqual([(e.row, e.code, trace.subsets[e.entry[-1]], e.entry[:-1]) for row in ALL
                              for e in trace.events if e.row == row and e.code in codes.values()], expected, platform)
            self.assertEqual(trace.messages, Counter([(3, 0, 40, 5), (3, 1, 40, 5), (0, 1, 1, 4)]))
            self.assertEqual(sizes_only(self.trace("picl", EXCHANGES, *platform).messages), EXCHANGED)

    def test_a_multicast_in_ticks_is_a_message_to_each_target(self):
        for platform in PLATFORMS[:3]:
            flows = self.trace("perfetto", EXCHANGES, *platform).flows
            self.assertEqual(Counter(flow.message for flow in flows if flow.name == "multicast"), EXCHANGED)
            trace = self.trace("paraver", COLLECTIVES, *platform)
            self.assertEqual(trace.messages, Counter([(3, 0, 40, 5), (3, 1, 40, 5), (0, 1, 1, 4)]))
            self.assertEqual(sorted(trace.groups.values()), [ALL, (0, 1, 3), (0, 2, 3), (1, 3)])

    @needs_otf2
    def test_a_root_that_runs_ahead_with_changing_targets(self):
        program = "For each i in {1, 2, 3, 2} task 0 multicasts an i byte message to tasks t such that t <= i."
        for platform in (*PLATFORMS[:3], MACHINE):
            calls = self.trace("otf2", program, *platform).collectives
            self.assertEqual([(members, size) for _, members, _, row, _, size in calls if row == 1],
                             [(ALL[:i + 1], i) for i in (1, 2, 3, 2)])

    def test_a_machines_collectives_are_the_messages_that_it_sent(self):
        choices = [(), ("--collective=allreduce=ring", "--collective=broadcast=chain:3")]
        for platform in [(*machine, *choice) for machine in (MACHINE, FREE) for choice in choices]:
            with self.subTest(platform=platform):
                flows = Counter(flow.message
                                for flow in self.trace("perfetto", COLLECTIVES + EXCHANGES, *platform).flows)
                totals = self.simulated(*platform)
                self.assertEqual((flows.total(), sum(size for _, _, size in flows.elements())),
                                 (totals["messages"], totals["bytes"]))
                self.assertEqual(sizes_only(self.trace("paraver", COLLECTIVES + EXCHANGES, *platform).messages), flows)
                schedule = self.trace("goal", COLLECTIVES + EXCHANGES, *platform)
                self.assertEqual((sizes_only(schedule.messages), schedule.lone), (flows, []))
                self.assertEqual([message for message in schedule.messages if message[3] <= 4], [(0, 1, 1, 4)])

    def test_goal_unrolls_collectives_in_ticks(self):
        for platform in PLATFORMS[:3]:
            schedule = self.trace("goal", COLLECTIVES, *platform)
            self.assertEqual(schedule.lone, [])
            messages = sizes_only(schedule.messages)
            self.assertEqual(sorted(to for _, to, size in messages.elements() if size == 40), [0, 1])
            self.assertEqual(sorted(to for _, to, size in messages.elements() if size == 20), [0, 1, 3])
            self.assertEqual(sorted(by for by, _, size in messages.elements() if size == 8), [0, 3])
        for statement, finish in [("all tasks synchronize", [1000] * 5), ("all tasks reduce 1 integer", [1000] * 5),
                                  ("task 3 multicasts a message to tasks {0, 4}", [1000, 0, 0, 1000, 1000])]:
            self.assertEqual(self.trace("goal", "Task 3 computes for 1 microsecond then " + statement, tasks=5).finish,
                             finish)


class Trouble(TraceTest):
    def test_a_deadlock_is_traced_up_to_the_standstill(self):
        for form in OUTPUTS:
            for platform in ((), MACHINE):
                with self.subTest(form=form, platform=platform):
                    self.write("p.ncptl", DEADLOCK)
                    self.assert_mentions(self.call(*self.command(form, *platform), status=1).stderr, "deadlock",
                                         "p.ncptl:2")
                    self.assertEqual(self.read_back(form).messages[0, 1, 8, 0], 1)
        slices = self.trace("perfetto", DEADLOCK, status=1).slices
        self.assertEqual(sorted((s.row, s.name, s.end) for s in slices if s.args.get("stuck")),
                         [(0, "receive", 2000), (1, "receive", 2000), (2, "reduce", 2000), (3, "reduce", 2000)])

    def test_leftovers_are_traced_too(self):
        program = """Task 0 sends a 5 byte message to unsuspecting task 1 then
                     task 2 asynchronously receives a message from task 3 then
                     task 2 awaits completion then task 2 multicasts a message to task 3"""
        for form in OUTPUTS:
            for platform in ((), ("--", "--mcastsync=1"), MACHINE):
                trace = self.trace(form, program, *platform, status=1)
                self.assertEqual(trace.messages, {})
                self.assertTrue(form == "paraver" or (0, 1, 5, 0) in trace.lone, form)

    def earlier_trace(self, form, program):
        self.trace(form, MESSAGES)
        self.write("p.ncptl", program)
        return self.contents()

    def test_a_program_that_fails_leaves_the_earlier_trace(self):
        for form in OUTPUTS:
            before = self.earlier_trace(form, 'Assert that "never" with num_tasks = 1.')
            self.assertIn("never", self.call(*self.command(form), status=1).stderr)
            self.assertEqual(self.contents(), before)

    def test_a_failed_write_leaves_the_earlier_trace(self):
        for form in OUTPUTS:
            # The output itself fails, or the sort's file before it.
            for repetitions in (500, 40000):
                with self.subTest(form=form, repetitions=repetitions):
                    before = self.earlier_trace(form, PING_PONG.format(repetitions))
                    errors = self.call("prlimit", "--fsize=4096", *self.command(form), status=1).stderr
                    self.assert_mentions(errors, "cannot write", "too large")
                    self.assertEqual(self.contents(), before)
        self.assertIn("No space left", self.call(*self.command("goal")[:-1], "/dev/full", status=1).stderr)

    def test_an_interruption_leaves_the_earlier_trace(self):
        def has_open(process, wanted):
            try:
                return any(wanted(os.readlink(entry)) for entry in Path(f"/proc/{process.pid}/fd").iterdir())
            except FileNotFoundError:
                return False

        stages = [("picl", 10**9, lambda path: path.endswith("(deleted)") and ".parlance-" in path),
                  ("perfetto", 200000, lambda path: path.endswith(".tmp"))]
        if READS_OTF2:
            stages.append(("otf2", 500000, lambda path: path.endswith(".evt")))
        for form, repetitions, wanted in stages:
            before = self.earlier_trace(form, PING_PONG.format(repetitions))
            process = self.start(*self.command(form))
            while process.poll() is None and not has_open(process, wanted):
                pass
            process.send_signal(signal.SIGINT)
            self.assertIn("interrupted", self.finish(process, 130).stderr)
            self.assertEqual(self.contents(), before)

    def test_the_source_is_never_overwritten(self):
        for form, name in [*OUTPUTS.items(), ("paraver", "t.pcf"),
                           ("paraver", "t.row")] + [("otf2", "t.def")] * bool(READS_OTF2):
            self.assertIn("source", self.call(*self.command(form, source=self.write(name, MESSAGES)), status=1).stderr)
            self.assertEqual((self.files(), self.read(name)), ([name], MESSAGES))
            (self.folder / name).unlink()
        for backend, name in (("picl", "p.trf"), ("paraver", "p.pcf")):
            self.assertIn("source", self.ncptl("-b", backend, self.write(name, MESSAGES), status=1).stderr)
            self.assertEqual(self.read(name), MESSAGES)

    def test_bad_outputs(self):
        self.write("p.ncptl", MESSAGES)
        for form in OUTPUTS:
            self.assertIn("cannot write no/such/t", self.call(*self.command(form)[:-1], "no/such/t", status=1).stderr)
        self.assertIn("several files", self.call(*self.command("paraver")[:-1], "-", status=2).stderr)
        self.write("p.ncptl", PING_PONG.format(99))
        self.assertIn("2^62", self.call(*self.command("perfetto", "--", f"--hierarchy=4:{2**48}"), status=1).stderr)
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_standard_output_and_links(self):
        self.trace("goal", MESSAGES)
        self.assertEqual(self.call(*self.command("goal")[:-1], "-").stdout, self.read("t.goal"))
        (self.folder / "t.json").symlink_to("t.goal")
        self.trace("perfetto", MESSAGES)
        self.assertIn("traceEvents", self.read("t.goal"))

    def test_text_stays_text(self):
        name = os.fsdecode(b'<a&%s"\\\n\xff>.ncptl')
        line = b'Task 0 outputs "<b>&%n \\" \\\\ \\n caf\xc3\xa9" and num_tasks # \t \xed\xa0\x80 \xc3'
        self.write(name, line)
        for form in OUTPUTS:
            self.call(*self.command(form, source=name))
        trace = self.read_back("perfetto")
        self.assertEqual(trace.names["process_name", 0], '<a&%s"\\\n\ufffd>.ncptl')
        self.assertEqual(trace.slices[0].args["source"], line.decode(errors="replace"))
        self.assertEqual(self.read_back("picl").texts, [(0, '<b>&%n " \\ caf\xe94')])
        if READS_OTF2:
            self.read_back("otf2")
            self.assert_mentions(self.printed("-G", "t.otf2"), '<a&%s"\\ \ufffd>.ncptl',
                                 '"<b>&%n \\" \\\\ \\n caf\xe9"')

    @unittest.skipIf(HAS_OTF2, "this build has OTF2")
    def test_a_build_without_otf2_names_the_package(self):
        result = self.parlance("trace", self.write("p.ncptl", MESSAGES), "--format=otf2", "-o", "t", status=1)
        self.assertIn("libopen-trace-format2-dev", result.stderr)


@needs_otf2
class Archives(TraceTest):
    def test_an_earlier_archive_is_replaced_whole(self):
        self.trace("otf2", MESSAGES)
        self.assertEqual(self.trace("otf2", PING_PONG.format(1), tasks=2).locations, 2)
        self.assertEqual(sorted(os.listdir(self.folder / "t")), ["0.def", "0.evt", "1.def", "1.evt"])
        self.assertEqual(self.files(), ["p.ncptl", "t", "t.def", "t.otf2"])

    def test_a_folder_keeps_its_other_files(self):
        self.write("p.ncptl", MESSAGES)
        self.call(*self.command("otf2")[:-1], "out/")
        self.write("out/notes", "mine")
        self.call(*self.command("otf2")[:-1], "out")
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["notes", "traces", "traces.def", "traces.otf2"])
        self.assertIn("MPI_ISEND", self.printed("out/traces.otf2"))

    def test_nothing_else_is_replaced(self):
        self.write("p.ncptl", MESSAGES)
        for stranger in ("t", "t.otf2", "t.def", "t/notes", "t/9.evt"):
            if "/" in stranger:
                self.trace("otf2", MESSAGES)
            self.write(stranger, "mine")
            before = self.contents()
            self.assertIn(f"replace {stranger},", self.call(*self.command("otf2"), status=1).stderr)
            self.assertEqual(self.contents(), before)
            (self.folder / stranger).unlink()

    def test_more_tasks_than_descriptors(self):
        self.write("p.ncptl", "All tasks t send a message to task t+1.")
        self.call("prlimit", "--nofile=16", *self.command("otf2", tasks=100))
        self.assertEqual(self.read_back("otf2").messages, Counter((t, t + 1, 0, 0) for t in range(99)))

    def test_a_location_with_many_chunks(self):
        self.assertEqual(self.trace("otf2", PING_PONG.format(8000)).messages.total(), 16000)
        self.assertGreater((self.folder / "t/0.evt").stat().st_size, 256 << 10)


PICL_SAMPLE = """\
-202 -812 0.000000 -1 -1 3 2 0 1 2
-3 -901 0.000000 0 0 0
-3 -901 0.000000 1 0 0
-3 -901 0.000000 2 0 0
-3 -21 0.000010 0 0 4 2 100 1 1 0
-4 -21 0.000010 0 0 0
-3 -52 0.000010 1 0 3 2 1 0 0
-3 -57 0.000010 2 0 3 2 1 1 0
-4 -57 0.000010 2 0 1 2 0
-4 -52 0.000020 1 0 4 2 100 1 0 0
-3 -27 0.000020 1 0 4 2 40 1 2 0
-4 -27 0.000020 1 0 1 2 0
-3 -61 0.000020 2 0 1 2 0
-4 -901 0.000030 0 0 0
-3 -31 0.000030 1 0 1 2 0
-4 -31 0.000030 1 0 0
-4 -61 0.000030 2 0 4 2 40 1 1 0
-3 -402 0.000040 1 0 1 2 0
-3 -402 0.000040 2 0 1 2 0
-4 -402 0.000050 1 0 0
-4 -402 0.000050 2 0 0
-4 -901 0.000060 1 0 0
-4 -901 0.000060 2 0 0
"""

PARAVER_RECORDS = """\
c:1:1:2:1:2
3:1:1:1:1:0:0:2:1:2:1:1000:1000:100:0
1:1:1:1:1:0:1000:4
1:2:1:2:1:0:1000:3
3:2:1:2:1:1000:1000:1:1:1:1:2000:2000:8:0
1:1:1:1:1:1000:2000:3
1:2:1:2:1:1000:2000:4
2:1:1:1:1:2000:2000000:0
2:1:1:1:1:2000:2000001:1
2:2:1:2:1:2000:2000000:0
2:2:1:2:1:2000:2000001:1
1:1:1:1:1:2000:3000:5
1:2:1:2:1:2000:3000:5
"""

WITH_WORK = "Task 0 sleeps for 1 second then\ntask 0 computes for 1 day then\ntask 0 sends a message to task 1."


class Backends(TraceTest):
    def picl(self, program, *words, tasks=4, status=0):
        self.ncptl("-b", "picl", self.write("p.ncptl", program), f"--tasks={tasks}", *words, status=status)
        return read_picl(self.read("p.trf"), tasks)

    def paraver(self, program, *words, tasks=4, status=0):
        self.ncptl("-b", "paraver", self.write("p.ncptl", program), f"--tasks={tasks}", *words, status=status)
        return self.read_paraver("p")

    def test_picl_matches_conceptuals_output(self):
        self.picl("""Task 0 sends a 100 byte message to task 1 then
                     task 1 asynchronously sends a 40 byte message to task 2 then
                     all tasks await completion then tasks {1, 2} synchronize.""", tasks=3)
        self.assertEqual(self.read("p.trf"), PICL_SAMPLE)

    def test_paravers_records(self):
        self.paraver(PING_PONG.format(1) + " then all tasks synchronize", "--conc-source=0", tasks=2)
        header, records = self.read("p.prv").split("\n", 1)
        self.assertEqual((header.split("):", 1)[1], records), ("3001_ns:1(2):1:2(1:1,1:1),1", PARAVER_RECORDS))
        self.assertIn("LEVEL CPU\n", self.read("p.pcf"))

    def test_messages_have_no_tags(self):
        def with_tag(tag, messages):
            return Counter((*message[:3], tag) for message in messages.elements())

        self.assertEqual(self.paraver(MESSAGES).messages, with_tag(0, MESSAGES_SENT))
        self.assertEqual(self.picl(MESSAGES).messages, with_tag(1, MESSAGES_SENT))
        self.assertEqual(self.paraver(COLLECTIVES).messages, {(0, 1, 1, 0): 1})
        self.assertEqual(self.picl(COLLECTIVES).messages, Counter([(3, 0, 40, 1), (3, 1, 40, 1), (0, 1, 1, 1)]))

    def test_paravers_times(self):
        self.assertEqual(self.paraver(WITH_WORK).states, [(0, 0, 1000, 4), (1, 0, 1000, 3)])
        trace = self.paraver(WITH_WORK, "--comp-time=3", "-P", "10", "--conc-events=1", "--hierarchy=4:2")
        self.assertEqual((trace.states, trace.end),
                         ([(0, 0, 30, 1), (1, 0, 80, 3), (0, 30, 60, 1), (0, 60, 70, 4)], 81))
        self.assertEqual([value for row, _, _, value in trace.marks if row == 0], [14, 1, 3, 2, 13, 3])

    def test_dimemas_events(self):
        trace = self.paraver(PING_PONG.format(1) + " then all tasks synchronize", "-D1", "-R0", tasks=2)
        self.assertEqual([state[1:3] for state in trace.states if state[0] == 0],
                         [(0, 1000), (1001, 2000), (2001, 3000)])
        self.assertEqual([mark[1:] for mark in trace.marks if mark[0] == 0 and mark[2] > 50000000],
                         [(0, 50000001, 1), (1000, 50000001, 0), (1001, 50000001, 2), (2000, 50000001, 0),
                          (2001, 50000002, 8), (3000, 50000002, 0)])
        self.paraver(MESSAGES + COLLECTIVES, "-D1", "-P1", "--hierarchy=4:0")

    def test_picls_times_and_local_events(self):
        def timed(trace):
            return [(e.code, str(e.begin)) for e in trace.events if e.row == 0 and e.code != -901]

        self.assertEqual(timed(self.picl(WITH_WORK)), [(-21, "0.000010")])
        self.assertEqual(timed(self.picl(WITH_WORK, "--all-events=1", "--frequency=3")),
                         [(1, "0.33"), (2, "0.67"), (-21, "1.00")])
        self.assertEqual(self.picl('All tasks t output "I am " and t.', tasks=2).texts, [(0, "I am 0"), (1, "I am 1")])

    def test_names(self):
        self.write("a.b.ncptl", PING_PONG.format(1))
        for backend in ("paraver", "picl"):
            self.ncptl("-b", backend, "a.b.ncptl", "-T2")
            self.ncptl("-b", backend, "-o", "named.txt", "a.b.ncptl", "-T2")
            self.ncptl("-b", backend, "-p", "All tasks synchronize.")
        self.assertEqual(self.ncptl("-b", "picl", "-E", "a.b.ncptl", "-T2").stdout, self.read("a.b.trf"))
        self.assertEqual(read_paraver(self.ncptl("-b", "paraver", "-E", "a.b.ncptl", "-T2").stdout).messages.total(), 2)
        self.assertEqual(self.files(), sorted(["a.b.ncptl"] + [base + extension for base in ("a.b", "named", "a.out")
                                                               for extension in (".prv", ".pcf", ".trf")]))

    def test_the_familys_options_and_statuses(self):
        for backend, option in ((self.paraver, "--event-time"), (self.picl, "--frequency")):
            self.assertEqual(backend(PING_PONG.format(50), "--kill-reps=1").messages.total(), 2)
            self.assertEqual(backend(DEADLOCK, status=1).messages.total(), 1)
            for wrong in (f"{option}=0", "--logfile=x"):
                result = self.ncptl("-b", backend.__name__, "p.ncptl", "-T2", wrong, status=1)
                self.assertIn(wrong.split("=")[0], result.stderr)
            self.assert_mentions(self.ncptl("-b", backend.__name__, "-H").stdout, option, "--hierarchy")


if __name__ == "__main__":
    unittest.main()

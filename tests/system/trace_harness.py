"""What the tests of traces share: programs with known traffic, and writing a trace and reading it back."""

import json
import shutil
import unittest
from collections import Counter
from decimal import Decimal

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

"""The `paraver` and `picl` backends of `ncptl`."""

import unittest
from collections import Counter

from trace_harness import COLLECTIVES, DEADLOCK, MESSAGES, MESSAGES_SENT, PING_PONG, TraceTest
from trace_readers import read_paraver, read_picl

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

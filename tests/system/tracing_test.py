"""The c_trace and c_profile backends, and `--trace` and `--profile`."""

import re
import unittest

from harness import OnMpi, OnSockets, SystemTest

TRACE = re.compile(r"\[TRACE\] phys: (\d+) \| virt: (\d+) \| action: ([A-Z]+) \| event: (\d+) / (\d+) \| "
                   r"lines: (\d+) - (\d+)")
ORDER = "SEND ASEND RECV ARECV WAIT DELAY TOUCH SYNC RESET STORE RESTORE FLUSH MCAST REDUCE BTIME ETIME REPEAT " \
        "SUPPRESS NEWSTMT CODE".split()

PROGRAM = """For 3 repetitions {
  task 0 sends a 8 byte message to task 1 then
  task 1 sends a 8 byte message to task 0 }.
Task 0 is assigned to processor 1 then
task 0 asynchronously sends a 8 byte message with verification
  to task 1 then
all tasks await completion then
all tasks synchronize then
task 0 multicasts a 8 byte message to task 1 then
all tasks reduce an integer then
all tasks log total_msgs as "Messages" then
all tasks compute aggregates."""


def expected_events(processor):
    """(task, action, first line, last line)"""
    trip = [("RECV", 2, 2), ("SEND", 3, 3)] if processor else [("SEND", 2, 2), ("RECV", 3, 3)]
    before = [("REPEAT", 1, 3), *trip * 3, ("NEWSTMT", 1, 3)]
    after = [("CODE", 4, 4), ("ASEND" if processor else "ARECV", 5, 6), ("WAIT", 7, 7), ("SYNC", 8, 8), ("MCAST", 9, 9),
             ("REDUCE", 10, 10), ("CODE", 11, 11), ("FLUSH", 12, 12), ("NEWSTMT", 4, 12)]
    return [(processor, *event) for event in before] + [(1 - processor, *event) for event in after]


class Reading:
    def events(self, text, processor=0):
        rows = [TRACE.fullmatch(line).groups() for line in text.splitlines() if "TRACE" in line]
        for row in rows:
            self.assertIn(int(row[3]), range(1, int(row[4]) + 1))
        return [(int(row[1]), row[2], int(row[5]), int(row[6])) for row in rows if int(row[0]) == processor]

    def tallies(self, rows):
        """{type: (microseconds, count)}"""
        self.assertEqual([row[0] for row in rows], sorted((row[0] for row in rows), key=ORDER.index))
        for _, total, count, average in rows:
            self.assertEqual(average, f"{int(total) / int(count):.1f}")
        return {name: (int(total), int(count)) for name, total, count, _ in rows}

    def logged_profile(self, log):
        text = self.read(log)
        size, events, each = re.search(
            r"\n# Profile of event memory: (\d+) bytes \((\d+) events \* (\d+) bytes/event\)\n", text).groups()
        self.assertEqual(int(size), int(events) * int(each))
        return self.tallies(re.findall(r"^# Profile of (\w+) \(microseconds, count, average\): (\d+) (\d+) (\S+)$",
                                       text, re.MULTILINE))

    def printed_profile(self, text):
        self.assertRegex(text, r"\n0 event-memory \d+ \d+ \d+\n$")
        return self.tallies(re.findall(r"^0 ([A-Z]+) (\d+) (\d+) (\S+)$", text, re.MULTILINE))


class Transports(Reading):
    def assert_log(self, log, backend, warning):
        self.assertTrue(self.entries(log)["coNCePTuaL backend"].startswith(backend))
        self.assertRegex(self.read(log), f"\n# WARNING: .*times include the {warning}")
        self.assertEqual(self.rows(log)[2:], ["7"])

    def test_a_trace(self):
        self.build(PROGRAM, f"--trace={self.ncptl_backend}", backend="c_trace")
        trace = self.launch(2, "./p").stderr
        for processor in range(2):
            self.assertEqual(self.events(trace, processor), expected_events(processor))
        self.assert_log("p-0.log", f"c_trace + {self.ncptl_backend} (event tracer atop C++", "tracing")
        self.assertNotIn("Profile of", self.read("p-0.log"))

    def test_a_profile(self):
        self.assertNotIn("TRACE", self.run_source(PROGRAM, "--profile").stderr)
        for processor in range(2):
            actions = [event[1] for event in expected_events(processor)]
            profile = self.logged_profile(f"logs/p-{processor}.log")
            self.assertEqual({name: count for name, (_, count) in profile.items()},
                             {name: actions.count(name) for name in actions})
        self.assert_log("logs/p-0.log", f"c_profile + {self.ncptl_backend} (event profiler atop C++", "profiling")

    def test_a_plain_run_after_a_traced_one_has_neither(self):
        self.assertEqual(self.events(self.run_source(PROGRAM, "--trace").stderr), expected_events(0))
        self.assertNotIn("TRACE", self.run_source(PROGRAM).stderr)
        self.assertNotRegex(self.read("logs/p-0.log"), "Profile of|times include|c_trace")


class TransportsOnMpi(Transports, OnMpi):
    def test_other_options_are_handed_on(self):
        self.build(PROGRAM, "--ssend", "--trace", "c_profile", "--reduce=MPI_MAX", "--profile=c_mpi", backend="c_trace")
        self.launch(2, "./p")
        entries = self.entries("p-0.log")
        self.assertEqual((entries["MPI send routines"], entries["MPI reduction operation"]),
                         ("MPI_Ssend() and MPI_Issend()", "MPI_MAX"))


class TransportsOnSockets(Transports, OnSockets):
    def test_parlance_build(self):
        self.parlance("build", self.write("p.ncptl", PROGRAM), "--trace", "--profile")
        self.assertEqual(self.events(self.launch(2, "./p").stderr), expected_events(0))
        self.assertEqual(self.logged_profile("p-1.log")["SEND"][1], 3)


class OneTask(Reading, SystemTest):
    def test_wrappers_stack_in_either_order(self):
        for outer, inner, summary in (("trace", "profile", "tracer atop event profiler"),
                                      ("profile", "trace", "profiler atop event tracer")):
            self.build('Task 0 logs 1 as "x".', f"--{outer}=c_{inner}", f"--{inner}=c_seq", backend=f"c_{outer}")
            self.assertEqual(self.events(self.call("./p").stderr), [(0, "CODE", 1, 1), (0, "NEWSTMT", 1, 1)])
            self.assertEqual(self.entries("p-0.log")["coNCePTuaL backend"],
                             f"c_{outer} + c_{inner} + c_seq (event {summary} atop C++, sequential code only)")
            self.assertEqual(list(self.logged_profile("p-0.log")), ["NEWSTMT", "CODE"])
        self.assertEqual(list(self.printed_profile(self.call("./p", "--logfile=").stderr)), ["NEWSTMT", "CODE"])

    def test_loops_and_local_events_without_a_log(self):
        self.build("""For 2 repetitions { for 3 repetitions task 0 sleeps for 1 millisecond then
              task 0 stores its counters then task 0 resets its counters then task 0 restores its counters } then
            for 1 millisecond task 0 touches a 64 byte memory region.""", "--profile=c_seq", backend="c_profile")
        profile = self.printed_profile(self.call("./p").stderr)
        counts = {name: count for name, (_, count) in profile.items()}
        self.assertEqual(counts.pop("TOUCH"), counts.pop("ETIME"))
        self.assertEqual(counts, {"DELAY": 6, "RESET": 2, "STORE": 2, "RESTORE": 2, "BTIME": 1, "REPEAT": 3,
                                  "NEWSTMT": 1})
        self.assertGreaterEqual(profile["DELAY"][0], 6000)
        # Both the inner loop and the outer include the sleeps; each total is rounded.
        self.assertGreaterEqual(profile["REPEAT"][0], 2 * profile["DELAY"][0] - 1)

    def test_warmups_and_a_plan_in_pieces(self):
        self.build("For 1 repetition plus 1 warmup repetition for each i in {1, ..., 300000} "
                   "task 0 touches a 8*(1 + i mod 2) byte memory region.", "--profile=c_seq", backend="c_profile")
        self.assertEqual({name: count for name, (_, count) in self.printed_profile(self.call("./p").stderr).items()},
                         {"TOUCH": 600000, "SUPPRESS": 2, "NEWSTMT": 1})

    def test_the_event_that_fails_is_the_last_in_the_trace(self):
        self.build("Task 0 outputs 1 then\ntask 0 restores its counters then\ntask 0 outputs 2.", "--trace=c_seq",
                   backend="c_trace")
        self.assertEqual(self.events(self.call("./p", status=1).stderr), [(0, "CODE", 1, 1), (0, "RESTORE", 2, 2)])

    def test_what_cannot_be_wrapped(self):
        for cause, *words in (("needs --trace=BACKEND",), ("needs --profile=BACKEND", "--trace=c_profile"),
                              ('given "interpret"', "--trace=interpret"), ('given "c_trace"', "--trace=c_trace"),
                              ('given ""', "--trace"), ("c_seq backend does not support SYNCHRONIZES", "--trace=c_seq"),
                              ("no --curses", "--trace=c_mpi", "--curses")):
            with self.subTest(words):
                self.assertIn(cause, self.ncptl("-bc_trace", "-p", "All tasks synchronize.", *words, status=1).stderr)
        self.assertEqual(self.files(), [])
        self.assert_mentions(self.ncptl("-bc_trace", "-H", "--trace=c_mpi").stdout, "--trace=BACKEND", "--ssend")


if __name__ == "__main__":
    unittest.main()

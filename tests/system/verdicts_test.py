"""Statistics across tasks, expectations and until loops, as the commands show them."""

import unittest
from typing import Any

from harness import HOST, OnMpi, OnSockets, SystemTest, needs_mpich
from sockets_harness import SocketsTest, free_ports

# Task 2 is the odd one out, and worst in step 3.
PROGRAM = """\
For each step in {1, ..., 4} {
  all tasks t log the sum of 10 + t + (100*step if t = 2 /\\ step < 4 otherwise 0) as "Sum"
    with the maximum and the median across tasks then
  all tasks t expect the mean of 10 + (100*step if t = 2 /\\ step < 4 otherwise 0) to be within 10 percent
    of the median across tasks as "no slow node" then
  task 1 expects step to be at most 4 as "rounds"
}.
For at most 1000 repetitions or until "Steady" is known to 2 percent
  task 1 logs the 99.9th percentile of 5 as "Steady".
"""


def without_notices(errors: str) -> list[str]:
    return [line for line in errors.splitlines() if "warning" not in line and "moved the logs" not in line]


class Verdicts(SystemTest):
    def check_document(self, document: dict[str, Any], host: str) -> None:
        _, maximum, median = document["tables"][0]["columns"]
        self.assertEqual(maximum, {"heading": "Sum", "aggregate": "maximum across tasks of sum", "values": [648],
                                   "processors": [2], "hosts": [host]})
        self.assertEqual((median["aggregate"], median["values"]), ("median across tasks of sum", [44]))
        slow, rounds = document["expectations"]
        self.assertEqual((slow["result"], slow["line"], slow["failures"], slow["checks"]), ("failed", 4, 1, 3))
        self.assertEqual(slow["worst"], [{"failed": True, "value": 160, "bound": 10, "percent": 10, "worst_value": 310,
                                          "processor": 2, "host": host, "variables": {"step": 3, "t": 2}}])
        self.assertEqual((rounds["result"], rounds["checks"], rounds["worst"][0]["value"]), ("passed", 4, 4))
        self.assertEqual(document["until_loops"][0]["listed"],
                         [{"run": 1, "iterations": 32, "met": True, "wanted_percent": 2, "known_percent": 0}])
        self.assertNotIn("error", document)

    def complaint(self, host: str) -> list[str]:
        return ['p.ncptl:4:3: expectation "no slow node" failed in 1 of 3 checks, on 1 of 3 processors',
                (f"  processor 2 on {host}: the mean is 160, not within 10 percent of 10 (from the median across "
                 "tasks); the worst value was 310, at step = 3, t = 2")]


class Run(Verdicts):
    def test_a_failure_is_told_once_and_gives_status_3(self) -> None:
        result = self.run_source(PROGRAM, "-n3", "--json", status=3)
        self.check_document(self.document(result), HOST)
        self.assertEqual(without_notices(result.stderr), self.complaint(HOST))
        self.assertEqual(self.entries("logs/p-1.log")["Expectation 1"], "failed: no slow node")
        self.assert_mentions(self.run_source(PROGRAM, "-n3", status=3).stdout, f"648  2 on {HOST}",
                             'FAILED: "no slow node" (line 4)', 'Passed: "rounds"', "32 iterations; bound met",
                             "(99.9th percentile)")
        self.run_source(PROGRAM, "-n2")

    def assert_bad_verdict(self, *words: str, **how: Any) -> None:
        result = self.run_source(PROGRAM, "-n3", *words, status=3, **how)
        self.assertEqual(without_notices(result.stderr), self.complaint(HOST))
        self.assertEqual(result.stdout.splitlines()[-1], "Logs: logs")


class RunOnSockets(Run, OnSockets, SocketsTest):
    def test_the_verdict_comes_through_every_way_of_starting(self) -> None:
        self.assert_bad_verdict(*self.on_loopback_hosts())
        self.assert_bad_verdict("--launcher=mpirun", f"--coordinator=127.0.0.1:{free_ports()}")
        self.assert_bad_verdict(env={"NCPTL_LOG_ONLY": "1"})

    def test_a_run_that_ends_in_an_error_still_shows_its_failures(self) -> None:
        result = self.run_source('All tasks t expect t to be below 1 as "bad" then all tasks synchronize then\n'
                                 "task 0 restores its counters then all tasks synchronize.", "-n3", status=1)
        self.assertIn('FAILED: "bad" (line 1) in 2 of 2 checks', result.stdout)


class RunOnMpi(Run, OnMpi):
    def test_a_task_that_is_slow_to_exit_is_stopped_without_a_word(self) -> None:
        source = """The backend declares "int MPI_Finalize(void) {
                      int code = PMPI_Finalize(); if (physrank == 1) sleep(60); return code; }".
                    Task 0 expects 2 to be below 1 as "bad"."""
        self.assertNotIn("stopped", self.run_source(source, status=3).stderr)

    def test_a_launcher_that_drops_the_status_does_not_hide_the_verdict(self) -> None:
        self.write("launch", '#!/bin/sh\nmpirun "$@" 2>/dev/null\nexit 0\n')
        (self.folder / "launch").chmod(0o755)
        self.run_source(PROGRAM, "-n3", "--launcher=./launch", status=3)

    @needs_mpich
    def test_mpich_gives_it_too(self) -> None:
        self.assert_bad_verdict(env={"MPICXX": "mpicxx.mpich"})


class Simulated(Verdicts):
    def sim(self, source: str, *words: str, status: int = 0) -> Any:
        return self.parlance("sim", self.write("p.ncptl", source), *words, status=status)

    def test_a_host_is_a_node(self) -> None:
        for words, host in ((["--model=logical"], "node 2"), (["--set=tasks_per_node=2"], "node 1")):
            result = self.sim(PROGRAM, "-n3", "--json", *words, status=3)
            self.check_document(self.document(result, "simulation"), host)
            self.assertEqual(result.stderr.splitlines(), self.complaint(host))

    def test_ncptl_counts_processors_that_write_no_log(self) -> None:
        result = self.ncptl("--quiet", "--backend=interpret", self.write("p.ncptl", PROGRAM), "--tasks=3", status=3,
                            env={"NCPTL_LOG_ONLY": "0"})
        self.assertEqual(result.stderr.splitlines(), self.complaint("node 2"))
        self.assertEqual(self.files(), ["p-0.log", "p.ncptl"])
        self.assertEqual(self.rows("p-0.log")[2], "40,648,44")
        entries = self.entries("p-0.log")
        self.assertEqual(entries["Extreme in table 1, column 2, row 1"], "processor 2 on node 2")
        self.assertEqual(entries["Expectation 2"], "passed: rounds")

    def test_many_failures_take_few_lines_and_a_late_table_is_shown(self) -> None:
        result = self.sim('All tasks t log t as "All" then\n'
                          'tasks t such that t > 999 log the t as "Late" with the maximum across tasks then\n'
                          'all tasks t expect t mod 777 to be below 1 as "x".', "-n20000", "--model=logical", status=3)
        lines = result.stderr.splitlines()
        self.assertEqual((len(lines), lines[1].split(":")[0], lines[-1]),
                         (7, "  processor 776 on node 776", "  and on 19969 more processors"))
        self.assert_mentions(result.stdout, "Processor 1000\n", "19999  19999 on node 19999",
                             "19991 more processors have tables")

    def test_a_combined_table_stands_for_those_that_add_nothing_to_it(self) -> None:
        source = 'All tasks t log the {} as "Size" and the mean of t as "Time" with the maximum across tasks{}.'
        self.assertIn("""\
Processor 0
                          (maximum
        Size    Time  across tasks
(only value)  (mean)      of mean)  (processor)
------------  ------  ------------  -----------
           8       0             2  2 on node 2

2 more processors have tables;""", self.sim(source.format(8, ""), "-n3").stdout)
        self.assertEqual(self.sim(source.format("t", ""), "-n3").stdout.count("Processor "), 3)
        text = self.sim(source.format("t", ' then task 5 logs 1 as "Only here"'), "-n20").stdout
        self.assert_mentions(text, "Processor 5\n", "Only here", "18 more processors")

    def test_an_unreached_expectation_fails_and_an_error_outranks_a_failure(self) -> None:
        result = self.sim('If num_tasks > 2 then task 0 expects 1 to be below 2 as "far".', status=3)
        self.assertIn('expectation "far" was not reached by any task', result.stderr)
        result = self.sim('All tasks expect 2 to be below 1 as "bad" then task 0 expects 1 to be below 2 as "good" then'
                          ' all tasks log 1 as "x" with the sum across tasks then all tasks synchronize then'
                          ' task 0 restores its counters.', "--json", status=1)
        document = self.document(result, "simulation")
        self.assertEqual([each["text"] for each in document["expectations"]], ["bad"])
        self.assertEqual([len(table["columns"]) for table in document["tables"]], [1, 1])

    def test_a_sweep_judges_every_point(self) -> None:
        result = self.sim(PROGRAM, "--sweep=tasks=2,3", "--json", status=3)
        two, three = self.document(result, "sweep")["points"]
        self.assertEqual([each["result"] for each in two["expectations"]], ["passed", "passed"])
        self.check_document(three, "node 2")
        self.assertEqual(result.stderr.splitlines(), [*self.complaint("node 2"), "  at 3 tasks"])

    def test_a_trace_repeats_as_often_as_the_simulation_and_nothing_else_judges(self) -> None:
        source = ('For at most 5000 repetitions or until "x" is known to 10 percent {\n'
                  '  task 0 sends a message to task 1 then task 1 logs the median of random_uniform(1, 100) as "x" }\n'
                  'then task 0 expects 2 to be below 1 as "bad".')
        document = self.document(self.sim(source, "--machine=ideal", "--json", status=3), "simulation")
        iterations = document["until_loops"][0]["iterations"]
        self.assertIn(iterations, (128, 256, 512, 1024))
        trace = self.parlance("trace", "p.ncptl", "--machine=ideal", "--format=goal", "-o-")
        self.assertEqual(trace.stdout.count(": send "), iterations)
        self.parlance("draw", "p.ncptl", "--machine=ideal", "--unfold=all", "-o", "p.svg")
        self.assertEqual(self.read("p.svg").count("data-sender"), iterations)
        self.assertEqual(self.document(self.parlance("stats", "p.ncptl", "--json"), "stats")["messages"], 32)


del Run

if __name__ == "__main__":
    unittest.main()

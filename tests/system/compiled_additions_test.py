"""Named awaits, nodes, statistics across tasks, verdicts and until loops in built programs."""

import unittest

from harness import HOST, OnMpi, OnSockets, SystemTest

SHIFT = 'all tasks t asynchronously send a {} byte message with verification named "{}" to task (t+1) mod num_tasks'

CASES = {
    "pipeline": f"""{SHIFT.format(10, "a")} then for 1001 repetitions {{
        all tasks asynchronously reduce 50 floats with verification named "b" then
        all tasks await completion of "a" then {SHIFT.format(1000, "c")} then
        all tasks await completion of "b" then {SHIFT.format(10, "a")} then all tasks await completion of "c" }} then
        task 1 outputs bytes_received then all tasks await completion then
        task 1 outputs bytes_received and " " and bit_errors""",
    "refill": """all tasks asynchronously gather a 9000 byte message with verification named "a" to all tasks then
        for each i in {1, ..., 300000} task 0 touches message buffer 9 + i then
        all tasks await completion of "a" then task 1 logs bit_errors as "Errors" """,
    "stuck": """all tasks asynchronously scan 2 floats named "a" then
        task 0 asynchronously receives a 5 byte message named "b" from task 1 then
        task 0 asynchronously receives a 6 byte message named "c" from task 1 then
        task 1 sleeps for 1 minute then all tasks await completion of "b" then all tasks await completion""",
    "unawaited": "all tasks asynchronously synchronize",
    "nodes": """tasks t such that node_of(t) = 0 /\\ t = node_count()
        output node_of(1) and " " and node_of(num_tasks) and " " and node_count()""",
    "verdicts": """for each size in {1, 2} {
        tasks t such that t > 0 log the mean of 10*t + size as "x" with the maximum across tasks then
        all tasks compute aggregates }""",
    "until": """for at most 100 repetitions plus 3 warmup repetitions or until "Steady" is known to 1 percent {
            task 0 sends a 1 byte message to task 1 then task 1 logs the median of 7 as "Steady" } then
        task 0 outputs msgs_sent then
        for at most 100 repetitions or until "Rising" is known to 0.5 percent {
            task 0 sends a 1 byte message to task 1 then task 1 logs the median of msgs_received as "Rising" } then
        task 0 outputs msgs_sent""",
}


class Additions:
    def build_cases(self) -> None:
        self.build('case is "Case" and comes from "--case" or "-c" with default 0.\n' + "".join(
            f"If case = {number} then {{ {text} }}.\n" for number, text in enumerate(CASES.values())))

    def run_case(self, name: str, tasks: int, *words: str, status: int = 0) -> tuple[str, str]:
        result = self.launch(tasks, "./p", f"--case={list(CASES).index(name)}", *words, status=status)
        return result.stdout, result.stderr

    # Building takes longer than all of these do, so they are one test.
    def test_names_nodes_and_loops(self) -> None:
        self.build_cases()
        with self.subTest("an await by name completes only what has that name"):
            self.assertEqual(self.run_case("pipeline", 3)[0], "1011010\n1011020 0\n")
        with self.subTest("a pending collective outlives its piece of the plan"):
            self.run_case("refill", 2)
            self.assertNotEqual(self.entries("p-1.log")["Plan refills"], "0")
            self.assertEqual(self.rows("p-1.log")[-1], "0")
        with self.subTest("a timeout says what is awaited"):
            self.assertIn('an await of "b": an asynchronous receive of 5 bytes from task 1\n',
                          self.run_case("stuck", 2, "--timeout=4", status=1)[1])
        with self.subTest("a collective must be awaited"):
            self.assertIn("1 asynchronous collectives that task 0 never awaits",
                          self.run_case("unawaited", 2, status=1)[1])
        with self.subTest("one host is one node"):
            self.assertEqual(self.run_case("nodes", 3)[0], "0 -1 1\n")
        with self.subTest("the lowest processor with the column gets the statistic"):
            self.run_case("verdicts", 3)
            self.assertEqual(self.rows("p-1.log"),
                             ['"x","x"', '"(mean)","(maximum across tasks of mean)"', "11,21", "12,22"])
            self.assertEqual(self.rows("p-2.log")[2:], ["21", "22"])
        with self.subTest("all tasks stop together, at a test or at the limit"):
            self.assertEqual(self.run_case("until", 3)[0], "32\n132\n")
            self.assert_mentions(self.read("p-0.log"), "32 iterations; bound met", "100 iterations; bound not met")

    def test_verdicts_decide_the_status(self) -> None:
        self.build("""limit is "Limit" and comes from "--limit" or "-l" with default 9.
            For each pass in {1, 2} all tasks t expect t*pass to be at most limit as "small".
            All tasks t expect the mean of 100+t to be within limit percent of the minimum across tasks as "even".
            If limit = 2 then task 2 restores its counters.""")
        self.assertEqual(self.launch(3, "./p").stderr, "")
        errors = self.launch(3, "./p", "--limit=1", status=3).stderr
        self.assertEqual(errors.count('expectation "small" failed'), 1)
        self.assert_mentions(errors, f"processor 2 on {HOST}: the value is 4", "pass = 2, t = 2", '"even" failed')
        # What has been judged is told even if the run then fails.
        errors = self.launch(3, "./p", "--limit=2", status=1).stderr
        self.assert_mentions(errors, '"small" failed', "no stored counters")


class AdditionsOnMpi(Additions, OnMpi):
    pass


class AdditionsOnSockets(Additions, OnSockets):
    pass


class Wrappers(SystemTest):
    def test_a_trace_names_the_new_operations(self) -> None:
        self.build("""Task 0 scans 1 float then task 0 reduces and scatters 1 float then
            task 0 gathers a 1 byte message to task 0 then task 0 scatters a 1 byte message to task 0 then
            task 0 exchanges a 1 byte message then task 0 asynchronously synchronizes then task 0 awaits completion then
            for at most 1 repetition or until "x" is known to 1 percent task 0 logs 1 as "x".""",
                   "--trace=c_udgram", backend="c_trace")
        lines = self.call("./p", "--tasks=1").stderr.splitlines()
        self.assertEqual([line.split("action: ")[1].split()[0] for line in lines],
                         "SCAN REDSCAT GATHER SCATTER EXCHANGE ACOLL WAIT BUNTIL CODE EUNTIL NEWSTMT".split())

    def test_c_seq_refuses_what_moves_bytes(self) -> None:
        source = self.write("p.ncptl", "All tasks exchange a 1 byte message then all tasks scan 1 float.")
        errors = self.ncptl("--backend=c_seq", source, status=1).stderr
        self.assert_mentions(errors, "support EXCHANGES", "support SCANS")


if __name__ == "__main__":
    unittest.main()

"""Plans too long to hold at once are made in pieces, which must change no result."""

import unittest

from harness import ROOT, OnMpi, OnSockets

LONG = 300_000
SWEEP = f"for each i in {{1, ..., {LONG}}} task 0 sends a (i mod 64) byte message to task 1"
SWEEP_BYTES = sum(i % 64 for i in range(1, LONG + 1))


class LongPlans:
    def totals(self, tasks, source):
        """Messages and bytes, by task."""
        self.build(source + '. All tasks log total_msgs as "Messages" and total_bytes as "Bytes".')
        self.launch(tasks, "./p")
        self.assertGreater(int(self.entries("p-0.log")["Plan refills"]), 0)
        return [tuple(map(int, self.rows(f"p-{task}.log")[-1].split(","))) for task in range(tasks)]

    def test_the_benchmark(self):
        self.build((ROOT / "bench/programs/long_foreach.ncptl").read_text())
        result = self.launch(2, "./p", f"--count={LONG}")
        self.assertEqual(result.stdout, f"started\nmessages: {LONG}  bytes: {SWEEP_BYTES}\n")
        self.assertIn("refill", result.stderr)

    def test_inside_counted_loops_and_warmups_with_an_idle_task(self):
        totals = self.totals(3, f"""For 2 repetitions plus 1 warmup repetition and a synchronization
            for 2 repetitions {{ {SWEEP} then task 2 sends a 1 byte message to task 1 }}""")
        self.assertEqual(totals, [(4 * LONG, 4 * SWEEP_BYTES), (4 * LONG + 4, 4 * SWEEP_BYTES + 4), (4, 4)])

    def test_around_counted_loops(self):
        totals = self.totals(3, f"""For each i in {{1, ..., {LONG}}} {{
            for (i mod 3) + 1 repetitions task 0 sends a (i mod 5) byte message to task 1 then
            if 1000 divides i then for 7 repetitions task 2 sends a 1 byte message to task 0 }}""")
        counts = [(i % 3 + 1, i % 5) for i in range(1, LONG + 1)]
        messages, size, extra = sum(n for n, _ in counts), sum(n * each for n, each in counts), 7 * (LONG // 1000)
        self.assertEqual(totals, [(messages + extra, size + extra), (messages, size), (extra, extra)])

    def test_pending_messages_stored_counters_and_the_mapping_outlast_a_piece(self):
        totals = self.totals(3, f"""
            Task 2 asynchronously sends a 100 byte message with verification using tag "late" to task 0 then
            task 1 is assigned to processor 2 then
            task 0 stores its counters then {SWEEP} then task 0 restores its counters then
            all tasks await completion then
            task 0 sends a 5 byte message to task 2 then
            task 0 logs bit_errors as "Errors\"""")
        self.assertEqual(totals, [(2, 105), (1, 5), (LONG + 1, SWEEP_BYTES + 100)])
        self.assertEqual(self.rows("p-0.log")[2], "0")

    def test_logged_values_and_random_tasks(self):
        totals = self.totals(2, f"""For each i in {{1, ..., {LONG}}} let r be a random task while {{
            task r sends a 2 byte message to task 1-r then
            all tasks log the sum of i mod 7 as "i" and the sum of r as "r"
        }}""")
        self.assertEqual(totals, [(LONG, 2 * LONG)] * 2)
        self.assertEqual(self.rows("p-0.log")[2], self.rows("p-1.log")[2])
        self.assertEqual(self.rows("p-0.log")[2].split(",")[0], str(sum(i % 7 for i in range(1, LONG + 1))))

    def test_a_long_body_of_a_timed_loop(self):
        self.assertEqual(self.totals(3, f"For 1 microsecond {SWEEP} then {SWEEP}"),
                         [(2 * LONG, 2 * SWEEP_BYTES)] * 2 + [(0, 0)])

    def test_an_error_in_the_last_piece_still_comes_before_the_run(self):
        result = self.run_source(f'Task 0 outputs "ran" then {SWEEP}. Assert that "too late" with 0 = 1.', status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn("too late", result.stderr)


class LongPlansOnMpi(LongPlans, OnMpi):
    pass


class LongPlansOnSockets(LongPlans, OnSockets):
    pass


if __name__ == "__main__":
    unittest.main()

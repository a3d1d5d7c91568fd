"""`ncptl --backend=stats` and `parlance stats`. The expected values are worked out from the programs."""

import unittest

from harness import ROOT, SystemTest

# 0 -> 1: 2 x 16.  1 -> 3: 100.  2 -> 2: 7.  3 -> 0 and 1: 40 each.
MIXED = """
Task 0 sends 2 16 byte messages to task 1 then
task 1 sends a 100 byte message to task 3 then
task 2 asynchronously sends a 7 byte message to task 2 then
task 2 awaits completion then
task 3 multicasts a 40 byte message to tasks {0, 1} then
all tasks synchronize then
tasks {1, 2} reduce 5 integers to task 0.
Task 0 outputs "unseen" then task 0 logs 1 as "unseen".
"""

MIXED_TEXT = """\
Message traffic
---------------
  Total messages sent:         5
  Total bytes sent:          212
  Unique message sizes sent: 16, 40, 100

Per-processor message traffic
-----------------------------
  Processors sending a total of 0 bytes:      2
  Processors sending a total of 32 bytes:     0
  Processors sending a total of 80 bytes:     3
  Processors sending a total of 100 bytes:    1
  Processors receiving a total of 7 bytes:    2
  Processors receiving a total of 40 bytes:   0
  Processors receiving a total of 72 bytes:   1
  Processors receiving a total of 100 bytes:  3
  Processors sending a total of 0 messages:   2
  Processors sending a total of 1 message:    1
  Processors sending a total of 2 messages:   0, 3
  Processors receiving a total of 1 message:  0, 2, 3
  Processors receiving a total of 3 messages: 1

Processor SEND-event peers
--------------------------
  Processors posting SEND events to offsets {+0}: 2
  Processors posting SEND events to offsets {+1}: 0
  Processors posting SEND events to offsets {+2}: 1

Network bisection crossings
---------------------------
  Bisection messages:   3
  Bisection bytes:    180

Event tallies
-------------
  Total number of LOG events:      1
  Total number of MCAST events:    3
  Total number of NEWSTMT events:  8
  Total number of OUTPUT events:   1
  Total number of RECEIVE events:  4
  Total number of REDUCE events:   3
  Total number of SEND events:     4
  Total number of SYNC events:     4
  Total number of WAIT_ALL events: 1

Per-processor event sets
------------------------
  Processors executing only {LOG, MCAST, NEWSTMT, OUTPUT, REDUCE, SEND, SYNC}: 0
  Processors executing only {MCAST, NEWSTMT, RECEIVE, REDUCE, SEND, SYNC}:     1
  Processors executing only {MCAST, NEWSTMT, RECEIVE, SYNC}:                   3
  Processors executing only {NEWSTMT, RECEIVE, REDUCE, SEND, SYNC, WAIT_ALL}:  2

Per-processor event tallies
---------------------------
  Processors executing 1 LOG event:      0
  Processors executing 1 MCAST event:    0, 1, 3
  Processors executing 2 NEWSTMT events: 0-3
  Processors executing 1 OUTPUT event:   0
  Processors executing 1 RECEIVE event:  2, 3
  Processors executing 2 RECEIVE events: 1
  Processors executing 1 REDUCE event:   0-2
  Processors executing 1 SEND event:     1, 2
  Processors executing 2 SEND events:    0
  Processors executing 1 SYNC event:     0-3
  Processors executing 1 WAIT_ALL event: 2
"""

RING = """
All tasks t asynchronously send a 10 byte message to task (t+1) mod num_tasks then all tasks await completion.
"""

# After one good message, task 0 waits for one that is never sent, and task 1 for task 0.
DEADLOCK = """
Task 0 sends a 5 byte message to task 1 then
task 0 asynchronously receives a 9 byte message from task 1 then
task 0 awaits completion then
task 0 sends a 9 byte message to task 1 then
task 1 sends a 9 byte message to unsuspecting task 0.
"""

HUGE = """
For 5 repetitions {
  task 0 sends a 2**62+1 byte message to task 1 then
  all tasks reset their counters
}
"""

RANDOM = "For 20 repetitions let t be a random task other than 0 while task 0 sends a 1 byte message to task t."


class Backend(SystemTest):
    def stats(self, source, tasks, *words, **how):
        return self.ncptl("--backend=stats", self.write("p.ncptl", source), f"--tasks={tasks}", *words, **how)

    def lines(self, source, tasks, *words, **how):
        """As {key: value}."""
        text = self.stats(source, tasks, *words, **how).stdout
        pairs = (line.split(":", 1) for line in text.splitlines() if line.startswith("  "))
        return {key.strip(): value.strip() for key, value in pairs}

    def assert_has(self, lines, expected):
        self.assertEqual({key: lines.get(key) for key in expected}, expected)

    def test_every_line_of_a_mixed_program(self):
        for held in (0, 1):
            result = self.stats(MIXED, 4, "--seed=123", f"--mcastsync={held}")
            parameters, rest = result.stdout.split("\n\n", 1)
            self.assertRegex(parameters, r"\AExecution parameters\n-{20}\n  Number of processors:   4\n"
                                         r"  Random-number seed:   123\n"
                                         r"  Command line:         \S*ncptl --backend=stats p.ncptl --tasks=4 .*\n"
                                         r"  Timestamp:            \w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}\Z")
            self.assertEqual((rest, result.stderr, self.files()), (MIXED_TEXT, "", ["p.ncptl"]))

    def test_one_silent_task_has_no_optional_categories(self):
        text = self.stats("Task 0 is assigned to processor 0.", 1).stdout
        self.assertEqual([block.split("\n")[0] for block in text.split("\n\n")], [
            "Execution parameters", "Message traffic", "Per-processor message traffic", "Event tallies",
            "Per-processor event sets", "Per-processor event tallies"])
        self.assertIn("Unique message sizes sent: none\n", text)

    def test_lists_have_ranges_from_three_in_a_row(self):
        source = "For each size in {6, 5, 2, 1, 0, 1} tasks {1, 2, 3, 5, 6} send a size byte message to task 0."
        keys = ("Unique message sizes sent", "Processors sending a total of 15 bytes")
        self.assert_has(self.lines(source, 7), dict(zip(keys, ("0-2, 5, 6", "1-3, 5, 6"))))
        self.assert_has(self.lines(source, 7, "-E1"), dict(zip(keys, ("0, 1, 2, 5, 6", "1, 2, 3, 5, 6"))))

    def test_offsets_are_ordered_as_numbers(self):
        source = """Tasks {10, 11} send a 1 byte message to task 1 then
                    task 2 sends a 1 byte message to tasks {1, 6} then task 1 sends a 1 byte message to task 0."""
        self.assertEqual([(key.split("offsets ")[1], value) for key, value in self.lines(source, 12).items()
                          if "offsets" in key], [("{-10}", "11"), ("{-9}", "10"), ("{-1}", "1"), ("{-1, +4}", "2")])

    def test_an_odd_count_is_cut_in_two(self):
        # Between 0-1 and 2-4, so 3 -> 4 does not cross.
        self.assert_has(self.lines(RING, 5), {"Bisection messages": "2", "Bisection bytes": "20"})

    def test_a_root_that_names_itself_receives_without_sending(self):
        for held in (0, 1):
            self.assert_has(self.lines("Task 1 multicasts a 1 byte message to tasks {0, 1, 2}.", 3, f"-M{held}"), {
                "Total messages sent": "2", "Processors sending a total of 2 bytes": "1",
                "Processors receiving a total of 1 byte": "0-2"})

    def test_mappings_and_traffic_by_processor(self):
        # The processors of tasks 0-2 go from (0 1 2) to (2 1 0) to (1 2 0).
        lines = self.lines("""Task 0 is assigned to processor 2 then task 0 is assigned to processor 1 then
                              task 0 sends an 8 byte message to task 2.""", 4)
        self.assertEqual([item for item in lines.items() if "besides" in item[0]], [
            ("Tasks assigned to processor 0 (besides 0)", "2"),
            ("Tasks assigned to processor 1 (besides 1)", "0"),
            ("Tasks assigned to processor 2 (besides 2)", "0, 1"),
            ("Processors to which task 0 was assigned (besides 0)", "1, 2"),
            ("Processors to which task 1 was assigned (besides 1)", "2"),
            ("Processors to which task 2 was assigned (besides 2)", "0")])
        self.assert_has(lines, {"Processors posting SEND events to offsets {-1}": "1", "Bisection messages": "0"})

    def test_warm_ups_count_unless_repetitions_are_killed(self):
        source = "For 10 repetitions plus 3 warmup repetitions task 0 sends a 1 byte message to task 1."
        self.assertEqual(self.lines(source, 2)["Total messages sent"], "13")
        self.assertEqual(self.lines(source, 2, "--kill-reps=1")["Total messages sent"], "1")

    def test_sums_pass_64_bits(self):
        total = 5 * (2**62 + 1)
        self.assert_has(self.lines(HUGE, 2), {"Total bytes sent": str(total), "Bisection bytes": str(total),
                                              f"Processors receiving a total of {total} bytes": "1"})

    def test_excel_format(self):
        result = self.stats(MIXED, 4, "--format=excelcsv", '--comment=a"b')
        for line in ('"Message traffic","Total messages sent",5', ',"Unique message sizes sent","16, 40, 100"',
                     '="Per-processor message traffic","Processors sending a total of 0 bytes",="2"',
                     ',"Processors executing 2 NEWSTMT events",="0-3"'):
            self.assertIn(line, result.stdout.splitlines())
        self.assertIn(r'--comment=a\""b"' + "\n", result.stdout)
        self.assertEqual(result.stderr, "")

    def test_separated_format(self):
        result = self.stats(MIXED, 4, "--format=sep:\t", '--comment=a"b\nc')
        rows = [line.split("\t") for line in result.stdout.replace("sep:\\\\\t", "").splitlines()]
        self.assertEqual({len(row) for row in rows}, {3})
        self.assertIn(r'--comment=a\\\"b', rows[2][2])
        self.assertEqual(rows[4:7], [['"Message traffic"', '"Total messages sent"', "5"],
                                     ["", '"Total bytes sent"', "212"],
                                     ["", '"Unique message sizes sent"', '"16, 40, 100"']])

    def test_a_separator_inside_a_field_draws_a_warning(self):
        self.assertIn('the separator ","', self.stats(MIXED, 4, "-Fsep:,", "-XCommand line").stderr)
        self.assertEqual(self.stats(MIXED, 4, "-Fsep:@@", "-XCommand line").stderr, "")

    def test_exclusion_takes_exact_names(self):
        result = self.stats(MIXED, 4, "--exclude=Execution parameters", "-X", "Unique message sizes sent",
                            "-XBisection messages", "-XBisection bytes", "--exclude=Total")
        self.assertTrue(result.stdout.startswith(
            "Message traffic\n---------------\n  Total messages sent:   5\n  Total bytes sent:    212\n\nPer-"))
        self.assertNotIn("isection", result.stdout)
        self.assertEqual(result.stderr, 'p.ncptl: warning: there is no category or key "Total" to exclude\n')

    def test_output_goes_to_a_file_but_never_over_the_source(self):
        words = ("-bstats", self.write("p.ncptl", MIXED), "-T4", "-XExecution parameters")
        self.assertEqual(self.ncptl("--output=s.txt", *words).stdout, "")
        self.assertEqual(self.read("s.txt"), MIXED_TEXT)
        self.ncptl("--output=p.ncptl", *words, status=1)
        self.assertEqual(self.read("p.ncptl"), MIXED)

    def test_a_deadlock_leaves_what_happened_before_it(self):
        self.assert_has(self.lines(DEADLOCK, 2, status=1), {
            "Total bytes sent": "5", "Processors receiving a total of 0 bytes": "0",
            "Processors receiving a total of 5 bytes": "1", "Total number of RECEIVE events": "3"})

    def test_refusals_print_no_statistics(self):
        for source, word, cause in ((RING, "--format=csv", '"csv"'), (RING, "--format=sep:", "separator"),
                                    (RING, "--expand-lists=2", "--expand-lists"), (RING, "--logfile=x", "--logfile"),
                                    ('Assert that "too few" with num_tasks > 2.', "-E0", "too few"),
                                    ('f is "F" and comes from "--format" or "-f" with default 1.' + RING, "-E0",
                                     "--format")):
            with self.subTest(cause):
                result = self.stats(source, 2, word, status=1)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_a_large_halo(self):
        # On a 32 x 32 x 32 torus, two planes of 1024 links cross the cut, each used both ways.
        self.assert_has(self.lines((ROOT / "bench/programs/halo3d.ncptl").read_text(), "32K"), {
            "Total messages sent": str(6 * 32768), "Bisection messages": "4096",
            "Processors receiving a total of 24576 bytes": "0-32767"})

    def test_one_very_long_key_does_not_pad_the_rest(self):
        text = self.stats("""Task 0 sends a 1 byte message to all other tasks then
                             task 1 sends a 1 byte message to task 0.""", 1000).stdout
        self.assert_mentions(text, "offsets {-1}: 1\n", "+998, +999}: 0\n")


class Command(SystemTest):
    def stats(self, source, tasks, *words, **how):
        return self.parlance("stats", self.write("p.ncptl", source), "-n", tasks, *words, **how)

    def json(self, source, tasks, *words, **how):
        document = self.document(self.stats(source, tasks, "--json", *words, **how), "stats")
        if "matrix" in document:
            document["matrix"] = [(c["source"], c["target"], c["messages"], c["bytes"]) for c in document["matrix"]]
        return document

    def test_the_document(self):
        self.assertEqual(self.json(MIXED, 4), {
            "schema": "parlance.stats/1", "tasks": 4, "seed": 1, "messages": 5, "bytes": 212,
            "to_self": {"messages": 1, "bytes": 7}, "bisection": {"cut": 2, "messages": 3, "bytes": 180},
            "reductions": 1, "barriers": 1,
            "matrix": [(0, 1, 2, 32), (1, 3, 1, 100), (2, 2, 1, 7), (3, 0, 1, 40), (3, 1, 1, 40)]})

    def test_few_tasks_get_a_grid(self):
        self.assertEqual(self.stats(MIXED, 4).stdout, """\
Tasks:       4
Sent:        5 messages, 212 bytes
To oneself:  1 message, 7 bytes more
Bisection:   3 messages, 180 bytes between processors 0-1 and 2-3
Not counted: 1 reduction, 1 barrier

Bytes from each row's processor to each column's:
      0   1  2    3
  0   .  32  .    .
  1   .   .  .  100
  2   .   .  7    .
  3  40  40  .    .

Messages from each row's processor to each column's:
     0  1  2  3
  0  .  2  .  .
  1  .  .  .  1
  2  .  .  1  .
  3  1  1  .  .
""")
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_many_tasks_get_blocks_and_the_heaviest_pairs(self):
        text = self.stats(RING + "Task 16 sends a 500 byte message to task 4.", 17).stdout
        self.assert_mentions(text, "3 messages, 520 bytes between processors 0-7 and 8-16\n", """
         0-   3-  6-  9-  12-  15-
    0-2  20   10   .   .    .    .
    3-5   .   20  10   .    .    .
    6-8   .    .  20  10    .    .
   9-11   .    .   .  20   10    .
  12-14   .    .   .   .   20   10
  15-16  10  500   .   .    .   10
""", """
18 pairs with traffic; each processor sends to between 1 and 2. The heaviest:
  16 -> 4: 1 message, 500 bytes
  0 -> 1: 1 message, 10 bytes
""")
        self.assertLess(len(self.stats(RING, "64K").stdout.splitlines()), 40)

    def test_no_traffic(self):
        self.assertEqual(self.stats("Task 0 sleeps for 1 hour.", 1).stdout,
                         "Tasks:       1\nSent:        0 messages, 0 bytes\n")
        self.assertEqual(self.json("Task 0 sleeps for 1 hour.", 1)["matrix"], [])

    def test_a_long_row_filled_out_of_order(self):
        source = """For 2 repetitions for each i in {1, ..., 2002} let t be i*i*i mod 2003 while
                      task 0 sends 2 t byte messages to task t."""
        # Cubing permutes the numbers modulo this prime, as 3 does not divide 2002.
        self.assertEqual(self.json(source, 2003)["matrix"], [(0, t, 4, 4 * t) for t in range(1, 2003)])

    def test_sums_pass_64_bits(self):
        self.assertEqual(self.json(HUGE, 2)["matrix"], [(0, 1, 5, 5 * (2**62 + 1))])

    def test_the_seed_is_1_unless_given(self):
        self.assertEqual(self.json(RANDOM, 50), self.json(RANDOM, 50, "--", "--seed=1"))
        self.assertNotEqual(self.json(RANDOM, 50)["matrix"], self.json(RANDOM, 50, "--seed=2")["matrix"])

    def test_an_example_with_its_options(self):
        result = self.parlance("stats", "latency", "-n2", "--json", "--", "--trips=3", "--warmups=1", "--largest=4")
        document = self.document(result, "stats")
        self.assertEqual((document["messages"], document["bytes"]), (2 * 4 * 4, 2 * 4 * (0 + 1 + 2 + 4)))

    def test_a_deadlock_is_marked_beside_the_counts(self):
        document = self.json(DEADLOCK, 2, status=1)
        self.assertEqual(document["matrix"], [(0, 1, 1, 5)])
        self.assertIn("deadlock", document["error"].lower())
        self.assert_mentions(self.stats(DEADLOCK, 2, status=1).stdout, "ended in a fault", "1 message, 5 bytes")

    def test_other_errors_give_no_counts(self):
        for source, words in (("Task 0 sends.", ()), (RING, ("--", "--absent=1")),
                              (RING + "Task 0 restores its counters.", ())):
            with self.subTest(source):
                self.assertNotIn("messages", self.json(source, 2, *words, status=1))
                self.assertEqual(self.stats(source, 2, *words, status=1).stdout, "")
        self.assertIn("from 1 to", self.stats(RING, 0, status=2).stderr)


if __name__ == "__main__":
    unittest.main()

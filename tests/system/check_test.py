"""`parlance check` over a range of task counts."""

import unittest

from harness import AWKWARD, SystemTest

EXCHANGE = "all tasks t asynchronously send a message to task (t+1) mod num_tasks"


class Check(SystemTest):
    def check(self, source, *words, status):
        result = self.parlance("check", self.write("p.ncptl", source), "--json", *words, status=status)
        self.last = self.document(result, "check")
        return self.last["diagnostics"]

    def kinds(self, source, *words, status=1):
        return [entry["kind"] for entry in self.check(source, *words, status=status) if "tasks" in entry]

    def test_a_deadlock_is_told_once_at_its_smallest_count(self):
        source = "Task 0 outputs 1 then\nif num_tasks > 4 then\n" \
                 "  all tasks t send an 8 byte message to task (t+1) mod num_tasks."
        fault, = self.check(source, "-n", "2-6,1K", status=1)
        self.assertEqual((fault["kind"], fault["line"], fault["tasks"], fault["task_counts"]),
                         ("deadlock", 3, 5, [5, 6, 1024]))
        self.assertIn("0 --> 4 --> 3 --> 2 --> 1 --> 0", fault["message"])
        self.assertEqual([(note["line"], note["message"]) for note in fault["notes"]],
                         [(3, f"task {t} waits in a receive of 8 bytes from task {(t - 1) % 5}")
                          for t in (0, 4, 3, 2, 1)])
        self.assertIn("asynchronously", fault["fix"])

    def test_tasks_in_the_same_situation_are_folded(self):
        fault, = self.check("All tasks t send a message to task (t+1) mod num_tasks.", "-n", 100000, status=1)
        self.assertEqual(sorted(note["message"] for note in fault["notes"]),
                         ["each task t of 1-99999 waits in a receive of 0 bytes from task t-1",
                          "task 0 waits in a receive of 0 bytes from task 99999"])

    def test_more_pending_than_a_run_can_have_is_a_fault(self):
        source = self.write("p.ncptl", "Task 0 asynchronously sends 17M messages to task 1.")
        self.assertIn("would be pending", self.parlance("check", source, "-n2", status=1).stderr)

    def test_every_command_that_plans_warns_once_of_a_doubtful_cell(self):
        self.write("sizes.txt", "8x\n")
        source = self.write("p.ncptl", 'Task 0 sends a static_file_data("sizes.txt") byte message to task 1.')
        for words in (["check"], ["draw", "-o", "p.svg"], ["stats", "-n2"], ["sim", "--explain"],
                      ["trace", "--format", "goal", "-o", "p.goal"]):
            with self.subTest(words[0]):
                self.assertEqual(self.parlance(words[0], source, *words[1:]).stderr.count("8x"), 1)

    def test_each_kind_of_fault(self):
        for source, expected in (
                ("Task 0 receives a message from task 1.", ["abandoned-wait"]),
                ("If my task > 0 then all tasks synchronize.", ["abandoned-wait"]),
                ("Task 0 sends a message to unsuspecting task 1.", ["never-received"]),
                ("If my task = 0 then task 0 multicasts a message to task 1.", ["never-received"]),
                ("Task 0 asynchronously sends a message to task 1 then task 1 awaits completion.", ["never-awaited"]),
                (EXCHANGE, ["never-awaited", "never-received"]),
                ("Task 0 sends a 4 byte message to unsuspecting task 1 then\n"
                 "task 1 receives an 8 byte message from task 0.", ["size-mismatch"]),
                ("If my task = 0 then all tasks synchronize otherwise all tasks reduce an integer.",
                 ["collective-mismatch"]),
                ("Task 0 sends a 1/(num_tasks-5) byte message to task 1.", ["planning-error"]),
                ("Task 0 stores its counters then for 9 repetitions task 0 restores its counters.", ["run-error"])):
            with self.subTest(source):
                self.assertEqual(self.kinds(source), expected)

    def test_reliance_on_buffering_gives_3(self):
        result = self.parlance("check", AWKWARD / "eager_deadlock.ncptl", status=3)
        self.assert_mentions(result.stderr, "eager_deadlock.ncptl:3:", "only if sends are buffered", "0 --> 1 --> 0")
        for source in ("Task 0 asynchronously sends a message to unsuspecting task 1 then task 0 awaits completion "
                       "then all tasks synchronize then task 1 receives a message from task 0.",
                       "Task 1 receives a message from task 0 then task 0 multicasts a message to task 1 then "
                       "task 0 sends a message to unsuspecting task 1."):
            self.assertEqual(self.kinds(source, status=3), ["relies-on-buffering"])

    def test_a_fault_outweighs_reliance_on_buffering(self):
        source = """Tasks t such that t < 2 send a message to unsuspecting task 1-t then
            tasks t such that t < 2 receive a message from task 1-t then task 4 receives a message from task 0."""
        self.assertEqual(self.kinds(source), ["relies-on-buffering", "abandoned-wait"])

    def test_counts_that_an_assertion_refuses_are_skipped_and_listed(self):
        source = 'Assert that "even" with num_tasks is even. All tasks synchronize.'
        self.assertEqual(self.check(source, status=0), [])
        self.assertEqual((self.last["checked"], self.last["skipped"][0]["task_counts"]), ([2, 4, 6, 8], [3, 5, 7]))
        self.assertIn("Skipped task counts 3, 5, 7", self.parlance("check", "p.ncptl").stdout)
        self.check(source, "-n", "3,5", status=1)

    def test_identical_iterations_are_not_all_done(self):
        sound = f"""For 1E15 repetitions plus 1E15 warmup repetitions {{
            for each i in {{1, ..., 1E15}} {{ {EXCHANGE} then all tasks await completion }} then
            task 0 sends 1E15 messages to task 1 then task 0 multicasts 1E15 messages to all other tasks }}"""
        pipelined = f"""{EXCHANGE} then for 1E15 repetitions {{ all tasks await completion then {EXCHANGE} }} then
            all tasks await completion."""
        for source in (sound, pipelined):
            self.assertEqual(self.kinds(source, status=0), [])

    def test_a_loop_that_leaves_something_behind_is_done_in_full(self):
        source = """For 1000 repetitions task 0 asynchronously sends a message to unsuspecting task 1 then
            for 999 repetitions task 1 receives a message from task 0 then task 0 awaits completion."""
        self.assertIn("sent 1 message that", self.check(source, status=1)[-1]["message"])
        self.assertEqual(self.kinds(source.replace("999", "1000"), status=0), [])

    def test_a_statement_that_never_selects_a_task_draws_a_warning(self):
        found = self.check("Task 7 synchronizes then\ntask 0 sends a message to task num_tasks.", status=0)
        self.assertEqual([(entry["kind"], entry["line"]) for entry in found], [("selects-nobody", 2)])

    def test_the_programs_options_count(self):
        source = 'n is "Peer" and comes from "--peer" or "-p" with default 1. Task 0 sends a message to task n.'
        self.assertEqual(self.kinds(source, status=0), [])
        self.assertEqual(self.kinds(source, "--", "--peer=0"), ["deadlock"])

    def test_bad_task_counts_are_a_wrong_command_line(self):
        for counts in ("0", "-4", "8-2", "2,,3", "x", "2-1T", "1-1M"):
            with self.subTest(counts):
                self.parlance("check", "latency", f"--tasks={counts}", status=2)


if __name__ == "__main__":
    unittest.main()

"""`ncptl --backend=interpret` and `parlance sim`: options, the event dump, logs, limits and interruption."""

import os
import pty
import signal
import subprocess
import unittest

from awkward_test import PRINTS, REFUSED, sample
from harness import NCPTL, SystemTest, values

ENDLESS = 'Task 0 outputs "started" and 1 then task 0 logs 7 as "Early" then\n' \
          "for 1E15 repetitions task 0 sends a message to task 1."


class Interpreting(SystemTest):
    def interpret(self, source, *words, driver=(), **how):
        return self.ncptl("-b", "interpret", *driver, self.write("p.ncptl", source), *words, **how)


class Events(Interpreting):
    def test_the_dump_gives_each_processors_times(self):
        source = """Task 1 computes for 1 day then task 1 sends a message to task 0 then all tasks synchronize then
                    task 0 logs elapsed_usecs as "Ticks"."""
        self.interpret(source, "--tasks=2", driver=["--output=events.txt"])
        expected = [(0, "NEWSTMT", 0, 0), (0, "RECEIVE", 0, 2), (0, "SYNC", 2, 3), (0, "LOG", 4, 4),
                    (1, "NEWSTMT", 0, 0), (1, "COMPUTE", 0, 0), (1, "SEND", 1, 1), (1, "SYNC", 2, 3)]
        self.assertEqual(self.read("events.txt").splitlines(),
                         ["Task %d posted a %s at time %d and completed it at time %d" % row for row in expected])
        self.assertEqual(self.rows("events-0.log"), ['"Ticks"', '"(all data)"', "4"])

    def test_every_kind_of_statement_has_its_event(self):
        source = """Task 1 is assigned to processor 0 then task 1 stores its counters then
            for 1 repetition plus 1 warmup repetition {task 1 outputs "x" then task 1 computes aggregates then
              task 1 sleeps for 1 day} then task 1 restores its counters then task 1 resets its counters then
            task 1 touches a 8 byte memory region then task 1 touches all message buffers then
            task 1 awaits completion then task 1 backend executes "" then
            task 1 multicasts 2 messages to all other tasks then task 1 reduces an integer to task 0."""
        self.interpret(source, "--tasks=2", driver=["-o", "e"])
        kinds = [line.split()[4] for line in self.read("e").splitlines() if line.startswith("Task 0")]
        self.assertEqual(kinds, "NEWSTMT PROCSTMT STORE SLEEP OUTPUT AGGREGATE SLEEP RESTORE RESET TOUCH WAIT_ALL "
                                "BACKEND MCAST MCAST REDUCE".split())

    def test_a_deadlock_keeps_the_dump_the_output_and_the_rows(self):
        source = """All tasks t log t as "Before" then task 0 outputs "so far" then
                    all tasks t send a message to task 1-t then all tasks output "never"."""
        result = self.interpret(source, "-T", "2", driver=["-o", "e"], status=1)
        self.assertEqual(result.stdout, "so far\n")
        self.assert_mentions(result.stderr, "p.ncptl:2:", "deadlock", "0 --> 1 --> 0")
        self.assertEqual(self.read("e").splitlines()[-1], "Task 1 posted a RECEIVE at time 1 but never completed it")
        self.assertEqual(self.rows("e-1.log")[-1], "1")
        self.assertIn("Program aborted", self.read("e-1.log"))

    def test_an_early_deadlock_ends_a_long_run(self):
        source = """Tasks t such that t < 2 send a message to task 1-t then
                    for each i in {1, ..., 2E6} tasks {0, 2} compute for i microseconds."""
        self.assertIn("0 --> 1 --> 0", self.interpret(source, "--tasks=3", status=1).stderr)

    def test_a_plan_in_pieces_gives_the_totals_of_a_whole_one(self):
        source = """Task 2 receives a message from task 0 then
            for 3 repetitions plus 1 warmup repetition for each i in {1, ..., 50000}
              for 2 repetitions task 0 sends a (i mod 10) byte message to task 1 then
            task 0 sends a message to unsuspecting task 2 then
            tasks {1, 2} output msgs_received and " " and bytes_received."""
        self.assertEqual(sorted(self.interpret(source, "--tasks=3").stdout.splitlines()), ["1 0", "300000 1350000"])

    def test_many_channels_and_a_sender_far_ahead_keep_their_order(self):
        source = """For each i in {1, ..., 600} all tasks t send a t+i byte message to unsuspecting task 0 then
            all tasks synchronize then
            for each s in {99, ..., 0} for each i in {1, ..., 600} task 0 receives a s+i byte message from task s then
            task 0 outputs msgs_received."""
        self.assertEqual(self.interpret(source, "--tasks=100").stdout, "60000\n")


class Options(Interpreting):
    LATENCIES = """For each b in {1, ..., num_tasks-1} {
        task 0 resets its counters then task 0 sends a message to task b then task b sends a message to task 0 then
        task 0 outputs (elapsed_usecs-1)/2 }"""

    def test_hierarchies(self):
        # With no latency, a round trip still takes the tick of its first send.
        for hierarchy, expected in (("6", [1] * 5 + [2] * 18), ("2:0, 3:7", [0.5] + [7] * 4 + [8] * 18),
                                    ("3,2:4,...", [1] * 2 + [5] * 3 + [9] * 6 + [13] * 12), ("tasks:5,2", [5] * 23)):
            with self.subTest(hierarchy):
                result = self.interpret(self.LATENCIES, "--tasks", "24", f"--hierarchy={hierarchy}")
                self.assertEqual(list(map(float, result.stdout.split())), expected)

    def test_bad_values_are_named(self):
        for word in ("--hierarchy=0", "--hierarchy=...", "--hierarchy=1,...", "--hierarchy=2,...,2", "--hierarchy=2:x",
                     "--hierarchy=", "--hierarchy=2:-1", "--mcastsync=2", "--quiet", "--tasks=0", "--tasks=-3",
                     "--tasks=1T"):
            with self.subTest(word):
                message = self.interpret("Task 0 outputs 1.", "--tasks=4", word, status=1).stderr
                self.assertIn("from 1 to 67108864" if "tasks" in word else word.split("=")[0], message)

    def test_help_lists_the_programs_options_too(self):
        source = 'n is "How many" and comes from "--many" or "-m" with default 3. Task 0 outputs n.'
        self.assert_mentions(self.interpret(source, "--tasks=2", "--help").stdout, "--many", "--hierarchy", "--logfile")
        self.assertIn("--kill-reps", self.ncptl("-b", "interpret", "-H").stdout)
        self.assertIn("--tasks", self.interpret(source.replace("--many", "--tasks"), status=1).stderr)

    def test_a_seed_repeats_a_run(self):
        source = "Let r be a random task while task r outputs r and random_uniform(0, 1) and random_poisson(50)."
        first, again, other = (self.interpret(source, "--tasks=99", f"--seed={seed}").stdout for seed in (5, 5, 6))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_a_planning_error_comes_before_any_output(self):
        result = self.interpret('Task 0 outputs "early".\nAssert that "100% %s" with 1 = 2.', status=1)
        self.assertEqual(result.stdout, "")
        self.assert_mentions(result.stderr, "p.ncptl:2:1: error: Assertion failure: 100% %s")

    def test_timed_loops_have_the_planning_errors_of_real_ones(self):
        for source in ("For 1 second for 1 second task 0 computes for 1 second.",
                       "For 1 second task 0 asynchronously sends a message to task 1 then all tasks await completion."):
            self.assertIn("timed loop", self.interpret(source, "--tasks=2", status=1).stderr)

    def test_embedded_code_draws_one_warning(self):
        result = self.interpret('For 3 repetitions all tasks backend execute "abort();".', "--tasks=2")
        self.assertEqual(result.stderr.count("embedded code"), 1)

    def test_awkward_samples(self):
        for name, expected in (PRINTS | {"message_over_2gib": "tally: 2148532224\n"}).items():
            with self.subTest(name):
                self.assertEqual(self.ncptl("-b", "interpret", sample(name), "--tasks=2").stdout, expected)
        for name, (line, *cause) in REFUSED.items():
            with self.subTest(name):
                message = self.ncptl("-b", "interpret", sample(name), "--tasks=2", status=1).stderr
                self.assert_mentions(message, f"{name}.ncptl:{line}:", *cause)


class Limits(Interpreting):
    def test_many_logs_are_written_only_on_request(self):
        self.assertIn("NCPTL_LOG_ONLY", self.interpret('All tasks log 1 as "x".', "--tasks=5000", status=1).stderr)
        self.assertEqual(self.files(), ["p.ncptl"])
        self.interpret('All tasks t log t as "x".', "--tasks=5000", env={"NCPTL_LOG_ONLY": "7,4999-6000"})
        self.assertEqual(self.files(), ["p-4999.log", "p-7.log", "p.ncptl"])
        self.assertEqual(self.rows("p-4999.log")[-1], "4999")

    def test_in_a_large_run_only_those_that_log_get_a_file(self):
        self.assertIn("NCPTL_LOG_ONLY", self.interpret('Task 9 logs 1 as "x".', "--tasks=5000").stderr)
        self.assertEqual(self.files(), ["p-0.log", "p-9.log", "p.ncptl"])

    def test_logs_on_standard_output_do_not_mix(self):
        text = self.interpret('All tasks t log t+5 as "x".', "--tasks=2", "--logfile=-").stdout
        marks = [line for line in text.splitlines() if line.startswith(("# Rank", "5", "6", "# Program exited"))]
        self.assertEqual([mark[:6] for mark in marks], ["# Rank", "5", "# Prog", "# Rank", "6", "# Prog"])

    def test_unwritable_places_are_named_before_the_run(self):
        source = 'Task 1 outputs "ran" then task 1 logs 1 as "x".'
        for driver, words in (([], ["--logfile=absent/%p"]), (["-o", "absent/e"], ["--logfile="])):
            result = self.interpret(source, "--tasks=2", *words, driver=driver, status=1)
            self.assertIn("absent/", result.stderr)
            self.assertEqual(result.stdout, "")

    def test_what_would_not_fit_is_refused(self):
        source = "All tasks t asynchronously send a t byte message to all other tasks then all tasks await completion."
        message = self.interpret(source, "--tasks=1M", status=1).stderr
        self.assert_mentions(message, "memory", "1048576 tasks", "available")

    def test_ctrl_c_says_how_far_it_got_and_keeps_the_rows(self):
        process = self.start(NCPTL, "-b", "interpret", self.write("p.ncptl", ENDLESS), "--tasks=2")
        self.assertEqual(process.stdout.readline(), "started1\n")
        process.send_signal(signal.SIGINT)
        self.assertRegex(self.finish(process, 130).stderr, r"interrupted at line \d, .*% of the way .* \d+ messages")
        self.assertEqual(self.rows("p-0.log")[-1], "7")
        self.assertIn("Received signal 2", self.read("p-1.log"))

    def test_a_terminal_gets_a_progress_bar(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([NCPTL, "-b", "interpret", self.write("p.ncptl", ENDLESS), "--tasks=2"], cwd=self.folder,
                              env=self.environment, stdout=subprocess.DEVNULL, stderr=terminal) as process:
            os.close(terminal)
            shown = os.read(screen, 1000).decode()
            process.terminate()
        self.assertRegex(shown, r"simulating \[ +\] +0% \d+ s")


class Sim(SystemTest):
    CHAIN = """size is "Bytes" and comes from "--bytes" or "-b" with default 8.
        All tasks t send a size byte message to task t+1 then all tasks t log the mean of elapsed_usecs as "At" then
        task 0 outputs "two\\nlines"."""

    def sim(self, source, *words, **how):
        return self.parlance("sim", self.write("p.ncptl", source), "--model=logical", *words, **how)

    def test_the_document(self):
        result = self.sim(self.CHAIN, "-n", 3, "--json", "--per-task", "--", "--bytes=1T")
        document = self.document(result, "simulation")
        self.assertEqual([document[key] for key in ("tasks", "messages", "bytes", "time_us", "mean_finish_us")],
                         [3, 2, 2 << 40, 2, 2])
        self.assertEqual(document["finish_us"], [2, 2, 2])
        self.assertEqual(document["outputs"], ["two", "lines"])
        self.assertEqual([(table["processor"], table["columns"][0]["values"]) for table in document["tables"]],
                         [(0, [1]), (1, [2]), (2, [2])])
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_text_says_what_it_leaves_out_and_logs_say_that_they_are_simulated(self):
        self.assert_mentions(self.sim(self.CHAIN, "-n", 10, "--log-dir=logs").stdout, "two\nlines\n", "Processor 7",
                             "2 more processors", "Messages:    9", "ticks", "Logs: logs")
        self.assertIn("ticks", self.entries("logs/p-9.log")["Simulated"])

    def test_a_fault_gives_no_times(self):
        source = 'Task 0 logs 1 as "x" then task 0 receives a message from task 1.'
        document = self.document(self.sim(source, "--json", status=1), "simulation")
        self.assertIn("abandoned wait", document["error"])
        self.assertNotIn("time_us", document)
        self.assertEqual(values(document), {"x": [1]})

    def test_a_run_error_names_its_line(self):
        result = self.sim('For each i in {1, 2} {\ntask 1 logs the i as "x" }', status=1)
        self.assert_mentions(result.stderr, "p.ncptl:2:1: error:", "task 1")

    def test_the_seed_is_1_unless_told_otherwise(self):
        source = "Task 0 outputs random_uniform(0, 1)."
        plain, one, two = (self.sim(source, *words).stdout for words in ([], ["--", "--seed=1"], ["--seed=2"]))
        self.assertEqual(plain, one)
        self.assertNotEqual(plain, two)

    def test_statuses(self):
        self.assertIn("from 1 to", self.sim("", "-n", 0, status=2).stderr)
        self.sim("", "--", "--unknown", status=1)


if __name__ == "__main__":
    unittest.main()

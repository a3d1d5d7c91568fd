"""Runs that end badly say who failed and where, keep what was measured, and leave nothing behind."""

import os
import re
import signal
import unittest

from harness import HOST, PARLANCE, OnMpi, OnSockets, SystemTest, values
from processes import descendants

ROWS = 'For each i in {1, 2, 3} { all tasks log i as "Done" then all tasks compute aggregates } then\n'
ROWS_IN_LOG = ['"Done"', '"(all data)"', "1", "2", "3"]

# Each task leaves its process id in a file, and then waits for ever in its own way.
STUCK = ROWS + r"""all tasks backend execute
  "char name[32]; sprintf(name, \"pid-%d\", physrank); FILE *file = fopen(name, \"w\");"
  and "fprintf(file, \"%d\\n\", getpid()); fclose(file);" then
task 0 receives a 8 byte message from task 1 then
task 1 sleeps for 1 day."""


class Faults:
    def start_stuck(self):
        """Returns `parlance run` and its tasks' process ids."""
        for task in range(2):
            self.write(f"pid-{task}", "")
        process = self.start(PARLANCE, "run", self.write("p.ncptl", STUCK), "--log-dir=logs",
                             f"--backend={self.backend}")
        self.wait_until(lambda: process.poll() is not None or all(self.read(f"pid-{task}") for task in range(2)))
        return process, [int(self.read(f"pid-{task}")) for task in range(2)]

    def assert_rows_kept(self):
        for task in range(2):
            self.assertEqual(self.rows(f"logs/p-{task}.log"), ROWS_IN_LOG)
            self.assertNotIn("Program exited normally", self.read(f"logs/p-{task}.log"))

    def assert_nothing_left(self):
        self.wait_until(lambda: not descendants())
        self.assertEqual([*self.cache.glob(".parlance-*"), *self.temporary.glob("parlance-*")], [])

    def test_a_run_error(self):
        source = ROWS + 'all tasks synchronize then task 1 logs 4 as "Raw" then\ntask 1 restores its counters then ' \
                        "task 0 receives a message from task 1."
        result = self.run_source(source, "--json", status=1)
        self.assert_mentions(result.stderr, "p.ncptl:3:1: error: ", f"task 1 on {HOST} failed first")
        self.assertNotRegex(result.stderr, "task 0 on|MPI_ABORT")
        document = self.document(result)
        self.assertEqual(values(document), {"Done": [1, 2, 3], "Raw": [4]})
        self.assertEqual(document["logs"][1]["ending"], "aborted")
        self.assertIn("task 1", document["error"])
        self.assertEqual(self.rows("logs/p-0.log"), ROWS_IN_LOG)
        self.assert_nothing_left()

        self.build(source)
        self.assert_mentions(self.launch(2, "./p", status=1).stderr, "p.ncptl:3:1: error: ", f"task 1 on {HOST} failed")

    def test_a_planning_error_on_one_task_runs_nothing(self):
        result = self.run_source('All tasks output "ran" then all tasks log 1 as "x".\n'
                                 "All tasks t sleep for 1-t microseconds.", "-n", 4, status=1)
        self.assertEqual((result.stdout, result.stderr.count("p.ncptl:2:1: error: ")), ("", 1))
        self.assertIn(f"task 2 on {HOST}", result.stderr)

    def test_a_signal_to_one_task(self):
        process, tasks = self.start_stuck()
        os.kill(tasks[1], signal.SIGUSR1)
        self.assert_mentions(self.finish(process, 1).stderr, f"task 1 on {HOST} failed first", "signal 10")
        self.assert_rows_kept()
        self.assert_nothing_left()

    def test_sigkill(self):
        process, tasks = self.start_stuck()
        os.kill(tasks[1], signal.SIGKILL)
        result = self.finish(process, 1)
        self.assertRegex(result.stderr, self.report_of_kill)
        self.assertIn("Logs of the unfinished run", result.stdout)
        self.assert_rows_kept()
        self.assert_nothing_left()

    def test_interrupting_parlance_run(self):
        # A terminal signals the whole group, and a batch system or `timeout` often only the command.
        for send, number in ((os.killpg, signal.SIGINT), (os.kill, signal.SIGINT), (os.kill, signal.SIGTERM),
                             (os.killpg, signal.SIGHUP)):
            with self.subTest(send=send.__name__, signal=number.name):
                process, _ = self.start_stuck()
                send(process.pid, number)
                self.assertIn("interrupted", self.finish(process, 128 + number).stderr)
                self.assert_nothing_left()
                self.assert_rows_kept()

    def test_killing_parlance_run_ends_its_tasks(self):
        process, _ = self.start_stuck()
        process.kill()
        self.finish(process, -signal.SIGKILL)
        self.wait_until(lambda: not descendants())
        self.assert_rows_kept()

    def test_a_timeout_says_where_each_task_is(self):
        result = self.run_source(ROWS + """task 0 receives a 8 byte message from task 1 then
            task 1 asynchronously receives a 16 byte message from task 3 then
            task 1 awaits completion then
            tasks {0, 2} synchronize then
            task 3 sleeps for 1 day.""", "-n", 4, "--timeout=4", status=1)
        self.assertEqual(sorted(re.findall(rf"task (\d) on {HOST} is at p.ncptl:(\d):\d+, in (.*)", result.stderr)), [
            ("0", "2", "a receive of 8 bytes from task 1"),
            ("1", "4", "an await of an asynchronous receive of 16 bytes from task 3"),
            ("2", "5", "a synchronization of tasks 0, 2"),
            ("3", "6", "a sleep")])
        self.assert_rows_kept()
        self.assert_nothing_left()

    def test_a_program_keeps_its_own_timeout_option(self):
        self.build('t is "Mine" and comes from "--timeout" or "-t" with default 1.\n'
                   "Task 0 outputs t then\ntasks me such that me >= 0 receive a message from task 1-me.")
        result = self.launch(2, "./p", "--timeout=77", status=1, env={"PARLANCE_TIMEOUT": "3"})
        self.assertEqual(result.stdout, "77\n")
        self.assert_mentions(result.stderr, *(f"timeout after 3 s: task {task} on {HOST} is at p.ncptl:3:1, in a "
                                              f"receive of 0 bytes from task {1 - task}" for task in range(2)))

    def test_sizes_that_differ(self):
        source = """sent is "" and comes from "--sent" or "-s" with default 8.
            posted is "" and comes from "--posted" or "-p" with default 0.
            Task 0 sends a sent byte message to unsuspecting task 1 then
            if posted = 0 then task 1 receives a 8 byte message from task 0 otherwise {
              task 1 asynchronously receives a 8 byte message from task 0 then task 1 awaits completion
            } then task 1 outputs bytes_received."""
        for options in (["-s4"], ["-s9"], ["-s1M"], ["-s64M"], ["-s4", "-p1"], ["-s9", "-p1"], ["-s64M", "-p1"]):
            with self.subTest(options):
                result = self.run_source(source, "--", *options, status=1)
                self.assertEqual(result.stdout, "")
                self.assertRegex(result.stderr, rf"p.ncptl:{3 + len(options)}:\d+: error: message sizes differ")

    def test_embedded_code_that_crashes(self):
        source = ('The backend declares "int deep(int n) { volatile char a[999]; a[0] = n; return deep(n+1) + a[0]; }".'
                  'how is "" and comes from "--how" or "-w" with default 0.' + ROWS + "all tasks synchronize then\n"
                  'task 1 backend executes "switch (var_how) { case 0: *(volatile int *)8 = 1; case 1: abort();'
                  ' case 2: exit(deep(0)); case 3: ncptl_fatal(\\"gave up after %d\\", 7); case 4: exit(0); }" then '
                  "all tasks synchronize.")
        for how, cause in enumerate(["Segmentation fault", "Aborted", "Segmentation fault", "gave up after 7", "exit"]):
            with self.subTest(how):
                result = self.run_source(source, "--", f"--how={how}", status=1)
                self.assert_mentions(result.stderr, "p.ncptl:3:1", f"task 1 on {HOST} failed first", cause)
                self.assert_rows_kept()

    def test_embedded_code_that_does_not_compile(self):
        result = self.run_source('Task 0 logs 1 as "x" then\ntask 0 backend executes "nonsense;".', status=1)
        self.assertRegex(result.stderr, r"p.ncptl:2:\d+: error: .*nonsense")

    def test_more_memory_than_there_is(self):
        result = self.run_source("Task 0 sends a 1M gigabyte message to task 1.", status=1)
        self.assertIn("p.ncptl:1:1: error: not enough memory", result.stderr)


class OneTask(SystemTest):
    def test_exit_keeps_its_status_and_the_unfinished_table_and_a_child_may_exit(self):
        self.build('The backend declares "#include <sys/wait.h>".'
                   'Task 0 backend executes "if (fork() == 0) exit(0); wait(NULL);" then task 0 logs 4 as "Raw" then\n'
                   'task 0 backend executes "exit(5);".', backend="c_seq")
        self.assertEqual(re.findall(r"p.ncptl:(\d):\d+: error: exit", self.call("./p", status=5).stderr), ["2"])
        self.assertEqual(self.rows("p-0.log")[2:], ["4"])

    def test_no_trap_leaves_a_signal_alone(self):
        self.build('The backend declares "#include <signal.h>". Task 0 backend executes "raise(SIGUSR2);" then '
                   "task 0 sleeps for 1 day.", backend="c_seq")
        self.assertIn("--no-trap=12", self.call("./p", status=-signal.SIGUSR2).stderr)
        self.assertEqual(self.call("./p", "--no-trap=10-11,USR2", status=-signal.SIGUSR2).stderr, "")


class FaultsOnMpi(Faults, OnMpi):
    report_of_kill = r"(rank|task) 1 .*Killed"

    def test_a_launcher_that_hangs_after_a_failure_is_ended(self):
        self.write("hangs", 'mpirun "$@"\nexec sleep 1000\n')
        result = self.run_source("Task 1 outputs 1 mod bytes_sent.", "--launcher=sh hangs", status=1)
        self.assertIn(f"task 1 on {HOST} failed first", result.stderr)
        self.assert_nothing_left()


class FaultsOnSockets(Faults, OnSockets):
    report_of_kill = f"(?s)lost task 1 on {HOST}.*task 1 on {HOST} was killed by signal 9"


if __name__ == "__main__":
    unittest.main()

"""A socket job that loses a process ends, says what it lost, keeps its rows and leaves nothing. Damage is noticed."""

import itertools
import os
import random
import signal
import unittest
from functools import partial

from harness import HOST, PARLANCE
from relay import Relay, flipped, with_headers, without_headers
from sockets_harness import LEAVE_TRACES, LOOPBACK_HOSTS, SocketsTest, free_ports
from processes import descendants, status_of

TASKS = 5
# Each task waits for ever in its own way. Tasks 2 and 4 make no call that would notice a loss.
STUCK = 'fault is "" and comes from "--fault" or "-f" with default 0.\n' + LEAVE_TRACES + r"""
if fault > 0 then { all tasks synchronize then
  if fault = 1 then task 3 restores its counters otherwise task 3 backend executes "abort();" } then
task 2 sleeps for 1 day then
task 4 backend executes "for (;;) pause();" then
task 2 sends a 8 byte message to task 1 then
task 3 sends a 40 megabyte message to task 1 then
task 1 sends a 8 byte message to task 0."""
ANY_HOST = "|".join([HOST, *LOOPBACK_HOSTS])


class Losses(SocketsTest):
    def setUp(self):
        super().setUp()
        self.install(STUCK)

    def launches(self):
        return {"unix": [], "tcp": ["--transport=tcp"], "shm": ["--transport=shm"], "hosts": self.on_loopback_hosts()}

    def start_stuck(self, *words):
        """Returns the supervisor and its tasks' process ids."""
        self.forget_traces()
        job = self.start("./p", f"--tasks={TASKS}", *words)
        return job, self.task_ids(TASKS, job)

    def assert_ended_cleanly(self):
        self.assert_nothing_left()
        self.assert_rows_kept(TASKS)

    def test_a_silent_coordinator_is_named_before_a_task_that_ended(self):
        port = free_ports()
        tasks = [self.start("./p", f"--rank={rank}", f"--tasks={TASKS}", f"--coordinator=127.0.0.1:{port}",
                            env={"PARLANCE_SECRET": self.secret}) for rank in range(TASKS)]
        ids = self.task_ids(TASKS, *tasks)
        os.kill(ids[0], signal.SIGSTOP)
        try:
            # Until every thread has stopped, the coordinator may still answer.
            os.waitid(os.P_PID, ids[0], os.WSTOPPED)
            os.kill(ids[2], signal.SIGKILL)
            message = self.finish(tasks[1], 1).stderr
        finally:
            os.kill(ids[0], signal.SIGCONT)
        self.assertRegex(message, r"error: lost task 0 on [^;]* \(it does not answer\) and task [234] on ")
        for task in (tasks[0], *tasks[2:]):
            task.communicate(timeout=30)

    def test_a_killed_task(self):
        for name, words in self.launches().items():
            for victim in (0, 1, 4):
                with self.subTest(name, victim=victim):
                    job, tasks = self.start_stuck(*words)
                    os.kill(tasks[victim], signal.SIGKILL)
                    errors = self.finish(job, 1).stderr
                    self.assertRegex(errors, f"task {victim} on ({ANY_HOST})")
                    self.assertNotRegex(errors, f"lost task [^{victim}]")
                    self.assert_ended_cleanly()
                    for task in set(range(TASKS)) - {victim}:
                        self.assertIn(f"lost task {victim} on ", self.read(f"p-{task}.log"), f"task {task}")

    def test_a_killed_task_with_no_supervisor(self):
        for victim in (0, 2, 3):
            with self.subTest(victim=victim):
                self.forget_traces()
                port = free_ports()
                tasks = [self.by_hand(rank, TASKS, port) for rank in range(TASKS)]
                self.task_ids(TASKS, *tasks)
                tasks[victim].kill()
                self.finish(tasks.pop(victim), -signal.SIGKILL)
                for task in tasks:
                    self.assertRegex(self.finish(task, 1).stderr, rf"error: lost task {victim} on {HOST} .*p.ncptl:\d+")
                self.assert_ended_cleanly()

    def test_a_killed_supervisor(self):
        for name, words in self.launches().items():
            with self.subTest(name):
                job, _ = self.start_stuck(*words)
                job.kill()
                self.finish(job, -signal.SIGKILL)
                self.assert_ended_cleanly()

    def test_a_killed_supervisor_on_another_host(self):
        job, tasks = self.start_stuck(*self.on_loopback_hosts())
        os.kill(status_of(tasks[-1]).parent, signal.SIGKILL)
        self.assertRegex(self.finish(job, 1).stderr, f"error: .*({ANY_HOST})")
        self.assert_ended_cleanly()

    def test_a_killed_remote_shell(self):
        for host in LOOPBACK_HOSTS[:2]:
            with self.subTest(host):
                job, _ = self.start_stuck(*self.on_loopback_hosts())
                [shell] = [pid for pid, call in self.remote_shells().items() if call[0] == host]
                os.kill(shell, signal.SIGKILL)
                self.assertRegex(self.finish(job, 1).stderr, f"error: .*{host}")
                self.assert_ended_cleanly()

    def test_a_run_error_and_a_crash(self):
        for name, words in self.launches().items():
            for fault, cause in ((1, "p.ncptl:7:21: error: "), (2, "Aborted")):
                with self.subTest(name, fault=fault):
                    self.forget_traces()
                    errors = self.call("./p", f"--tasks={TASKS}", f"--fault={fault}", *words, status=1).stderr
                    self.assert_mentions(errors, cause, f"task 3 on {HOST}")
                    self.assertNotRegex(errors, "lost task [^3]")
                    self.assert_ended_cleanly()

    def test_an_interruption(self):
        # A terminal signals the whole group, and a batch system or `timeout` often only the command.
        for name, words in self.launches().items():
            for send, number in ((os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)):
                with self.subTest(name, signal=number.name):
                    job, _ = self.start_stuck(*words)
                    send(job.pid, number)
                    self.finish(job, None)
                    self.assert_ended_cleanly()

    def test_a_failing_job_signals_nobody_else_in_its_process_group(self):
        shell = self.start("sh", "-c", f"sleep 1000 >&- 2>&- & echo $!; ./p --tasks={TASKS} --fault=2")
        bystander = int(self.finish(shell, 1).stdout)
        self.assertEqual(descendants(), {bystander: "sleep"})

    def test_parlance_run_reports_a_killed_task(self):
        job = self.start(PARLANCE, "run", self.write("p.ncptl", STUCK), "-n", TASKS, "--log-dir=.")
        os.kill(self.task_ids(TASKS, job)[2], signal.SIGKILL)
        self.assertIn(f"task 2 on {HOST}", self.finish(job, 1).stderr)
        self.assert_ended_cleanly()


class Damage(SocketsTest):
    """Task 2 reaches task 1 through a relay."""

    def setUp(self):
        super().setUp()
        self.install("""size is "" and comes from "--size" or "-s" with default 1000.
            many is "" and comes from "--many" or "-m" with default 1.
            For many repetitions {
              all tasks reset their counters then
              task 2 sends a size byte message with verification to task 1 then task 1 outputs bit_errors
            } then task 1 sends a message to task 2.""")

    def relayed(self, damage, *words, status=0):
        port = free_ports(3)
        with Relay(port + 1, damage) as relay:
            tasks = [self.by_hand(rank, 3, port, f"--port={port}", "--timeout=60", *words,
                                  *[f"--address=127.0.0.1:{relay.port}"] * (rank == 1)) for rank in range(3)]
            return [self.finish(task, status) for task in tasks]

    def test_k_flipped_bits_are_k_bit_errors(self):
        counts = [0, 1, 7, 0, 24]
        # The largest is too large to be sent before its receive is posted.
        for size, headers in itertools.product((3, 12, 1000, 33 * 2**20), ("always", "needed")):
            choose, remaining = random.Random(size), iter(counts)

            def flip(header, payload):
                # A message starts with three copies of its seed, and only one may be damaged.
                places = range(0 if size < 12 else 64, 8 * size)
                return header + flipped(payload, choose.sample(places, next(remaining)))

            with self.subTest(size=size, headers=headers):
                damage = partial(with_headers, flip) if headers == "always" else partial(without_headers, flip, size)
                results = self.relayed(damage, f"--size={size}", f"--many={len(counts)}", f"--headers={headers}")
                self.assertEqual(results[1].stdout.split(), [str(count) for count in counts])

    def test_a_damaged_header_ends_the_run(self):
        for field, bit in {"size": 1, "large size": 44, "kind": 45, "check": 50, "tag": 64, "credit": 120}.items():
            with self.subTest(field):
                damage = partial(with_headers, lambda header, payload: flipped(header, [bit]) + payload)
                results = self.relayed(damage, "--headers=always", status=1)
                self.assertEqual(results[1].stdout, "")
                self.assertRegex(results[1].stderr, "error: .*(damaged|corrupt)")
                self.assertIn("task 2", results[1].stderr)


if __name__ == "__main__":
    unittest.main()

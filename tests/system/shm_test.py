"""What is particular to --transport shm. The contract and the losses are tested with those of the sockets."""

import os
import re
import signal
import unittest
from pathlib import Path

from sockets_harness import LEAVE_TRACES, SocketsTest, free_ports
from processes import open_files, status_of

PROGRAM = r"""stays is "" and comes from "--stays" or "-s" with default 0.
trips is "" and comes from "--trips" or "-r" with default 200.
For trips repetitions {
  all tasks t asynchronously send a 20000 byte message with verification to task (t+1) mod num_tasks then
  all tasks await completion then task 0 sends a 8 byte message to task 1 then task 1 sends a 8 byte message to task 0
} then task 0 outputs bytes_received and " " and bit_errors.
""" + LEAVE_TRACES + """
if stays > 0 then { task 1 sleeps for 1 day then task 1 sends a message to task 0 }."""
OUTPUT = f"{200 * 20008} 0\n"
SHARED_BYTES = "Bytes of shared memory for incoming messages"


class SharedMemory(SocketsTest):
    def setUp(self):
        super().setUp()
        self.install(PROGRAM)

    def test_the_log_names_it_and_it_is_not_the_default(self):
        for words, variables, name in (([], {}, "unix"), (["--transport=shm"], {}, "shm"),
                                       ([], {"PARLANCE_TRANSPORT": "shm"}, "shm")):
            self.assertEqual(self.call("./p", "--tasks=2", *words, env=variables).stdout, OUTPUT)
            self.assertEqual(self.entries("p-1.log")["Socket transport"].split()[0], name)

    def test_run_and_reproduce(self):
        self.parlance("run", "ring", "--transport=shm", "--log-dir=logs")
        self.parlance("reproduce", "logs", "--log-dir=again")
        self.assertEqual(self.entries("again/ring-0.log")["Socket transport"], "shm (rings in shared memory)")

    def test_memory_follows_the_peers_and_not_the_tasks(self):
        def shared_bytes(tasks):
            self.assertEqual(self.call("./p", f"--tasks={tasks}", "--transport=shm").stdout, OUTPUT)
            return int(self.entries("p-2.log")[SHARED_BYTES])

        cores = len(os.sched_getaffinity(0))
        self.assertEqual(shared_bytes(cores + 2), shared_bytes(cores + 22))

    def test_rings_outgrow_the_cache_unless_cores_or_the_size_of_files_are_short(self):
        cores = sorted(os.sched_getaffinity(0))
        if len(cores) < 2:
            self.skipTest("needs two cores")
        for words, kibibytes in (([], 2048), (["taskset", "-c", str(cores[0])], 256),
                                 (["prlimit", "--fsize=1000000"], 256)):
            self.call(*words, "./p", "--tasks=2", "--transport=shm")
            self.assertIn(int(self.entries("p-1.log")[SHARED_BYTES]) >> 10, range(kibibytes, kibibytes + 200))

    def test_the_memory_has_no_name_and_no_descriptor_stays_open(self):
        job = self.start("./p", "--tasks=2", "--transport=shm", "--stays=1")
        for pid in self.task_ids(2, job):
            shared = re.findall(r" rw-s \S+ \S+ \S+ +(.*)", Path(f"/proc/{pid}/maps").read_text())
            self.assertIn("/memfd:parlance-rings (deleted)", shared)
            self.assertEqual([name for name in shared if name.startswith("/dev/shm")], [])
            self.assertEqual([path for path in open_files(pid) if "memfd" in path], [])
        os.killpg(job.pid, signal.SIGKILL)
        self.finish(job, -signal.SIGKILL)
        self.assert_nothing_left()

    def test_a_task_that_is_asked_to_sleep_does(self):
        job = self.start("./p", "--tasks=2", "--transport=shm", "--wait=sleep", "--stays=1")
        pid = self.task_ids(2, job)[0]
        self.wait_until(lambda: status_of(pid).state == "S")
        job.kill()
        self.finish(job, -signal.SIGKILL)

    def test_tasks_may_differ_in_how_they_wait(self):
        port = free_ports()
        tasks = [self.by_hand(rank, 2, port, "--transport=shm", *words)
                 for rank, words in enumerate(([], ["--wait=sleep"]))]
        self.assertEqual([self.finish(task).stdout for task in tasks], [OUTPUT, ""])

    def test_tasks_may_not_differ_in_their_transport(self):
        port = free_ports()
        tasks = [self.by_hand(rank, 2, port, f"--transport={name}") for rank, name in enumerate(("shm", "unix"))]
        for task in tasks:
            self.assertIn("with another --transport", self.finish(task, 1).stderr)

    def test_several_hosts_are_refused_before_any_is_reached(self):
        errors = self.call("./p", "--transport=shm", *self.on_loopback_hosts(), status=1).stderr
        self.assertIn("--transport shm needs all tasks on one host", errors)
        self.assertEqual(self.remote_shells(), {})

    def test_one_task_that_cannot_have_the_memory_ends_the_job(self):
        port = free_ports()
        first = self.by_hand(0, 2, port, "--transport=shm")
        second = self.start("prlimit", "--fsize=100000", "./p", "--rank=1", "--tasks=2", "--transport=shm",
                            f"--coordinator=127.0.0.1:{port}", env={"PARLANCE_SECRET": self.secret})
        self.assertRegex(self.finish(second, 1).stderr, r"error: cannot get \d+ bytes of shared memory: .*ulimit -f")
        self.assertEqual(self.finish(first, 1).stdout, "")


if __name__ == "__main__":
    unittest.main()

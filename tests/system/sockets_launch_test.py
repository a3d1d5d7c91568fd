"""The ways to start a socket job, and whom it lets in."""

import base64
import contextlib
import os
import random
import socket
import struct
import unittest
from pathlib import Path

from harness import MPIRUN, PATIENCE_SECONDS
from relay import Relay
from sockets_harness import LEAVE_TRACES, LOOPBACK_HOSTS, SocketsTest, free_ports, needs_ipv6
from processes import command_lines_of_descendants, open_files

# The runtime is linked with this `listen`, which notes each address that it is given.
PROGRAM = r"""
The backend declares "
#include <netdb.h>
#include <sys/socket.h>
#include <sys/syscall.h>
int listen(int descriptor, int backlog) {
  struct sockaddr_storage address;
  socklen_t length = sizeof address;
  char host[128] = \"unix\";
  getsockname(descriptor, (struct sockaddr *)&address, &length);
  if (address.ss_family != AF_UNIX)
    getnameinfo((struct sockaddr *)&address, length, host, sizeof host, NULL, 0, NI_NUMERICHOST);
  FILE *file = fopen(\"listeners\", \"a\");
  fprintf(file, \"%s\\n\", host);
  fclose(file);
  return syscall(SYS_listen, descriptor, backlog);
}".
hold is "" and comes from "--hold" or "-x" with default 0.
dense is "" and comes from "--dense" or "-d" with default 0.
""" + LEAVE_TRACES + r"""
if dense = 0 then all tasks t asynchronously send a 100 byte message with verification to task (t+1) mod num_tasks
otherwise all tasks asynchronously send a 100 byte message with verification to all other tasks then
all tasks await completion then
if hold = 1 then all tasks backend execute "while (access(\"go\", F_OK) != 0) usleep(10000);" then
all tasks t output t and " of " and num_tasks and ": " and msgs_received and " " and bit_errors and
  the value of "PARLANCE_NOTE"."""

AWKWARD_TEXT = "it's \"so\" $(touch run) `touch run`; touch run & * \\n %s \u00e9"
GREETING_BYTES, PROOF_BYTES, ANSWER_BYTES = 16, 64, 32
ESTABLISHED, LISTENING = "01", "0A"


def ring(tasks, note=""):
    return [f"{task} of {tasks}: 1 0{note}" for task in range(tasks)]


def tcp_sockets(pid):
    """A process's IPv4 sockets, as (local address, remote address, state)."""
    held = open_files(pid)
    rows = [line.split() for line in Path(f"/proc/{pid}/net/tcp").read_text().splitlines()[1:]]
    return [tuple(row[1:4]) for row in rows if f"socket:[{row[9]}]" in held]


class LaunchTest(SocketsTest):
    def setUp(self):
        super().setUp()
        self.install(PROGRAM)

    def assert_ring(self, tasks, *results, note=""):
        self.assertCountEqual([line for result in results for line in result.stdout.splitlines()], ring(tasks, note))
        self.assertEqual([result.stderr for result in results], [""] * len(results))

    def assert_ring_ends(self, *processes):
        self.assert_ring(len(processes), *map(self.finish, processes))

    def assert_refused(self, result, pattern):
        self.assertRegex(result.stderr, f"error: .*({pattern})")
        self.assertEqual((result.stdout, list(self.folder.glob("pid-*"))), ("", []))

    def listeners(self):
        addresses = set(self.read("listeners").split())
        (self.folder / "listeners").unlink()
        return addresses


class OnOneHost(LaunchTest):
    def test_one_task_is_the_default(self):
        self.assert_ring(1, self.call("./p"))

    def test_tasks_use_unix_sockets_by_default(self):
        for words, env in ((["--tasks", 5], {}), (["-T5"], {"PARLANCE_TASKS": "2"}), ([], {"PARLANCE_TASKS": "5"})):
            with self.subTest(words=words, env=env):
                self.assert_ring(5, self.call("./p", *words, env=env))
                self.assertEqual(self.listeners(), {"unix"})
                self.assertEqual(self.entries("p-4.log")["Number of tasks to use"], "5")
                self.assertIn("unix", self.entries("p-4.log")["Socket transport"].lower())
                self.assert_nothing_left()

    def test_tcp_listens_on_loopback_only(self):
        self.assert_ring(3, self.call("./p", "--tasks=3", "--transport=tcp"))
        self.assertEqual(self.listeners(), {"127.0.0.1"})
        port = free_ports()
        self.assert_ring_ends(*[self.by_hand(rank, 3, port, "--transport=tcp") for rank in range(3)])
        self.assertEqual(self.listeners(), {"127.0.0.1"})

    @needs_ipv6
    def test_tcp6_listens_on_loopback_only(self):
        self.assert_ring(3, self.call("./p", "--tasks=3", "--transport=tcp6"))
        self.assertEqual(self.listeners(), {"::1"})
        port = free_ports()
        self.assert_ring_ends(*[self.by_hand(rank, 3, port, "--transport=tcp6", host="[::1]") for rank in range(3)])
        self.assertEqual(self.listeners(), {"::1"})

    def test_only_tasks_that_talk_are_connected_and_nobody_listens_during_the_run(self):
        tasks = 12
        job = self.start("./p", f"--tasks={tasks}", "--transport=tcp", "--hold=1")
        sockets = [(task, *row) for task, pid in enumerate(self.task_ids(tasks, job)) for row in tcp_sockets(pid)]
        self.assertNotIn(LISTENING, [state for *_, state in sockets + tcp_sockets(job.pid)])
        owners = {(local, remote): task for task, local, remote, state in sockets if state == ESTABLISHED}
        pairs = {tuple(sorted((task, owners[remote, local]))) for (local, remote), task in owners.items()}
        with_coordinator = {(0, task) for task in range(1, tasks)}
        self.assertEqual(pairs - with_coordinator, {(task, task + 1) for task in range(1, tasks - 1)})
        self.write("go", "")
        self.assert_ring(tasks, self.finish(job))

    def test_spinning_needs_a_core_for_each_task(self):
        one_core = ["taskset", "--cpu-list", min(os.sched_getaffinity(0))]
        self.assert_refused(self.call(*one_core, "./p", "--tasks=2", "--wait=spin", status=1), "core")
        self.assert_ring(2, self.call(*one_core, "./p", "--tasks=2"))
        self.assertRegex(self.entries("p-0.log")["Waiting policy"], "^sleep")

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "needs two cores")
    def test_the_waiting_policy_is_logged(self):
        for words, policy in (([], "spin"), (["--wait=spin"], "spin"), (["--wait=sleep"], "sleep")):
            self.assert_ring(2, self.call("./p", "--tasks=2", *words))
            self.assertRegex(self.entries("p-1.log")["Waiting policy"], f"^{policy}")

    def test_too_few_descriptors_is_found_before_starting(self):
        for dense in (0, 1):
            with self.subTest(dense=dense):
                result = self.call("prlimit", "--nofile=32:32", "./p", "--tasks=40", f"--dense={dense}", status=1)
                self.assert_refused(result, "descriptors|open files")
                self.assertEqual(result.stderr.count("error"), 1, result.stderr)
                self.assert_nothing_left()

    def test_a_low_soft_limit_on_descriptors_is_raised(self):
        result = self.call("prlimit", "--nofile=32:512", "./p", "--tasks=40", "--dense=1")
        self.assertCountEqual(result.stdout.splitlines(), [f"{task} of 40: 39 0" for task in range(40)])

    def test_a_closed_standard_output_is_not_taken_for_a_socket(self):
        result = self.call("sh", "-c", "exec ./p --tasks=3 <&- >&-", status=1)
        self.assertIn("error: cannot write to standard output", result.stderr)

    def test_bad_options(self):
        for words, named in ((["--tasks=0"], "tasks"), (["--tasks=-1"], "tasks"), (["--transport=udp"], "udp"),
                             (["--wait=nap"], "nap"), (["--tasks=2", "--transport=tcp", "--port=65535"], "port"),
                             (["--keep-alive=0"], "keep-alive"), (["--rank=1", "--tasks=2"], "coordinator"),
                             (["--rank=2", "--tasks=2", "--coordinator=127.0.0.1:1"], "rank"),
                             (["--rank=0", "--tasks=2", "--coordinator=127.0.0.1:http:"], "coordinator"),
                             (["--transport=unix", *self.on_loopback_hosts()], "[Uu]nix")):
            with self.subTest(words):
                self.assert_refused(self.call("./p", *words, status=1, env={"PARLANCE_SECRET": self.secret}), named)

    def test_a_program_keeps_its_own_options(self):
        self.install('n is "" and comes from "--tasks" or "-n" with default 1.'
                     't is "" and comes from "--transport" or "-t" with default 1.'
                     'Task num_tasks-1 logs n as "n" then '
                     'task num_tasks-1 outputs n and " " and t and " " and num_tasks.')
        self.assertEqual(self.call("./p", "--tasks=7", "--transport=8").stdout, "7 8 1\n")
        for words in ([], self.on_loopback_hosts()):
            env = {"PARLANCE_TASKS": "3", "PARLANCE_TRANSPORT": "tcp"}
            self.assertEqual(self.call("./p", "--tasks=7", "--transport=8", *words, env=env).stdout, "7 8 3\n")
            self.assertIn("tcp", self.entries("p-2.log")["Socket transport"].lower())


class OnSeveralHosts(LaunchTest):
    def test_each_host_has_one_task_by_default(self):
        self.assert_ring(3, self.call("./p", *self.on_loopback_hosts(3)))
        self.assertIn("tcp", self.entries("p-2.log")["Socket transport"].lower())
        self.assert_nothing_left()

    def test_tasks_are_dealt_in_blocks(self):
        first, second = LOOPBACK_HOSTS[:2]
        shell = self.stand_in_shell({host: ["env", f"PARLANCE_NOTE= on {host}"] for host in (first, second)})
        result = self.call("./p", "--tasks=6", f"--hosts={first},someone@{second}", f"--remote-shell={shell}")
        self.assertCountEqual(result.stdout.splitlines(), ring(6, f" on {first}")[:3] + ring(6, f" on {second}")[3:])
        self.assertCountEqual([call[0] for call in self.remote_shells().values()], [first, f"someone@{second}"])

    def test_awkward_text_stays_text(self):
        plain = self.folder
        self.folder = plain / f"{AWKWARD_TEXT}\nfolder"
        self.folder.mkdir()
        program = (plain / "p").rename(self.folder / AWKWARD_TEXT)
        result = self.call(program, *self.on_loopback_hosts(), "--comment", f"Note: {AWKWARD_TEXT}", "--comment", "",
                           "--logfile", "a b'\"$HOME\n-%p", env={"PARLANCE_NOTE": AWKWARD_TEXT})
        self.assert_ring(2, result, note=AWKWARD_TEXT)
        for task in range(2):
            self.assertIn(f"Note: {AWKWARD_TEXT}", self.read(f"a b'\"$HOME\n-{task}"))
        self.assertEqual(list(plain.parent.rglob("run")), [])

    def test_a_host_cannot_be_an_option_of_the_remote_shell(self):
        shell = self.stand_in_shell({})
        self.assert_refused(self.call("./p", "--hosts=-v", f"--remote-shell={shell}", status=1), "host")
        self.assertEqual(self.remote_shells(), {})

    def test_the_secret_is_in_no_command_line_or_log(self):
        job = self.start("./p", "--tasks=4", "--hold=1", *self.on_loopback_hosts(), env={"PARLANCE_LOG_ENV": "*"})
        self.task_ids(4, job)
        seen = command_lines_of_descendants()
        self.assertGreater(len(seen), 4)
        self.write("go", "")
        result = self.finish(job)
        seen += [(result.stdout + result.stderr).encode(), *(log.read_bytes() for log in self.folder.glob("*.log"))]
        first = self.secret_on_standard_input()
        for spelling in (first, first.hex().encode(), base64.b64encode(first)):
            self.assertEqual([text for text in seen if spelling in text], [])

        self.forget_traces()
        self.call("./p", *self.on_loopback_hosts())
        self.assertNotEqual(self.secret_on_standard_input(), first)

    def secret_on_standard_input(self):
        # It follows a magic number, the length of the whole, and its own length.
        found = {struct.unpack_from("<16xq32s", path.read_bytes()) for path in self.records.glob("*.input")}
        [(length, secret)] = found
        self.assertEqual(length, 32)
        return secret

    def test_a_remote_shell_that_fails(self):
        good, bad, quiet = LOOPBACK_HOSTS
        shell = self.stand_in_shell({good: [], quiet: ["false"]})
        for hosts, command, named in ((f"{good},{bad}", shell, bad), (f"{bad},{good}", shell, bad),
                                      (f"{good},{bad}", "./missing", "missing"), (f"{good},{bad}", "true", "127.0.0"),
                                      (f"{good},{quiet}", shell, quiet)):
            with self.subTest(hosts=hosts, command=command):
                result = self.call("./p", f"--hosts={hosts}", f"--remote-shell={command}",
                                   f"--join-time={2 * PATIENCE_SECONDS}", status=1)
                self.assert_refused(result, named)
                self.assert_nothing_left()


class ByHand(LaunchTest):
    def test_tasks_may_start_before_the_coordinator(self):
        port = free_ports()
        self.assert_ring_ends(*[self.by_hand(rank, 3, port) for rank in (2, 1, 0)])
        for task in range(3):
            self.assertNotIn(self.secret, self.read(f"p-{task}.log"))

    def test_variables_stand_for_options(self):
        env = {"PARLANCE_TASKS": "2", "PARLANCE_COORDINATOR": f"127.0.0.1:{free_ports()}",
               "PARLANCE_SECRET": self.secret}
        self.assert_ring_ends(*[self.start("./p", env=env | {"PARLANCE_RANK": str(rank)}) for rank in range(2)])

    def test_slurm(self):
        # The allocation is larger than the step, and the list of nodes is abbreviated.
        env = {"SLURM_JOB_ID": str(os.getpid()), "SLURM_STEP_ID": "0", "SLURM_NTASKS": "8", "SLURM_STEP_NUM_TASKS": "3",
               "SLURM_STEP_NODELIST": "127.0.0.[1-2,4],127.0.0.9", "PARLANCE_SECRET": self.secret}
        self.assert_ring_ends(*[self.start("./p", env=env | {"SLURM_PROCID": str(rank)}) for rank in range(3)])

    def test_a_slurm_batch_script_is_not_a_task(self):
        env = {"SLURM_JOB_ID": "7", "SLURM_NTASKS": "8", "SLURM_PROCID": "0", "SLURM_JOB_NODELIST": "127.0.0.1"}
        self.assert_ring(2, self.call("./p", "--tasks=2", env=env))

    def test_mpirun(self):
        self.assert_ring(3, self.call(*MPIRUN, "-n", 3, "./p", f"--coordinator=127.0.0.1:{free_ports()}",
                                      env={"PARLANCE_SECRET": self.secret}))

    def test_the_secret_is_required(self):
        words = ["./p", "--rank=0", "--tasks=2", f"--coordinator=127.0.0.1:{free_ports()}"]
        for env in ({}, {"PARLANCE_SECRET": ""}):
            self.assert_refused(self.call(*words, status=1, env=env), "PARLANCE_SECRET")

    def test_a_task_with_the_wrong_secret_is_turned_away_and_the_run_goes_on(self):
        port = free_ports()
        first = self.by_hand(0, 2, port)
        self.assert_refused(self.finish(self.by_hand(1, 2, port, secret=self.secret + "0"), 1), "secret|SECRET")
        self.assert_ring_ends(first, self.by_hand(1, 2, port))

    def test_tasks_that_disagree(self):
        for claims, named in (([(0, 2), (1, 3)], r"\b3\b"), ([(0, 3), (1, 3), (1, 3)], r"(task|rank) 1\b")):
            with self.subTest(claims):
                port = free_ports()
                processes = [self.by_hand(rank, tasks, port, "--join-time=3") for rank, tasks in claims]
                results = [self.finish(process, 1) for process in processes]
                for result in results:
                    self.assert_refused(result, "")
                self.assertRegex("".join(result.stderr for result in results), named)

    def test_a_task_that_never_comes_is_named(self):
        port = free_ports(2)
        present = [self.by_hand(rank, 3, port, "--join-time=1") for rank in (0, 1)]
        alone = self.by_hand(1, 2, port + 1, "--join-time=1")
        self.assert_refused(self.finish(present[0], 1), r"tasks? 2\b")
        self.assert_refused(self.finish(present[1], 1), "")
        self.assert_refused(self.finish(alone, 1), str(port + 1))

    def test_a_port_that_is_taken(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            self.assert_refused(self.finish(self.by_hand(0, 2, port), 1), str(port))


class Strangers(LaunchTest):
    def connect(self, port):
        connections = []

        def connected():
            with contextlib.suppress(ConnectionRefusedError):
                connections.append(socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS))
            return connections

        self.wait_until(connected)
        return self.enterContext(connections[0])

    def pose_as_coordinator(self, tasks):
        """Returns the proof that task 1 offers, having checked that it does not trust an answer without the secret."""
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(PATIENCE_SECONDS)
            task = self.by_hand(1, tasks, server.getsockname()[1])
            with server.accept()[0] as connection, connection.makefile("rb") as stream:
                connection.sendall(bytes(GREETING_BYTES))
                proof = stream.read(PROOF_BYTES)
                connection.sendall(proof[-ANSWER_BYTES:])
                self.assert_refused(self.finish(task, 1), "secret|SECRET")
                self.assertEqual(stream.read(), b"")
        self.assertNotIn(self.secret.encode()[:8], proof)
        return proof

    def test_strays_garbage_forged_lengths_and_replays_are_dropped(self):
        proof = self.pose_as_coordinator(3)
        lengths = [struct.pack("<Q", length) for length in (2**64 - 1, 2**44, 2**31)]
        noise = [random.Random(1).randbytes(100_000), b"GET / HTTP/1.0\r\n\r\n".ljust(PROOF_BYTES), proof,
                 *(length * 8 for length in lengths), *(proof + length for length in lengths),
                 *(proof[:8] + struct.pack("<I", kind) + proof[12:] for kind in (0, 2, 3, 2**32 - 1))]
        port = free_ports(3)
        # Task 1 listens for as long as the relay keeps task 2's call waiting.
        relay = Relay(port + 1)
        tasks = [self.by_hand(0, 3, port, f"--port={port}"),
                 self.by_hand(1, 3, port, f"--port={port}", f"--address=127.0.0.1:{relay.port}")]
        self.pester(port, noise)
        tasks.append(self.by_hand(2, 3, port, f"--port={port}"))
        self.pester(port + 1, noise)
        with relay:
            self.assert_ring_ends(*tasks)

    def pester(self, port, noise):
        """Checks that each piece of noise is dropped, and leaves a silent caller and a slow one connected."""
        self.connect(port).close()
        self.connect(port)
        self.connect(port).sendall(bytes(PROOF_BYTES - 1))
        for data in noise:
            connection, received = self.connect(port), b""
            with contextlib.suppress(ConnectionError):
                connection.sendall(data)
                while more := connection.recv(4096):
                    received += more
            # A refusal is all zeros.
            self.assertEqual(received[GREETING_BYTES:].strip(b"\0"), b"", data[:80])

    def test_more_silent_strangers_than_descriptors(self):
        port = free_ports()
        first = self.start("prlimit", "--nofile=100:100", "./p", "--rank=0", "--tasks=2",
                           f"--coordinator=127.0.0.1:{port}", env={"PARLANCE_SECRET": self.secret})
        for _ in range(120):
            self.connect(port)
        self.assert_ring_ends(first, self.by_hand(1, 2, port))


if __name__ == "__main__":
    unittest.main()

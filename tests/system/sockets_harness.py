"""What the tests of socket jobs share: programs that are built once, ways to launch them, and a job that hangs."""

import contextlib
import json
import random
import secrets
import shutil
import socket
import tempfile
import unittest
from pathlib import Path

from harness import SystemTest
from processes import descendants

LOOPBACK_HOSTS = ["127.0.0.2", "127.0.0.3", "127.0.0.4"]
ROWS_IN_LOG = ['"Done"', '"(all data)"', "1", "2", "3"]

# Each task logs three rows and then leaves its process id in a file.
LEAVE_TRACES = r"""For each i in {1, 2, 3} { all tasks log i as "Done" then all tasks compute aggregates } then
all tasks backend execute "char name[32]; sprintf(name, \"pid-%d\", physrank); FILE *file = fopen(name, \"w\");"
  and "fprintf(file, \"%d\\n\", getpid()); fclose(file);" then
"""

_executables = tempfile.TemporaryDirectory(prefix="parlance-test-")
_built = {}
unittest.addModuleCleanup(_executables.cleanup)


def can_bind(address, port=0):
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        probe.bind((address, port))
        return True
    return False


needs_ipv6 = unittest.skipUnless(can_bind("::1"), "this host has no ::1")


def free_ports(count=1):
    """The first of consecutive ports, below those that the kernel hands to outgoing connections."""
    while True:
        first = random.randrange(10000, 20000)
        if all(can_bind("127.0.0.1", first + i) for i in range(count)):
            return first


class SocketsTest(SystemTest):
    def setUp(self):
        super().setUp()
        self.secret = secrets.token_hex(16)
        self.records = self.folder.parent / "records"
        self.records.mkdir()

    def install(self, source, backend="c_udgram"):
        """Like `build`, but compiles each program once for all tests."""
        if (source, backend) in _built:
            shutil.copy(_built[source, backend], self.folder / "p")
        else:
            self.build(source, backend=backend)
            _built[source, backend] = shutil.copy(self.folder / "p", Path(_executables.name, str(len(_built))))

    def stand_in_shell(self, hosts):
        """A remote shell that reaches only `hosts`, given as {host: the words that enter it}."""
        self.environment |= {"STAND_IN_HOSTS": json.dumps(hosts), "STAND_IN_RECORDS": str(self.records)}
        return shutil.copy(Path(__file__).with_name("remote_shell.py"), self.folder.parent)

    def on_loopback_hosts(self, count=2):
        hosts = LOOPBACK_HOSTS[:count]
        return [f"--hosts={','.join(hosts)}", f"--remote-shell={self.stand_in_shell(dict.fromkeys(hosts, []))}"]

    def remote_shells(self):
        """The calls of the stand-in so far, as {process id: [host, command...]}."""
        return {int(path.stem): json.loads(path.read_text()) for path in self.records.glob("*.call")}

    def by_hand(self, rank, tasks, port, *words, secret=None, host="127.0.0.1"):
        return self.start("./p", f"--rank={rank}", f"--tasks={tasks}", f"--coordinator={host}:{port}", *words,
                          env={"PARLANCE_SECRET": secret or self.secret})

    def forget_traces(self):
        for path in [*self.folder.glob("pid-*"), *self.folder.glob("*.log"), *self.records.iterdir()]:
            path.unlink()

    def task_ids(self, tasks, *launched):
        """Waits until every task is past LEAVE_TRACES."""
        paths = [self.folder / f"pid-{task}" for task in range(tasks)]

        def all_there():
            for process in launched:
                if process.poll() is not None:
                    self.fail(f"{process.args} ended early with {process.returncode}\n{process.stderr.read()}")
            return all(path.exists() and path.read_text() for path in paths)

        self.wait_until(all_there)
        return [int(path.read_text()) for path in paths]

    def assert_rows_kept(self, tasks):
        for task in range(tasks):
            self.assertEqual(self.rows(f"p-{task}.log"), ROWS_IN_LOG, f"task {task}")
            self.assertNotIn("Program exited normally", self.read(f"p-{task}.log"))

    def assert_nothing_left(self):
        self.wait_until(lambda: not descendants())
        self.assertEqual(list(self.temporary.iterdir()), [])
        self.assertEqual([path for path in self.folder.parent.rglob("*") if path.is_socket()], [])

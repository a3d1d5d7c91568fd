"""Runs programs with mpi_spy.cpp linked in, and reads what it saw."""

import re

from harness import BUILD, SystemTest

DECLARATIONS = 'The backend declares "void spy_flip(int64_t); void spy_lose(void);".\n'


class Calls:
    """One processor's calls, less those on the runtime's own copy of MPI_COMM_WORLD."""

    def __init__(self, text):
        lines = [line for line in text.splitlines() if not line.endswith(" in copy")]
        self.buffers = {int(number): int(start) for number, start in re.findall(r"Buffer (\d+) @(\d+)", text)}
        self.raw = [line for line in lines if not line.startswith("Buffer")]
        self.addresses = [int(address) for line in self.raw for address in re.findall(r"@(\d+)", line)]

    def place(self, match):
        address = int(match[1])
        start, number = max(((at, n) for n, at in self.buffers.items() if at <= address), default=(address, "?"))
        return f"b{number}" + (f"+{address - start}" if address > start else "")

    @property
    def lines(self):
        """`b3+16` is 16 bytes into buffer 3. The usual tag and communicator are left out."""
        return [re.sub(r"@(\d+)", self.place, line).removesuffix(" in world").removesuffix(" tag 0")
                for line in self.raw]


class SpyTest(SystemTest):
    def spy(self, tasks, source, *backend_options):
        """Returns standard output."""
        self.build(DECLARATIONS + source, *backend_options,
                   env={"LIBS": f"'{BUILD}/tests/system/libparlance_mpi_spy.a'"})
        return self.mpirun(tasks, "./p").stdout

    def calls(self, processor):
        return Calls(self.read(f"calls-{processor}.txt"))

    def assert_calls(self, processor, *expected):
        self.assertEqual(self.calls(processor).lines, list(expected))

"""Messages beyond the range of MPI's counts."""

import contextlib
import re
import unittest
from pathlib import Path

from harness import AWKWARD, OnMpi, OnSockets
from spy import SpyTest

GIB = 2**30


def available_bytes():
    available = 1024 * int(re.search(r"MemAvailable:\s*(\d+)", Path("/proc/meminfo").read_text())[1])
    with contextlib.suppress(OSError, ValueError):
        return min(available, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return available


class LargeMessages(SpyTest):
    @unittest.skipIf(available_bytes() < 9 * GIB, "needs 9 GiB of free memory")
    def test_4_gib_and_8_bytes_arrive_whole_in_one_call(self):
        size = 4 * GIB + 8
        output = self.spy(2, f"""
            Task 1 backend executes "spy_flip({8 * size - 1});" then
            task 0 sends a 4G+8 byte message with verification to task 1 then
            task 1 outputs bytes_received and " bytes, " and bit_errors and " wrong".""")
        self.assertEqual(output, f"{size} bytes, 1 wrong\n")
        self.assert_calls(0, f"Send 1 of {size} b0 peer 1")
        self.assert_calls(1, f"Recv 1 of {size} b0 peer 0")


class Sample:
    @unittest.skipIf(available_bytes() < 5 * GIB, "needs 5 GiB of free memory")
    def test_the_awkward_sample(self):
        self.assertEqual(self.parlance("run", AWKWARD / "message_over_2gib.ncptl").stdout, "tally: 2148532224\n")

    @unittest.skipIf(available_bytes() < 7 * GIB, "needs 7 GiB of free memory")
    def test_a_gather_of_more_than_2_gib_in_all(self):
        source = """All tasks t gather a 1G+t byte message with verification to task 1 then
                    task 1 outputs bit_errors."""
        self.assertEqual(self.run_source(source).stdout, "0\n")


class SampleOnMpi(Sample, OnMpi):
    pass


class SampleOnSockets(Sample, OnSockets):
    pass


if __name__ == "__main__":
    unittest.main()

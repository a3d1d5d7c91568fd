"""The tests' own view of /proc, which every system test relies on to clean up."""

import os
import subprocess
import unittest
from unittest import mock

import processes
from harness import SystemTest


class Processes(SystemTest):
    def test_a_child_is_seen_until_it_is_killed(self):
        with open(self.folder / "held", "w") as held:
            child = subprocess.Popen(["sleep", "300"], stdout=held)
        self.assertEqual(processes.descendants(), {child.pid: "sleep"})
        self.assertEqual(processes.status_of(child.pid).parent, os.getpid())
        self.assertIn(str(self.folder / "held"), processes.open_files(child.pid))
        self.wait_until(lambda: processes.command_lines_of_descendants() == [b"sleep\x00300\x00"])
        processes.kill_descendants()
        self.assertEqual(processes.descendants(), {})
        child.wait()
        self.assertIsNone(processes.status_of(child.pid))

    def test_one_that_ends_halfway_through_a_path_is_gone(self):
        # A folder that is held open while its process ends stays in the state that a lookup meets only by chance.
        child = subprocess.Popen(["true"])
        folder = os.open(f"/proc/{child.pid}", os.O_RDONLY)
        self.addCleanup(os.close, folder)
        child.wait()
        (self.folder / str(child.pid)).symlink_to(f"/proc/self/fd/{folder}")
        with mock.patch.object(processes, "PROC", self.folder):
            self.assertIsNone(processes.status_of(child.pid))
            self.assertEqual(processes.open_files(child.pid), [])
            self.assertEqual(processes.descendants(), {})


if __name__ == "__main__":
    unittest.main()

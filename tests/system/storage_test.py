"""Full disks and folders that cannot be written: an error that names the file, before the run if possible."""

import os
import unittest

from harness import NCPTL, PARLANCE, SystemTest

PROGRAM = 'Task 0 outputs "ran" then all tasks log 1 as "x".'

# Root may write anywhere until it gives that up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
TO_A_FULL_DISK = ["sh", "-c", '"$@" > /dev/full', "sh"]


class Storage(SystemTest):
    def test_an_unwritable_folder(self):
        (self.folder / "locked").mkdir(mode=0o555)
        self.build(PROGRAM)
        for name, *command in (
                ("locked", PARLANCE, "run", "p.ncptl", "--log-dir=locked"),
                ("locked/new", PARLANCE, "run", "p.ncptl", "--log-dir=locked/new"),
                ("locked/p", PARLANCE, "build", "p.ncptl", "-o", "locked/p"),
                ("locked/p.cpp", PARLANCE, "build", "p.ncptl", "--emit=source", "-o", "locked/p.cpp"),
                ("locked/b", PARLANCE, "build", "p.ncptl", "--emit=bundle", "-o", "locked/b"),
                ("locked/p.o", NCPTL, "-q", "-bc_mpi", "-c", "-olocked/p.o", "p.ncptl"),
                ("locked/0.log", "mpirun", "--allow-run-as-root", "-n", "1", "./p", "--logfile=locked/%p.log")):
            with self.subTest(name):
                result = self.call(*AS_A_USER, *command, status=1)
                self.assertEqual(result.stdout, "")
                self.assertIn(f"{name}: Permission denied", result.stderr)

    def test_an_unwritable_cache_only_costs_time(self):
        self.cache.mkdir(mode=0o555)
        result = self.call(*AS_A_USER, PARLANCE, "run", "-", stdin="Task 0 outputs 5.")
        self.assertEqual(result.stdout, "5\n")
        self.assertEqual(list(self.temporary.glob("parlance-*")), [])

    def test_one_log_on_a_full_disk_stops_all_tasks_before_the_run(self):
        (self.folder / "logs").mkdir()
        (self.folder / "logs/p-1.log").symlink_to("/dev/full")
        result = self.run_source(PROGRAM, status=1)
        self.assertNotIn("ran", result.stdout)
        self.assert_mentions(result.stderr, "p-1.log: No space left on device", "task 1")

    def test_a_disk_that_fills_during_the_run_leaves_whole_rows(self):
        self.build('For each i in {1, ..., 100000} { task 0 logs 1000000+i as "x" then task 0 computes aggregates }.',
                   backend="c_seq")
        self.assertIn("p-0.log: File too large", self.call("prlimit", "--fsize=65536", "./p", status=1).stderr)
        cells = self.rows("p-0.log")[2:]
        self.assertGreater(len(cells), 1000)
        self.assertEqual(cells, [str(1000001 + i) for i in range(len(cells))])

    def test_standard_output_on_a_full_disk(self):
        self.build(PROGRAM, backend="c_seq")
        for command in (["./p"], ["./p", "--help"], [PARLANCE, "run", "p.ncptl"],
                        [PARLANCE, "run", "p.ncptl", "--json"], [PARLANCE, "check", "p.ncptl", "--json"],
                        [PARLANCE, "examples"], [NCPTL, "-bc_mpi", "-E", "p.ncptl"]):
            with self.subTest(command):
                self.assertIn("standard output: No space left", self.call(*TO_A_FULL_DISK, *command, status=1).stderr)

    def test_a_product_on_a_full_disk(self):
        self.write("p.ncptl", PROGRAM)
        for emit in ("source", "executable"):
            result = self.parlance("build", "p.ncptl", "--emit", emit, "-o", "/dev/full", status=1)
            self.assertIn("/dev/full: No space left", result.stderr)

    def test_a_failed_write_keeps_the_earlier_product(self):
        self.write("p.cpp", "earlier")
        result = self.call("prlimit", "--fsize=100", NCPTL, "-bc_mpi", "-E", "-op.cpp", "-p", PROGRAM, status=1)
        self.assertIn("p.cpp: File too large", result.stderr)
        self.assertEqual((self.files(), self.read("p.cpp")), (["p.cpp"], "earlier"))


if __name__ == "__main__":
    unittest.main()

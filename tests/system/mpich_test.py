"""A second MPI: building for it, bundles, and the wrong launcher."""

import shutil
import unittest

from harness import HOST, MPICH_RUN, SystemTest, needs_mpich, values

MPICH = {"MPICXX": "mpicxx.mpich"}
COMMON_HEADERS = "algorithm chrono cmath filesystem functional map memory optional span string variant vector".split()

PROGRAM = r"""
    The backend declares "int triple(int class) { int *new = malloc(4); *new = 3*class; return *new; }".
    Task 0 sends a 100 byte message with verification using tag "text" to task 1 then
    all tasks multicast a 8 byte message to all other tasks then
    tasks {0, 1} reduce 2 integers to task 1 then
    task 1 logs bytes_received + bit_errors as "Got" then
    task 1 backend executes
      "int n; MPI_Comm_size(MPI_COMM_WORLD, &n); printf(\"%d\\n\", triple(n)); fflush(stdout);"."""


@needs_mpich
class Mpich(SystemTest):
    def assert_refused(self, result, library):
        self.assert_mentions(result.stderr, "launcher", library)
        self.assertEqual((result.stdout, list(self.folder.glob("**/*.log"))), ("", []))

    def test_build_and_run(self):
        with self.subTest("under Open MPI's launcher"):
            self.build(PROGRAM, env=MPICH)
            self.assert_refused(self.mpirun(2, "./p", status=None), "MPICH")
            self.assert_refused(self.run_source(PROGRAM, "--launcher=mpirun", env=MPICH, status=1), "MPICH")
        with self.subTest("under its own"):
            self.assertEqual(self.call(*MPICH_RUN, "-n", 2, "./p").stdout, "6\n")
            document = self.document(self.run_source(PROGRAM, "--backend=mpi", "--json", env=MPICH))
            self.assertEqual((document["outputs"], values(document)), (["6"], {"Got": [100]}))
            self.assertIn("MPICH", document["system"]["MPI library version"])
        with self.subTest("a run error"):
            result = self.run_source("Task 0 sends a 9 byte message to unsuspecting task 1 then\n"
                                     "task 1 asynchronously receives a 8 byte message from task 0 then "
                                     "task 1 awaits completion.", "--backend=mpi", env=MPICH, status=1)
            self.assertRegex(result.stderr, r"p.ncptl:2:\d+: error: .*message sizes differ")
            self.assertIn(f"task 1 on {HOST} failed first", result.stderr)
            self.assertEqual(result.stdout, "")
        with self.subTest("the launcher's notice of a crash is not the program's output"):
            result = self.run_source('Task 0 outputs "ran" then all tasks synchronize then '
                                     'task 1 backend executes "*(volatile int *)8 = 1;" then all tasks synchronize.',
                                     "--backend=mpi", "--json", env=MPICH, status=1)
            self.assertIn(f"task 1 on {HOST} failed first", result.stderr)
            self.assertEqual(self.document(result)["outputs"], ["ran"])

    def test_an_open_mpi_program_under_mpichs_launcher(self):
        self.build(PROGRAM)
        self.assert_refused(self.call(*MPICH_RUN, "-n", 2, "./p", status=None), "Open MPI")
        self.assert_refused(self.run_source(PROGRAM, "--launcher=mpirun.mpich", status=1), "Open MPI")

    def test_a_bundle_needs_only_make_and_mpicxx(self):
        self.parlance("build", self.write("p.ncptl", PROGRAM), "--emit=bundle", "-o", "made")
        shutil.move(self.folder / "made", self.folder / "moved away")
        # Reading these again for each file would be half of the time.
        headers = self.write("std.h", "".join(f"#include <{name}>\n" for name in COMMON_HEADERS))
        self.call("mpicxx.mpich", "-std=c++20", "-ffp-contract=off", "-c", "-x", "c++-header", headers)
        built = self.call("make", "-j2", "-C", "moved away", "MPICXX=mpicxx.mpich", "CXXFLAGS=-O0 -include ../std.h",
                          "HWLOC=")
        self.assertEqual(built.stderr, "")
        self.assertNotRegex(built.stdout, r"share/parlance|lib/parlance|hwloc\b(?!\.)")
        self.assertEqual(self.call(*MPICH_RUN, "-n", 2, "moved away/p").stdout, "6\n")
        self.assertEqual(self.rows("p-1.log")[2:], ["100"])
        self.assertIn("mpicxx.mpich", self.entries("p-1.log")["Back-end compilation command line"])


if __name__ == "__main__":
    unittest.main()

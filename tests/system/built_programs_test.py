"""The options of a built program, and what its logs hold."""

import base64
import re
import unittest

from harness import HOST, SystemTest

PROGRAM = """trips is "Round trips" and comes from "--trips" or "-n" with default 3.
bias is "Bias" and comes from "--bias" or "-b" with default 0.
Task 0 outputs trips then all tasks log trips as "Trips"."""


class Options(SystemTest):
    def test_forms_and_numbers(self):
        self.build(PROGRAM, backend="c_seq")
        for expected, *words in ((3,), (5, "--trips=5"), (5, "--trips", "5"), (5, "-n5"), (-5, "-n", "-5"),
                                 (2, "-n1", "--trips=2"), (2**20, "-n+1m"), (1000, "-n1e3"), (0, "-n1e-1")):
            self.assertEqual(self.call("./p", *words).stdout, f"{expected}\n")
        for word in ("--trip=5", "-n0x10", "-n1kb", "--seed=1", "--no-trap=12-10", "--no-trap=int", "--timeout=soon",
                     "--logfile=plain", "--logfile=%p%d", "--logfile=%26p", "--comment=@absent", "--comment=!false"):
            with self.subTest(word):
                result = self.call("./p", word, status=1)
                self.assertEqual(result.stdout, "")
                self.assertRegex(result.stderr, "^p: ")

    def test_help_needs_no_launcher_and_is_printed_once(self):
        self.build(PROGRAM)
        text = self.call("./p", "--help").stdout
        self.assertRegex(text, r"-n, --trips=<number> +Round trips \[default: 3\]")
        self.assertEqual(re.findall(r"^ +-([a-zA-Z]), --", text, re.MULTILINE), list("bnCLN"))
        self.assertEqual(self.mpirun(2, "./p", "-?").stdout, text)
        self.assertIn("--trips", self.call("./p", "--usage").stdout)
        self.assertIn("--tasks", self.mpirun(2, "./p", "--tasks=2", status=1).stderr)
        self.assertEqual(self.files(), ["p", "p.ncptl"])

    def test_names_of_logs(self):
        self.build(PROGRAM, backend="c_seq")
        (self.folder / "p").rename(self.folder / "q.exe")
        for words in ([], ["-L", "a%03p%%"], ["-Lb%p-%r"], ["-Lb%p-%r"], ["--logfile="], ["-L$"]):
            self.call("./q.exe", *words)
        self.assertIn('\n"Trips"\n', self.call("./q.exe", "-L-").stdout)
        self.assertEqual(self.files(), ["a000%", "b0-1", "b0-2", "p.ncptl", "q.exe", "q.exe-0.log"])

    def test_comments_and_log_only(self):
        self.build(PROGRAM)
        self.write("notes", "from a file\n")
        self.mpirun(3, "./p", "-C", "100%s", "--comment=@notes", "--comment=!echo from a command",
                    env={"NCPTL_LOG_ONLY": "1-2"})
        self.assertEqual([name for name in self.files() if name.endswith(".log")], ["p-1.log", "p-2.log"])
        self.assertLessEqual({"100%s", "from a file", "from a command"}, set(self.entries("p-2.log").values()))

    def test_the_logged_seed_repeats_the_run(self):
        self.build('For 20 repetitions let r be a random task while all tasks log r as "Task" and '
                   'random_uniform(0, 1E9) as "Number".')

        def run(*words):
            self.mpirun(2, "./p", *words)
            seeds = {self.entries(f"p-{task}.log")["Seed for the random-number generator"] for task in range(2)}
            self.assertEqual(len(seeds), 1)
            return seeds.pop(), self.rows("p-0.log"), self.rows("p-1.log")

        first = run()
        self.assertEqual(run("--seed", first[0]), first)
        self.assertNotEqual(run("-S1")[1], run("-S2")[1])


class Logs(SystemTest):
    def test_a_log_holds_what_repeats_the_run_and_no_secret(self):
        source = 'n is "Count" and comes from "--count" or "-c" with default 1.\n' \
                 'Task 0 logs static_file_data("table") + n as "Sum".\n'
        self.write("table", "40 2\n")
        secrets = {"OMPI_MY_TOKEN": "hunter2", "CLOUD_PASSWORD": "hunter2", "UNRELATED": "hunter2",
                   "SLURM_PROXY": "http://me:hunter2@proxy.invalid", "MY_API_KEY": "hunter2"}
        settings = {"OMP_NUM_THREADS": "7", "MY_SETTING": "on", "PARLANCE_LOG_ENV": "MY_*", "CXXFLAGS": "-DMARK=1"}
        document = self.document(self.run_source(source, "--backend=mpi", "--json", "--", "-c2",
                                                 env=secrets | settings))
        for task in range(2):
            self.assertNotIn("hunter2", self.read(f"logs/p-{task}.log"))
        self.assertEqual([document["environment"][name] for name in ("OMP_NUM_THREADS", "MY_SETTING")], ["7", "on"])
        self.assertEqual(document["source"], source)
        self.assertIn('#     Task 0 logs static_file_data("table")', self.read("logs/p-1.log"))
        entries = self.entries("logs/p-1.log")
        self.assertEqual(base64.b64decode(entries["Data file 1 contents, part 1"]), b"40 2\n")
        for key, pattern in {
                "Count": "^2$", "Command line": " -c2$", "Seed for the random-number generator": r"^\d+$",
                "Host name": HOST, "Number of tasks": "^2$", "Rank (0<=P<tasks)": "^1$",
                "Back-end compilation command line": "-DMARK=1", "Library compiler version": r"\d",
                "MPI library version": r"MPI.*\d", "Timer overhead": "nanoseconds", "Timer resolution": "nanoseconds",
                "CPU architecture": ".", "L1 data cache": "bytes", "NUMA nodes": r"\d", "CPU frequency governor": ".",
                "Thread affinity (CPU numbers)": r"\d", "Kernel": "Linux", "Network interface 1": "MTU",
                "Dynamic libraries used": "libmpi"}.items():
            with self.subTest(key):
                self.assertRegex(entries[key], pattern)


if __name__ == "__main__":
    unittest.main()

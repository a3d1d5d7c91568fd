"""`parlance compare` on fixed data."""

import random
import unittest
import uuid

from harness import SystemTest

SEPARATOR = "#" * 75
SIZES = [0, 8, 1024, 65536]


def log_text(tables, rank=0, tasks=1, keys=None, finished=True, run=0):
    """Each table is a list of (heading, label, cells)."""
    keys = {"Number of tasks": tasks, "Rank (0<=P<tasks)": rank, "Unique execution identifier": uuid.UUID(int=run),
            "Host name": "cn1", "Log creation time": f"Mon Jan  {run % 9 + 1} 00:00:00 2024"} | (keys or {})
    texts = []
    for columns in tables:
        rows = [[f'"{heading}"' for heading, _, _ in columns], [f'"({label})"' for _, label, _ in columns]]
        for row in range(max(len(cells) for _, _, cells in columns)):
            rows.append([f"{cells[row]:.10g}" if row < len(cells) else "" for _, _, cells in columns])
        texts.append("".join(",".join(row) + "\n" for row in rows))
    ending = "# Program exited normally." if finished else \
        "# Program aborted with the following error message:\n#     Received signal 15"
    return "\n".join([SEPARATOR, "# ===================", "# coNCePTuaL log file", "# ===================",
                      *(f"# {key}: {value}" for key, value in keys.items()), SEPARATOR,
                      "\n".join(texts) + SEPARATOR, ending, SEPARATOR, ""])


def latency(size):
    return 1 + size / 5000


class Compare(SystemTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(5)
        self.runs = 0

    def log(self, name, *tables, **how):
        self.runs += 1
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return self.write(name, log_text(tables, **{"run": self.runs} | how))

    def noisy(self, value, noise=0.02):
        return value * self.random.lognormvariate(0, noise)

    def medians(self, name, slowdown=1.0, sizes=SIZES, **how):
        times = [self.noisy(latency(size)) * slowdown for size in sizes]
        rates = [size / time for size, time in zip(sizes, times)]
        return self.log(name, [("Bytes", "only value", sizes), ("Latency (us)", "median", times),
                               ("Bandwidth (MB/s)", "median", rates)], **how)

    def samples(self, name, slowdown=1.0):
        sizes = [size for size in SIZES for _ in range(50)]
        times = [self.noisy(latency(size), 0.1) * slowdown for size in sizes]
        return self.log(name, [("Bytes", "all data", sizes), ("Latency (us)", "all data", times)])

    def repeats(self, name, slowdown=1.0):
        for number in range(1, 6):
            self.medians(f"{name}/repeat-{number}/p-0.log", slowdown)
        return name

    def compare(self, *words, status=0):
        return self.document(self.parlance("compare", *words, "--json", status=status), "comparison")

    def test_a_planted_slowdown_fails_and_a_second_run_passes(self):
        for make, basis in ((self.medians, "none"), (self.samples, "samples"), (self.repeats, "repeats")):
            with self.subTest(basis):
                before, again, slower = make(f"a-{basis}"), make(f"b-{basis}"), make(f"c-{basis}", 1.2)
                self.assertTrue(self.compare(before, again, "--fail-above=10")["gate"]["passed"])
                self.assertTrue(self.compare(slower, before, "--fail-above=10")["gate"]["passed"])
                document = self.compare(before, slower, "--fail-above=10", status=3)
                rows = document["columns"][0]["rows"]
                self.assertEqual([row["keys"] for row in rows], [[size] for size in SIZES])
                for row in rows:
                    self.assertAlmostEqual(row["ratio"], 1.2, delta=0.08)
                    self.assertEqual((row["interval_from"], row["regression"]), (basis, True))
                    self.assertTrue(row["interval"] is None if basis == "none" else row["interval"][0] > 1)
                text = self.parlance("compare", before, slower).stdout
                self.assertEqual("no confidence intervals" in text, basis == "none", text)
                self.assertNotIn("REGRESSION", text)

    def test_a_bandwidth_that_falls_is_a_regression(self):
        document = self.compare(self.medians("a"), self.medians("b", 1.25), "--fail-above=10",
                                "--only=Bandwidth (MB/s)", status=3)
        (column,) = document["columns"]
        self.assertEqual([row["regression"] for row in column["rows"]], [False, True, True, True])

    def test_rows_are_lined_up_by_their_keys_and_the_rest_is_told(self):
        before, after = self.medians("a"), self.medians("b", sizes=[65536, 4, 8])
        column = self.compare(before, after, "--fail-above=10")["columns"][0]
        self.assertEqual([row["keys"] for row in column["rows"]], [[8], [65536]])
        self.assertEqual((column["rows_only_before"], column["rows_only_after"]), (2, 1))
        self.assert_mentions(self.parlance("compare", before, after).stdout, "Only before", "2 rows", "Only after")
        other = self.medians("c", sizes=[3])
        self.assertNotIn("Passed", self.parlance("compare", before, other, "--fail-above=10", status=1).stdout)

    def test_the_gate_must_know_which_way_is_better(self):
        before, after = (self.log(name, [("Score", "mean", [score])]) for name, score in (("a", 10), ("b", 12)))
        self.assertEqual(self.compare(before, after)["columns"][0]["rows"][0]["change"], "differs")
        self.assert_mentions(self.parlance("compare", before, after, "--fail-above=5", status=2).stderr,
                             '"Score"', "--lower-is-better")
        self.compare(before, after, "--fail-above=5", "--higher-is-better=Score")
        self.compare(before, after, "--fail-above=5", "--lower-is-better=Score", status=3)
        self.compare(before, after, "--fail-above=20", "--lower-is-better=Score")
        for wrong in (["--lower-is-better=Scor"], ["--fail-above=-1"], ["--fail-above=nan"],
                      ["--key=Score", "--lower-is-better=Score"]):
            self.parlance("compare", before, after, *wrong, status=2)

    def test_what_is_within_noise_is_inconclusive_unless_the_runs_are_apart(self):
        def side(name, times):
            for number, time in enumerate(times, 1):
                self.log(f"{name}/repeat-{number}/p-0.log", [("Time (us)", "median", [time])])
            return name
        gate = self.compare(side("a", [10, 14]), side("b", [13, 16]), "--fail-above=10")["gate"]
        self.assertEqual((gate["regressions"], gate["inconclusive"]), (0, 1))
        self.compare("a", side("c", [15, 17]), "--fail-above=10", status=3)
        self.compare(side("single", [1]), side("erratic", [6, 12, 160]), "--fail-above=10", status=3)
        self.assertIn("too noisy to tell", self.parlance("compare", "single", "erratic").stdout)

    def test_errors_nans_and_unfinished_runs_fail_the_gate(self):
        good = self.log("a", [("Bit errors", "final", [0])])
        for number, (cell, finished) in enumerate(((1, True), (float("nan"), True), (0, False))):
            self.compare(good, self.log(f"b{number}", [("Bit errors", "final", [cell])], finished=finished),
                         "--fail-above=50", status=3)
        self.assertTrue(self.compare(good, good, "--fail-above=0")["identical"])

    def test_one_slow_processor_among_many_is_shown(self):
        for name in "ab":
            for rank in range(12):
                time = 2 if (name, rank) == ("b", 9) else 1
                self.log(f"{name}/p-{rank}.log", [("Time (us)", "mean", [time])], rank=rank, tasks=12, run=ord(name))
        text = self.parlance("compare", "a", "b", "--fail-above=10", status=3).stdout
        self.assert_mentions(text, "on processor 9", "REGRESSION", "9 columns of other processors")

    def test_statistics_across_tasks_stand_for_every_processor(self):
        for name, latency_setting in (("a", "1us"), ("b", "2us")):
            self.parlance("sim", "osu_barrier", "-n4", f"--set=latency={latency_setting}", f"--log-dir={name}")
        document = self.compare("a", "b", "--fail-above=10", status=3)
        self.assertEqual([(column["processor"], column["aggregate"]) for column in document["columns"]],
                         [(0, f"{statistic} across tasks of mean") for statistic in ("minimum", "mean", "maximum")])
        self.assertIn({"key": "Simulated latency", "before": "1us", "after": "2us"}, document["differences"])

    def test_a_histogram_is_samples_and_cells_without_a_key_are_not_guessed(self):
        def table(shift):
            return [("Bytes", "only value", [1, 2]), ("Time (us)", "hist. values", [10 + shift, 11 + shift, 30]),
                    ("Time (us)", "hist. tallies", [60, 39, 1])]
        document = self.compare(self.log("a", table(0)), self.log("b", table(2)))
        (row,) = document["columns"][0]["rows"]
        self.assertEqual((row["keys"], row["ratio"], row["interval_from"]), ([], 1.2, "samples"))
        self.assertIn("pooled", document["notes"][0])

    def test_the_systems_differences_are_listed_without_the_incidental_ones(self):
        flags = " ".join(f"flag{number}" for number in range(40))
        before = self.medians("a", keys={"Kernel": "6.1", "CPU flags": flags, "Gone": "x\x1b[2J"})
        after = self.medians("b", keys={"Kernel": "6.8", "CPU flags": flags + " avx512", "Host name": "cn2"})
        self.assertEqual([each["key"] for each in self.compare(before, after)["differences"]],
                         ["Hosts", "Kernel", "CPU flags", "Gone"])
        text = self.parlance("compare", before, after).stdout
        self.assert_mentions(text, "Kernel: 6.1 -> 6.8", "... avx512", "cn1 -> cn2", "(absent)")
        self.assertNotIn("\x1b", text)

    def test_a_file_that_is_no_log_says_so(self):
        self.assertIn("error", self.compare(self.medians("a"), self.write("b", "hello\n"), status=1))


if __name__ == "__main__":
    unittest.main()

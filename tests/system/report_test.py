"""`parlance report` as a command: its files, its refusals, its bounds, and predictions."""

import random
import re
import unittest
from xml.etree import ElementTree

from harness import ROOT
from report_harness import SVG, ReportTest, log_text, table

SIZES = [0, *(2**power for power in range(21))]
LATENCY = log_text(table(("Bytes", "only value", SIZES), ("Latency (us)", "median", [1 + n / 1000 for n in SIZES])))


class Files(ReportTest):
    def test_sizes_are_named_and_zero_keeps_its_place(self):
        self.report(self.write("a.log", LATENCY))
        [(name, texts)] = self.plots().items()
        self.assertEqual(name, "01-latency-us.svg")
        self.assertLessEqual({"0", "1 B", "1 KiB", "1 MiB", "1", "10", "100", "1,000"}, set(texts))
        places = {path.findtext(SVG + "title").split(":")[0]: float(path.get("d")[1:].split()[0])
                  for path in ElementTree.parse(self.folder / "plots" / name).iter(SVG + "path") if len(path)}
        self.assertEqual(len(places), len(SIZES))
        self.assertLess(places["0"], places["1"] - 20)
        self.assertAlmostEqual(places["1024"] - places["1"], places["1048576"] - places["1024"], delta=0.2)

    def test_wrong_command_lines(self):
        self.write("a.log", LATENCY)
        for words, complaint in [((), "needs -o"), (("-o", "a.log"), "must end in .html"),
                                 (("-o", "r.html", "--machine=nowhere"), "nowhere"),
                                 (("-o", "r.html", "--sim-timeout=1"), "needs --machine"),
                                 (("-o", "r.html", "--machine=ideal", "--sim-timeout=0"), "above 0")]:
            self.assertIn(complaint, self.parlance("report", "a.log", *words, status=2).stderr)
        self.assertEqual(self.files(), ["a.log"])

    def test_no_input_is_overwritten_and_a_failure_keeps_the_old_page(self):
        self.write("a.html", LATENCY)
        self.assertIn("would be overwritten", self.parlance("report", "a.html", "-o", "./a.html", status=1).stderr)
        self.write("b.log", "hello\n")
        self.assertIn("not a log", self.parlance("report", "b.log", "-o", "a.html", status=1).stderr)
        self.assertEqual(self.read("a.html"), LATENCY)

    def test_a_heading_cannot_name_a_path(self):
        self.report(self.write_run("a", log_text(table(("../../x\udcff", "all data", [0.5, 1.5, 2])))))
        self.assertEqual(list(self.plots()), ["01-x.svg"])

    def test_secrets_that_an_old_log_holds_stay_out(self):
        variables = ["UCX_TLS: rc", "MY_TOKEN: sesame", "UCX_KEY: sesame"]
        page = self.report(self.write("a.log", log_text(variables=variables)))
        self.assertIn("UCX_TLS", page)
        self.assertNotIn("sesame", page)

    def test_any_numbers_give_finite_drawings(self):
        pick = random.Random(1)
        numbers = [0, 1, -1, 0.5, 3, 1024, 1e-307, 1e-20, 1e15, 1e20, 1.7e308, -1.7e308, 1.000000001,
                   "inf", "-inf", "nan"]
        tables = []
        for number in range(150):
            pool, rows = pick.sample(numbers, pick.randint(1, 4)), pick.choice([1, 2, 5, 30])
            keys = pick.choice([[], ["Bytes"], ["Depth"], ["Sender", "Receiver"]])
            columns = [(key, "only value", pick.choices(range(3) if len(keys) == 2 else pool, k=rows)) for key in keys]
            labels = pick.choice([["all data"], ["mean", "maximum across tasks of mean"],
                                  ["hist. values", "hist. tallies"]])
            columns += [(f"T{number} (us)", label, pick.choices(pool, k=rows)) for label in labels]
            tables.append(table(*columns))
        for first in range(0, len(tables), 50):
            page = self.report(self.write("a.log", log_text(*tables[first:first + 50], tasks=3)))
            self.assertEqual(re.findall(r" (?:d|x|y|points|width|height)='[^']*(?:nan|inf|\d{5})[^']*'", page), [])
        self.assertGreater(len(self.plots()), 50)

    def test_many_samples_are_aggregated_and_keep_their_outlier(self):
        samples = [1 + row % 7 / 10 for row in range(200000)]
        samples[123456] = 98765.5
        page = self.report(self.write("a.log", log_text(table(("Time (us)", "all data", samples)))))
        self.assertLess(len(page), 150000)
        self.assert_mentions(page, "Aggregated", "<td>98765.5", "200,000 values")

    def test_many_processors_are_aggregated_and_the_worst_is_named(self):
        logs = [log_text(table(("Time (us)", "mean", [9 if rank == 777 else 1])), rank=rank, tasks=1000,
                         host=f"cn{rank // 10}") for rank in range(1000)]
        page = self.report(self.write_run("a", *logs))
        self.assertLess(len(page), 150000)
        self.assert_mentions(page, "Aggregated", "processor 777 on cn77")

    def test_what_does_not_fit_is_counted(self):
        page = self.report(self.write("a.log", log_text(table(*((f"T{n} (us)", "mean", [1]) for n in range(230))))))
        self.assertIn("30 columns from “T200 (us)” on are not shown", page)


class Predictions(ReportTest):
    def measure(self, program, *words):
        """A simulation's logs, made to pass for a measurement."""
        self.parlance("sim", program, "--machine=ideal", "--log-dir=a", *words)
        for log in (self.folder / "a").iterdir():
            log.write_text(re.sub(r"(?m)^# Simulat.*\n", "", log.read_text()))
        return "a"

    def test_it_runs_the_logs_own_options_and_tasks(self):
        source = """scale is "Scale" and comes from "--scale" or "-s" with default 1.
            For each size in {1000, 2000, 4000} {
              all tasks reset their counters then task 0 sends a scale*num_tasks*size byte message to task 1 then
              task 1 logs size as "Bytes" and elapsed_usecs as "Time (us)" }"""
        run = self.measure(self.write("p.ncptl", source), "-n", 3, "--set", "bandwidth=800MB/s", "--", "--scale=7")
        (self.folder / "p.ncptl").unlink()
        page = self.report(run, "--machine=ideal")
        self.assert_mentions(page, "Median error of prediction (ideal) against a: 20.0% over 3 points.",
                             "stroke-dasharray")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_an_old_log(self):
        page = self.report(ROOT / "tests/samples/logs/pingpong", "--machine=bgq")
        self.assertIn("Median error of prediction", page)

    def test_it_reads_recorded_data_and_runs_no_embedded_code(self):
        self.write("sizes.txt", "5000\n")
        source = """Task 0 backend executes "fclose(fopen(\\"ran\\", \\"w\\"));" then
            task 0 logs static_file_data("sizes.txt") as "Time (us)"."""
        run = self.measure(self.write("p.ncptl", source))
        self.write("sizes.txt", "1\n")
        self.assert_mentions(self.report(run, "--machine=ideal"), "0.0% over 1 point", "has embedded code")
        self.assertNotIn("ran", self.files())

    def test_it_reads_no_other_file(self):
        self.write("private.txt", "31337\n")
        log = log_text(table(("x", "all data", [1])), source='Task 0 logs file_data("private.txt") as "x".')
        page = self.report(self.write("a.log", log), "--machine=ideal", status=1)
        self.assert_mentions(self.result.stderr, "there is no prediction of a.log", "private.txt")
        self.assertNotIn("31,337", page)

    def test_it_reads_none_of_our_variables(self):
        log = log_text(table(("x", "all data", [1])), source='Task 0 logs 5 as the value of "PRIVATE".')
        page = self.report(self.write("a.log", log), "--machine=ideal", env={"PRIVATE": "sesame"})
        self.assertIn("prediction (ideal)", page)
        self.assertNotIn("sesame", page)

    def test_one_without_end_is_stopped_and_the_page_is_still_made(self):
        source = 'For 1E15 repetitions task 0 sends a 1 byte message to task 1 then task 0 logs 1 as "x".'
        page = self.report(self.write("a.log", log_text(table(("x", "all data", [1])), tasks=2, source=source)),
                           "--machine=ideal", "--sim-timeout=0.2", status=1)
        self.assertIn("the simulation took more than 0.2 seconds", page)


if __name__ == "__main__":
    unittest.main()

"""`parlance show`, and through it the reader of logs."""

import csv
import io
import os
import unittest

from harness import values
from log_samples import EPILOGUE, SAMPLES, SEPARATOR, LogsTest, line_of, log_text, table

ABORTED = "# Program aborted with the following error message:\n#     Received signal 9 (Killed) or system crashed\n"


class Show(LogsTest):
    def shown(self, path, *words):
        return self.document(self.parlance("show", path, "--json", *words))

    def sheet(self, path, *words):
        return list(csv.reader(io.StringIO(self.parlance("show", path, "--format=csv", *words).stdout)))


class Formats(Show):
    def test_every_sample_opens_whole(self):
        folders = {log.parent for log in SAMPLES.rglob("*.log")}
        self.assertEqual(len(folders), 11)
        for folder in folders:
            with self.subTest(folder.name):
                self.assertNotIn("warnings", self.shown(folder))

    def test_a_merged_log_is_its_folder(self):
        for name in ("pingpong", "ring"):
            merged, single = self.shown(SAMPLES / f"merged/{name}-all.log"), self.shown(SAMPLES / name)
            for key in ("tables", "system", "environment", "source"):
                self.assertEqual(merged[key], single[key])
            self.assertEqual(merged["source"].strip(), (SAMPLES / name / f"{name}.ncptl").read_text().strip())
            self.assertEqual({log["host"] for log in merged["logs"]}, {"node01"})

    def test_parlances_own_logs(self):
        self.assertEqual(values(self.shown(SAMPLES / "parlance/early", "-p", "1")),
                         {"Step": [1, 2, 3], "Load": [11, 21, 31]})
        for name in ("sim", "sockets"):
            self.tool("merge", "-o", "all", SAMPLES / "parlance" / name)
            for path in (SAMPLES / "parlance" / name, "all"):
                document = self.shown(path)
                self.assertEqual(document["tables"][0]["columns"][2]["processors"], [2, 2, 2])
                self.assertEqual(document["expectations"][0]["result"], "failed")
                self.assertEqual(document["until_loops"][0]["iterations"], 32)
                self.assert_mentions(self.parlance("show", path).stdout, "low ranks", "32 iterations", "across tasks")

    def test_it_shows_what_a_run_has_just_printed(self):
        program = SAMPLES / "parlance/judged.ncptl"
        ran = self.document(self.parlance("sim", program, "-n3", "--log-dir=logs", "--json", status=3), "simulation")
        shown = self.shown("logs")
        for key in ("tables", "expectations", "until_loops"):
            self.assertEqual(shown[key], ran[key])

    def test_csv_is_one_rectangle_without_formulas(self):
        self.write_run("r", table('=a|b \\"c\\", d', "1,-2", "0.123456789012,") + "\n" + table("@e|@e", "3,4"),
                       table("=a", "5"))
        self.assertEqual(self.sheet("r"), [
            ["processor", "table", "row", "'=a (all data)", 'b "c", d (all data)', "'@e (all data)",
             "'@e (all data) 2"],
            ["0", "1", "1", "1", "-2", "", ""], ["0", "1", "2", "0.123456789012", "", "", ""],
            ["0", "2", "1", "", "", "3", "4"], ["1", "1", "1", "5", "", "", ""]])
        self.assertEqual(self.sheet("r", "--table=2")[1:], [["0", "2", "1", "3", "4"]])
        self.assertEqual(self.sheet("r", "--processor=1")[1:], [["1", "1", "1", "5"]])

    def test_what_is_left_out_is_said(self):
        self.write_run("r", *(table("x", *map(str, range(1000, 1600))) for _ in range(20)), keys="# WARNING: noisy\n")
        brief, whole = (self.parlance("show", "r", *words).stdout for words in ([], ["--all"]))
        self.assert_mentions(brief, "100 more rows", "4 more processors", "1 warning")
        self.assertEqual((brief.count("1300\n"), whole.count("1300\n")), (0, 20))
        self.assertIn("noisy", whole)
        self.assertIn("Processor 19", self.parlance("show", "r", "-p", "19").stdout)

    def test_wrong_choices(self):
        for word, status in (("--table=2", 1), ("--run=2", 1), ("--processor=4", 1), ("--table=0", 2),
                             ("--processor=x", 2), ("--format=xml", 2)):
            self.assertEqual(self.parlance("show", SAMPLES / "ring", word, status=status).stdout, "")


class Runs(Show):
    def test_repeats_come_in_order(self):
        for number in (10, 2, 1):
            self.write_run(f"r/repeat-{number}", table("x", str(number)), run=str(number))
        self.assertEqual([values(run)["x"] for run in self.shown("r")["runs"]], [[1], [2], [10]])
        self.assertEqual(self.sheet("r")[3], ["3", "0", "1", "1", "10"])
        self.assertEqual(values(self.shown("r", "--run=2")), {"x": [2]})
        self.assertIn("Run 3 of 3", self.parlance("show", "r").stdout)

    def test_logs_of_release_0_6_are_told_apart_without_an_identifier(self):
        texts = [log_text(table("x", str(n)), n % 2, 2, run=None).replace("Rank (", "Processor (") for n in range(4)]
        runs = self.shown(self.write("all", "".join(texts)))["runs"]
        self.assertEqual([[(t["processor"], *t["columns"][0]["values"]) for t in run["tables"]] for run in runs],
                         [[(0, 0), (1, 1)], [(0, 2), (1, 3)]])

    def test_each_log_keeps_its_host_in_any_order(self):
        texts = [log_text("", rank, 4, keys=f"# Host name: {host}\n") for rank, host in zip((2, 3, 1, 0), "bbaa")]
        self.assertEqual([log["host"] for log in self.shown(self.write("all", "".join(texts)))["logs"]], list("aabb"))

    def test_the_source_comes_from_a_log_that_has_it(self):
        first, _ = self.write_run("r", "", "")
        self.write(first, self.read(first).partition("# Environment")[0])
        self.assertEqual(self.shown("r")["source"], 'Task 0 logs 1 as "x".\n')

    def test_missing_logs(self):
        logs = self.write_run("r", "", "", tasks=5)
        self.assertIn("no log of processors 2-4", self.shown("r")["warnings"][0])
        self.assertNotIn("warnings", self.shown(logs[1]))
        self.write_run("r", "", "", tasks=5, environment="# NCPTL_LOG_ONLY: 0-1,9\n")
        self.assertNotIn("warnings", self.shown("r"))
        self.write_run("r", "", "", tasks=5, environment="# NCPTL_LOG_ONLY: 0-2\n")
        self.assertIn("no log of processor 2", self.shown("r")["warnings"][0])
        self.write_run("r", "", "", tasks=5000, keys="# Simulated: yes\n")
        self.assertNotIn("warnings", self.shown("r"))

    def test_what_is_no_log_says_so(self):
        os.mkfifo(self.folder / "pipe.log")
        (self.folder / "none").mkdir()
        for path, reason in ((self.write("empty.log", ""), "it is empty"), (self.write("x", b"\x7fELF\0\0"), "binary"),
                             (self.write("p.ncptl", "Task 0 logs 1.\n"), "not a log file"), ("pipe.log", "pipe"),
                             ("none", "no logs in the folder"), ("absent", "No such file"), ("/dev/zero", "device")):
            self.assertIn(reason, self.parlance("show", path, status=1).stderr)
        self.write_run(".", table("x", "1"))
        document = self.shown(".")
        self.assertEqual((values(document), len(document["warnings"])), ({"x": [1]}, 2))


class Damage(Show):
    def check(self, text, line, expected):
        document = self.shown(self.write("t-0.log", text))
        self.assertEqual(values(document), expected)
        self.assertIn(f"t-0.log, line {line_of(text, line)}:", "".join(document["warnings"]))
        return document

    def test_no_epilogue(self):
        self.check(log_text(table("x", "1", "23"), epilogue=""), "23", {"x": [1, 23]})
        self.check(log_text(table("x", "1", "23"), epilogue="")[:-1], "23", {"x": [1]})

    def test_the_rest_of_an_epilogue_after_the_last_row(self):
        for torn, rest in (("ing error message:", "#     Received signal 9\n"), ("026", "# Elapsed time: 3 seconds\n"),
                           ("53", "# Peak memory allocation: 1 bytes\n")):
            self.check(log_text(table("x", "1", torn), epilogue=rest + SEPARATOR), torn, {"x": [1]})

    def test_an_error_within_the_prologue(self):
        head = "".join(log_text("").splitlines(keepends=True)[:5])
        for separators in (1, 2):
            document = self.shown(self.write("t-3.log", head + SEPARATOR * separators + ABORTED + SEPARATOR))
            self.assertEqual([document["logs"][0][key] for key in ("processor", "ending")], [3, "aborted"])
            self.assertIn("line 6", document["warnings"][0])

    def test_bad_rows_and_tables(self):
        for row in ("2,2x", "2", "2,2,2", "2,", '"2,20', "# note"):
            self.check(log_text(table("a|b", "1,10", row, "3,30")), row, {"a": [1, 3], "b": [10, 30]})
        data = table("a", "1") + "\n" + table("b", "2").replace('"b"', 'b"') + "\n" + table("c", "3")
        self.check(log_text(data), 'b"', {"a": [1], "c": [3]})

    def test_a_torn_log_before_another(self):
        torn = log_text(table("x", "1", "234"), 0, 2, epilogue="")[:-2]
        document = self.shown(self.write("all", torn + log_text(table("y", "5"), 1, 2)))
        self.assertEqual(values(document), {"x": [1], "y": [5]})

    def test_the_line_is_that_of_the_merged_file(self):
        self.write_run("r", table("x", "1", "2"), table("x", "3", "4x"))
        self.check(self.tool("merge", "r").stdout, "#[1]4x", {"x": [3]})

    def test_other_line_ends_and_encodings(self):
        texts = [log_text(table("\u00b5", str(rank)), rank, 2) for rank in range(2)]
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            parts = texts if encoding != "utf-16" else ["".join(texts)]
            document = self.shown(self.write("all", b"".join(p.replace("\n", "\r\n").encode(encoding) for p in parts)))
            self.assertEqual((values(document), len(document["tables"])), ({"\u00b5": [1]}, 2))
            self.assertNotIn("warnings", document)

    def test_padded_and_stripped_lines(self):
        log = SAMPLES / "pingpong/pingpong-0.log"
        for ending in ("  \n", "\n"):
            self.write(log.name, "".join(line.rstrip() + ending for line in log.read_text().splitlines()))
            for key in ("tables", "source", "environment"):
                self.assertEqual(self.shown(log.name)[key], self.shown(log)[key])

    def test_an_abort_is_told(self):
        log = self.write("a", log_text(table("x", "1")).replace(EPILOGUE, SEPARATOR + ABORTED + SEPARATOR))
        self.assertIn("Received signal 9", self.parlance("show", log).stdout)
        self.assertIn("Received signal 9", self.parlance("show", log, "--format=csv").stderr)


if __name__ == "__main__":
    unittest.main()

"""ncptl-logextract, ncptl-logmerge and ncptl-logunmerge."""

import csv
import io
import shutil
import unittest

from log_samples import SAMPLES, LogsTest, line_of, log_text, table


class Recorded(LogsTest):
    def test_every_case(self):
        cases = [line.split("\t") for line in (SAMPLES / "cases.tsv").read_text().splitlines()[1:]]
        self.assertGreater(len(cases), 70)
        for folder, name, status, command in cases:
            with self.subTest(command):
                corrected = SAMPLES / folder / "corrected" / name
                expected = corrected if corrected.exists() else SAMPLES / folder / "expected" / name
                result = self.shell(command, SAMPLES / folder)
                self.assertEqual(result.stdout.decode(), expected.read_bytes().decode())
                self.assertEqual(result.returncode == 0, corrected.exists() or status == "0", result.stderr)

    def test_merging_and_unmerging(self):
        for name in ("pingpong", "ring"):
            logs = sorted((SAMPLES / name).glob("*.log"))
            merged = SAMPLES / f"merged/{name}-all.log"
            self.tool("merge", "-o", "merged", *logs)
            self.assertEqual((self.folder / "merged").read_bytes(), merged.read_bytes())
            self.tool("unmerge", merged)
            for log in logs:
                self.assertEqual((self.folder / log.name).read_bytes(), log.read_bytes())


class Merging(LogsTest):
    def round_trip(self, *logs):
        self.tool("merge", "--output=all", *logs)
        self.tool("unmerge", "-q", "-L", "back-%p", "all")
        for rank, log in enumerate(logs):
            self.assertEqual(self.read(f"back-{rank}"), self.read(log))

    def test_parlances_own_logs_come_back(self):
        for name in ("early", "sim", "sockets"):
            self.round_trip(*sorted((SAMPLES / "parlance" / name).glob("*.log")))

    def test_logs_that_stop_at_any_line_come_back(self):
        whole = log_text(table("x", "1", "2"), 1, 2).splitlines(keepends=True)
        first = self.write("a", log_text(table("x", "1", "3"), 0, 2))
        for count in range(6, len(whole)):
            self.round_trip(first, self.write("b", "".join(whole[:count])))

    def test_odd_lines_come_back(self):
        self.round_trip(*self.write_run("r", "#[1]\n", "#[1]\n", keys="#\n" * 9))

    def test_half_a_number_is_not_merged(self):
        text = log_text(table("x", "1", "2345"), 1, 2, epilogue="")
        result = self.tool("merge", self.write("a", log_text("", 0, 2)), self.write("b", text[:-3]))
        self.assertTrue(result.stdout.count("#[1]1\n") == 1 and "23" not in result.stdout)
        self.assertIn(f"b, line {line_of(text, '2345')}", result.stderr)

    def test_refusals(self):
        a, b = self.write_run("r", "", "")
        for other, message in ((self.write("empty", ""), "it is empty"), (a, "both hold processor 0"),
                               (SAMPLES / "merged/ring-all.log", "already merged"),
                               (self.write("c", log_text("", 1, 2, run="two")), "different executions"),
                               (self.write("d", self.read(b).replace("Rank", "Tank")), "has no 'Rank")):
            self.assertIn(message, self.tool("merge", a, other, status=255).stderr)
        self.assertIn("it is an input", self.tool("merge", "-o", b, "r", status=255).stderr)
        self.assertEqual(self.read(b), log_text("", 1, 2))
        self.tool("merge", status=1)
        self.tool("merge", "--fast", a, status=2)

    def test_more_logs_than_descriptors(self):
        self.write_run("r", *(table("x", str(rank)) for rank in range(100)))
        result = self.shell("ulimit -n 20; ncptl-logmerge r | ncptl-logextract --merge=sum --noheaders", self.folder)
        self.assertEqual(result.stdout, b"4950\n")

    def test_some_ranks_give_no_bogus_files(self):
        logs = self.write_run("r", "", "", "")
        result = self.tool("merge", "-o", "all", "@" + self.write("list", f"{logs[0]} {logs[2]}\n"))
        self.assertIn("no log of processor 1", result.stderr)
        self.assertIn("no log of processor 1", self.tool("unmerge", "--procs=1-2", "all", status=255).stderr)
        self.assertIn("a.out-%p.log", self.tool("unmerge", "all").stderr)
        self.assertEqual(self.files(), ["a.out-0.log", "a.out-2.log", "all", "list", "r"])

    def test_unmerging_stays_in_the_current_folder_and_spares_its_input(self):
        self.write_run("r", "", "", keys="# Log-file template: ../x-%02p.log\n")
        self.tool("merge", "-o", "all", "r")
        self.tool("unmerge", "all")
        self.assertEqual(self.files(), ["all", "r", "x-00.log", "x-01.log"])
        shutil.copy(self.folder / "all", self.folder / "x-01.log")
        self.assertIn("it is an input", self.tool("unmerge", "x-01.log", status=255).stderr)
        self.tool("unmerge", status=2)
        self.tool("unmerge", "-L", "plain", "all", status=2)

    def test_concatenated_logs_are_split(self):
        texts = [log_text(table("x", "1"), 1, 2), log_text("", 0, 2), log_text("", 0, 2, run="two")]
        self.write("all", "".join(texts))
        self.assertIn("%r", self.tool("unmerge", "all", status=255).stderr)
        self.assertIn("not merged", self.tool("unmerge", "--logfile", "%p-%r", "all").stderr)
        self.assertEqual([self.read(name) for name in ("1-1", "0-1", "0-2")], texts)
        self.write("all", texts[0] + log_text("", 0, 3))
        self.assertIn("disagree", self.tool("unmerge", "all", status=255).stderr)


class Extracting(LogsTest):
    def rows_of(self, *words):
        return self.tool("extract", "--noheaders", *words).stdout.splitlines()

    def test_columns_across_tasks_meet_no_other_column(self):
        self.assertEqual(self.rows_of("--force-merge", SAMPLES / "parlance/sim")[:3],
                         ["1,11,12,101", "2,21,22,201", "3,31,32,301"])

    def test_empty_cells_are_skipped(self):
        logs = self.write_run("r", table("a|b|c", "1,2,3", ",4,"), table("a|b|c", "3,4,5", "8,6,"))
        self.assertEqual(self.rows_of(*logs), ["2,3,4", "8,5,"])

    def test_padding(self):
        logs = self.write_run("r", table("a", "2") + "\n" + table("b", "10"),
                              table("a", "4", "6") + "\n" + table("b", "20"))
        self.assertIn("--force-merge", self.tool("extract", *logs, status=255).stderr)
        self.assertEqual(self.rows_of("-F", *logs), ["3", "6", "", "15"])
        self.assertEqual(self.rows_of("--force", "0", *logs), ["3", "3", "", "15"])
        self.assertEqual(self.rows_of("-F9", "--merge=all", *logs), ["2,4", "9,6", "", "10,20"])

    def test_a_damaged_row_shifts_no_other(self):
        logs = self.write_run("r", table("a", "1", "2x", "3"), table("a", "10", "20", "30"))
        self.assertEqual(self.rows_of("--merge=max", *logs), ["10", "20", "30"])
        self.assertEqual(self.rows_of("--merge=min", *logs), ["1", "20", "3"])
        self.assertEqual(self.rows_of(logs[0]), ["1", "3"])

    def test_functions(self):
        logs = self.write_run("r", table("a|b,c|d", "0,1e+02,nan"), table("a|b,c|d", "2,7,1"))
        self.assertEqual(self.rows_of("--merge=all,max,median", *logs), ["0,2,1e+02,nan"])
        self.assertEqual(self.rows_of("--merge=sum,min", "-F", *logs), ["2,7,nan"])
        self.assertEqual(self.rows_of("--keep-columns=2", *logs), ["53.5"])
        self.assertIn('"a","a","b,c","b,c"', self.tool("extract", "--merge=all", *logs).stdout)
        for merge, status in (("hmean", 255), ("sum,min", 255), ("concat,min,max", 2), ("mode", 2)):
            self.tool("extract", f"--merge={merge}", *logs, status=status)

    def test_cells_that_a_kill_left_in_the_epilogue(self):
        text = log_text(table("a|b", "1,5", "2,"))
        log = self.write("a", text.replace("# Elapsed", "# Unplaced cells: 2 6 7 ;\n# Elapsed"))
        self.assertEqual(self.rows_of(log), ["1,5", "2,6", ",7"])

    def test_inputs(self):
        self.write_run("a b/deep", table("x", "1"), table("x", "2"))
        self.write_run("a b/earlier-1", table("x", "100"), run="old")
        self.tool("merge", "-o", "a b/all", "a b/deep")
        self.assertEqual(self.rows_of("--merge=sum", "a b"), ["3"])
        self.assertEqual(self.rows_of("@" + self.write("list", "a b/deep/t-1.log\n")), ["2"])
        both = self.read("a b/deep/t-0.log") + self.read("a b/deep/t-1.log")
        self.assertEqual(self.tool("extract", "--noheaders", stdin=both.replace("\n", "\r\n")).stdout, "1.5\n")
        self.assertIn("no log of processor 7", self.tool("extract", "-p", "7", "a b/all", status=255).stderr)
        self.assertIn("compressed", self.tool("extract", self.write("a.gz", b"\x1f\x8b\x08"), status=255).stderr)

    def test_options(self):
        log = self.write("a", log_text(table("x|y", "1,2"), keys="# WARNING: a<b\n"))
        self.assertEqual(self.rows_of(log, "--colsep=?", "--colsep=@" + self.write("sep", "$x\\x41\n"), "-b", "@@a",
                                      "--bef=b"), ["@ab1$xA2"])
        self.assertIn("option --wrap was not used", self.tool("extract", "--wrap", log).stderr)
        self.assertEqual(self.tool("extract", "-ewarnings", "-fhtml", "-o", "out", log).stdout, "")
        self.assertEqual(self.read("out"), "<ul>\n  <li>a&lt;b</li>\n</ul>\n")
        self.assertIn("it is an input", self.tool("extract", "-o", log, log, status=255).stderr)
        for words in (["--f=csv"], ["-f", "pdf"], ["-e", "all"], ["--quote=\\"], ["-e", "source", "--kwbegin=x"],
                      ["-e", "params", "--exclude=("], ["-e", "env", "-f", "csh", "--unset"], ["-p", "3-1"]):
            self.tool("extract", log, *words, status=2)
        self.assertIn("--force-merge", self.tool("extract", "--help", status=1).stdout)

    def test_parameters(self):
        log = self.write("a", log_text("", keys="# B: 1\n# Ab: 2\n# C: 3\n", environment="# V: 4\n"))
        result = self.tool("extract", "-e", "params", log, "--envformat=$%s", "--exclude=^C", "--columns",
                           "--include=" + self.write("keys", "$V\nC\nAb\nNone\nB\n"))
        self.assertEqual(result.stdout, "$V: 4\nAb: 2\nB:  1\n")
        self.assertIn('no key "None"', result.stderr)

    def test_text_stays_text(self):
        headings = ["=1+1", "+a,=b", '@x\\",=y', "~^&{", "ends\\\\"]
        log = self.write("a", log_text(table("|".join(headings), "1,2,3,4,5")))
        self.assertIn("--excel", self.tool("extract", log).stderr)
        first = next(csv.reader(io.StringIO(self.tool("extract", "--excel", log).stdout)))
        self.assertEqual(first, ['="=1+1"', "'+a,=b", "'@x\",=y", "~^&{", "ends\\"])
        self.assertIn(r"\textasciitilde{}\textasciicircum{}\&\{", self.tool("extract", "-f", "latex", log).stdout)
        lone = self.tool("extract", "-f", "latex", self.write("b", log_text(table("x", "1")))).stdout
        self.assertIn("\\multicolumn{1}{@{}c@{}}{x} \\\\\n", lone)
        octave = self.tool("extract", "-f", "octave", self.write("c", log_text(table("x|x!|x?", "1,2,3")))).stdout
        self.assert_mentions(octave, "name: x_all_data\n", "name: x_all_data_2\n", "name: x_all_data_3\n")

    def test_the_environment_reaches_a_shell_as_it_was(self):
        value = "a b;`echo c` $(echo d) 'e' \\ \u00b5 ~ *"
        log = self.write("a", log_text("", keys="# Parlance log format: 1\n",
                                       environment=f"# V: {value}\n# x;echo y: 1\n# KEY: (hidden)\n"))
        for shell, words in (("sh", []), ("sh", ["--newlines"]), ("bash", [])):
            result = self.tool("extract", "-e", "env", "-f", shell, log, *words)
            self.assertEqual(self.call(shell, "-c", result.stdout + 'printf %s "$V$KEY"').stdout, value)
            self.assert_mentions(result.stderr, "x;echo y", "KEY")
        self.assertIn("export V=", self.tool("extract", "-e", "env", "-f", "zsh", log).stdout)


if __name__ == "__main__":
    unittest.main()

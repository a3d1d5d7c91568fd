"""`parlance fmt` as a command: which files it writes, and what it keeps of them. tests/unit/format has the layout."""

import os
import unittest

from harness import ROOT, SystemTest

MESSY = "for 2 repetitions{all tasks synchronize # café\nthen task 0 outputs 1 + 2}"
TIDY = "for 2 repetitions {\n  all tasks synchronize then  # café\n  task 0 outputs 1+2\n}\n"


class Fmt(SystemTest):
    def test_rewrites_only_the_files_that_change(self):
        self.write("messy.ncptl", MESSY)
        tidy = self.folder / self.write("tidy.ncptl", TIDY)
        before = tidy.stat()
        result = self.parlance("fmt", "messy.ncptl", "tidy.ncptl")
        self.assertEqual((result.stdout, result.stderr), ("", ""))
        self.assertEqual(self.read("messy.ncptl"), TIDY)
        self.assertEqual((tidy.stat().st_ino, tidy.stat().st_mtime_ns), (before.st_ino, before.st_mtime_ns))
        self.assertEqual(self.files(), ["messy.ncptl", "tidy.ncptl"])

    def test_check_lists_what_would_change(self):
        self.write("messy.ncptl", MESSY)
        self.write("tidy.ncptl", TIDY)
        self.assertEqual(self.parlance("fmt", "--check", "messy.ncptl", "tidy.ncptl", status=3).stdout, "messy.ncptl\n")
        self.assertEqual(self.read("messy.ncptl"), MESSY)
        self.assertEqual(self.parlance("fmt", "--check", "tidy.ncptl").stdout, "")
        self.assertEqual(self.parlance("fmt", "--check", "-", stdin=MESSY, status=3).stdout, "<stdin>\n")
        self.parlance("fmt", "--check", "absent.ncptl", "messy.ncptl", status=1)

    def test_standard_input_and_examples_are_printed(self):
        self.assertEqual(self.parlance("fmt", "-", stdin=MESSY).stdout, TIDY)
        self.assertEqual(self.parlance("fmt", "/dev/stdin", stdin=MESSY).stdout, TIDY)
        self.assertEqual(self.parlance("fmt", "latency").stdout, (ROOT / "examples/latency.ncptl").read_text())
        self.assertEqual(self.files(), [])

    def test_a_file_with_an_examples_name_is_the_users(self):
        self.assertEqual(self.parlance("fmt", self.write("latency", MESSY)).stdout, "")
        self.assertEqual(self.read("latency"), TIDY)

    def test_permissions_and_links_stay(self):
        (self.folder / "elsewhere").mkdir()
        real = self.folder / self.write("elsewhere/real.ncptl", MESSY)
        real.chmod(0o750)
        (self.folder / "link.ncptl").symlink_to("elsewhere/real.ncptl")
        self.parlance("fmt", "link.ncptl")
        self.assertTrue((self.folder / "link.ncptl").is_symlink())
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o7777), (TIDY, 0o750))
        self.assertEqual(os.listdir(real.parent), ["real.ncptl"])

    def test_the_encoding_stays(self):
        forms = [("utf-8", ""), ("latin-1", "")] + [
            (name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]
        for encoding, mark in forms:
            for line_end in ("\n", "\r\n", "\r"):
                with self.subTest(encoding=encoding, mark=mark, line_end=line_end):
                    before, after = ((mark + text).replace("\n", line_end).encode(encoding) for text in (MESSY, TIDY))
                    self.parlance("fmt", self.write("p.ncptl", before))
                    self.assertEqual((self.folder / "p.ncptl").read_bytes(), after)

    def test_a_bad_file_is_left_alone_and_the_others_are_done(self):
        broken = "task 0   sends a message task 1"
        self.write("damaged.ncptl", b"\xff\xfea")
        result = self.parlance("fmt", self.write("broken.ncptl", broken), "absent.ncptl", "damaged.ncptl", ".",
                               self.write("messy.ncptl", MESSY), status=1)
        self.assert_mentions(result.stderr, "broken.ncptl:1:26: error: ", "cannot read absent.ncptl", "UTF-16",
                             "Is a directory")
        self.assertEqual((self.read("broken.ncptl"), self.read("messy.ncptl")), (broken, TIDY))
        self.assertEqual(self.parlance("fmt", "-", stdin=broken, status=1).stdout, "")

    def test_errors_of_meaning_do_not_stop_it(self):
        result = self.parlance("fmt", "-", stdin="task 0   outputs unknown")
        self.assertEqual((result.stdout, result.stderr), ("task 0 outputs unknown\n", ""))

    def test_misleading_indentation_is_reported_before_it_goes(self):
        result = self.parlance("fmt", "-", stdin="for 2 repetitions\n  task 0 outputs 1 then\n  task 0 outputs 2")
        self.assertEqual(result.stdout, "for 2 repetitions\n  task 0 outputs 1 then\ntask 0 outputs 2\n")
        self.assert_mentions(result.stderr, "<stdin>:3:3: warning: this statement is indented like part of the loop")

    def test_it_needs_a_program(self):
        self.parlance("fmt", status=2)


if __name__ == "__main__":
    unittest.main()

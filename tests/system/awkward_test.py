"""Each row of tests/samples/awkward/README.md, through both commands, and data tables saved in other ways."""

import re
import unittest

from harness import AWKWARD, SystemTest, values

PRINTS = dict.fromkeys(["clean", "crlf", "tabs_no_final_newline", "latin1_comment", "utf8_bom", "utf16le_bom", "nbsp"],
                       "tally: 160\n") | {
    "empty": "",
    "deep_parentheses": "300\n",
    "negative_repetitions": "tally: 0\n",
    "size_from_loop_variable": "tally: 127\n",
    "percent_in_strings": "100% sent, 5% dropped, 0% new\n",
    "quotes_newline_in_heading": "",
    "comment_marks_in_string": "logs/*/run */ done??!\n",
}
LOGS = {
    "percent_in_strings": {"% success": [95]},
    "quotes_newline_in_heading": {'The "fast" path, second try': [7], "Plain": [8]},
    "comment_marks_in_string": {"in/*/out": [1]},
}
REFUSED = {
    "curly_quotes": (5, "curly", '"'),
    "en_dash": (4, "en dash", "'-'"),
    "unicode_ellipsis": (3, "ellipsis", "'...'"),
    "unterminated_string": (2, "string", "clos"),
    "huge_literal": (2, "out of range"),
    "overflow_product": (3, "overflow"),
    "divide_by_zero": (2, "division by zero"),
    "negative_size": (3, "negative", "size"),
}
FOUND_WHILE_PLANNING = {"huge_literal", "overflow_product", "divide_by_zero", "negative_size"}
# The last is in large_messages_test.py.
TESTED_APART = {"eager_deadlock", "option_value", "message_over_2gib"}


def sample(name):
    return AWKWARD / f"{name}.ncptl"


class Awkward(SystemTest):
    def test_no_sample_is_forgotten(self):
        self.assertEqual({path.stem for path in AWKWARD.glob("*.ncptl")}, {*PRINTS, *REFUSED, *TESTED_APART})

    def test_samples_that_run(self):
        for name, expected in PRINTS.items():
            with self.subTest(name):
                document = self.document(self.parlance("run", sample(name), "--json"))
                self.assertEqual(document["outputs"], expected.splitlines())
                self.assertEqual(values(document), LOGS.get(name, {}))
                built = self.ncptl("-q", "-b", "c_mpi", sample(name))
                if name not in ("empty", "negative_repetitions"):
                    self.assertEqual(built.stderr, "")
                self.assertEqual(self.mpirun(2, f"./{name}").stdout, expected)
        self.assertEqual(self.rows("quotes_newline_in_heading-0.log"),
                         [r'"The \"fast\" path, second try","Plain"', '"(all data)","(all data)"', "7,8"])

    def test_samples_that_get_one_message(self):
        for name, (line, *cause) in REFUSED.items():
            accepted = name in FOUND_WHILE_PLANNING
            built = self.ncptl("-q", "-b", "c_mpi", sample(name), status=0 if accepted else 1)
            for result in (self.parlance("run", sample(name), status=1),
                           self.mpirun(2, f"./{name}", status=1) if accepted else built):
                with self.subTest(name, command=result.args[0]):
                    self.assertEqual(result.stdout, "")
                    self.assertEqual(re.findall(r"(\w+)\.ncptl:(\d+):\d+: error: ", result.stderr), [(name, str(line))])
                    self.assert_mentions(result.stderr, *cause)
                    self.assertNotRegex(result.stderr, r"(?i)signal|\.cpp|terminate called")

    def test_a_program_that_relies_on_buffering(self):
        self.assertEqual(self.parlance("run", sample("eager_deadlock"), "--", "--bytes=8").stdout, "tally: 8\n")
        hung = self.parlance("run", sample("eager_deadlock"), "--backend=mpi", "--timeout=3", status=1)
        self.assertEqual(len(re.findall(r"eager_deadlock.ncptl:3:\d+, in a send of 1048576", hung.stderr)), 2)

    def test_option_values(self):
        self.build(sample("option_value").read_bytes())
        accepted = {"--count=64k": 65536, "--count=010": 10, "--count=-3": -3, "5": 3}
        refused = {f"--count={value}": ("--count", f"'{value}'") for value in ("abc", "12abc", "1.5", "1,000", "")} | {
            "--count=99999999999999999999": ("--count", "out of range"),
            "--count=1E30": ("--count", "out of range"),
            "--cuont=5": ("unknown option", "--cuont"),
            "--count": ("--count", "value"),
        }
        for launch in (lambda word, **how: self.mpirun(2, "./p", word, **how),
                       lambda word, **how: self.parlance("run", "p.ncptl", "--", word, **how)):
            for word, count in accepted.items():
                with self.subTest(word):
                    result = launch(word)
                    self.assertEqual(result.stdout, f"count: {count}\n")
                    self.assertEqual(result.stderr.count('argument "5"'), int(word == "5"))
            for word, parts in refused.items():
                with self.subTest(word):
                    messages = re.findall(r"^p: error: .*", launch(word, status=1).stderr, re.MULTILINE)
                    self.assertEqual(len(messages), 1)
                    self.assert_mentions(messages[0], *parts)

    def test_a_data_table_saved_another_way(self):
        self.build('Let n be static_file_data("t.txt", 1, 1) while task 0 outputs n and " " and '
                   'file_data("t.txt", -1, 1) and " " and file_data("t.txt", 2, -1).', backend="c_seq")
        table = "64\t1.5\n128\t2.25\n"
        for saved in (table.encode(), table.rstrip().encode(), table.replace("\n", "\r\n").encode(),
                      table.replace("\n", "\r").encode(), table.encode("utf-8-sig"), table.encode("utf-16")):
            with self.subTest(saved):
                self.write("t.txt", saved)
                result = self.call("./p")
                self.assertEqual((result.stdout, result.stderr), ("64 1.5 2.25\n", ""))
        self.write("t.txt", table.replace("2.25", "2,25"))
        self.assert_mentions(self.call("./p").stderr, "warning", "t.txt", '"2,25"')
        self.write("t.txt", table.encode("utf-16-le"))
        self.assert_mentions(self.call("./p", status=1).stderr, "t.txt", "UTF-8")


if __name__ == "__main__":
    unittest.main()

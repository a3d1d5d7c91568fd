"""Text from a program, or from a file's name, stays text in C++, in commands and in logs."""

import unittest

from harness import SystemTest

TEXTS = [
    '"); system("touch broke"); //', "*/ #error broke /*", ')"; R"(', "ends in \\", "??/", "%s%n%p {} {0}",
    "$(touch broke) `touch broke` '; touch broke; '", "\n#error broke\n", '\n"Forged"\n666\n',
    "\r# Number of tasks: 666", "é\u202e\x1b[0m\x7f",
]
NAMES = ["a b;touch broke", "$(touch broke)`touch broke`", "it's \"quoted\" \\", "100%p %r%", "x=y", "-o", "@x", "*",
         "line\n# Number of tasks: 666\n666", ".key", "é"]


def literal(text):
    for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("\r", "\\r")):
        text = text.replace(plain, escaped)
    return f'"{text}"'


class HostileText(SystemTest):
    def assert_nothing_broke(self, document):
        self.assertEqual(list(self.folder.parent.glob("**/broke")), [])
        self.assertEqual(document["system"]["Number of tasks"], "2")

    def test_strings_and_comments(self):
        literals = [literal(text) for text in TEXTS]
        source = "".join(f'v{i} is {text} and comes from "--v{i}" or "-{chr(97 + i)}" with default {i}. # {text} \\\n'
                         for i, text in enumerate(literals))
        source += "The backend declares \"\".\n"
        source += "".join(f"Assert that {text} with v0 = 0 then task 0 sends a message using tag {text} to task 1 then "
                          f'task 0 logs {i} as {text} then if 0 = 1 then task 0 outputs file_data({text}).\n'
                          for i, text in enumerate(literals))
        source += "".join(f"Task 0 outputs {text}.\n" for text in literals)
        result = self.run_source(source, "--json", "--", *(f"--comment=:{text}" for text in TEXTS))
        document = self.document(result)
        self.assert_nothing_broke(document)
        self.assertNotIn(".cpp", result.stderr)
        self.assertEqual("\n".join(document["outputs"]), "\n".join(TEXTS))
        self.assertEqual(document["source"], source)
        self.assertEqual([[column["values"] for column in table["columns"]] for table in document["tables"]],
                         [[[i]] for i in range(len(TEXTS))])
        self.assertEqual([table["columns"][0]["heading"].rstrip() for table in document["tables"][:7]], TEXTS[:7])
        self.assert_mentions(self.run_source(source, "--", "--help").stdout, *TEXTS[:7])
        self.assertIn(TEXTS[0], self.run_source(source, "--", "--v0=1", status=1).stderr)

    def test_names_of_files_and_folders(self):
        for name in NAMES:
            with self.subTest(name):
                (self.folder / name).mkdir()
                program = self.write(f"./{name}/{name}.ncptl", 'Task 0 logs 1 as "x".')
                document = self.document(self.parlance("run", program, "--json", "--log-dir", f"./{name}/{name}"))
                self.assert_nothing_broke(document)
                self.assertEqual(self.rows(f"{name}/{name}/{name}-0.log"), ['"x"', '"(all data)"', "1"])

    def test_a_name_in_embedded_c_and_in_a_makefile(self):
        name = "$(shell touch broke)`touch broke`\"\n#error broke\n'"
        program = self.write(f"{name}.ncptl", 'Task 0 backend executes "puts(\\"ran\\");".')
        self.ncptl("-q", "-K", "-bc_seq", program)
        self.assertEqual(self.call(f"./{name}").stdout, "ran\n")
        self.parlance("build", program, "--emit=bundle", "-o", "bundle")
        self.assertNotIn("touch broke", self.call("make", "-n", "-C", "bundle").stdout)
        self.assertEqual(list(self.folder.parent.glob("**/broke")), [])

    def test_a_cache_in_an_awkward_place(self):
        places = {name: self.folder / f"{name} a=b 'c' $d" for name in ("PARLANCE_CACHE_DIR", "TMPDIR")}
        places["TMPDIR"].mkdir()
        result = self.run_source("Task 1 restores its counters.", status=1, env=places)
        self.assertIn("failed first", result.stderr)


if __name__ == "__main__":
    unittest.main()

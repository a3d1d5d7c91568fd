"""The `ncptl` command, as coNCePTuaL's scripts call it."""

import unittest

from harness import SystemTest

PROGRAM = "Task 0 outputs 6*7."


class Ncptl(SystemTest):
    def setUp(self):
        super().setUp()
        (self.folder / "in").mkdir()
        self.source = self.write("in/p.v2.ncptl", PROGRAM)

    def made(self, *words, **how):
        """The files that a command leaves."""
        self.ncptl(*words, **how)
        names = [name for name in self.files() if name != "in"]
        for name in names:
            (self.folder / name).unlink()
        return names

    def test_without_a_backend_it_only_checks(self):
        self.assertEqual(self.made(self.source), [])
        self.assertEqual(self.ncptl("-q", self.source).stderr, "")
        self.write("in/bad", "\nTask x outputs 1.")
        for name, words in (("in/bad", ["in/bad"]), ("<stdin>", []), ("<stdin>", ["-"]),
                            ("<command line>", ["-p", self.read("in/bad")])):
            self.assertRegex(self.ncptl(*words, stdin=self.read("in/bad"), status=1).stderr, f"^{name}:2:")

    def test_names_of_products(self):
        self.environment["NCPTL_BACKEND"] = "c_seq"
        for expected, *words in (
                ("p.v2", self.source), ("p.v2", "-o", "-", self.source), ("a.out",), ("a.out", f"--program={PROGRAM}"),
                ("p.v2.o", "-c", self.source), ("x x.cpp", "--keep-ints", "-ox", self.source),
                ("x.cpp x.o", "-Kco", "x.o", self.source), ("x", self.source, "--no-comp", "--out", "x")):
            with self.subTest(words):
                self.assertEqual(self.made(*words, stdin=PROGRAM), expected.split())

    def test_progress_and_generated_text_take_different_streams(self):
        result = self.ncptl("-b", "c_seq", self.source)
        self.assertEqual(result.stdout, "")
        self.assert_mentions(result.stderr, "-std=c++20", "# Wrote p.v2")
        self.assertEqual(self.call("./p.v2").stdout, "42\n")
        result = self.ncptl("-qEbc_mpi", self.source)
        self.assertEqual(result.stderr, "")
        self.assertIn("int main(", result.stdout)

    def test_an_object_holds_the_embedded_c_too(self):
        self.ncptl("-qcbc_seq", "-p", 'Task 0 backend executes "puts(\\"ran\\");".')
        self.assertRegex(self.call("nm", "a.out.o").stdout, r"(?s) T main\n.* U puts\n")

    def test_the_first_unknown_option_hands_over_the_rest(self):
        text = self.ncptl("-Ebc_mpi", self.source, "--reduce=MPI_MAX", "-o", "x", "--quiet")
        self.assertIn("MPI_MAX", text.stdout)
        self.assertIn("--quiet", text.stderr)
        self.assertIn("from stdin", self.ncptl("-Ebc_mpi", "--ssend", self.source,
                                               stdin='Task 0 outputs "from stdin".').stdout)
        self.assertEqual(self.made("-Ebc_mpi", self.source, "--", "-ox"), [])
        for words in (["-H"], ["--help-backend"], [self.source, "--ssend", "-H"], [self.source, "--", "--help"]):
            self.assertIn("--reduce", self.ncptl("-bc_mpi", *words).stdout)

    def test_a_program_that_is_handed_over_is_not_mistaken_for_an_empty_one(self):
        result = self.ncptl("-bstats", "--tasks=2", "late.ncptl", stdin="", status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn("late.ncptl was handed to the backend; put it before --tasks=2", result.stderr)

    def test_lenient_makes_options(self):
        self.ncptl("-qLbc_seq", "-p", 'Task 0 outputs abc and " " and axe.')
        self.assertEqual(self.call("./a.out", "-a", "3").stdout, "3 0\n")
        self.assertEqual(self.call("./a.out", "--axe=4").stdout, "0 4\n")
        self.assertRegex(self.call("./a.out", "--help").stdout, r"-a, --abc=<number> +Abc \[default: 0\]")

    def test_help_and_version(self):
        self.assert_mentions(self.ncptl("-h").stdout, "--backend", "c_mpi", "c_udgram", "c_seq", "c_trace", "c_profile")
        self.assertRegex(self.ncptl("-V").stdout, r"^coNCePTuaL 1\.5\.1b")

    def test_bad_usage_gives_1(self):
        for cause, *words in (
                ("both", self.source, self.source), ("both", self.source, "-p", PROGRAM), ("absent", "absent"),
                ("pigeon", "-bpigeon", self.source), ("--backend", "-H"), ("needs a value", self.source, "-o"),
                ("no value", "--quiet=1", self.source), ("--no-compile", "--filter=s/a/b/", self.source),
                ("c_mpi", "-blibsea_ast", self.source), ("--timeout", "-bc_mpi", self.source, "--curses"),
                ("MPI_SUM", "-bc_mpi", self.source, "--reduce=SUM"),
                ("overwrite", "-bc_seq", self.source, "-o", self.source)):
            with self.subTest(words):
                self.assertRegex(self.ncptl(*words, status=1).stderr, f"^ncptl: .*{cause}")

    def test_c_seq_refuses_communication(self):
        for verb, statement in (("SENDS", "task 0 sends a message to task 1"),
                                ("SYNCHRONIZES", "all tasks synchronize"),
                                ("REDUCES", "for 2 repetitions all tasks reduce an integer")):
            self.assertIn(f"the c_seq backend does not support {verb}",
                          self.ncptl("-bc_seq", "-p", statement, status=1).stderr)

    def test_the_users_flags_reach_the_users_library(self):
        self.write("in/mine.h", "int mine(void);\n")
        self.call("cc", "-c", self.write("in/mine.c", "int mine(void) { return 40; }\n"), "-o", "in/mine.o")
        self.call("ar", "rc", "in/libmine.a", "in/mine.o")
        source = r'The backend declares "#include <mine.h>". Task 0 backend executes "printf(\"%d\", mine() + TWO);".'
        flags = {"CPPFLAGS": "-Iin", "CFLAGS": "-DTWO='1 + 1'", "LDFLAGS": "-Lin", "LIBS": "-lmine"}
        self.build(source, backend="c_seq", env=flags | {"CC": "cc"})
        self.assertEqual(self.call("./p").stdout, "42")
        self.build(source, env={f"MPI{name}": value for name, value in flags.items()} | {"MPICC": "mpicc"})
        self.assertEqual(self.mpirun(1, "./p").stdout, "42")

    def test_a_compiler_that_fails(self):
        for compiler, cause in (("false", "failed"), ("no-such-compiler", "no-such-compiler")):
            self.assertRegex(self.ncptl("-qbc_seq", self.source, env={"CXX": compiler}, status=1).stderr,
                             f"^ncptl: .*{cause}")
        self.assertEqual((self.files(), list(self.temporary.iterdir())), (["in"], []))


if __name__ == "__main__":
    unittest.main()

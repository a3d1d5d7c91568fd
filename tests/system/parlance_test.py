"""The `parlance` command."""

import os
import re
import unittest

from harness import BUILD, PARLANCE, ROOT, SystemTest, values

PROGRAM = """n is "Bytes to send" and comes from "--bytes" or "-b" with default 8.
Task 0 sends a n byte message to all other tasks then
task 0 outputs "sent " and bytes_sent then
all tasks log the sum of total_bytes as "Moved"."""


class Run(SystemTest):
    def test_by_default_two_tasks_log_to_a_new_folder(self):
        self.write("p.ncptl", PROGRAM)
        outputs = [self.parlance("run", "p.ncptl").stdout for _ in range(2)]
        folders = {re.search(r"^Logs: (parlance-logs/.*)", output, re.MULTILINE)[1] for output in outputs}
        self.assertEqual(len(folders), 2)
        self.assertRegex(outputs[0], r"(?s)^sent 8\n.*Moved.*\(sum\).*8\n")
        for folder in folders:
            self.assertEqual(sorted(os.listdir(self.folder / folder)), ["p-0.log", "p-1.log"])

    def test_json(self):
        document = self.document(self.run_source(PROGRAM, "-n", 3, "--json", "--", "--bytes", "1K"))
        self.assertEqual(document["tables"], [
            {"processor": processor, "columns": [{"heading": "Moved", "aggregate": "sum", "values": [moved]}]}
            for processor, moved in enumerate([2048, 1024, 1024])])
        self.assertEqual((document["outputs"], document["source"], document["tasks"]), (["sent 2048"], PROGRAM, 3))
        self.assertEqual(document["system"]["Bytes to send"], "1024")

    def test_output_that_looks_like_a_launchers_is_kept(self):
        lines = ["", "=" * 83, "= title", "=" * 83]
        source = " then ".join(f'task 0 outputs "{line}"' for line in lines)
        self.assertEqual(self.run_source(source).stdout.splitlines(), lines)

    def test_json_after_an_error(self):
        self.assertIn("has errors", self.document(self.run_source("Task 0 sneds.", "--json", status=1))["error"])
        self.assertIn("absent.ncptl", self.document(self.parlance("run", "absent.ncptl", "--json", status=1))["error"])

    def test_an_earlier_run_is_neither_lost_nor_mixed_in(self):
        self.run_source(PROGRAM, "-n", 3)
        self.assertEqual(len(self.document(self.run_source(PROGRAM, "--json"))["tables"]), 2)
        self.assertEqual(self.rows("logs/earlier-1/p-0.log")[-1], "16")

    def test_standard_input_and_no_logs(self):
        self.assertEqual(self.parlance("run", "-", "--tasks=1", stdin="Task 0 outputs num_tasks.").stdout, "1\n")
        self.assertEqual(self.files(), [])

    def test_a_launcher(self):
        self.write("launch", '#!/bin/sh\necho "$1|$2|$3" > words\nshift\nexec mpirun "$@"\n')
        (self.folder / "launch").chmod(0o755)
        self.assertIn("sent 16", self.run_source(PROGRAM, "-n", 3, "--launcher", "./launch 'a b'").stdout)
        self.assertEqual(self.read("words"), "a b|-n|3\n")
        self.assertIn("sent 16", self.run_source(PROGRAM, "--launcher", "mpirun -np 3").stdout)
        self.assertIn("4 tasks were asked for",
                      self.run_source(PROGRAM, "-n", 4, "--launcher", "mpirun -np 3", status=1).stderr)
        self.assertIn("no-such-launcher", self.run_source(PROGRAM, "--launcher=no-such-launcher", status=1).stderr)
        self.assertIn("status 1", self.run_source(PROGRAM, "--launcher=false", status=1).stderr)

    def test_a_program_is_built_again_only_when_something_changes(self):
        self.write("counting-mpicxx",
                   '#!/bin/sh\ncase "$*" in *program.cpp*) echo >> builds;; esac\nexec mpicxx "$@"\n')
        (self.folder / "counting-mpicxx").chmod(0o755)
        self.environment["MPICXX"] = "./counting-mpicxx"

        def builds_after(source, *words, **how):
            self.run_source(source, "--launcher=mpirun", *words, **how)
            return len(self.read("builds"))

        self.assertEqual(builds_after(PROGRAM), 1)
        self.assertEqual(builds_after(PROGRAM, "-n", 3, "--", "-b1"), 1)
        self.assertEqual(builds_after(PROGRAM + " Task 0 outputs 1."), 2)
        self.assertEqual(builds_after(PROGRAM, "--ssend"), 3)
        self.assertEqual(builds_after(PROGRAM, env={"LDFLAGS": "-s"}), 4)

    def test_a_changed_header_of_embedded_c_is_noticed(self):
        for text in ("one", "two"):
            self.write("mine.h", f'#define TEXT "{text}"\n')
            result = self.run_source(r'The backend declares "#include \"mine.h\"". '
                                     'Task 0 backend executes "puts(TEXT);".')
            self.assertEqual(result.stdout, f"{text}\n")

    def test_tasks_that_share_a_core_draw_one_warning(self):
        result = self.call("taskset", "-c", min(os.sched_getaffinity(0)), PARLANCE, "run",
                           self.write("p.ncptl", PROGRAM), "--log-dir=logs")
        self.assertEqual(len(re.findall(r"warning: \d+ tasks share", result.stderr)), 1)
        self.assertIn("tasks share", self.read("logs/p-0.log"))
        self.assertEqual(self.parlance("run", "p.ncptl", "-n", 1).stderr, "")

    def test_the_programs_own_help(self):
        self.assertIn("Bytes to send [default: 8]", self.run_source(PROGRAM, "--", "--help").stdout)
        self.assertEqual(self.files(), ["p.ncptl"])


class Usage(SystemTest):
    def test_a_wrong_command_line_gives_2(self):
        for words in ([], ["frobnicate"], ["run"], ["run", "latency", "-n", "0"], ["run", "latency", "-n", "two"],
                      ["run", "latency", "--trips=3"], ["run", "latency", "--backend=pigeon"],
                      ["run", "latency", "--timeout=-1"], ["run", "latency", "--timeout=nan"],
                      ["run", "latency", "--launcher", ""], ["run", "latency", "--launcher", "mpirun 'open"],
                      ["run", "latency", "--", "--logfile=%p"], ["run", "latency", "--reduce=SUM"],
                      ["build", "latency", "--emit=binary"], ["build", "latency", "--", "-t", "1"],
                      ["build", "latency", "-o", "-"], ["check"]):
            with self.subTest(words):
                result = self.parlance(*words, status=2)
                self.assertEqual((result.stdout, self.files()), ("", []))
                self.assertIn("parlance: error: ", result.stderr)

    def test_a_program_that_cannot_be_read_gives_1(self):
        for command in ("run", "build", "check"):
            for name in ("absent.ncptl", "absent", "./"):
                self.assertIn(name, self.parlance(command, name, status=1).stderr)

    def test_help_and_version(self):
        self.assert_mentions(self.parlance("--help").stdout, "run", "build", "check", "examples")
        self.assertIn("--log-dir", self.parlance("run", "--help").stdout)
        self.assertRegex(self.parlance("--version").stdout, r"^Parlance \d+\.\d+\.\d+\n$")


class Build(SystemTest):
    def test_an_executable(self):
        self.parlance("build", self.write("p.ncptl", PROGRAM), "--backend", "mpi", "-o", "made")
        self.assertEqual(self.mpirun(2, "./made", "-b3").stdout, "sent 3\n")
        self.assertEqual(self.files(), ["made", "made-0.log", "made-1.log", "p.ncptl"])

    def test_source_that_compiles_cleanly(self):
        self.parlance("build", self.write("p.ncptl", PROGRAM), "--emit", "source", "-o", "p.cpp")
        self.call("c++", "-std=c++20", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", f"-I{BUILD}/share/parlance",
                  "p.cpp")
        self.assertIn("int main(", self.parlance("build", "p.ncptl", "--emit", "source", "-o", "-").stdout)

    def test_nothing_of_the_users_is_overwritten(self):
        self.write("bare", PROGRAM)
        self.assertIn("overwrite", self.parlance("build", "bare", status=1).stderr)
        self.assertIn("not empty", self.parlance("build", "bare", "--emit=bundle", "-o", ".", status=1).stderr)
        self.assertEqual((self.files(), self.read("bare")), (["bare"], PROGRAM))


class Check(SystemTest):
    def diagnostics(self, source, *words, status=0):
        result = self.parlance("check", self.write("p.ncptl", source), "--json", *words, status=status)
        found = self.document(result, "check")["diagnostics"]
        for entry in found:
            self.assertIn("p.ncptl:{line}:{column}: {severity}: {message}".format(**entry), result.stderr)
        return [(entry["severity"], entry["line"], entry["column"]) for entry in found]

    def test_errors_give_1_and_warnings_0(self):
        self.assertEqual(self.diagnostics(PROGRAM), [])
        self.assertEqual(self.diagnostics("Task 0 sleeps for msgs_sent seconds."), [("warning", 1, 19)])
        self.assertEqual(self.diagnostics("Task 0 outputs x.\nTask y outputs 1.", status=1),
                         [("error", 1, 16), ("error", 2, 6)])
        self.assertEqual(self.diagnostics("Task 0 outputs x.", "--lenient"), [])

    def test_json_for_a_file_that_cannot_be_read(self):
        document = self.document(self.parlance("check", "absent.ncptl", "--json", status=1), "check")
        self.assertIn("absent.ncptl", document["error"])


class Examples(SystemTest):
    def test_each_is_listed_printed_and_free_of_diagnostics(self):
        files = {path.stem: path for path in (ROOT / "examples").rglob("*.ncptl")}
        self.assertIn("latency", files)
        listed = dict(line.split(None, 1) for line in self.parlance("examples").stdout.splitlines())
        self.assertEqual(sorted(listed), sorted(files))
        for name, path in files.items():
            with self.subTest(name):
                self.assertEqual(self.parlance("examples", name).stdout, path.read_text())
                self.assertEqual(self.document(self.parlance("check", name, "--json"), "check")["diagnostics"], [])
        self.assertIn("absent", self.parlance("examples", "absent", status=1).stderr)


class Installation(SystemTest):
    def test_commands_work_from_a_prefix_that_was_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "the prefix")
        (self.folder / "linked").symlink_to(prefix / "bin/parlance")
        document = self.document(self.call("./linked", "run", "latency", "--json", "--", "-l2", "-t1", "-w0"))
        self.assertEqual(values(document)["Bytes"], [0, 1, 2])
        built = self.call(prefix / "bin/ncptl", "-bc_seq", "-p", 'Task 0 backend executes "puts(\\"ran\\");".')
        self.assertNotIn(str(BUILD), built.stderr)
        self.assertEqual(self.call("./a.out").stdout, "ran\n")
        self.call("./linked", "build", "latency", "--emit=bundle", "-o", "bundle")
        self.assertTrue((self.folder / "bundle/runtime/transport/mpi/run.cpp").exists())


if __name__ == "__main__":
    unittest.main()

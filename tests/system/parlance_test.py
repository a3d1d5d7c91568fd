"""The `parlance` command."""

import os
import re
import shutil
import unittest

from harness import BUILD, PARLANCE, ROOT, SystemTest, values
from sockets_harness import SocketsTest, free_ports

PROGRAM = """n is "Bytes to send" and comes from "--bytes" or "-b" with default 8.
Task 0 sends a n byte message to all other tasks then
task 0 outputs "sent " and bytes_sent then
all tasks log the sum of total_bytes as "Moved"."""


# Starts the tasks on this host, with the variables of a Slurm step.
SRUN = r"""#!/bin/sh
echo "$@" > words
echo "$PARLANCE_SECRET" >> secrets
export SLURM_JOB_ID=$$ SLURM_STEP_ID=0 SLURM_STEP_NODELIST=127.0.0.1 SLURM_STEP_NUM_TASKS=$4
shift 4
for rank in $(seq 1 $((SLURM_STEP_NUM_TASKS - 1))); do SLURM_PROCID=$rank "$@" & done
SLURM_PROCID=0 "$@" && wait
"""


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
        self.assertEqual(self.run_source(source, "--backend=mpi").stdout.splitlines(), lines)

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


class Backends(SocketsTest):
    def results(self, *words, source=PROGRAM, **how):
        return self.document(self.run_source(source, "--json", *words, **how))

    def test_sockets_unless_something_asks_for_mpi(self):
        allocation = {"SLURM_JOB_ID": "7"}
        for backend, env, *words in (
                ("sockets", {}), ("mpi", {}, "--backend=mpi"), ("mpi", {}, "--launcher=mpirun"), ("mpi", {}, "--ssend"),
                ("mpi", {}, "--reduce=MPI_SUM"), ("mpi", {"LSB_JOBID": "7"}, "-n1"),
                ("sockets", allocation, "--backend=sockets"), ("sockets", allocation, *self.on_loopback_hosts())):
            with self.subTest(words, env=env):
                document = self.results(*words, env=env)
                self.assertEqual((document["backend"], document["system"]["coNCePTuaL backend"].split()[0]),
                                 (backend, "c_mpi" if backend == "mpi" else "c_udgram"))
        self.assertIn("allocation", self.run_source(PROGRAM, "--transport=tcp", env=allocation, status=2).stderr)

    def test_an_allocation_that_goes_unused_draws_one_warning(self):
        allocation = {"LSB_JOBID": "7"}
        on_sockets = self.run_source(PROGRAM, "--backend=sockets", "--repeat=2", env=allocation).stderr
        self.assertEqual(on_sockets.count("warning: all tasks run on this host"), 1)
        launcher = self.write("launcher", SRUN)
        words = ("--backend=sockets", f"--launcher=sh {launcher} -N 1")
        self.assertIn("warning: running 2 tasks", self.run_source(PROGRAM, *words, env=allocation).stderr)
        self.assertNotIn("warning: running", self.run_source(PROGRAM, *words, "-n2", env=allocation).stderr)

    def test_a_launcher_that_counts_nodes_draws_a_warning_without_an_allocation(self):
        words = ("--backend=sockets", f"--launcher=sh {self.write('launcher', SRUN)} -N 1")
        self.assertIn("warning: running 2 tasks", self.run_source(PROGRAM, *words).stderr)

    def test_one_of_the_copies_that_srun_starts_warns(self):
        words = ("--backend=sockets", f"--launcher=sh {self.write('launcher', SRUN)} -N 1", "-n2")
        for rank, warnings in (("0", 0), ("1", 1), ("2", 0)):
            errors = self.run_source(PROGRAM, *words, env={"SLURM_STEP_ID": "0", "SLURM_PROCID": rank}).stderr
            self.assertEqual(errors.count("srun has started parlance several times"), warnings)

    def test_a_signal_while_another_program_works_gives_its_status(self):
        # It stands for a compiler or a converter that is at work when the signal comes.
        tool = self.write("tool", "#!/bin/sh\nkill -TERM $PPID\nexec sleep 30\n")
        os.chmod(self.folder / tool, 0o755)
        env = dict.fromkeys(("CXX", "DOT"), str(self.folder / tool))
        program = self.write("p.ncptl", PROGRAM)
        for words in (["build", program, "--backend=sockets"], ["run", program], ["run", program, "--json"],
                      ["calibrate", "-o", "m.json"]):
            with self.subTest(words):
                self.assertIn("interrupted", self.parlance(*words, env=env, status=143).stderr)
        for backend in ("c_udgram", "dot_ast"):
            with self.subTest(backend):
                self.assertIn("interrupted", self.ncptl(f"--backend={backend}", program, env=env, status=143).stderr)

    def test_a_gold_that_fails_gives_way_to_the_usual_linker(self):
        os.chmod(self.folder / self.write("ld.gold", "#!/bin/sh\ntouch tried\necho broken >&2\nexit 1\n"), 0o755)
        env = {"PATH": f"{self.folder}:{os.environ['PATH']}"}
        self.run_source(PROGRAM, env=env | {"LDFLAGS": "-Wl,-O1"})
        self.assertNotIn("tried", self.files())
        result = self.run_source(PROGRAM, env=env)
        self.assertIn("tried", self.files())
        self.assertIn("sent 8", result.stdout)
        self.assertNotIn("broken", result.stderr)

    def test_a_header_of_the_users_may_use_mpi(self):
        self.write("own.h", "#define MEET() MPI_Barrier(MPI_COMM_WORLD)\n")
        source = r'The backend declares "#include \"own.h\"". All tasks backend execute "MEET();".'
        self.assertEqual(self.document(self.run_source(source, "--json"))["backend"], "mpi")

    def test_embedded_code_asks_for_mpi_only_if_it_uses_it(self):
        uses_mpi = 'Task 0 backend executes "MPI_Wtime();".'
        self.assertEqual(self.results("--collective=barrier=native", source=uses_mpi)["backend"], "mpi")
        self.assertEqual(self.results(source='The backend declares "int NO_MPI_HERE;".')["backend"], "sockets")
        self.assertIn("embedded code", self.run_source(uses_mpi, "--wait=sleep", status=2).stderr)
        self.write("mine.h", "int MPI_Finalized(int *);\nint ended(int *flag) { return MPI_Finalized(flag); }\n")
        includes = r'The backend declares "#include \"mine.h\"".'
        self.assertIn("--backend mpi", self.run_source(includes, "--wait=sleep", status=1).stderr)

    def test_options_reach_a_program_that_has_taken_their_names(self):
        names = ("tasks", "transport", "wait", "collective")
        source = "".join(f'v{i} is "Mine {i}" and comes from "--{name}" or "-{"abcd"[i]}" with default 7.\n'
                         for i, name in enumerate(names)) + 'All tasks synchronize then task 0 logs v0+v1+v2+v3 as "x".'
        document = self.results("-n3", "--transport=tcp", "--wait=sleep", "--keep-alive=9", "--collective",
                                "broadcast=chain:4", "--collective=allreduce=ring", "--", "--tasks=1", source=source)
        self.assertEqual((values(document), document["system"]["Number of tasks"]), ({"x": [22]}, "3"))
        self.assertRegex(document["system"]["Socket transport"], "(?i)tcp")
        self.assertIn("sleep", document["system"]["Waiting policy"])
        self.assertEqual([document["environment"][f"PARLANCE_{name}"] for name in ("KEEP_ALIVE", "COLLECTIVE")],
                         ["9", "broadcast=chain:4,allreduce=ring"])

    def test_each_host_has_a_task(self):
        document = self.results(*self.on_loopback_hosts(3))
        self.assertEqual((document["tasks"], document["outputs"], len(document["logs"])), (3, ["sent 16"], 3))

    def test_variables_of_a_launch_by_hand_are_not_inherited(self):
        self.assertEqual(self.results(env={"PARLANCE_RANK": "1", "PARLANCE_TASKS": "5"})["outputs"], ["sent 8"])

    def test_sockets_under_srun(self):
        (self.folder / self.write("srun", SRUN)).chmod(0o755)
        for choice in ("--backend=sockets", "--wait=sleep"):
            document = self.results("-n3", "--launcher=./srun -N 4", choice)
            self.assertEqual((document["backend"], document["outputs"]), ("sockets", ["sent 16"]))
            self.assertTrue(self.read("words").startswith("-N 4 -n 3 "))
            secret = self.read("secrets").split()[-1]
            self.assertNotIn(secret, self.read("words") + self.read("logs/p-0.log"))
        self.assertEqual([len(secret) for secret in set(self.read("secrets").split())], [64, 64])
        failed = self.run_source("Task 1 restores its counters then all tasks synchronize.", "--backend=sockets",
                                 "--launcher=./srun -N 4", status=1)
        self.assertRegex(failed.stderr, "parlance: task 1 on .* failed first")

    def test_sockets_under_mpirun(self):
        document = self.results("-n3", "--launcher=mpirun", f"--coordinator=127.0.0.1:{free_ports()}")
        self.assertEqual((document["backend"], document["outputs"]), ("sockets", ["sent 16"]))

    def test_a_launcher_that_starts_one_lone_task(self):
        result = self.run_source(PROGRAM, "--backend=sockets", "--launcher", "sh -c 'shift; exec \"$@\"'", status=1)
        self.assertIn("2 tasks were asked for", result.stderr)


class Usage(SystemTest):
    def test_a_word_that_is_not_expected_is_explained(self):
        for line, complaint in (
                ("rnu latency", "there is no command called rnu; did you mean run?"),
                ("--json run latency", "--json was not expected before a command"),
                ("run latency --trips 3", "run has no option --trips, and a program's own options go after --\n"),
                ("sim latency --modle=loggp", "; did you mean --model?"),
                ("fmt latency --wide", "fmt has no option --wide\n"),
                ("run latency ring", "ring was not expected after the other arguments of run")):
            self.assertIn(complaint, self.parlance(*line.split(), status=2).stderr)

    def test_a_wrong_command_line_gives_2(self):
        for words in ([], ["frobnicate"], ["run"], ["run", "latency", "-n", "0"], ["run", "latency", "-n", "two"],
                      ["run", "latency", "--trips=3"], ["run", "latency", "--backend=pigeon"],
                      ["run", "latency", "--timeout=-1"], ["run", "latency", "--timeout=nan"],
                      ["run", "latency", "--launcher", ""], ["run", "latency", "--launcher", "mpirun 'open"],
                      ["run", "latency", "--", "--logfile=%p"], ["run", "latency", "--reduce=SUM"],
                      ["build", "latency", "--emit=binary"], ["build", "latency", "--", "-t", "1"],
                      ["build", "latency", "-o", "-"], ["check"], ["build", "latency", "--backend=sockets", "--ssend"],
                      *(["run", "latency", *options.split()] for options in (
                          "--backend=sockets --ssend", "--backend=sockets --reduce=MPI_SUM", "--backend=mpi --port=9",
                          "--ssend --wait=sleep", "--transport=pigeon", "--wait=long", "--keep-alive=0", "--port=65536",
                          "--launcher=false --hosts=127.0.0.1", "--collective=broadcast", "--collective=barrier=pigeon",
                          "--collective=barrier=native", "--keep-alive=2.5", "--hosts=127.0.0.1,127.0.0.2 -n1",
                          "--coordinator=127.0.0.1", "--remote-shell=false"))):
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

    def test_an_executable_for_sockets_needs_no_mpi(self):
        self.parlance("build", self.write("p.ncptl", PROGRAM), "--backend", "sockets", env={"MPICXX": "false"})
        self.assertEqual(self.call("./p", "--tasks=3").stdout, "sent 16\n")
        self.assertNotIn("libmpi", self.call("ldd", "p").stdout)

    def test_a_bundle_for_sockets_needs_only_make_a_compiler_and_boost(self):
        self.parlance("build", self.write("p.ncptl", PROGRAM), "--backend=sockets", "--emit=bundle", "-o", "made")
        shutil.move(self.folder / "made", self.folder / "moved")
        self.assertEqual(os.listdir(self.folder / "moved/runtime/transport"), ["sockets"])
        self.assertIn("libboost-dev", self.call("make", "-C", "moved", "CPPFLAGS=-nostdinc", status=2).stderr)
        # Building it all takes more than a minute, and mpich_test.py does so for the parts that bundles share.
        made = self.call("make", "-j2", "-C", "moved", "CXXFLAGS=-O0", "program.o",
                         "runtime/transport/sockets/dialing.o")
        self.assertEqual(made.stderr, "")
        link = self.call("make", "-sn", "-C", "moved").stdout.splitlines()[-1]
        self.assertNotIn("mpi", link)
        self.assertCountEqual(re.findall(r"(\S+)\.o\b", link), [
            str(path.relative_to(self.folder / "moved").with_suffix("")) for path in self.folder.rglob("*.cpp")])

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

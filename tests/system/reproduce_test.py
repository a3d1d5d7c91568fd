"""`parlance reproduce` makes the run that a log describes."""

import os
import random
import shutil
import unittest

from harness import BUILD, PARLANCE, ROOT
from reproduce_harness import ReproduceTest

OLD_LOGS = ROOT / "tests/samples/logs"
PARTS = 24
TASKS = 3

# The help texts repeat, have a colon, and pose as the log's own keys.
RANDOM_HEAD = """\
parts is "Number of tasks" and comes from "--parts" or "-p" with default 0.
scale is "Scale: of things" and comes from "--scale" or "-s" with default 1.
shift is "Scale: of things" and comes from "--shift" or "-x" with default 2.
Let sender be a random task while let receiver be a random task other than sender while {
  task sender sends a scale byte message to task receiver then
  all tasks log sender as "Sender" and receiver as "Receiver"}.
For each row in {1, ..., 4}
  all tasks log static_file_data("../in put/sizes.txt", 2, row) * scale + shift as "From the file" and
                random_gaussian(100, 20) as "Drawn".
"""
COUNTERS = 'All tasks log msgs_sent as "Sent" and bytes_received as "Received" and random_uniform(0, 1) as "Last".\n'
TWO_OPTIONS = """\
first is "{0}" and comes from "--first" or "-f" with default 1.
latter is "{1}" and comes from "--second" or "-q" with default 2.
Task 0 logs first as "First" and latter as "Second".
"""


class RandomPrograms(ReproduceTest):
    def program(self, seed: int) -> list[str]:
        """Writes p.ncptl and returns its options, which switch on those generated parts that are sound."""
        parts = self.call(BUILD / "tests/properties/generate", seed, PARTS, 2,
                          "@b then\nall tasks await completion").stdout.split("\0")[:-1]
        source = RANDOM_HEAD + "".join(f"If parts >> {i} is odd then {{{part}}}.\n" for i, part in enumerate(parts))
        self.write("p.ncptl", source + COUNTERS)
        numbers = random.Random(seed)
        self.data = self.folder.parent / "in put"
        self.data.mkdir(exist_ok=True)
        (self.data / "sizes.txt").write_text("".join(f"{row} {numbers.randrange(10**6)}\r\n" for row in range(4)))
        chosen = 0
        for number in range(PARTS):
            trial = self.start(PARLANCE, "check", "p.ncptl", "-n", TASKS, "--", f"--seed={seed}",
                               f"--parts={chosen | 1 << number}")
            trial.communicate()
            chosen |= 1 << number if trial.returncode == 0 else 0
        self.assertGreater(chosen.bit_count(), 3)
        return [f"--seed={seed}", f"--parts={chosen}", "-s", f"{numbers.randrange(2, 99)}K", "-x-7"]

    def assert_reproduced(self, seed: int, *command: str) -> None:
        options = self.program(seed)
        self.parlance(command[0], "p.ncptl", *command[1:], "-n", TASKS, "--log-dir=logs", "--", *options)
        shutil.rmtree(self.data)
        self.move_to_an_empty_folder()
        self.assertTrue(self.reproduce("logs", "--log-dir=again")["identical"])
        for task in range(TASKS):
            self.assertEqual(self.rows(f"again/p-{task}.log"), self.rows(f"logs/p-{task}.log"))
            self.assertGreater(len(self.rows(f"again/p-{task}.log")), 12)

    def test_on_sockets(self) -> None:
        self.assert_reproduced(11, "run", "--backend=sockets")

    def test_on_mpi(self) -> None:
        self.assert_reproduced(12, "run", "--backend=mpi")

    def test_in_the_simulator(self) -> None:
        for seed in range(13, 17):
            with self.subTest(seed=seed):
                self.assert_reproduced(seed, "sim")
                shutil.rmtree(self.folder / "logs")


class Settings(ReproduceTest):
    DRAWS = 'All tasks synchronize then all tasks log random_uniform(0, 1000000) + extra as "Drawn".\n'
    TIMES = ('For 3 repetitions {task 0 multicasts a 4K byte message to all other tasks then\n'
             'all tasks synchronize} then all tasks log elapsed_usecs as "Time".\n')

    def assert_same_entries(self, *keys: str) -> None:
        recorded, again = self.entries("logs/p-0.log"), self.entries("again/p-0.log")
        self.assertEqual({key: again.get(key) for key in keys}, {key: recorded[key] for key in keys})

    def test_those_of_mpi(self) -> None:
        self.run_source(self.DRAWS, "--lenient", "--ssend", "--reduce=MPI_MAX", "--profile",
                        "--collective=barrier=dissemination", "--", "--extra=5", "--comment=it's two\n!lines")
        self.assertTrue(self.reproduce("logs", "--log-dir=again")["identical"])
        self.assert_same_entries("coNCePTuaL backend", "MPI send routines", "MPI reduction operation", "Extra",
                                 "Algorithm for barrier", "User comment 1", "User comment 2")
        self.assertIn("Only MPI has --ssend --reduce=MPI_MAX.", self.plan("logs", "--backend=sockets")["caveats"])

    def test_those_of_sockets_and_the_seed_of_each_repeat(self) -> None:
        self.run_source(self.DRAWS, "--lenient", "--transport=tcp", "--wait=sleep", "--repeat=2", "--",
                        "--headers=always")
        result = self.parlance("reproduce", "logs", "--log-dir=again")
        self.assertIn("Reproduced: the tables are identical", result.stdout)
        self.assertNotEqual(self.rows("again/repeat-1/p-0.log"), self.rows("again/repeat-2/p-0.log"))
        for key in ("Socket transport", "Waiting policy", "Peers whose messages have headers"):
            self.assertEqual(*(self.entries(f"{top}/repeat-2/p-1.log")[key] for top in ("logs", "again")))

    def test_those_of_a_simulated_machine(self) -> None:
        self.write("mine.machine", '{"name": "mine", "bandwidth": {"100": "1.23456789GB/s", "9000": "77MB/s"}}')
        self.parlance("sim", self.write("p.ncptl", self.TIMES), "--machine=mine.machine", "--topology=mesh:3x2",
                      "--model=maxmin", "--set=latency=7us", "--collective=broadcast=chain:4", "--log-dir=logs", "--",
                      "--kill-reps=1")
        self.move_to_an_empty_folder()
        self.assertTrue(self.reproduce("logs", "--log-dir=again")["identical"])
        self.assert_same_entries("Simulation options")

    def test_those_of_the_interpreter(self) -> None:
        self.ncptl("-q", "-b", "interpret", self.write("p.ncptl", self.TIMES), "--tasks=4",
                   "--hierarchy=2:5,2:50", "-M1")
        self.assertTrue(self.reproduce("p-3.log", "--log-dir=again")["identical"])
        self.assertEqual(self.rows("again/p-3.log"), self.rows("p-3.log"))

    def test_a_change_is_noticed_and_overrides_are_said(self) -> None:
        self.parlance("sim", self.write("p.ncptl", 'All tasks log num_tasks as "Count".'), "--log-dir=logs")
        document = self.reproduce("logs", "-n3")
        self.assertFalse(document["identical"])
        self.assertRegex(document["log_directory"], "^parlance-logs/p-again-")
        self.assertIn("The number of tasks is 3, as asked; the recorded one is 2.", document["plan"]["caveats"])
        self.assertIn("simulated", self.parlance("reproduce", "logs", "--wait=spin", status=2).stderr)

    def test_a_dry_run_writes_nothing_and_prints_a_script_that_works(self) -> None:
        self.write("odd.txt", b"7 \x1b[31m\nEND-OF-FILE")
        self.write("p.ncptl", 'Task 0 logs static_file_data("odd.txt") + random_uniform(0, 99) as "$(x) `y`".\n')
        self.parlance("sim", "p.ncptl", "--seed=5", "--log-dir=logs", "--", "--comment=a'\n; touch b")
        self.move_to_an_empty_folder()
        before = self.snapshot()
        script = self.parlance("reproduce", "logs", "--dry-run", "--log-dir=by hand").stdout
        self.assertEqual((self.snapshot(), self.files()), (before, ["logs"]))
        self.assertNotIn("\x1b", script)
        self.call("bash", "-e", stdin=script, env={"PATH": f"{PARLANCE.parent}:{os.environ['PATH']}"})
        self.assertEqual(self.rows("by hand/p-0.log"), self.rows("logs/p-0.log"))
        self.assertEqual(self.entries("by hand/p-0.log")["User comment 2"], "; touch b")
        self.assertEqual(self.files(), ["by hand", "logs"])


class OptionValues(ReproduceTest):
    def test_lines_that_pose_as_the_logs_own(self) -> None:
        keys = ("Number of tasks", "List of signals which should not be trapped")
        plan = self.plan(self.plant(TWO_OPTIONS.format(*keys), command="", tasks=3, options=list(zip(keys, (8, 9)))))
        self.assertEqual((plan["tasks"], plan["options"]), (3, {"first": 8, "second": 9}))

    def test_the_command_line_serves_when_lines_are_lacking(self) -> None:
        log = self.plant(TWO_OPTIONS.format("Same", "Same"), options=[("Same", 2048)],
                         command="python /opt/ncptl -q -f s/a/b/ -b interpret p.ncptl --tasks=1 -q 2K")
        self.assertEqual(self.plan(log)["options"], {"first": None, "second": 2048})

    def test_it_refuses_rather_than_guess(self) -> None:
        source = TWO_OPTIONS.format("Same", "Same")
        for reason, text, parts in (
                ("the value of --first is unknown", source, {"command": "", "options": [("Same", 5)]}),
                ("--first is 4 on the recorded command line, but 5", source,
                 {"backend": "c_seq", "command": "./p -f4", "options": [("Same", 5), ("Same", 6)]}),
                ("undeclared variables", 'Task 0 logs slip as "x".', {}),
                ("does not compile", "Task 0 dances.", {}),
                ("does not hold the program's source", "", {}),
                ("choose one with --backend", source, {"backend": "c_gm (C + GM)"}),
                ("number of tasks", source, {"tasks": 0})):
            with self.subTest(reason):
                self.assertIn(reason, self.reproduce(self.plant(text, **parts), status=1)["error"])
        self.assertEqual(self.files(), ["planted.log"])

    def test_what_cannot_be_the_same_is_said(self) -> None:
        log = self.plant('Task 0 logs random_uniform(0, 9) as the value of "Host name".',
                         backend="c_mpi (C + MPI)", tasks=4,
                         keys=[("Seed for the random-number generator", 3)],
                         environment=[("OMPI_MCA_orte_num_nodes", 2)])
        self.edit(log, "Program exited normally.", "Program aborted with the following error message:\n#     Lost")
        plan = self.plan(log)
        self.assert_mentions("\n".join(plan["caveats"]), "the draws will differ", 'the value of "Host name"',
                             "was on 2 hosts", "aborted, so its tables are incomplete: Lost", "1 of the 4")
        self.assertIn("elsewhere", [each["recorded"] for each in plan["machine_differences"]])


class LogsOfConceptual(ReproduceTest):
    def test_those_without_times_give_identical_tables(self) -> None:
        for name, words in (("tables", []), ("uneven", []), ("histogram", []), ("quoting", ["--no-comments"])):
            with self.subTest(name):
                self.assertTrue(self.reproduce(OLD_LOGS / name, *words)["identical"])

    def test_a_ping_pong_on_mpi(self) -> None:
        document = self.reproduce(OLD_LOGS / "pingpong", "--log-dir=again")
        self.assertEqual(document["plan"]["options"], {"trips": 50, "top": 4096})
        sizes = [row.split(",")[0] for row in self.rows("again/pingpong-0.log")[2:]]
        self.assertEqual(sizes, ["1", "16", "256", "4096"])
        self.assertEqual(self.entries("again/pingpong-0.log")["User comment 1"], "Shared memory, default settings")

    def test_a_merged_log_of_four_tasks(self) -> None:
        self.reproduce(OLD_LOGS / "merged/ring-all.log", "--log-dir=again")
        for task in range(4):
            recorded, again = ([row.rpartition(",")[0] for row in self.rows(f"{top}/ring-{task}.log")]
                               for top in (OLD_LOGS / "ring", "again"))
            self.assertEqual(again, recorded)
        self.assertIn("different tests", self.reproduce(OLD_LOGS / "merged", status=1)["error"])


if __name__ == "__main__":
    unittest.main()

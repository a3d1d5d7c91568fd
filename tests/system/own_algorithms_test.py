"""Scans, gathers, scatters and pending collectives give the right bytes on every algorithm and both transports."""

import unittest

from harness import OnMpi, OnSockets

FIXED = "scan=doubling,gather=split,scatter=split,reduce-scatter=ring,alltoall=pairwise,barrier=dissemination"
BROADCASTS = ["split", "split-dims", "binomial-near", "binomial-far", "chain:5", "pipe-grid:3", "scatter-collect"]

# Between them, these choose every algorithm.
CHOICES = [f"--collective={FIXED},broadcast={name},reduce={['levels', 'binomial'][i % 2]},"
           f"allreduce={['levels', 'doubling', 'ring', 'ring-dims'][i % 4]},allgather={['ring', 'bruck'][i // 4]}"
           for i, name in enumerate(BROADCASTS)]

SOME = "tasks t such that t >= low"
ALL_OF_THEM = "tasks u such that u >= low"
VERIFIED = [
    f"{SOME} @ reduce c floats using the maximum with verification",
    f"{SOME} @ reduce c doubles using the product with verification to task chief",
    f"{SOME} @ reduce c bytes with verification",
    f"{SOME} @ scan c integers with verification",
    f"{SOME} @ exclusively scan c floats using the minimum with verification",
    f"{SOME} @ reduce and scatter c doubles with verification",
    f"{SOME} @ reduce and scatter c*n bytes using the maximum with verification",
    f"{SOME} @ gather a c byte message with verification to task chief",
    f"{SOME} @ gather a c*(t mod 3) byte message with verification to task chief",
    f"{SOME} @ gather a c byte message with verification to {ALL_OF_THEM}",
    f"{SOME} @ gather a c*(t mod 3) byte message with verification to {ALL_OF_THEM}",
    f"task chief @ scatters a c byte message with verification to {ALL_OF_THEM}",
    f"task chief @ scatters a c*(u mod 3) byte message with verification to {ALL_OF_THEM}",
    f"task chief @ multicasts a c byte message with verification to {ALL_OF_THEM}",
    f"{SOME} @ exchange a c byte message with verification",
    f"{SOME} @ multicast a c+t byte message with verification to {ALL_OF_THEM}",
    f"{SOME} @ synchronize",
    f"{SOME} grouped by t mod 2 @ scan c integers with verification",
]

# The asynchronous ones of all sizes are pending together, beside the blocking ones.
EVERY_KIND = f"""
For each n in {{1, ..., num_tasks}} let low be num_tasks-n while {{
  for each c in {{0, 3, 5003}} let chief be low + (c+n/2) mod n while {{
    {" then ".join(line.replace("@", "asynchronously") for line in VERIFIED)} then
    {" then ".join(line.replace("@", "") for line in VERIFIED)}
  }} then
  all tasks await completion
}} then
all tasks log bit_errors as "Bit errors".
"""

# Verification is the runtime's own, so this holds the results to their definitions, and tries them in place.
BY_DEFINITION = r"""
The backend declares "
  #include <stdio.h>
  static int *ints(int buffer) { return (int *)ncptl_get_message_buffer(buffer); }
  static void fill(int task) { for (int i = 0; i < 4; i++) ints(2)[i] = 10*(task+1) + i; }
  static void show(const char *what, int task, const int *values, int count) {
    printf(\"%s %d:\", what, task);
    for (int i = 0; i < count; i++) printf(\" %d\", values[i]);
    printf(\"\\n\");
    fflush(stdout);
  }".
All tasks t backend execute "fill(" and t and ");" then
all tasks scan 2 integers from buffer 2 then
all tasks t backend execute "show(\"scan\"," and t and ", ints(3), 2);" then
all tasks exclusively scan 2 integers using the product from buffer 2 then
tasks t such that t > 0 backend execute "show(\"exscan\"," and t and ", ints(3), 2);" then
all tasks reduce and scatter 4 integers from buffer 2 then
all tasks t backend execute "show(\"piece\"," and t and ", ints(3)," and (2 if t = 0 otherwise 1) and ");" then
all tasks gather a 8 byte message from buffer 2 to all tasks then
task 1 backend executes "show(\"allgather\", 1, ints(3), 6);" then
all tasks t gather a 4*t byte message from buffer 2 to task 1 then
task 1 backend executes "show(\"gatherv\", 1, ints(3), 3);" then
task 2 scatters a 4 byte message from buffer 2 to all tasks then
all tasks t backend execute "show(\"scatter\"," and t and ", ints(3), 1);" then
all tasks asynchronously reduce 3 integers from buffer 2 to 3 integers from 4 bytes into buffer 2 then
all tasks await completion then
task 0 backend executes "show(\"overlap\", 0, ints(2), 4);".
"""

DEFINED = ["scan 0: 10 11", "scan 1: 30 32", "scan 2: 60 63", "exscan 1: 10 11", "exscan 2: 200 231",
           "piece 0: 60 63", "piece 1: 66", "piece 2: 69", "allgather 1: 10 11 20 21 30 31", "gatherv 1: 20 30 31",
           "scatter 0: 30", "scatter 1: 31", "scatter 2: 32", "overlap 0: 10 60 63 66"]

# Task 0 comes to each of these only when the reduction is done, so it hangs unless the others advance it there.
WAITS = [
    "task 0 sends a 8 byte message with verification to all other tasks",
    "tasks t such that t > 0 send a 40M byte message to task 0",
    'task 0 asynchronously sends a 8 byte message named "other" to all other tasks then '
    'all tasks await completion of "other"',
    "all tasks synchronize",
    "all tasks gather a 8 byte message with verification to all tasks",
    "for 1 microsecond task 0 computes for 1 microsecond",
]

PENDING = "".join(f"""
All tasks asynchronously reduce 100000 integers with verification named "slow" then
task 0 awaits completion of "slow" then {wait} then
all tasks await completion.""" for wait in WAITS) + """
# Task 0 posts "late" only when task 1 is past its await of "early".
Tasks {1, 2} asynchronously scan 9 doubles with verification named "early" then
task 0 receives a 8 byte message from task 1 then
all tasks asynchronously synchronize named "late" then
task 1 awaits completion of "early" then
task 1 sends a 8 byte message to unsuspecting task 0 then
all tasks await completion.

# More than a group has streams, in groups that overlap, beside messages.
For each i in {1, ..., 600} {
  all tasks asynchronously reduce i integers with verification named "all" then
  tasks t such that t <> i mod 4 asynchronously reduce and scatter i integers with verification named "most" then
  all tasks t asynchronously send a i byte message with verification to task (t+i) mod 4
} then
all tasks await completion of "most" then
all tasks await completion.

All tasks log bit_errors as "Bit errors".
"""


class Algorithms:
    def assert_no_bit_errors(self, tasks, *words):
        with self.subTest(tasks=tasks, words=words):
            self.launch(tasks, "./p", *words, "--timeout=200")
            self.assertEqual([self.rows(f"p-{task}.log")[2:] for task in range(tasks)], [["0"]] * tasks)

    def test_every_kind_verifies_among_1_to_7_members(self):
        self.build(EVERY_KIND)
        self.assert_no_bit_errors(1)
        self.assert_no_bit_errors(7)
        for choice in CHOICES:
            self.assert_no_bit_errors(7, choice)
        entries = self.entries("p-0.log")
        self.assertEqual([entries[f"Algorithm for {kind}"] for kind in ("allgather", "scan", "reduce-scatter")],
                         ["bruck, and pairwise where sizes vary", "doubling", "ring"])

    def test_results_are_as_mpi_defines_them(self):
        self.build(BY_DEFINITION)
        for words in ([], [CHOICES[-1]]):
            self.assertCountEqual(self.launch(3, "./p", *words).stdout.splitlines(), DEFINED, words)

    def test_pending_collectives_advance_in_every_wait(self):
        self.build(PENDING)
        # On MPI, the first leaves the other kinds to the library.
        self.assert_no_bit_errors(4, "--collective=allreduce=ring")
        self.assert_no_bit_errors(4, CHOICES[0])


class AlgorithmsOnMpi(Algorithms, OnMpi):
    pass


class AlgorithmsOnSockets(Algorithms, OnSockets):
    pass


if __name__ == "__main__":
    unittest.main()

"""--collective: our own algorithms move and combine the right bytes, on MPI and on sockets."""

import unittest

from spy import SpyTest

BROADCASTS = ["split", "split-dims", "binomial-near", "binomial-far", "chain:5", "pipe-grid:3", "scatter-collect"]
REDUCTIONS = ["levels", "binomial"]
ALLREDUCTIONS = ["levels", "doubling", "ring", "ring-dims"]
OTHERS = "barrier=dissemination,alltoall=pairwise"

# Between them, these choose every algorithm.
CHOICES = [{"broadcast": name, "reduce": REDUCTIONS[i % 2], "allreduce": ALLREDUCTIONS[i % 4]}
           for i, name in enumerate(BROADCASTS)]

# `fill` gives task t the values (t+1)*(i+1); `expect` wants them for the sum of t+1 over the contributors.
EVERY_SHAPE = r"""
The backend declares "
  #include <stdio.h>
  #include <string.h>
  static long wrong, checked;
  static char *at(int buffer, int offset) { return (char *)ncptl_get_message_buffer(buffer) + offset; }
  static void fill(int buffer, int count, int factor) {
    for (int i = 0; i < count; i++) ((int *)at(buffer, 0))[i] = factor * (i+1);
  }
  static void expect(int buffer, int offset, int count, int factor) {
    for (int i = 0; i < count; i++) wrong += ((int *)at(buffer, offset))[i] != factor * (i+1);
    checked++;
  }".
For each n in {1, ..., num_tasks} let low be num_tasks-n and total be n*(low+1+num_tasks)/2 while {
  for each c in {0, 1, 1003} {
    tasks t such that t >= low backend execute "fill(2," and c and "," and t+1 and ");" then
    tasks t such that t >= low reduce c integers from buffer 2 then
    tasks t such that t >= low backend execute
      "expect(2, 0," and c and "," and t+1 and "); expect(3, 0," and c and "," and total and ");" then
    tasks t such that t >= low reduce c integers from buffer 2 to c integers from buffer 2 then
    tasks t such that t >= low backend execute
      "expect(2, 0," and c and "," and total and "); fill(2," and c and "," and t+1 and ");" then
    tasks t such that t >= low reduce c integers from buffer 2 to c integers from 4 bytes into buffer 2 then
    tasks t such that t >= low backend execute "expect(2, 4," and c and "," and total and ");" then
    tasks s such that s >= low multicast a c byte message with verification to tasks t such that t >= low then
    tasks s such that s >= low multicast a c+s byte message with verification
      to tasks t such that t >= low /\ (t = s \/ 3 divides s+2*t+1)
  } then
  tasks t such that t >= low synchronize then
  for each r in {low, ..., num_tasks-1} {
    for each b in {0, 3, 70001}
      task r multicasts a b byte message with verification to tasks t such that t >= low then
    tasks t such that t >= low backend execute "fill(2, 1003," and t+1 and ");" then
    tasks t such that t >= low reduce 1003 integers from buffer 2
      to task r who receives the result into buffer 2 then
    tasks t such that t >= low backend execute
      "expect(2, 0, 1003," and (total if t = r otherwise t+1) and "); fill(2, 1003," and t+1 and ");" then
    tasks t such that t >= low reduce 1003 integers from buffer 2
      to tasks u such that u <= r who receive the result into buffer 4 then
    tasks t such that t <= r backend execute "expect(4, 0, 1003," and total and ");"
  }
} then
all tasks backend execute "printf(\"wrong: %ld, checked: %d\\n\", wrong, checked > 0); fflush(stdout);" then
all tasks log bit_errors as "Bit errors".
"""

DOUBLES = r"""
All tasks t backend execute
  "for (int i = 0; i < 9; i++) ((double *)ncptl_get_message_buffer(2))[i] = 0.5*i +" and t and ";" then
all tasks reduce 9 doublewords from buffer 2 then
all tasks backend execute "printf(\"%g\\n\", ((double *)ncptl_get_message_buffer(3))[7]); fflush(stdout);".
"""

# The tag of a text is the highest that a program can have.
PENDING_RECEIVES = """
Task 0 asynchronously sends a 64 byte message with verification using tag "late" to unsuspecting task 1 then
task 0 multicasts a 1000003 byte message with verification to all other tasks then
task 1 receives a 64 byte message with verification using tag "late" from task 0 then
task 1 asynchronously receives a 64 byte message with verification from task 0 then
task 0 multicasts a 32 byte message with verification to all other tasks then
task 0 sends a 64 byte message with verification to unsuspecting task 1 then
all tasks await completion then
all tasks log bit_errors as "Bit errors".
"""


class OnEitherTransport:
    def assert_no_bit_errors(self, tasks):
        for task in range(tasks):
            self.assertEqual(self.rows(f"p-{task}.log")[2:], ["0"], f"task {task}")

    def check_every_shape(self, tasks, choice):
        words = [f"--collective={kind}={name}" for kind, name in choice.items()]
        output = self.launch(tasks, *words, f"--collective={OTHERS}").stdout
        self.assertEqual(output.splitlines(), ["wrong: 0, checked: 1"] * tasks)
        self.assert_no_bit_errors(tasks)
        entries = self.entries("p-0.log")
        self.assertEqual({kind: entries[f"Algorithm for {kind}"] for kind in choice}, choice)

    def test_doubles_are_summed(self):
        self.build(DOUBLES, backend=self.backend)
        self.assertEqual(self.launch(5, "--collective=allreduce=ring").stdout.split(), ["27.5"] * 5)

    def test_steps_meet_no_message_of_the_program_even_when_too_many_to_store(self):
        self.build(PENDING_RECEIVES, backend=self.backend)
        self.launch(2, env={"PARLANCE_COLLECTIVE": "broadcast=chain:140000"})
        self.assert_no_bit_errors(2)
        self.assertEqual(self.entries("p-1.log")["Algorithm for broadcast"], "chain:140000")


class OnMpi(OnEitherTransport, SpyTest):
    backend = "c_mpi"

    def launch(self, tasks, *words, **how):
        return self.mpirun(tasks, "./p", *words, **how)

    def calls_made(self, processor):
        return {line.split()[0] for line in self.read(f"calls-{processor}.txt").splitlines()} - {"Buffer"}

    def test_every_algorithm_is_right_and_only_sends_and_receives(self):
        self.spy(1, EVERY_SHAPE)
        for choice in CHOICES:
            with self.subTest(**choice):
                self.check_every_shape(6, choice)
                for processor in range(6):
                    self.assertEqual(self.calls_made(processor), {"Send", "Recv", "Irecv"})

    def test_kinds_that_are_not_named_stay_with_the_library(self):
        self.spy(3, 'All tasks synchronize then tasks {1, 2} reduce 2 integers then all tasks log 1 as "One".')
        self.assertEqual(self.calls_made(1), {"Create", "Barrier", "Allreduce"})
        plain = self.entries("p-0.log")
        self.assertEqual([key for key in plain if key.startswith("Algorithm")], [])

        self.launch(3, "--collective", "allreduce=doubling")
        self.assertEqual(self.calls_made(1), {"Barrier", "Send", "Irecv"})
        chosen = self.entries("p-0.log")
        self.assertEqual({key: value for key, value in chosen.items() if key.startswith("Algorithm")},
                         {"Algorithm for allreduce": "doubling", "Algorithm for barrier": "native"})
        self.assertEqual(chosen["MPI tag range"], plain["MPI tag range"])

    def test_an_irregular_exchange_talks_only_to_real_pairs(self):
        self.spy(1, "All tasks s multicast a 8 byte message to task (s+1) mod num_tasks.")
        self.launch(4, "--collective=alltoall=pairwise")
        self.assertRegex(self.read("calls-1.txt"),
                         r"^Irecv 8 bytes @\d+ peer 0 .*\nSend 8 bytes @\d+ peer 2 .*\nBuffer")

    def test_the_operator_is_the_one_built_in(self):
        self.build(DOUBLES, "--reduce=MPI_MAX")
        self.assertEqual(self.launch(3, "--collective=allreduce=levels").stdout.split(), ["5.5"] * 3)

    def test_mistakes_are_reported_once(self):
        self.build("Tasks {1, 2} reduce a doubleword then tasks {0, 1} synchronize.", "--reduce=MPI_BAND")
        for words, message in [
                (["--collective=allreduce=tree"],
                 'no allreduce algorithm "tree"; choose from levels, doubling, ring, ring-dims, native'),
                (["--collective=allreduce=ring"], "MPI_BAND combines integers, not doublewords"),
                ([":", "-n", 1, "./p", "--collective=barrier=dissemination"],
                 "tasks 0 and 3 were given different algorithms")]:
            self.assertEqual(self.launch(3, *words, status=None).stderr.count(message), 1, message)
        self.assert_mentions(self.call("./p", "--help").stdout, "scatter-collect", "PARLANCE_COLLECTIVE")


class OnSockets(OnEitherTransport, SpyTest):
    backend = "c_udgram"

    def launch(self, tasks, *words, **how):
        return self.call("./p", f"--tasks={tasks}", *words, **how)

    def test_every_algorithm_is_right(self):
        self.build(EVERY_SHAPE, backend=self.backend)
        for choice in CHOICES:
            with self.subTest(**choice):
                self.check_every_shape(17, choice)

    def test_only_tasks_that_talk_are_connected(self):
        self.build("""
            All tasks s multicast a 8 byte message to task (s+1) mod num_tasks then
            task 0 multicasts a 8 byte message to all other tasks then
            all tasks log 1 as "One".""", backend=self.backend)
        self.launch(8)
        # The ring, and from the tree 0-4, 0-2 and 4-6.
        self.assertEqual([self.entries(f"p-{task}.log")["Connected peers"] for task in range(8)], list("42324232"))

    def test_there_are_defaults_but_no_native(self):
        self.build(PENDING_RECEIVES, backend=self.backend)
        self.launch(3)
        self.assertEqual(self.entries("p-0.log")["Algorithm for broadcast"], "split")
        self.assertIn('"native" without MPI', self.launch(3, "--collective=broadcast=native", status=1).stderr)


if __name__ == "__main__":
    unittest.main()

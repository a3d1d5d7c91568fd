"""The MPI function, datatype, operator and counts behind each kind of collective, blocking and not."""

import collections
import re
import unittest

from spy import SpyTest

# With three tasks, as task 1 sees them. `@` is where ASYNCHRONOUSLY may stand.
CALLS = {
    "all tasks @ synchronize": "Barrier",
    "task 2 @ multicasts a 5 byte message to all other tasks": "Bcast 5 bytes root 2",
    "all tasks @ reduce 7 floats using the maximum to task 1": "Reduce 7 floats max to root 1",
    "all tasks @ reduce 7 doubles using the product": "Allreduce 7 doubles product to",
    "all tasks @ reduce 7 bytes using the minimum": "Allreduce 7 uchars min to",
    "all tasks @ reduce 2 integers from buffer 8 to 2 integers from buffer 8": "Allreduce 2 ints max in place to",
    "all tasks @ scan 8 integers using the sum": "Scan 8 ints sum to",
    "all tasks @ exclusively scan 8 floats": "Exscan 8 floats max to",
    "all tasks @ reduce and scatter 6 doubles using the sum": "Reduce_scatter_block 2 doubles sum to",
    "all tasks @ reduce and scatter 8 integers using the minimum": "Reduce_scatter 3,3,2 ints min to",
    "all tasks @ gather a 9 byte message to task 1": "Gather 9 bytes to 9 bytes root 1",
    "all tasks t @ gather a t+1 byte message to task 1": "Gatherv 2 bytes to 1,2,3 bytes at 0,1,3 root 1",
    "tasks {0, 2} @ gather a 4 byte message to task 1": "Gatherv 0 bytes to 4,0,4 bytes at 0,4,4 root 1",
    "all tasks @ gather a 9 byte message to all tasks": "Allgather 9 bytes to 9 bytes",
    "all tasks t @ gather a t+1 byte message to all tasks": "Allgatherv 2 bytes to 1,2,3 bytes at 0,1,3",
    "task 0 @ scatters a 9 byte message to all tasks": "Scatter 9 bytes to 9 bytes root 0",
    "task 1 @ scatters a 64*(r+1) byte message to all tasks r":
        "Scatterv 64,128,192 bytes at 0,64,192 to 128 bytes root 1",
    "all tasks @ exchange a 1 kilobyte message": "Alltoall 1024 bytes to 1024 bytes",
    "all tasks s @ multicast a 8 byte message to task (s+1) mod 3":
        "Alltoallv 0,0,8 bytes at 0,0,0 to 8,0,0 bytes at 0,0,0",
    "all tasks t grouped by t/2 @ reduce 3 floats using the sum": "Allreduce 3 floats sum to in {0,1}",
}


class CollectiveCalls(SpyTest):
    def without_buffers(self, processor):
        return [re.sub(r" b[\d?]+(\+\d+)?", "", line) for line in self.calls(processor).lines]

    def test_each_statement_is_the_call_of_its_name(self):
        statements = [text.replace("@", timing) for timing in ("", "asynchronously") for text in CALLS]
        self.spy(3, " then ".join(statements) + ' then all tasks await completion then all tasks log 1 as "One".',
                 "--reduce=MPI_MAX")
        expected = [*CALLS.values(), *(f"I{call[0].lower()}{call[1:]}" for call in CALLS.values())]
        self.assertEqual(self.without_buffers(1), ["Create in {0,1}", *expected, f"Waitall {len(CALLS)}"])

        entries = self.entries("p-1.log")
        tally = collections.Counter(call.split()[0] for call in expected)
        self.assertEqual(entries["Collective functions used (statically)"].split(),
                         [f"MPI_{name}()*{count}" for name, count in sorted(tally.items())])
        self.assertEqual(entries["Multicast functions used (statically)"],
                         "MPI_Bcast()*1 MPI_Alltoallv()*1")

        # The library's collectives must not keep our own from advancing.
        self.mpirun(3, "./p", "--collective=scan=doubling")
        made = {line.split()[0] for line in self.without_buffers(1)}
        self.assertEqual({name for name in made if name[0] != "I"}, {"Create", "Send", "Recv", "Waitall"} & made)
        self.assertEqual(made & {"Iscan", "Iexscan", "Ibarrier"}, {"Ibarrier"})
        self.assertIn("MPI_Ibarrier()*2", self.entries("p-1.log")["Collective functions used (statically)"])

    def test_a_named_await_waits_for_its_own_and_flipped_bits_are_counted(self):
        output = self.spy(2, """
            Task 0 asynchronously sends 2 8 byte messages named "a" to task 1 then
            all tasks asynchronously gather a 64 byte message with verification named "b" to all tasks then
            task 1 backend executes "spy_flip(300);" then
            all tasks await completion of "b" then
            task 1 outputs bit_errors then
            all tasks await completion of "a" then
            task 1 backend executes "spy_flip(3); spy_flip(40);" then
            all tasks scan 4 integers with verification then
            task 1 outputs bit_errors.""")
        self.assertEqual(output.split(), ["1", "3"])
        self.assertEqual([line for line in self.calls(1).lines if line.startswith("Wait")], ["Waitall 1", "Waitall 2"])


if __name__ == "__main__":
    unittest.main()

"""The MPI calls, communicators and buffers behind SYNCHRONIZE, MULTICAST and REDUCE."""

import unittest

from spy import SpyTest

REVERSE = "All tasks t are assigned to processor num_tasks-1-t."


class Collectives(SpyTest):
    def test_a_set_of_processors_has_one_communicator_made_before_the_run(self):
        self.spy(4, f"""
            All tasks synchronize then
            for 2 repetitions tasks t such that t is even synchronize then
            tasks {{3, 2, 1, 0}} synchronize then
            task 3 synchronizes.
            {REVERSE}
            Tasks t such that t is odd synchronize.""")
        self.assert_calls(0, "Create in {0,2}", "Barrier", "Barrier in {0,2}", "Barrier in {0,2}", "Barrier",
                          "Barrier in {0,2}")
        self.assert_calls(1, "Barrier", "Barrier")
        self.assert_calls(3, "Create in {3}", "Barrier", "Barrier", "Barrier in {3}")

    def test_one_sender_broadcasts(self):
        self.spy(4, f"""
            Task 1 multicasts 2 10 byte messages to all other tasks then
            tasks s such that s = 3 multicast a 6 byte message from 2 bytes into buffer 4 to tasks {{1, 3}} then
            task 0 multicasts a 6 byte message to task 9.
            {REVERSE}
            Task 2 multicasts a 7 byte message to task 0.""")
        everybody = ["Bcast 10 bytes b0 root 1"] * 2
        self.assert_calls(0, *everybody)
        for member in (1, 3):
            self.assert_calls(member, "Create in {1,3}", *everybody, "Bcast 6 bytes b4+2 root 1 in {1,3}",
                              "Bcast 7 bytes b0 root 0 in {1,3}")

    def test_several_senders_exchange(self):
        uneven = "All tasks s multicast a 10+s byte message to all other tasks."
        self.spy(3, f"""
            All tasks multicast a 8 byte message to all other tasks.
            All tasks multicast a 8 byte message from 4 bytes into buffer 5 to tasks t such that t >= 0.
            All tasks s multicast a 8 byte message to task (s+1) mod 3.
            {uneven} {REVERSE} {uneven}""")
        self.assert_calls(1, "Alltoall 8 bytes b0 to 8 bytes b1", "Alltoall 8 bytes b5+4 to 8 bytes b6+4",
                          "Alltoallv 0,0,8 bytes at 0,0,0 b0 to 8,0,0 bytes at 0,0,0 b1",
                          "Alltoallv 11,0,11 bytes at 0,0,11 b0 to 10,0,12 bytes at 0,0,10 b1",
                          "Alltoallv 11,0,11 bytes at 11,0,0 b0 to 12,0,10 bytes at 10,0,0 b1")

    def test_the_three_shapes_of_a_reduction(self):
        shapes = """
            All tasks reduce 3 integers then
            all tasks reduce 0 doublewords to task 1 then
            tasks {0, 1} reduce 2 doublewords to tasks {1, 2} then
            tasks {0, 1} reduce an integer to task 2."""
        self.spy(3, f"{shapes} {REVERSE} {shapes}")
        everybody = ["Allreduce 3 ints sum b0 to b1", "Reduce 0 doubles sum b0 to b1 root 1"]

        def run_of(processor):
            return [line for line in self.calls(processor).lines if not line.startswith("Create")]

        self.assertEqual(run_of(1), [
            *everybody, "Reduce 2 doubles sum b0 to b1 root 1 in {0,1}", "Bcast 2 doubles b1 root 0 in {1,2}",
            "Reduce 1 ints sum b0 to b1 root 0 in {0,1}",
            *everybody, "Reduce 2 doubles sum b0 to b1 root 0 in {1,2}", "Bcast 2 doubles b1 root 1 in {0,1}",
            "Reduce 1 ints sum b0 to b1 root 1 in {1,2}"])
        self.assertEqual(run_of(2), [
            *everybody, "Bcast 2 doubles b1 root 0 in {1,2}", "Bcast 1 ints b1 root 0 in {0,2}",
            *everybody, "Reduce 2 doubles sum b0 to b1 root 0 in {1,2}", "Reduce 1 ints sum b0 to b1 root 1 in {1,2}",
            "Bcast 1 ints b1 root 1 in {0,2}"])

    def test_buffers_and_operator_of_a_reduction(self):
        self.spy(2, """
            All tasks reduce 2 integers from 8 bytes into buffer 4 then
            all tasks reduce 2 integers from buffer 4 to all tasks
              who receive the result into 4 bytes into buffer 9 then
            task 0 asynchronously sends 2 8 byte messages to task 1 then
            all tasks reduce 2 integers then
            all tasks await completion then
            all tasks reduce 2 256 byte aligned integers then
            for 2 repetitions all tasks reduce 2 unique integers.""", "--reduce=MPI_MAX")
        calls = self.calls(0)
        self.assertEqual(calls.lines[:6], [
            "Allreduce 2 ints max b4+8 to b5+8", "Allreduce 2 ints max b4 to b9+4", "Isend 8 bytes b1 peer 1",
            "Isend 8 bytes b2 peer 1", "Allreduce 2 ints max b0 to b3", "Waitall 2"])
        self.assertEqual([address % 256 for address in calls.addresses[-6:-4]], [0, 0])
        self.assertEqual(len(set(calls.addresses[-4:]) - set(calls.addresses[:-4])), 4)


if __name__ == "__main__":
    unittest.main()

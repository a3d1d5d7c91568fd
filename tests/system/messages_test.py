"""The MPI calls, buffers and tags behind SEND, RECEIVE and AWAIT."""

import mmap
import unittest

from spy import SpyTest


class Messages(SpyTest):
    def test_each_message_is_one_call(self):
        self.spy(2, """
            Task 0 sends 2 3 doubleword messages to task 1 then
            task 1 sends a message to task 0 then
            task 0 sends 0 8 byte messages to task 1 then
            task 0 sends a 8 byte message to task 2 then
            task 0 asynchronously sends 2 9 bit messages to task 1 then
            task 1 asynchronously sends a 1 kilobyte message to task 0 who receives it synchronously then
            all tasks await completion then
            all tasks await completion then
            task 0 sends a 5 byte message with verification to task 1 who receives it asynchronously then
            all tasks await completion.""")
        self.assert_calls(0, "Send 24 bytes b0 peer 1", "Send 24 bytes b0 peer 1", "Recv 0 bytes b0 peer 1",
                          "Isend 2 bytes b1 peer 1", "Isend 2 bytes b2 peer 1", "Recv 1024 bytes b0 peer 1",
                          "Waitall 2", "Send 5 bytes b0 peer 1")
        self.assert_calls(1, "Recv 24 bytes b0 peer 0", "Recv 24 bytes b0 peer 0", "Send 0 bytes b0 peer 0",
                          "Irecv 2 bytes b1 peer 0", "Irecv 2 bytes b2 peer 0", "Isend 1024 bytes b3 peer 0",
                          "Waitall 3", "Irecv 5 bytes b1 peer 0", "Waitall 1")

    def test_ssend_changes_every_send(self):
        self.spy(2, """
            For each handled in {0, 1} if handled = 0 then {
              task 0 sends a 4 byte message to task 1 then
              task 0 asynchronously sends a 4 byte message to task 1
            } otherwise {
              task 0 sends a 4 byte message with data touching to task 1 then
              task 0 asynchronously sends a 4 byte message with data touching to task 1
            } then all tasks await completion.""", "--ssend")
        self.assert_calls(0, "Ssend 4 bytes b0 peer 1", "Issend 4 bytes b1 peer 1", "Ssend 4 bytes b0 peer 1",
                          "Issend 4 bytes b2 peer 1", "Waitall 2")

    def test_receives_come_first_and_peers_ascend_by_task(self):
        exchange = "all tasks s asynchronously send s+1 8 byte messages to all other tasks then " \
                   "all tasks await completion."
        self.spy(3, f"{exchange} All tasks t are assigned to processor 2-t. {exchange}")
        self.assert_calls(
            1,
            "Irecv 8 bytes b1 peer 0", *(f"Irecv 8 bytes b{n} peer 2" for n in (2, 3, 4)),
            *(f"Isend 8 bytes b{n} peer {peer}" for n, peer in ((5, 0), (6, 0), (7, 2), (8, 2))), "Waitall 8",
            "Irecv 8 bytes b1 peer 2", *(f"Irecv 8 bytes b{n} peer 0" for n in (2, 3, 4)),
            *(f"Isend 8 bytes b{n} peer {peer}" for n, peer in ((5, 2), (6, 2), (7, 0), (8, 0))), "Waitall 8")

    def test_buffer_numbers_and_offsets(self):
        self.spy(2, """
            Task 0 sends a 8 byte message from 3 words into buffer 7 to task 1 then
            task 0 sends a 8 byte message from 5 bytes into buffer 7 to task 1 who receives it into buffer 2 then
            task 0 sends a 8 byte message from buffer -1 to task 1
              who receives it into 6 bytes into the default buffer then
            task 0 asynchronously sends a 8 byte message from buffer 9 to task 1 then
            for 2 repetitions task 0 asynchronously sends a 8 byte message to task 1 then
            all tasks await completion.""")
        self.assert_calls(0, "Send 8 bytes b7+12 peer 1", "Send 8 bytes b7+5 peer 1", "Send 8 bytes b0 peer 1",
                          "Isend 8 bytes b9 peer 1", "Isend 8 bytes b2 peer 1", "Isend 8 bytes b3 peer 1", "Waitall 3")
        self.assert_calls(1, "Recv 8 bytes b7+12 peer 0", "Recv 8 bytes b2 peer 0", "Recv 8 bytes b0+6 peer 0",
                          "Irecv 8 bytes b9 peer 0", "Irecv 8 bytes b2 peer 0", "Irecv 8 bytes b3 peer 0", "Waitall 3")
        self.assertEqual(sorted(self.calls(0).buffers), [0, 2, 3, 7, 9])
        self.assertEqual({start % 8 for start in self.calls(0).buffers.values()}, {0})

    def test_alignments(self):
        page = mmap.PAGESIZE
        # The start is the first multiple of the boundary in the buffer, plus the excess.
        cases = [("unaligned", 1, 0), ("0 byte aligned", 1, 0), ("page aligned", page, 0), ("quadword aligned", 16, 0),
                 ("1000 byte aligned", 1000, 0), ("1 megabyte aligned", 2**20, 0), ("3 byte misaligned", page, 3),
                 ("(-1) byte misaligned", page, page - 1), ("page misaligned", page, 0), ("word misaligned", page, 4)]
        self.spy(2, " then ".join(
            f"task 0 sends a 100 byte {alignment} message from 7 bytes into buffer {number} to task 1"
            for number, (alignment, _, _) in enumerate(cases)) + """ then
            task 0 sends a 100 byte page aligned message from buffer 20 to task 1
              who receives it as a 9 byte misaligned message.""")
        for processor, last in ((0, 0), (1, 9)):
            calls = self.calls(processor)
            expected = [-(-calls.buffers[number] // boundary) * boundary + excess + 7
                        for number, (_, boundary, excess) in enumerate(cases)]
            self.assertEqual(calls.addresses[:-1], expected)
            self.assertEqual(calls.addresses[-1] % page, last)
            for number, address in enumerate(expected):
                next_buffer = min(start for start in calls.buffers.values() if start > calls.buffers[number])
                self.assertLessEqual(address + 100, next_buffer)

    def test_unique_messages_share_no_memory(self):
        self.spy(2, """
            Task 0 sends a 100 byte message to task 1 then
            for 7 repetitions task 0 sends 2 unique 100 byte messages from buffer 0 to task 1 then
            for 7 repetitions {
              task 0 asynchronously sends a unique 100 byte 64 byte aligned message from 3 bytes into buffer 5
                to task 1 who receives it as a nonunique message then
              all tasks await completion
            }.""")
        sent = self.calls(0).addresses
        self.assertEqual(len(sent), 22)
        self.assertGreaterEqual(min(b - a for a, b in zip(sorted(sent), sorted(sent)[1:])), 100)
        self.assertEqual([address % 64 for address in sent[15:]], [3] * 7)
        self.assertEqual(list(self.calls(0).buffers), [0])
        received = self.calls(1).addresses
        self.assertEqual((len(set(received[:15])), len(set(received[15:]))), (15, 1))

    def test_different_tags_stay_different(self):
        tags = ["5", "1000000", '"5"', '"five"', '""', "-5", "2147483647", "2147483648+5", "2**40", '"five"']
        self.spy(3, 'Task 2 sends a message using tag "only here" to task 1 then ' +
                 " then ".join(f"task 0 sends a message using tag {tag} to task 1" for tag in tags))
        sent, received, other = ([int(line.split(" tag ")[1].split()[0]) for line in self.calls(processor).raw]
                                 for processor in range(3))
        self.assertEqual(other + sent, received)
        self.assertEqual(sent[:2], [5, 1000000])
        self.assertEqual(sent[3], sent[-1])
        self.assertEqual(len(set(received)), len(tags))

    def test_loops_add_no_traffic_that_a_program_could_meet(self):
        output = self.spy(2, """
            For 2 repetitions plus 1 warmup repetition and a synchronization task 0 sends a message to task 1 then
            for 1 millisecond task 0 computes for 10 microseconds then
            task 1 outputs msgs_received.""")
        self.assertEqual(output, "2\n")
        self.assert_calls(0, "Send 0 bytes b0 peer 1", "Barrier", "Send 0 bytes b0 peer 1", "Send 0 bytes b0 peer 1")


if __name__ == "__main__":
    unittest.main()

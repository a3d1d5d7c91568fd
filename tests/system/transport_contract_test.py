"""What every transport owes a program. One body of tests runs on MPI, on each kind of socket and on shared memory."""

import unittest

from harness import MPIRUN
from sockets_harness import SocketsTest, needs_ipv6

MIB = 2**20
# More than any transport buffers for one peer, so such a message moves only when both sides take part.
HUGE = 33 * MIB
EDGE_SIZES = [2**power + step for power in range(26) for step in (-1, 0, 1)]

# Verification cannot tell one sound message from another, so these mark a buffer and read the mark.
DECLARATIONS = r"""
The backend declares "
static void mark(ncptl_int buffer, ncptl_int size, int value) { memset(ncptl_get_message_buffer(buffer), value, size); }
static void show(ncptl_int buffer, ncptl_int size) {
  const char *data = ncptl_get_message_buffer(buffer);
  printf(\"%d\\n\", memcmp(data, data + 1, size - 1) == 0 ? data[0] : -1);
}
static void show_peak_memory(void) {
  char line[256];
  long kibibytes;
  FILE *status = fopen(\"/proc/self/status\", \"r\");
  while (fgets(line, sizeof line, status))
    if (sscanf(line, \"VmHWM: %ld\", &kibibytes) == 1) printf(\"%ld\\n\", 1024 * kibibytes);
  fclose(status);
}".
which is "" and comes from "--case" or "-c" with default 0.
size is "" and comes from "--size" or "-s" with default 8.
many is "" and comes from "--many" or "-m" with default 1.
way is "" and comes from "--way" or "-w" with default 0.
"""
MARK = 'for each b in {1, 2, 3} task 0 backend executes "mark(" and b and ", var_size, " and b and ");"'
SHOW = 'for each b in {1, 2, 3} task 1 backend executes "show(" and b and ", var_size);"'
TALLY = 'outputs msgs_received and " " and bytes_received and " " and bit_errors'

CASES = {
    "reversed tags": f"""{MARK} then
        for each b in {{1, 2, 3}}
          task 0 asynchronously sends a size byte message using tag b from buffer b to unsuspecting task 1 then
        for each b in {{3, 2, 1}} task 1 receives a size byte message using tag b into buffer b from task 0 then
        task 0 awaits completion then {SHOW}""",
    # Neighbours differ in size, so a message that is out of order is an error.
    "overtaken": f"""
        for each i in {{1, ..., many}} task 0 asynchronously sends a size*(i mod 2) + i mod 7 byte message
          with verification to unsuspecting task 1 then
        if way = 0 then task 0 sends a message using tag 1 to task 1 otherwise all tasks synchronize then
        for each i in {{1, ..., many}}
          task 1 receives a size*(i mod 2) + i mod 7 byte message with verification from task 0 then
        task 0 awaits completion then task 1 {TALLY}""",
    "early receives": f"""{MARK} then
        for each b in {{1, 2}} task 1 asynchronously receives a size byte message into buffer b from task 0 then
        all tasks synchronize then
        for each b in {{1, 2}} task 0 asynchronously sends a size byte message from buffer b to unsuspecting task 1 then
        task 0 sends a size byte message from buffer 3 to task 1 then
        all tasks await completion then {SHOW}""",
    "early sends": f"""{MARK} then
        for each b in {{1, 2, 3}}
          task 0 asynchronously sends a size byte message from buffer b to unsuspecting task 1 then
        all tasks synchronize then
        task 1 asynchronously receives a size byte message into buffer 1 from task 0 then
        task 1 receives a size byte message into buffer 2 from task 0 then
        task 1 asynchronously receives a size byte message into buffer 3 from task 0 then
        all tasks await completion then {SHOW}""",
    # Both ends have the same sizes, tags and counts, and differ only in the order of the last round.
    "loops": f"""{MARK} then
        for many repetitions for each b in {{1, 2, 3}}
          task 0 asynchronously sends a size byte message using tag b from buffer b to unsuspecting task 1 then
        for many-1 repetitions for each b in {{1, 2, 3}}
          task 1 receives a size byte message using tag b into buffer 0 from task 0 then
        for each b in {{1, 3, 2}} task 1 receives a size byte message using tag b into buffer b from task 0 then
        task 0 awaits completion then {SHOW}""",
    # The receiver is kept waiting again and again, so that its backlog is refilled before it is empty.
    "backlog": f"""
        for 8*many repetitions task 1 sends a size byte message with verification to unsuspecting task 0 then
        for 8 repetitions {{
          task 0 sends a message to task 2 then task 2 sleeps for 25 milliseconds then
          task 2 sends a message to task 0 then
          for many repetitions task 0 receives a size byte message with verification from task 1
        }} then task 0 {TALLY}""",
    "senders": f"""
        tasks t such that t <> 1 backend execute "mark(0, var_size, physrank + 10);" then
        tasks t such that t <> 1 asynchronously send a size byte message from buffer 0 to unsuspecting task 1 then
        all tasks synchronize then
        for each b in {{1, 2, 3}}
          task 1 receives a size byte message into buffer b from task (4-b if b < 3 otherwise 0) then
        all tasks await completion then {SHOW}""",
    "all pairs": f"""
        all tasks asynchronously send many size byte messages with verification to all other tasks then
        all tasks await completion then all tasks {TALLY}""",
    # Task 1 does its part of the middle step only after the message has moved.
    "pending": """
        if many = 0 then task 0 asynchronously sends a size byte message with verification to task 1
          who receives it synchronously
        otherwise task 1 sends a size byte message with verification to task 0 who receives it asynchronously then
        if way = 0 then {
          for each t in {1, ..., num_tasks-1} task t sends a message using tag 1 to task (t+1) mod num_tasks
        } then
        if way = 1 then all tasks synchronize then
        if way = 2 then task 1 multicasts a 8 byte message to all other tasks then
        if way = 3 then all tasks reduce a doubleword to all tasks then
        if way = 4 then { for 1 millisecond all tasks synchronize } then
        all tasks await completion then
        task 1-many outputs bytes_received/size and " " and bit_errors""",
    "oneself": f"""
        all tasks t asynchronously send a size byte message with verification to task t then
        all tasks await completion then
        all tasks t send a size byte message with verification to task t who receives it asynchronously then
        all tasks await completion then
        for each b in {{1, 2}} all tasks t asynchronously send a size+b byte message with verification using tag b
          to unsuspecting task t then
        for each b in {{2, 1}} for each t in {{0, ..., num_tasks-1}}
          task t receives a size+b byte message with verification using tag b from task t then
        all tasks await completion then all tasks {TALLY}""",
    "sizes": f"""
        for each power in {{0, ..., 25}} for each step in {{-1, 0, 1}} {{
          task 0 sends a 2**power+step byte message with verification to task 1 then
          if power < 23 then {{
            task 1 asynchronously sends a 2**power+step byte message with verification from buffer 0 to task 0
              who receives it as a 3 byte misaligned message then
            all tasks await completion
          }}
        }} then task 1 {TALLY} then all tasks synchronize then task 0 {TALLY}""",
    "mismatch": """
        task 0 asynchronously sends a size byte message to unsuspecting task num_tasks-1 then
        if way = 0 then task num_tasks-1 receives a many byte message from task 0 then
        if way = 1 then all tasks synchronize then
        if way > 0 then task num_tasks-1 asynchronously receives a many byte message from task 0 then
        all tasks await completion then task num_tasks-1 outputs bytes_received""",
    # The sleep only gives the flood time to do harm.
    "flood": f"""
        task 0 backend executes "show_peak_memory();" then
        for many repetitions task 1 sends a size byte message to unsuspecting task 0 then
        task 2 sleeps for 300 milliseconds then task 2 sends a message to task 0 then
        task 0 backend executes "show_peak_memory(); fflush(stdout);" then
        for many repetitions task 0 receives a size byte message from task 1 then task 0 {TALLY}""",
}
PROGRAM = DECLARATIONS + "".join(f"If which = {n} then {{ {body} }}.\n" for n, body in enumerate(CASES.values()))


class Contract:
    """A subclass gives `backend`, and `launches(tasks)`: each way to start ./p."""

    def setUp(self):
        super().setUp()
        self.install(PROGRAM, self.backend)

    def results(self, case, tasks, status=0, **options):
        words = [f"--case={list(CASES).index(case)}", *(f"--{name}={value}" for name, value in options.items())]
        return [self.call(*launch, *words, "--timeout=60", status=status) for launch in self.launches(tasks)]

    def expect(self, lines, case, tasks=2, **options):
        with self.subTest(case, tasks=tasks, **options):
            for result in self.results(case, tasks, **options):
                self.assertEqual((result.stdout.splitlines(), result.stderr), (lines, ""), result.args)

    def test_tags_are_received_in_any_order(self):
        for size in (8, HUGE):
            self.expect(["1", "2", "3"], "reversed tags", size=size)

    def test_more_small_messages_than_are_buffered_can_be_overtaken(self):
        many, size = 4000, 20000
        total = sum(size * (i % 2) + i % 7 for i in range(1, many + 1))
        self.assertGreater(total, HUGE)
        self.expect([f"{many + 1} {total} 0"], "overtaken", many=many, size=size, way=0)
        self.expect([f"{many} {total} 0"], "overtaken", many=many, size=size, way=1)

    def test_a_small_message_does_not_overtake_a_huge_one_with_its_tag(self):
        self.expect([f"2 {HUGE + 3} 0"], "overtaken", many=2, size=HUGE, way=1)

    def test_receives_match_in_posting_order(self):
        # Three of the larger size do not fit in the buffering, but two do.
        for size in (8, HUGE // 3):
            self.expect(["1", "2", "3"], "early receives", size=size)
            self.expect(["1", "2", "3"], "early sends", size=size)

    def test_loops_whose_orders_differ_only_at_the_end(self):
        self.expect(["1", "2", "3"], "loops", many=100)

    def test_a_backlog_arrives_intact(self):
        self.expect([f"{8 * 101} {800 * 99991} 0"], "backlog", tasks=3, many=100, size=99991)

    def test_senders_are_told_apart(self):
        self.expect(["13", "12", "10"], "senders", tasks=4, size=1000)

    def test_large_exchanges_progress_together(self):
        self.expect([f"1 {HUGE} 0"] * 2, "all pairs", size=HUGE)
        self.expect([f"8 {16 * MIB} 0"] * 5, "all pairs", tasks=5, many=2, size=2 * MIB)

    def test_a_pending_send_moves_during_a_receive_a_collective_or_a_timed_loop(self):
        self.expect(["1 0"], "pending", tasks=3, size=HUGE, many=0, way=0)
        for way in range(5):
            self.expect(["1 0"], "pending", size=HUGE, many=0, way=way)

    def test_a_pending_receive_moves_during_a_receive_or_a_timed_loop(self):
        for way in (0, 4):
            self.expect(["1 0"], "pending", tasks=3, size=HUGE, many=1, way=way)

    def test_sends_to_oneself(self):
        self.expect(["4 3 0"] * 2, "oneself", size=0)
        self.expect([f"4 {4 * HUGE + 3} 0"], "oneself", tasks=1, size=HUGE)

    def test_sizes_around_every_power_of_two(self):
        back = EDGE_SIZES[:3 * 23]
        for result in self.results("sizes", 2):
            self.assertCountEqual(result.stdout.splitlines(), [f"{len(s)} {sum(s)} 0" for s in (EDGE_SIZES, back)])

    def test_sizes_that_differ(self):
        for tasks, sent, posted, way in self.mismatches:
            with self.subTest(tasks=tasks, sent=sent, posted=posted, way=way):
                for result in self.results("mismatch", tasks, status=1, size=sent, many=posted, way=way):
                    self.assertEqual(result.stdout, "")
                    self.assertRegex(result.stderr, r"p.ncptl:\d+:\d+: error: message sizes differ")

    def test_a_flooded_receiver_takes_bounded_memory(self):
        for size in self.flood_sizes:
            many = 200 * MIB // size
            with self.subTest(size=size):
                for result in self.results("flood", 3, size=size, many=many):
                    before, after, tally = result.stdout.splitlines()
                    self.assertEqual(tally, f"{many + 1} {many * size} 0")
                    self.assertLess(int(after) - int(before), 80 * MIB)


class Mpi(Contract, SocketsTest):
    backend = "c_mpi"
    # Open MPI takes a second or two to abort a job.
    mismatches = [(2, 4, 8, 0), (2, 9, 8, 1)]
    # It keeps every small message that arrives early, without limit.
    flood_sizes = [MIB]

    def launches(self, tasks):
        return [[*MPIRUN, "-n", tasks, "./p"]]


class Sockets(Contract):
    backend = "c_udgram"
    mismatches = [(2, sent, posted, way) for sent, posted in ((4, 8), (9, 8), (0, 1), (1, 0)) for way in range(3)] + [
        (2, HUGE, 8, 0), (2, 8, HUGE, 0), (2, HUGE, HUGE + 1, 1), (1, 4, 8, 0), (1, 9, 8, 2)]
    flood_sizes = [4096, MIB]

    def launches(self, tasks):
        return [["./p", f"--tasks={tasks}", *options.split()] for options in self.variants]


# The default is to spin where the cores allow it. Each policy meets each kind of socket, and each use of headers.
class Unix(Sockets, SocketsTest):
    variants = ["--transport=unix --wait=sleep", "--transport=unix --headers=always"]


class Tcp(Sockets, SocketsTest):
    variants = ["--transport=tcp --wait=sleep --headers=always", "--transport=tcp"]


class Shm(Sockets, SocketsTest):
    variants = ["--transport=shm", "--transport=shm --wait=sleep --headers=always"]


@needs_ipv6
class Tcp6(Sockets, SocketsTest):
    variants = ["--transport=tcp6"]


if __name__ == "__main__":
    unittest.main()

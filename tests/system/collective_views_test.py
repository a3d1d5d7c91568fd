"""Gathers, scans, groups, asynchronous collectives and named awaits in statistics, traces and diagrams."""

import unittest
from collections import Counter

from draw_test import Picture
from trace_harness import ALL, MACHINE, OUTPUTS, TraceTest, needs_otf2, sizes_only

BLOCKS = """\
All tasks t gather a t+1 byte message to task 2 then
task 1 scatters a 10*r byte message to tasks r such that r > 1 then
tasks {0, 3} gather a 100 byte message to tasks {0, 3} then
all tasks t grouped by t mod 2 exchange a 1000 byte message.
"""
BLOCKS_MOVED = Counter([(0, 2, 1), (1, 2, 2), (3, 2, 4), (1, 2, 20), (1, 3, 30), (0, 3, 100), (3, 0, 100),
                        (0, 2, 1000), (2, 0, 1000), (1, 3, 1000), (3, 1, 1000)])

SUMS = """\
All tasks scan 2 integers then all tasks exclusively scan 3 bytes using the maximum then
all tasks reduce and scatter 6 integers then all tasks reduce and scatter 8 integers.
"""

# The reduction and the barrier are both pending while task 0 computes.
NAMED = """\
All tasks asynchronously reduce 100 doubles to task 3 named "sum" then
task 1 asynchronously sends a 5 byte message named "five" to task 2 then
task 1 asynchronously sends a 6 byte message to task 2 then
task 0 asynchronously multicasts a 7 byte message named "five" to tasks {1, 2} then
all tasks asynchronously synchronize then
task 0 computes for 50 microseconds then
all tasks await completion of "five" then
all tasks await completion of "sum" then
all tasks await completion.
"""


class Statistics(TraceTest):
    def test_a_block_is_a_message(self) -> None:
        document = self.document(self.parlance("stats", self.write("p.ncptl", BLOCKS + SUMS), "-n4", "--json"), "stats")
        self.assertEqual((document["messages"], document["bytes"], document["reductions"]), (11, 4257, 4))
        self.assertEqual(document["to_self"], {"messages": 7, "bytes": 4203})
        text = self.ncptl("--quiet", "--backend=stats", "p.ncptl", "--tasks=4", "--format=sep:|").stdout
        self.assert_mentions(text, '"Total bytes sent"|4257', '"Bisection messages"|10', '"Bisection bytes"|4253',
                             '"Processors receiving a total of 2030 bytes"|"2"', '"Total number of GATHER events"|6')

    def test_a_named_await_counts_only_its_own_receives(self) -> None:
        source = NAMED.replace(' then\nall tasks await completion.', ".")
        result = self.ncptl("--quiet", "--backend=stats", self.write("p.ncptl", source), "--tasks=4", "--format=sep:|",
                            status=1)
        self.assertIn('"Processors receiving a total of 12 bytes"|"2"', result.stdout)


class Traces(TraceTest):
    def test_every_format_is_well_formed(self) -> None:
        for platform in ((), MACHINE):
            for form in OUTPUTS:
                with self.subTest(form=form, platform=platform):
                    trace = self.trace(form, BLOCKS + SUMS + f"For 2 repetitions {{ {NAMED[:-2]} }}", *platform)
                    self.assertEqual(getattr(trace, "lone", []), [])
                    self.assertEqual(sizes_only(trace.messages)[1, 2, 5], 2)

    def test_a_collective_that_never_completes_is_still_traced_and_drawn(self) -> None:
        source = """Task 0 receives a message from task 1 then all tasks asynchronously scan 2 integers named "s" then
            task 0 asynchronously multicasts a message to all other tasks then all tasks await completion."""
        for platform in ((), MACHINE):
            for form in OUTPUTS:
                self.trace(form, source, *platform, status=1)
            stuck = [each.name for each in self.read_back("perfetto").slices if each.args.get("stuck")]
            self.assertCountEqual(stuck, ["receive", "await", "await", "await"])
            self.parlance("draw", "p.ncptl", "-n4", "-o", "p.svg", *platform, status=1)
            self.assertIn('scan "s" on 3, never awaited', " ".join(Picture(self.read("p.svg")).tips("pending")))

    def test_pending_multicasts_of_many_roots_have_all_their_arrows(self) -> None:
        source = """For 3 repetitions all tasks asynchronously multicast 2 24 byte messages to all other tasks then
            tasks {0, 1} asynchronously reduce 1 integer to tasks {2, 3} then all tasks await completion."""
        flows = self.trace("perfetto", source).flows
        self.assertEqual(Counter(flow.message for flow in flows), {(a, b, 24): 6 for a in ALL for b in ALL if a != b})
        for platform in ((), MACHINE):
            for form in OUTPUTS:
                self.assertEqual(getattr(self.trace(form, source, *platform), "lone", []), [])

    def test_picl_has_the_blocks(self) -> None:
        for platform in ((), MACHINE):
            self.assertEqual(sizes_only(self.trace("picl", BLOCKS, *platform).messages), BLOCKS_MOVED)

    @needs_otf2
    def test_otf2_has_the_calls_and_their_buffers(self) -> None:
        for platform in ((), MACHINE):
            calls = [(*call[:3], *call[4:]) for call in self.trace("otf2", BLOCKS + SUMS + NAMED, *platform).collectives
                     if call[3] == 3]
            self.assertEqual(calls, [
                ("GATHERV", ALL, 2, 4, 0), ("SCATTERV", (1, 2, 3), 1, 0, 30), ("ALLGATHER", (0, 3), None, 100, 200),
                ("ALLTOALL", (1, 3), None, 2000, 2000), ("SCAN", ALL, None, 8, 8), ("EXSCAN", ALL, None, 3, 3),
                ("REDUCE_SCATTER", ALL, None, 24, 4), ("REDUCE_SCATTER_BLOCK", ALL, None, 32, 8),
                ("REDUCE", ALL, 3, 800, 800), ("BARRIER", ALL, None, 0, 0)])

    def test_a_named_await_closes_only_its_own(self) -> None:
        for platform in ((), MACHINE):
            slices = [each for each in self.trace("perfetto", NAMED, *platform).slices if each.row == 2]
            awaits = [(each.args.get("named"), each.args["requests"]) for each in slices if each.name == "await"]
            self.assertEqual(awaits, [("five", 2), ("sum", 1), (None, 2)])
            self.assertEqual((slices[0].name, slices[0].args["call"]), ("asynchronous reduce", "MPI_Ireduce"))
            waits = [(each.code, *each.entry) for each in self.trace("picl", NAMED, *platform).events
                     if each.row == 2 and each.code in (-61, 100)]
            self.assertEqual(waits, [(-61, 1), (100, 3), (100, 0), (-61, 2), (100, 4)])

    def test_goal_lets_work_overlap_what_is_pending(self) -> None:
        source = """Task 0 computes for 9 microseconds then all tasks asynchronously synchronize named "b" then
            all tasks t asynchronously send a message named "m" to task t xor 1 then all tasks await completion of "m"
            then task 2 computes for {} microseconds then all tasks await completion of "b"."""
        self.assertEqual(self.trace("goal", source.format(5)).finish, [9000] * 4)
        self.assertEqual(self.trace("goal", source.format(12)).finish, [9000, 9000, 12000, 9000])


class Diagrams(TraceTest):
    def draw(self, source: str, *words: str) -> Picture:
        self.parlance("draw", self.write("p.ncptl", source), "-n4", "-o", "p.svg", *words)
        return Picture(self.read("p.svg"))

    def test_each_collective_says_what_it_is(self) -> None:
        for platform in ((), MACHINE):
            self.assertCountEqual(self.draw(BLOCKS + SUMS, *platform).words("label"), [
                "gather, 1 B–4 B", "scatter, 20 B–30 B", "gather, 100 B", "exchange, 1000 B", "scan, 8 B",
                "exclusive scan, 3 B", "reduce and scatter, 24 B", "reduce and scatter, 32 B"])

    def test_a_pending_collective_has_a_line_on_each_member(self) -> None:
        for platform in ((), MACHINE):
            tips = Counter(tip.split(" on ")[0] for tip in self.draw(NAMED, *platform).tips("pending"))
            self.assertEqual(tips, {'reduction "sum"': 4, 'multicast "five"': 3, "barrier": 4})

    def test_the_critical_path_follows_a_pending_collective_only_if_it_is_waited_for(self) -> None:
        source = """Task 3 computes for 20 microseconds then all tasks asynchronously reduce 1 double to task 0 then
            for {} repetitions task 0 computes for 10 microseconds then all tasks await completion then
            for 3 repetitions task 0 computes for 1 microsecond."""
        for count, first in ((0, 3), (9, 0)):
            for platform in ((), MACHINE):
                picture = self.draw(source.format(count), "--critical-path", "--unfold=all", *platform)
                visits = picture.visits(picture.marks("critical-path")[0])
                self.assertEqual((visits[0], visits[-1]), (first, 0))

    def test_an_until_loop_has_its_bracket(self) -> None:
        picture = self.draw('For at most 500 repetitions or until "x" is known to 1 percent {\n'
                            '  all tasks synchronize then task 0 logs 1 as "x" }')
        self.assertEqual(picture.words("loop"), ["until known", "at most 500"])


if __name__ == "__main__":
    unittest.main()

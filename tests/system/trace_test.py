"""What `parlance trace` writes. The expected values are worked out from the programs."""

import unittest
from collections import Counter

from trace_harness import (ALL, CALLS, COLLECTIVES, EXCHANGED, EXCHANGES, FAST, FREE, MACHINE, MESSAGES, MESSAGES_SENT,
                           OUTPUTS, PING_PONG, PLATFORMS, READS_OTF2, TraceTest, needs_otf2, sizes_only)


class Messages(TraceTest):
    def test_every_format_has_the_programs_messages(self):
        for form in OUTPUTS:
            for platform in PLATFORMS:
                with self.subTest(form=form, platform=platform):
                    trace = self.trace(form, MESSAGES, *platform)
                    self.assertEqual(trace.messages, MESSAGES_SENT)
                    self.assertEqual(getattr(trace, "lone", []), [])

    def test_ticks_are_the_interpreters(self):
        program = "Task 1 computes for 1 day then task 1 sends a message to task 0 then all tasks synchronize."
        # A receive ends when its message arrives; the others take the tick after they are done.
        expected = [(0, 0, 2), (0, 2, 4), (1, 0, 1), (1, 1, 2), (1, 2, 4)]
        self.assertEqual(sorted((s.row, s.begin / 1000, s.end / 1000)
                                for s in self.trace("perfetto", program, tasks=2).slices), expected)
        states = sorted(self.trace("paraver", program, tasks=2).states)
        self.assertEqual([(row, begin / 1000, end / 1000) for row, begin, end, _ in states], expected)
        self.assertEqual([state[3] for state in states], [3, 5, 1, 4, 5])
        self.assertEqual(self.read("t.row"), "LEVEL THREAD SIZE 2\ntask 0\ntask 1\n")
        if READS_OTF2:
            trace = self.trace("otf2", program, tasks=2)
            self.assertEqual((trace.rate, sorted((row, *times) for row, _, *times in trace.regions)), (10**6, expected))

    def test_a_machines_times_are_the_predicted_ones(self):
        for platform in (MACHINE, FAST):
            slices = self.trace("perfetto", MESSAGES, *platform).slices
            finish = [time * 10**6 for time in self.simulated(*platform)["finish_us"]]

            def last(pairs):
                return [max(time for row, time in pairs if row == each) for each in ALL]

            self.assertEqual(last([(s.row, s.args["end_ps"]) for s in slices]), finish)
            for each in slices:
                self.assertEqual((each.begin, each.end), (each.args["begin_ps"] // 1000, each.args["end_ps"] // 1000))
            self.assertEqual(last([(e.row, e.end * 10**12) for e in self.trace("picl", MESSAGES, *platform).events]),
                             finish)
            self.assertEqual(last([(row, end) for row, _, end, _ in self.trace("paraver", MESSAGES, *platform).states]),
                             [time // 1000 for time in finish])
            if READS_OTF2:
                trace = self.trace("otf2", MESSAGES, *platform)
                self.assertEqual((trace.rate, last([(row, end) for row, _, _, end in trace.regions])), (10**12, finish))

    def test_arrows_lie_in_their_sends_and_receives(self):
        for platform in ((), MACHINE):
            trace = self.trace("perfetto", PING_PONG.format(3), *platform)
            self.assertEqual([(f.source.parent.name, f.target.parent.name) for f in trace.flows],
                             [("send", "receive")] * 6)

    def test_events_name_their_lines(self):
        trace = self.trace("perfetto", MESSAGES)
        self.assertEqual({(s.name, s.args["line"]) for s in trace.slices if s.row == 0},
                         {("send", 1), ("receive", 4), ("asynchronous send", 5), ("asynchronous receive", 5),
                          ("compute", 6), ("await", 7)})
        self.assertTrue(all(s.args["source"] == MESSAGES.split("\n")[s.args["line"] - 1] for s in trace.slices))
        self.assertEqual(trace.names["thread_name", 3], "processor 3")
        marks = self.trace("paraver", MESSAGES).marks
        self.assertEqual([value for row, _, mark, value in marks if (row, mark) == (0, 1000001)], [1, 1, 4, 5, 5, 6, 7])

    def test_goal_overlaps_only_what_the_program_does(self):
        program = """Task 0 computes for 3 microseconds then task 0 {} sends a message to task 1 then
                     task 1 sleeps for 2 microseconds then all tasks await completion then
                     task 1 computes for 10 microseconds"""
        self.assertEqual(self.trace("goal", program.format("")).finish, [3000, 15000, 0, 0])
        self.assertEqual(self.trace("goal", program.format("asynchronously")).finish, [3000, 13000, 0, 0])

    def test_goal_awaits_the_first_of_very_many_requests(self):
        program = """Task 2 computes for 1 second then task 2 asynchronously sends a message to task 0 then
                     for 2100 repetitions { task 1 asynchronously sends a message to task 0 then
                                            task 0 computes for 1 microsecond } then
                     all tasks await completion then task 0 computes for 7 microseconds"""
        self.assertEqual(self.trace("goal", program).finish, [10**9 + 7000, 0, 10**9, 0])

    def test_text_tags_differ_from_each_other_and_from_numbers(self):
        program = " then ".join(f"task 0 sends a message using tag {tag} to task 1" for tag in ('"a"', '"b"', 0, '"a"'))
        for form in OUTPUTS:
            self.assertEqual(sorted(self.trace(form, program).messages.values()), [1, 1, 2], form)

    def test_a_run_longer_than_the_sorts_memory(self):
        self.assertEqual(self.trace("paraver", PING_PONG.format(14000)).messages,
                         {(0, 1, 100, 0): 14000, (1, 0, 8, 0): 14000})
        self.assertEqual(self.files(), ["p.ncptl", "t.pcf", "t.prv", "t.row"])

    def test_a_program_without_events(self):
        for form in OUTPUTS:
            self.assertEqual(self.trace(form, "Assert that \"true\" with 1 = 1.").messages, {}, form)


class Collectives(TraceTest):
    @needs_otf2
    def test_otf2_has_each_call_on_each_member(self):
        expected = []
        for call, members, root, size in CALLS:
            expected += [(call, members, root, row, size if call != "BCAST" or row == root else 0,
                          size if root is None or (row == root) == (call == "REDUCE") else 0) for row in members]

        def by_row(calls):
            return sorted(calls, key=lambda call: call[3])

        for platform in PLATFORMS:
            self.assertEqual(by_row(self.trace("otf2", COLLECTIVES, *platform).collectives), by_row(expected), platform)
        self.assertEqual([call[3:] for call in by_row(self.trace("otf2", EXCHANGES, *MACHINE).collectives)],
                         [(0, 72, 72), (0, 100, 0), (1, 72, 72), (1, 102, 0), (2, 72, 72), (2, 0, 101), (3, 72, 72),
                          (3, 0, 101)])

    def test_picl_has_each_call_on_each_member(self):
        codes = {"BARRIER": -402, "REDUCE": -790, "ALLREDUCE": -782, "BCAST": -785}

        def data(call, root, size, row):
            if root is None:
                return [] if call == "BARRIER" else [size]
            return [-1 if call == "BCAST" and row != root else size, root]

        expected = [(row, codes[call], members, data(call, root, size, row))
                    for row in ALL for call, members, root, size in CALLS[1:] if row in members]
        for platform in PLATFORMS:
            trace = self.trace("picl", COLLECTIVES, *platform)
            self.assertEqual([(e.row, e.code, trace.subsets[e.entry[-1]], e.entry[:-1]) for row in ALL
                              for e in trace.events if e.row == row and e.code in codes.values()], expected, platform)
            self.assertEqual(trace.messages, Counter([(3, 0, 40, 5), (3, 1, 40, 5), (0, 1, 1, 4)]))
            self.assertEqual(sizes_only(self.trace("picl", EXCHANGES, *platform).messages), EXCHANGED)

    def test_a_multicast_in_ticks_is_a_message_to_each_target(self):
        for platform in PLATFORMS[:3]:
            flows = self.trace("perfetto", EXCHANGES, *platform).flows
            self.assertEqual(Counter(flow.message for flow in flows if flow.name == "multicast"), EXCHANGED)
            trace = self.trace("paraver", COLLECTIVES, *platform)
            self.assertEqual(trace.messages, Counter([(3, 0, 40, 5), (3, 1, 40, 5), (0, 1, 1, 4)]))
            self.assertEqual(sorted(trace.groups.values()), [ALL, (0, 1, 3), (0, 2, 3), (1, 3)])

    @needs_otf2
    def test_a_root_that_runs_ahead_with_changing_targets(self):
        program = "For each i in {1, 2, 3, 2} task 0 multicasts an i byte message to tasks t such that t <= i."
        for platform in (*PLATFORMS[:3], MACHINE):
            calls = self.trace("otf2", program, *platform).collectives
            self.assertEqual([(members, size) for _, members, _, row, _, size in calls if row == 1],
                             [(ALL[:i + 1], i) for i in (1, 2, 3, 2)])

    def test_a_machines_collectives_are_the_messages_that_it_sent(self):
        choices = [(), ("--collective=allreduce=ring", "--collective=broadcast=chain:3")]
        for platform in [(*machine, *choice) for machine in (MACHINE, FREE) for choice in choices]:
            with self.subTest(platform=platform):
                flows = Counter(flow.message
                                for flow in self.trace("perfetto", COLLECTIVES + EXCHANGES, *platform).flows)
                totals = self.simulated(*platform)
                self.assertEqual((flows.total(), sum(size for _, _, size in flows.elements())),
                                 (totals["messages"], totals["bytes"]))
                self.assertEqual(sizes_only(self.trace("paraver", COLLECTIVES + EXCHANGES, *platform).messages), flows)
                schedule = self.trace("goal", COLLECTIVES + EXCHANGES, *platform)
                self.assertEqual((sizes_only(schedule.messages), schedule.lone), (flows, []))
                self.assertEqual([message for message in schedule.messages if message[3] <= 4], [(0, 1, 1, 4)])

    def test_goal_unrolls_collectives_in_ticks(self):
        for platform in PLATFORMS[:3]:
            schedule = self.trace("goal", COLLECTIVES, *platform)
            self.assertEqual(schedule.lone, [])
            messages = sizes_only(schedule.messages)
            self.assertEqual(sorted(to for _, to, size in messages.elements() if size == 40), [0, 1])
            self.assertEqual(sorted(to for _, to, size in messages.elements() if size == 20), [0, 1, 3])
            self.assertEqual(sorted(by for by, _, size in messages.elements() if size == 8), [0, 3])
        for statement, finish in [("all tasks synchronize", [1000] * 5), ("all tasks reduce 1 integer", [1000] * 5),
                                  ("task 3 multicasts a message to tasks {0, 4}", [1000, 0, 0, 1000, 1000])]:
            self.assertEqual(self.trace("goal", "Task 3 computes for 1 microsecond then " + statement, tasks=5).finish,
                             finish)


if __name__ == "__main__":
    unittest.main()

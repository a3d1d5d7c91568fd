"""`parlance trace` after faults, with awkward text, and with files that cannot or must not be written."""

import os
import signal
import unittest
from collections import Counter

from trace_harness import DEADLOCK, HAS_OTF2, MACHINE, MESSAGES, OUTPUTS, PING_PONG, READS_OTF2, TraceTest, needs_otf2
from processes import open_files


class Trouble(TraceTest):
    def test_a_deadlock_is_traced_up_to_the_standstill(self):
        for form in OUTPUTS:
            for platform in ((), MACHINE):
                with self.subTest(form=form, platform=platform):
                    self.write("p.ncptl", DEADLOCK)
                    self.assert_mentions(self.call(*self.command(form, *platform), status=1).stderr, "deadlock",
                                         "p.ncptl:2")
                    self.assertEqual(self.read_back(form).messages[0, 1, 8, 0], 1)
        slices = self.trace("perfetto", DEADLOCK, status=1).slices
        self.assertEqual(sorted((s.row, s.name, s.end) for s in slices if s.args.get("stuck")),
                         [(0, "receive", 2000), (1, "receive", 2000), (2, "reduce", 2000), (3, "reduce", 2000)])

    def test_leftovers_are_traced_too(self):
        program = """Task 0 sends a 5 byte message to unsuspecting task 1 then
                     task 2 asynchronously receives a message from task 3 then
                     task 2 awaits completion then task 2 multicasts a message to task 3"""
        for form in OUTPUTS:
            for platform in ((), ("--", "--mcastsync=1"), MACHINE):
                trace = self.trace(form, program, *platform, status=1)
                self.assertEqual(trace.messages, {})
                self.assertTrue(form == "paraver" or (0, 1, 5, 0) in trace.lone, form)

    def earlier_trace(self, form, program):
        self.trace(form, MESSAGES)
        self.write("p.ncptl", program)
        return self.contents()

    def test_a_program_that_fails_leaves_the_earlier_trace(self):
        for form in OUTPUTS:
            before = self.earlier_trace(form, 'Assert that "never" with num_tasks = 1.')
            self.assertIn("never", self.call(*self.command(form), status=1).stderr)
            self.assertEqual(self.contents(), before)

    def test_a_failed_write_leaves_the_earlier_trace(self):
        for form in OUTPUTS:
            # The output itself fails, or the sort's file before it.
            for repetitions in (500, 40000):
                with self.subTest(form=form, repetitions=repetitions):
                    before = self.earlier_trace(form, PING_PONG.format(repetitions))
                    errors = self.call("prlimit", "--fsize=4096", *self.command(form), status=1).stderr
                    self.assert_mentions(errors, "cannot write", "too large")
                    self.assertEqual(self.contents(), before)
        self.assertIn("No space left", self.call(*self.command("goal")[:-1], "/dev/full", status=1).stderr)

    def test_an_interruption_leaves_the_earlier_trace(self):
        def has_open(process, wanted):
            return any(map(wanted, open_files(process.pid)))

        stages = [("picl", 10**9, lambda path: path.endswith("(deleted)") and ".parlance-" in path),
                  ("perfetto", 200000, lambda path: path.endswith(".tmp"))]
        if READS_OTF2:
            stages.append(("otf2", 500000, lambda path: path.endswith(".evt")))
        for form, repetitions, wanted in stages:
            before = self.earlier_trace(form, PING_PONG.format(repetitions))
            process = self.start(*self.command(form))
            while process.poll() is None and not has_open(process, wanted):
                pass
            process.send_signal(signal.SIGINT)
            self.assertIn("interrupted", self.finish(process, 130).stderr)
            self.assertEqual(self.contents(), before)

    def test_the_source_is_never_overwritten(self):
        for form, name in [*OUTPUTS.items(), ("paraver", "t.pcf"),
                           ("paraver", "t.row")] + [("otf2", "t.def")] * bool(READS_OTF2):
            self.assertIn("source", self.call(*self.command(form, source=self.write(name, MESSAGES)), status=1).stderr)
            self.assertEqual((self.files(), self.read(name)), ([name], MESSAGES))
            (self.folder / name).unlink()
        for backend, name in (("picl", "p.trf"), ("paraver", "p.pcf")):
            self.assertIn("source", self.ncptl("-b", backend, self.write(name, MESSAGES), status=1).stderr)
            self.assertEqual(self.read(name), MESSAGES)

    def test_bad_outputs(self):
        self.write("p.ncptl", MESSAGES)
        for form in OUTPUTS:
            self.assertIn("cannot write no/such/t", self.call(*self.command(form)[:-1], "no/such/t", status=1).stderr)
        self.assertIn("several files", self.call(*self.command("paraver")[:-1], "-", status=2).stderr)
        self.write("p.ncptl", PING_PONG.format(99))
        self.assertIn("2^62", self.call(*self.command("perfetto", "--", f"--hierarchy=4:{2**48}"), status=1).stderr)
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_standard_output_and_links(self):
        self.trace("goal", MESSAGES)
        self.assertEqual(self.call(*self.command("goal")[:-1], "-").stdout, self.read("t.goal"))
        (self.folder / "t.json").symlink_to("t.goal")
        self.trace("perfetto", MESSAGES)
        self.assertIn("traceEvents", self.read("t.goal"))

    def test_text_stays_text(self):
        name = os.fsdecode(b'<a&%s"\\\n\xff>.ncptl')
        line = b'Task 0 outputs "<b>&%n \\" \\\\ \\n caf\xc3\xa9" and num_tasks # \t \xed\xa0\x80 \xc3'
        self.write(name, line)
        for form in OUTPUTS:
            self.call(*self.command(form, source=name))
        trace = self.read_back("perfetto")
        self.assertEqual(trace.names["process_name", 0], '<a&%s"\\\n\ufffd>.ncptl')
        self.assertEqual(trace.slices[0].args["source"], line.decode(errors="replace"))
        self.assertEqual(self.read_back("picl").texts, [(0, '<b>&%n " \\ caf\xe94')])
        if READS_OTF2:
            self.read_back("otf2")
            self.assert_mentions(self.printed("-G", "t.otf2"), '<a&%s"\\ \ufffd>.ncptl',
                                 '"<b>&%n \\" \\\\ \\n caf\xe9"')

    @unittest.skipIf(HAS_OTF2, "this build has OTF2")
    def test_a_build_without_otf2_names_the_package(self):
        result = self.parlance("trace", self.write("p.ncptl", MESSAGES), "--format=otf2", "-o", "t", status=1)
        self.assertIn("libopen-trace-format2-dev", result.stderr)


@needs_otf2
class Archives(TraceTest):
    def test_an_earlier_archive_is_replaced_whole(self):
        self.trace("otf2", MESSAGES)
        self.assertEqual(self.trace("otf2", PING_PONG.format(1), tasks=2).locations, 2)
        self.assertEqual(sorted(os.listdir(self.folder / "t")), ["0.def", "0.evt", "1.def", "1.evt"])
        self.assertEqual(self.files(), ["p.ncptl", "t", "t.def", "t.otf2"])

    def test_a_folder_keeps_its_other_files(self):
        self.write("p.ncptl", MESSAGES)
        self.call(*self.command("otf2")[:-1], "out/")
        self.write("out/notes", "mine")
        self.call(*self.command("otf2")[:-1], "out")
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["notes", "traces", "traces.def", "traces.otf2"])
        self.assertIn("MPI_ISEND", self.printed("out/traces.otf2"))

    def test_nothing_else_is_replaced(self):
        self.write("p.ncptl", MESSAGES)
        for stranger in ("t", "t.otf2", "t.def", "t/notes", "t/9.evt"):
            if "/" in stranger:
                self.trace("otf2", MESSAGES)
            self.write(stranger, "mine")
            before = self.contents()
            self.assertIn(f"replace {stranger},", self.call(*self.command("otf2"), status=1).stderr)
            self.assertEqual(self.contents(), before)
            (self.folder / stranger).unlink()

    def test_more_tasks_than_descriptors(self):
        self.write("p.ncptl", "All tasks t send a message to task t+1.")
        self.call("prlimit", "--nofile=16", *self.command("otf2", tasks=100))
        self.assertEqual(self.read_back("otf2").messages, Counter((t, t + 1, 0, 0) for t in range(99)))

    def test_a_location_with_many_chunks(self):
        self.assertEqual(self.trace("otf2", PING_PONG.format(8000)).messages.total(), 16000)
        self.assertGreater((self.folder / "t/0.evt").stat().st_size, 256 << 10)


if __name__ == "__main__":
    unittest.main()

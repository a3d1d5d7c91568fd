"""`parlance draw`, judged by what its SVG holds."""

import re
import sys
import unittest
from collections import Counter
from xml.etree import ElementTree

from harness import BUILD, ROOT, SystemTest

PING_PONG = "task 0 sends an 8 byte message to task 1 then\ntask 1 sends a 1 kilobyte message to task 0"
SHIFT = "all tasks t asynchronously send a message to task (t+1) mod num_tasks then all tasks await completion"
# One byte takes a nanosecond, after a microsecond.
MACHINE = ("--machine=ideal", "--model=loggp", "--set=latency=1us")
MICROSECOND = 1_000_000
FOLDED = "the axis counts only the iterations that are drawn"


def numbers(text):
    return [float(word) for word in re.findall(r"-?[\d.]+", text)]


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.parents = {child: parent for parent in self.root.iter() for child in parent}
        self.columns = {element.text: float(element.get("x")) for element in self.marks("task", "text")}
        self.notes = " ".join(self.words("caption"))

    def marks(self, role, tag=""):
        return [element for element in self.root.iter() if element.get("class") == role and element.tag.endswith(tag)]

    def words(self, role):
        return [element.text for element in self.marks(role, "text")]

    def tips(self, role):
        return [element[0].text for element in self.marks(role) if len(element)]

    def arrows(self, role="message"):
        keys = ("sender", "receiver", "size", "sent", "arrived")
        return sorted(tuple(int(element.get(f"data-{key}")) for key in keys)
                      for element in self.marks(role) if "data-sender" in element.attrib)

    def look(self, element):
        """Whether an arrow is dashed, and whether its head is hollow."""
        group = self.parents[element]
        marker = self.root.find(f".//*[@id='{group.get('marker-end')[5:-1]}']")
        return "stroke-dasharray" in group.attrib, marker[0].get("fill") == "#fff"

    def levels(self):
        """The height of each time on the axis."""
        rules = [numbers(element.get("d"))[1] for element in self.marks("axis", "path")[1:]]
        return dict(zip((float(word) for word in self.words("axis")[:-1]), rules, strict=True))

    def task_at(self, x):
        return min(self.columns, key=lambda name: abs(self.columns[name] - x))

    def visits(self, element):
        """The tasks whose columns a path goes through, in order."""
        tasks = [int(self.task_at(x)) for x in numbers(element.get("d"))[::2]]
        return [task for task, before in zip(tasks, [None, *tasks]) if task != before]


class DrawTest(SystemTest):
    def draw(self, source, *words, status=0, name="p.ncptl"):
        self.result = self.parlance("draw", self.write(name, source), "-o", "p.svg", *words, status=status)
        return Picture(self.read("p.svg"))


class Messages(DrawTest):
    def test_arrows_match_the_interpreters_events(self):
        for program in ("binomial_tree", "butterfly", "wavefront"):
            source = (ROOT / f"docs/gallery/{program}.ncptl").read_text()
            picture = self.draw(source, "-n16")
            self.ncptl("--backend=interpret", "--quiet", "--output=events", "p.ncptl", "--tasks=16", "--logfile=")
            events = re.findall(r"Task (\d+) posted a (\w+) at time (\d+)", self.read("events"))
            arrows = picture.arrows()
            self.assertGreaterEqual(len(arrows), 15)
            self.assertEqual(Counter((sender, sent) for sender, _, _, sent, _ in arrows),
                             Counter((int(task), int(time)) for task, kind, time in events if kind == "SEND"))
            self.assertEqual(Counter(arrow[1] for arrow in arrows),
                             Counter(int(task) for task, kind, _ in events if kind == "RECEIVE"))

    def test_arrows_lie_where_the_columns_and_the_axis_say(self):
        picture = self.draw((ROOT / "docs/gallery/butterfly.ncptl").read_text(), "-n8")
        self.assertEqual(picture.arrows(), sorted((task, task ^ 1 << step, 1024 << step, 3 * step + 1, 3 * step + 2)
                                                  for task in range(8) for step in range(3)))
        levels = picture.levels()
        for arrow in picture.marks("message"):
            x0, y0, x1, y1 = numbers(arrow.get("d"))
            self.assertEqual((x0, y0), (picture.columns[arrow.get("data-sender")], levels[int(arrow.get("data-sent"))]))
            # The head reaches the rest of the way.
            self.assertAlmostEqual(x1, picture.columns[arrow.get("data-receiver")], delta=7)
            self.assertAlmostEqual(y1, levels[int(arrow.get("data-arrived"))], delta=7)
        self.assertEqual(picture.words("label"), ["1 KiB", "2 KiB", "4 KiB"])

    def test_times_on_a_machine(self):
        picture = self.draw("task 0 sends a 1000 byte message to task 1 then task 1 computes for 3 microseconds then "
                            "task 1 sends a 2000 byte message to task 0", *MACHINE)
        self.assertEqual(picture.arrows(), [(0, 1, 1000, 0, 2 * MICROSECOND),
                                            (1, 0, 2000, 5 * MICROSECOND, 8 * MICROSECOND)])
        levels, (bar,) = picture.levels(), picture.marks("computing")
        self.assertAlmostEqual(float(bar.get("y")), levels[2], delta=0.2)
        self.assertAlmostEqual(float(bar.get("height")), 1.5 * (levels[2] - levels[0]), delta=0.3)
        self.assertNotIn("not linear", picture.notes)

    def test_a_microsecond_stays_legible_beside_a_second(self):
        picture = self.draw(f"{PING_PONG} then all tasks compute for 1 second then {PING_PONG}", *MACHINE)
        for arrow in picture.marks("message"):
            _, top, _, bottom = numbers(arrow.get("d"))
            self.assertGreater(bottom - top, 15)
        self.assertLess(numbers(picture.root.get("viewBox"))[3], 600)
        self.assertIn("not linear", picture.notes)

    def test_each_end_shows_whether_it_blocks(self):
        picture = self.draw("task 0 sends a message to task 1 then\n"
                            "task 0 asynchronously sends a message to task 1 then\n"
                            "task 0 asynchronously sends a message to unsuspecting task 1 then\n"
                            "task 1 receives a message from task 0 then all tasks await completion")
        self.assertEqual({arrow.get("data-line"): picture.look(arrow) for arrow in picture.marks("message")},
                         {"1": (False, False), "2": (True, True), "3": (True, False)})

    def test_a_message_to_oneself_or_in_no_time_is_curved(self):
        own = self.draw("task 0 asynchronously sends a message to task 0 then task 0 awaits completion")
        instant = self.draw("task 0 sends 3 0 byte messages to task 1", "--machine=ideal")
        paths = [arrow.get("d") for picture in (own, instant) for arrow in picture.marks("message")]
        self.assertEqual(len(set(paths)), 4)
        self.assertTrue(all("C" in path for path in paths), paths)

    def test_sizes_that_differ_read_differently(self):
        picture = self.draw("for each s in {4096, 4097} task 0 sends an s byte message to task 1")
        self.assertEqual(picture.words("label"), ["4 KiB", "4097 B"])

    def test_ticks_without_marks_leave_no_hole(self):
        def height(outputs):
            picture = self.draw(f"{PING_PONG} then for each i in {{1, ..., {outputs}}} task 0 outputs i then "
                                + PING_PONG)
            self.assertEqual(picture.arrows()[1][3], 2 + outputs)
            return picture.root.get("height")
        self.assertEqual(height(1), height(500))


class Marks(DrawTest):
    def test_collectives_in_ticks(self):
        picture = self.draw("task 1 multicasts a 5 byte message to all other tasks then\n"
                            "all tasks reduce 2 doublewords to task 3 then\n"
                            "tasks {0, 1, 3} synchronize", "-n4")
        self.assertEqual(picture.arrows("multicast"), [(1, target, 5, 0, 1) for target in (0, 2, 3)])
        self.assertEqual(picture.tips("reduction"), [f"reduction of 16 B on {place}, line 2" for place in (
            "0, tick 2", "1, tick 1", "2, tick 2", "3, ticks 2–3", "3, ticks 2–3")])
        thick = [bar for bar in picture.marks("barrier") if len(bar)]
        self.assertEqual([picture.visits(bar) for bar in thick], [[0, 1], [3]])
        self.assertEqual({numbers(bar.get("d"))[1] for bar in thick}, {picture.levels()[5]})

    def test_a_machine_shows_the_steps_of_a_collective(self):
        picture = self.draw("task 0 multicasts a 1000 byte message to all other tasks", "-n4", *MACHINE,
                            "--collective=broadcast=binomial-far")
        self.assertEqual([arrow[:3] for arrow in picture.arrows("step")], [(0, 1, 1000), (0, 2, 1000), (2, 3, 1000)])
        self.assertEqual(len(picture.marks("multicast")), 4)

    def test_bars_and_a_legend_of_only_what_occurs(self):
        picture = self.draw("task 0 computes for 5 microseconds then\ntask 0 sleeps for 2 seconds then\n"
                            "task 0 sends a message to task 1")
        self.assertEqual([picture.tips(role) for role in ("computing", "sleeping", "waiting")], [
            ["computes for 5 µs, line 1"], ["sleeps for 2 s, line 2"], ["waits, ticks 0–3, line 3"]])
        self.assertEqual(picture.words("legend"), ["blocking message", "computing", "sleeping", "waiting"])

    def test_a_deadlock_is_drawn_up_to_its_standstill(self):
        picture = self.draw("task 0 sends a message to task 1 then for 7 repetitions {\n"
                            "task 1 computes for 1 microsecond then\n"
                            "tasks t such that t < 3 send a message to task (t+1) mod 3 } then\n"
                            "task 0 sends a message to task 3", "-n5", status=1)
        self.assertIn("deadlock", self.result.stderr)
        self.assertIn("Deadlock", picture.notes)
        self.assertEqual(picture.arrows(), [(0, 1, 0, 0, 1)])
        self.assertEqual([tip[0] for tip in sorted(picture.tips("stuck"))], list("0123"))
        ends = [(picture.visits(arc)[0], picture.visits(arc)[-1]) for arc in picture.marks("cycle")]
        self.assertEqual(sorted(ends), [(0, 2), (1, 0), (2, 1)])
        self.assertEqual(picture.words("loop"), ["× 7"])

    def test_a_message_that_nobody_receives(self):
        picture = self.draw("task 0 sends a message to unsuspecting task 1", status=1)
        self.assertEqual(picture.words("legend"), ["never received"])

    def test_the_critical_path_follows_the_slower_branch(self):
        for slow in (1, 2):
            source = (f"task 0 sends a message to task {slow} then task 0 sends a message to task {3 - slow} then "
                      f"for each i in {{1, ..., 5}} task {slow} computes for i microseconds then "
                      "tasks {1, 2} send a message to task 3 then tasks {3, 4} synchronize then "
                      "task 4 computes for 9 microseconds")
            for platform in ((), MACHINE):
                picture = self.draw(source, "-n5", "--critical-path", *platform)
                self.assertEqual(picture.visits(*picture.marks("critical-path")), [0, slow, 3, 4])

    def test_the_critical_path_goes_back_to_a_late_receive(self):
        source = ("task 1 computes for 50 microseconds then task 0 sends a 1000 byte message to task 1 then "
                  "task 1 sends a 0 byte message to task 2")
        for limit, tasks in (("inf", [1, 2]), ("10", [1, 0, 1, 2])):
            picture = self.draw(source, "-n3", "--critical-path", *MACHINE, f"--set=eager_limit={limit}")
            self.assertEqual(picture.visits(*picture.marks("critical-path")), tasks)


class Loops(DrawTest):
    def test_folding(self):
        source = f"for 1000000000 repetitions plus 10 warmup repetitions {{ {PING_PONG} }}"
        picture = self.draw(source)
        self.assertEqual(picture.words("loop"), ["warm-up × 10", "× 1,000,000,000"])
        self.assertEqual(len(picture.arrows()), 4)
        self.assertIn(FOLDED, picture.notes)
        picture = self.draw(source, "--unfold=12")
        self.assertEqual(picture.words("loop"), ["warm-up × 10", "all drawn", "× 1,000,000,000", "12 drawn"])
        self.assertEqual(len(picture.arrows()), 44)

    def test_a_whole_run_does_not_say_that_it_is_folded(self):
        for unfold in ("all", "3"):
            picture = self.draw(f"for 3 repetitions {{ {PING_PONG} }}", "--unfold", unfold)
            self.assertEqual(len(picture.arrows()), 6)
            self.assertNotIn(FOLDED, picture.notes)

    def test_a_bracket_spans_its_loop(self):
        picture = self.draw(f"{PING_PONG} then for 1 second {{ {PING_PONG} }} then {PING_PONG}")
        self.assertEqual(picture.words("loop"), ["for 1 s"])
        heights = numbers(picture.marks("loop", "path")[0].get("d"))[1::2]
        inside = picture.arrows()[1][3], picture.arrows()[4][4]
        self.assertAlmostEqual(min(heights), picture.levels()[inside[0]], delta=2)
        self.assertAlmostEqual(max(heights), picture.levels()[inside[1]], delta=2)

    def test_a_for_each_is_folded_only_if_its_variable_is_unused(self):
        for size, arrows, label in (("i", 5, []), ("8", 1, ["1 drawn"])):
            picture = self.draw(f"for each i in {{1, ..., 5}} task 0 sends a {size} byte message to task 1")
            self.assertEqual(len(picture.arrows()), arrows)
            self.assertEqual(picture.words("loop"), ["for each", "5 values", *label])
            self.assertEqual(FOLDED in picture.notes, bool(label))

    def test_iterations_that_differ(self):
        picture = self.draw("for 50 repetitions let t be a random task other than 0 while "
                            "task 0 sends a message to task t", "-n4")
        self.assertEqual(picture.words("loop"), ["× 50", "iterations differ"])


class LargeRuns(DrawTest):
    def test_choosing_tasks(self):
        picture = self.draw(SHIFT, "-n10", "--only-tasks=7,2-3,3")
        self.assertEqual(list(picture.columns), ["2", "3", "7", "others"])
        self.assertEqual([arrow[:2] for arrow in picture.arrows()], [(1, 2), (2, 3), (3, 4), (6, 7), (7, 8)])
        self.assertIn("Only part of the run", picture.notes)

    def test_choosing_lines(self):
        self.assertEqual(self.draw(PING_PONG, "--lines=2").arrows(), [(1, 0, 1024, 1, 2)])
        self.assertIn("Nothing happens", self.draw(PING_PONG, "--lines=3-9").notes)

    def test_a_window_of_a_run_that_is_too_long_to_draw(self):
        source = f"for 20000 repetitions {{ {PING_PONG} }}"
        self.assertIn("A summary of 80,000 events", self.draw(source, "--unfold=all").notes)
        picture = self.draw(source, "--unfold=all", "--from=30001", "--to=30003")
        self.assertEqual(picture.arrows(), [(0, 1, 8, 30002, 30003), (1, 0, 1024, 30001, 30002)])
        timed = self.draw("for 9 repetitions { task 0 sends a 0 byte message to task 1 then task 1 sends a 0 byte "
                          "message to task 0 }", *MACHINE, "--unfold=all", "--from=3500ns", "--to=5")
        self.assertEqual(sorted(arrow[3] for arrow in timed.arrows()), [3 * MICROSECOND, 4 * MICROSECOND])

    def test_a_mark_outside_the_window_is_not_moved_into_it(self):
        source = "task 1 computes for 9 microseconds then all tasks synchronize"
        for end, bars in (("--to=5", 0), ("--to=20", 2)):
            self.assertEqual(len(self.draw(source, *MACHINE, end).marks("barrier")), bars)

    def test_the_summary_begins_past_the_limit_and_shades_who_is_busy(self):
        source = "for 300 repetitions { task 2 sends a message to task 3 then task 3 sends a message to task 2 }"
        self.assertEqual(len(self.draw(source, "-n4", "--unfold=all", "--max-events=1200").arrows()), 600)
        picture = self.draw(source, "-n4", "--unfold=all", "--max-events=1199")
        self.assert_mentions(picture.notes, "A summary of 1200 events", "at most 1199", "in 8 ticks")
        self.assertEqual(picture.arrows(), [])
        self.assertEqual(picture.words("legend")[-1], "7–8")
        cells = picture.marks("density")
        self.assertGreaterEqual(len(cells), 75)
        self.assertGreater(min(float(cell.get("x")) for cell in cells), picture.columns["1"])

    def test_idle_tasks_of_a_large_run_are_left_out(self):
        picture = self.draw("task 5 sends a message to task 99999", "-n100000")
        self.assertEqual(list(picture.columns), ["5", "99999"])
        self.assertIn("left out", picture.notes)


class Command(DrawTest):
    def test_it_computes_no_outputs_or_logs(self):
        picture = self.draw('task 0 outputs "hello" then task 0 logs 1 as "One"')
        self.assertEqual((self.result.stdout, self.files()), ("", ["p.ncptl", "p.svg"]))
        self.assertIn("No task communicates", picture.notes)

    def test_a_name_stays_text(self):
        name = "<b>&amp;\"'%\\]]>.ncptl"
        self.assertEqual(self.draw(PING_PONG, name=name).words("caption")[0], name)
        self.assertEqual(self.draw(PING_PONG, name="a\x01\udcff").words("caption")[0], "a \ufffd")

    def test_wrong_options(self):
        self.write("p.ncptl", PING_PONG)
        for words in ("--unfold=0", "--unfold=some", "--only-tasks=2", "--only-tasks=1-0", "--only-tasks=0,",
                      "--lines=0", "--lines=a", "--from=1us", "--from=-1", "--to=1.5", "--from=3 --to=2",
                      "--to=1h --machine=ideal", "--max-events=0", "--critical-path --lines=1"):
            result = self.parlance("draw", "p.ncptl", "-o", "p.svg", *words.split(), status=2)
            self.assertIn(re.match(r"[a-z-]+", words)[0], result.stderr)
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_a_failure_leaves_files_as_they_were(self):
        self.write("old.svg", "old")
        for source in ("task 0 sends", 'assert that "no" with 0 = 1'):
            self.parlance("draw", self.write("p.ncptl", source), "-o", "old.svg", status=1)
        self.assertEqual(self.read("old.svg"), "old")
        self.parlance("draw", self.write("program.svg", PING_PONG), "-o", "program.svg", status=1)
        self.assertEqual(self.read("program.svg"), PING_PONG)

    def test_every_example_is_drawn_in_full(self):
        for example in (ROOT / "examples").glob("*.ncptl"):
            for platform in ((), ("--model=wormhole",)):
                with self.subTest(example=example.stem, platform=platform):
                    self.assertNotIn("A summary", self.draw(example.read_text(), "-n8", *platform).notes)

    def test_the_gallery_is_up_to_date(self):
        self.call(sys.executable, ROOT / "scripts/draw-gallery", "--check", "--build", BUILD)


if __name__ == "__main__":
    unittest.main()

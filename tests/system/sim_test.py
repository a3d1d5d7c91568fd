"""`parlance sim` on a machine: its options, logs, explanations, heat maps and sweeps.

On the `ideal` machine a message of 1000 bytes holds a link for 1 microsecond, and nothing else costs anything.
"""

import shlex
import unittest
from xml.etree import ElementTree

from harness import SystemTest, values

ONE_MESSAGE = "Task 0 sends a 1000 byte message to task num_tasks-1."

# On a line of 4, both cross the link from 1 to 2.
CROSSING = """Task 0 asynchronously sends a 4000 byte message to task 2 then
task 1 asynchronously sends a 1000 byte message to task 3 then
all tasks await completion then
task 3 computes for 10 microseconds."""

AMDAHL = """work is "Work" and comes from "--work" or "-w" with default 80.
Task 0 outputs "chatter" then all tasks compute for 20 + work/num_tasks microseconds."""

SVG = "{http://www.w3.org/2000/svg}"


class SimTest(SystemTest):
    def sim(self, source, options="", **how):
        return self.parlance("sim", self.write("p.ncptl", source), *shlex.split(options), **how)

    def predict(self, source, options="", schema="simulation", **how):
        return self.document(self.sim(source, "--json " + options, **how), schema)

    def ideal(self, source, options="", **how):
        return self.predict(source, "--machine ideal " + options, **how)

    def assert_refused(self, options, *parts, source=ONE_MESSAGE, status=2):
        with self.subTest(options):
            result = self.sim(source, options, status=status)
            self.assert_mentions(result.stderr, *parts)
            self.assertEqual(result.stdout, "")


class Predictions(SimTest):
    def test_the_defaults_are_two_tasks_and_wormhole_with_the_figures_of_bgq(self):
        document = self.predict(ONE_MESSAGE, "--per-task")
        self.assertEqual([document[key] for key in ("machine", "model", "tasks", "messages", "bytes")],
                         ["bgq", "wormhole", 2, 1, 1000])
        # 0.8 to send and 0.555556 at 1.8 GB/s; then 0.6 + 0.04 on the way and 0.8 to receive.
        self.assertEqual(document["finish_us"], [1.355556, 2.795556])
        self.assertEqual((document["time_us"], document["mean_finish_us"]), (2.795556, 2.075556))

    def test_the_summary_says_what_is_assumed_and_left_out(self):
        text = " ".join(self.sim(ONE_MESSAGE, "--set latency=0.6us").stdout.split())
        self.assert_mentions(text, "Machine: bgq", "Model: wormhole", "Last finish: 2.795556 us", "send_overhead",
                             "no adaptive routing, finite buffers, memory contention, noise or collective hardware")
        assumed = self.predict(ONE_MESSAGE, "--set latency=0.6us")["assumed"]
        self.assertIn("send_overhead", assumed)
        self.assertFalse({"latency", "bandwidth"} & set(assumed))

    def test_the_tasks_fill_the_shape_or_the_shape_fits_the_tasks(self):
        for options, tasks in [("--topology mesh:3x2", 6), ("--topology mesh:3x2 -n 4", 4),
                               ("--topology ring:3 --set tasks_per_node=4", 12),
                               ("--topology ring:5 --model logical", 5)]:
            self.assertEqual(self.predict(ONE_MESSAGE, options)["tasks"], tasks)
        self.assertEqual(self.predict(ONE_MESSAGE, "-n 27")["topology"], "torus:3x3x3")

    def test_each_model_has_its_own_answer(self):
        # Task 3's message takes 1 alone, waits for the other's 4, or gets half of the link.
        for model, finish in [("loggp", 11), ("wormhole", 15), ("maxmin", 12)]:
            document = self.ideal(CROSSING, f"--topology line:4 --model {model}")
            self.assertEqual((document["model"], document["time_us"]), (model, finish))

    def test_lockstep_says_that_it_replaces_the_model(self):
        options = "--machine maspar-xnet --topology xnet:4x4 --model maxmin"
        document = self.predict(ONE_MESSAGE, options)
        self.assertEqual((document["model"], document["replaced_model"]), ("lockstep", "maxmin"))
        self.assertIn("replaces maxmin", self.sim(ONE_MESSAGE, options).stdout)
        self.assertEqual(self.predict(ONE_MESSAGE, options + " --set lockstep=false")["model"], "maxmin")

    def test_a_collective_expands_as_chosen(self):
        source = "Task 0 multicasts a 4000 byte message to all other tasks."
        document = self.ideal(source, "--topology line:4 --collective broadcast=chain:4")
        self.assertEqual([document[key] for key in ("messages", "bytes", "time_us", "collectives")],
                         [12, 12000, 6, {"broadcast": "chain:4"}])

    def test_long_times_keep_every_digit_that_they_can(self):
        source = "Task 0 computes for 100 days then task 0 sends a 1 byte message to task 1."
        self.assertIn("Last finish: 8640000000000.001 us", self.sim(source, "--machine ideal").stdout)
        self.assertEqual(self.ideal(source)["time_us"], 8640000000000.001)

    def test_a_deadlock_gives_no_times_and_no_pictures(self):
        document = self.predict("Task 0 receives a message from task 1.", "--explain --heatmap map.svg", status=1)
        self.assertFalse({"time_us", "explanation", "heatmap"} & set(document))
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_the_lowest_tables_are_shown_whoever_logs_first(self):
        source = 'For each i in {29, ..., 10} task i logs i*i as "x" then task 40 logs random_uniform(0, 1) as "y".'
        for model in ("logical", "wormhole"):
            text = self.sim(source, f"-n 50 --model {model}").stdout
            self.assert_mentions(text, "Processor 10\n", " 100\n", "Processor 17\n", " 289\n", "13 more processors")
            self.assertNotIn("Processor 18", text)


class Logs(SimTest):
    SOURCE = """Task 0 resets its counters then task 0 multicasts a 40000 byte message to all other tasks then
        all tasks synchronize then task 0 logs elapsed_usecs as "Time"."""

    def test_a_run_can_be_repeated_from_its_log(self):
        first = self.predict(self.SOURCE, "--machine delta --topology mesh:3x2 -n 5 --model maxmin --set gap=3us "
                             "--collective broadcast=chain:3 --per-task --log-dir logs")
        entries = self.entries("logs/p-0.log")
        self.assertIn("predicted", entries["Simulated"])
        self.assertEqual(
            [entries[key] for key in ("Simulated machine", "Simulated topology", "Simulation model", "Simulated gap")],
            ["delta", "mesh:3x2", "maxmin", "3us"])
        self.assertEqual(self.rows("logs/p-0.log"), ['"Time"', '"(all data)"', f"{values(first)['Time'][0]:.10g}"])
        again = self.predict(self.SOURCE, "--per-task " + entries["Simulation options"])
        for key in ("finish_us", "figures", "collectives", "tables"):
            self.assertEqual(again[key], first[key])


class BadInput(SimTest):
    def test_a_machine_that_cannot_be(self):
        self.assert_refused("--topology torus:4xx4", "torus:4xx4")
        self.assert_refused("--set latency=5", "latency", "5", "us")
        self.assert_refused("--set bandwith=1GB/s", "bandwith", "bandwidth")
        self.assert_refused("--set bandwidth=0GB/s", "bandwidth", "0GB/s")
        self.assert_refused("--topology ring:4 -n 5", "ring:4", "5")
        self.assert_refused("--topology hypercube:26 --set tasks_per_node=2", "choose fewer with -n")
        self.assert_refused("--machine bqg", "bqg", "bgq")
        self.assert_refused("--model fluid", "fluid", "maxmin")
        self.assert_refused("--collective broadcast=native", "native", "split")

    def test_a_bad_machine_file(self):
        machine = self.parlance("machines", "delta").stdout
        self.write("m.json", machine.replace('"hop_latency"', '"hop_latensy"'))
        document = self.predict(ONE_MESSAGE, "--machine m.json", status=1)
        self.assert_mentions(document["error"], "m.json", "hop_latensy", "hop_latency")

    def test_time_past_64_bits(self):
        for source in ("Task 0 computes for 107 days.", "For 2 repetitions task 0 computes for 60 days.",
                       "Task 0 sends a 2**62 byte message to task 1."):
            self.assertNotIn("time_us", self.predict(source, status=1))

    def test_no_option_is_ignored(self):
        for option in ("--machine bgq", "--set gap=1us", "--collective barrier=dissemination", "--explain",
                       "--heatmap map.svg"):
            self.assert_refused("--model logical " + option, option.split()[0], "logical time")
        for option in ("--hierarchy", "--mcastsync"):
            self.assert_refused(f"-- {option}=1", option, "--model logical", status=1)
        self.assert_refused("--scaling grown", "--sweep")
        self.assert_refused("--efficiency 0.5", "--sweep")

    def test_a_gap_that_changes_no_time_is_warned_of(self):
        source = "Task 0 asynchronously sends 3 1000 byte messages to task 1 then all tasks await completion."
        for options, is_kept in (("--model wormhole", True), ("--model loggp", True), ("--model maxmin", False),
                                 ("--set ports=0", False), ("--topology xnet:4x4 --set lockstep=true", False)):
            plain, *with_gaps = (self.sim(source, f"--json --machine ideal -n 2 {options} --set gap={gap}")
                                 for gap in ("0", "10us", "0:0,1000:10us"))
            self.assertEqual(plain.stderr, "")
            for result in with_gaps:
                with self.subTest(result.args):
                    times = [self.document(run, "simulation")["time_us"] for run in (plain, result)]
                    self.assertEqual(times[0] != times[1], is_kept)
                    self.assertEqual(result.stderr.count("gap is left out"), 0 if is_kept else 1)


class Explanations(SimTest):
    def explain(self, source, options=""):
        return self.ideal(source, "--topology line:4 --explain " + options)["explanation"]

    def test_links_contention_and_the_critical_path(self):
        explanation = self.explain(CROSSING)
        self.assertEqual(explanation["busiest_links"][0], {
            "link": "(1)->(2)", "bytes": 5000, "messages": 2, "busy_share": 5 / 15,
            "lines": [{"line": 1, "bytes": 4000, "messages": 1}, {"line": 2, "bytes": 1000, "messages": 1}]})
        self.assertEqual([link["link"] for link in explanation["busiest_links"]], ["(1)->(2)", "(0)->(1)", "(2)->(3)"])
        self.assertEqual(explanation["contention"], {"loggp_time_us": 11, "lost_us": 4})
        self.assertEqual([list(part.values()) for part in explanation["critical_path"]],
                         [[4, 10, 10, 0, 0, 0], [2, 5, 0, 0, 1, 4]])

    def test_the_text(self):
        text = " ".join(self.sim(CROSSING, "--machine ideal --topology line:4 --explain").stdout.split())
        self.assert_mentions(text, "(1)->(2) 33.3% 5000 2 1 (80.0%), 2 (20.0%)", "contention: 4 us, 26.7% of the run",
                             "4 66.7% 10 10 0 0 0 task 3 computes for 10 microseconds.")

    def test_lines_that_take_turns_on_a_link_keep_their_own_totals(self):
        sends = " then\n".join(f"task 0 sends a {size} byte message to task 1" for size in (100, 300, 200))
        [link] = self.explain(f"For 5 repetitions {{ {sends} }}.", "--set header_bytes=50")["busiest_links"]
        self.assertEqual([tuple(line.values()) for line in link["lines"]], [(2, 1500, 5), (3, 1000, 5), (1, 500, 5)])
        self.assertEqual((link["bytes"], link["busy_share"]), (3000, 1))

    def test_messages_within_a_node_load_no_link(self):
        self.assertEqual(self.explain(CROSSING, "--set tasks_per_node=4")["busiest_links"], [])
        [link] = self.explain(CROSSING, "--set tasks_per_node=2")["busiest_links"]
        self.assertEqual((link["link"], link["bytes"]), ("(0)->(1)", 5000))

    def test_the_second_run_prints_nothing(self):
        self.assertEqual(self.sim('Task 0 outputs "once" then ' + CROSSING, "-n 4 --explain").stdout.count("once\n"), 1)

    def test_contention_is_unknown_where_a_comparison_would_mislead(self):
        timed = "For 100 microseconds { " + CROSSING[:-1] + " }."
        for source, options, reason in [(timed, "", "timed loop"), (CROSSING, "--model loggp", "wormhole")]:
            contention = self.explain(source, options)["contention"]
            self.assertIsNone(contention["lost_us"])
            self.assertIn(reason, contention["note"])
        self.assertEqual(self.explain(timed, "-- --kill-reps=1")["contention"]["lost_us"], 4)

    def test_lockstep_is_compared_without_it(self):
        # In lockstep two steps take 1 each.
        source = "Task 0 sends a 1000 byte message to task 2."
        document = self.ideal(source, "--topology xnet:5x5 --set lockstep=true --explain")
        contention = document["explanation"]["contention"]
        self.assertEqual((contention["loggp_time_us"], contention["lost_us"]), (1, 1))

    def test_a_run_of_no_time(self):
        self.assertEqual(self.explain("Task 0 sends a 0 byte message to task 1.")["busiest_links"][0]["busy_share"], 0)
        self.assert_mentions(self.sim("", "--explain").stdout, "No message crossed a link", "takes no time")


class HeatMaps(SimTest):
    def draw(self, source, options):
        self.assertEqual(self.ideal(source, "--heatmap map.svg " + options)["heatmap"], "map.svg")
        return self.picture()

    def picture(self):
        """The marks by their tips, and all the words."""
        root = ElementTree.parse(self.folder / "map.svg").getroot()
        marks = {mark.find(SVG + "title").text: mark for mark in root.iter(SVG + "polygon")}
        return marks, " ".join(text.text for text in root.iter(SVG + "text"))

    def direction(self, arrow):
        points = [[float(number) for number in point.split(",")] for point in arrow.get("points").split()]
        return tuple((tip > tail) - (tip < tail) for tail, tip in zip(points[0], points[len(points) // 2]))

    def test_each_loaded_link_has_an_arrow_and_the_busier_is_darker(self):
        marks, words = self.draw(CROSSING, "--topology line:4")
        by_lightness = sorted(marks, key=lambda tip: sum(bytes.fromhex(marks[tip].get("fill")[1:])))
        self.assertEqual(by_lightness, ["(1)->(2): 4.88 KiB in 2 messages", "(0)->(1): 3.91 KiB in 1 message",
                                        "(2)->(3): 1000 B in 1 message"])
        self.assert_mentions(words, "line:4", "15 \u00b5s", "4.88 KiB", "33.3%")
        self.assertNotIn("Aggregated", words)

    def test_arrows_point_the_way_that_messages_go_also_round_the_edge(self):
        both_ways = ONE_MESSAGE[:-1] + " then task num_tasks-1 sends a 1000 byte message to task 0."
        for shape, expected in [
                ("torus:4x3", {"(0,0)->(3,0)": (-1, 0), "(3,0)->(3,2)": (0, -1), "(3,2)->(0,2)": (1, 0),
                               "(0,2)->(0,0)": (0, 1)}),
                ("xnet:4x3", {"(0,0)->(3,2)": (-1, -1), "(3,2)->(0,0)": (1, 1)})]:
            marks, _ = self.draw(both_ways, "--topology " + shape)
            self.assertEqual({tip.split(":")[0]: self.direction(mark) for tip, mark in marks.items()}, expected)

    def test_slices_and_the_links_between_them(self):
        marks, words = self.draw(ONE_MESSAGE, "--topology mesh:2x1x2x2x2")
        self.assertEqual(len(marks), 4)
        self.assertIn("(1,0,1,1,0)->(1,0,1,1,1): 1000 B in 1 message", marks)
        self.assert_mentions(words, "(x, 0, y, 1, 0)", "along dimension 3", "along dimension 4")

    def test_a_large_grid_shows_the_busiest_link_of_each_block(self):
        source = "Task 0 sends a 1000 byte message to task 2 then task 1 sends a 24 byte message to task 2."
        marks, words = self.draw(source, "--topology mesh:256x256")
        self.assertEqual(list(marks), ["(1,0)->(2,0): 1 KiB in 2 messages"])
        self.assertIn("block of 4x4 nodes", words)

    def test_an_idle_part_is_left_out(self):
        self.assertIn("first 8x2x1 nodes", self.draw(ONE_MESSAGE, "--topology mesh:8x100x100 -n 10")[1])
        self.assertIn("No message crossed a link", self.draw("", "-n 1")[1])

    def test_a_name_stays_text(self):
        self.parlance("sim", self.write("<b>&'\x01.ncptl", ONE_MESSAGE), "--heatmap=map.svg")
        self.assertIn("<b>&' .ncptl", self.picture()[1])

    def test_what_cannot_be_drawn_is_refused_before_the_run(self):
        source = 'Task 0 outputs "ran".'
        self.assert_refused("--topology crossbar:4 --heatmap map.svg", "crossbar:4", "grid", source=source)
        self.assert_refused("--heatmap map.png", "map.png", ".svg", source=source)
        self.assert_refused("--heatmap absent/map.svg", "absent", source=source, status=1)
        self.assertEqual(self.files(), ["p.ncptl"])


class Sweeps(SimTest):
    FIGURES = ("tasks", "time_us", "speedup", "efficiency", "overhead_us", "serial_fraction")

    def sweep(self, source, options, **how):
        return self.ideal(source, options, schema="sweep", **how)

    def figures(self, source, options):
        return [[point[key] for key in self.FIGURES] for point in self.sweep(source, options)["points"]]

    def test_a_fixed_problem_shows_its_serial_fraction(self):
        self.assertEqual(self.figures(AMDAHL, "--sweep tasks=4,1,16"),
                         [[1, 100, 1, 1, 0, None], [4, 40, 2.5, 0.625, 60, 0.2], [16, 25, 4, 0.25, 300, 0.2]])

    def test_a_base_above_one_task_is_assumed_to_be_efficient(self):
        self.assertEqual(self.figures(AMDAHL, "--sweep tasks=2,4"),
                         [[2, 60, 2, 1, 0, None], [4, 40, 3, 0.75, 40, 1 / 9]])
        text = " ".join(self.sim(AMDAHL, "--sweep tasks=2,4").stdout.split())
        self.assert_mentions(text, "4 40 3.000 0.750 40.000 0.11111", "The base is 2 tasks")
        self.assertNotIn("chatter", text)

    def test_a_grown_problem(self):
        source = "All tasks compute for 75 + 5*num_tasks microseconds."
        self.assertEqual(self.figures(source, "--sweep tasks=1,5 --scaling grown")[1], [5, 100, 4, 0.8, 100, 0.25])

    def test_an_option_alone_gives_ratios(self):
        points = self.sweep(AMDAHL, "-n 4 --sweep work=80,1K,0")["points"]
        self.assertEqual([(point["value"], point["time_us"], point["ratio"], point["speedup"]) for point in points],
                         [(80, 40, 1, None), (1024, 276, 6.9, None), (0, 20, 0.5, None)])

    def test_the_size_that_keeps_an_efficiency(self):
        # (20 + w)/(20p + w) is 0.8 at w = 80p - 100.
        options = "--sweep tasks=1,2,4,8 --sweep work=400,40,80,160 --efficiency 0.8"
        sizes = self.sweep(AMDAHL, options)["isoefficiency"]["sizes"]
        self.assertEqual([size["value"] for size in sizes], [40, 80, 400, None])
        self.assertEqual([size["interpolated_value"] and round(size["interpolated_value"], 9) for size in sizes],
                         [None, 60, 220, None])
        self.assertIn("Least swept Interpolated 1 40 - 2 80 60.0 4 400 220.0 8 none -",
                      " ".join(self.sim(AMDAHL, options).stdout.split()))

    def test_each_count_gets_its_own_torus_unless_a_shape_is_given(self):
        for options, shapes in [("", ["torus:2x2x2", "torus:3x3x3"]), ("--topology ring:30", ["ring:30"] * 2)]:
            points = self.sweep(ONE_MESSAGE, "--sweep tasks=8,27 " + options)["points"]
            self.assertEqual([point["topology"] for point in points], shapes)

    def test_refused_points_are_skipped_and_listed(self):
        source = 'Assert that "the count is even" with num_tasks is even. All tasks compute for 1 microsecond.'
        document = self.sweep(source, "--sweep tasks=1-4")
        self.assertEqual([(point["tasks"], point["base_tasks"]) for point in document["points"]], [(2, 2), (4, 2)])
        self.assertEqual([point["tasks"] for point in document["skipped"]], [1, 3])
        self.assert_mentions(self.sim(source, "--sweep tasks=1-4").stdout, "Skipped 1 task; 3 tasks", "count is even")
        self.assertIn("every point", self.sweep(source, "--sweep tasks=1,3", status=1)["error"])

    def test_a_time_of_zero_gives_no_ratios(self):
        self.assertEqual(self.figures("Task 1 computes for 1 microsecond.", "--sweep tasks=1,2"),
                         [[1, 0, None, None, 0, None], [2, 1, None, None, 2, None]])

    def test_a_fault_ends_the_sweep_and_names_its_point(self):
        document = self.sweep("Task 2 receives a message from task 0.", "--sweep tasks=2,3,4", status=1)
        self.assertEqual([point["tasks"] for point in document["points"]], [2])
        self.assertIn("at 3 tasks", document["error"])

    def test_a_timed_loop_draws_a_warning(self):
        source = "For 10 microseconds all tasks compute for 1 microsecond."
        self.assertIn("timed loop", self.sim(source, "--sweep tasks=1,2").stderr)

    def test_logical_time_is_swept_in_ticks(self):
        source = "All tasks t send a message to task t+1."
        points = self.predict(source, "--model logical --sweep tasks=2,5", schema="sweep")["points"]
        self.assertEqual([point["time_us"] for point in points],
                         [self.predict(source, f"--model logical -n {tasks}")["time_us"] for tasks in (2, 5)])

    def test_wrong_sweeps(self):
        for options, part in [
                ("tasks", "tasks=2,4,8"), ("tasks=2,,4", "--sweep tasks"), ("tasks=0", "from 1"), ("work=1,x", "'x'"),
                ("wrok=1", "did you mean work"), ("work=1 -- -w 2", "both swept and given"), ("tasks=2 -n 2", "-n"),
                ("tasks=2 --sweep tasks=4", "twice"), ("work=1 --sweep size=2", "one of"),
                ("tasks=2,8 --topology ring:4", "ring:4"), ("work=1 --scaling grown", "--sweep tasks"),
                ("tasks=2 --efficiency 0.5", "both"), ("tasks=2 --sweep work=1 --efficiency 80", "at most 1"),
                ("tasks=2 --explain", "single run"), ("tasks=2 --log-dir logs", "single run")]:
            self.assert_refused("--sweep " + options, part, source=AMDAHL)


if __name__ == "__main__":
    unittest.main()

"""The timed models against figures that were worked out without them: by a prototype of their rules, and by SimGrid."""

import json
import math
import unittest

from harness import ROOT, SystemTest

MODELS = ("loggp", "wormhole", "maxmin")

RING = ("send_overhead=1us receive_overhead=2us gap=3us latency=5us hop_latency=0.1us bandwidth=1GB/s "
        "eager_limit=4096")
# Messages as (sender, receiver), their size, and each busy task's final clock under each of MODELS.
EXCHANGES = [
    ([(0, 3)], 1000, "0:2 3:9.3", "0:2 3:9.3", "0:7.3 3:9.3"),
    ([(0, 3)], 10000, "0:21.6 3:28.9", "0:21.6 3:28.9", "0:26.9 3:28.9"),
    ([(0, 1), (0, 2), (0, 3)], 1000, "0:8 1:9.1 2:12.2 3:15.3", "0:8 1:9.1 2:12.2 3:15.3", "0:9.3 1:9.1 2:10.2 3:11.3"),
    ([(0, 2), (1, 3)], 4000, "0:5 1:5 2:12.2 3:12.2", "0:5 1:9 2:12.2 3:16.2", "0:14.2 1:14.2 2:16.2 3:16.2"),
    ([(1, 0), (7, 0)], 4000, "0:14.1 1:5 7:5", "0:16.1 1:5 7:9", "0:18.1 1:14.1 7:14.1"),
]

# Every PE sends 4 bytes: shifts along x by 1, 8, 16 and 32, then transposes of 128x128 and of 32x32.
MASPAR = {
    ("maspar-xnet", ""): (3.540143, 24.121144, 47.642288, 94.684576, 12043.425728, 753.276608),
    ("maspar-xnet", "lockstep=false"): (3.540143, 24.121144, 47.642288, 94.684576, 188.769152, 47.642288),
    ("maspar-router", ""): (56.366,) * 6,
}

COLLECTIVE_COSTS = "send_overhead=100us bandwidth=100MB/s combine_per_byte=2ns"
COLUMNS = (("mesh:16x8", 128, 1024), ("mesh:16x8", 128, 1048576), ("mesh:6x5", 30, 240000), ("torus:4x4x4", 64, 65536))
STATEMENTS = {
    "broadcast": "Task 0 multicasts a {size} byte message to all other tasks.",
    "reduce": "All tasks reduce {size}/4 integers to task 0.",
    "allreduce": "All tasks reduce {size}/4 integers.",
    "barrier": "All tasks synchronize.",
    "alltoall": "All tasks multicast a {size}/num_tasks byte message to all other tasks.",
}
# For each of COLUMNS the time under wormhole, paired with that under loggp where it differs.
# No statement gives a scan or an allgather, so the unit tests have those.
COLLECTIVES = {
    "broadcast=binomial-near": ((874.08, 771.68), (189343.68, 74100.32), (21800, 12500), (6498.24, 4532.16)),
    "broadcast=binomial-far": (771.68, 74100.32, 12500, 4532.16),
    "broadcast=split": (771.68, 74100.32, 12500, 4532.16),
    "broadcast=split-dims": (771.68, 74100.32, 15000, 4532.16),
    "broadcast=chain:16": (14290.88, 107261.12, 11000, 10994.88),
    "broadcast=pipe-grid:16": (5233.28, 39278.72, 9750, 7611.84),
    "broadcast=scatter-collect": (2920.32, 23707.68, (7380, 6140), 2790.24),
    "reduce=binomial": (786.016, 88780.384, (14320, 12400), 5318.592),
    "reduce=levels": (786.016, 88780.384, (16140, 12400), 5318.592),
    "allreduce=levels": (1557.696, 162880.704, (31140, 27400), 9850.752),
    "allreduce=doubling": ((888.416, 786.016), (201926.592, 88780.384), (24600, 17400), (7284.672, 5318.592)),
    "allreduce=ring": (25422.352, 48288.448, 10904, 14019.264),
    "allreduce=ring-dims": (4422.352, 27288.448, 6904, 3219.264),
    "barrier=dissemination": (700, 700, 500, 600),
    "alltoall=pairwise": ((12728.16, 12710.16), (49835.68, 23103.84), (6740, 5220), (7364.96, 6945.12)),
}
# The mesh, the size, and the times of split and of scatter-collect.
CROSSOVERS = [("mesh:16x8", 43776, 3764.32, 3768.68), ("mesh:16x8", 43904, 3773.28, 3771.22),
              ("mesh:32x16", 65536, 6798.24, 6808.16), ("mesh:32x16", 66048, 6844.32, 6818.38)]

LIKE_SIMGRID = "hop_latency=1us header_bytes=16 ports=0 eager_limit=none handshake=0 tie=simgrid share=rtt"
# In the order of their numbers in the program.
PATTERNS = ("pingpong", "shift", "halo", "incast", "transpose", "bitcomp", "alltoall")
# From SMPI of SimGrid 3.32: torus, pattern, its argument, bytes, iterations, last finish, mean finish.
SIMGRID = [
    ("4x4x4", "pingpong", 1, 0, 1, 2.0320, 0.0635),
    ("4x4x4", "pingpong", 42, 1000, 10, 140.3200, 4.3850),
    ("4x4x4", "pingpong", 21, 1000, 1, 8.0320, 0.2510),
    ("8x8", "pingpong", 7, 1000000, 1, 2002.0320, 62.5635),
    ("8", "shift", 1, 100000, 1, 101.0160, 101.0160),
    ("8", "shift", 3, 100000, 1, 303.0480, 303.0480),
    ("8", "shift", 4, 100000, 1, 404.0640, 404.0640),
    ("4x4x4", "shift", 6, 65536, 4, 541.3535, 540.6348),
    ("4x4x4", "halo", 1, 8192, 10, 92.0800, 92.0800),
    ("4x3x2", "halo", 1, 8192, 10, 174.1600, 174.1600),
    ("8", "incast", 0, 100000, 1, 401.0640, 306.8555),
    ("4x4x4", "incast", 0, 65536, 1, 2098.6640, 1230.8780),
    ("8x8", "transpose", 8, 65536, 1, 264.2080, 180.8829),
    ("4x4x4", "bitcomp", 0, 65536, 1, 68.5520, 68.5520),
    ("8x8", "bitcomp", 0, 65536, 3, 410.6453, 360.1480),
    ("4x4", "alltoall", 0, 16384, 1, 197.8000, 197.8000),
]


def exchange(messages):
    sends = (f"task {sender} asynchronously sends a {size} byte message to task {receiver} then\n"
             for sender, receiver, size in messages)
    return "".join(sends) + "all tasks await completion."


def permutation(senders, receiver, size):
    return f"{senders} asynchronously send a {size} byte message to task {receiver} then all tasks await completion."


def lg(count):
    return (count - 1).bit_length()


class Predictions(SystemTest):
    def predict(self, source, *words, machine="ideal", settings=""):
        """Skips the schema, which other tests see to, and which would take most of the time here."""
        result = self.parlance("sim", "-", "--json", f"--machine={machine}",
                               *(f"--set={setting}" for setting in settings.split()), *words, stdin=source)
        return json.loads(result.stdout)

    def assert_time(self, predicted_us, expected_us):
        self.assertEqual(round(predicted_us * 1e6), round(expected_us * 1e6), "picoseconds")


class Models(Predictions):
    def test_exchanges_on_a_ring_end_at_the_exact_times(self):
        for pairs, size, *cells in EXCHANGES:
            for model, cell in zip(MODELS, cells, strict=True):
                with self.subTest(pairs=pairs, size=size, model=model):
                    clocks = dict(entry.split(":") for entry in cell.split())
                    document = self.predict(exchange((*pair, size) for pair in pairs), "--topology=ring:8",
                                            f"--model={model}", "--per-task", settings=RING)
                    self.assertEqual(document["finish_us"], [float(clocks.get(str(task), 0)) for task in range(8)])

    def test_a_lone_message_pays_for_distance_only_in_latency(self):
        for model in MODELS:
            for hops in (1, 2, 4):
                with self.subTest(model=model, hops=hops):
                    document = self.predict(exchange([(0, hops, 3000)]), "--topology=ring:8", f"--model={model}",
                                            settings=RING)
                    self.assert_time(document["time_us"], 1 + 3 + 5 + hops * 0.1 + 2)

    def test_messages_that_share_a_link_take_turns_from_the_lowest_node(self):
        document = self.predict(permutation("Tasks t such that t < 4", "t+4", 5000), "--topology=line:8", "--per-task")
        self.assertEqual(document["finish_us"], [5, 10, 15, 20] * 2)

    def test_holds_on_links_do_not_chain_around_a_ring(self):
        document = self.predict(permutation("All tasks t", "(t+2) mod 64", 100000), "--topology=ring:64")
        self.assert_time(document["time_us"], 200)

    def test_a_short_message_waits_behind_a_long_one_unless_they_are_fluid(self):
        for model, expected in (("wormhole", 1000.008), ("maxmin", 0.016)):
            with self.subTest(model):
                document = self.predict(exchange([(0, 2, 1000000), (1, 3, 8)]), "--topology=line:4",
                                        f"--model={model}", "--per-task")
                self.assert_time(document["finish_us"][3], expected)


class MasPar(Predictions):
    def shift(self, distance, machine, settings=""):
        source = permutation("All tasks t", f"mesh_neighbor((128*, 128), t, ({distance}, 0))", 4)
        return self.predict(source, machine=machine, settings=settings)["time_us"]

    def transpose(self, side, machine, settings=""):
        source = permutation("All tasks t", f"t/{side} + {side}*(t mod {side})", 4)
        shape = f"--topology={machine.removeprefix('maspar-')}:{side}x{side}"
        return self.predict(source, shape, machine=machine, settings=settings)["time_us"]

    def test_shifts_and_transposes(self):
        for how, expected in MASPAR.items():
            with self.subTest(how):
                shifts = [self.shift(distance, *how) for distance in (1, 8, 16, 32)]
                self.assertEqual((*shifts, self.transpose(128, *how), self.transpose(32, *how)), expected)

    def test_the_xnet_wins_shifts_of_up_to_18(self):
        self.assertLess(self.shift(18, "maspar-xnet"), self.shift(18, "maspar-router"))
        self.assertGreater(self.shift(19, "maspar-xnet"), self.shift(19, "maspar-router"))


class Collectives(Predictions):
    def collective(self, choice, shape, size, model="wormhole", settings=""):
        """A kind without an algorithm takes the default."""
        kind, _, algorithm = choice.partition("=")
        return self.predict(STATEMENTS[kind].format(size=size), f"--topology={shape}", f"--model={model}",
                            *([f"--collective={choice}"] if algorithm else []),
                            settings=f"{COLLECTIVE_COSTS} {settings}")

    def time(self, *arguments, **how):
        return self.collective(*arguments, **how)["time_us"]

    def test_every_algorithm_takes_its_exact_time(self):
        for choice, row in COLLECTIVES.items():
            for (shape, _, size), cell in zip(COLUMNS, row, strict=True):
                for model, expected in zip(("wormhole", "loggp"), cell if isinstance(cell, tuple) else (cell, cell)):
                    with self.subTest(choice=choice, shape=shape, size=size, model=model):
                        self.assert_time(self.time(choice, shape, size, model), expected)

    def test_the_default_broadcast_changes_where_the_two_cross(self):
        for shape, size, split, scatter_collect in CROSSOVERS:
            with self.subTest(shape=shape, size=size):
                self.assert_time(self.time("broadcast=split", shape, size), split)
                self.assert_time(self.time("broadcast=scatter-collect", shape, size), scatter_collect)
                self.assert_time(self.time("broadcast", shape, size), min(split, scatter_collect))

    def test_the_default_broadcast_changes_at_the_formula_s_size(self):
        for shape, tasks, crossover in (("mesh:16x8", 128, 43863), ("mesh:32x16", 512, 65678)):
            with self.subTest(shape):
                self.assertEqual(self.collective("broadcast", shape, crossover - 1)["messages"], tasks - 1)
                self.assertGreater(self.collective("broadcast", shape, crossover + 1)["messages"], tasks - 1)

    def test_reductions_go_by_levels_by_default(self):
        self.assert_time(self.time("reduce", "mesh:6x5", 240000), 16140)
        self.assert_time(self.time("allreduce", "mesh:6x5", 240000), 31140)

    def test_the_naive_tree_takes_its_strict_step_cost_when_fluid(self):
        self.assert_time(self.time("broadcast=binomial-near", "mesh:16x8", 1048576, "maxmin"), 231386.72)

    def test_the_naive_tree_has_no_conflicts_on_a_hypercube(self):
        self.assert_time(self.time("broadcast=binomial-near", "hypercube:6", 100000), 6 * (100 + 1000))

    def test_scatter_collect_meets_its_formula_without_eager_messages(self):
        self.assert_time(self.time("broadcast=scatter-collect", "mesh:6x5", 240000, settings="eager_limit=0"), 6140)
        for sides in ((wide, high) for wide in range(1, 9) for high in range(1, 9)):
            tasks = math.prod(sides)
            with self.subTest(sides):
                time = self.time("broadcast=scatter-collect", "mesh:{}x{}".format(*sides), 8000 * tasks,
                                 settings="eager_limit=0")
                self.assert_time(time, sum(lg(k) + k - 1 for k in sides) * 100 + 2 * 80 * (tasks - 1))

    def from_every_root(self, algorithm, family, sides, model="wormhole"):
        """The times of a broadcast in which each step takes 1,100 us if it has its links to itself."""
        source = ('r is "Root" and comes from "--root" or "-r" with default 0.\n'
                  "Task r multicasts a 100000 byte message to all other tasks.")
        document = self.predict(source, f"--topology={family}:{'x'.join(map(str, sides))}", f"--model={model}",
                                f"--collective=broadcast={algorithm}",
                                f"--sweep=root={','.join(map(str, range(math.prod(sides))))}",
                                settings=COLLECTIVE_COSTS)
        return [point["time_us"] for point in document["points"]]

    def test_splitting_costs_only_its_steps_from_any_root(self):
        flat = [(wide, high) for wide in range(1, 9) for high in range(1, 9)]
        for sides in flat + [(3, 3, 3), (5, 3, 2), (2, 4, 5), (4, 4, 4)]:
            by_dimension = sum(map(lg, sides))
            for algorithm, family, steps in (("split", "mesh", lg(math.prod(sides))),
                                             ("split-dims", "mesh", by_dimension),
                                             ("split-dims", "torus", by_dimension)):
                with self.subTest(algorithm=algorithm, family=family, sides=sides):
                    self.assertEqual(max(self.from_every_root(algorithm, family, sides)), 1100 * steps)

    def test_trees_that_suit_a_mesh_can_conflict_on_a_torus(self):
        for algorithm, sides in (("binomial-far", (5, 2)), ("split", (3, 4))):
            with self.subTest(algorithm):
                for family, check in (("mesh", self.assertEqual), ("torus", self.assertNotEqual)):
                    check(*(self.from_every_root(algorithm, family, sides, model) for model in ("wormhole", "loggp")))

    def test_a_reduction_on_a_torus_pays_for_each_side_s_hops_once(self):
        time = self.time("reduce=levels", "torus:16x8", 1000, settings="hop_latency=3us")
        self.assert_time(time, 7 * (100 + 10 + 2) + 3 * (15 + 7))

    def test_the_cheap_level_must_come_first(self):
        nodes = "tasks_per_node=8 local_latency=0us local_bandwidth=1GB/s"
        cheap_first = self.collective("allreduce=levels", "mesh:4x4", 100000, settings=nodes)
        self.assert_time(cheap_first["time_us"], 11400)
        # Each of the 16 nodes has 7 messages up and 7 down within it.
        self.assertEqual(cheap_first["messages"], 30 + 16 * 14)

        # The opposite order has no name, so it is written out: (distance, the tasks that are still in it).
        steps = [(apart, f"(t/8) mod {apart // 4} = {apart // 8}") for apart in (8, 16, 32, 64)]
        steps += [(apart, f"t < 8 /\\ t mod {2 * apart} = {apart}") for apart in (1, 2, 4)]
        up = [f"tasks t such that {senders} send a 100000 byte message to task t-{apart} then\n"
              f"tasks u such that {senders.replace('t', f'(u+{apart})')} compute for 200 microseconds"
              for apart, senders in steps]
        down = [f"tasks u such that {senders.replace('t', f'(u+{apart})')} "
                f"send a 100000 byte message to task u+{apart}" for apart, senders in reversed(steps)]
        cheap_last = self.predict(" then\n".join(up + down), "--topology=mesh:4x4",
                                  settings=f"{COLLECTIVE_COSTS} {nodes}")
        self.assert_time(cheap_last["time_us"], 66200)
        self.assertEqual(cheap_last["messages"], 240 + 14)


class SimGrid(Predictions):
    def pattern(self, model, torus, pattern, argument, size, steps):
        sides = (f"--side{axis}={side}" for axis, side in enumerate(torus.split("x")))
        return self.predict((ROOT / "bench/programs/torus_patterns.ncptl").read_text(), f"--topology=torus:{torus}",
                            f"--model={model}", "--", f"--pattern={PATTERNS.index(pattern)}", f"--argument={argument}",
                            f"--bytes={size}", f"--steps={steps}", *sides, settings=LIKE_SIMGRID)

    def test_maxmin_gives_the_same_times(self):
        for *case, last, mean in SIMGRID:
            with self.subTest(case):
                document = self.pattern("maxmin", *case)
                self.assertAlmostEqual(document["time_us"], last, delta=0.001 + 1e-6 * last)
                self.assertAlmostEqual(document["mean_finish_us"], mean, delta=0.001 + 1e-6 * mean)

    def test_wormhole_finishes_within_five_percent(self):
        for *case, last, _ in SIMGRID:
            with self.subTest(case):
                self.assertAlmostEqual(self.pattern("wormhole", *case)["time_us"], last, delta=0.05 * last)

    def test_loggp_is_29_times_too_fast_on_an_incast(self):
        self.assertEqual(round(2098.664 / self.pattern("loggp", "4x4x4", "incast", 0, 65536, 1)["time_us"]), 29)


if __name__ == "__main__":
    unittest.main()

"""The programs that a new user meets first run on both backends: the examples, the README's and the tutorial's."""

import math
import re
import unittest

from harness import ROOT, OnMpi, OnSockets

# Three tasks may share a core, where each message can take a time slice.
SMALL = {
    "alignment": "--bytes=64 --trips=3",
    "allreduce": "--reps=3 --longest=16",
    "alltoall": "--reps=3 --largest=16",
    "bandwidth": "--windows=2 --window=4 --largest=4",
    "barrier": "--reps=3",
    "bidirectional": "--windows=2 --window=4 --largest=16",
    "block_cyclic": "--factor=2 --bytes=64",
    "broadcast": "--reps=3 --largest=16",
    "grid_shift": "--bytes=8",
    "grid_transpose": "--order=2",
    "halo2d": "--side=8 --work=10 --steps=3",
    "hot_spot": "--bytes=64 --reps=3",
    "integrity": "--bytes=1003 --duration=10",
    "latency": "--trips=3 --warmups=1 --largest=4",
    "mesh_broadcast": "--bytes=64",
    "message_rate": "--windows=3 --window=4",
    "odd_even_sort": "--keys=300",
    "reduction_order": "--per-node=2 --length=4 --across-first=1",
    "ring": "--bytes=64 --reps=3 --shuffles=1",
    "torus_reduce": "--length=4",
    "all_pairs": "--bytes=64 --reps=1 --percent=0",
    "bisection": "--cuts=1 --reps=2 --bytes=64",
    "congestion": "--rounds=1 --steps=3 --burst=2 --bytes=64",
    "incast": "--bytes=64 --rounds=3",
    "noise": "--samples=5",
    "random_ring": "--rings=2 --reps=2 --bytes=64 --window=2",
    "soak": "--phases=2 --duration=5 --bytes=1003",
    "data_parallel": "--parameters=64 --buckets=2 --work=10 --steps=2",
    "fft_transpose": "--side=4 --steps=2",
    "halo3d": "--side=4 --work=10 --steps=2",
    "pipeline_parallel": "--bytes=64 --batches=2 --work=10 --steps=2",
    "traffic_matrix": "--steps=2",
    "wavefront": "--bytes=64 --blocks=2 --work=5 --steps=1",
}
SMALL |= {path.stem: "--iterations=3 --warmups=1 --largest=8" for path in (ROOT / "examples/osu").iterdir()}
SMALL |= {path.stem: "--iterations=3 --largest=2" for path in (ROOT / "examples/imb").iterdir()}
SMALL["osu_barrier"] = "--iterations=3 --warmups=1"

# Three tasks make neither a square grid, nor nodes of two, nor two groups.
NEED_FOUR_TASKS = {"block_cyclic", "congestion", "grid_shift", "grid_transpose", "reduction_order"}

# Columns that are not measurements, and start at 0.
MAY_BE_ZERO = {"Bytes", "Offset (bytes)", "Order", "Cut", "Loaded", "Overlapped", "Receiver", "Throughput (MB/s)"}


class FirstPrograms:
    def assert_measurements(self, document):
        self.assertTrue(document["tables"])
        for column in (column for table in document["tables"] for column in table["columns"]):
            heading, cells = column["heading"], column["values"]
            self.assertTrue(cells, heading)
            for cell in cells:
                self.assertTrue(isinstance(cell, (int, float)) and math.isfinite(cell), f"{heading}: {cell}")
                if heading == "Bit errors":
                    self.assertEqual(cell, 0)
                else:
                    (self.assertGreaterEqual if heading in MAY_BE_ZERO else self.assertGreater)(cell, 0, heading)

    def test_every_example_measures_something(self):
        names = [line.split()[0] for line in self.parlance("examples").stdout.splitlines()]
        self.assertCountEqual(names, SMALL)
        for name in names:
            with self.subTest(name):
                tasks = 4 if name in NEED_FOUR_TASKS else 3
                result = self.parlance("run", name, f"-n{tasks}", "--json", "--", *SMALL[name].split())
                self.assert_measurements(self.document(result))

    def test_the_programs_in_the_readme_and_the_tutorial_run(self):
        for page in ("README.md", "docs/tutorial.md"):
            sources = re.findall(r"^```ncptl\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
            self.assertTrue(sources, page)
            for source in sources:
                with self.subTest(page=page, source=source):
                    document = self.document(self.run_source(source, "-n2", "--json"))
                    if re.search(r"\blogs?\b", source):
                        self.assert_measurements(document)
                    if " outputs " in source:
                        self.assertTrue(document["outputs"])


class FirstProgramsOnMpi(FirstPrograms, OnMpi):
    pass


class FirstProgramsOnSockets(FirstPrograms, OnSockets):
    pass


if __name__ == "__main__":
    unittest.main()

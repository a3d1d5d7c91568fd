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
    "broadcast": "--reps=3 --largest=16",
    "halo2d": "--side=8 --work=10 --steps=3",
    "hot_spot": "--bytes=64 --reps=3",
    "integrity": "--bytes=1003 --duration=10",
    "latency": "--trips=3 --warmups=1 --largest=4",
    "message_rate": "--windows=3 --window=4",
    "ring": "--bytes=64 --reps=3 --shuffles=1",
}

# Columns that are not measurements, and start at 0.
MAY_BE_ZERO = {"Bytes", "Offset (bytes)", "Order"}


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
                result = self.parlance("run", name, "-n3", "--json", "--", *SMALL[name].split())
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

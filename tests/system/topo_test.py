"""`parlance topo`, `parlance machines` and machine files."""

import json
import unittest
from fractions import Fraction

from harness import ROOT, SystemTest

KEYS = ("nodes", "links", "diameter", "bisection_width", "arc_connectivity", "mean_distance_exact")

# Found by breadth-first search and by trying every cut.
SEARCHED = {
    "line:7": (7, 6, 6, 1, 1, "8/3"),
    "ring:2": (2, 1, 1, 1, 1, "1"),
    "ring:7": (7, 7, 3, 2, 2, "2"),
    "mesh:4x4": (16, 24, 6, 4, 2, "8/3"),
    "mesh:5x3": (15, 22, 6, 4, 2, "8/3"),
    "torus:4x4": (16, 32, 4, 8, 4, "32/15"),
    "hypercube:4": (16, 32, 4, 8, 4, "32/15"),
    "torus:5x4": (20, 40, 4, 10, 4, "44/19"),
    "torus:5x5": (25, 50, 4, 12, 4, "5/2"),
    "torus:4x1x2": (8, 12, 3, 4, 3, "12/7"),
    "torus:3x3x3": (27, 81, 3, 26, 6, "27/13"),
    "grid:6wx4": (24, 42, 6, 6, 3, "66/23"),
    "grid:4x3wx2w": (24, 54, 5, 6, 4, "58/23"),
    "xnet:5x5": (25, 100, 2, 32, 8, "5/3"),
    "xnet:6x4": (24, 96, 3, 24, 8, "42/23"),
    "crossbar:7": (7, 7, 2, 3, 1, "2"),
    "fattree:4,4/1,2": (16, 24, 4, 4, 1, "18/5"),
    "fattree:2,2,2/1,2,2": (8, 24, 6, 4, 1, "34/7"),
    "dragonfly:1,3,1,4": (12, 30, 5, 4, 1, "45/11"),
    "dragonfly:2,2,2,4": (16, 26, 5, 4, 1, "18/5"),
}

MOST = 2**30
LARGEST = {
    f"line:{MOST}": (MOST, MOST - 1, MOST - 1, 1, 1, str(Fraction(MOST + 1, 3))),
    f"ring:{MOST}": (MOST, MOST, MOST // 2, 2, 2, str(Fraction(MOST**2, 4 * (MOST - 1)))),
    "hypercube:30": (MOST, 15 * MOST, 30, MOST // 2, 30, str(Fraction(15 * MOST, MOST - 1))),
    "torus:" + "x".join("3" * 18): (3**18, 18 * 3**18, 18, 3**18 - 1, 36, str(Fraction(12 * 3**18, 3**18 - 1))),
    "xnet:32767x32767": (32767**2, 4 * 32767**2, 16383, 6 * 32767 + 2, 8, "32767/3"),
    f"crossbar:{MOST}": (MOST, MOST, 2, MOST // 2, 1, "2"),
}

PRESET_KEYS = ("shape", "bandwidth", "hop_latency", "send_overhead", "latency", "ports")

# A star marks an assumed figure.
PRESETS = {
    "maspar-xnet": "xnet:128x128 1.4MB/s 83ns 0ps* 600ns* 1*",
    "maspar-router": "router:128x128 1.25MB/s 83ns* 0ps* 5us* 1*",
    "delta": "mesh:32x16 25MB/s 100ns* 37us* 0ps* 1",
    "paragon": "mesh:32x16* 170MB/s 40ns* 35us* 0ps* 1*",
    "bgq": "torus:8x12x16x16x2 1.8GB/s 40ns 800ns* 600ns* 10*",
    "fugaku": "torus:24x23x24x2x3x2* 6.33GB/s 100ns* 200ns* 620ns* 6*",
    "infiniband": "fattree:18,18,36/1,18,18* 12.5GB/s 100ns* 250ns* 400ns* 1*",
    "slingshot": "dragonfly:16,32,17,545 25GB/s 250ns* 300ns* 800ns* 1*",
    "ideal": "None 1GB/s 0ps 0ps 0ps 1",
}


class Topo(SystemTest):
    def metrics(self, shape):
        return self.document(self.parlance("topo", shape, "--json"), "topology")

    def check(self, table):
        for shape, expected in table.items():
            with self.subTest(shape):
                found = self.metrics(shape)
                self.assertEqual(tuple(found[key] for key in KEYS), expected)
                self.assertAlmostEqual(found["mean_distance"], Fraction(expected[-1]), delta=1e-6)
                self.assertEqual(found["bisection_is_estimate"], shape.startswith("dragonfly"))

    def test_metrics_are_those_of_exhaustive_search(self):
        self.check(SEARCHED)

    def test_the_largest_shapes_are_exact(self):
        self.check(LARGEST)

    def test_one_node_has_no_metrics(self):
        shapes = ("torus:1x1", "hypercube:0", "crossbar:1", "router:1x1", "fattree:1,1/1,2")
        self.check(dict.fromkeys(shapes, (1, 0, 0, 0, 0, "0")))

    def test_a_routers_links_are_its_clusters_lines(self):
        self.check({"router:128x128": (16384, 1024, 2, 512, 1, "2"), "router:6x6": (36, 4, 2, 2, 1, "2")})

    def test_a_dragonfly_has_routed_distances_too(self):
        self.assertEqual(self.metrics("dragonfly:2,2,2,4")["routed_mean_distance_exact"], "56/15")
        self.assertEqual(self.parlance("topo", "dragonfly:2,2,2,4").stdout, """\
dragonfly:2,2,2,4
  Nodes:            16
  Links:            26
  Diameter:         5
  Bisection width:  4 (an estimate)
  Arc connectivity: 1
  Mean distance:    3.6 (18/5) by shortest paths, 3.733333333 (56/15) as routed
""")

    def test_case_does_not_matter(self):
        self.assertEqual(self.metrics("Torus:4X4"), self.metrics("torus:4x4"))

    def test_a_malformed_shape_is_a_wrong_command_line(self):
        for shape, *parts in (
                ("tours:4x4", "did you mean 'torus'?"),
                ("4x4", "the kinds are torus, mesh"),
                ("torus", "needs a colon", "torus:8x8x4"),
                ("torus:4x", "lacks a number"),
                ("torus:4x0", "'0' where a whole number from 1"),
                ("mesh:4,4", "'4,4'", "mesh:16x8"),
                ("ring:99999999999999999999", "from 1 to 1073741824"),
                ("torus:65536x65536x65536x65536", "more than 1073741824 nodes"),
                ("hypercube:64", "from 0 to 30"),
                ("xnet:2x8", "below 3"),
                ("xnet:4x4x4", "needs 2 numbers, not 3"),
                ("fattree:4,4", "two lists"),
                ("fattree:4,4/1", "unequal length"),
                ("fattree:4,4/2,2", "must be 1"),
                ("dragonfly:2,1,2,2", "2 or more"),
                ("dragonfly:2,2,2,6", "from 2 to 5")):
            with self.subTest(shape):
                result = self.parlance("topo", shape, "--json", status=2)
                self.assertEqual(result.stdout, "")
                self.assert_mentions(result.stderr, f"'{shape}'", *parts)


class Machines(SystemTest):
    def machine(self, name):
        return self.document(self.parlance("machines", name), "machine")

    def test_presets_mark_what_is_assumed(self):
        listed = self.parlance("machines").stdout.partition("\n\n")[0]
        self.assertCountEqual([line.split()[0] for line in listed.split("\n")], PRESETS)
        for name, expected in PRESETS.items():
            with self.subTest(name):
                found = self.machine(name)
                cells = [str(found.get(key)) + "*" * (key in found["assumed"]) for key in PRESET_KEYS]
                self.assertEqual(" ".join(cells), expected)
                self.assertEqual(found["receive_overhead"], found["send_overhead"])
                self.assertEqual(found["lockstep"], name == "maspar-xnet")
                stored = ROOT / f"backends/network/machine/presets/{name}.json"
                self.assertEqual(found, json.loads(stored.read_text()))

    def test_a_file_needs_only_what_differs_from_ideal(self):
        found = self.machine(self.write("m.json", '{"bandwidth": "0.1 GB/s", "latency": "0.083us", "ports": 2e0}'))
        expected = self.machine("ideal") | {
            "name": "m.json", "bandwidth": "100MB/s", "local_bandwidth": "100MB/s", "latency": "83ns", "ports": 2}
        del expected["description"]
        self.assertEqual(found, expected)

    def test_a_file_may_be_saved_as_editors_save_it(self):
        text = self.parlance("machines", "delta").stdout
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            saved = self.write("m.json", text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.parlance("machines", saved).stdout, text)

    def test_a_bad_file_is_explained(self):
        for text, *parts in (
                ('{"bandwith": "1GB/s"}', "'bandwith'", "did you mean 'bandwidth'?"),
                ('{"topology": "ring:4"}', "did you mean 'shape'?"),
                ('{"colour": "red"}', "the keys are send_overhead, "),
                ('{"latency": 5}', "'5' of latency has no unit", "250ns"),
                ('{"latency": null}', "'null' of latency"),
                ('{"bandwidth": "0MB/s"}', "'0MB/s' of bandwidth is zero"),
                ('{"eager_limit": 18446744073709551616}', "of eager_limit is too large"),
                ('{"ports": 1, "ports": 2}', "'ports' is given twice"),
                ('{"shape": "ring:0"}', "the shape 'ring:0'"),
                ('{"shape": 4}', "shape takes a string, not '4'"),
                ('{"name": "a\\nb"}', "'a\\x0ab' must be one line"),
                ('{"assumed": "gap"}', "assumed takes a list of strings"),
                ('{"assumed": ["latncy"]}', "did you mean 'latency'?"),
                ('{"schema": "parlance.machine/2"}', "'parlance.machine/2'", "'parlance.machine/1'"),
                ('{\n"ports": 1,\n}', "not valid JSON", "line 3"),
                ('{}\0{"ports": 2}', "zero byte"),
                ("", "not valid JSON"),
                ('"bgq"', "a machine is a JSON object"),
                ('{"sources": ' + "[" * 100_000, "sources takes a list of strings"),
                ('{"ports": ' * 100_000, "ports takes one value, not an object"),
                ('{"gap": ' * 100_000, "gap takes one value for each size, not an object"),
                ('{"name": "' + "x" * 100_000, "not valid JSON"),
                (" " * 2**21 + "{}",)):
            with self.subTest(text[:40]):
                result = self.parlance("machines", self.write("m.json", text), status=1)
                self.assert_mentions(result.stderr, "m.json", *parts)
                self.assertLess(len(result.stderr), 500)

    def test_a_misspelt_preset_is_suggested(self):
        self.assert_mentions(self.parlance("machines", "infinband", status=2).stderr, "did you mean 'infiniband'?")


if __name__ == "__main__":
    unittest.main()

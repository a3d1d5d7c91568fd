"""Machines whose gap, latency and bandwidth depend on the size of a message."""

import json
import shlex
import unittest

import jsonschema
from harness import ROOT, SystemTest

SCHEMA = json.loads((ROOT / "gui-schemas/machine.schema.json").read_text())
# A message holds a link for 1 us at 1000 bytes and for 5 us at 2000.
MACHINE = {"latency": {"3000": "30us", "1000": "10us"}, "bandwidth": {"1000": "1GB/s", "2000": "400MB/s"}}
SEND = """size is "Size" and comes from "--size" or "-s" with default 1500.
count is "Count" and comes from "--count" or "-c" with default 1.
Task 0 asynchronously sends count size byte messages to task 1 then all tasks await completion then
task 1 logs elapsed_usecs as "Time"."""


class FiguresBySize(SystemTest):
    def setUp(self):
        super().setUp()
        self.write("m.json", json.dumps(MACHINE))
        self.write("p.ncptl", SEND)

    def sim(self, *words, program="p.ncptl"):
        return self.document(self.parlance("sim", program, "--machine=m.json", "--json", *words), "simulation")

    def test_every_model_interpolates_times_and_holds_the_ends(self):
        for model in ("wormhole", "maxmin", "loggp"):
            for size, time in ((0, 10), (500, 10.5), (1000, 11), (1500, 15 + 3), (2000, 20 + 5), (4000, 30 + 10)):
                self.assertEqual(self.sim("--model", model, "--", f"--size={size}")["time_us"], time, (model, size))
            self.assertEqual(self.sim("--model", model, "--", "--count=4")["time_us"], 15 + 4 * 3, model)
        self.assertEqual(self.sim("--topology=xnet:3x3", "--set=lockstep=true")["time_us"], 15 + 3)

    def test_the_gap_follows_the_size(self):
        self.assertEqual(self.sim("--set=gap=0:0,3000:40us", "--", "--count=3")["time_us"], 2 * 20 + 15 + 3)

    def test_a_handshake_has_the_latency_of_empty_messages(self):
        self.assertEqual(self.sim("--set=eager_limit=none")["time_us"], 2 * 10 + 15 + 3)

    def test_one_value_replaces_the_sizes(self):
        document = self.sim("--set=latency=1us")
        self.assertEqual(document["time_us"], 1 + 3)
        self.assertEqual(document["figures"]["bandwidth"], "1000:1GB/s,2000:400MB/s")

    def test_explain_counts_the_time_that_links_are_held(self):
        explanation = self.sim("--explain", "--heatmap=map.svg", "--", "--count=4")["explanation"]
        self.assertAlmostEqual(explanation["busiest_links"][0]["busy_share"], 12 / 27)
        self.assertNotIn("Time busy", self.read("map.svg"))

    def test_a_log_has_the_options_that_repeat_the_run(self):
        self.sim("--log-dir=logs")
        options = shlex.split(self.entries("logs/p-1.log")["Simulation options"])
        again = self.document(self.parlance("sim", "p.ncptl", "--json", *options), "simulation")
        self.assertEqual(again["time_us"], 18)

    def test_machines_prints_a_file_that_reads_back(self):
        jsonschema.validate(MACHINE, SCHEMA)
        text = self.parlance("machines", "m.json").stdout
        machine = json.loads(text)
        jsonschema.validate(machine, SCHEMA)
        self.assertEqual((machine["latency"], machine["local_bandwidth"]), (MACHINE["latency"], "400MB/s"))
        self.assertEqual(self.parlance("machines", self.write("again.json", text)).stdout, text)

    def test_bad_sizes_and_values_are_named(self):
        for text, reason in (('{"gap": {}}', "given for 0 sizes"),
                             ('{"gap": {"1K": "1us", "1024": "2us"}}', "twice for the size 1024"),
                             ('{"gap": {"small": "1us"}}', "the size 'small' of gap"),
                             ('{"gap": {"8": 5}}', "'5' of gap at size 8 has no unit"),
                             ('{"gap": {"8": {"9": "1us"}}}', "one value for each size"),
                             ('{"gap": {"8": ["1us"]}}', "one value for each size"),
                             ('{"bandwidth": {"8": "0B/s"}}', "is zero"),
                             ('{"ports": {"8": 1}}', "ports takes one value")):
            self.assertIn(reason, self.parlance("machines", self.write("bad.json", text), status=1).stderr)
        self.assertIn("SIZE:VALUE", self.parlance("sim", "p.ncptl", "--set=gap=0:1us,2us", status=2).stderr)


if __name__ == "__main__":
    unittest.main()

"""Real calibrations. Nothing here depends on how long a message takes; tests/unit/calibrate checks the fit."""

import json
import os
import unittest

import jsonschema
from harness import HOST, PARLANCE, ROOT
from sockets_harness import SocketsTest

MACHINE_SCHEMA = json.loads((ROOT / "gui-schemas/machine.schema.json").read_text())
BRIEFLY = ("--repeat=1", "--largest=16384")


class Calibrate(SocketsTest):
    def check_machine(self, document):
        machine = json.loads(self.read("lab.json"))
        jsonschema.validate(machine, MACHINE_SCHEMA)
        self.assertEqual(document["machine"], machine)
        self.assertEqual(machine["name"], "lab")
        self.assertIn("ports", machine["assumed"])
        self.assertNotIn("latency", machine["assumed"])
        self.assert_mentions("\n".join(machine["sources"]), f"Host name: {HOST}", "Measured: ", "held out")

        # What it reports as predicted is what sim gives for a shipped benchmark.
        result = self.parlance("sim", "latency", "--machine=lab.json", "--json", "--", "--largest=16K", "--trips=3")
        simulation = self.document(result, "simulation")
        self.assertIn("shape", simulation["assumed"])
        sizes, medians = (column["values"] for column in simulation["tables"][0]["columns"][:2])
        predicted = {size["bytes"]: size["ping_pong_us"]["predicted"] for size in document["sizes"]}
        for size, median in zip(sizes, medians, strict=True):
            self.assertAlmostEqual(median / predicted[size], 1, places=5)
        return machine

    def test_mpi_has_the_eager_limit_that_it_was_given(self):
        result = self.parlance("calibrate", "--backend=mpi", "-o", "lab.json", "--json", *BRIEFLY,
                               env={"OMPI_MCA_btl_vader_eager_limit": "6000"})
        machine = self.check_machine(self.document(result, "calibration"))
        # Open MPI's limit includes its headers.
        self.assertIn(machine["eager_limit"], range(5900, 6000))
        self.assertIn("MPI library version", "\n".join(machine["sources"]))
        self.assertEqual(self.files(), ["lab.json"])

    def test_sockets_between_hosts_on_one_core_and_again_from_the_logs(self):
        (self.folder / "logs/sweep-9").mkdir(parents=True)
        self.write("logs/sweep-9/old.log", "of an earlier calibration")
        result = self.call("taskset", "-c", min(os.sched_getaffinity(0)), PARLANCE, "calibrate", "-o", "lab.json",
                           "--json", "--log-dir=logs", *BRIEFLY, *self.on_loopback_hosts())
        machine = self.check_machine(self.document(result, "calibration"))
        self.assertIn("warning: the tasks shared a core", result.stderr)
        self.assert_mentions("\n".join(machine["sources"]), "Socket transport: ", "shared a core")
        self.assertEqual(self.read("logs/earlier-1/sweep-9/old.log"), "of an earlier calibration")

        text = self.parlance("calibrate", "--from-logs=logs", "-o", "again.json", "--name=lab").stdout
        self.assert_mentions(text, "held out", "Assumed figures", "Machine file: again.json")
        self.assertEqual(self.read("again.json"), self.read("lab.json"))

        self.parlance("calibrate", "--from-logs=logs", "-o", "osu.json", "--buffers=osu")
        self.assertIn("windows with OSU's buffers", self.read("osu.json"))

        log = "logs/sweep-1/calibrate_sweep-0.log"
        self.assertIn("among the logs", self.parlance("calibrate", "--from-logs=logs", "-o", log, status=1).stderr)
        self.write(log, self.read(log).rpartition("\n16384,")[0] + "\n")
        self.assertIn(log, self.parlance("calibrate", "--from-logs=logs", "-o", "again.json", status=1).stderr)
        self.assertEqual(self.read("again.json"), self.read("lab.json"))

    def test_wrong_command_lines(self):
        for words in ([], ["-o", "m.json", "--largest=5"], ["-o", "m.json", "--repeat=0"],
                      ["-o", "m.json", "--name=a\nb"], ["-o", "m.json", "--from-logs=.", "--backend=mpi"]):
            self.parlance("calibrate", *words, status=2)

    def test_what_cannot_work_is_refused_before_anything_runs(self):
        result = self.parlance("calibrate", "-o", "missing/m.json", "--json", status=1)
        self.assertIn("missing", self.document(result, "calibration")["error"])
        self.assertNotIn("measuring", result.stderr)
        self.assertIn("no logs", self.parlance("calibrate", "-o", "m.json", "--from-logs=.", status=1).stderr)
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()

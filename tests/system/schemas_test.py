"""gui-schemas/ as a whole: each schema is sound and listed, and describes every key that the commands really write."""

import json
import re
import unittest

import jsonschema
from harness import ROOT, SystemTest
from trace_harness import COLLECTIVES, DEADLOCK, MESSAGES

FOLDER = ROOT / "gui-schemas"
SCHEMAS = {path.name.removesuffix(".schema.json"): json.loads(path.read_text()) for path in FOLDER.glob("*.json")}

# The keys of these objects are data.
MAPS = {"collectives", "environment", "figures", "options", "system", "variables"}

ADDITIONS = """\
For 1 repetition plus 1 warmup repetition all tasks t grouped by t/2 asynchronously reduce 2 doubles
  using the maximum named "sums" then
all tasks await completion of "sums" then
all tasks t log t as "Task" with the maximum across tasks then
all tasks t expect t to be below 100 as "few".
"""


def keys_in(value):
    if isinstance(value, list):
        return set().union(*map(keys_in, value))
    if isinstance(value, dict):
        return set(value).union(*(keys_in(inner) for key, inner in value.items() if key not in MAPS))
    return set()


def declared_in(schema):
    if not isinstance(schema, (dict, list)):
        return set()
    own = set(schema.get("properties", ())) if isinstance(schema, dict) else set()
    return own.union(*map(declared_in, schema.values() if isinstance(schema, dict) else schema))


class Schemas(SystemTest):
    def assert_described(self, text, name, *embedded):
        """`embedded` are the schemas of whole documents that this one holds."""
        document = json.loads(text)
        jsonschema.Draft202012Validator(SCHEMAS[name]).validate(document)
        self.assertEqual(keys_in(document) - declared_in([SCHEMAS[each] for each in (name, *embedded)]), set())
        return document

    def test_each_schema_is_sound_and_in_the_index(self):
        for name, schema in SCHEMAS.items():
            with self.subTest(name):
                jsonschema.Draft202012Validator.check_schema(schema)
        listed = re.findall(r"\]\(([\w-]+)\.schema\.json\)", (FOLDER / "README.md").read_text())
        self.assertCountEqual(set(listed), SCHEMAS)

    def test_each_kind_of_document_in_the_source_has_a_schema(self):
        sources = (path for top in ("backends", "tools") for path in (ROOT / top).rglob("*.cpp"))
        named = {name for path in sources for name in re.findall(r'"parlance\.([\w-]+)/\d+"', path.read_text())}
        self.assertIn("topology", named)
        self.assertLessEqual(named, set(SCHEMAS))

    def test_traces(self):
        seen = set()
        for program, status in ((MESSAGES + COLLECTIVES + ADDITIONS, 0), (DEADLOCK, 1)):
            for platform in ((), ("--topology=torus:2x2",)):
                self.parlance("trace", self.write("p.ncptl", program), "-n4", "--format=perfetto", "-o", "t.json",
                              *platform, status=status)
                trace = self.assert_described(self.read("t.json"), "perfetto")
                seen |= keys_in(trace)
        self.assertEqual(seen, declared_in(SCHEMAS["perfetto"]))
        del trace["traceEvents"][-1]["ts"]
        self.assertFalse(jsonschema.Draft202012Validator(SCHEMAS["perfetto"]).is_valid(trace))

    def test_commands_that_need_no_run(self):
        programs = ((MESSAGES + ADDITIONS, 0), (DEADLOCK, 1), ("Task 1/0 synchronizes.", 1), ("Task 0 sends", 1))
        for name, *words in (("check", "check", "-n4"), ("stats", "stats", "-n4"),
                             ("simulation", "sim", "-n4", "--per-task", "--explain"),
                             ("sweep", "sim", "--sweep=tasks=4,8")):
            for program, status in programs:
                with self.subTest(name, program=program):
                    result = self.parlance(*words, self.write("p.ncptl", program), "--json", status=status)
                    self.assert_described(result.stdout, name)
        self.assert_described(self.parlance("topo", "fattree:4,4/1,2", "--json").stdout, "topology")

    def test_every_preset_machine(self):
        for path in (ROOT / "backends/network/machine/presets").glob("*.json"):
            with self.subTest(path.stem):
                self.assert_described(path.read_text(), "machine")
                self.assert_described(self.parlance("machines", path.stem).stdout, "machine")

    def test_commands_that_read_logs(self):
        self.parlance("sim", self.write("p.ncptl", ADDITIONS), "-n4", "--log-dir=logs")
        self.assert_described(self.parlance("show", "logs", "--json").stdout, "results")
        self.assert_described(self.parlance("compare", "logs", "logs", "--json").stdout, "comparison")
        self.assert_described(self.parlance("reproduce", "logs", "--json").stdout, "reproduction", "comparison")


if __name__ == "__main__":
    unittest.main()

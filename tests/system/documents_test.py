"""Every program that we have, through the studio's server: to a document that fits its schema, and back."""

import copy
import unittest

from jsonschema import ValidationError

from harness import ROOT
from studio_harness import StudioTest, validate


def programs():
    for folder in ("examples", "tests/conformance/cases"):
        for path in sorted((ROOT / folder).rglob("*.ncptl")):
            yield path.relative_to(ROOT), path.read_text(encoding="utf-8-sig", errors="replace")


def without(node, unwanted):
    if isinstance(node, list):
        return [without(each, unwanted) for each in node]
    if isinstance(node, dict):
        return {key: without(value, unwanted) for key, value in node.items() if key != unwanted}
    return node


class Documents(StudioTest):
    def test_each_fits_the_schema_and_survives_writing(self):
        self.serve()
        read = 0
        for path, text in programs():
            with self.subTest(str(path)):
                answer = self.ask("read", text=text)
                if "document" not in answer:
                    self.assertIn("error", [diagnostic["severity"] for diagnostic in answer["diagnostics"]])
                    continue
                read += 1
                written = self.ask("write", document=answer["document"])["text"]
                self.assertEqual(written.split(), text.split())
                if path.parts[0] == "examples":
                    self.assertEqual(written, text)
                    # Without its layout a sentence is new, and gets a blank line before it.
                    anew = self.ask("write", document=without(answer["document"], "layout"))["text"]
                    self.assertEqual(anew.replace("\n\n", "\n"), text.replace("\n\n", "\n"))
                formatted = self.ask("format", text=text)["text"]
                self.assertEqual(self.ask("format", text=formatted)["text"], formatted)
        self.assertGreater(read, 300)

    def test_the_schema_refuses_what_writing_does(self):
        self.serve()
        good = self.ask("read", text="For 2 repetitions task 0 sends a message to task 1.")["document"]
        for key, value in (("kind", "dance"), ("colour", "red"), ("peers", {"kind": "one"}), ("message", [])):
            with self.subTest(key):
                document = copy.deepcopy(good)
                document["sentences"][0]["steps"][0]["body"]["steps"][0][key] = value
                self.assertRaises(ValidationError, validate, {"document": document}, "write_request")
                self.refused("invalid", "write", document=document)


if __name__ == "__main__":
    unittest.main()

"""The syntax tree, read back through Graphviz, and the traffic matrix, read back from its SVG."""

import json
import re
import shutil
import unittest
from xml.etree import ElementTree

from harness import NCPTL, ROOT, SystemTest

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = r'<b>&lt; 100% \"x\" \\N \\l {a|b} é'
needs_dot = unittest.skipUnless(shutil.which("dot"), "Graphviz is not installed")


class SyntaxTree(SystemTest):
    def dot_ast(self, source, *words, driver=(), **how):
        return self.ncptl("--quiet", "--backend=dot_ast", *driver, self.write("p.ncptl", source), *words, **how)

    def text(self, source, *words):
        return self.dot_ast(source, *words, driver=["--no-compile"]).stdout

    def shape(self, source, *words):
        """The tree as nested text."""
        graph = self.text(source, "--no-lines", *words)
        labels = dict(re.findall(r'n(\d+) \[label="\{*(.*?)\}*"\]', graph))
        edges = re.findall(r"n(\d+) -> n(\d+)", graph)
        self.assertTrue(all(int(child) < int(parent) for parent, child in edges))

        def show(node):
            children = [show(child) for parent, child in edges if parent == node]
            return labels[node] + (f"({', '.join(children)})" if children else "")
        return show(str(len(labels)))

    def test_the_tree_follows_the_program(self):
        self.assertEqual(
            self.shape("For 2+3*4 repetitions all tasks t asynchronously send a 1 KILOBYTE message to task t."),
            "program(sentence(loop(quantity|repetitions(operation|+(number|2, operation|*(number|3, number|4))), "
            "send(all_tasks(name|t), message|asynchronously(count|1, quantity|KILOBYTE(number|1)), task(name|t)))))")

    def test_chains_are_compressed_and_attributes_left_out(self):
        self.assertEqual(self.shape("Task ((0)) synchronizes.", "--compress", "--no-attrs"),
                         "program((5 nodes)(number))")

    def test_lines_code_source_and_extra_statements(self):
        graph = self.text("# A note\nTask 0\nsleeps for 1 day.", "--node-code=9", "--extra-dot", "rankdir=LR")
        self.assert_mentions(graph, "digraph p_graph {", "  rankdir=LR;", "  1. # A note\\l",
                             "{{delay|sleeps} | {lines 2 - 3} | {Task 0 sl...}}", "{{number|1} | {line 3} | {1}}")
        self.assertNotIn("A note", self.text("# A note\nTask 0 sleeps for 1 day.", "--no-source"))

    @needs_dot
    def test_text_stays_text(self):
        long = "x" * 20000
        self.dot_ast(f'Task 0 outputs "{AWKWARD}".\n# {long} \xff'.encode("utf-8") + b"\xfe", "--format=svg")
        texts = [each.text.replace("\xa0", " ") for each in ElementTree.parse(self.folder / "p.svg").iter(SVG + "text")]
        self.assertIn(f'"{AWKWARD}"', texts)
        self.assertIn(f'1. Task 0 outputs "{AWKWARD}".', [text.strip() for text in texts])
        self.assertIn(long, "".join(texts))

    @needs_dot
    def test_dot_reads_every_kind_of_node(self):
        graphs = []
        for case in sorted((ROOT / "tests/conformance/cases").rglob("*.ncptl")):
            result = self.start(NCPTL, "-q", "-b", "dot_ast", "--no-compile", case, "--node-code=30")
            graphs.append(result.communicate()[0])
        graphs = [graph for graph in graphs if graph]
        self.assertGreater(len(graphs), 150)
        self.assertEqual(self.call("gc", "-n", stdin="".join(graphs)).stderr, "")
        self.assertGreater(len(set(re.findall(r'label="\{\{(\w+)', "".join(graphs)))), 60)
        self.dot_ast((ROOT / "examples/halo2d.ncptl").read_text(), "--format", "json")
        self.assertGreater(len(json.loads(self.read("p.json"))["objects"]), 50)

    @needs_dot
    def test_default_names(self):
        self.dot_ast("Task 0 synchronizes.")
        self.dot_ast("Task 0 synchronizes.", driver=["--no-link"])
        self.assertEqual(self.files(), ["p.dot", "p.ncptl", "p.ps"])
        self.assertTrue(self.read("p.ps").startswith("%!PS"))

    def test_a_failing_or_missing_dot_leaves_the_earlier_picture(self):
        self.write("p.ps", "earlier")
        for command, words in (("false", "failed with status 1"), ("no-such-dot", "graphviz")):
            self.assertIn(words, self.dot_ast("Task 0 synchronizes.", env={"DOT": command}, status=1).stderr)
        self.assertIn("--format", self.dot_ast("Task 0 synchronizes.", "--format=../x", status=1).stderr)
        self.assertEqual((self.files(), self.read("p.ps")), (["p.ncptl", "p.ps"], "earlier"))


class TrafficMatrix(SystemTest):
    def picture(self, source, tasks, status=0, name="p.ncptl"):
        self.parlance("stats", self.write(name, source), "-n", tasks, "-o", "m.svg", status=status)
        root = ElementTree.parse(self.folder / "m.svg").getroot()
        cells = {cell.find(SVG + "title").text: cell for cell in root.iter(SVG + "polygon")}
        return cells, " ".join(text.text for text in root.iter(SVG + "text"))

    def test_senders_are_rows_and_more_is_darker(self):
        source = "Task 0 sends 2 50 byte messages to task 2 then task 2 sends a 9 byte message to task 1."
        cells, _ = self.picture(source, 3)
        heavy, light = cells.pop("0 to 2: 2 messages, 100 bytes"), cells.pop("2 to 1: 1 messages, 9 bytes")
        self.assertEqual(cells, {})
        (x0, y0), (x1, y1) = (map(float, cell.get("points").split()[0].split(",")) for cell in (heavy, light))
        self.assertEqual((x0 - x1, y0 - y1), (64, -128))
        self.assertLess(sum(bytes.fromhex(heavy.get("fill")[1:])), sum(bytes.fromhex(light.get("fill")[1:])))

    def test_many_tasks_are_summed_in_blocks(self):
        cells, text = self.picture("All tasks t send a 3 byte message to task t+1.", 1000, name="a<&b.ncptl")
        self.assertEqual(sum(int(title.split()[-2]) for title in cells), 3 * 999)
        self.assert_mentions(text, "a block of 8 senders", "a<&b.ncptl")

    def test_silence_and_faults_are_said(self):
        self.assert_mentions(self.picture("All tasks synchronize.", 1)[1], "No message was sent", "barriers (1)")
        self.assertIn("fault", self.picture("Task 0 sends a message to unsuspecting task 1.", 2, status=1)[1])
        self.assertIn(".svg", self.parlance("stats", "latency", "-o", "m.png", status=2).stderr)


if __name__ == "__main__":
    unittest.main()

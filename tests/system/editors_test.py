"""The files under editors/: that they are current, and that Vim colours a program as the compiler does."""

import json
import re
import shutil
import unittest

from harness import BUILD, ROOT, SystemTest
from lsp_client import Client

EDITORS = ROOT / "editors"
TYPES = {"Control": "keyword", "Verb": "method", "Unit": "type", "Escape": "string", "Todo": "comment"}
REPORT = """call writefile([json_encode([&filetype, &commentstring, map(getline(1, '$'), {row, text ->
  \\ map(range(strchars(text)), {_, at -> synIDattr(synID(row + 1, byteidx(text, at) + 1, 1), 'name')})})])], 'out')
quit!
"""
AS_VARIABLES = """gather is "n" and comes from "--gather" or "-g" with default 1.
Let floats be gather+1 and at be floats*2 and product be at mod 3 and known be 64K and across be 1e3 while
  FOR EACH named IN {at, ..., floats} All Tasks gather a gather-1 byte message to task across then  # "TODO
task 0 outputs "a \\" # b
c" and bits(gather) and mesh_distance((4*, 4), 0, 1) and sends2 and 4th and 1.5M if 1 <= 2 /\\ 2 <> 3 otherwise 0.
"""


class Editors(SystemTest):
    def test_the_grammars_are_current(self):
        self.call(BUILD / "editors/generate-highlighting", self.folder)
        for name in ("vim/syntax/ncptl.vim", "textmate/ncptl.tmLanguage.json"):
            self.assertEqual((EDITORS / name).read_text(), self.read(name), "build the target update-editors")

    def test_the_extension_names_its_own_files(self):
        folder = EDITORS / "textmate"
        parts = json.loads((folder / "package.json").read_text())["contributes"]
        [grammar], [language] = parts["grammars"], parts["languages"]
        self.assertEqual(json.loads((folder / grammar["path"]).read_text())["scopeName"], grammar["scopeName"])
        self.assertIn("comments", json.loads((folder / language["configuration"]).read_text()))

    def assert_vim_agrees(self, text):
        self.call("vim", "--clean", "-n", "-es", "--cmd", f"set encoding=utf-8 runtimepath^={EDITORS}/vim",
                  "--cmd", "filetype plugin on | syntax on", "-S", self.write("report.vim", REPORT),
                  self.write("p.ncptl", text))
        filetype, comment, lines = json.loads(self.read("out"))
        self.assertEqual((filetype, comment), ("ncptl", "# %s"))
        groups = [name.removeprefix("ncptl") for line in lines for name in [*line, ""]]
        client = Client(self).initialize()
        client.open(text)
        tokens = client.tokens(text)
        self.assertGreater(len(tokens), 50)
        differences = [(word, kind, text[max(start - 30, 0):start + 30]) for start, word, kind in tokens
                       if {TYPES.get(name, name.lower()) for name in groups[start:start + len(word)]} != {kind}]
        self.assertEqual(differences, [])

    @unittest.skipUnless(shutil.which("vim"), "Vim is not installed")
    def test_vim_colours_the_reference_as_the_compiler_does(self):
        examples = re.findall(r"```ncptl\n(.*?)```", (ROOT / "docs/language.md").read_text(), re.S)
        self.assert_vim_agrees("".join(examples))

    @unittest.skipUnless(shutil.which("vim"), "Vim is not installed")
    def test_vim_tells_unreserved_words_from_variables(self):
        self.assert_vim_agrees(AS_VARIABLES)


if __name__ == "__main__":
    unittest.main()

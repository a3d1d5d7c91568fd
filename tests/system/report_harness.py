"""Logs with chosen contents, and the parts of a report as plain data."""

import os
import tempfile
from unittest import mock
from xml.etree import ElementTree

import harness
from browser import Browser

SEPARATOR = "#" * 75
SVG = "{http://www.w3.org/2000/svg}"


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def table(*columns):
    """Of columns that are each a heading, a label and cells."""
    rows = [",".join(str(cells[row]) if row < len(cells) else "" for _, _, cells in columns)
            for row in range(max(len(cells) for _, _, cells in columns))]
    return "\n".join([",".join(quoted(heading) for heading, _, _ in columns),
                      ",".join(f'"({label})"' for _, label, _ in columns), *rows])


def log_text(*tables, rank=0, tasks=1, host="cn0", facts=(), variables=(), source="Task 0 logs 1 as \"x\".",
             ending=("Program exited normally.",)):
    prologue = ["===================", "coNCePTuaL log file", "===================", "Parlance log format: 1",
                f"Number of tasks: {tasks}", f"Rank (0<=P<tasks): {rank}", f"Host name: {host}", *facts, "",
                "Environment variables", "-" * 21, *variables, "", "coNCePTuaL source code", "-" * 22,
                *("    " + line for line in source.split("\n")), ""]
    comments = [[f"# {line}" if line else "#" for line in lines] for lines in (prologue, ending)]
    return "\n".join([SEPARATOR, *comments[0], SEPARATOR, *(["\n\n".join(tables)] if tables else []),
                      *([SEPARATOR, *comments[1], SEPARATOR] if ending else []), ""])


class ReportTest(harness.SystemTest):
    def write_run(self, name, *logs):
        (self.folder / name).mkdir(parents=True)
        for rank, text in enumerate(logs):
            self.write(f"{name}/p-{rank}.log", text.encode(errors="surrogateescape"))
        return name

    def report(self, *words, **how):
        self.result = self.parlance("report", *words, "-o", "r.html", "--svg-dir", "plots", **how)
        return self.read("r.html")

    def plots(self):
        """The texts of each plot that was saved, by file. Parsing shows that it is XML."""
        return {path.name: [text.text for text in ElementTree.parse(path).iter(SVG + "text")]
                for path in sorted((self.folder / "plots").iterdir())}


class PageTest(ReportTest):
    """A class's tests share one browser, since starting it takes longer than any of them."""

    @classmethod
    def setUpClass(cls):
        home = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="parlance-test-"))
        cls.addClassCleanup(harness.kill_descendants)
        cls.enterClassContext(mock.patch.object(harness, "kill_descendants"))
        cls.browser = Browser(f"{home}/profile", {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home})
        cls.addClassCleanup(cls.browser.close)

    def open(self, *words):
        self.report(*words)
        self.browser.send("Emulation.setScriptExecutionDisabled", value=False)
        self.browser.send("Emulation.setEmulatedMedia", features=[])
        self.browser.open(self.folder / "r.html")
        return self.browser

    def texts(self, selector):
        return self.browser.value(f"[...document.querySelectorAll('{selector}')].map(one => one.textContent)")

    def tables(self, selector):
        return self.browser.value(f"""[...document.querySelectorAll('{selector}')].map(
            table => [...table.rows].map(row => [...row.cells].map(cell => cell.textContent.trim())))""")

    def notes(self):
        return " ".join(self.texts("figcaption > p"))

"""Diagrams as HTML, TikZ, PNG and PDF, and `ncptl --backend=latex_vis`."""

import math
import re
import shutil
import struct
import unittest
from xml.etree import ElementTree

from browser import Browser, needs_chromium
from harness import SystemTest

needs_tex = unittest.skipUnless(all(map(shutil.which, ("pdflatex", "latex", "dvips", "gs", "pdftotext"))),
                                "TeX, Ghostscript or Poppler is not installed")
needs_renderer = unittest.skipUnless(shutil.which("rsvg-convert"), "rsvg-convert is not installed")

RELAY = """\
# There and back.
Task 0 sends a 10 byte message to task 1 then
task 1 sends a 1000 byte message
  to task 2 then
task 2 sends a 100 byte message to task 0.
"""
PING = "task 0 sends a 8 byte message to task 1"
TALL = 700  # messages, which pass both 16,384 points and a third of 32,767
DEADLOCK = "Task 0 receives a 4 byte message from task 1 then task 1 receives a 4 byte message from task 0."

# File names and source lines both reach the page.
MARKUP = "<b>&amp;%#_^^5c{}$~|\"'--\\end"
HOSTILE_LINE = "# </script><script>document.title = 'taken'</script> <!-- &lt; ^^M\\end{document} \u00e9\u4e2d"


def tall(messages):
    """No two iterations are alike, so none is folded."""
    return f"For each i in {{1, ..., {messages}}} task i mod 2 sends a i byte message to task (i + 1) mod 2."


def arrows_of(tex):
    """Each message's style, start and end."""
    styles = dict(re.findall(r"^  (pl-[\w-]+)/\.style=\{(.*)\},$", tex, re.MULTILINE))
    arrows = []
    for name, path in re.findall(r"^\\path\[(pl-message[\d-]*)\] (.*);$", tex.split("% Legend")[0], re.MULTILINE):
        points = [(float(x), float(y)) for x, y in re.findall(r"\(([\d.-]+),([\d.-]+)\)", path)]
        arrows.append((styles[name], points[0], points[-1]))
    return arrows


def texts_of(tex):
    return re.findall(r"^\\node\[.*?\] at \(.*?\) \{(.*)\};$", tex, re.MULTILINE)


class DiagramTest(SystemTest):
    def draw(self, source, output, *words, tasks=3, name="p.ncptl", **how):
        return self.parlance("draw", self.write(name, source), "-n", tasks, "-o", output, *words, **how)

    def stand_in(self, name, script):
        self.write(name, f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)
        return str(self.folder / name)

    def size_of_svg(self, name):
        return [float(side) for side in ElementTree.parse(self.folder / name).getroot().get("viewBox").split()[2:]]

    def size_of_pdf(self, name):
        facts = self.call("pdfinfo", name).stdout
        self.assertRegex(facts, r"Pages: +1\n")
        return [float(side) for side in re.search(r"Page size: +([\d.]+) x ([\d.]+)", facts).groups()]

    def pdflatex(self, name):
        log = self.call("pdflatex", "-interaction=nonstopmode", "-halt-on-error", name).stdout
        self.assertNotIn("Warning", log)
        return self.call("pdftotext", "-raw", name.replace(".tex", ".pdf"), "-").stdout


class Files(DiagramTest):
    def test_an_unknown_extension_lists_the_known(self):
        for name in ("p.jpg", "p"):
            self.assertIn(".svg, .html, .png, .pdf or .tex", self.draw(RELAY, name, status=None).stderr)
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_a_missing_converter_is_named_with_its_package(self):
        for name in ("p.png", "p.pdf"):
            errors = self.draw(RELAY, name, status=None, env={"PATH": str(self.folder)}).stderr
            self.assert_mentions(errors, "rsvg-convert", "librsvg2-bin")
        self.draw(RELAY, "p.HTML", env={"PATH": str(self.folder)})
        self.assertEqual(self.files(), ["p.HTML", "p.ncptl"])

    def test_a_failed_conversion_keeps_the_old_file(self):
        half_written = 'while [ "$1" != --output ]; do shift; done; echo half > "$2"; echo no room >&2; exit 3'
        for script, complaint in ((half_written, "no room"), ("exit 0", "wrote nothing")):
            self.stand_in("rsvg-convert", script)
            self.write("p.png", "good")
            self.assertIn(complaint, self.draw(RELAY, "p.png", status=1, env={"PATH": str(self.folder)}).stderr)
            self.assertEqual(self.read("p.png"), "good")
            self.assertEqual(self.files(), ["p.ncptl", "p.png", "rsvg-convert"])
            self.assertEqual(list(self.temporary.iterdir()), [])


@needs_renderer
class Rendered(DiagramTest):
    def size_of_png(self, name):
        head = (self.folder / name).read_bytes()[:24]
        self.assertEqual(head[:4], b"\x89PNG")
        return struct.unpack(">II", head[16:])

    def test_png_has_three_pixels_to_a_point(self):
        self.draw(RELAY, "p.svg")
        self.draw(RELAY, "$(x) 'y'.png")
        for pixels, points in zip(self.size_of_png("$(x) 'y'.png"), self.size_of_svg("p.svg")):
            self.assertAlmostEqual(pixels, 3 * points, delta=1)

    def test_pdf(self):
        self.draw(RELAY, "p.pdf")
        self.assertEqual((self.folder / "p.pdf").read_bytes()[:5], b"%PDF-")

    def test_a_tall_png_gets_a_lower_scale_and_then_an_error(self):
        self.draw(tall(TALL), "p.png", tasks=2)
        self.assertEqual(self.size_of_png("p.png")[1], 32767)
        self.assertIn("too large for a legible PNG", self.draw(tall(20000), "q.png", tasks=2, status=1).stderr)
        self.assertNotIn("q.png", self.files())


class Tikz(DiagramTest):
    def test_arrows_lead_from_sender_to_receiver(self):
        self.draw(RELAY, "p.tex")
        arrows = arrows_of(self.read("p.tex"))
        columns = sorted(start[0] for _, start, _ in arrows)

        def task_at(point):
            return min(range(3), key=lambda task: abs(columns[task] - point[0]))

        self.assertEqual([(task_at(start), task_at(end)) for _, start, end in arrows], [(0, 1), (1, 2), (2, 0)])
        self.assertTrue(all(start[1] < end[1] and "Triangle" in style for style, start, end in arrows))

    def test_what_tex_cannot_hold_is_refused(self):
        self.assertIn("more than TeX has memory for", self.draw(tall(20000), "p.tex", tasks=2, status=1).stderr)
        self.assertEqual(self.files(), ["p.ncptl"])

    @needs_tex
    def test_the_page_is_the_size_of_the_picture_and_text_stays_text(self):
        name = MARKUP + "\u00df\u4e2d\n\\x\udcff.ncptl"
        self.draw(RELAY, "p.tex", name=name)
        self.draw(RELAY, "p.svg", name=name)
        (self.folder / "p.tex").read_bytes().decode()
        shown = self.pdflatex("p.tex").replace(" ", "").replace("\u2019", "'")
        self.assertIn(MARKUP + "\u00df[U+4E2D]", shown)
        for pdf, svg in zip(self.size_of_pdf("p.pdf"), self.size_of_svg("p.svg")):
            self.assertAlmostEqual(pdf, svg, delta=1)

    @needs_tex
    def test_the_picture_can_be_pasted_into_a_paper(self):
        self.draw(RELAY + "All tasks synchronize then all tasks reduce 1 integer to task 0.", "p.tex")
        picture = re.search(r"copy from here \.\.\.\n(.*)% \.\.\. to here", self.read("p.tex"), re.DOTALL)[1]
        self.write("paper.tex", r"\documentclass[12pt]{article}\usepackage{tikz}\usetikzlibrary{arrows.meta}"
                   rf"\begin{{document}}Before.\par {picture}\par After.\end{{document}}")
        self.assertRegex(self.pdflatex("paper.tex"), r"(?s)Before.*p\.ncptl.*After")

    @needs_tex
    def test_a_tall_picture_is_shrunk(self):
        self.draw(tall(TALL), "p.svg", tasks=2)
        self.assertGreater(self.size_of_svg("p.svg")[1], 16384)
        self.draw(tall(TALL), "p.tex", tasks=2)
        self.pdflatex("p.tex")
        self.assertAlmostEqual(self.size_of_pdf("p.pdf")[1], 14000, delta=1)


@needs_chromium
class Page(DiagramTest):
    ARROW = "#view .message[data-size='{}']"

    def open(self, source, **how):
        self.draw(source, "p.html", **how)
        self.browser = Browser(self.temporary / "profile", self.environment)
        self.addCleanup(self.browser.close)
        self.browser.open(self.folder / "p.html")
        return self.browser

    def lit(self, selector, field):
        return self.browser.value(f"[...document.querySelectorAll('{selector}.lit')].map(one => one.{field})")

    def assert_all_in_view(self):
        picture, view = self.browser.box("svg"), self.browser.box("#view")
        self.assertTrue(view["left"] <= picture["left"] and picture["right"] <= view["right"], (picture, view))
        self.assertTrue(view["top"] <= picture["top"] and picture["bottom"] <= view["bottom"], (picture, view))

    def test_arrows_and_lines_light_each_other_and_text_stays_text(self):
        source = RELAY + HOSTILE_LINE + "\n"
        browser = self.open(source.encode() + b"# \xff\n", name=MARKUP + ".ncptl")
        self.assertEqual(browser.value("[...document.querySelectorAll('li')].map(line => line.textContent)"),
                         [*source.splitlines(), "# \ufffd"])
        self.assertIn(MARKUP, browser.value("document.title"))
        self.assertEqual(browser.value("document.querySelectorAll('script, b').length"), 1)

        for size, lines in ((10, [2]), (1000, [3, 4])):
            browser.point(*browser.centre(self.ARROW.format(size)))
            self.assertEqual(self.lit("li", "value"), lines)
            self.assertRegex(browser.value("document.getElementById('tip').innerText"), rf"\b{size} ?B")
            self.assertGreater(browser.box("#tip")["width"], 0)
        for line, sizes in ((5, ["100"]), (4, ["1000"]), (1, [])):
            browser.point(*browser.centre(f"li[value='{line}']"))
            self.assertEqual(self.lit(".message", "dataset.size"), sizes)
            self.assertEqual(browser.box("#tip")["width"], 0)

        browser.click("li[value='2']")
        browser.point(1, 1)
        self.assertEqual(self.lit(".message", "dataset.size"), ["10"])
        browser.press("Escape")
        self.assertEqual(self.lit("", "tagName"), [])

        self.assertEqual(browser.seen("Runtime.exceptionThrown") + browser.seen("Log.entryAdded"), [])
        self.assertEqual([sent["request"]["url"] for sent in browser.seen("Network.requestWillBeSent")],
                         [(self.folder / "p.html").as_uri()])
        self.assertIsNone(browser.value("const extra = document.createElement('script'); extra.text = 'window.ran = 1';"
                                        "document.body.append(extra); window.ran"))

    def test_a_click_on_a_line_brings_its_mark_into_view(self):
        browser = self.open(tall(100) + "\nTask 0 sends a 999 byte message to task 2.")
        view, arrow = browser.box("#view"), self.ARROW.format(999)
        self.assertGreater(browser.centre(arrow)[1], view["bottom"])
        browser.click("li[value='2']")
        self.assertTrue(view["top"] < browser.centre(arrow)[1] < view["bottom"])

    def test_pan_and_zoom(self):
        browser = self.open(RELAY)
        self.assert_all_in_view()
        first, arrow = browser.box("svg"), self.ARROW.format(10)
        x, y = browser.centre(arrow)

        browser.mouse("mouseWheel", x, y, deltaX=0, deltaY=-400)
        self.assertAlmostEqual(browser.box("svg")["width"], 2 * first["width"], delta=1)
        for now, before in zip(browser.centre(arrow), (x, y)):
            self.assertAlmostEqual(now, before, delta=2)
        browser.drag((x, y), (x + 50, y + 30))
        browser.press("ArrowDown")
        for now, expected in zip(browser.centre(arrow), (x + 50, y - 30)):
            self.assertAlmostEqual(now, expected, delta=2)

        for act, word, ratio in ((browser.click, "#fit", 1), (browser.click, "#in", 1.25), (browser.press, "0", 1),
                                 (browser.click, "#out", 0.8), (browser.press, "+", 1), (browser.press, "-", 0.8)):
            act(word)
            self.assertAlmostEqual(browser.box("svg")["width"], ratio * first["width"], delta=1, msg=word)

        self.assertGreaterEqual(browser.box("#source")["left"], browser.box("#view")["right"])
        browser.press("f")
        browser.resize(360, 640)
        self.assert_all_in_view()
        self.assertGreaterEqual(browser.box("#source")["top"], browser.box("#view")["bottom"])
        self.assertEqual(browser.value("document.documentElement.scrollWidth"), 360)


class LatexVis(DiagramTest):
    def vis(self, source, *words, driver=("--no-compile",), tasks=2, name="p.ncptl", **how):
        return self.ncptl("-q", "-b", "latex_vis", *driver, self.write(name, source), f"--tasks={tasks}", *words, **how)

    def widths(self, formula):
        tex = self.vis(RELAY, f"--arrow-width={formula}", tasks=3).stdout
        return [float(re.search(r"line width=([\d.]+)bp", style)[1]) for style, _, _ in arrows_of(tex)]

    def test_the_text_is_between_a_prologue_and_an_epilogue(self):
        tex = self.vis(f"{HOSTILE_LINE}\n{PING}.", "--comment=one\r\\two", "--seed=7").stdout
        before, after = tex.split("\n\\documentclass")[0], tex.split("\n\\end{document}\n")[1]
        self.assertEqual({line[0] for line in (before + "\n" + after).splitlines()}, {"%"})
        self.assert_mentions(before, "% # Number of tasks: 2\n", "generator: 7\n", "\\two", HOSTILE_LINE)
        self.assertIn("% # Program exited normally.\n", after)
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_loops_are_whole_unless_too_large(self):
        result = self.vis(f"For 40 repetitions {PING}.")
        self.assertEqual((len(arrows_of(result.stdout)), result.stderr), (40, ""))
        self.assertEqual(len(arrows_of(self.vis(f"For 40 repetitions {PING}.", "--kill-reps=1").stdout)), 1)
        result = self.vis(f"For 40 repetitions {PING}. For 100000 repetitions all tasks reset their counters.")
        self.assertEqual((len(arrows_of(result.stdout)), result.stderr), (40, ""))
        for count in ("20000", "1E12"):
            result = self.vis(f"For {count} repetitions {PING}.")
            self.assertIn("its loops are folded", result.stderr)
            self.assertIn(len(arrows_of(result.stdout)), range(1, 10))
        self.assertIn("this is a summary", self.vis(tall(20000)).stderr)

    def test_annotations(self):
        source = f'{PING} then\ntask 1 outputs\n"unseen" then all tasks synchronize.'

        def notes(*words):
            texts = " ".join(texts_of(self.vis(source, *words).stdout))
            return set(re.findall(r"(?:Post|Complete|Execute) ([A-Z]+(?: \[.*?\])?)", texts))

        self.assertEqual(notes(), set())
        self.assertEqual(notes("--annotate=1"), {"SEND", "RECEIVE", "SYNC"})
        self.assertEqual(notes("-A2"), {"SEND", "RECEIVE", "SYNC", "OUTPUT"})
        self.assertEqual(notes("-A", "SEND,output", "-L1"), {"SEND [1]", "OUTPUT [2-3]"})

    def test_time(self):
        def rows(*words):
            source = f'{PING} then task 1 outputs "unseen" then task 1 sends a 8 byte message to task 0.'
            return [(start[1], end[1]) for _, start, end in arrows_of(self.vis(source, *words).stdout)]

        (sent, arrived), (answered, _) = rows()
        self.assertGreater(arrived, sent + 5)
        self.assertAlmostEqual(answered, arrived, delta=4)
        (_, arrived), (answered, _) = rows("--every-event=1")
        self.assertGreater(answered, arrived + 5)
        (sent, arrived), (answered, returned) = rows("--zero-latency=1")
        self.assertAlmostEqual(sent, arrived, delta=4)
        self.assertAlmostEqual(answered, returned, delta=4)
        self.assertGreater(answered, arrived + 5)
        (sent, arrived), _ = rows("-Z1", "--hierarchy=2:3")
        self.assertGreater(arrived, sent + 5)

    def test_only_an_await_or_a_reduction_that_gets_something_takes_a_tick(self):
        def delay(between):
            source = f"{PING} then {between} then task 1 sends a 8 byte message to task 0."
            (_, _, arrived), (_, answered, _) = arrows_of(self.vis(source).stdout)
            return answered[1] - arrived[1]

        self.assertLess(delay("task 1 awaits completion"), 4)
        self.assertLess(delay("task 1 reduces an integer to task 0"), 4)
        self.assertGreater(delay("task 1 reduces an integer"), 5)

    def test_binary_tasks(self):
        self.assertLessEqual({"000", "001", "100"}, set(texts_of(self.vis(PING, "-B1", tasks=5).stdout)))

    def test_stagger(self):
        source = "Task 0 asynchronously sends 3 8 byte messages to task 1 then all tasks await completion."
        for points, distinct in ((0, 1), (4, 3)):
            arrows = arrows_of(self.vis(source, f"--stagger={points}").stdout)
            self.assertEqual((len(arrows), len({start for _, start, _ in arrows})), (3, distinct))

    def test_arrow_width_is_pythons_arithmetic(self):
        names = {name: getattr(math, name) for name in ("log", "log10", "log2", "sqrt", "ceil", "pi")} | {"math": math}
        for formula in ("1", "log10(m)", "math.sqrt(m) / 4", "max(0.5, min(m, 20, 30) / 1e1)", "9 - -2 ** 2 ** -1 - 3",
                        "-m % 7 + m // 300 + .5", "log(m, 2) * pi / 4", "3 if 10 < m <= 100 else (m != 10) + 1"):
            for width, m in zip(self.widths(formula), (10, 1000, 100), strict=True):
                self.assertAlmostEqual(width, eval(formula, names | {"m": m}), delta=0.01, msg=formula)

    def test_an_impossible_width_is_bounded_with_one_warning(self):
        result = self.vis("Task 0 sends 2 0 byte messages to task 1.", "-R", "log10(m)")
        self.assertEqual(result.stderr.count("--arrow-width is -inf for m = 0"), 1)
        self.assertEqual(self.widths("m ** 999"), [50] * 3)

    def test_bad_options(self):
        for option, complaint in (("-Ropen('made', 'w')", 'unknown name "open"'), ("-Rm +", "a value at the end"),
                                  ("-Rm m", 'an operator before "m"'), ("-Rlog()", "a value"), ("-Rmin(m)", "too few"),
                                  ("-R" + "(" * 5000, "longer than"), ("-R1 if m else x", 'name "x"'),
                                  ("-A3", "WAIT_ALL"), ("-ASEND,MAIL", '"MAIL"'), ("-Z2", "-Z"),
                                  ("--stagger=-1", "--stagger"), ("--logfile=x", "--logfile")):
            self.assertIn(complaint, self.vis(PING, option, status=1).stderr)
        self.assertEqual(self.files(), ["p.ncptl"])

    def test_a_program_has_its_options_unless_they_are_ours(self):
        source = 'n is "Count" and comes from "--{}" or "-r" with default 1. For n repetitions ' + PING
        self.assertEqual(len(arrows_of(self.vis(source.format("count"), "-r3").stdout)), 3)
        self.assertIn("--stagger", self.vis(source.format("stagger"), status=1).stderr)

    def test_a_deadlock_is_drawn_and_a_failed_assertion_is_not(self):
        result = self.vis(DEADLOCK, status=1)
        self.assertIn("deadlock", result.stderr)
        self.assert_mentions(result.stdout, "[pl-stuck", "% # Program aborted")
        self.assertEqual(self.vis('Assert that "never" with num_tasks > 2.', status=1).stdout, "")

    def test_missing_and_failing_programs(self):
        self.write("p.eps", "good")
        for variable, package in (("LATEX", "texlive-latex-base"), ("DVIPS", "texlive-binaries"),
                                  ("GS", "ghostscript")):
            env = {"LATEX": "true", "DVIPS": "true", "GS": "true", variable: "absent"}
            self.assert_mentions(self.vis(PING, driver=(), status=1, env=env).stderr, "absent", variable, package)
        env = {"LATEX": self.stand_in("broken", "echo '! No tikz.sty'; exit 1"), "DVIPS": "true", "GS": "true"}
        self.assertIn("! No tikz.sty", self.vis(PING, driver=("-K",), status=1, env=env).stderr)
        self.assertEqual(self.read("p.eps"), "good")
        self.assertEqual(self.files(), ["broken", "p.eps", "p.ncptl", "p.tex"])

    def test_the_source_is_not_overwritten(self):
        self.vis(PING, driver=("-K",), name="p.tex", status=1, env={"LATEX": "true", "DVIPS": "true", "GS": "true"})
        self.assertEqual(self.read("p.tex"), PING)

    @needs_tex
    def test_eps_and_dvi(self):
        awkward = self.temporary / "a b%d~#"
        awkward.mkdir()
        self.write("diagram.tex", "\\undefined")
        self.vis(f"{HOSTILE_LINE}\n{PING}.", "-A2", driver=("--keep-ints",), env={"TMPDIR": str(awkward)})
        self.assertRegex(self.read("p.eps"), r"^%!PS-Adobe-3.0 EPSF")
        box = [int(edge) for edge in re.search(r"%%BoundingBox: (.*)", self.read("p.eps"))[1].split()]
        paper = re.search(r"paperwidth=([\d.]+)bp \\paperheight=([\d.]+)bp", self.read("p.tex")).groups()
        for drawn, side in zip((box[2] - box[0], box[3] - box[1]), map(float, paper)):
            self.assertTrue(side / 2 < drawn <= side + 2, (box, paper))
        pixels = self.call("gs", "-q", "-dEPSCrop", "-sDEVICE=ppm", "-o", "-", "p.eps").stdout.split("\n", 4)[4].split()
        colours = set(zip(*[map(int, pixels)] * 3))
        self.assertIn((0, 114, 178), colours)
        self.assertNotIn((0, 0, 0), colours, "something has lost its colour")
        self.vis(PING, driver=("--no-link",), env={"GS": "absent"})
        self.assertEqual((self.folder / "p.dvi").read_bytes()[:2], b"\xf7\x02")
        self.assertEqual(self.files(), ["diagram.tex", "p.dvi", "p.eps", "p.ncptl", "p.tex"])
        self.assertEqual(list(awkward.iterdir()), [])


if __name__ == "__main__":
    unittest.main()

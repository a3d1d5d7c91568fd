"""Every command and program that the manual shows works, and every link leads somewhere.

A block's language says what is done with it, and a block of any other kind fails:

    ncptl     checked and interpreted, without a warning
    sh        run in page order, in one folder for each page. A command may end with a status that its comment names
    console   likewise, and the output must be as shown
    usage     a synopsis: the command must have each option
    json      parsed, and validated if it names a schema
    toml      parsed
    text      a sample or a grammar, which may hold no command

A comment on the line before a block changes that:

    <!-- file NAME -->        it is saved for the page's later commands; a script is run only by those
    <!-- status N -->         each of its commands ends so; for a program, `check` does
    <!-- at once -->          its commands run side by side
    <!-- covered by PATH -->  that script or test runs it
    <!-- not run: REASON -->
"""

import functools
import json
import re
import subprocess
import tomllib
import unittest
from contextlib import nullcontext

import jsonschema
import manual_pages
from harness import BUILD, ROOT
from manual_pages import PAGES
from manual_shell import ManualShell

# Commands that build, install, test or measure Parlance itself, and what covers each kind.
COVERED_COMMANDS = {
    r"scripts/(test|lint|install-packages)\b|\.ci/run|ctest |cmake --(preset|build)": ".ci/run",
    r"scripts/demo\b": "scripts/in-bare-debian",
    r"cmake --install ": "scripts/test-installation",
    r"(nice .*)?bench/run\b": "bench/run",
}

SMALL_LOGS = "parlance run latency --log-dir {} -- --trips=3 --warmups=1 --largest=4"
RING = "parlance examples ring > ring.ncptl"

# What a page supposes that the reader has.
GIVEN = {
    "README.md": ["cp $ROOT/docs/gallery/ring.ncptl my_test.ncptl", SMALL_LOGS.format("before"),
                  "cp -r before after", "cp -r before their-logs"],
    "docs/collectives.md": ["echo 'All tasks reduce 1K floats.' | parlance build - -o program"],
    "docs/commands.md": ["parlance examples latency > latency.ncptl"],
    "docs/diagram-formats.md": ["cp $ROOT/docs/gallery/ring.ncptl ."],
    "docs/formatting.md": [RING, "parlance examples latency | tee in.ncptl > latency.ncptl"],
    "docs/interpreter.md": ["parlance examples halo2d > halo2d.ncptl"],
    "docs/log-tools.md": [SMALL_LOGS.format("logs")],
    "docs/migrating.md": ["parlance examples latency > latency.ncptl"],
    "docs/reports.md": [SMALL_LOGS.format("before"), "cp -r before after", "parlance machines delta > mine.json"],
    "docs/reproducing.md": [SMALL_LOGS.format("their-logs")],
    "docs/slurm.md": ["cp $ROOT/docs/gallery/ring.ncptl ."],
    "docs/sockets.md": ["parlance build latency --backend sockets -o latency"],
    "docs/traces.md": [RING],
}

# A measurement takes as long as its precision needs, so these get options that shorten them.
SHORTER = {
    r"-n \d\d+ --launcher": "-n 4 --launcher",
    r"\bparlance calibrate\b": r"\g<0> --largest 1024 --repeat 1",
    r"\bparlance run latency\b(?!.* -- )[^#]*": r"\g<0> -- --trips=3 --warmups=1 --largest=4 ",
    r"\bparlance run osu_\w+(?!.* -- )[^#]*": r"\g<0> -- --iterations=3 --warmups=1 --largest=8 ",
    r"^\./latency --tasks[^#]*": r"\g<0> --trips=3 --warmups=1 --largest=4 ",
}

NEEDS = {"latex_vis": "latex", "-o halo.pdf": "rsvg-convert"}

A_COMMAND = re.compile(r"^\s*(\$ |(\S*/)?(parlance|ncptl(-\w+)?|mpirun|srun|sbatch|salloc|ssh|cmake|make) [^ :])",
                       re.MULTILINE)


@functools.cache
def help_of(*command):
    """Or nothing, if there is no such command."""
    result = subprocess.run([BUILD / "bin" / command[0], *command[1:], "--help"], stdin=subprocess.DEVNULL,
                            capture_output=True, text=True, check=False)
    return result.stdout + result.stderr if len(command) == 1 or f"{' '.join(command)} " in result.stdout else ""


def unknown_words(synopsis):
    """Those of `parlance SUBCOMMAND ...`, up to the program's own options, that its help does not have."""
    subcommand, rest = re.match(r"parlance ([a-z]+)(.*?)(?:\W--\s|$)", synopsis).groups()
    known = help_of("parlance", subcommand)
    if not known:
        return [subcommand]
    options = re.findall(r"(?<![\w-])--?[a-z][a-z-]*", re.sub(r"'[^']*'", "", rest))
    return [option for option in options if not re.search(rf"(?<![\w-]){option}(?![\w-])", known)]


class Manual(ManualShell):
    def follow(self, name, page):
        for command in GIVEN.get(name, []):
            self.type_in(command)
        for block in manual_pages.blocks(page):
            with self.subTest(f"{name}:{block.line}"):
                # These are long, and their own test compares each figure.
                if not (name.startswith("docs/studies/") and block.language == "sh"):
                    self.try_block(block)

    def try_block(self, block):
        note = re.fullmatch(r"|at once|not run: .+|covered by (?P<script>\S+)"
                            r"|(?:file (?P<file>[\w.-]+)(?:, |$))?(?:status (?P<status>\d+))?", block.note)
        self.assertTrue(note, f"unknown note: {block.note}")
        if note["script"]:
            self.assertTrue((ROOT / note["script"]).is_file(), note["script"])
        if note["script"] or block.note.startswith("not run"):
            return
        status = int(note["status"] or 0)
        if note["file"]:
            self.write(note["file"], self.at_home(block.text))
        match block.language:
            case "ncptl":
                self.try_program(block.text, status)
            case "sh" | "console" if not note["file"]:
                self.try_commands(block, status)
            case "usage":
                for line in block.text.splitlines():
                    self.assertRegex(line, r"^(parlance|ncptl) .*[A-Z]{3}")
                    self.assertEqual(unknown_words(line) if line.startswith("parlance") else [], [], line)
            case "json":
                document = json.loads(block.text)
                if kind := re.fullmatch(r"parlance\.(\w+)/1", document.get("schema", "")):
                    jsonschema.validate(document, json.loads((ROOT / f"gui-schemas/{kind[1]}.schema.json").read_text()))
            case "toml":
                tomllib.loads(block.text)
            case "text":
                self.assertNotRegex(block.text, A_COMMAND, "commands belong in an sh block")
            case _:
                self.assertTrue(note["file"], "nothing tests this block; see the top of tests/system/manual_test.py")

    def try_program(self, source, status):
        checked = self.parlance("check", "-", "-n16", stdin=source, status=status)
        if status == 0:
            self.assertNotRegex(checked.stdout + checked.stderr, r":\d+: warning")
            # A pass mark is for a real machine, and may fail in ticks.
            self.type_in(f"parlance sim - -n16 --model logical <<'END'\n{source}END", (0, 3))

    def try_commands(self, block, status):
        commands = manual_pages.commands(block)
        if block.note == "at once":
            jobs = "".join(f"({self.shortened(command)}\n) & jobs+=($!)\n" for command, _ in commands)
            self.type_in(jobs + 'for job in "${jobs[@]}"; do wait "$job"; done')
            return
        for command, shown in commands:
            if covers := [script for start, script in COVERED_COMMANDS.items() if re.match(start, command)]:
                self.assertTrue((ROOT / covers[0]).is_file(), covers[0])
                continue
            with self.subTest(command):
                for word, program in NEEDS.items():
                    if word in command and not self.type_in(f"command -v {program}", (0, 1)):
                        self.skipTest(f"{program} is not installed")
                may_end_with = [int(number) for number in re.findall(r"#.*\bstatus (\d+)", command)]
                output = self.type_in(self.shortened(command) if shown is None else command, [status, *may_end_with])
                if shown is not None:
                    self.assertTrue(manual_pages.shows(shown, output), f"shown:\n{shown}\nprinted:\n{output}")

    @staticmethod
    def shortened(command):
        for long, short in SHORTER.items():
            command = re.sub(long, short, command)
        return command


class Pages(Manual):
    """Gets a test for each page."""


for path in PAGES:
    def test(self, path=path):
        self.follow(str(path.relative_to(ROOT)), path.read_text())

    setattr(Pages, "test_" + re.sub(r"\W", "_", str(path.relative_to(ROOT).with_suffix(""))), test)


class Prose(unittest.TestCase):
    def test_links_lead_to_files_and_headings(self):
        dead = []
        for page in PAGES:
            for link in manual_pages.links(page.read_text()):
                file, _, anchor = link.partition("#")
                target = page.parent / file if file else page
                if "://" not in link and not (
                        target.exists() and (not anchor or anchor in manual_pages.anchors(target.read_text()))):
                    dead.append(f"{page.relative_to(ROOT)}: {link}")
        self.assertEqual(dead, [])

    def test_every_page_can_be_reached_from_the_readme(self):
        reached = [ROOT / "README.md"]
        for page in reached:
            targets = {(page.parent / link.partition("#")[0]).resolve()
                       for link in manual_pages.links(page.read_text())}
            reached += [target for target in PAGES if target in targets and target not in reached]
        self.assertEqual(set(PAGES) - set(reached), set())

    def test_commands_within_sentences_have_their_options(self):
        wrong = [f"{page.relative_to(ROOT)}: {command}: {words}" for page in PAGES
                 for command in re.findall(r"`(parlance [a-z][^`]*)`", manual_pages.prose(page.read_text()))
                 if (words := unknown_words(" ".join(command.split())))]
        self.assertEqual(wrong, [])


class WrongBlocks(Manual):
    def subTest(self, *_):
        return nullcontext()

    def test_each_kind_of_mistake_fails(self):
        for page in ["Text.\n\n    parlance examples\n",
                     "```\nparlance examples\n```\n",
                     "```bash\nparlance examples\n```\n",
                     "```text\nparlance examples\n```\n",
                     "```sh\nparlance examples\nparlance topo donut:4 | cat\n```\n",
                     "```console\n$ parlance topo ring:4\n...\n  Nodes:            5\n...\n```\n",
                     "```ncptl\nAll tasks t send an 8 byte message to task (t+1) mod num_tasks.\n```\n",
                     "```usage\nparlance topo SHAPE [--xml]\n```\n",
                     "<!-- covered by scripts/nothing -->\n```sh\ntrue\n```\n",
                     "<!-- status 3 -->\n```sh\nparlance examples\n```\n",
                     "<!-- at once -->\n```sh\nfalse\ntrue\n```\n"]:
            with self.assertRaises(AssertionError, msg=page):
                self.follow("page", page)

    def test_no_host_is_left_in_a_command(self):
        self.assertEqual(self.at_home("run --hosts=me@a,b --coordinator [::2]:80"),
                         f"run --hosts=127.0.0.2,127.0.0.3 --coordinator 127.0.0.4:{self.port}")


if __name__ == "__main__":
    unittest.main()

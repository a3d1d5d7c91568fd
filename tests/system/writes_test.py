"""Every command that writes, against a full disk, a closed pipe, Ctrl-C and SIGKILL: the promise of docs/limits.md."""

import contextlib
import fcntl
import http.client
import re
import shlex
import shutil
import signal
import subprocess
import unittest
from dataclasses import dataclass
from pathlib import Path

from harness import BUILD, SystemTest
from lsp_client import framed
from mishaps import (Preparation, closed_pipe, enter_mount_namespace, full_disk, full_standard_output,
                     signal_on_change, small_disk)
from studio_harness import PING, StudioTest
from trace_harness import HAS_OTF2
from processes import descendants

PROGRAM = """Trips is "Round trips" and comes from "--trips" or "-t" with default 2.
Task 0 outputs "ran" then all tasks log 1 as "x" then
for trips repetitions { task 0 sends a 8 byte message to task num_tasks-1 then
  task num_tasks-1 sends a 8 byte message to task 0 }.
"""
SOURCES = {"p.ncptl": PROGRAM, "c.ncptl": 'Task 0 backend executes "puts(\\"c\\");".'}
ENDLESS = "--trips=1E15"
AFRESH = "rm -rf out/*"
EDITOR = b"".join(framed(b'{"jsonrpc":"2.0",%s}' % body) for body in (
    b'"id":1,"method":"initialize","params":{"capabilities":{}}', b'"id":2,"method":"shutdown"', b'"method":"exit"'))
NO_ROOM = "No space left on device|File (is )?too large"
HAS_DOT, HAS_RSVG = (bool(shutil.which(name)) for name in ("dot", "rsvg-convert"))
FINISHED = b"Program exited normally"


@dataclass(frozen=True)
class Writer:
    """A command whose products, if it has any, go in out/."""

    command: str
    before: str = ""  # a shell command that gives it work again
    stdin: str = ""
    runs: bool = True  # in this build, on this host
    scratch: bool = False  # it also writes in TMPDIR or the cache
    nested: bool = False  # its drafts are in a folder
    logs: bool = False  # its products are logs, which grow in place
    lasting: str = ""  # of logs: the words that make the run last until it is stopped


WRITERS = (
    Writer("parlance run p.ncptl --log-dir=out", logs=True, lasting=f"-- {ENDLESS}"),
    Writer("parlance run p.ncptl --log-dir=elsewhere", before='rm -rf "$PARLANCE_CACHE_DIR"/*', scratch=True),
    Writer("parlance build p.ncptl --backend=sockets -o out/p", scratch=True),
    Writer("parlance build c.ncptl --emit=source -o out/c.cpp"),
    Writer("parlance build c.ncptl --emit=bundle -o out/bundle", nested=True),
    Writer("parlance check p.ncptl -n 2 --json"),
    Writer("parlance sim p.ncptl --log-dir=out", logs=True, lasting=f"-- {ENDLESS}"),
    Writer("parlance sim p.ncptl --topology=mesh:4x4 --heatmap=out/h.svg"),
    Writer("parlance sim p.ncptl --sweep=tasks=2,4"),
    *(Writer(f"parlance draw p.ncptl -o out/d.{kind}") for kind in ("svg", "html", "tex")),
    *(Writer(f"parlance draw p.ncptl -o out/d.{kind}", runs=HAS_RSVG, scratch=True) for kind in ("png", "pdf")),
    *(Writer(f"parlance trace p.ncptl --format={kind} -o out/t") for kind in ("perfetto", "paraver", "picl", "goal")),
    Writer("parlance trace p.ncptl --format=otf2 -o out/t", runs=HAS_OTF2, nested=True),
    Writer("parlance trace p.ncptl --format=goal -o -"),
    Writer("parlance topo ring:8"),
    Writer("parlance machines bgq"),
    Writer("parlance stats p.ncptl -o out/m.svg"),
    Writer("parlance examples latency"),
    Writer("parlance show logs"),
    Writer("parlance report logs -o out/r.html"),
    Writer("parlance report latency --svg-dir=out"),
    Writer("parlance compare logs logs"),
    Writer("parlance reproduce logs --log-dir=out", before=AFRESH, logs=True),
    Writer("parlance calibrate --from-logs=measured -o out/m.json"),
    Writer("parlance fmt out/p.ncptl", before="cp p.ncptl out"),
    Writer("parlance fmt -", stdin=PROGRAM),
    Writer("parlance lsp", stdin=EDITOR.decode()),
    Writer("ncptl -q --backend=c_mpi -E -o out/c.cpp c.ncptl"),
    Writer("ncptl -q --backend=c_udgram -E p.ncptl"),
    Writer("ncptl -q --backend=c_seq -c -o out/c.o c.ncptl", scratch=True),
    Writer("ncptl -q --backend=c_trace -E -o out/p.cpp p.ncptl --trace=c_udgram"),
    Writer("ncptl -q --backend=c_profile -E -o out/p.cpp p.ncptl --profile=c_udgram"),
    Writer("ncptl -q --backend=interpret p.ncptl --tasks=2 --logfile=out/%p.log", before=AFRESH, logs=True,
           lasting=ENDLESS),
    *(Writer(f"ncptl -q --backend={name} -o out/t p.ncptl --tasks=2 --seed=1")
      for name in ("stats", "paraver", "picl")),
    Writer("ncptl -q --backend=latex_vis -E -o out/d.tex p.ncptl --tasks=2"),
    Writer("ncptl -q --backend=dot_ast -o out/t.ps c.ncptl", runs=HAS_DOT, scratch=True),
    Writer("ncptl-logextract logs/p-0.log"),
    Writer("ncptl-logextract -o out/t.csv logs/p-0.log"),
    Writer("ncptl-logmerge logs/p-0.log logs/p-1.log"),
    Writer("ncptl-logmerge -o out/merged.log logs/p-0.log logs/p-1.log"),
    Writer("ncptl-logunmerge --logfile=out/%p.log merged.log"),
    Writer("./p --tasks=2 --logfile=out/%p.log", before=AFRESH, logs=True, lasting=ENDLESS),
)

# Subcommands that have no row above, and why.
WITHOUT_A_ROW = {"studio": "the class Studio has it"}

# How to make each input that is no source, if a command names it.
INPUTS = {
    "logs": "parlance sim p.ncptl --log-dir=logs",
    "latency": "parlance sim latency --log-dir=latency -- --largest=64 --trips=2",
    "merged.log": "parlance sim p.ncptl --log-dir=logs && ncptl-logmerge -o merged.log logs/*.log",
    "measured": "parlance calibrate -o m.json --log-dir=measured --repeat=1 --largest=1024",
    "./p": "parlance build p.ncptl --backend=sockets -o p",
}


def contents(folder: Path, hidden: bool = True) -> dict[str, bytes | None]:
    return {name: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")
            if (name := str(path.relative_to(folder))) and (hidden or ".parlance-" not in name)}


class Mishaps(SystemTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["PATH"] = f"{BUILD / 'bin'}:{self.environment['PATH']}"
        self.out, scratch = self.folder / "out", self.temporary
        self.enterContext(small_disk(self.out))
        self.enterContext(small_disk(scratch))
        self.scratch, self.temporary, self.cache = scratch, scratch / "tmp", scratch / "cache"
        self.temporary.mkdir()
        self.cache.mkdir()
        self.environment |= {"TMPDIR": str(self.temporary), "PARLANCE_CACHE_DIR": str(self.cache)}
        self.preparation: Preparation | None = None

    def start(self, *words: object, env: dict[str, str] | None = None) -> subprocess.Popen[str]:
        preparation, self.preparation = self.preparation, None
        return subprocess.Popen(
            [str(word) for word in words], cwd=self.folder, env=self.environment | (env or {}), encoding="utf-8",
            errors="replace", stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            start_new_session=True, preexec_fn=preparation)

    def assert_nothing_left(self) -> None:
        self.wait_until(lambda: not descendants())
        self.assertEqual([*self.temporary.iterdir(), *self.cache.glob(".*"), *self.folder.rglob(".parlance-*")], [])


class Commands(Mishaps):
    writer: Writer

    def prepare(self) -> None:
        if self.writer.before:
            self.call("sh", "-c", self.writer.before)
        self.earlier = contents(self.out, hidden=False)

    def attempt(self, preparation: Preparation | None, status: int | None = None,
                more: str = "") -> subprocess.CompletedProcess[str]:
        self.preparation = preparation
        result = self.call(*shlex.split(f"{self.writer.command} {more}"), status=status, stdin=self.writer.stdin)
        self.assertNotIn("a bug in Parlance", result.stderr)
        return result

    def assert_no_harm(self) -> None:
        now = contents(self.out, hidden=False)
        if not self.writer.logs:
            # A signal that comes with the last write may let the new file in, which differs only in its dates.
            before, after = ({name: re.sub(rb"\d+", b"0", text or b"") for name, text in files.items()}
                             for files in (self.earlier, now))
            self.assertEqual([name for name in before | after if before.get(name) != after.get(name)][:5], [])
            return
        self.assertTrue(set(self.earlier.values()) - {None, b""} <= set(now.values()), "an earlier log is lost")
        for name, text in now.items():
            if text and text not in self.earlier.values():
                self.assertFalse(FINISHED in text, f"{name} passes for whole")

    def try_full_disk(self, disk: Path, room: int) -> None:
        self.prepare()
        with full_disk(disk, room) as preparation:
            self.assertRegex(self.attempt(preparation).stderr, NO_ROOM)
        self.assert_no_harm()
        self.assert_nothing_left()

    def try_signal(self, number: int, change: int, folders: list[Path]) -> None:
        self.prepare()
        with signal_on_change(number, change, [folder for folder in folders if folder.exists()]) as preparation:
            self.attempt(preparation, more=self.writer.lasting)
        self.wait_until(lambda: not descendants())
        self.assert_no_harm()
        if number != signal.SIGKILL:
            self.assert_nothing_left()

    def try_all(self) -> None:
        writer = self.writer
        self.prepare()
        prints = self.attempt(None, status=0).stdout != ""
        products = [text for text in contents(self.out).values() if text]
        self.assertTrue(prints or products, "it writes nothing")
        folders = [self.out, *(path for path in self.out.iterdir() if path.is_dir())]
        moments = [(fcntl.DN_CREATE, [self.temporary, self.cache])] if writer.scratch else []
        if products:
            moments.append((fcntl.DN_CREATE if writer.nested else fcntl.DN_MODIFY, folders))
            with self.subTest("a full disk"):
                self.try_full_disk(self.out, 0 if writer.logs else max(map(len, products)) // 2)
        if writer.scratch:
            with self.subTest("a full TMPDIR and cache"):
                self.try_full_disk(self.scratch, 0)
        for moment in moments:
            with self.subTest("Ctrl-C", folder=moment[1][0].name):
                self.try_signal(signal.SIGINT, *moment)
        # The commands that compile or convert print through the same code as other rows.
        if prints and not writer.scratch:
            with self.subTest("a closed pipe"), closed_pipe() as preparation:
                self.prepare()
                self.assertIn("Broken pipe", self.attempt(preparation).stderr)
                self.assert_nothing_left()
            with self.subTest("standard output on a full disk"):
                self.prepare()
                self.assertRegex(self.attempt(full_standard_output).stderr, NO_ROOM)
                self.assert_nothing_left()
        if moments:
            with self.subTest("SIGKILL"):
                self.try_signal(signal.SIGKILL, *moments[-1])
                self.prepare()
                self.attempt(None, status=0)

    def test_each(self) -> None:
        for name, text in SOURCES.items():
            self.write(name, text)
        for self.writer in WRITERS:
            with self.subTest(command=self.writer.command):
                if not self.writer.runs:
                    self.skipTest("it needs what is not installed")
                for path in [*self.out.iterdir(), *self.temporary.iterdir(), *self.cache.glob(".*")]:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
                for word in re.split("[ =]|(?<=logs)/", self.writer.command):
                    if word in INPUTS and not (self.folder / word).exists():
                        self.call("sh", "-c", INPUTS[word])
                self.try_all()

    def test_the_table_has_every_subcommand_backend_and_format(self) -> None:
        def listed(heading: str, *words: str) -> list[str]:
            names = re.findall(r"^  (\w\S*)", self.call(*words, "--help").stdout.partition(heading)[2], re.MULTILINE)
            self.assertGreater(len(names), 5)
            return names

        def choices(subcommand: str, pattern: str) -> list[str]:
            found = re.search(pattern, self.call("parlance", subcommand, "--help").stdout)
            self.assertTrue(found, f"the help of {subcommand} has changed")
            return re.findall(r"\b(?!or\b)\w+", found[1])

        wanted = [f"parlance {name} " for name in listed("Subcommands:", "parlance") if name not in WITHOUT_A_ROW]
        wanted += [f"--backend={name} " for name in listed("Backends:", "ncptl")]
        wanted += [f"--format={name} " for name in choices("trace", r"--format \S*\{(.*?)\}")]
        wanted += [f"out/d.{name} " for name in choices("draw", r"FILE(\.svg.*)")]
        wanted += [f"{path.name} " for path in (BUILD / "bin").iterdir()]
        commands = "".join(f"{writer.command} \n" for writer in WRITERS)
        self.assertEqual([words for words in wanted if words not in commands], [])

    def test_the_cache_drops_a_draft_that_was_abandoned(self) -> None:
        for name, age in ((".parlance-killed", "40 days ago"), (".parlance-in-use", "2 days ago")):
            (self.cache / name).mkdir()
            self.call("touch", "-d", age, self.cache / name)
        self.run_source(PING)
        self.assertEqual([path.name for path in self.cache.glob(".*")], [".parlance-in-use"])

    def test_a_draft_that_has_our_process_id_is_not_taken_over(self) -> None:
        self.call("sh", "-c", 'echo theirs > out/.parlance-$$-0.tmp; exec parlance stats latency -o out/m.svg')
        self.assertEqual([path.read_text() for path in self.out.glob(".*")], ["theirs\n"])


@unittest.skipUnless((BUILD / "libexec/parlance-studio").exists(), "this build has no studio")
class Studio(Mishaps, StudioTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("out/p.ncptl", "# earlier\n")
        self.saving = {"path": "out/p.ncptl", "text": PING * 1000, "force": True}

    def test_a_closed_pipe(self) -> None:
        with closed_pipe() as self.preparation:
            self.assertIn("Broken pipe", self.parlance("studio", "--no-open", status=1).stderr)
        self.assert_nothing_left()

    def test_a_full_disk(self) -> None:
        with full_disk(self.out, 8192) as self.preparation:
            self.serve()
            self.assertRegex(self.exchange("save", self.saving)["message"], NO_ROOM)
        self.assertEqual(contents(self.out), {"p.ncptl": b"# earlier\n"})

    def save_until(self, number: int) -> None:
        with signal_on_change(number, fcntl.DN_MODIFY, [self.out]) as self.preparation:
            self.serve()
            with contextlib.suppress(OSError, http.client.HTTPException):
                self.exchange("save", self.saving)
            self.wait_until(lambda: not descendants())

    def test_ctrl_c_lets_a_save_finish(self) -> None:
        self.save_until(signal.SIGINT)
        self.assertEqual(self.read("out/p.ncptl"), self.saving["text"])
        self.assert_nothing_left()

    def test_sigkill(self) -> None:
        self.save_until(signal.SIGKILL)
        self.assertEqual(self.read("out/p.ncptl"), "# earlier\n")
        self.serve()
        self.assertEqual(self.ask("files")["paths"], ["out/p.ncptl"])
        self.ask("save", **self.saving)


if __name__ == "__main__":
    enter_mount_namespace()
    unittest.main()

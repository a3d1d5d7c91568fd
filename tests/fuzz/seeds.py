"""What each fuzzer starts from: the repository's own cases, and the words that the code under test looks for."""

import json
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def contents(*patterns: str) -> Iterator[bytes]:
    for pattern in patterns:
        for path in sorted(ROOT.glob(pattern)):
            yield path.read_bytes()


def programs() -> Iterator[bytes]:
    for text in contents("examples/**/*.ncptl", "tests/conformance/cases/**/*.ncptl", "tests/samples/awkward/*.ncptl"):
        # Long comments would take most of the mutations.
        yield re.sub(rb"(?m)^(#.*\n)+", b"# c\n", text)


def logs() -> Iterator[bytes]:
    read = re.compile(rb"Rank|Processor|Number of|file|Log |Parlance|version|seed|Host|Program|Expect|Until|identifier")
    for text in contents("tests/samples/logs/**/*.log"):
        yield text
        yield b"".join(line for line in text.splitlines(keepends=True)
                       if not re.match(rb"# \w[^:]*: ", line) or read.search(line.split(b":")[0]))


def machines() -> Iterator[bytes]:
    yield from contents("backends/network/machine/presets/*.json")
    figures = [{}, {"gap": {"0": "1ns", "4K": "2us"}, "latency": "0:300ns,4K:1.2us", "bandwidth": "1:1MB/s,1M:9GB/s"},
               {"ports": 2, "tasks_per_node": 2, "eager_limit": "none", "tie": "simgrid", "header_bytes": 32},
               {"lockstep": True, "send_overhead": "9e6s", "hop_latency": "1e6s", "bandwidth": "1B/s"}]
    for shape in re.findall(r'Kind\{"([^"]+)"', (ROOT / "backends/network/topology/shapes.cpp").read_text()):
        for chosen in figures:
            yield json.dumps({"schema": "parlance.machine/1", "shape": shape, **chosen}).encode()


def socket_scripts() -> Iterator[bytes]:
    choices = random.Random(1)
    for scene in range(100):
        yield bytes([scene % 4, *(choices.randrange(256) for _ in range(scene * 2))])


def studio_requests() -> Iterator[bytes]:
    def request(route: str, **fields: object) -> bytes:
        return f"{route}\n{json.dumps(fields)}".encode()

    yield b"GET\t/\tlocalhost:80\thttp://localhost:80\t\n"
    yield b"POST\t/api/files\t[::1]:80\thttp://[::1]:80\tBearer token\n{}"
    yield from (request(route) for route in ("session", "files", "stop"))
    yield request("example", name="latency")
    for path in ("a.ncptl", "inner/../b.ncptl", "link.ncptl", "../outside.ncptl", "up/outside.ncptl"):
        yield request("open", path=path)
        yield request("save", path=path, text="all tasks synchronize.\n", version="1", force=True)
        yield request("sketch", path=path, tasks=2, text='task 0 sends file_data("data.txt") messages to task 1')
    yield request("extend", arrows=[[0, 1], [1, 2], [2, 3]], tasks=8, period=4, text="")
    yield request("extend", arrows=[[0, 2], [1, 3], [4, 6]], tasks=16)
    short = [text.decode(errors="replace") for text in programs() if len(text) < 400]
    for number, text in enumerate(short):
        route = ("read", "format", "complete", "hover", "definition", "sketch")[number % 6]
        yield request(route, text=text, at=len(text) // 2, tasks=4, options=[])
        small = re.sub(r"\d\w+", "8", text)
        machine = {"machine": "bgq"} if number % 3 == 0 else {}
        if number % 2 == 0:
            yield request("preview", text=small, tasks=4, options=["--seed", "2"], **machine)
        else:
            yield request("export", text=small, tasks=3, format=("svg", "html", "tex", "cpp")[number // 2 % 4],
                          **machine)


@dataclass(frozen=True)
class Fuzzer:
    seeds: Callable[[], Iterator[bytes]]
    longest_input: int
    sources_of_words: tuple[str, ...] = ()

    def words(self) -> set[bytes]:
        """The short literals of C++, JSON and ANTLR."""
        literal = re.compile(rb'''"([^"\\\n]{2,40})"|'([a-z_]{2,40})\'''')
        return {match[1] or match[2] for text in contents(*self.sources_of_words) for match in literal.finditer(text)
                if not match[0].endswith(b'.h"')}


FUZZERS = {
    "log": Fuzzer(logs, 8192, ("tools/results/*.cpp", "runtime/log/*.h")),
    "machine": Fuzzer(machines, 2048, ("backends/network/machine/*.cpp", "gui-schemas/machine.schema.json")),
    "program": Fuzzer(programs, 1024, ("grammar/ParlanceLexer.g4", "compiler/syntax/unreserved.cpp")),
    "sockets": Fuzzer(socket_scripts, 512),
    "studio": Fuzzer(studio_requests, 4096, ("tools/studio/**/*.cpp", "gui-schemas/program.schema.json",
                                             "grammar/ParlanceLexer.g4")),
}

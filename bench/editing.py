"""What an editor waits for from `parlance lsp`, in a program of 100 lines that is one sentence."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from typing import Any

from harness import Bench, Figure

URI = "file:///p.ncptl"
HEAD = """reps is "Repetitions" and comes from "--reps" or "-r" with default 100.
For each size in {1, 2, 4, ..., 1M} for reps repetitions {
"""
STEP = "  all tasks t asynchronously send a size byte message to task (t+1) mod num_tasks then\n"
ENDINGS = {"whole": "  task 0 outputs size\n}.", "half typed": "  task 0 sends a then\n  task 0 outputs size"}
TRIALS = 200


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process

    def exchange(self, message: dict[str, Any]) -> tuple[float, Any]:
        """The seconds until the next message came, and that message."""
        assert self.process.stdin and self.process.stdout
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        start = time.perf_counter()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()
        length = int(self.process.stdout.readline().split()[1])
        answer = self.process.stdout.read(length + 2)
        return time.perf_counter() - start, json.loads(answer)


def editing(bench: Bench) -> Iterator[Figure]:
    with subprocess.Popen([bench.parlance, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        server = Server(process)
        server.exchange({"id": 0, "method": "initialize", "params": {"capabilities": {}}})
        for state, ending in ENDINGS.items():
            text = HEAD + STEP * 96 + ending
            above = text[:text.rindex("size") + 2].split("\n")
            params = {"textDocument": {"uri": URI, "text": text},
                      "position": {"line": len(above) - 1, "character": len(above[-1])}}
            for method, proof in (("didOpen", "'diagnostics'"), ("completion", "'size'"), ("hover", "for each size"),
                                  ("definition", "'line': 1"), ("semanticTokens/full", "[0, 0, 4")):
                message: dict[str, Any] = {"method": f"textDocument/{method}", "params": params}
                trials = [server.exchange(message if method == "didOpen" else message | {"id": 1})
                          for _ in range(TRIALS)]
                if proof not in str(trials[-1][1]):
                    raise SystemExit(f"{method} gave {trials[-1][1]}")
                name = "diagnostics" if method == "didOpen" else method
                yield Figure(f"lsp, {state}: {name}", 1000 * statistics.median(each for each, _ in trials), "ms",
                             at_most=10, note=f"the first took {1000 * trials[0][0]:.3g} ms")


BENCHMARKS = (editing,)

"""Each kind of work at its usual size and at ten times that."""

import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import Bench, Figure, Words

MEBIBYTE = 1 << 20
PAIRS = 3

# A job ten times as large no longer fits the caches, and a sort has its logarithm.
MOST_TIME = 15
MOST_MEMORY = 11

SHAPE = "(16*, 16*, num_tasks/256*)"
HALO = "for each way in {-1, 1} {" + " then ".join(
    f"all tasks t asynchronously send a 8K byte message to task mesh_neighbor({SHAPE}, t, ({offset}))"
    for offset in ("way, 0, 0", "0, way, 0", "0, 0, way")) + "} then all tasks await completion"


def program(bench: Bench, name: str, text: str) -> Path:
    path = bench.folder / f"{name}.ncptl"
    path.write_text(text)
    return path


def statements(bench: Bench, count: int) -> Path:
    return program(bench, f"statements{count}", " then\n".join(
        f"task {i % 2} sends a {i}*num_tasks byte message to task {1 - i % 2}" for i in range(count)))


def halo(bench: Bench, layers: int, steps: int = 10) -> Words:
    return [program(bench, f"halo{steps}", f"For {steps} repetitions {{ {HALO} }}"), "-n", str(256 * layers)]


def on_torus(bench: Bench, model: str, layers: int, steps: int = 10) -> Words:
    return ["sim", *halo(bench, layers, steps), "--model", model, "--topology", f"torus:16x16x{layers}"]


def sizes(bench: Bench, count: int, action: str) -> Path:
    return program(bench, f"sizes{count}", f"For each size in {{1, ..., {count}}} {action}")


PING = "task 0 sends a size byte message to task 1"

# From a scale of 1 or 10 to the words after `parlance`.
JOBS: dict[str, Callable[[Bench, int], Words]] = {
    "fmt, 10,000 statements": lambda bench, scale: ["fmt", statements(bench, 10_000 * scale)],
    "C++ for 10,000 statements": lambda bench, scale: [
        "build", statements(bench, 10_000 * scale), "--backend", "mpi", "--emit", "source", "-o", "p.cpp"],
    "check, 65,536 tasks": lambda bench, scale: ["check", *halo(bench, 256 * scale)],
    "ticks, 65,536 tasks": lambda bench, scale: ["sim", *halo(bench, 256 * scale), "--model", "logical"],
    "wormhole, 65,536 tasks": lambda bench, scale: on_torus(bench, "wormhole", 256 * scale),
    "wormhole, 100 steps": lambda bench, scale: on_torus(bench, "wormhole", 16, 100 * scale),
    "loggp, 65,536 tasks": lambda bench, scale: on_torus(bench, "loggp", 256 * scale),
    "maxmin, 4,096 tasks": lambda bench, scale: on_torus(bench, "maxmin", 16 * scale),
    "sim --explain, 4,096 tasks": lambda bench, scale: [*on_torus(bench, "wormhole", 16 * scale), "--explain"],
    "stats, 16,384 tasks": lambda bench, scale: ["stats", *halo(bench, 64 * scale)],
    "draw, 20,000 arrows": lambda bench, scale: [
        "draw", sizes(bench, 20_000 * scale, PING), "--max-events", "10000000", "-o", "p.svg"],
    "trace, 100,000 messages": lambda bench, scale: [
        "trace", sizes(bench, 100_000 * scale, PING), "--format", "perfetto", "-o", "p.json"],
    "a table of 100,000 rows": lambda bench, scale: [
        "sim", sizes(bench, 100_000 * scale, 'task 0 logs size as "Bytes"'), "--json"],
}


def cost(bench: Bench, words: Words) -> tuple[float, float]:
    """CPU seconds and MiB."""
    run = bench.run([bench.parlance, *words])
    return run.cpu_seconds, run.peak_bytes / MEBIBYTE


def growth(bench: Bench) -> Iterator[Figure]:
    for name, job in JOBS.items():
        pairs = [(cost(bench, job(bench, 1)), cost(bench, job(bench, 10))) for _ in range(PAIRS)]
        for index, (what, unit, most) in enumerate((("time", "s", MOST_TIME), ("memory", "MiB", MOST_MEMORY))):
            usual, large = (statistics.median(pair[side][index] for pair in pairs) for side in (0, 1))
            ratio = statistics.median(pair[1][index] / pair[0][index] for pair in pairs)
            yield Figure(f"ten times {name}: {what}", ratio, "x", at_most=most,
                         note=f"{large:.3g} against {usual:.3g} {unit}")


BENCHMARKS = (growth,)

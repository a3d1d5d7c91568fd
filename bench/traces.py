"""Each format of trace against plain `sim`, at 10 million events or more. Needs 8 GB of disk."""

import shutil
from collections.abc import Iterator

from harness import PROGRAMS, Bench, Figure, Words

MEBIBYTE = 1 << 20
FORMATS = ("perfetto", "otf2", "paraver", "picl", "goal")
EVENTS = 10_000_000

PING_PONG = f"""For {EVENTS // 4} repetitions {{
  task 0 sends a 64 byte message to task 1 then
  task 1 sends a 64 byte message to task 0
}}
"""


# All its messages are pending at once.
FLOOD = f"Task 0 asynchronously sends {EVENTS // 2} 64 byte messages to task 1 then all tasks await completion."


def against_sim(bench: Bench, name: str, words: Words) -> Iterator[Figure]:
    plain = bench.run([bench.parlance, "sim", *words])
    folder = bench.folder / "traces"
    for form in FORMATS:
        folder.mkdir()
        run = bench.run([bench.parlance, "trace", f"--format={form}", "-o", folder / "trace", *words])
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        shutil.rmtree(folder)
        if size < EVENTS:
            raise SystemExit(f"the {form} trace of {name} has only {size} bytes")
        yield Figure(f"{name}, {form}: memory beyond sim", (run.peak_bytes - plain.peak_bytes) / MEBIBYTE, "MiB",
                     at_most=64,
                     note=f"{run.cpu_seconds:.1f} against {plain.cpu_seconds:.2f} s of CPU; {size / 1e6:.0f} MB")


def trace_ping_pong(bench: Bench) -> Iterator[Figure]:
    (bench.folder / "ping_pong.ncptl").write_text(PING_PONG)
    yield from against_sim(bench, "ping-pong in ticks", ["ping_pong.ncptl", "--tasks=2", "--model=logical"])


def trace_flood(bench: Bench) -> Iterator[Figure]:
    (bench.folder / "flood.ncptl").write_text(FLOOD)
    yield from against_sim(bench, "flood in ticks", ["flood.ncptl", "--tasks=2", "--model=logical"])


def trace_halo(bench: Bench) -> Iterator[Figure]:
    # In each step a task sends six messages, receives six and waits.
    steps = EVENTS // (13 * 4096) + 1
    yield from against_sim(bench, "halo3d on 16x16x16",
                           [PROGRAMS / "halo3d.ncptl", "--topology=torus:16x16x16", "--", f"--steps={steps}"])


BENCHMARKS = [trace_ping_pong, trace_flood, trace_halo]

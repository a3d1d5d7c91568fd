"""The interpreter, on one core and in CPU time."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import PROGRAMS, Bench, Figure, Run, expect, median_ratio

MEBIBYTE = 1 << 20
MILLION = 1 << 20


def interpret(bench: Bench, program: str | Path, tasks: int, *options: str) -> Run:
    path = PROGRAMS / f"{program}.ncptl" if isinstance(program, str) else program
    return bench.run(["env", "NCPTL_LOG_ONLY=0", bench.build / "bin" / "ncptl", "--backend=interpret", path,
                      f"--tasks={tasks}", "--logfile=", *options])


def halo(bench: Bench, tasks: int, steps: int = 10, program: str = "halo3d") -> Run:
    return expect(interpret(bench, program, tasks, f"--steps={steps}"), f"sent: {6 * steps}  received: {6 * steps}")


def median_cpu_seconds(runs: Iterator[Run]) -> float:
    return statistics.median(run.cpu_seconds for run in runs)


def message_rate(bench: Bench) -> Iterator[Figure]:
    seconds = median_cpu_seconds(halo(bench, 65536) for _ in range(9))
    yield Figure("halo3d, 65,536 tasks, 10 steps", 60 * 65536 / seconds / 1e6, "M/s", at_least=5)


def million_tasks(bench: Bench) -> Iterator[Figure]:
    peaks = []

    def nanoseconds_each(tasks: int, steps: int) -> float:
        run = halo(bench, tasks, steps)
        peaks.append(run.peak_bytes)
        return 1e9 * run.cpu_seconds / (6 * steps * tasks)

    # More steps in the small run, or starting the process would be much of its time and flatter the ratio.
    results = bench.alternate(lambda: nanoseconds_each(MILLION, 10), lambda: nanoseconds_each(4096, 200), pairs=3)
    yield median_ratio("halo3d, cost of a message, 2^20 tasks against 4,096", results, "ns", at_most=3)
    yield Figure("halo3d, 2^20 tasks, memory", max(peaks) / MEBIBYTE, "MiB", at_most=1536)


def solver(bench: Bench) -> Iterator[Figure]:
    for steps in (1, 10):
        results = bench.alternate(lambda: halo(bench, 65536, steps, "halo3d_suchthat").cpu_seconds,
                                  lambda: halo(bench, 65536, steps).cpu_seconds, pairs=9)
        yield median_ratio(f"halo3d_suchthat against halo3d, --steps={steps}", results, "s", at_most=2)


def allreduce(bench: Bench) -> Iterator[Figure]:
    runs = (expect(interpret(bench, "allreduce", MILLION), f"reductions: 10  tasks: {MILLION}") for _ in range(5))
    yield Figure("allreduce, 2^20 tasks, 10 steps", median_cpu_seconds(runs), "s", at_most=5)


def wavefront(bench: Bench) -> Iterator[Figure]:
    runs = (expect(interpret(bench, "wavefront", 65536), "far corner received: 2") for _ in range(5))
    yield Figure("wavefront, 65,536 tasks", median_cpu_seconds(runs), "s", at_most=3)


def long_runs(bench: Bench) -> Iterator[Figure]:
    for program, tasks, option, length in (("halo3d", 65536, "--steps", 10), ("long_foreach", 2, "--count", 500_000),
                                           ("bandwidth_verify", 2, "--rounds", 1_000_000)):
        short, long = (interpret(bench, program, tasks, f"{option}={length * times}", "--logfile=p-%p.log").peak_bytes
                       for times in (1, 10))
        yield Figure(f"memory when ten times as long, {program}", long / short, "x", at_most=1.05,
                     note=f"{long / MEBIBYTE:.1f} against {short / MEBIBYTE:.1f} MiB")


def unwritten_logs(bench: Bench) -> Iterator[Figure]:
    """Against a statement that takes its tick and does nothing else."""
    logging, idle = bench.folder / "logging.ncptl", bench.folder / "idle.ncptl"
    logging.write_text('For 10 repetitions all tasks t log the median of t+elapsed_usecs as "x".')
    idle.write_text("For 10 repetitions all tasks compute for 1 second.")
    pairs = [(interpret(bench, logging, MILLION), interpret(bench, idle, MILLION)) for _ in range(5)]
    yield Figure("a logs statement without a file, time for each task",
                 statistics.median(a.cpu_seconds - b.cpu_seconds for a, b in pairs) * 1e9 / 10 / MILLION, "ns")
    yield Figure("a logs statement without a file, memory for each task",
                 statistics.median(a.peak_bytes - b.peak_bytes for a, b in pairs) / MILLION, "B")


def checking(bench: Bench) -> Iterator[Figure]:
    words: list[str | Path] = [bench.parlance, "check", PROGRAMS / "pingpong_each.ncptl", "--", "--trips=1E9"]
    yield Figure("checking 10^9 round trips at 2-8 tasks", median_cpu_seconds(bench.run(words) for _ in range(5)), "s")


BENCHMARKS = (message_rate, million_tasks, solver, allreduce, wavefront, long_runs, unwritten_logs, checking)

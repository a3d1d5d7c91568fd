"""Programs built for MPI, against the same work written by hand."""

import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import PROGRAMS, Bench, Figure, Run, Words, expect, median_ratio

MEBIBYTE = 1 << 20


def built(bench: Bench, name: str) -> Path:
    executable = bench.folder / name
    if not executable.exists():
        bench.run([bench.parlance, "build", PROGRAMS / f"{name}.ncptl", "--backend", "mpi", "-o", executable])
    return executable


def on_two_ranks(bench: Bench, words: Words) -> Run:
    return bench.run(["mpirun", "-n", "2", *words])


def logged_rows(bench: Bench, name: str, *options: str) -> list[list[float]]:
    on_two_ranks(bench, [built(bench, name), *options])
    lines = (bench.folder / f"{name}-0.log").read_text().splitlines()
    return [[float(cell) for cell in line.split(",")] for line in lines if line[0] not in '#"']


def first_cell(bench: Bench, name: str, *options: str) -> float:
    return logged_rows(bench, name, *options)[0][0]


def by_hand(bench: Bench, mode: str, count: int, size: int) -> list[str | Path]:
    return [bench.build / "bench" / "by_hand", mode, str(count), str(size)]


def against_hand(bench: Bench, name: str, mode: str, count: int, size: int) -> list[tuple[float, float]]:
    return bench.alternate(lambda: first_cell(bench, name, f"-r{count}", f"--bytes={size}"),
                           lambda: float(on_two_ranks(bench, by_hand(bench, mode, count, size)).output))


def pingpong(bench: Bench) -> Iterator[Figure]:
    for size, trips in ((8, 200_000), (4096, 30_000), (MEBIBYTE, 600)):
        yield median_ratio(f"ping-pong time, {size} B", against_hand(bench, "pingpong_total", "total", trips, size),
                           "us", at_most=1.02)


def pingpong_in_one_job(bench: Bench) -> Iterator[Figure]:
    for size, trips in ((8, 2000), (4096, 300), (MEBIBYTE, 5)):
        rows = [row for _ in range(5) for row in logged_rows(bench, "pingpong_beside_c", f"-r{trips}", f"-b{size}")]
        yield median_ratio(f"ping-pong time in one job, {size} B", [(row[0], row[1]) for row in rows], "us",
                           at_most=1.02)


def bandwidth(bench: Bench) -> Iterator[Figure]:
    yield median_ratio("windowed bandwidth, 16 x 64 KiB", against_hand(bench, "bandwidth_window", "window", 800, 65536),
                       "MB/s", at_least=0.98)


def each_trip(bench: Bench) -> Iterator[Figure]:
    yield median_ratio("median of timed trips, 8 B", against_hand(bench, "pingpong_each", "each", 200_000, 8), "us",
                       at_least=0.95, at_most=1.05)


def instructions(bench: Bench) -> Iterator[Figure]:
    trips = 200_000

    def count(words: Words, function: str) -> float:
        silenced = ["env", f"LD_PRELOAD={bench.build / 'bench' / 'libsilent_mpi.so'}"]
        counter = ["valgrind", "--tool=callgrind", f"--toggle-collect={function}", "--callgrind-out-file=counts"]
        bench.run(["mpirun", "-n", "1", *silenced, *counter, *words, ":", "-n", "1", *silenced, *words])
        totals = re.findall(r"^totals: (\d+)", (bench.folder / "counts").read_text(), re.MULTILINE)
        return int(totals[0]) / trips

    for mode, limit in (("total", 50), ("each", 300)):
        baseline = count(by_hand(bench, mode, trips, 8), f"*timed_{mode}*")
        ours = count([built(bench, f"pingpong_{mode}"), f"--trips={trips}"], "*MpiTransport::run*")
        yield Figure(f"instructions per round trip, pingpong_{mode}", ours, "", at_most=limit,
                     note=f"{baseline:.0f} by hand")


def verification(bench: Bench) -> Iterator[Figure]:
    ratios = [float(word) for word in bench.run([bench.build / "bench" / "payload_speed"]).output.split()]
    for name, best, portable in zip(("fill", "check"), ratios[:2], ratios[2:]):
        yield Figure(f"verification at 1 MiB against memcpy, {name}", best, "x", at_least=0.5,
                     note=f"{portable:.2f}x with the portable loops")


def memory(bench: Bench) -> Iterator[Figure]:
    run = on_two_ranks(bench, [built(bench, "long_foreach"), "--count=1E7"])
    expect(run, "messages: 10000000  bytes: 315000000")
    peaks = [int(re.findall(r"Peak memory allocation: (\d+)", log.read_text())[0])
             for log in bench.folder.glob("long_foreach-*.log")]
    yield Figure("long_foreach, 10^7 iterations, largest task", max(peaks) / MEBIBYTE, "MiB", at_most=64)


def constant_statement(index: int) -> str:
    return f"task {index % 2} sends a {index + 1} byte message to task {1 - index % 2}"


def varied_statement(index: int) -> str:
    return (f"all tasks t asynchronously send a t+{index} byte message to task (t+{index}) mod num_tasks",
            "all tasks await completion",
            f"for {index} repetitions task 0 sends a num_tasks*{index} byte message to task 1",
            f'task 0 logs the mean of elapsed_usecs/{index} as "Time {index}"')[index % 4]


def generated(bench: Bench, count: int, varied: bool) -> Path:
    path = bench.folder / "generated.ncptl"
    path.write_text(" then\n".join(map(varied_statement if varied else constant_statement, range(count))) + ".\n")
    return path


def median_seconds(bench: Bench, words: Words, times: int = 5) -> float:
    return statistics.median(bench.run(words).seconds for _ in range(times))


def building(bench: Bench) -> Iterator[Figure]:
    def seconds(source: Path) -> float:
        return median_seconds(bench, [bench.parlance, "build", source, "--backend", "mpi", "-o", "program"])

    yield Figure("source to executable, pingpong_each", seconds(PROGRAMS / "pingpong_each.ncptl"), "s", at_most=1)
    for kind in ("constant", "varied"):
        yield Figure(f"source to executable, 1,000 {kind} statements",
                     seconds(generated(bench, 1000, kind == "varied")), "s", at_most=5)


def front_end(bench: Bench) -> Iterator[Figure]:
    def seconds(count: int) -> float:
        return median_seconds(bench, [bench.build / "bin" / "ncptl", "--quiet", generated(bench, count, True)])

    small = seconds(10_000)
    yield Figure("checking 10,000 statements", small, "s", at_most=1)
    yield Figure("checking 100,000 statements against 10,000", seconds(100_000) / small, "x", at_most=12)


def start_up(bench: Bench) -> Iterator[Figure]:
    program = built(bench, "pingpong_total")
    results = bench.alternate(lambda: on_two_ranks(bench, [program, "--trips=1"]).seconds,
                              lambda: on_two_ranks(bench, by_hand(bench, "bare", 0, 0)).seconds)
    yield Figure("start-up over a bare MPI program", 1000 * statistics.median(a - b for a, b in results), "ms",
                 at_most=50, note=f"which takes {1000 * statistics.median(b for _, b in results):.0f} ms")


def timed_loops(bench: Bench) -> Iterator[Figure]:
    for name, limit in (("timed_compute", 2), ("timed_pingpong", None)):
        errors = [100 * abs(first_cell(bench, name) - 1) for _ in range(7)]
        yield Figure(f"error of a one-second loop, {name}", statistics.median(errors), "%", at_most=limit,
                     note=f"at worst {max(errors):.2g}%")


BENCHMARKS = (pingpong, pingpong_in_one_job, bandwidth, each_trip, instructions, verification, memory, building,
              front_end, start_up, timed_loops)

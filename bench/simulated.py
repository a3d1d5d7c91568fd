"""The timed models, on one core and in CPU time; and their speed and answers against SimGrid's SMPI."""

import json
import math
import os
import random
import shutil
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import PROGRAMS, Bench, Figure, Run, median_ratio

MEBIBYTE = 1 << 20
FACE_BYTES = 8192
STEPS = 10
# A run of SMPI on 4,096 tasks takes many seconds.
SMPI_PAIRS = 3
CASES = 140
BULK_BYTES = 65536

# In the order of their numbers in torus_patterns.ncptl.
PATTERNS = ("pingpong", "shift", "halo", "incast", "transpose", "bitcomp", "alltoall")

# SimGrid's plain fluid model: no correction factors, no reverse traffic, no time for computing.
SMPI_FLAGS = [f"--cfg={flag}" for flag in (
    "network/model:CM02", "network/latency-factor:1", "network/bandwidth-factor:1", "network/weight-S:0",
    "network/crosstraffic:0", "network/TCP-gamma:1e30", "network/optim:Full", "smpi/simulate-computation:no",
    "smpi/wtime:0", "smpi/async-small-thresh:0", "smpi/send-is-detached-thresh:0", "surf/precision:1e-15")]
# The same machine in our terms.
LIKE_SIMGRID = ["--machine=ideal", *(f"--set={setting}" for setting in (
    "hop_latency=1us", "header_bytes=16", "ports=0", "eager_limit=none", "handshake=0", "tie=simgrid", "share=rtt"))]
PLATFORM = """<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="t" prefix="n" suffix="" radical="0-{last}" speed="1Gf" topology="TORUS" topo_parameters="{sides}"
           bw="1GBps" lat="1us" sharing_policy="SPLITDUPLEX"/>
</platform>
"""


@dataclass(frozen=True)
class Case:
    sides: tuple[int, ...]
    pattern: str
    argument: int
    size: int
    steps: int

    @property
    def tasks(self) -> int:
        return math.prod(self.sides)

    @property
    def shape(self) -> str:
        return "torus:" + "x".join(map(str, self.sides))

    def __str__(self) -> str:
        return f"{self.shape}, {self.pattern} {self.argument}, {self.size} B, {self.steps} steps"


@dataclass(frozen=True)
class Prediction:
    last_us: float
    mean_us: float
    messages: int
    run: Run


HALO_4096 = Case((16, 16, 16), "halo", 1, FACE_BYTES, STEPS)
HALO_MILLION = Case((64, 128, 128), "halo", 1, FACE_BYTES, STEPS)


def predict(bench: Bench, case: Case, model: str, program: str, *options: str) -> Prediction:
    run = bench.run([bench.parlance, "sim", PROGRAMS / f"{program}.ncptl", f"--topology={case.shape}", *LIKE_SIMGRID,
                     f"--model={model}", "--json", "--", f"--bytes={case.size}", f"--steps={case.steps}", *options])
    document = json.loads(run.output)
    return Prediction(document["time_us"], document["mean_finish_us"], document["messages"], run)


def ours(bench: Bench, case: Case, model: str) -> Prediction:
    return predict(bench, case, model, "torus_patterns", f"--pattern={PATTERNS.index(case.pattern)}",
                   f"--argument={case.argument}", *(f"--side{axis}={k}" for axis, k in enumerate(case.sides[:3])))


def smpi(bench: Bench, case: Case, *flags: str) -> Prediction:
    executable = bench.folder / "torus_patterns"
    if not executable.exists():
        if not (shutil.which("smpicxx") and shutil.which("smpirun")):
            raise SystemExit("this benchmark needs SimGrid's smpicxx and smpirun; install Debian's libsimgrid-dev")
        source = Path(__file__).resolve().parent / "baselines/torus_patterns.cpp"
        bench.run(["smpicxx", "-std=c++20", "-O2", "-o", executable, source])
    platform = PLATFORM.format(last=case.tasks - 1, sides=",".join(map(str, case.sides)))
    (bench.folder / "torus.xml").write_text(platform)
    (bench.folder / "hosts").write_text("".join(f"n{rank}\n" for rank in range(case.tasks)))
    # The program has no global variables, so SMPI need not load a copy of it for each rank.
    run = bench.run(["smpirun", "-np", str(case.tasks), "-platform", "torus.xml", "-hostfile", "hosts", *SMPI_FLAGS,
                     "--cfg=smpi/privatization:no", *flags, executable, case.pattern,
                     *map(str, (case.argument, case.size, case.steps, *case.sides))])
    rows = [line.split() for line in run.output.splitlines()]
    if len(rows) != case.tasks:
        raise SystemExit(f"SMPI did not finish {case}:\n{run.output}")
    times = [float(time) for time, _ in rows]
    return Prediction(max(times), statistics.fmean(times), sum(int(sent) for _, sent in rows), run)


def checked_halo(case: Case, prediction: Prediction) -> Run:
    """A fast run that did the wrong work must not count. Each step takes one hop and one face, all links at once."""
    expected_us = case.steps * (1 + (case.size + 16) / 1000)
    if prediction.messages != 6 * case.steps * case.tasks or not math.isclose(prediction.last_us, expected_us):
        raise SystemExit(f"{case}: {prediction.messages} messages in {prediction.last_us} us cannot be right")
    return prediction.run


def halo(bench: Bench, case: Case, model: str) -> Run:
    return checked_halo(case, predict(bench, case, model, "halo3d"))


def millions_a_second(case: Case, runs: list[Run]) -> float:
    return 6 * case.steps * case.tasks / statistics.median(run.cpu_seconds for run in runs) / 1e6


def wormhole_rate(bench: Bench) -> Iterator[Figure]:
    runs = [halo(bench, HALO_4096, "wormhole") for _ in range(bench.pairs)]
    yield Figure("wormhole, halo3d, 4,096 tasks", millions_a_second(HALO_4096, runs), "M/s", at_least=3)


def wormhole_million(bench: Bench) -> Iterator[Figure]:
    runs = [halo(bench, HALO_MILLION, "wormhole") for _ in range(3)]
    yield Figure("wormhole, halo3d, 2^20 tasks", millions_a_second(HALO_MILLION, runs), "M/s", at_least=1.5)
    yield Figure("wormhole, halo3d, 2^20 tasks, memory", max(run.peak_bytes for run in runs) / MEBIBYTE, "MiB",
                 at_most=1536)


def speed_against_smpi(bench: Bench, model: str, at_least: float) -> Iterator[Figure]:
    results = bench.alternate(lambda: millions_a_second(HALO_4096, [halo(bench, HALO_4096, model)]),
                              lambda: millions_a_second(HALO_4096, [checked_halo(HALO_4096, smpi(bench, HALO_4096))]),
                              pairs=min(bench.pairs, SMPI_PAIRS))
    yield median_ratio(f"{model} against SMPI, halo3d, 4,096 tasks", results, "M/s", at_least=at_least)


def wormhole_against_smpi(bench: Bench) -> Iterator[Figure]:
    return speed_against_smpi(bench, "wormhole", at_least=100)


def maxmin_against_smpi(bench: Bench) -> Iterator[Figure]:
    return speed_against_smpi(bench, "maxmin", at_least=10)


def random_case(dice: random.Random, pattern: str) -> Case:
    while True:
        sides = tuple(dice.randint(1, 9) for _ in range(dice.randint(1, 4)))
        tasks = math.prod(sides)
        is_square = math.isqrt(tasks) ** 2 == tasks
        suits_pattern = 2 <= tasks <= (36 if pattern == "alltoall" else 150) and (is_square or pattern != "transpose")
        # SimGrid 3.32 aborts on a torus with two sides of 1.
        if suits_pattern and sides.count(1) < 2:
            break
    argument = {"pingpong": dice.randrange(1, tasks), "shift": dice.randrange(1, tasks),
                "halo": dice.randrange(1, min(max(sides), 4)), "incast": dice.randrange(tasks),
                "transpose": math.isqrt(tasks)}.get(pattern, 0)
    return Case(sides, pattern, argument, round(2 ** dice.uniform(0, 20)), dice.choice((1, 1, 2, 3, 5, 10)))


def against_simgrid(bench: Bench) -> Iterator[Figure]:
    """New cases in each run, unless PARLANCE_BENCH_SEED names those of an earlier one."""
    seed = int(os.environ.get("PARLANCE_BENCH_SEED") or random.randrange(10**6))
    dice = random.Random(seed)
    fluid: list[tuple[float, Case]] = []
    booked: list[tuple[float, Case]] = []
    for index in range(CASES):
        case = random_case(dice, PATTERNS[index % len(PATTERNS)])
        theirs, maxmin, wormhole = smpi(bench, case), ours(bench, case, "maxmin"), ours(bench, case, "wormhole")
        if not theirs.messages == maxmin.messages == wormhole.messages:
            raise SystemExit(f"{case}: SMPI sent {theirs.messages} messages, and we {maxmin.messages}")
        pairs = ((maxmin.last_us, theirs.last_us), (maxmin.mean_us, theirs.mean_us))
        fluid.append((max(abs(our - their) / (0.001 + 1e-6 * their) for our, their in pairs), case))
        booked.append((100 * abs(wormhole.last_us / theirs.last_us - 1), case))
    # There the two models differ least: latency hardly counts, and no task can run ahead into another step.
    bulk = [(deviation, case) for deviation, case in booked if case.steps == 1 and case.size >= BULK_BYTES]
    for name, deviations, unit, limit in (("maxmin against SimGrid, worst, in 1 ns + 1 ppm", fluid, "x", 1),
                                          ("wormhole against SimGrid, worst last finish", booked, "%", 5),
                                          ("the same, for one step of 64 KiB or more", bulk, "%", 5)):
        if deviations:
            worst, case = max(deviations, key=lambda entry: entry[0])
            beyond = sum(deviation > limit for deviation, _ in deviations)
            yield Figure(name, worst, unit, at_most=limit,
                         note=f"{case}; {beyond} of {len(deviations)} beyond; seed {seed}")


BENCHMARKS = (wormhole_rate, wormhole_million, wormhole_against_smpi, maxmin_against_smpi, against_simgrid)

"""What the benchmarks share: running commands, pairing runs and reporting figures."""

import math
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"

GNU_TIME = "/usr/bin/time"
MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
}

Words = Sequence[str | Path]


@dataclass(frozen=True)
class Figure:
    """A measurement, and the bounds that it should lie within."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def room(self) -> float | None:
        """The factor by which it could be worse and still meet its target; nothing if it has none."""
        factors = [self.value / self.at_least] if self.at_least else []
        factors += [self.at_most / self.value if self.value > 0 else math.inf] if self.at_most is not None else []
        return min(factors, default=None)

    def __str__(self) -> str:
        bounds = [f"{sign} {bound:g}" for sign, bound in ((">=", self.at_least), ("<=", self.at_most))
                  if bound is not None]
        verdict = "MISSED" if self.missed() else "met" if bounds else ""
        return f"{self.name:<52}{self.value:>9.4g} {self.unit:<7}{', '.join(bounds):<18}{verdict:<8}{self.note}"


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    peak_bytes: int


class Bench:
    """A build of Parlance, and a scratch folder to work in."""

    def __init__(self, build: Path, folder: Path, pairs: int) -> None:
        self.build = build
        self.folder = folder
        self.pairs = pairs
        self.parlance = build / "bin" / "parlance"

    def run(self, words: Words) -> Run:
        """Through GNU time, since the kernel reports no child of our own as smaller than this script."""
        if not os.path.exists(GNU_TIME):
            raise SystemExit("the benchmarks need GNU time; install Debian's time")
        with (tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors,
              tempfile.NamedTemporaryFile("w+") as peak):
            start = time.perf_counter()
            process = subprocess.Popen([GNU_TIME, f"--output={peak.name}", "--format=%M", *words], cwd=self.folder,
                                       env=MPI_ENVIRONMENT | dict(os.environ), stdin=subprocess.DEVNULL,
                                       stdout=output, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            if process.returncode != 0:
                raise SystemExit(f"{' '.join(map(str, words))} failed:\n{errors.read()}")
            return Run(output.read(), seconds, usage.ru_utime + usage.ru_stime, int(peak.read()) * 1024)

    def alternate(self, ours: Callable[[], float], baseline: Callable[[], float],
                  pairs: int | None = None) -> list[tuple[float, float]]:
        """Runs the two in turn, each first half the time, so that drift in the machine favours neither."""
        results = []
        for pair in range(pairs or self.pairs):
            results.append((ours(), baseline()) if pair % 2 == 0 else (baseline(), ours())[::-1])
        return results


def median_ratio(name: str, results: list[tuple[float, float]], unit: str, at_least: float | None = None,
                 at_most: float | None = None) -> Figure:
    ratios = [ours / baseline for ours, baseline in results]
    low, _, high = statistics.quantiles(ratios)
    ours, baseline = (statistics.median(side) for side in zip(*results))
    return Figure(name, statistics.median(ratios), "x", at_least, at_most,
                  f"{ours:.4g} against {baseline:.4g} {unit}; quartiles {low:.3f}-{high:.3f}")


def expect(run: Run, line: str) -> Run:
    """A fast run that did the wrong work must not count."""
    if line not in run.output.splitlines():
        raise SystemExit(f"expected {line!r}, got {run.output!r}")
    return run

"""From an edit in the studio's page to its updated preview, in Chromium. It needs `npm ci` in gui/."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import PROGRAMS, Bench, Figure

DRIVER = Path(__file__).resolve().parent / "studio.mjs"


def studio(bench: Bench) -> Iterator[Figure]:
    program = PROGRAMS / "hundred_lines.ncptl"
    words: list[str | Path] = ["env", f"BUILD_UNDER_TEST={bench.build}", "node", DRIVER, program, str(bench.pairs)]
    times = json.loads(bench.run(words).output)
    for key, name, at_most in (("painted", "edit to painted preview, 100 lines on 16 tasks", 100),
                               ("answered", "  of which the request for the preview", None),
                               ("recovered", "the same, after a runaway preview", None)):
        yield Figure(name, statistics.median(times[key]), "ms", at_most=at_most, note=f"longest {max(times[key]):.3g}")


BENCHMARKS = (studio,)

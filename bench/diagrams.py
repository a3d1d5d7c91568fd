"""Drawing, in elapsed time from the command's start to its written SVG."""

import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Figure

MEBIBYTE = 1 << 20
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
PLATFORMS: dict[str, list[str]] = {"in ticks": [], "on a machine": ["--model=wormhole"]}
REPETITIONS = re.compile(r"\bfor (\w+) repetitions", re.IGNORECASE)
MESSAGES = 100_000

# Each sends MESSAGES, on so many tasks.
PATTERNS = {
    "ping-pong": (2, "for each i in {1, ..., 50000} { task 0 sends an i byte message to task 1 then "
                     "task 1 sends an i byte message to task 0 }"),
    "shifts": (1000, "for each i in {1, ..., 100} { all tasks t asynchronously send a 1 kilobyte message "
                     "to task (t + 7*i) mod num_tasks then all tasks await completion }"),
}


def seconds_to_draw(bench: Bench, program: Path, *options: str) -> float:
    return statistics.median(bench.run([bench.parlance, "draw", program, "-o", "picture.svg", *options]).seconds
                             for _ in range(5))


def draw_examples(bench: Bench) -> Iterator[Figure]:
    """As shipped, and with a million times their repetitions."""
    for factor in (1, 1_000_000):
        programs = []
        for example in sorted(EXAMPLES.rglob("*.ncptl")):
            programs.append(bench.folder / example.name)
            programs[-1].write_text(REPETITIONS.sub(rf"for {factor}*\1 repetitions", example.read_text()))
        for platform, options in PLATFORMS.items():
            seconds, name = max((seconds_to_draw(bench, path, "-n8", *options), path.stem) for path in programs)
            yield Figure(f"slowest example, loops x {factor}, {platform}", seconds, "s", at_most=0.2, note=name)


def draw_messages(bench: Bench) -> Iterator[Figure]:
    for name, (tasks, source) in PATTERNS.items():
        program = bench.folder / "pattern.ncptl"
        program.write_text(source)
        for platform, options in PLATFORMS.items():
            seconds = seconds_to_draw(bench, program, f"-n{tasks}", "--max-events=1M", *options)
            with (bench.folder / "picture.svg").open(encoding="utf-8") as picture:
                if sum('class="message"' in line for line in picture) != MESSAGES:
                    raise SystemExit(f"{name} did not get an arrow for each message")
            yield Figure(f"100,000 arrows, {name}, {platform}", seconds, "s", at_most=2)


def draw_summary(bench: Bench) -> Iterator[Figure]:
    program = bench.folder / "long.ncptl"
    program.write_text("for 5000 repetitions { all tasks t asynchronously send a message "
                       "to task (t+1) mod num_tasks then all tasks await completion }")
    run = bench.run([bench.parlance, "draw", program, "-n1000", "--unfold=all", "-o", "picture.svg"])
    if "A summary of 15,000,000 events" not in (bench.folder / "picture.svg").read_text(encoding="utf-8"):
        raise SystemExit("the summary is not of the whole run")
    yield Figure("summary of 15 million events", run.seconds, "s")
    yield Figure("summary of 15 million events, memory", run.peak_bytes / MEBIBYTE, "MiB")


BENCHMARKS = (draw_examples, draw_messages, draw_summary)

"""Reading and merging 10,000 logs against 1,000, with 1,024 file descriptors."""

import random
import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Figure

MEBIBYTE = 1 << 20
FEW, MANY = 1_000, 10_000
TASKS_PER_HOST = 32
ROWS = 22
TRIALS = 3

# A real log of an MPI run: its prologue and environment are as long as they come.
MODEL = Path(__file__).resolve().parents[1] / "tests/samples/logs/ring/ring-0.log"
SEPARATOR = "#" * 75 + "\n"
HEADER = '"Bytes","Latency (us)","Latency (us)","Latency (us)"\n"(only value)","(median)","(minimum)","(maximum)"\n'

# Each prints a count that shows whether it did all the work.
COMMANDS = {
    "show": "parlance show logs | sed -n 's/.* of \\([0-9]*\\) more processors.*/\\1 + 16/p'",
    "show --all": "parlance show logs --all | grep -c ^Processor",
    "show as CSV": "parlance show logs --format=csv | grep -c '^[0-9]*,1,1,'",
    "show as JSON": "parlance show logs --json | grep -c '\"ending\"'",
    "logmerge": "ncptl-logmerge -o all.log logs && grep -c '# Rank' all.log",
    "show of the merged log": "parlance show all.log --format=csv | grep -c '^[0-9]*,1,1,'",
    "logextract": "ncptl-logextract --merge=sum logs | sed -n '3s/,.*//p'",
    "logextract of the merged log": "ncptl-logextract --merge=sum all.log | sed -n '3s/,.*//p'",
    "logunmerge": "rm -rf back; mkdir back && ncptl-logunmerge -L back/%p all.log && ls back | wc -l",
}


def write_logs(folder: Path, tasks: int) -> None:
    """Every task has its own timings, ranks and counters, and every host its own name."""
    _, prologue, _, epilogue, _ = MODEL.read_text().split(SEPARATOR)
    prologue = prologue.replace("Number of tasks: 4", f"Number of tasks: {tasks}")
    prologue = re.sub(r"(?im)(rank.*|vpid|PMIX_ID): .*", "\\1: @RANK", prologue)
    chance = random.Random(1)
    folder.mkdir(parents=True)
    for rank in range(tasks):
        own = prologue.replace("@RANK", str(rank)).replace("node01", f"node{rank // TASKS_PER_HOST}")
        rows = "".join(f"{1 << row}" + "".join(f",{chance.uniform(1, 2) * (row + 1):.10g}" for _ in range(3)) + "\n"
                       for row in range(ROWS))
        end = re.sub(r"\d+ minor", f"{chance.randrange(100, 900)} minor", epilogue)
        (folder / f"t-{rank}.log").write_text(SEPARATOR.join(["", own, HEADER + rows, end, ""]))


def measure(bench: Bench, command: str, tasks: int) -> tuple[float, float]:
    """Seconds and MiB."""
    script = f'ulimit -n 1024; PATH="$0:$PATH"; cd {tasks}; echo $(($({command})))'
    runs = [bench.run(["sh", "-c", script, bench.build / "bin"]) for _ in range(TRIALS)]
    if any(run.output != f"{tasks}\n" for run in runs):
        raise SystemExit(f"{command} gave {runs[0].output!r} for {tasks} logs")
    return statistics.median(run.seconds for run in runs), max(run.peak_bytes for run in runs) / MEBIBYTE


def many_logs(bench: Bench) -> Iterator[Figure]:
    for tasks in (FEW, MANY):
        write_logs(bench.folder / f"{tasks}/logs", tasks)
    for name, command in COMMANDS.items():
        few, many = (measure(bench, command, tasks) for tasks in (FEW, MANY))
        yield Figure(f"{name}: 10,000 logs", many[0], "s", at_most=5, note=f"1,000 take {few[0]:.3f} s")
        yield Figure(f"{name}: memory", many[1], "MiB", at_most=256, note=f"1,000 take {few[1]:.0f} MiB")
        # Ten is linear. The rest allows for sorting, and for caches that hold the small case.
        yield Figure(f"{name}: growth in time", many[0] / few[0], "x", at_most=15)


BENCHMARKS = [many_logs]

"""Run the fuzzers of build-sanitizers/, one after another. What they learn stays in build-sanitizers/fuzz/."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from seeds import FUZZERS, ROOT

BUILD = ROOT / "build-sanitizers"
KEPT = ROOT / "tests" / "fuzz"
MOST_KEPT_BYTES = 60_000
MOST_KEPT_FILES = 80


def command(name: str, work: Path) -> list[str]:
    return [str(BUILD / "bin" / f"fuzz_{name}"), "-timeout=30", "-rss_limit_mb=2048", f"-artifact_prefix={work}/",
            f"-max_len={FUZZERS[name].longest_input}"]


def fuzz(name: str, work: Path, seconds: int) -> bool:
    corpus = work / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(FUZZERS[name].seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    # Leaks are still reported at the end. Looking after each input doubles the time where the parser's caches grow.
    options = [f"-max_total_time={seconds}", "-print_final_stats=1", "-detect_leaks=0"]
    if words := FUZZERS[name].words():
        escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in sorted(words))
        (work / "dictionary").write_text("".join(f'"{word}"\n' for word in escaped))
        options.append(f"-dict={work / 'dictionary'}")
    kept = [str(folder) for folder in (KEPT / "corpus" / name, KEPT / "findings" / name) if folder.is_dir()]

    with (work / "output").open("w") as output:
        status = subprocess.run([*command(name, work), *options, str(corpus), *kept], stdout=output, stderr=output,
                                check=False).returncode
    printed = (work / "output").read_text(errors="replace")
    if status != 0:
        print("\n".join(printed.splitlines()[-60:]))
    executions = "".join(re.findall(r"number_of_executed_units: (\d+)", printed)[-1:]) or "no"
    print(f"{name}: {executions} executions, {'nothing found' if status == 0 else 'FAILED'}; see {work / 'output'}",
          flush=True)
    return status == 0


def keep_corpus(name: str, work: Path) -> None:
    """Of the fewest inputs that reach every edge, an even sample by size that fits the repository."""
    with tempfile.TemporaryDirectory() as fewest:
        subprocess.run([*command(name, work), "-set_cover_merge=1", "-use_counters=0", fewest, str(work / "corpus")],
                       stderr=subprocess.DEVNULL, check=True)
        inputs = sorted(Path(fewest).iterdir(), key=lambda path: (path.stat().st_size, path.name))
        sample = next(inputs[::stride] for stride in range(1, len(inputs) + 1)
                      if len(inputs[::stride]) <= MOST_KEPT_FILES
                      and sum(path.stat().st_size for path in inputs[::stride]) <= MOST_KEPT_BYTES)
        folder = KEPT / "corpus" / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for path in sample:
            shutil.copyfile(path, folder / path.name[:12])
    print(f"{name}: kept {len(sample)} of {len(inputs)} inputs in {folder}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(FUZZERS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=600, help="for each fuzzer (default: 600)")
    parser.add_argument("--keep", action="store_true", help="afterwards, replace the corpus in tests/fuzz/corpus")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in FUZZERS:
            parser.error(f"there is no fuzzer called {name}; they are {', '.join(FUZZERS)}")
    if arguments.seconds < 1:
        parser.error("--seconds must be at least 1")

    failures = 0
    for name in arguments.names or FUZZERS:
        work = BUILD / "fuzz" / name
        if not fuzz(name, work, arguments.seconds):
            failures += 1
        elif arguments.keep:
            keep_corpus(name, work)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

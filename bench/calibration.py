"""How well sim predicts the shipped benchmarks after parlance calibrate, at sizes that were not fitted."""

import json
import shlex
import statistics
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack

from harness import Bench, Figure, Words
from sockets import namespace, within

TARGET_PERCENT = 15
ADDRESSES = ("10.79.0.1", "10.79.0.2")

# The options of each program. A slow link needs fewer iterations and smaller messages.
Programs = Mapping[str, Sequence[str]]
AS_SHIPPED: Programs = {"latency": [], "osu_latency": [], "bandwidth": [], "osu_bandwidth": []}
SHORTENED: Programs = {"latency": ["--trips=100", "--warmups=50", "--largest=256K"],
                       "osu_latency": ["--iterations=500", "--warmups=100", "--largest=256K"],
                       "bandwidth": ["--largest=128K"],
                       "osu_bandwidth": ["--iterations=20", "--largest=128K"]}


def by_size(bench: Bench, words: Words) -> dict[int, float]:
    columns = json.loads(bench.run(words).output)["tables"][0]["columns"]
    return dict(zip(columns[0]["values"], columns[1]["values"], strict=True))


def errors(bench: Bench, link: str, inside: Words, launching: Words, programs: Programs, runs: int) -> Iterator[Figure]:
    run = bench.run([*inside, bench.parlance, "calibrate", *launching, "-o", "default.json", "--log-dir=kept",
                     "--json"])
    bench.run([bench.parlance, "calibrate", "--from-logs=kept", "--buffers=osu", "-o", "osu.json"])
    calibration = json.loads(run.output)
    fitted = {size["bytes"] for size in calibration["sizes"] if not size["held_out"]}
    own = calibration["held_out"]
    yield Figure(f"calibrate, {link}", run.seconds, "s", at_most=60,
                 note=f"eager limit {calibration['machine']['eager_limit']}; its own held-out errors: "
                      f"{own['ping_pong']['median_error_percent']:.1f}% and "
                      f"{own['bandwidth']['median_error_percent']:.1f}%")
    for program, options in programs.items():
        real = [by_size(bench, [*inside, bench.parlance, "run", program, *launching, "--json", "--", *options])
                for _ in range(runs)]
        for buffers in ("default", "osu") if program.startswith("osu") else ("default",):
            predicted = by_size(bench, [bench.parlance, "sim", program, f"--machine={buffers}.json", "--json", "--",
                                        *options])
            percent = {size: 100 * (value / statistics.median(table[size] for table in real) - 1)
                       for size, value in predicted.items() if size not in fitted}
            yield median_error(f"{program}{' (--buffers osu)' if buffers == 'osu' else ''}, {link}", percent)


def median_error(name: str, percent: Mapping[int, float]) -> Figure:
    worst = max(percent, key=lambda size: abs(percent[size]))
    magnitudes = [abs(error) for error in percent.values()]
    near = sum(magnitude <= TARGET_PERCENT for magnitude in magnitudes)
    return Figure(name, statistics.median(magnitudes), "% off", at_most=TARGET_PERCENT,
                  note=f"{near} of {len(percent)} sizes within it; worst {percent[worst]:+.0f}% at {worst} B")


def calibrate_shared_memory(bench: Bench) -> Iterator[Figure]:
    return errors(bench, "shared memory", [], ["--backend=mpi"], AS_SHIPPED, runs=3)


def across_shaped_link(bench: Bench, rate: str, burst: str) -> Iterator[Figure]:
    """Two hosts on one cable, with a token bucket in each direction."""
    with ExitStack() as stack:
        hosts = [stack.enter_context(namespace(bench)) for _ in ADDRESSES]
        bench.run(["ip", "-n", hosts[0], *"link add name eth0 type veth peer name eth0 netns".split(), hosts[1]])
        for host, address in zip(hosts, ADDRESSES):
            bench.run(["ip", "-n", host, "address", "add", f"{address}/24", "dev", "eth0"])
            bench.run(["ip", "-n", host, "link", "set", "eth0", "up"])
            bench.run(["tc", "-n", host, *f"qdisc add dev eth0 root tbf rate {rate} burst {burst} limit 4mb".split()])
        shell = bench.folder / "remote-shell"
        cases = "".join(f'{address}) shift; exec {shlex.join(map(str, within(host)))} sh -c "$*";;\n'
                        for host, address in zip(hosts, ADDRESSES))
        shell.write_text(f'#!/bin/sh\ncase "$1" in\n{cases}esac\nexit 255\n')
        shell.chmod(0o755)
        yield from errors(bench, f"{rate}/{burst}", within(hosts[0]),
                          [f"--hosts={','.join(ADDRESSES)}", f"--remote-shell={shell}"], SHORTENED, runs=1)


def calibrate_shaped_link(bench: Bench) -> Iterator[Figure]:
    return across_shaped_link(bench, "400mbit", "64kb")


def calibrate_small_burst(bench: Bench) -> Iterator[Figure]:
    return across_shaped_link(bench, "400mbit", "4kb")


BENCHMARKS = (calibrate_shared_memory, calibrate_shaped_link, calibrate_small_burst)

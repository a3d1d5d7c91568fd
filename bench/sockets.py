"""Programs built for sockets, against a hand-written loop and NetPIPE; and how soon a fault ends a job."""

import os
import secrets
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from harness import PROGRAMS, Bench, Figure, Words, expect, median_ratio

MEBIBYTE = 1 << 20
TRIPS = {8: 20_000, 4096: 15_000, 65536: 5000, MEBIBYTE: 400}
# A job that has not ended by then never will.
PATIENCE_SECONDS = 60
SECRET = secrets.token_hex(16)


def built(bench: Bench, name: str) -> Path:
    executable = bench.folder / name
    if not executable.exists():
        bench.run([bench.build / "bin" / "ncptl", "--quiet", "--backend=c_udgram", f"--output={executable}",
                   PROGRAMS / f"{name}.ncptl"])
    return executable


def our_time(bench: Bench, size: int, *options: str, inside: Words = (), trips: int | None = None) -> float:
    trips = trips or TRIPS[size]
    run = bench.run([*inside, built(bench, "pingpong_trials"), "--tasks=2", f"--trips={trips}", f"--bytes={size}",
                     *options])
    expect(run, f"bytes in a trial: {2 * trips * size}")
    lines = (bench.folder / "pingpong_trials-0.log").read_text().splitlines()
    return next(float(line) for line in lines if line[0] not in '#"')


def time_by_hand(bench: Bench, size: int, transport: str, policy: str) -> float:
    baseline = bench.build / "bench" / "sockets_by_hand"
    return float(bench.run([baseline, transport, policy, str(TRIPS[size]), str(size)]).output)


def against_hand(bench: Bench, transport: str) -> Iterator[Figure]:
    for policy in ("spin", "sleep"):
        for size in TRIPS:
            results = bench.alternate(partial(our_time, bench, size, f"--transport={transport}", f"--wait={policy}"),
                                      partial(time_by_hand, bench, size, transport, policy))
            yield median_ratio(f"ping-pong time, {transport}, {policy}, {size} B", results, "us", at_most=1.05)


def pingpong_unix(bench: Bench) -> Iterator[Figure]:
    return against_hand(bench, "unix")


def pingpong_tcp(bench: Bench) -> Iterator[Figure]:
    return against_hand(bench, "tcp")


@contextmanager
def namespace(bench: Bench) -> Iterator[str]:
    """A host of its own with only a loopback interface. Making one needs root."""
    name = f"parlance-bench-{secrets.token_hex(4)}"
    bench.run(["ip", "netns", "add", name])
    try:
        bench.run(["ip", "-n", name, "link", "set", "lo", "up"])
        yield name
    finally:
        bench.run(["ip", "netns", "delete", name])


def within(name: str) -> Words:
    return ["ip", "netns", "exec", name]


@contextmanager
def started(bench: Bench, words: Words) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(words, cwd=bench.folder, env=os.environ | {"PARLANCE_SECRET": SECRET}, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def netpipe_time(bench: Bench, size: int, inside: Words) -> float:
    words = [*inside, "NPtcp", "-l", str(size), "-u", str(size), "-p", "0", "-n", str(TRIPS[size])]
    with started(bench, [*words, "-o", "receiver.out"]) as receiver:
        while not bench.run([*inside, "ss", "--no-header", "--listening", "--tcp"]).output:
            if receiver.poll() is not None:
                raise SystemExit(f"NPtcp's receiver failed:\n{receiver.communicate()[1]}")
        bench.run([*words, "-h", "127.0.0.1", "-o", "sender.out"])
        receiver.communicate(timeout=PATIENCE_SECONDS)
    return 1e6 * float((bench.folder / "sender.out").read_text().split()[2])


def netpipe(bench: Bench) -> Iterator[Figure]:
    if not shutil.which("NPtcp"):
        raise SystemExit("this benchmark needs NPtcp, from Debian's netpipe-tcp")

    # NPtcp listens on every interface, so both sides run where there is only loopback.
    with namespace(bench) as host:
        def times(size: int, policy: str) -> list[tuple[float, float]]:
            options = ("--transport=tcp", "--trials=3", f"--wait={policy}")
            return bench.alternate(partial(our_time, bench, size, *options, inside=within(host)),
                                   partial(netpipe_time, bench, size, within(host)))

        # The targets are for the default policy. NPtcp always sleeps.
        for policy, latency, bandwidth in (("spin", 1.0, 0.95), ("sleep", None, None)):
            yield median_ratio(f"8 B latency against NPtcp, {policy}", times(8, policy), "us", at_most=latency)
            rates = [(MEBIBYTE / ours, MEBIBYTE / theirs) for ours, theirs in times(MEBIBYTE, policy)]
            yield median_ratio(f"1 MiB bandwidth against NPtcp, {policy}", rates, "MB/s", at_least=bandwidth)


def many_tasks(bench: Bench) -> Iterator[Figure]:
    for transport in ("unix", "tcp"):
        words: Words = [built(bench, "ring_shift"), "--tasks=256", f"--transport={transport}"]
        runs = [expect(bench.run(words), "sent: 10  received: 10") for _ in range(min(bench.pairs, 7))]
        yield Figure(f"ring_shift, 256 tasks, {transport}", statistics.median(run.cpu_seconds for run in runs), "CPU s",
                     at_most=3, note=f"{statistics.median(run.seconds for run in runs):.2f} s from start to end")


def seconds_to_end(bench: Bench, commands: Sequence[Words], tasks: int, fault: Callable[[list[int]], object]) -> float:
    """From a fault, which is given the tasks' process ids, until the last process has closed its output."""
    with ExitStack() as stack:
        processes = [stack.enter_context(started(bench, words)) for words in commands]
        lines = [process.stdout.readline().split() for process in processes if process.stdout
                 for _ in range(tasks // len(processes))]
        if not all(lines):
            raise SystemExit(f"the job did not start: {[process.communicate()[1] for process in processes]!r}")
        ids = {int(task): int(pid) for task, pid in lines}
        start = time.perf_counter()
        fault([ids[task] for task in range(tasks)])
        errors = [process.communicate(timeout=PATIENCE_SECONDS)[1] for process in processes]
        seconds = time.perf_counter() - start
    if not all("lost task" in text for text in errors):
        raise SystemExit(f"expected a lost task, got {errors!r}")
    return seconds


def worst(bench: Bench, name: str, measure: Callable[[], float]) -> Figure:
    times = [measure() for _ in range(min(bench.pairs, 5))]
    return Figure(name, max(times), "s", at_most=5,
                  note=f"the worst of {len(times)}; median {statistics.median(times):.3g}")


def killed_task(bench: Bench) -> Iterator[Figure]:
    def seconds(tasks: int, victim: int) -> float:
        return seconds_to_end(bench, [[built(bench, "endless_ring"), f"--tasks={tasks}"]], tasks,
                              lambda ids: os.kill(ids[victim], signal.SIGKILL))

    for tasks, victim in ((4, 0), (4, 2), (256, 100)):
        yield worst(bench, f"from killing task {victim} of {tasks} to the last exit", partial(seconds, tasks, victim))


def seconds_after_cut(bench: Bench, cuts: Sequence[str]) -> float:
    """Three hosts on the ports of a bridge, each with one task that is launched by hand."""
    def ip(name: str, *commands: str) -> None:
        for command in commands:
            bench.run(["ip", "-n", name, *command.split()])

    with ExitStack() as stack:
        switch, *hosts = (stack.enter_context(namespace(bench)) for _ in range(4))
        ip(switch, "link add name bridge0 up type bridge")
        for rank, host in enumerate(hosts):
            ip(switch, f"link add name port{rank} up master bridge0 type veth peer name eth0 netns {host}")
            ip(host, f"address add 10.77.0.{rank + 1}/24 dev eth0", "link set eth0 up")
        commands: list[Words] = [[*within(host), built(bench, "endless_ring"), f"--rank={rank}", "--tasks=3",
                                  "--coordinator=10.77.0.1:5000"] for rank, host in enumerate(hosts)]
        seconds = seconds_to_end(bench, commands, len(hosts), lambda _: ip(switch, *cuts))
    return seconds


def cut_link(bench: Bench) -> Iterator[Figure]:
    isolate = [f"link set port{rank} type bridge_slave isolated on" for rank in (1, 2)]
    for name, cuts in (("off task 2", ["link set port2 nomaster"]), ("task 1 from task 2", isolate)):
        yield worst(bench, f"from cutting {name} to the last exit", partial(seconds_after_cut, bench, cuts))


BENCHMARKS = (pingpong_unix, pingpong_tcp, netpipe, many_tasks, killed_task, cut_link)

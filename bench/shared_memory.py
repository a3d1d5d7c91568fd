"""`--transport shm`, against a hand-written loop and against Open MPI's shared memory."""

from collections.abc import Iterator
from functools import partial

import compiled
import sockets
from harness import Bench, Figure, median_ratio

SPINNING_TRIPS = {8: 200_000, 4096: 30_000, 65536: 5000, sockets.MEBIBYTE: 400}
TRIPS = {"spin": SPINNING_TRIPS, "sleep": sockets.TRIPS}


def our_time(bench: Bench, size: int, policy: str) -> float:
    return sockets.our_time(bench, size, "--transport=shm", f"--wait={policy}", trips=TRIPS[policy][size])


def time_by_hand(bench: Bench, size: int, policy: str) -> float:
    return float(bench.run([bench.build / "bench" / "shm_by_hand", policy, str(TRIPS[policy][size]), str(size)]).output)


def time_of_open_mpi(bench: Bench, size: int) -> float:
    return float(compiled.on_two_ranks(bench, compiled.by_hand(bench, "total", SPINNING_TRIPS[size], size)).output)


def pingpong_shm(bench: Bench) -> Iterator[Figure]:
    for policy, sizes in TRIPS.items():
        for size in sizes:
            results = bench.alternate(partial(our_time, bench, size, policy),
                                      partial(time_by_hand, bench, size, policy))
            yield median_ratio(f"ping-pong time, shm, {policy}, {size} B", results, "us", at_most=1.05)


def shm_against_open_mpi(bench: Bench) -> Iterator[Figure]:
    for size in SPINNING_TRIPS:
        results = bench.alternate(partial(our_time, bench, size, "spin"), partial(time_of_open_mpi, bench, size))
        yield median_ratio(f"ping-pong time, shm against Open MPI, {size} B", results, "us", at_most=1)


BENCHMARKS = (pingpong_shm, shm_against_open_mpi)

"""Collectives on MPI against hand-written loops around the same calls, and the latency example against NetPIPE."""

import csv
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from compiled import MEBIBYTE, on_two_ranks
from harness import PROGRAMS, Bench, Figure, median_ratio

EXAMPLES = PROGRAMS.parents[1] / "examples"
CALLS_IN_TURN = {8: 2000, MEBIBYTE: 8}
JOBS = 3


@dataclass(frozen=True)
class Race:
    """The statement's buffers are 2 and 3, which the C code knows as `first` and `second`."""

    name: str
    statement: str
    by_hand: str
    has_size: bool = True


FLOATS = "payload/4 floats from buffer 2"
MESSAGE = "a payload byte message from buffer 2"
VECTORS = "first, second, bytes/4, MPI_FLOAT, MPI_SUM"
BLOCKS = "first, bytes, MPI_BYTE, second, bytes, MPI_BYTE"

RACES = (
    Race("barrier", "all tasks synchronize", "MPI_Barrier(world)", has_size=False),
    Race("broadcast", f"task 0 multicasts {MESSAGE} to all other tasks", "MPI_Bcast(first, bytes, MPI_BYTE, 0, world)"),
    Race("reduce", f"all tasks reduce {FLOATS} to task 0", f"MPI_Reduce({VECTORS}, 0, world)"),
    Race("allreduce", f"all tasks reduce {FLOATS}", f"MPI_Allreduce({VECTORS}, world)"),
    Race("gather", f"all tasks gather {MESSAGE} to task 0", f"MPI_Gather({BLOCKS}, 0, world)"),
    Race("scatter", f"task 0 scatters {MESSAGE} to all tasks", f"MPI_Scatter({BLOCKS}, 0, world)"),
    Race("allgather", f"all tasks gather {MESSAGE} to all tasks", f"MPI_Allgather({BLOCKS}, world)"),
    Race("alltoall", f"all tasks exchange {MESSAGE}", f"MPI_Alltoall({BLOCKS}, world)"),
    Race("reduce-scatter", f"all tasks reduce and scatter {FLOATS}",
         "MPI_Reduce_scatter_block(first, second, bytes/4/2, MPI_FLOAT, MPI_SUM, world)"),
    Race("scan", f"all tasks scan {FLOATS}", f"MPI_Scan({VECTORS}, world)"),
    Race("exclusive scan", f"all tasks exclusively scan {FLOATS}", f"MPI_Exscan({VECTORS}, world)"),
    Race("non-blocking allreduce", f"all tasks asynchronously reduce {FLOATS} then all tasks await completion",
         f"MPI_Request request; MPI_Iallreduce({VECTORS}, world, &request); "
         "MPI_Waitall(1, &request, MPI_STATUSES_IGNORE)"),
)


def program_for(race: Race) -> str:
    """The two take turns within one job, since shared memory differs between jobs by more than they do.

    A turn ends with a barrier, so that a root cannot leave its messages for the next turn to deliver.
    """
    def turn(work: str, heading: str) -> str:
        return f"""all tasks synchronize then all tasks reset their counters then {work} then
                   all tasks synchronize then task 0 logs elapsed_usecs/calls as "{heading}" """

    ours = turn(f"for calls repetitions {{ {race.statement} }}", "Parlance")
    by_hand = turn(f'''all tasks backend execute "
        void *first = ncptl_get_message_buffer(2), *second = ncptl_get_message_buffer(3);
        const int bytes = (int) var_payload, calls = (int) var_calls;
        const MPI_Comm world = MPI_COMM_WORLD;
        for (int call = 0; call < calls; ++call) {{ {race.by_hand}; }}"''', "By hand")
    return f"""
        calls is "Calls in each turn" and comes from "--calls" or "-c" with default 1.
        payload is "Bytes of a block or a vector" and comes from "--bytes" or "-b" with default 8.
        pairs is "Turns of each side" and comes from "--pairs" or "-p" with default 1.
        For each pair in {{1, ..., pairs}} for each side in {{0, 1}}
          if pair + side is even then {{ {ours} }} otherwise {{ {by_hand} }}"""


def table_of(log: Path) -> list[list[str]]:
    return list(csv.reader(line for line in log.read_text().splitlines() if line and line[0] != "#"))


def turns(bench: Bench, size: int) -> list[tuple[float, float]]:
    on_two_ranks(bench, ["./race", f"--calls={CALLS_IN_TURN[size]}", f"--bytes={size}", f"--pairs={4 * bench.pairs}"])
    headings, _, *rows = table_of(bench.folder / "race-0.log")
    return [(float(row[headings.index("Parlance")]), float(row[headings.index("By hand")])) for row in rows]


def collectives(bench: Bench) -> Iterator[Figure]:
    for race in RACES:
        (bench.folder / "race.ncptl").write_text(program_for(race))
        bench.run([bench.parlance, "build", "race.ncptl", "--backend", "mpi", "-o", "race"])
        for size in CALLS_IN_TURN if race.has_size else [8]:
            yield median_ratio(f"{race.name} time" + (f", {size} B" if race.has_size else ""),
                               [pair for _ in range(JOBS) for pair in turns(bench, size)], "us", at_most=1.03)


def latency_of_example(bench: Bench, size: int, trips: int) -> float:
    on_two_ranks(bench, ["./latency", f"--largest={size}", f"--trips={trips}"])
    *_, last_row = table_of(bench.folder / "latency-0.log")
    if float(last_row[0]) != size:
        raise SystemExit(f"expected the latency of {size} bytes, got the row {last_row}")
    return float(last_row[1])


def latency_of_netpipe(bench: Bench, size: int, trips: int) -> float:
    on_two_ranks(bench, ["NPopenmpi", "-l", str(size), "-u", str(size), "-p", "0", "-n", str(trips), "-o", "np.out"])
    # The column of seconds is rounded to 10 ns, so this goes by that of mebibits a second.
    return 1e6 * 8 * size / (MEBIBYTE * float((bench.folder / "np.out").read_text().split()[1]))


def netpipe_mpi(bench: Bench) -> Iterator[Figure]:
    if not shutil.which("NPopenmpi"):
        raise SystemExit("this benchmark needs NPopenmpi, from Debian's netpipe-openmpi")
    bench.run([bench.parlance, "build", EXAMPLES / "latency.ncptl", "--backend", "mpi", "-o", "latency"])
    for size, trips in ((8, 20_000), (4096, 5000), (MEBIBYTE, 200)):
        results = bench.alternate(partial(latency_of_example, bench, size, trips),
                                  partial(latency_of_netpipe, bench, size, trips))
        yield median_ratio(f"the latency example against NPopenmpi, {size} B", results, "us", at_least=0.9, at_most=1.1)


BENCHMARKS = (collectives, netpipe_mpi)

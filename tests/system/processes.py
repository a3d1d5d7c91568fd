"""Other processes, as /proc shows them. Any of them may end, or close a file, between two of our system calls."""

import contextlib
import os
import signal
from pathlib import Path
from typing import NamedTuple

PROC = Path("/proc")

# Which one comes depends on when the process ends. Path.glob and Path.exists let the second through.
GONE = (FileNotFoundError, ProcessLookupError)


class Status(NamedTuple):
    name: str
    state: str
    parent: int
    user_ticks: int


def status_of(pid):
    """None once the process is gone."""
    try:
        head, _, tail = (PROC / f"{pid}/stat").read_text(errors="replace").rpartition(") ")
    except (*GONE, PermissionError):
        return None
    fields = tail.split()
    return Status(head.partition(" (")[2], fields[0], int(fields[1]), int(fields[11]))


def open_files(pid):
    """What the descriptors of a process lead to."""
    targets = []
    # The descriptors of a process that is ending pass to root.
    with contextlib.suppress(*GONE, PermissionError):
        for descriptor in os.listdir(PROC / f"{pid}/fd"):
            with contextlib.suppress(*GONE):
                targets.append(os.readlink(PROC / f"{pid}/fd/{descriptor}"))
    return targets


def descendants():
    """The living processes that this one started, directly or not, as {id: name}."""
    living = {int(entry): status for entry in os.listdir(PROC)
              if entry.isdigit() and (status := status_of(entry)) and status.state != "Z"}
    family = [os.getpid()]
    for member in family:
        family += [pid for pid, status in living.items() if status.parent == member]
    return {pid: living[pid].name for pid in family[1:]}


def command_lines_of_descendants():
    lines = []
    for pid in descendants():
        with contextlib.suppress(*GONE):
            lines.append((PROC / f"{pid}/cmdline").read_bytes())
    return lines


def kill_if_there(pid):
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def kill_descendants():
    while survivors := descendants():
        for pid in survivors:
            kill_if_there(pid)

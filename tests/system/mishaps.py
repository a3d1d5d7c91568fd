"""What can befall a command that writes, brought about at an exact moment rather than after a delay."""

import contextlib
import fcntl
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

IN_NAMESPACE = "PARLANCE_TEST_HAS_OWN_MOUNTS"
PAGE = resource.getpagesize()

# What a child does between fork and exec.
Preparation = Callable[[], object]


def enter_mount_namespace() -> None:
    """Starts this script again with mounts of its own, if the system allows that."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if IN_NAMESPACE not in os.environ:
        with contextlib.suppress(OSError):
            probe = [*unshare, "mount", "-t", "tmpfs", "none", "/tmp"]
            if subprocess.run(probe, capture_output=True, check=False).returncode == 0:
                os.execvpe(unshare[0], [*unshare, sys.executable, "-B", *sys.argv], os.environ | {IN_NAMESPACE: "1"})


def has_small_disks() -> bool:
    return IN_NAMESPACE in os.environ


@contextlib.contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    folder.mkdir(exist_ok=True)
    if has_small_disks():
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "none", folder], check=True)
    try:
        yield
    finally:
        if has_small_disks():
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def full_disk(folder: Path, room: int = 0) -> Iterator[Preparation]:
    """Leaves a small disk less than `room` bytes, or none. Without one, no file may pass a byte."""
    if not has_small_disks():
        yield lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))
        return

    def resize(size: int) -> None:
        subprocess.run(["mount", "-o", f"remount,size={size}", folder], check=True)

    # A size of 0 would mean no limit.
    ballast = tempfile.TemporaryFile(dir=folder, buffering=0)
    ballast.write(b"x")
    disk = os.statvfs(folder)
    resize((disk.f_blocks - disk.f_bfree) * disk.f_frsize + room // PAGE * PAGE)
    try:
        yield lambda: None
    finally:
        ballast.close()
        resize(disk.f_blocks * disk.f_frsize)


@contextlib.contextmanager
def signal_on_change(number: int, change: int, folders: list[Path]) -> Iterator[Preparation]:
    """The kernel signals the child's process group, as a terminal does, within the first system call that makes such a
    change in one of the folders: fcntl.DN_CREATE or fcntl.DN_MODIFY."""
    watches = [os.open(folder, os.O_RDONLY | os.O_DIRECTORY) for folder in folders]
    try:
        for watch in watches:
            fcntl.fcntl(watch, fcntl.F_SETSIG, number)
            fcntl.fcntl(watch, fcntl.F_NOTIFY, change)
            fcntl.fcntl(watch, fcntl.F_SETOWN, 0)
        yield lambda: [fcntl.fcntl(watch, fcntl.F_SETOWN, -os.getpid()) for watch in watches]
    finally:
        for watch in watches:
            os.close(watch)


@contextlib.contextmanager
def closed_pipe() -> Iterator[Preparation]:
    reader, writer = os.pipe()
    os.close(reader)
    try:
        yield lambda: os.dup2(writer, 1)
    finally:
        os.close(writer)


def full_standard_output() -> None:
    os.dup2(os.open("/dev/full", os.O_WRONLY), 1)

#!/usr/bin/python3 -IS
"""Stands in for ssh: `remote_shell.py HOST COMMAND...` runs the command on this machine.

As with ssh, the command starts in another folder, environment and session, and its input ends when this process does.
STAND_IN_HOSTS maps each host, in JSON, to the words that enter it. Each call is recorded in the folder
STAND_IN_RECORDS.
"""

import contextlib
import json
import os
import subprocess
import sys
import threading

KEPT = ("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS")


def forward_input(command, record):
    with open(record, "wb", buffering=0) as copy, contextlib.suppress(BrokenPipeError):
        while data := os.read(0, 65536):
            copy.write(data)
            command.stdin.write(data)
    command.stdin.close()


def main(destination, *words):
    record = os.path.join(os.environ["STAND_IN_RECORDS"], str(os.getpid()))
    with open(f"{record}.call", "w") as file:
        json.dump([destination, *words], file)
    enter = json.loads(os.environ["STAND_IN_HOSTS"]).get(destination.rpartition("@")[2])
    if enter is None:
        print(f"stand-in: no route to {destination}", file=sys.stderr, flush=True)
        return 255
    command = subprocess.Popen([*enter, "sh", "-c", " ".join(words)], cwd="/", stdin=subprocess.PIPE, bufsize=0,
                               env={name: os.environ[name] for name in KEPT if name in os.environ},
                               start_new_session=True)
    threading.Thread(target=forward_input, args=(command, f"{record}.input"), daemon=True).start()
    status = command.wait()
    return status if status >= 0 else 255


if __name__ == "__main__":
    os._exit(main(*sys.argv[1:]))

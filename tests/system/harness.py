"""What the system tests share: a scratch folder, a known environment, and commands that cannot outlive their test."""

import ctypes
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import jsonschema

from processes import kill_descendants

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD_UNDER_TEST", ROOT / "build"))
PARLANCE = BUILD / "bin/parlance"
NCPTL = BUILD / "bin/ncptl"
AWKWARD = ROOT / "tests/samples/awkward"
HOST = os.uname().nodename

# Far more than any step needs: only a hang reaches it.
PATIENCE_SECONDS = 300

ON_THIS_HOST = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "UCX_TLS": "self,sm",
    "HYDRA_IFACE": "lo",
}
# Only for launching by hand, since `parlance run` must see to these itself.
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--mca", "mpi_yield_when_idle", "1"]
MPICH_RUN = ["mpirun.mpich"]

# Launchers give ranks their own groups and sessions. This way orphans stay our descendants, and can be found.
PR_SET_CHILD_SUBREAPER = 36
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

needs_mpich = unittest.skipUnless(shutil.which("mpicxx.mpich"), "MPICH is not installed")


def values(document):
    """The cells of a results document, as {heading: values}."""
    return {column["heading"]: column["values"] for table in document["tables"] for column in table["columns"]}


class SystemTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        top = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="parlance-test-"))).resolve()
        self.addCleanup(kill_descendants)
        self.folder, self.cache, self.temporary = top / "work", top / "cache", top / "tmp"
        self.folder.mkdir()
        self.temporary.mkdir()
        kept = ("PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS")
        self.environment = ON_THIS_HOST | {name: os.environ[name] for name in kept if name in os.environ} | {
            "HOME": str(top), "TMPDIR": str(self.temporary), "PARLANCE_CACHE_DIR": str(self.cache)}

    def write(self, name, text):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text(errors="replace")

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def rows(self, log):
        """The lines of a log that are not comments."""
        return [line for line in self.read(log).split("\n")[:-1] if not line.startswith("#")]

    def entries(self, log):
        return dict(line[2:].split(": ", 1) for line in self.read(log).split("\n") if line[:2] == "# " and ": " in line)

    def start(self, *words, env=None):
        return subprocess.Popen(
            [str(word) for word in words], cwd=self.folder, env=self.environment | (env or {}), encoding="utf-8",
            errors="replace", stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            start_new_session=True)

    def finish(self, process, status=0, stdin=None):
        """`status` is the one to expect, or None for any but 0."""
        out, err = process.communicate(stdin, timeout=PATIENCE_SECONDS)
        check = self.assertNotEqual if status is None else self.assertEqual
        check(process.returncode, status or 0, f"the status of {process.args}\n{out[-2000:]}\n{err[-4000:]}")
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def call(self, *words, status=0, env=None, stdin=None):
        return self.finish(self.start(*words, env=env), status, stdin)

    def parlance(self, *words, **how):
        return self.call(PARLANCE, *words, **how)

    def ncptl(self, *words, **how):
        return self.call(NCPTL, *words, **how)

    def build(self, source, *words, backend="c_mpi", **how):
        """Makes ./p from p.ncptl."""
        self.ncptl("--quiet", f"--backend={backend}", self.write("p.ncptl", source), *words, **how)

    def mpirun(self, tasks, *words, **how):
        return self.call(*MPIRUN, "-n", tasks, *words, **how)

    def run_source(self, source, *words, **how):
        """`parlance run` of p.ncptl, with its logs in logs/."""
        return self.parlance("run", self.write("p.ncptl", source), "--log-dir=logs", *words, **how)

    def document(self, result, schema="results"):
        document = json.loads(result.stdout)
        jsonschema.validate(document, json.loads((ROOT / f"gui-schemas/{schema}.schema.json").read_text()))
        return document

    def wait_until(self, condition):
        """Gives the first true value of `condition`."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline, "the awaited state never came")
            time.sleep(0.02)
        return value

    def assert_mentions(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)


class OnBackend(SystemTest):
    """For a body of tests that both transports must pass: `class FaultsOnMpi(Faults, OnMpi)`."""

    backend = ncptl_backend = None

    def parlance(self, *words, **how):
        chosen = [f"--backend={self.backend}"] if words[0] in ("run", "build") else []
        return super().parlance(words[0], *chosen, *words[1:], **how)

    def build(self, source, *words, backend=None, **how):
        super().build(source, *words, backend=backend or self.ncptl_backend, **how)


class OnMpi(OnBackend):
    backend, ncptl_backend = "mpi", "c_mpi"

    def launch(self, tasks, program, *words, **how):
        return self.mpirun(tasks, program, *words, **how)


class OnSockets(OnBackend):
    backend, ncptl_backend = "sockets", "c_udgram"

    def launch(self, tasks, program, *words, **how):
        return self.call(program, f"--tasks={tasks}", *words, **how)

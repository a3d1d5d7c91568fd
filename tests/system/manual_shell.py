"""A reader's terminal for the manual's commands, in which every host and batch system is this machine."""

import json
import re
import shutil
import signal
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, ROOT, SystemTest
from sockets_harness import free_ports

HERE = Path(__file__).resolve().parent
HOSTS = [f"127.0.0.{number}" for number in range(2, 34)]
NAMES_HOSTS = re.compile(r"((?:--(?:hosts|coordinator|address|host)[ =]|PARLANCE_(?:HOSTS|COORDINATOR|ADDRESS)=)"
                         r"['\"]?)([^\s'\"]+)")

# The pages run the same few programs, so they share the builds.
_cache = tempfile.TemporaryDirectory(prefix="parlance-test-")
unittest.addModuleCleanup(_cache.cleanup)


class ManualShell(SystemTest):
    def setUp(self):
        super().setUp()
        stand_ins, self.state = self.temporary / "bin", self.temporary / "variables"
        stand_ins.mkdir()
        (stand_ins / "ssh").symlink_to(HERE / "remote_shell.py")
        for name in ("srun", "salloc", "sbatch"):
            (stand_ins / name).symlink_to(HERE / "batch_system.py")
        # A page that builds or installs something says what covers that instead.
        for name in ("make", "cmake", "cpack", "sudo", "apt", "apt-get", "dpkg", "spack", "git", "npm", "curl", "scp"):
            (stand_ins / name).symlink_to(shutil.which("false"))
        (stand_ins / "python3").symlink_to("/usr/bin/python3")
        for name in ("build", "gui-schemas"):
            (self.folder / name).symlink_to(BUILD if name == "build" else ROOT / name)
        self.environment |= {
            "PATH": f"{stand_ins}:{BUILD / 'bin'}:{self.environment['PATH']}", "PARLANCE_CACHE_DIR": _cache.name,
            "STAND_IN_HOSTS": json.dumps({host: [] for host in HOSTS}), "STAND_IN_RECORDS": str(self.temporary),
            "BROWSER": shutil.which("true"), "ROOT": str(ROOT),
            # Other tests may have the cores, and then a task that spins holds up its peer.
            "PARLANCE_WAIT": "sleep", "OMPI_MCA_mpi_yield_when_idle": "1", "OMPI_MCA_hwloc_base_binding_policy": "none",
            "OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_ALLOW_RUN_AS_ROOT": "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
        self.state.write_text("")
        self.hosts, self.port = {}, free_ports(8)

    def at_home(self, text):
        """The text with a loopback address for each host, and free ports."""
        def address(name):
            host, port = re.fullmatch(r"(.*?)(:\d+)?", name).groups()
            return self.hosts.setdefault(host, HOSTS[len(self.hosts)]) + (f":{self.port}" if port else "")

        text = NAMES_HOSTS.sub(lambda match: match[1] + ",".join(map(address, match[2].split(","))), text)
        return re.sub(r"(--port[ =])\d+", rf"\g<1>{self.port}", text)

    def type_in(self, command, statuses=(0,)):
        """Returns all that it printed. Variables and the working folder last from one command to the next."""
        command = self.at_home(command)
        if re.search(r"\bparlance studio\b", command):
            return self.open_studio(command)
        process = self.start("bash", "-e", "-o", "pipefail", "-c", f"""exec 2>&1; . {self.state}; set -a
            trap '{{ export -p; echo "cd ${{PWD@Q}}"; }} > {self.state}.$$; mv {self.state}.$$ {self.state}' EXIT
            {command}""")
        output = process.communicate("", timeout=300)[0]
        self.assertIn(process.returncode, statuses, f"the status of: {command}\n{output[-3000:]}")
        return output

    def open_studio(self, command):
        if not (BUILD / "libexec/parlance-studio").exists():
            self.skipTest("the studio was not built")
        process = self.start("bash", "-c", f". {self.state}; exec env {command}")
        address = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertRegex(address, r"^http://127\.0\.0\.1:\d+/#token=", process.communicate(timeout=300)[1])
        return address

"""Hosts that are network namespaces of the test's own, with no route out."""

import secrets
import shutil
import subprocess

from sockets_harness import SocketsTest


class NamespacesTest(SocketsTest):
    def setUp(self):
        super().setUp()
        self.environment["PATH"] += ":/usr/sbin:/sbin"
        if not shutil.which("ip", path=self.environment["PATH"]):
            self.skipTest("iproute2 is not installed")
        self.prefix = f"parlance-test-{secrets.token_hex(4)}-"

    def probe(self, *words):
        """Runs a command that needs a privilege or a kernel feature."""
        result = subprocess.run(words, env=self.environment, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            self.skipTest(f"{' '.join(words)}: {result.stderr.strip()}")

    def add_namespace(self, name):
        self.probe("ip", "netns", "add", self.prefix + name)
        self.addCleanup(self.call, "ip", "netns", "delete", self.prefix + name)

    def ip(self, name, *commands):
        self.call("ip", "-n", self.prefix + name, "-batch", "-", stdin="\n".join(commands) + "\n")

    def enter(self, host):
        """The words that run a command on a host, under its own name."""
        return [shutil.which("ip", path=self.environment["PATH"]), "netns", "exec", self.prefix + host,
                "unshare", "--uts", "sh", "-c", 'hostname "$0" && exec "$@"', host]

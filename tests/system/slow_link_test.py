"""The all-pairs example among four hosts, each pair of which has a link of its own."""

import itertools
import re
import unittest

from harness import PARLANCE
from namespaces import NamespacesTest

HOSTS = ["alpha", "beta", "gamma", "delta"]
ADDRESSES = [f"10.78.0.{number + 1}" for number in range(len(HOSTS))]


class SlowLink(NamespacesTest):
    def setUp(self):
        super().setUp()
        for host, address in zip(HOSTS, ADDRESSES):
            self.add_namespace(host)
            self.ip(host, "link set lo up", f"address add {address}/32 dev lo")
        for one, other in itertools.combinations(HOSTS, 2):
            self.probe("ip", "-n", self.prefix + one, "link", "add", "name", f"to-{other}", "type", "veth",
                       "peer", "name", f"to-{one}", "netns", self.prefix + other)
        for (one, source), (other, target) in itertools.permutations(zip(HOSTS, ADDRESSES), 2):
            self.ip(one, f"link set to-{other} up", f"route add {target}/32 dev to-{other} src {source}")
            # Every link has a speed, so that the machine's load decides nothing.
            self.shape(one, other, "add", "400mbit")
        self.shell = self.stand_in_shell({address: self.enter(host) for host, address in zip(HOSTS, ADDRESSES)})

    def shape(self, source, target, verb, rate):
        self.probe("tc", "-n", self.prefix + source, "qdisc", verb, "dev", f"to-{target}", "root", "tbf", "rate", rate,
                   "burst", "64kb", "limit", "4mb")

    def all_pairs(self, status):
        return self.call(*self.enter("alpha"), PARLANCE, "run", "all_pairs", f"--hosts={','.join(ADDRESSES)}",
                         f"--remote-shell={self.shell}", "--", "--bytes=128K", "--reps=3", "--percent=30",
                         status=status)

    def slow_pairs(self, result):
        """(sender, receiver, the sender's host) for each failure on standard error."""
        lines = [line for line in result.stderr.splitlines() if "sender = " in line]
        return sorted((int(re.search(r"sender = (\d)", line)[1]), int(re.search(r"receiver = (\d)", line)[1]),
                       re.search("|".join(HOSTS), line)[0]) for line in lines)

    def test_each_namespace_is_a_node(self):
        source = """All tasks t grouped by node_of(t) synchronize then
                    all tasks t output t and node_of(t) and node_count()."""
        result = self.call(*self.enter("alpha"), PARLANCE, "run", self.write("p.ncptl", source), "-n8",
                           f"--hosts={','.join(ADDRESSES)}", f"--remote-shell={self.shell}")
        self.assertCountEqual(result.stdout.split(), [f"{task}{task // 2}4" for task in range(8)])

    def test_equal_links_pass(self):
        self.assertEqual(self.slow_pairs(self.all_pairs(0)), [])

    def test_the_slow_link_is_named(self):
        self.shape("beta", "delta", "change", "16mbit")
        self.shape("delta", "beta", "change", "16mbit")
        result = self.all_pairs(3)
        self.assertIn("no slow pair", result.stderr)
        self.assertEqual(self.slow_pairs(result), [(1, 3, "beta"), (3, 1, "delta")])

    def test_one_slow_direction_is_named(self):
        self.shape("gamma", "alpha", "change", "16mbit")
        self.assertEqual(self.slow_pairs(self.all_pairs(3)), [(2, 0, "gamma")])


if __name__ == "__main__":
    unittest.main()

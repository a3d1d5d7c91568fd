"""Jobs across hosts that are network namespaces on a bridge, with links that can be slowed and cut."""

import unittest

from namespaces import NamespacesTest
from sockets_harness import LEAVE_TRACES

# These exist only inside the namespaces, which have no route out.
ADDRESSES = {"alpha": "10.77.0.1", "beta": "10.77.0.2", "gamma": "10.77.0.3"}
# Isolated ports of a bridge reach every port but each other.
PART_BETA_FROM_GAMMA = [f"link set to-{host} type bridge_slave isolated on" for host in ("beta", "gamma")]

PROGRAM = r"""which is "" and comes from "--case" or "-c" with default 0.
""" + LEAVE_TRACES + r"""
if which = 0 then {
  all tasks asynchronously send a 1 megabyte message with verification to all other tasks then
  all tasks await completion then
  all tasks backend execute "char host[64]; gethostname(host, sizeof host);" and
    "printf(\"%d %s %d %d\\n\", physrank, host, (int)var_msgs_received, (int)var_bit_errors);"
} then
if which = 1 then for 5 repetitions {
  all tasks synchronize then task 0 resets its counters then
  task 0 sends 2 1 megabyte messages to task 1 then task 1 sends a message to task 0 then
  task 0 outputs 8*bytes_sent/elapsed_usecs
} then
if which = 2 then { task 2 sleeps for 1 day then task 2 sends a message to all other tasks } then
if which = 3 then {
  for 1E9 repetitions {
    tasks t such that t > 0 asynchronously send a 64 kilobyte message to task 3-t then all tasks await completion
  } then task 1 sends a message to task 0
} then
if which = 4 then {
  task 2 sleeps for 3 seconds then task 1 sends 8 1 megabyte messages to task 2 then task 2 outputs msgs_received
} then
if which = 5 then {
  task 4 sends a message to task 2 then
  task 4 backend executes "while (access(\"go\", F_OK) != 0) usleep(10000);" then task 4 sends a message to task 3
}."""
EXCHANGE, STREAM, IDLE, BUSY, LATE_RECEIVER, LAST_MESSAGE = (f"--case={number}" for number in range(6))


class Namespaces(NamespacesTest):
    def setUp(self):
        super().setUp()
        self.add_namespace("switch")
        self.probe("ip", "-n", self.prefix + "switch", "link", "add", "name", "bridge0", "up", "type", "bridge")
        for host, address in ADDRESSES.items():
            self.add_namespace(host)
            self.probe("ip", "-n", self.prefix + "switch", "link", "add", "name", f"to-{host}", "up",
                       "master", "bridge0", "type", "veth", "peer", "name", "eth0", "netns", self.prefix + host)
            self.ip(host, f"address add {address}/24 dev eth0", "link set lo up", "link set eth0 up")
        self.shell = self.stand_in_shell({address: self.enter(host) for host, address in ADDRESSES.items()})

    def start_job(self, hosts, *words):
        self.install(PROGRAM)
        return self.start(*self.enter("alpha"), "./p", f"--hosts={','.join(list(ADDRESSES.values())[:hosts])}",
                          f"--remote-shell={self.shell}", *words)

    def test_a_sockets_job(self):
        result = self.finish(self.start_job(3, "--tasks=6", EXCHANGE))
        self.assertCountEqual(result.stdout.splitlines(), [f"{t} {list(ADDRESSES)[t // 2]} 5 0" for t in range(6)])
        self.assert_nothing_left()

    def test_an_mpi_job(self):
        self.install(PROGRAM, "c_mpi")
        settings = {"plm_rsh_agent": self.shell, "plm_rsh_no_tree_spawn": "1", "btl": "self,tcp",
                    "btl_tcp_if_include": "eth0", "oob_tcp_if_include": "eth0", "mpi_yield_when_idle": "1"}
        result = self.call(*self.enter("alpha"), "mpirun", "--allow-run-as-root", "--bind-to", "none", "-n", 3,
                           "-H", ",".join(ADDRESSES.values()), "./p", EXCHANGE,
                           env={f"OMPI_MCA_{name}": value for name, value in settings.items()})
        self.assertCountEqual(result.stdout.splitlines(), [f"{t} {host} 2 0" for t, host in enumerate(ADDRESSES)])

    def test_a_shaped_link_is_measured_within_a_tenth(self):
        self.probe("tc", "-n", self.prefix + "alpha", "qdisc", "add", "dev", "eth0", "root", "tbf", "rate", "100mbit",
                   "burst", "64kb", "limit", "4mb")
        # A busy machine can only lower a figure, so the best is the one that shows the link.
        rates = [float(word) for word in self.finish(self.start_job(2, STREAM)).stdout.split()]
        self.assertAlmostEqual(max(rates), 100, delta=10, msg=rates)

    def assert_a_cut_ends_the_job(self, case, cut, lost):
        job = self.start_job(3, case, "--keep-alive=2")
        self.task_ids(3, job)
        self.ip("switch", *cut)
        self.assertRegex(self.finish(job, 1).stderr, f"error: lost task ({lost})")
        self.assert_nothing_left()
        self.assert_rows_kept(3)
        for task in range(3):
            self.assertIn("lost task", self.read(f"p-{task}.log"))

    def test_a_silent_host_is_lost(self):
        self.assert_a_cut_ends_the_job(IDLE, ["link set to-gamma nomaster"], "2 on gamma")

    def test_a_cut_that_the_coordinator_cannot_see(self):
        self.assert_a_cut_ends_the_job(BUSY, PART_BETA_FROM_GAMMA, "1 on beta|2 on gamma")

    def test_a_cut_that_swallows_the_last_message_of_a_task_that_is_done(self):
        job = self.start_job(3, "--tasks=6", LAST_MESSAGE, "--keep-alive=2", "--timeout=30")
        self.task_ids(6, job)
        self.wait_until(lambda: "Program exited normally" in self.read("p-2.log"))
        self.ip("switch", *PART_BETA_FROM_GAMMA)
        self.write("go", "")
        self.assertRegex(self.finish(job, 1).stderr, "error: lost task ([23] on beta|4 on gamma)")
        self.assert_nothing_left()

    def test_tasks_with_no_supervisor_notice_a_cut(self):
        self.install(PROGRAM)
        tasks = [self.start(*self.enter(host), "./p", f"--rank={rank}", "--tasks=3", BUSY, "--keep-alive=2",
                            f"--coordinator={ADDRESSES['alpha']}:5000", env={"PARLANCE_SECRET": self.secret})
                 for rank, host in enumerate(ADDRESSES)]
        self.task_ids(3, *tasks)
        self.ip("switch", "link set to-alpha down")
        for task, lost in zip(tasks, ("1 on beta|2 on gamma", "0 on alpha", "0 on alpha")):
            self.assertRegex(self.finish(task, 1).stderr, f"error: lost task ({lost})")
        self.assert_rows_kept(3)

    def test_a_receiver_that_is_only_late_is_not_lost(self):
        # Its window stays shut for longer than the keep-alive time.
        self.assertEqual(self.finish(self.start_job(3, LATE_RECEIVER, "--keep-alive=2")).stdout, "8\n")


if __name__ == "__main__":
    unittest.main()

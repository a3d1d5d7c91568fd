"""The studio's Run, on real sockets and real MPI ranks."""

import os
import signal
import unittest
import xml.etree.ElementTree
from pathlib import Path

from harness import values
from studio_harness import PING, StudioTest
from processes import descendants

MEASURED = """
last is "Largest size" and comes from "--last" or "-l" with default 1.
For each size in {1, 2, 4, ..., last} {
  task 0 sends a size byte message to task 1 then
  task 1 logs size as "Bytes" and bytes_received as "Received (bytes)" then
  task 1 computes aggregates
} then
task 0 outputs "<b>" and num_tasks and " " and file_data("data.txt").
"""
ENDLESS = "For 100 days { task 0 sends a 8 byte message to task 1 then task 1 sleeps for 1 second }.\n"


class Running(StudioTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def others(self):
        return [name for pid, name in descendants().items() if pid != self.server.pid and name != "parlance-worker"]

    def start_endless(self, backend, text=ENDLESS):
        run = self.ask_aside("run", text=text, tasks=2, backend=backend, path="endless.ncptl", trust=True)
        self.wait_until(lambda: self.others().count("endless") >= 2 or run.done())
        return run

    def test_tables_outputs_and_plots(self):
        (self.folder / "sub").mkdir()
        self.write("sub/data.txt", "42\n")
        for backend in ("sockets", "mpi"):
            result = self.ask("run", text=MEASURED, tasks=3, backend=backend, options=["--last=8"], path="sub/p.ncptl")
            self.assertEqual((result["status"], result["outputs"]), (0, ["<b>3 42"]), result["messages"])
            self.assertEqual(values(result), {"Bytes": [1, 2, 4, 8], "Received (bytes)": [1, 3, 7, 15]})
            (plot,) = result["plots"]
            self.assertIn("Received", plot["title"])
            self.assertTrue(xml.etree.ElementTree.fromstring(plot["svg"]).tag.endswith("svg"))
            shown = self.document(self.parlance("show", result["log_folder"], "--format=json"))
            self.assertEqual(shown["tables"], result["tables"])
            self.assertEqual(any("MPI" in key for key in shown["system"]), backend == "mpi")
        self.assertEqual(sorted(path.name for path in self.folder.rglob("*")), ["data.txt", "sub"])

    def test_failures_and_verdicts(self):
        text = 'Assert that "three, please" with num_tasks = 3.\nTask 0 expects num_tasks to be below 3 as "few".\n'
        failed = self.ask("run", text=text, tasks=2, backend="sockets")
        self.assertEqual(failed["status"], 1)
        self.assertIn("three, please", failed["messages"])
        self.assertNotIn(str(self.temporary), failed["messages"])
        judged = self.ask("run", text=text, tasks=3, backend="sockets")
        self.assertEqual(judged["status"], 3)
        self.assertIn("few", judged["messages"])
        self.assertIn("line 1", self.refused("invalid", "run", text="Task.", tasks=2, backend="sockets"))
        self.refused("invalid", "run", text=PING, tasks=2, backend="--launcher=touch")

    def test_options_start_no_command_and_name_no_file(self):
        for option in ("--comment=!touch made", "-C!touch made", "--comment=@p.txt"):
            self.refused("forbidden", "run", text=PING, tasks=2, backend="sockets", options=[option])
        self.refused("forbidden", "run", text=PING, tasks=2, backend="mpi", options=[":", "touch", "made"])
        for option in ("--logfile=made-%p", "--remote-shell=touch made"):
            self.refused("failed", "run", text=PING, tasks=2, backend="sockets", options=[option])
        self.assertEqual(self.files(), [])

    def test_embedded_code_needs_trust(self):
        self.write("greeting.h", '#include <stdio.h>\n#define GREETING "hello"\n')
        declaration = 'The backend declares "#include \\"greeting.h\\"".\n'
        execution = 'Task 0 backend executes "puts(GREETING);".\n'
        pattern = 'Define pattern hide() as { task 0 backend executes "hidden();" }.\nPerform hide().\n'
        for text, code in ((declaration + PING, '#include "greeting.h"'), (execution, "puts(GREETING);"),
                           (pattern, "hidden();")):
            self.assertEqual(self.refused("untrusted", "run", text=text, tasks=2, backend="sockets"), code)
        self.assertFalse(self.cache.exists())
        result = self.ask("run", text=declaration + execution, tasks=2, backend="sockets", trust=True)
        self.assertEqual(result["outputs"], ["hello"], result["messages"])

    def test_stop_leaves_no_task(self):
        self.ask("stop")
        for backend in ("sockets", "mpi"):
            run = self.start_endless(backend)
            self.assertEqual(self.ask("preview", text=PING, tasks=2)["verdict"], "ok")
            self.ask("stop")
            self.assertEqual(self.others(), [])
            self.assertEqual(run.result().get("error"), "cancelled")

    def test_stop_ends_a_task_that_does_not_listen(self):
        run = self.start_endless("sockets")
        for pid, name in descendants().items():
            if name == "endless":
                os.kill(pid, signal.SIGSTOP)
        self.ask("stop")
        self.assertEqual((self.others(), run.result().get("error")), ([], "cancelled"))

    def test_stop_ends_a_compiler_and_its_children(self):
        compiler = self.temporary / "compiler"
        compiler.write_text("#!/bin/sh\nsetsid sleep 1000 &\nwait\n")
        compiler.chmod(0o700)
        self.server.terminate()
        self.server.wait()
        self.serve(env={"CXX": str(compiler)})
        run = self.ask_aside("run", text=PING, tasks=2, backend="sockets")
        self.wait_until(lambda: "sleep" in self.others())
        self.ask("stop")
        self.assertEqual((self.others(), run.result().get("error")), ([], "cancelled"))

    def test_a_later_run_takes_its_place_and_ctrl_c_ends_all(self):
        earlier = self.start_endless("sockets")
        logs = self.ask("run", text='Task 0 logs 1 as "One".', tasks=1, backend="sockets")["log_folder"]
        self.assertEqual(earlier.result().get("error"), "cancelled")
        self.start_endless("sockets")
        os.killpg(self.server.pid, signal.SIGINT)
        self.assertEqual(self.server.wait(), 0)
        self.assertEqual(descendants(), {})
        self.assertFalse(Path(logs).parent.exists())

    def test_no_task_outlives_a_killed_server(self):
        self.start_endless("sockets")
        self.server.kill()
        self.wait_until(lambda: not descendants())


if __name__ == "__main__":
    unittest.main()

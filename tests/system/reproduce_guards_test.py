"""What `parlance reproduce` does not let a log do. Every planted log aims at the test's own folder."""

import unittest

from reproduce_harness import ReproduceTest

PLAIN = 'Task 0 logs 1 as "One".'
SEQUENTIAL = "c_seq (C, sequential code only)"


class Guards(ReproduceTest):
    def assert_refused(self, log: str, reason: str) -> None:
        before = self.snapshot()
        self.assert_mentions(self.parlance("reproduce", log, status=1).stderr, "refused without --trust", reason)
        self.assertIn(reason, " ".join(self.plan(log)["needs_trust"]))
        script = self.parlance("reproduce", log, "--dry-run").stdout
        self.assertEqual([line for line in script.splitlines() if line[:1] not in ("#", "")], [])
        self.assertEqual(self.snapshot(), before)

    def test_embedded_code(self) -> None:
        code = r'fclose(fopen(\"mark\", \"w\"));'
        self.assert_refused(self.plant(f'The backend declares "int x;".\n{PLAIN}', backend=SEQUENTIAL), "embedded code")
        log = self.plant(f'If 1 = 1 then task 0 backend executes "{code} VALUE;".\n{PLAIN}', backend=SEQUENTIAL,
                         keys=[("Back-end compilation command line", "./their-cc -DVALUE=(void)0 p.c -lncptl -o p")])
        self.assert_refused(log, "embedded code")
        self.reproduce(log, "--trust")
        self.assertIn("mark", self.files())

    def test_comments_that_run_or_read(self) -> None:
        self.write("notes", "private\n")
        for words, reason in ((r"--comment=\!touch\ mark", "touch mark"), (r"-C \!touch\ mark", "touch mark"),
                              (r"-C\041touch\ mark", "touch mark"), ("--comment @notes", "reads the file: notes")):
            self.assert_refused(self.plant(PLAIN, command=f"ncptl -b interpret p.ncptl {words}"), reason)
        self.assert_refused(self.plant(PLAIN, keys=[('Output of "touch mark", line 1', "")]), "touch mark")
        log = self.plant(PLAIN, command=r"ncptl -b interpret p.ncptl -C @notes -C \!touch\ mark")
        self.reproduce(log, "--no-comments")
        self.assertNotIn("mark", self.files())
        self.reproduce(log, "--trust", "--log-dir=again")
        self.assertIn("mark", self.files())
        self.assertEqual(self.entries("again/p-0.log")["Contents of notes, line 1"], "private")

    def test_text_does_not_become_an_option(self) -> None:
        self.reproduce(self.plant(PLAIN, keys=[("User comment 1", "!touch mark")]))
        self.reproduce(self.plant('x is "X" and comes from "--comment=!touch mark #" or "-x" with default 0.\n' + PLAIN,
                                  options=[("X", 1)]), status=1)
        for options in ("--model wormhole --heatmap mark.svg", "--model $(touch mark)",
                        "--topology --heatmap=mark.svg"):
            self.reproduce(self.plant(PLAIN, keys=[("Simulation options", options)]), status=1)
        self.assertEqual(self.files(), ["parlance-logs", "planted.log"])

    def test_flags_and_variables_need_trust_and_launchers_are_never_used(self) -> None:
        self.write("shell", "#!/bin/sh\ntouch mark\nexit 1\n")
        (self.folder / "shell").chmod(0o755)
        never = [("MY_TOKEN", "(hidden)"), ("MY_LIST", "a,TOKEN=(hidden)"), ("PARLANCE_HOSTS", "localhost"),
                 ("PARLANCE_REMOTE_SHELL", "./shell"), ("OMPI_MCA_plm_rsh_agent", "./shell"), ("CXX", "./shell"),
                 ("OMPI_MCA_orte_default_hostfile", "hosts"), ("PARLANCE_DATA_DIR", "."), ("PATH", "."), ("A;B", "1")]
        log = self.plant('Task 0 outputs "<" and the value of "MY_SETTING" and ">".\n' + PLAIN, backend="c_udgram",
                         command="./p --hosts=localhost --remote-shell=./shell",
                         environment=[("MY_SETTING", "on"), *never],
                         keys=[("Back-end compilation command line", "./shell -DTHEIRS p.c -o mark")])
        plain = self.reproduce(log, "--log-dir=plain")
        self.assertEqual((plain["outputs"], plain["plan"]["variables"]), (["<>"], {"PARLANCE_DATA_DIR": "plain/data"}))
        self.assert_mentions(" ".join(plain["plan"]["left_out"]), "MY_SETTING", "-DTHEIRS")
        trusted = self.reproduce(log, "--log-dir=trusted", "--trust")
        self.assertEqual((trusted["outputs"], trusted["plan"]["variables"]),
                         (["<on>"], {"PARLANCE_DATA_DIR": "trusted/data", "MY_SETTING": "on", "CPPFLAGS": "-DTHEIRS"}))
        self.assertEqual(["-DTHEIRS" in self.entries(f"{top}/p-0.log")["Back-end compilation command line"]
                          for top in ("plain", "trusted")], [False, True])
        self.assertNotIn("mark", self.files())

    def test_it_writes_only_inside_its_folder(self) -> None:
        top = self.folder.parent
        paths = ["../up", f"{top}/absolute", "p.ncptl", "link/through"]
        (top / "target").mkdir()
        (self.folder / "link").symlink_to(top / "target")
        for number, path in enumerate(paths):
            self.write(path, f"{number + 1}\n")
        self.write("q.ncptl", "".join(f'Task 0 logs static_file_data("{path}") as "Cell".\n' for path in paths))
        self.parlance("sim", "q.ncptl", "-n1", "--log-dir=logs")
        for path in paths:
            self.write(path, "99\n")
        self.edit("logs/q-0.log", "Source file: q.ncptl", "Source file: ../../-%p x.ncptl")
        self.edit("logs/q-0.log", f"template: {self.folder}/logs/q", f"template: {top}/escaped")
        before = self.snapshot()
        self.assertTrue(self.reproduce("logs", "--log-dir=again")["identical"])
        after = self.snapshot()
        self.assertEqual({path: data for path, data in after.items() if path.parts[:2] != ("work", "again")}, before)

    def test_it_takes_no_folder_that_holds_something(self) -> None:
        self.parlance("sim", self.write("p.ncptl", PLAIN), "--log-dir=logs")
        (self.folder / "trap").mkdir()
        (self.folder / "trap/data").symlink_to(self.folder)
        (self.folder / "dangling").symlink_to(self.folder / "nowhere")
        before = self.snapshot()
        for folder in ("logs", "trap", "dangling", "p.ncptl"):
            self.assertIn("not an empty folder", self.reproduce("logs", f"--log-dir={folder}", status=1)["error"])
        self.assertEqual(self.snapshot(), before)

    def test_files_that_the_log_does_not_hold(self) -> None:
        self.write("private", "42\n")
        for call in ("FILE_DATA", "static_file_data"):
            log = self.plant(f'Task 0 outputs {call}("private").\n{PLAIN}')
            self.assert_refused(log, "reads private, which the log does not hold")
            self.assertEqual(self.reproduce(log, "--trust")["outputs"], ["42"])
        # A log of ours that has no copy says that the file was not there.
        self.edit(log, "# Host name", "# Parlance log format: 1\n# Host name")
        self.assertNotIn("42", self.reproduce(log, status=1).get("outputs", []))

    def test_a_large_file_must_match_its_checksum(self) -> None:
        self.write("large", "7\n" * 40_000)
        self.write("p.ncptl", 'Task 0 logs static_file_data("large") as "Cell".')
        self.parlance("sim", "p.ncptl", "--log-dir=logs")
        self.assert_refused("logs", "only its size, 80000 bytes")
        self.assertTrue(self.reproduce("logs", "--trust")["identical"])
        self.write("large", "8\n" * 40_000)
        self.assertIn("checksum differs", self.reproduce("logs", "--trust", status=1)["error"])

    def test_a_cluster_of_tasks_is_not_started_unasked(self) -> None:
        log = self.plant(PLAIN, backend="c_mpi", tasks=300)
        self.assertIn("confirm that with -n 300", self.reproduce(log, "--dry-run", status=1)["error"])
        self.assertEqual(self.plan(log, "-n300")["obstacles"], [])

    def test_nothing_steers_the_terminal(self) -> None:
        log = self.plant('Task 0 outputs "a\x1b[2Jb".\n' + PLAIN, keys=[("User comment 1", "\x1b[2J")])
        result = self.parlance("reproduce", log)
        self.assertIn("a [2Jb", result.stdout)
        self.assertNotIn("\x1b", result.stdout + result.stderr)


if __name__ == "__main__":
    unittest.main()

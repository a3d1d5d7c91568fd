"""The studio's routes give what the commands give, and a runaway request holds up nothing."""

import base64
import json
import shutil
import unittest

from harness import BUILD, PARLANCE, ROOT
from studio_harness import ENDLESS, PING, SCHEMAS, StudioTest
from processes import descendants, kill_if_there

LATENCY = next((ROOT / "examples").rglob("latency.ncptl")).read_text()
RING = "All tasks t send a 8 byte message to task (t + 1) mod num_tasks.\n"
EXCHANGE = """\
Task 0 sends a 8 byte message to unsuspecting task 1 then task 1 sends a 8 byte message to unsuspecting task 0 then
task 0 receives a 8 byte message from task 1 then task 1 receives a 8 byte message from task 0.
"""


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Starting(StudioTest):
    def test_session_lists_what_the_commands_list(self):
        self.serve()
        session = self.ask("session")
        self.assertEqual((session["folder"], session["backends"]), (str(self.folder), ["sockets", "mpi"]))
        self.assertEqual([[each["name"], each["summary"]] for each in session["examples"]],
                         [line.split(None, 1) for line in self.parlance("examples").stdout.splitlines()])
        self.assertEqual([each["name"] for each in session["machines"]],
                         [line.split()[0] for line in self.parlance("machines").stdout.split("\n\n")[0].splitlines()])
        self.assertEqual(self.ask("example", name="latency")["text"], LATENCY)
        self.refused("missing", "example", name="../latency")

    def test_program_is_a_file_a_new_file_or_an_example(self):
        self.write("old.ncptl", PING)
        for word, key, value in (("old.ncptl", "path", "old.ncptl"), (self.folder / "old.ncptl", "path", "old.ncptl"),
                                 ("./new.ncptl", "path", "new.ncptl"), ("latency", "example", "latency")):
            self.serve(word)
            session = self.ask("session")
            self.assertEqual({name: session[name] for name in ("path", "example") if name in session}, {key: value})
        self.assertEqual(self.files(), ["old.ncptl"])

    def test_bad_command_lines(self):
        for word, message in (("../p.ncptl", "is not inside"), ("p.txt", "only .ncptl files"), ("-", "standard input"),
                              ("lateness", "no example called"), ("no/p.ncptl", "no folder called no")):
            self.assertIn(message, self.parlance("studio", "--no-open", word, status=1).stderr)
        self.assertIn("--port", self.parlance("studio", "--port=65536", status=2).stderr)

    def test_page_is_built_in_or_comes_from_a_folder(self):
        self.serve()
        for path, name, kind in (("/", "index.html", "text/html"), ("/studio.js", "studio.js", "text/javascript"),
                                 ("/studio.css", "studio.css", "text/css")):
            response = self.send("GET", path, Authorization=None, Accept_Encoding="gzip, br")
            self.assertEqual(response.data, (BUILD / "gui/page" / name).read_bytes())
            self.assertEqual(response.headers.get_content_type(), kind)
        self.write("studio.js", "mine")
        self.serve(env={"PARLANCE_STUDIO_PAGE": str(self.folder)})
        self.assertEqual(self.send("GET", "/studio.js").data, b"mine")

    def test_an_installation_works_and_only_the_studio_loads_httplib(self):
        prefix = self.temporary / "a prefix"
        self.call("cmake", "--install", BUILD, "--prefix", prefix)
        self.serve("latency", command=prefix / "bin/parlance")
        self.assertEqual(self.ask("preview", text=PING, tasks=2)["verdict"], "ok")
        self.assertNotRegex(self.call("ldd", prefix / "bin/parlance").stdout, "httplib|libssl")

    def test_schema_has_the_routes_of_the_page(self):
        declared = (ROOT / "gui/src/api/routes.ts").read_text().partition("interface Routes {")[2].partition("\n}")[0]
        self.assertEqual({line.split(":")[0].strip() for line in declared.splitlines() if line[2:3].isalpha()},
                         {name.removesuffix("_answer") for name in SCHEMAS["studio.schema.json"]["$defs"]
                          if name.endswith("_answer")})


class Editing(StudioTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_text_to_document_and_back(self):
        document = self.ask("read", text=LATENCY)["document"]
        self.assertEqual(self.ask("write", document=document)["text"], LATENCY)
        self.assertNotIn("document", self.ask("read", text="Task 0 sends."))
        self.refused("invalid", "write", document={"sentences": 7})

    def test_deepest_program_goes_there_and_back(self):
        text = "For 2 repetitions { " * 450 + "task 0 resets its counters" + " }" * 450 + ".\n"
        answer = self.send("POST", "/api/read", json.dumps({"text": text})).data
        document = answer[answer.index(b'"document":'):]
        self.assertEqual(json.loads(self.send("POST", "/api/write", b"{" + document).data), {"text": text})

    def test_format_is_that_of_fmt(self):
        text = "task 0   sends a 8 byte\nmessage to task 1 # why\n."
        self.parlance("fmt", self.write("p.ncptl", text))
        self.assertEqual(self.ask("format", text=text)["text"], self.read("p.ncptl"))
        self.assertIn("line 2", self.refused("invalid", "format", text="\nTask 0 sends."))

    def test_positions_count_utf16_units(self):
        for start in ("", "\ufeff"):
            before = start + "# \U0001f600 \u00e9\nLet size be 8 while task 0 sends a "
            text = before + "size byte message to task nobody.\n"
            read = self.ask("read", text=text)
            (error,) = read["diagnostics"]
            end = units(text) - 2
            self.assertEqual((error["kind"], error["from"], error["to"]), ("unknown-variable", end - 6, end))
            self.assertIn([units(start), units(start) + 6, "comment"], read["colours"])
            at, bound = units(before), units(start) + 11
            self.assertEqual(self.ask("definition", text=text, at=at + 1),
                             {"definition": {"from": bound, "to": bound + 4}})
            self.assertEqual(self.ask("hover", text=text, at=at + 1)["hover"]["from"], at)
            completed = self.ask("complete", text=before + "si", at=at + 2)
            self.assertEqual(completed["from"], at)
            self.assertIn("size", [item["label"] for item in completed["items"]])
        self.assertEqual(self.ask("hover", text="", at=99), {})

    def test_sketch_and_extend(self):
        ring = [[0, 1], [1, 2], [2, 3], [3, 0]]
        self.assertEqual(self.ask("sketch", text=RING, tasks=4)["figures"][0]["arrows"], ring)
        self.assertEqual(self.ask("extend", arrows=ring[:2], tasks=4)["rules"][0]["arrows"], ring)
        rule = self.ask("extend", arrows=ring[:2], tasks=4, text="Let t be 1 while task t resets its counters.")
        self.assertNotEqual(rule["rules"][0]["tasks"]["variable"], "t")


class Previewing(StudioTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def drawn(self, name, *words, status=0):
        self.parlance("draw", "p.ncptl", "-o", name, *words, status=status)
        return (self.folder / name).read_bytes()

    def test_preview_is_check_and_draw(self):
        overflow = "Task 0 sends a 1/(num_tasks - 3) byte message to task 1.\n"
        idle = "Task 5 sends a 8 byte message to task 1.\n"
        for text, verdict, checked, drawn in ((PING, "ok", 0, 0), (idle, "ok", 0, 0), (EXCHANGE, "buffering", 3, 0),
                                              (RING, "fault", 1, 1), (overflow, "fault", 1, None)):
            with self.subTest(text):
                preview = self.ask("preview", text=text, tasks=3, path=self.write("p.ncptl", text))
                check = self.document(self.parlance("check", "p.ncptl", "-n3", "--json", status=checked), "check")
                self.assertEqual(preview["verdict"], verdict)
                self.assertEqual(*([(each["kind"], each["message"], each["line"], each["column"])
                                    for each in side["diagnostics"]] for side in (preview, check)))
                self.assertEqual(preview.get("svg"),
                                 None if drawn is None else self.drawn("p.svg", "-n3", status=drawn).decode())

    def test_preview_on_each_machine_with_options(self):
        self.write("p.ncptl", LATENCY)
        for machine in (each["name"] for each in self.ask("session")["machines"]):
            preview = self.ask("preview", text=LATENCY, tasks=2, path="p.ncptl", machine=machine, options=["--trips=7"])
            self.assertEqual(preview["svg"].encode(),
                             self.drawn("p.svg", "-n2", "--machine", machine, "--", "--trips=7"))

    def test_no_verdict_is_guessed(self):
        for request, verdict, summary in (({"text": "Task 0 sends."}, "error", "has errors"),
                                          ({"text": LATENCY, "tasks": 1}, "refused", "refuses 1 task"),
                                          ({"text": LATENCY, "options": ["--rep5=1"]}, "error", "--rep5"),
                                          ({"text": LATENCY, "options": ["--help"]}, "error", "--trips")):
            preview = self.ask("preview", **{"tasks": 2} | request)
            self.assertEqual((preview["verdict"], preview.get("svg")), (verdict, None))
            self.assertIn(summary, preview["summary"])

    def test_verdict_stands_without_a_diagram(self):
        preview = self.ask("preview", text=PING, tasks=513, machine="delta")
        self.assertEqual((preview["verdict"], preview.get("svg")), ("ok", None))
        self.assert_mentions(preview["summary"], "no diagram", "512")

    def test_warnings_of_the_interpreter_are_shown_once(self):
        text = 'Task 0 backend executes "work();".\n'
        warnings = [each["message"] for each in self.ask("preview", text=text, tasks=2, options=["a=5"])["diagnostics"]]
        self.assertEqual(len(warnings), 2, warnings)
        self.assert_mentions("".join(warnings), '"a=5"', "embedded code")
        self.assertEqual(self.ask("preview", text=PING, tasks=2)["diagnostics"], [])

    def test_a_preview_of_many_events_is_a_summary(self):
        text = "For each size in {1, ..., 500} all tasks t send a size byte message to task t+1."
        self.assertLess(len(self.ask("preview", text=text, tasks=16)["svg"]), 500_000)
        self.assertGreater(len(self.ask("export", text=text, tasks=16, format="svg")["content"]), 1_000_000)

    def test_long_loops_are_shortened(self):
        for loop in ("For 1E12 repetitions ", "For 100 days "):
            self.assertIn("svg", self.ask("preview", text=loop + PING, tasks=16))

    def test_exports(self):
        def exported(kind):
            return base64.b64decode(self.ask("export", text=LATENCY, tasks=2, path="p.ncptl", format=kind)["content"],
                                    validate=True)
        self.write("p.ncptl", LATENCY)
        for kind in ("svg", "html", "tex"):
            self.assertEqual(exported(kind), self.drawn(f"p.{kind}", "-n2"))
        built = self.parlance("build", "p.ncptl", "--emit", "source", "-o", "-").stdout
        self.assertEqual(exported("cpp").decode(), built.replace(str(PARLANCE), "parlance"))
        if shutil.which("rsvg-convert"):
            self.assertEqual((exported("png")[:4], exported("pdf")[:4]), (b"\x89PNG", b"%PDF"))
        self.assertIn("line 1", self.refused("invalid", "export", text="Task.", tasks=2, format="svg"))
        self.refused("failed", "export", text=LATENCY, tasks=1, format="svg")


class Runaways(StudioTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_a_later_request_of_the_route_kills_one_and_others_go_on(self):
        for route, more in (("preview", {}), ("export", {"format": "svg"})):
            runaway = self.ask_aside(route, text=ENDLESS, tasks=16, **more)
            worker = self.busy_worker()
            self.ask("save", path=f"{route}.ncptl", text=ENDLESS)
            self.ask("read", text=ENDLESS)
            self.ask("sketch", text=PING, tasks=2)
            self.assertFalse(runaway.done())
            self.ask(route, text=PING, tasks=2, **more)
            self.assertEqual(runaway.result()["error"], "cancelled")
            self.assertNotIn(worker, descendants())

    def test_one_that_is_left_alone_is_given_up(self):
        self.assertIn("gave up after", self.refused("failed", "preview", text=ENDLESS, tasks=16))

    def test_memory_is_capped(self):
        runaway = self.ask_aside("preview", text=ENDLESS, tasks=16)
        with open(f"/proc/{self.busy_worker()}/limits") as limits:
            self.assertRegex(limits.read(), r"Max address space +2147483648 ")
        preview = self.ask("preview", text="All tasks send a 8 byte message to all other tasks.", tasks=65536)
        self.assertEqual(preview["verdict"], "error")
        self.assertIn("memory", preview["summary"])
        runaway.result()

    def test_dead_workers_are_replaced(self):
        runaway = self.ask_aside("preview", text=ENDLESS, tasks=16)
        self.busy_worker()
        for pid in set(descendants()) - {self.server.pid}:
            kill_if_there(pid)
        self.assertEqual(runaway.result()["error"], "failed")
        self.wait_until(lambda: set(descendants()) == {self.server.pid})
        self.assertEqual(self.ask("preview", text=PING, tasks=2)["verdict"], "ok")

    def test_no_worker_outlives_a_killed_server(self):
        self.ask_aside("preview", text=ENDLESS, tasks=16)
        self.busy_worker()
        self.server.kill()
        self.wait_until(lambda: not descendants())


if __name__ == "__main__":
    unittest.main()

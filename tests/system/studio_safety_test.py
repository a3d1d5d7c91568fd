"""Every guard of the studio's server, tried on a real one."""

import json
import os
import resource
import signal
import socket
import stat
import sys
import unittest
from pathlib import Path

from studio_harness import PING, SCHEMAS, StudioTest, validate
from processes import command_lines_of_descendants

ROUTES = [name.removesuffix("_answer") for name in SCHEMAS["studio.schema.json"]["$defs"] if name.endswith("_answer")]
SECRET = "8675309"


class Requests(StudioTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def failure(self, *words, **headers):
        answer = json.loads(self.send(*words, **headers).data)
        validate(answer, "failure")
        return answer["error"]

    def raw(self, data):
        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            connection.sendall(data.encode())
            return connection.makefile("rb").read()

    def test_listens_on_loopback_alone_and_shares_no_port(self):
        listening = [words[1] for table in Path("/proc/net").glob("tcp*")
                     for words in map(str.split, table.read_text().splitlines())
                     if words[1].endswith(f":{self.port:04X}") and words[3] == "0A"]
        self.assertEqual(listening, [f"{int.from_bytes(bytes([127, 0, 0, 1]), sys.byteorder):08X}:{self.port:04X}"])
        self.assertIn("in use", self.parlance("studio", "--no-open", "--port", self.port, status=1).stderr)
        with socket.socket() as other, self.assertRaises(OSError):
            other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            other.bind(("127.0.0.1", self.port))

    def test_a_new_launch_has_the_port_at_once_and_a_new_token(self):
        self.ask("files")
        port, token = self.port, self.token
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(), 0)
        self.assertEqual(list(self.temporary.iterdir()), [])
        self.serve("--port", port)
        self.assertEqual(self.port, port)
        self.assertEqual(self.failure("POST", "/api/files", "{}", Authorization=f"Bearer {token}"), "forbidden")

    def test_every_route_needs_the_token(self):
        for route in ROUTES:
            for given in (None, "Bearer ", self.token, f"Bearer {self.token[:-1]}", f"Bearer {self.token[:-1]}x",
                          f"Bearer {self.token}0"):
                self.assertEqual(self.failure("POST", f"/api/{route}", Authorization=given), "forbidden")
        self.assertNotIn(self.token.encode(), self.send("GET", "/").data)

    def test_host_and_origin(self):
        for host in ("studio.invalid", "127.0.0.1.invalid", "localhost.invalid:80", "localhost:80@x.invalid", ""):
            self.assertEqual(self.failure("GET", "/", Host=host), "forbidden")
            self.assertEqual(self.failure("POST", "/api/files", Host=host, Origin=f"http://{host}"), "forbidden")
        for origin in ("null", "http://studio.invalid", f"http://127.0.0.1:{self.port + 1}", "http://127.0.0.1"):
            self.assertEqual(self.failure("POST", "/api/files", Origin=origin), "forbidden")
        self.assertIn(b" 403 ", self.raw("GET / HTTP/1.1\r\nHost: localhost\r\nHost: studio.invalid\r\n\r\n"))
        self.assertIn(b" 403 ", self.raw("GET / HTTP/1.0\r\n\r\n"))
        # As through a tunnel.
        for host in ("localhost:9", "127.0.0.1:9", "[::1]:9", "localhost"):
            self.assertEqual(self.send("POST", "/api/files", "{}", Host=host, Origin=f"http://{host}").status, 200)

    def test_other_methods_and_paths(self):
        for method, path in (("GET", "/api/files"), ("OPTIONS", "/api/files"), ("PUT", "/"), ("POST", "/")):
            self.assertEqual(self.failure(method, path), "invalid")
        for path in ("/" + self.write("p.ncptl", PING), "/../p.ncptl", "/%2e%2e/studio.js"):
            self.assertEqual(self.failure("GET", path), "missing")
        self.assertEqual(self.failure("POST", "/api/nothing", "{}"), "missing")
        self.assertEqual(self.send("GET", "/", Range="bytes=900000-999999").data, self.send("GET", "/").data)

    def test_a_refused_body_is_not_taken_for_a_request(self):
        inner = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
        outer = f"POST /api/files HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(inner)}\r\n\r\n"
        self.assertEqual(self.raw(outer + inner).count(b"HTTP/1.1 "), 1)

    def test_policy(self):
        headers = self.send("GET", "/").headers
        self.assert_mentions(headers["Content-Security-Policy"], "default-src 'none';", "script-src 'self';",
                             "connect-src 'self';", "frame-ancestors 'none'")
        self.assertEqual((headers["X-Content-Type-Options"], headers["Access-Control-Allow-Origin"]), ("nosniff", None))

    def test_size_and_depth(self):
        largest = b"{}".ljust(16 << 20)
        self.assertEqual(self.send("POST", "/api/files", largest).status, 200)
        self.assertEqual(self.failure("POST", "/api/files", largest + b" "), "too_large")
        self.assertEqual(self.failure("POST", "/api/files", iter([largest, b" "])), "too_large")
        for route in ("files", "write"):
            self.assertEqual(self.failure("POST", f"/api/{route}", '{"document":' + "[" * 100_000), "too_large")
        self.ask("read", text='#\\"' + "[" * 100_000)

    def test_endless_headers_are_cut_off(self):
        for start, more in ((b"GET /", b"x" * 65536), (b"GET / HTTP/1.1\r\n", b"A: b\r\n" * 10_000)):
            with socket.create_connection(("127.0.0.1", self.port)) as connection, self.assertRaises(ConnectionError):
                connection.sendall(start)
                for _ in range(2000):
                    connection.sendall(more)
        self.ask("files")

    def test_bad_bodies(self):
        for body in (b"", b"[]", b"{", b'{"text": "\xff"}', b'{"text": "\\ud800"}', b'{"text": 1}', b"{}"):
            self.assertEqual(self.failure("POST", "/api/read", body), "invalid")
        self.assertEqual(self.failure("POST", "/api/read", Content_Type="multipart/form-data; boundary=x"), "invalid")
        for field, value in (("tasks", 0), ("tasks", 2.5), ("tasks", 2**64 - 1), ("tasks", 65537), ("options", "-r"),
                             ("options", [1]), ("options", ["a\0"]), ("text", "\r\n")):
            self.assertIn(field, self.refused("invalid", "preview", **{"text": PING, "tasks": 2, field: value}))
        for arrows in (3, [[0]], [[0, 2]], [[-1, 0]], [["0", 1]]):
            self.refused("invalid", "extend", arrows=arrows, tasks=2)
        self.refused("invalid", "sketch", text=PING, tasks=257)


class Browser(StudioTest):
    def test_token_is_in_no_arguments_but_in_a_private_file(self):
        browser = self.temporary / "browser"
        browser.write_text('#!/bin/sh\necho "$@" > draft && mv draft arguments\n')
        browser.chmod(0o700)
        self.serve(opens=True, env={"BROWSER": f"{browser} --new-tab"})
        self.wait_until(lambda: "arguments" in self.files())
        option, page = self.read("arguments").split()
        self.assertEqual(option, "--new-tab")
        self.assertIn(self.address, Path(page).read_text())
        self.assertEqual(stat.S_IMODE(Path(page).parent.stat().st_mode), 0o700)
        command_lines = b"".join(command_lines_of_descendants())
        self.assertIn(b"studio", command_lines)
        self.assertNotIn(self.token.encode(), command_lines)

    def test_without_a_display_it_tells_of_a_tunnel(self):
        self.serve(opens=True)
        self.server.stderr.readline()
        self.assertIn(f"ssh -L {self.port}:127.0.0.1:{self.port}", self.server.stderr.readline())


class WithOutside(StudioTest):
    """The folder beside the studio's has a name that starts the same."""

    def setUp(self):
        super().setUp()
        self.outside = self.folder.with_name(self.folder.name + "-outside")
        self.outside.mkdir()
        (self.outside / "secret.ncptl").write_text(SECRET)
        (self.folder / "sub").mkdir()
        (self.folder / "door").symlink_to(self.outside)
        (self.folder / "link.ncptl").symlink_to(self.outside / "secret.ncptl")
        (self.folder / "dangling.ncptl").symlink_to(self.outside / "new.ncptl")
        (self.folder / "loop.ncptl").symlink_to("loop.ncptl")
        os.mkfifo(self.folder / "pipe.ncptl")
        self.escapes = [f"../{self.outside.name}/secret.ncptl", f"sub/../../{self.outside.name}/secret.ncptl",
                        f"{self.outside}/secret.ncptl", "door/secret.ncptl", "door/new.ncptl", "link.ncptl",
                        "absent/../link.ncptl", "absent/../door/secret.ncptl", "dangling.ncptl", "loop.ncptl",
                        "pipe.ncptl"]
        self.serve()


class Files(WithOutside):
    def test_only_programs_under_the_folder(self):
        (self.folder / "notes.ncptl").symlink_to(self.write("notes.txt", SECRET))
        (self.folder / "folder.ncptl").mkdir()
        for path in (*self.escapes, "notes.txt", "notes.ncptl", "folder.ncptl", ".ncptl", "p.ncptl/", "."):
            with self.subTest(path):
                self.refused("forbidden", "open", path=path)
                self.refused("forbidden", "save", path=path, text=PING, force=True)
        for path in ("", "notes.txt\0.ncptl"):
            self.refused("invalid", "open", path=path)
        self.assertEqual({path.name: path.read_text() for path in self.outside.iterdir()}, {"secret.ncptl": SECRET})
        self.assertEqual(self.read("notes.txt"), SECRET)
        self.assertEqual(self.ask("files")["paths"], [])

    def test_links_and_dots_that_stay_inside(self):
        (self.folder / "alias.ncptl").symlink_to(self.folder / self.write("sub/p é.ncptl", PING))
        self.write(".hidden.ncptl", PING)
        self.assertEqual(self.ask("files")["paths"], ["alias.ncptl", "sub/p é.ncptl"])
        opened = self.ask("open", path="sub/../alias.ncptl")
        self.assertEqual((opened["path"], opened["text"]), ("sub/p é.ncptl", PING))
        self.ask("save", path="alias.ncptl", text="# new\n", version=opened["version"])
        self.assertTrue((self.folder / "alias.ncptl").is_symlink())
        self.assertEqual(self.read("sub/p é.ncptl"), "# new\n")

    def test_saving_warns_of_what_it_would_replace(self):
        self.refused("missing", "open", path="p.ncptl")
        self.refused("missing", "save", path="absent/p.ncptl", text=PING)
        first = self.ask("save", path="p.ncptl", text="# 1\n")["version"]
        self.assertEqual(self.ask("open", path="p.ncptl")["version"], first)
        self.refused("exists", "save", path="p.ncptl", text=PING)
        times = (self.folder / "p.ncptl").stat()
        os.utime(self.folder / self.write("p.ncptl", "# 2\n"), ns=(times.st_atime_ns, times.st_mtime_ns))
        self.refused("changed", "save", path="p.ncptl", text=PING, version=first)
        self.assertEqual(self.read("p.ncptl"), "# 2\n")
        last = self.ask("save", path="p.ncptl", text=PING, version=first, force=True)["version"]
        self.assertEqual(self.read("p.ncptl"), PING)
        (self.folder / "p.ncptl").unlink()
        self.assertIn("removed", self.refused("changed", "save", path="p.ncptl", text=PING, version=last))

    def test_of_several_saves_from_one_version_one_succeeds(self):
        version = self.ask("save", path="p.ncptl", text="")["version"]
        saves = [self.ask_aside("save", path="p.ncptl", text=f"# {i}\n", version=version) for i in range(8)]
        winners = [i for i, save in enumerate(saves) if "error" not in save.result()]
        self.assertEqual([f"# {i}\n" for i in winners], [self.read("p.ncptl")])

    def test_saving_is_atomic_and_keeps_permissions(self):
        file = self.folder / self.write("sub/p.ncptl", PING)
        file.chmod(0o640)
        with file.open() as earlier:
            self.ask("save", path="sub/p.ncptl", text="# new\n", force=True)
            self.assertEqual(earlier.read(), PING)
        self.assertEqual(stat.S_IMODE(file.stat().st_mode), 0o640)
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (10, 10))
        self.assertIn("cannot write", self.refused("failed", "save", path="sub/p.ncptl", text=PING, force=True))
        self.assertEqual({path.name: path.read_text() for path in file.parent.iterdir()}, {"p.ncptl": "# new\n"})

    def test_encodings_and_line_ends_are_kept(self):
        for encoding, end in (("utf-8", "\r\n"), ("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("latin-1", "\n")):
            opened = self.ask("open", path=self.write("p.ncptl", f"# é{end}".encode(encoding)))
            self.assertEqual(opened["text"], "# é\n")
            saved = self.ask("save", path="p.ncptl", text="# é\n# ü\n", version=opened["version"])
            self.assertEqual((self.folder / "p.ncptl").read_bytes(), f"# é{end}# ü{end}".encode(encoding))
        self.ask("save", path="p.ncptl", text="# é →\n", version=saved["version"])
        self.assertEqual(self.read("p.ncptl"), "# é →\n")
        self.refused("too_large", "open", path=self.write("p.ncptl", "#" * (3 << 20)))


class Previews(WithOutside):
    def answers(self, text, **request):
        request |= {"text": text, "tasks": 2}
        return [self.exchange("preview", request), self.exchange("sketch", request),
                self.exchange("export", request | {"format": "svg"})]

    def test_data_files_are_read_inside_the_folder_alone(self):
        for program in ('Task 0 sends a 8 byte message to task static_file_data("{}").',
                        'n is "N" and comes from "--n" or "-n" with default static_file_data("{}").\n'
                        'Task 0 sends a 8 byte message to task n.'):
            preview, sketch, export = self.answers(program.format(self.write("peer.txt", "1\n")))
            self.assertEqual((preview["verdict"], sketch["figures"][0]["arrows"]), ("ok", [[0, 1]]))
            self.assertIn("content", export)
            for path in self.escapes:
                with self.subTest(path):
                    for answer in self.answers(program.format(path)):
                        self.assertRegex(json.dumps(answer), "is not inside|is not a regular file")
                        self.assertNotIn(SECRET, json.dumps(answer))

    def test_data_files_are_beside_the_program_and_read_afresh(self):
        text = 'Task 0 sends a 8 byte message to task static_file_data("peer.txt").'
        for peer in (1, 2):
            self.write("sub/peer.txt", str(peer))
            self.assertEqual(self.ask("sketch", text=text, tasks=3, path="sub/p.ncptl")["figures"][0]["arrows"],
                             [[0, peer]])
        self.assertIn("no such file", json.dumps(self.ask("preview", text=text, tasks=3)))
        self.refused("forbidden", "preview", text=text, tasks=3, path="door/p.ncptl")

    def test_nothing_else_is_read_written_or_started(self):
        compiler = self.temporary / "compiler"
        compiler.write_text(f"#!/bin/sh\ntouch {self.folder}/compiled\n")
        compiler.chmod(0o700)
        self.serve(env={"HIDDEN": SECRET} | dict.fromkeys(("CXX", "CC", "MPICXX", "MPICC"), str(compiler)))
        before = self.files()
        text = (f'Task 0 outputs the value of "HIDDEN" and file_data("{self.outside}/secret.ncptl") then\n'
                'task 0 logs 1 as the value of "HIDDEN" then task 0 backend executes "puts(0);".')
        options = [f"--comment=@{self.folder}/pipe.ncptl", f"--comment=!touch {self.folder}/commented"]
        answers = self.answers(text, options=options)
        self.assertIn("does not run embedded code", json.dumps(answers[0]))
        self.assertNotIn(SECRET, json.dumps(answers))
        self.ask("session")
        self.ask("export", text=text, tasks=2, format="cpp")
        self.assertEqual(self.ask("preview", text=PING, tasks=2, options=["--logfile=p-%p.log"])["verdict"], "error")
        self.assertEqual(self.files(), before)
        machine = self.write("machine.json", self.parlance("machines", "ideal").stdout)
        self.refused("invalid", "preview", text=PING, tasks=2, machine=machine)


if __name__ == "__main__":
    unittest.main()

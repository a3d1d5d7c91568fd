"""An editor's end of the Language Server Protocol, over real pipes."""

import json
import os
import re
import select
import subprocess
from typing import Any

from harness import PARLANCE, PATIENCE_SECONDS, SystemTest

URI = "file:///home/user/p.ncptl"
Json = dict[str, Any]


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def lines_of(text: str) -> list[str]:
    """With their ends, which are those that the protocol knows."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)


def position_of(text: str, index: int) -> Json:
    lines = re.split(r"\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1, "character": units(lines[-1])}


def index_of(text: str, position: Json) -> int:
    lines = lines_of(text)
    start = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le")
    return len("".join(lines[:position["line"]]) + start)


def covered(text: str, span: Json) -> str:
    return text[index_of(text, span["start"]):index_of(text, span["end"])]


class Client:
    def __init__(self, test: SystemTest, *words: str) -> None:
        self.process = test.enterContext(subprocess.Popen(
            [PARLANCE, "lsp", *words], cwd=test.folder, env=test.environment, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE))
        test.addCleanup(self.process.kill)
        self.received = b""
        self.requests = 0
        self.capabilities: Json = {}

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message: Json) -> None:
        self.write(framed(json.dumps({"jsonrpc": "2.0"} | message, ensure_ascii=False).encode()))

    def notify(self, method: str, params: Any = None) -> None:
        self.send({"method": method} | ({} if params is None else {"params": params}))

    def receive(self) -> Json:
        assert self.process.stdout
        while True:
            header = re.match(rb"Content-Length: (\d+)\r\n\r\n", self.received)
            if header and len(self.received) >= (end := header.end() + int(header[1])):
                body, self.received = self.received[header.end():end], self.received[end:]
                message: Json = json.loads(body.decode())
                assert message["jsonrpc"] == "2.0"
                return message
            assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "the server is silent"
            more = os.read(self.process.stdout.fileno(), 1 << 16)
            assert more, f"the server ended after {self.received!r}"
            self.received += more

    def request(self, method: str, params: Any = None) -> Json:
        self.requests += 1
        self.send({"id": self.requests, "method": method} | ({} if params is None else {"params": params}))
        response = self.receive()
        assert response["id"] == self.requests and ("result" in response) != ("error" in response), response
        return response

    def initialize(self, text_document: Json | None = None) -> "Client":
        params = {"processId": None, "rootUri": None, "capabilities": {"textDocument": text_document or {}}}
        self.capabilities = self.request("initialize", params)["result"]["capabilities"]
        self.notify("initialized", {})
        return self

    def open(self, text: str, uri: str = URI) -> list[Json]:
        """Gives the diagnostics."""
        self.notify("textDocument/didOpen",
                    {"textDocument": {"uri": uri, "languageId": "ncptl", "version": 1, "text": text}})
        return list(self.receive()["params"]["diagnostics"])

    def ask(self, feature: str, **params: Any) -> Any:
        return self.request(f"textDocument/{feature}", {"textDocument": {"uri": URI}} | params)["result"]

    def tokens(self, text: str) -> list[tuple[int, str, str]]:
        """The semantic tokens of the open document, each as its index, text and type."""
        legend = self.capabilities["semanticTokensProvider"]["legend"]
        data = self.ask("semanticTokens/full")["data"]
        found, line, column = [], 0, 0
        for down, right, length, kind, modifiers in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right + (0 if down else column)
            start, end = (index_of(text, {"line": line, "character": at}) for at in (column, column + length))
            found.append((start, text[start:end], "predeclared" if modifiers else legend["tokenTypes"][kind]))
        return found

    def status(self) -> int:
        return self.process.wait(PATIENCE_SECONDS)

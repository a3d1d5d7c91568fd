"""`parlance lsp`, as an editor meets it."""

import json
import unittest

from harness import SystemTest
from lsp_client import URI, Client, covered, framed, index_of, position_of

PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, REQUEST_FAILED = -32002, -32803
RICH = {
    "completion": {"completionItem": {"snippetSupport": True}},
    "publishDiagnostics": {"relatedInformation": True},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
}
OPTIONS = {"tabSize": 2, "insertSpaces": True}
PROGRAM = """reps is "😀 *größe*" and comes from "--reps" or "-r" with default 4K.
Define pattern greet(who_) as task who_ outputs "😀
é" and reps.
For each n in {1, 2}    task 0 outputs "😀😀" and n then
perform greet(reps) then task 0 outputs "é😀" and n.  # 😀
"""
SAVED = [mark + PROGRAM.replace("\n", end) for mark in ("", "\ufeff") for end in ("\n", "\r\n", "\r")]


def code_of(response):
    return response["error"]["code"]


class Lifecycle(SystemTest):
    def test_an_orderly_session_ends_with_0(self):
        client = Client(self, "--stdio")
        self.assertEqual(code_of(client.request("shutdown")), NOT_INITIALIZED)
        client.notify("textDocument/didOpen", {"textDocument": {"uri": URI, "text": "too early"}})
        client.initialize()
        self.assertEqual(code_of(client.request("initialize", {})), INVALID_REQUEST)
        client.notify("$/cancelRequest", {"id": 1})
        self.assertEqual(code_of(client.request("textDocument/rename", {})), NO_METHOD)
        self.assertIsNone(client.request("shutdown")["result"])
        self.assertEqual(code_of(client.request("textDocument/hover", {})), INVALID_REQUEST)
        client.notify("exit")
        self.assertEqual(client.status(), 0)

    def test_exit_without_shutdown_ends_with_1(self):
        client = Client(self).initialize()
        client.notify("exit")
        self.assertEqual(client.status(), 1)

    def test_it_ends_when_the_editor_goes_away(self):
        for unfinished in (b"", b"Content-Len", b"Content-Length: 50\r\n\r\n{"):
            client = Client(self).initialize()
            client.write(unfinished)
            client.process.stdin.close()
            self.assertEqual(client.status(), 1)


class Features(SystemTest):
    def test_diagnostics_follow_the_text_and_go_with_it(self):
        client = Client(self).initialize()
        self.assertEqual([each["severity"] for each in client.open("task 0 sendz")], [1])
        self.assertEqual(client.open("all tasks synchronize", "untitled:other"), [])
        client.notify("textDocument/didChange", {"textDocument": {"uri": URI, "version": 7},
                                                 "contentChanges": [{"text": "all tasks t synchronize"}]})
        published = client.receive()["params"]
        self.assertEqual((published["uri"], published["version"]), (URI, 7))
        self.assertEqual([(each["severity"], each["code"]) for each in published["diagnostics"]], [(2, "unused-name")])
        client.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
        self.assertEqual(client.receive()["params"], {"uri": URI, "diagnostics": []})
        self.assertEqual(code_of(client.request("textDocument/documentSymbol", {"textDocument": {"uri": URI}})),
                         INVALID_PARAMS)

    def test_positions_are_right_however_the_text_is_saved(self):
        client = Client(self).initialize(RICH)
        for text in SAVED:
            with self.subTest(text=text):
                [error] = client.open(text)
                self.assertEqual(error["range"]["start"], position_of(text, text.rindex("n.")))
                self.assertEqual(covered(text, error["range"]), "n")
                self.assertIn("\nfix: 'let' and 'for each' govern one statement", error["message"])
                [related] = error["relatedInformation"]
                self.assertEqual(related["location"]["range"]["start"], position_of(text, text.index("n in")))

                use = position_of(text, text.index("reps."))
                hover = client.ask("hover", position=use)
                self.assertEqual(hover["range"]["start"], use)
                self.assertEqual(hover["contents"], {
                    "kind": "plaintext",
                    "value": "parameter reps\n\n😀 *größe*\nSet with --reps or -r. The default is 4K."})
                self.assertEqual(client.ask("definition", position=use), {"uri": URI, "range": {
                    "start": position_of(text, text.index("reps")), "end": position_of(text, text.index(" is"))}})
                number = client.ask("hover", position=position_of(text, text.index("4K")))
                self.assertEqual(covered(text, number["range"]), "4K")

                tokens = [token[1:] for token in client.tokens(text)]
                self.assertEqual(tokens[0], ("reps", "variable"))
                self.assertEqual([word for word, kind in tokens if kind in ("string", "comment")],
                                 ['"😀 *größe*"', '"--reps"', '"-r"', '"😀', 'é"', '"😀😀"', '"é😀"', "# 😀"])

    def test_a_position_past_the_end_is_the_end(self):
        client = Client(self).initialize()
        client.open("task 4K\nsynchronizes")
        for line, title in ((0, "4K = 4096"), (2**31 - 1, "TASKS synchronize")):
            hover = client.ask("hover", position={"line": line, "character": 2**31 - 1})
            self.assertIn(title, hover["contents"]["value"])

    def test_a_plain_client_gets_labels_in_the_message_and_flat_symbols(self):
        client = Client(self).initialize()
        [error] = client.open(PROGRAM)
        self.assertNotIn("relatedInformation", error)
        self.assertIn("\nline 4: this one does not reach that far", error["message"])
        self.assertEqual([(each["name"], each["location"]["uri"]) for each in client.ask("documentSymbol")],
                         [("reps", URI), ("greet", URI)])

    def test_symbols(self):
        client = Client(self).initialize(RICH)
        client.open(PROGRAM)
        self.assertEqual([(covered(PROGRAM, each["selectionRange"]), each["kind"], each["detail"])
                          for each in client.ask("documentSymbol")],
                         [("reps", 13, "😀 *größe*"), ("greet", 12, "greet(who_)")])

    def test_completion_replaces_the_word_being_typed(self):
        client = Client(self).initialize()
        text = 'for each size in {1} { task 0 outputs "😀" and si'
        client.open(text)
        items = client.ask("completion", position=position_of(text, len(text)))["items"]
        first = min(items, key=lambda item: item["sortText"])
        self.assertEqual((first["textEdit"]["newText"], covered(text, first["textEdit"]["range"])), ("size", "si"))

    def test_snippets_go_only_to_a_client_that_has_them(self):
        snippets = []
        for capabilities in ({}, RICH):
            client = Client(self).initialize(capabilities)
            client.open("")
            items = client.ask("completion", position={"line": 0, "character": 0})["items"]
            snippets.append({item["label"]: (item.get("insertTextFormat"), item["textEdit"]["newText"])
                             for item in items if "$" in item["textEdit"]["newText"]})
        self.assertEqual(snippets[0], {})
        self.assertEqual(snippets[1]["for repetitions"],
                         (2, "For ${1:100} repetitions {\n  ${2:all tasks synchronize}\n\\}"))

    def test_formatting_agrees_with_fmt_and_keeps_the_line_ends(self):
        client = Client(self).initialize()
        for plain in (PROGRAM, "  task 0   synchronizes", "# one\ntask 0  synchronizes.\n# two\n", "\n\n# only\n\n\n"):
            expected = self.parlance("fmt", "-", stdin=plain).stdout
            for mark, end in (("", "\n"), ("\ufeff", "\r\n"), ("", "\r")):
                text = mark + plain.replace("\n", end)
                client.open(text)
                [edit] = client.ask("formatting", options=OPTIONS)
                start, stop = (index_of(text, edit["range"][side]) for side in ("start", "end"))
                text = text[:start] + edit["newText"] + text[stop:]
                self.assertEqual(text, mark + expected.replace("\n", end if "\n" in plain else "\n"))
                client.open(text)
                self.assertEqual(client.ask("formatting", options=OPTIONS), [])

    def test_a_syntax_error_is_not_formatted(self):
        client = Client(self).initialize()
        client.open("task 0   sends")
        self.assertIsNone(client.ask("formatting", options=OPTIONS))


class BadMessages(SystemTest):
    def assert_still_serves(self, client):
        self.assertEqual(client.open("all tasks synchronize"), [])

    def test_each_gets_one_error(self):
        client = Client(self).initialize()
        for data, code in (
                (framed(b""), PARSE_ERROR),
                (framed(b'{"id": 1,'), PARSE_ERROR),
                (framed(b'"\xff"'), PARSE_ERROR),
                (framed(b"[" * 100_000 + b"]" * 100_000), PARSE_ERROR),
                (framed(b"[]"), INVALID_REQUEST),
                (framed(b"7"), INVALID_REQUEST),
                (framed(b'{"method": 7}'), INVALID_REQUEST),
                (framed(b'{"id": {}, "method": "shutdown"}'), INVALID_REQUEST),
                (b"Content-Type: text\r\n\r\n{}", PARSE_ERROR),
                (b"Content-Length: -1\r\n\r\n{\r\n\r\n}", PARSE_ERROR),
                (b"Content-Length: two\r\n\r\n", PARSE_ERROR),
                (b"Content-Length: " + b"9" * 30 + b"\r\n\r\n", PARSE_ERROR),
                (framed(b"x" * (65 << 20)), PARSE_ERROR)):
            with self.subTest(data=data[:60]):
                client.write(data)
                response = client.receive()
                self.assertEqual((response["id"], code_of(response)), (None, code))
                self.assert_still_serves(client)

    def test_parameters_of_the_wrong_shape(self):
        client = Client(self).initialize()
        client.open("")
        document = {"textDocument": {"uri": URI}}
        for params in (None, [], {"textDocument": {"uri": 1}}, document, document | {"position": {"line": 0}},
                       document | {"position": {"line": -1, "character": 0}}):
            self.assertEqual(code_of(client.request("textDocument/hover", params)), INVALID_PARAMS, params)
        client.notify("textDocument/didOpen", document)
        self.assertEqual(client.receive()["method"], "window/logMessage")
        self.assert_still_serves(client)

    def test_messages_may_come_in_any_pieces(self):
        client = Client(self).initialize()
        body = json.dumps({"jsonrpc": "2.0", "id": "é", "method": "none"}).encode()
        data = b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n%s" % (len(body), body)
        for byte in data:
            client.write(bytes([byte]))
        client.write(framed(b'{"id": 1, "result": null}') + data + data)
        self.assertEqual([client.receive()["id"] for _ in range(3)], ["é"] * 3)

    def test_a_text_that_may_be_out_of_date_is_not_formatted(self):
        client = Client(self).initialize()
        document = {"textDocument": {"uri": URI}}
        start = {"line": 0, "character": 0}
        partial = document | {"contentChanges": [{"range": {"start": start, "end": start}, "text": "# new\n"}]}
        for lost in (b'{"method": "textDocument/didChange", "params": "\xff"}',
                     json.dumps({"method": "textDocument/didChange", "params": partial}).encode()):
            client.open("all tasks  synchronize")
            self.assertEqual(len(client.ask("formatting", options=OPTIONS)), 1)
            client.write(framed(lost))
            client.receive()
            self.assertEqual(code_of(client.request("textDocument/formatting", document)), REQUEST_FAILED)

    def test_a_program_over_the_limit_gets_a_diagnostic(self):
        client = Client(self).initialize()
        self.assertEqual([each["code"] for each in client.open("#" * (17 << 20))], ["source-too-large"])
        self.assertIsNone(client.ask("formatting", options=OPTIONS))


if __name__ == "__main__":
    unittest.main()

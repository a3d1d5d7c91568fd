"""A faulty link: a TCP relay on loopback that damages the messages on their way to one task."""

import contextlib
import socket
import struct
import threading

PROOF_BYTES, DATA_CONNECTION = 64, 2
HEADER = struct.Struct("<QiI")
SIZE_BITS, MESSAGE, BODY = 45, 0, 3


def flipped(data, bits):
    damaged = bytearray(data)
    for bit in bits:
        damaged[bit // 8] ^= 1 << bit % 8
    return bytes(damaged)


def unchanged(stream):
    return iter(stream.read1, b"")


def with_headers(change, stream):
    """Passes on `change(header, payload)` for each of the program's messages."""
    while len(header := stream.read(HEADER.size)) == HEADER.size:
        word, tag, _ = HEADER.unpack(header)
        has_payload = (word >> SIZE_BITS) % 8 in (MESSAGE, BODY)
        payload = stream.read(word % 2**SIZE_BITS) if has_payload else b""
        yield change(header, payload) if has_payload and tag >= 0 else header + payload


def without_headers(change, size, stream):
    """The same for messages of one size, which follow the byte of the starting barrier."""
    yield stream.read(1)
    while payload := stream.read(size):
        yield change(b"", payload)


class Relay:
    """`damage(stream)` yields the bytes to pass on. Callers wait until the relay is entered."""

    def __init__(self, target_port, damage=unchanged):
        self.target_port, self.damage = target_port, damage
        self.server = socket.create_server(("127.0.0.1", 0))
        self.port = self.server.getsockname()[1]
        self.sockets = [self.server]

    def __enter__(self):
        threading.Thread(target=self.accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in self.sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self.server.accept()[0]
                far = socket.create_connection(("127.0.0.1", self.target_port))
                self.sockets += [near, far]
                for source, sink, pieces in ((near, far, self.damaged), (far, near, unchanged)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self.pump, args=(source, sink, pieces), daemon=True).start()

    def pump(self, source, sink, pieces):
        with contextlib.suppress(OSError), source.makefile("rb") as stream:
            for piece in pieces(stream):
                sink.sendall(piece)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_WR)

    def damaged(self, stream):
        proof = stream.read(PROOF_BYTES)
        yield proof
        is_data = int.from_bytes(proof[8:12], "little") == DATA_CONNECTION
        yield from self.damage(stream) if is_data else unchanged(stream)

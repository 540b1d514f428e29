"""A static host behind a network that a test can make stall, or answer with a sign-in page."""

import re
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SIGN_IN = b"<!DOCTYPE html>\n<title>Hotel</title><link rel='icon' href='data:,'><h1>Sign in to go online</h1>"


class Network:
    """With no fault set, this is `python -m http.server`. `sent` lists each file's address and size."""

    def __init__(self):
        self.url = ""
        self.sent = []
        self.closing = threading.Event()
        self.mend()

    def spoil(self, fault, pattern=""):
        """Makes the handler's method `fault` answer for each address in which `pattern` is found."""
        self.fault, self.pattern = fault, pattern

    def mend(self):
        self.spoil(None)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        network = self.server.network
        with suppress(ConnectionError):
            if network.fault and re.search(network.pattern, self.path):
                getattr(self, network.fault)()
            else:
                super().do_GET()

    def copyfile(self, source, target):
        data = source.read()
        self.server.network.sent.append((self.path, len(data)))
        target.write(data)

    def log_message(self, *_):
        pass

    def silence(self):
        self.server.network.closing.wait(300)

    def stall_halfway(self):
        data = self._file().read_bytes()
        self._send(data[: len(data) // 2], {"Content-Length": len(data)})
        self.silence()

    def sign_in(self):
        # The worst kind: it lets the browser keep the page in the file's place.
        self._send(SIGN_IN, {"Content-Type": "text/html", "Cache-Control": "max-age=3600"})

    def label_as_gzip(self):
        self._send(self._file().read_bytes(), {"Content-Encoding": "gzip"})

    def _file(self):
        return Path(self.translate_path(self.path))

    def _send(self, body, headers):
        self.send_response(200)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # With the default of 5, a browser's sixth connection waits a second.


@contextmanager
def hosted(folder):
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        network = server.network = Network()
        network.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield network
        finally:
            network.closing.set()
            server.shutdown()

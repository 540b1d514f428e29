"""Runs an app on a port, for `chunkwise serve`."""

from __future__ import annotations

import errno
import socket

import uvicorn
from fastapi import FastAPI

from chunkwise.errors import ChunkwiseError
from chunkwise.rooms.player import MOST_BYTES


def run(app: FastAPI, host: str, port: int) -> None:
    """Serve until interrupted. Port 0 picks a free one."""
    with _listen(host, port) as listener:
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        print(f"Serving at http://{shown}:{listener.getsockname()[1]}{app.root_path}/ (Ctrl+C stops it)", flush=True)
        # Headers and body are separate writes, which Nagle's algorithm would hold apart.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app.state.listens_on = listener.getsockname()[0]  # A room's link depends on who can reach the server.
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=2,
            ws_max_size=MOST_BYTES,
            ws_per_message_deflate=False,  # A game's packets are too small and too dense to gain from it.
        )
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        raise ChunkwiseError(message) from None

"""Serves, checks and builds courses whose labs run a real ECS engine in the browser."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chunkwise.server.app import create_app

__all__ = ["create_app"]


def __getattr__(name: str) -> object:
    # FastAPI is slow to import, and set-up, workers and most commands do without it.
    if name == "create_app":
        from chunkwise.server.app import create_app

        return create_app
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

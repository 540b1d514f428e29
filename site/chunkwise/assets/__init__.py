"""What the browser downloads: scripts, styles and the Python runtime.

This package reads the built files; its `pipeline` module builds them from a checkout. It imports nothing else from
`chunkwise`, because it also runs while a wheel is built, when most dependencies are not installed.
"""

from .manifest import Asset, Assets, AssetsError, load_assets

__all__ = ["Asset", "Assets", "AssetsError", "load_assets"]

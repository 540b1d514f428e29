"""Which addresses are video or sound, and where a video on another site can be watched."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

VIDEO_SUFFIXES = (".mp4", ".m4v", ".webm", ".ogv", ".mov")
AUDIO_SUFFIXES = (".mp3", ".m4a", ".ogg", ".oga", ".opus", ".wav", ".flac")

_VIDEO_SITES = re.compile(
    r"(?:https?:)?//(?:www\.|m\.|player\.)?"
    r"(?:youtube(?:-nocookie)?\.com/(?:watch|embed|shorts|live)|youtu\.be/.|vimeo\.com/(?:video/)?\d|loom\.com/share)",
    re.IGNORECASE,
)
_YOUTUBE_FRAME = re.compile(r"(?:https?:)?//(?:www\.)?youtube(?:-nocookie)?\.com/embed/([\w-]{11})(?![\w-])\??(.*)")


def player_for(target: str) -> str:
    """`video` or `audio` for a file that one of those plays, else empty."""
    suffix = PurePosixPath(re.split("[?#]", target)[0]).suffix.lower()
    return "video" if suffix in VIDEO_SUFFIXES else "audio" if suffix in AUDIO_SUFFIXES else ""


def is_playable(target: str) -> bool:
    return bool(player_for(target) or _VIDEO_SITES.match(target))


def watching_address(target: str) -> str:
    """YouTube plays a frame's address only inside a frame, so a link needs the video's own page."""
    found = _YOUTUBE_FRAME.fullmatch(target)
    return f"https://www.youtube.com/watch?v={found[1]}&{found[2]}".rstrip("&") if found else target

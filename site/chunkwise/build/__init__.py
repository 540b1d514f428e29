"""Writes a course as a static site."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from chunkwise.assets import load_assets
from chunkwise.assets.compression import SUFFIXES
from chunkwise.build.hosts import host_files
from chunkwise.build.output import check_destination, write_site
from chunkwise.course import load_course
from chunkwise.course.model import Course, Problem
from chunkwise.errors import BrokenCourseError
from chunkwise.render.resource import file_name
from chunkwise.render.site import Site

__all__ = ["build_site"]


def build_site(course_dir: Path, out: Path, base_url: str = "/", origin: str = "") -> Course:
    """Write the course, less its drafts, to `out`, and return it. Nothing there changes unless every page renders."""
    check_destination(out)
    course = load_course(course_dir, drafts=False)
    if course.errors:
        raise BrokenCourseError(course.problems)
    problems: set[Problem] = set()
    assets = load_assets()
    assets.verify()
    site = Site(course, assets, base_url, origin=origin, report=problems.add)
    files = dict(_files(site)) | host_files(base_url)
    if problems:
        raise BrokenCourseError(problems)
    write_site(out, files)
    return course


def _files(site: Site) -> Iterator[tuple[str, bytes]]:
    for resource in site:
        name = file_name(resource.address)
        yield name, resource.body
        for coding, body in resource.precompressed.items():
            yield name + SUFFIXES[coding], body

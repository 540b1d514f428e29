"""The `chunkwise` command. Each command imports what it needs, so that `--help` and `new` are instant."""

from __future__ import annotations

import argparse
import gc
import io
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from chunkwise.assets import AssetsError
from chunkwise.course import find_course
from chunkwise.errors import ChunkwiseError

_DIR_HELP = "the course folder (default: this one if it has lessons/ or course.toml, else the bundled DOTS course)"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        # Messages quote the author's text, which a terminal's encoding may not cover.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    # A course can make millions of tokens that all stay alive, so collecting at the usual rate only costs time.
    gc.set_threshold(200_000)
    try:
        status: int = options.command(options)
    except (ChunkwiseError, AssetsError) as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # Whatever read the output, such as `head`, has seen enough.
        sys.stdout = io.StringIO()
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chunkwise", description="Serve, check and publish a course with live labs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve a course")
    serve.add_argument("dir", nargs="?", type=Path, metavar="DIR", help=_DIR_HELP)
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    serve.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    serve.add_argument("--watch", action="store_true", help="show each saved edit, and any error, in the browser")
    serve.add_argument(
        "--base-url",
        type=_base_url,
        default="/",
        metavar="/PREFIX/",
        help="a proxy's sub-path, or the whole public URL",
    )
    serve.add_argument(
        "--rooms", type=_rooms, default=0, metavar="N", help="the most game rooms to hold (default: none)"
    )
    serve.set_defaults(command=_serve)

    check = commands.add_parser("check", help="list every problem in a course")
    check.add_argument("dir", nargs="?", type=Path, metavar="DIR", help=f"one lesson or lab, or {_DIR_HELP}")
    check.add_argument("--compile-csharp", action="store_true", help="compile every C# fence, as compile_csharp does")
    check.add_argument("--messages", action="store_true", help="show what each starter and wrong answer is told")
    check.set_defaults(command=_check)

    build = commands.add_parser("build", help="write a course as a static site")
    build.add_argument("dir", nargs="?", type=Path, metavar="DIR", help=_DIR_HELP)
    build.add_argument("--out", type=Path, required=True, help="a new or empty folder, or an earlier build")
    build.add_argument(
        "--base-url",
        type=_base_url,
        default="/",
        metavar="/PREFIX/",
        help="where the site will live; a whole URL also gives the sitemap and preview pictures their host",
    )
    build.set_defaults(command=_build)

    run = commands.add_parser("run", help="compile and run C#")
    run.add_argument("files", nargs="+", type=Path, metavar="FILE.cs", help="the program's files, or folders of them")
    run.add_argument("--frames", type=_frames, default=60, metavar="N", help="frames to run if there is no Main (60)")
    run.add_argument("--check", action="store_true", help="only compile")
    run.set_defaults(command=_run)

    report = commands.add_parser("report", help="sum up a class's hand-in files")
    report.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="hand-in files, or folders or zips of them")
    report.add_argument("--course", type=Path, metavar="DIR", help=_DIR_HELP)
    report.add_argument("--csv", type=Path, metavar="FILE", help="where to write the grade book")
    report.add_argument("--html", type=Path, metavar="FILE", help="where to write the page")
    report.epilog = "With neither --csv nor --html, it writes class-report.csv and class-report.html here."
    report.set_defaults(command=_report)

    new = commands.add_parser("new", help="start a course, a lesson or a lab")
    kinds = new.add_subparsers(dest="kind", required=True)
    kinds.add_parser("course", help="a course in a new folder").add_argument("name", metavar="DIR")
    kinds.add_parser("lesson", help="the next lesson of this folder's course").add_argument("name", metavar="TITLE")
    kinds.add_parser("lab", help="a lab in this folder's course").add_argument("name", metavar="NAME")
    new.set_defaults(command=_new)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)


def _rooms(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of rooms: give a whole number, 0 or more")
    return int(text)


def _frames(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of frames: give a whole number, 0 or more")
    return int(text)


def _base_url(text: str) -> tuple[str, str]:
    """The origin, which may be empty, and the path with a slash at each end."""
    parts = urlsplit(text)
    segments = [quote(unquote(segment)) for segment in parts.path.split("/") if segment]
    whole = parts.scheme in ("http", "https") and parts.netloc
    if (not whole and (parts.scheme or parts.netloc)) or re.search(r"[?#\\]", text) or {".", ".."} & set(segments):
        raise argparse.ArgumentTypeError(
            f"{text!r} is neither a path like /prefix/ nor a URL like https://host/prefix/"
        )
    return f"{parts.scheme}://{parts.netloc}" if whole else "", "/".join(["", *segments, ""])


def _serve(options: argparse.Namespace) -> int:
    from chunkwise.server.app import create_app, create_watching_app
    from chunkwise.server.run import run

    app = (create_watching_app if options.watch else create_app)(options.dir, options.rooms)
    app.state.origin = options.base_url[0]
    app.root_path = unquote(options.base_url[1]).rstrip("/")
    run(app, options.host, options.port)
    return 0


def _check(options: argparse.Namespace) -> int:
    from chunkwise.check import check_course

    folder = options.dir or find_course(None)
    found = check_course(folder, compile_csharp=options.compile_csharp, messages=options.messages)
    for problem in found:
        print(problem)
    problems = [problem for problem in found if problem.severity != "note"]
    errors = sum(problem.severity == "error" for problem in problems)
    print(f"Found {_count(len(problems), 'problem')}." if problems else "No problems found.", file=sys.stderr)
    return 1 if errors else 0


def _build(options: argparse.Namespace) -> int:
    from chunkwise.build import build_site
    from chunkwise.check.browser import missing_imports, remote_images

    origin, base_url = options.base_url
    course = build_site(find_course(options.dir), options.out, base_url, origin)
    # The site is whole without these, but some reader would meet them.
    unshipped = missing_imports(course.root, list(course.pages_by_path.values()), course.own_labs)
    for problem in (*course.problems, *remote_images(course), *unshipped):
        print(replace(problem, severity="warning"), file=sys.stderr)
    print(f"Built {_count(len(course.lessons), 'lesson')} into {options.out}, to be served at {origin}{base_url}")
    return 0


def _run(options: argparse.Namespace) -> int:
    from chunkwise.run import run_files

    return run_files(options.files, options.frames, only_check=options.check)


def _report(options: argparse.Namespace) -> int:
    from chunkwise.homework.gradebook import read_class
    from chunkwise.homework.output import write_csv, write_html

    book = read_class(options.paths, find_course(options.course))
    for line in (*(f"Skipped {file}" for file in book.skipped), *(f"Note on {note}" for note in book.notes)):
        print(line, file=sys.stderr)
    if not book.learners:
        raise ChunkwiseError(f"Found no hand-in for the course “{book.course.id}” there, so nothing was written.")
    outputs = [(write, path) for write, path in ((write_csv, options.csv), (write_html, options.html)) if path]
    for write, path in outputs or [(write_csv, Path("class-report.csv")), (write_html, Path("class-report.html"))]:
        write(book, path)
        print(f"Wrote {path}")
    print(f"Reported on {_count(len(book.learners), 'learner')}, and skipped {_count(len(book.skipped), 'file')}.")
    return 0


def _new(options: argparse.Namespace) -> int:
    from chunkwise.scaffold import new_course, new_lab, new_lesson

    if options.kind == "course":
        written = new_course(Path(options.name))
    else:
        written = (new_lesson if options.kind == "lesson" else new_lab)(Path(), options.name)
    for path in written:
        print(f"Wrote {path}")
    if options.kind == "course":
        print("Next: go to that folder and run `chunkwise serve --watch`.")
    return 0


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

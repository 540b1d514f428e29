"""The linter that holds the site to its oldest browsers. `python dev.py test browsers` runs it on `site/web`."""

import subprocess

from support.servers import ROOT

from chunkwise.assets.tools import node


def test_what_an_old_browser_lacks_is_found_and_its_namesakes_are_not(assets, tmp_path):
    (tmp_path / "a.ts").write_text("""
        export const lacking = [Promise.withResolvers(), AbortSignal.any([]), document.body.checkVisibility()];
        export const present = [Promise.any([]), new Response().json(), { checkVisibility: 1 }.checkVisibility];
    """)
    (tmp_path / "a.css").write_text("""
        a:popover-open { --ink: light-dark(black, white); field-sizing: content; }
        a:has(b) { color: color-mix(in srgb, red, blue); @supports (top: round(1px, 1px)) { top: round(1%, 1px); } }
    """)
    command = [node(), "tests/support/oldest_browsers.mjs", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert [line.split()[1] for line in result.stdout.splitlines()] == [
        *("Promise.withResolvers", "AbortSignal.any", "Element.checkVisibility"),
        *(":popover-open", "light-dark(", "field-sizing"),
    ]
    assert result.returncode == 1

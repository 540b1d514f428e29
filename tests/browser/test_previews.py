"""The picture that a link to a page shows."""

import json
from base64 import b64encode

import pytest
from bs4 import BeautifulSoup

from chunkwise.assets import load_assets
from chunkwise.course import load_course
from chunkwise.render.site import Site

DRAWING = '<svg class="drawing" viewBox="0 0 34 17"><rect width="34" height="17" fill="{}"/><text>\xa0</text></svg>'
LAB = '''
from labkit import Lab

class Dot(Lab):
    """Where is it?"""

    def draw(self, picture):
        picture.height = 400
        picture.circle(picture.width / 2, 200, 50, fill="green", key="dot")
        picture.describe("A dot.")
'''
FILES = {
    "lessons/01-drawn.md": "# Drawn\n\n:::figure\n![Left](a.svg)\n![Right](b.svg)\n\nTwo.\n:::\n\n![Later](a.svg)\n",
    "lessons/a.svg": DRAWING.format("blue"),
    "lessons/b.svg": DRAWING.format("red-soft"),
    "lessons/02-lab.md": "# With a lab\n\n:::lab dot\n:::\n",
    "lessons/03-photo.md": "# With a photograph\n\n![A zombie](zombie.jpg)\n",
    "lessons/zombie.jpg": "",
    "lessons/04-plain.md": "# Plain\n",
    "labs/dot.py": LAB,
    "labs/broken.py": "1 / 0",
    "course.toml": 'title = "R&D <b>"',
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for name, text in FILES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return Site(load_course(root), load_assets(), "/dots/", origin="https://example.org")


def preview_of(site, address):
    url = BeautifulSoup(site.get(address).body, "html.parser").find(property="og:image")["content"]
    assert url.startswith("https://example.org/dots/")
    return url.removeprefix("https://example.org/dots/")


def colours(page, site, address, *columns):
    """The picture's size, then its colour at each of these places along the middle."""
    read = """async ([data, columns]) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return [[image.width, image.height], ...columns.map((x) => [...canvas.getImageData(x, 315, 1, 1).data])];
    }"""
    size, *pixels = page.evaluate(read, [b64encode(site.get(preview_of(site, address)).body).decode(), columns])
    assert size == [1200, 630]
    return [bytes(pixel[:3]).hex() for pixel in pixels]


def test_a_figure_and_a_first_frame_are_drawn_in_the_light_themes_colours(page, site):
    # The last is 22% of the theme's red, d9474b, on white.
    assert colours(page, site, "lessons/drawn/", 300, 600, 900) == ["3778dd", "ffffff", "f7d7d7"]
    assert colours(page, site, "labs/dot/", 100, 600) == ["ffffff", "2f9a55"]


def test_every_page_has_a_picture_and_none_is_saved_for_offline(site):
    assert preview_of(site, "lessons/lab/") == "labs/dot/preview.png"
    assert preview_of(site, "lessons/photo/") == "files/lessons/zombie.jpg"
    assert preview_of(site, "lessons/plain/") == preview_of(site, "") == "preview.png"
    assert site.get(preview_of(site, "labs/broken/")).body == site.get("preview.png").body
    assert site.get("preview.png").body.startswith(b"\x89PNG")
    assert not [each for each in json.loads(site.get("offline.json").body)["files"] if "preview" in each["address"]]

"""Lessons and their downloads name one set of package versions: the one in `course.toml`."""

import io
import json
import tomllib
import zipfile

import pytest
from support.lesson_rules import ROOT

from chunkwise.course import load_course
from chunkwise.course.fences import packages_used
from chunkwise.render.download import lesson_archive

LESSONS = {lesson.slug: lesson for lesson in load_course(ROOT).lessons if lesson.files}
VERSIONS = tomllib.loads((ROOT / "course.toml").read_text(encoding="utf-8"))["packages"]


def downloaded(lesson):
    with zipfile.ZipFile(io.BytesIO(lesson_archive(lesson))) as archive:
        return json.loads(archive.read("packages.json"))["dependencies"]


@pytest.mark.parametrize("slug", LESSONS)
def test_a_download_has_every_package_of_its_lesson_at_the_courses_version(slug):
    assert downloaded(LESSONS[slug]) == {name: VERSIONS[name] for name in LESSONS[slug].packages}


def test_downloads_keep_entities_graphics_and_ugui():
    assert "com.unity.entities.graphics" in downloaded(LESSONS["baking"])
    assert "com.unity.ugui" in downloaded(LESSONS["queries-and-systems"])
    assert packages_used(["using UnityEngine.UI;\nusing UnityEngine.UIElements;"]) == {"com.unity.ugui": ""}


def course_with(folder, settings):
    (folder / "lessons").mkdir()
    (folder / "lessons/01-one.md").write_text("---\npackages: [com.a.own@2.0.0, com.a.shared]\n---\n# One\n\nText.\n")
    (folder / "course.toml").write_text(settings)
    return load_course(folder)


def test_a_lessons_own_version_comes_before_the_courses(tmp_path):
    course = course_with(tmp_path, '[packages]\n"com.a.own" = "1.0.0"\n"com.a.shared" = "1.1.0"\n')
    assert course.lessons[0].packages == {"com.a.own": "2.0.0", "com.a.shared": "1.1.0"}


@pytest.mark.parametrize("settings", ['[packages]\ncom.a.shared = "1.1.0"', '[packages]\n"a" = 1.1', "packages = [1]"])
def test_a_malformed_table_of_versions_is_reported_with_its_fix(tmp_path, settings):
    assert any("put both in quotes" in problem.message for problem in course_with(tmp_path, settings).problems)

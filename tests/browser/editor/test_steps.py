"""A program that is built in steps carries the learner's own code forward."""

from playwright.sync_api import expect
from support.editors import Editor

STEP = """
:::exercise {name} {after}
Make it {number}.
```csharp starter
static class {name} {{ public static int Is => 0; }}
```
```csharp solution
static class {name} {{ public static int Is => {solution}; }}
```
```csharp check
class Tests {{ [NUnit.Framework.Test] public void Is() => NUnit.Framework.Assert.AreEqual({number}, {name}.Is); }}
```
:::
"""
OWN = "// Mine\nusing System; using System.Text;\nstatic class One { public static int Is => Math.Abs(-1); }"


def test_later_steps_take_the_code_that_passed_and_keep_their_own_edits(page, serve_course, tmp_path):
    steps = [("One", "", "1"), ("Two", "after=One", "One.Is + 1"), ("Three", "after=Two", "Two.Is + 1")]
    text = [
        STEP.format(name=name, after=after, solution=code, number=at) for at, (name, after, code) in enumerate(steps, 1)
    ]
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons" / "steps.md").write_text("".join(text))
    page.goto(f"{serve_course(tmp_path)}/lessons/steps/")
    one, two, three = (Editor(page, name) for name, _, _ in steps)
    note = two.root.locator("[data-origin]:visible")
    expect(note).to_contain_text("model solution")
    two.paste("// Begun early")

    one.submit(OWN)
    one.expect_result("passed")
    expect(note).to_contain_text("Reset starts this step again")
    expect(two.content).to_have_text("// Begun early")
    three.root.scroll_into_view_if_needed()
    expect(three.content).to_contain_text("One.Is + 1; }// Mine")
    two.button("reset").click()
    expect(note).to_contain_text("your own code")
    two.submit(two.content.inner_text().replace("=> 0", "=> 2 * One.Is"))
    two.expect_result("passed")

    page.reload()
    three.root.scroll_into_view_if_needed()
    expect(three.content).to_contain_text("using System;using System.Text;static class Three")
    expect(three.content).to_contain_text("2 * One.Is; }// Mine")

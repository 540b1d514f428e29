from support.labs import LabPage


def test_a_wall_dragged_across_the_flow_field_cuts_zombies_off(page, site_url):
    lab = LabPage.open(page, site_url, "flow-field", zombies=1000, walls="none", tool="draw")
    lab.expect(cut_off=0, field_frames=1)
    box = lab.root.locator("[data-area=map]:visible").bounding_box()
    middle = box["x"] + box["width"] / 2
    page.mouse.move(middle, box["y"] + 3)
    page.mouse.down()
    page.mouse.move(middle, box["y"] + box["height"] - 3)
    page.mouse.up()
    lab.until("cut_off", lambda zombies: 100 < zombies < 600)


def test_colours_cost_draw_calls_only_as_materials(page, site_url):
    lab = LabPage.open(page, site_url, "draw-calls", meshes=3, colour="override")
    lab.expect(draw_calls=3, batches=1)
    lab.set(colour="material")
    lab.expect(draw_calls=int(lab.read("drawn")))


def test_a_case_is_solved_from_the_journal(page, site_url):
    lab = LabPage.open(page, site_url, "journal", case="gone")
    assert "from DeathSystem" in " ".join(lab.root.locator("table:visible").inner_text().split())
    lab.set(cause="zero")
    lab.expect(verdict="Right", solved=1)

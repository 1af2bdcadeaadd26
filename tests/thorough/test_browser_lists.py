"""A learner types into a widget in JupyterLab, and nothing that comes next loses it."""

import json
import re
import secrets

import browser as tools
import nbformat
import pytest
import wheels
from playwright.sync_api import expect

SETUP = "from fairdrop import widgets, words\nemb = words.load()"
BUSY = "import pathlib, time\nwhile not pathlib.Path({!r}).exists():\n    time.sleep(0.05)"
each_widget = pytest.mark.parametrize(
    "learner", ["bias_explorer", pytest.param("hard_debiasing", marks=pytest.mark.weekly)], indirect=True
)


class Learner:
    """A notebook with one widget, open in a folder of its own."""

    def __init__(self, browser, address, folder, widget):
        self.folder = folder
        self._open = lambda: tools.open_notebook(browser, address, f"{folder.name}/mine.ipynb")
        cells = [nbformat.v4.new_code_cell(code) for code in (SETUP, f"widgets.{widget}(emb)")]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        folder.mkdir()
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), folder / "mine.ipynb")
        self.reopen()
        tools.run_all(self.page)

    def reopen(self):
        self.page = self._open()
        self.cell = self.page.locator(".jp-CodeCell").nth(1)
        self.boxes = self.cell.locator(".widget-textarea textarea")
        self.picture = self.cell.locator("img.widget-image")
        self.saved_picture = self.cell.locator(".fairdrop-saved img")

    def type(self, field, text):
        field.click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def start_slow_cell(self, until="go"):
        """It runs until the folder has a file of that name."""
        tools.kernel(self.page, f"requestExecute({{code: {BUSY.format(until)!r}}}) && null")

    def restart(self):
        tools.kernel(self.page, "restart()")
        self.rerun(lambda: tools.run_all(self.page))

    def button(self, label):
        return self.cell.get_by_role("button", name=label, exact=True).first

    def rerun(self, how):
        """Run the widget's cell again, and wait for the new widget."""
        self.boxes.first.evaluate("box => box.classList.add('old')")
        how()
        expect(self.cell.locator(".old")).to_have_count(0)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    with tools.lab(root, wheels.paper_subset()) as address:
        yield root, address


@pytest.fixture
def learner(browser, server, request):
    root, address = server
    learner = Learner(browser, address, root / secrets.token_hex(4), getattr(request, "param", "bias_explorer"))
    yield learner
    tools.kernel(learner.page, "shutdown()")
    learner.page.close()


@each_widget
def test_a_list_and_k_survive_shift_enter_and_the_run_button(learner):
    learner.cell.locator(".noUi-handle").first.press("ArrowRight")
    learner.type(learner.boxes.nth(1), "pilot, baker")
    learner.picture.click()  # inside the box, Shift+Enter only starts a new line
    learner.rerun(lambda: learner.page.keyboard.press("Shift+Enter"))
    expect(learner.boxes.nth(1)).to_have_value("pilot, baker")

    learner.type(learner.boxes.nth(1), "judge")
    learner.rerun(learner.page.locator(".jp-Toolbar [data-command='notebook:run-cell-and-select-next']").click)
    expect(learner.boxes.nth(1)).to_have_value("judge")
    expect(learner.cell.locator(".widget-readout").first).to_have_text("2")


def test_undo_reaches_the_typed_list_through_two_loads_and_a_reset(learner):
    box = learner.boxes.first
    original = box.input_value()
    learner.type(box, "aunt, uncle")
    for name, text in [("one.txt", "she, he"), ("two.txt", "her, his")]:
        (learner.folder / name).write_text(text)
        learner.type(learner.cell.locator(".widget-text input").first, name)
        learner.button("Load").click()
        expect(box).to_have_value(text)
    learner.button("Reset").click()
    expect(box).to_have_value(original)
    for text in ("her, his", "she, he", "aunt, uncle"):
        learner.button("Undo").click()
        expect(box).to_have_value(text)


def test_save_after_a_preset_leaves_the_loaded_file_alone(learner):
    (learner.folder / "defining.txt").write_text("she, he")
    learner.button("Load").click()
    expect(learner.boxes.first).to_have_value("she, he")
    learner.cell.locator("select").select_option("age")
    learner.button("Save").click()
    expect(learner.cell).to_contain_text("Not saved: defining.txt already holds something else")
    assert (learner.folder / "defining.txt").read_text() == "she, he"


def test_save_waits_for_what_was_typed_while_the_kernel_was_busy(learner):
    learner.start_slow_cell()
    learner.type(learner.boxes.first, "aunt, uncle")
    learner.type(learner.cell.locator(".widget-text input").first, "myjobs.txt")
    learner.button("Save").click()
    (learner.folder / "go").touch()
    expect(learner.cell).to_contain_text("Saved myjobs.txt.")
    assert (learner.folder / "myjobs.txt").read_text() == "aunt, uncle"
    assert not (learner.folder / "m").exists()

    learner.boxes.first.press("s")
    expect(learner.cell).not_to_contain_text("Saved myjobs.txt.")


def test_without_its_kernel_a_widget_shows_its_last_picture_and_wakes_with_its_lists(learner):
    first_picture = learner.saved_picture.get_attribute("src")
    learner.type(learner.boxes.nth(1), "nurse")
    expect(learner.saved_picture).to_have_attribute("alt", re.compile(r"0\.308"))
    expect(learner.saved_picture).to_be_hidden()
    tools.command(learner.page, "docmanager:save")

    tools.kernel(learner.page, "restart()")
    expect(learner.saved_picture).to_be_visible()
    expect(learner.boxes.first).to_be_hidden()

    learner.page.close()
    learner.reopen()
    expect(learner.saved_picture).to_be_visible()
    assert learner.saved_picture.get_attribute("src") != first_picture
    expect(learner.cell.get_by_text("Run ▸ Run All Cells")).to_be_visible()
    expect(learner.cell.get_by_text("model not found")).to_be_hidden()

    tools.run_all(learner.page)
    expect(learner.boxes.nth(1)).to_have_value("nurse")
    expect(learner.saved_picture).to_be_hidden()


@each_widget
def test_the_widget_fits_a_zoomed_screen_and_its_buttons_a_narrow_one(learner):
    learner.page.set_viewport_size({"width": 1280, "height": 620})  # 1920 x 1080 at 150%, less the browser's bars
    learner.page.add_style_tag(content="textarea { line-height: 1.6 !important }")  # taller than any font makes it
    widget = learner.cell.locator(".fairdrop-live")
    expect(learner.picture).to_be_visible()
    learner.page.wait_for_timeout(500)
    room = learner.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert widget.bounding_box()["height"] <= room["height"]

    learner.page.set_viewport_size({"width": 900, "height": 900})
    learner.page.wait_for_timeout(500)
    is_whole = "buttons => buttons.map(button => button.scrollWidth <= button.clientWidth)"
    assert set(widget.locator("button:visible").evaluate_all(is_whole)) == {True}


def test_what_was_typed_while_the_kernel_was_busy_survives_a_restart_but_not_an_undo(learner):
    original = learner.boxes.nth(1).input_value()
    learner.start_slow_cell()
    learner.type(learner.boxes.nth(1), "pilot, baker")
    learner.restart()
    expect(learner.boxes.nth(1)).to_have_value("pilot, baker")
    expect(learner.cell).to_contain_text("(n = 2)")

    learner.button("Undo").click()
    expect(learner.boxes.nth(1)).to_have_value(original)
    learner.rerun(lambda: tools.run_all(learner.page))
    learner.page.wait_for_timeout(1000)
    expect(learner.boxes.nth(1)).to_have_value(original)


def test_a_box_comes_back_whole_when_the_kernel_took_one_keystroke_between_two_slow_cells(learner):
    sets = learner.boxes.first.input_value()
    stored = learner.folder / ".fairdrop" / "bias_explorer.json"
    learner.start_slow_cell("first")
    learner.type(learner.boxes.nth(1), "pilot, baker")
    learner.boxes.first.press("Control+End")
    learner.page.keyboard.type("#")
    learner.page.keyboard.press("Backspace")  # back to what the folder has, with the # still on its way
    learner.start_slow_cell("second")
    (learner.folder / "first").touch()
    expect(learner.cell.locator("[data-folder]")).to_have_attribute("data-folder", re.compile('#", "p"'))
    learner.page.wait_for_timeout(1000)
    assert "pilot" not in stored.read_text()

    learner.restart()
    expect(learner.boxes.nth(1)).to_have_value("pilot, baker")
    expect(learner.boxes.first).to_have_value(sets)
    expect(learner.cell).to_contain_text("(n = 2)")
    assert "pilot, baker" in stored.read_text()


def test_a_copy_that_release_0_3_held_comes_back_unless_the_lists_have_changed_since(learner):
    def leave_copy(neutral, folder):
        copy = {"stamp": folder["stamp"], "texts": [learner.boxes.first.input_value(), neutral]}
        learner.page.evaluate("pair => localStorage.setItem(...pair)", [f"fairdrop {folder['file']}", json.dumps(copy)])
        learner.rerun(lambda: tools.run_all(learner.page))
        learner.page.wait_for_timeout(1000)

    at_first = json.loads(learner.cell.locator("[data-folder]").get_attribute("data-folder"))
    leave_copy("pilot, baker", at_first)
    expect(learner.cell).to_contain_text("(n = 2)")
    leave_copy("judge", at_first)
    expect(learner.boxes.nth(1)).to_have_value("pilot, baker")


def test_a_letter_in_the_menu_picks_a_preset_and_inserts_no_cell(learner):
    learner.cell.locator("select").press("a")
    expect(learner.boxes.first).to_have_value(re.compile("young, old"))
    expect(learner.page.locator(".jp-CodeCell")).to_have_count(2)

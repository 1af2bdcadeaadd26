"""The course as a learner meets it: JupyterLab and the slide decks, in Chromium."""

import re

import browser as tools
import pytest
import wheels
from chapter_files import solutions
from homework import markdown, save
from playwright.sync_api import expect

from fairdrop.classroom.decks import write_decks


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with tools.lab(tmp_path_factory.mktemp("course") / "mine", wheels.paper_subset()) as address:
        yield address


def run_chapter(browser, address, path=""):
    page = tools.open_notebook(browser, address, path)
    tools.run_all(page)
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert page.locator(".jupyter-widgets-error-widget").count() == 0
    return page


def test_chapter_00_opens_runs_and_passes_a_solved_exercise(browser, address):
    page = run_chapter(browser, address)
    expect(page.locator(".jp-OutputArea-output img")).to_have_count(2)
    cell = page.locator(".jp-CodeCell", has_text="def normalize")
    expect(cell).to_contain_text("○ normalize: not started")
    for body, verdict in [
        ("return v / v.sum()", "not the sum"),
        ("return v / np.linalg.norm(v)", "✓ normalize: correct"),
    ]:
        cell.locator(".cm-line").nth(3).click()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.insert_text(body)
        page.keyboard.press("Control+Enter")
        expect(cell).to_contain_text(verdict)
    page.close()


def test_moving_k_changes_the_figure(browser, address):
    page = run_chapter(browser, address, "07_deletion_game.ipynb")
    widget = tools.widget(page, "K, pixels deleted")
    before = widget.locator("img.widget-image").screenshot()
    source = widget.locator("img.widget-image").get_attribute("src")
    widget.locator(".noUi-handle").first.press("ArrowRight")
    expect(widget.locator("img.widget-image")).not_to_have_attribute("src", source)
    expect(widget.locator(".widget-readout").first).to_have_text("6")
    assert widget.locator("img.widget-image").screenshot() != before

    source, handle = widget.locator("img.widget-image").get_attribute("src"), widget.locator(".noUi-handle").first
    handle.hover()
    page.mouse.down()
    page.mouse.move(handle.bounding_box()["x"] + 80, handle.bounding_box()["y"], steps=5)
    expect(widget.locator("img.widget-image")).not_to_have_attribute("src", source)  # before the button is let go
    page.close()


def test_editing_a_list_changes_the_bias_and_an_unknown_word_is_named(browser, address):
    page = run_chapter(browser, address, "03_measuring_bias.ipynb")
    widget = tools.widget(page, "Words that should be neutral")
    picture, box = widget.locator("img.widget-image"), widget.locator(".widget-textarea textarea").nth(1)
    source = picture.get_attribute("src")
    box.fill("nurse")
    box.blur()
    expect(picture).not_to_have_attribute("src", source)
    expect(widget).to_contain_text(re.compile(r"Direct bias of the listed words: 0\.308"))

    source = picture.get_attribute("src")
    box.fill("nurze, <b>x</b>$x^$")
    box.blur()
    expect(widget).to_contain_text("'nurze' (near spellings: nurse")
    expect(widget).to_contain_text("<b>x</b>$x^$")
    expect(widget).to_contain_text("last settings that worked")
    expect(picture).to_have_attribute("src", source)
    page.close()


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    return {path.stem: path for path in write_decks(tmp_path_factory.mktemp("decks"))}


SPILLS = """() => {
    const slide = document.querySelector('.slide.current'), frame = slide.getBoundingClientRect();
    return [...slide.querySelectorAll('*')].filter(part => {
        const box = part.getBoundingClientRect();
        const inside = box.left >= frame.left && box.right <= frame.right
            && box.top >= frame.top && box.bottom <= frame.bottom;
        return box.width && !inside;
    }).map(part => part.textContent);
}"""


@pytest.mark.parametrize("name", [path.stem for path in solutions()])
def test_a_deck_shows_offline_with_maths_and_no_overflow(browser, decks, name):
    page, problems = browser.new_page(offline=True, viewport={"width": 1024, "height": 768}), []
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
    page.on("pageerror", problems.append)
    page.goto(decks[name].as_uri())
    drawn = 0
    for _ in range(page.locator(".slide").count()):
        assert page.evaluate(SPILLS) == [] and not page.locator(".slide.current").get_attribute("style")  # unshrunk
        for formula in page.locator(".slide.current math").all():
            drawn += 1
            assert formula.bounding_box()["width"] > 5
        page.keyboard.press("ArrowRight")
    assert not problems and (drawn or name in ("12_search", "B_audit"))
    assert (
        re.findall(r".{0,20}(?:\\[a-zA-Z]|\$).{0,20}", " ".join(page.locator(".slide, .notes").all_text_contents()))
        == []
    )
    page.close()


def test_a_crowded_slide_of_a_lecturers_shrinks_to_fit(browser, tmp_path):
    notebook = save(tmp_path / "mine.ipynb", [markdown("\n\n".join(["A paragraph."] * 25))])
    page = browser.new_page(offline=True)
    page.goto(write_decks(tmp_path, [notebook])[0].as_uri())
    assert page.evaluate(SPILLS) == []
    page.close()


def test_speaker_notes(browser, decks):
    page = browser.new_page(offline=True)
    page.goto(decks["00_start_here"].as_uri())
    expect(page.locator(".notes:visible")).to_have_count(0)
    page.keyboard.press("n")
    expect(page.locator(".notes:visible")).to_contain_text("Two papers")
    with page.expect_popup() as second:
        page.keyboard.press("s")
    expect(second.value.locator(".notes:visible")).to_contain_text("Two papers")
    page.keyboard.press("ArrowRight")
    expect(second.value.locator(".notes:visible")).to_contain_text("Which vectors do you have?")
    page.close()

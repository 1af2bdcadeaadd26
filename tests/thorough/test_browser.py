"""The course as a learner meets it: JupyterLab, in Chromium."""

import re

import browser as tools
import pytest
import wheels
from playwright.sync_api import expect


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


@pytest.mark.parametrize("section", ["The whole algorithm", "What lambda really does"])
def test_a_link_of_the_route_opens_its_section(browser, address, section):
    page = tools.open_notebook(browser, address, "00_start_here.ipynb")
    page.locator(".jp-Notebook:visible").get_by_role("link", name=section).click()
    expect(page.locator(".jp-Notebook:visible").get_by_role("heading", name=section)).to_be_in_viewport()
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

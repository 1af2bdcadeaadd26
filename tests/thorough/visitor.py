"""Someone who opens a deck or a page of the site, at a desk or on a phone."""

import contextlib
import os
import re

import pytest
from playwright.sync_api import expect

SCREENS = {
    "desk": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
}
TABLET = {"viewport": {"width": 960, "height": 1200}, "has_touch": True}


def lacks(reason):
    """CI installs every browser, so there a missing one is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextlib.contextmanager
def visiting(browser, screen="desk", home="file:", maths=True, **settings):
    """A page, which must give no error, and ask for nothing that is missing or outside `home`. That is never sent.

    Without `maths` its formulas are not set, which is most of the time that a chapter takes to open.
    """
    context = browser.new_context(**SCREENS[screen] | settings)
    problems = []

    def refuse(route):
        problems.append(route.request.url)
        route.abort()

    context.route(re.compile(rf"^(?!{re.escape(home)}|file:|data:|blob:)"), refuse)
    if not maths:
        context.route("**/mathjax/*", lambda route: route.fulfill(body=""))
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("response", lambda response: response.status >= 400 and problems.append(response.url))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert problems == []


def open_page(page, address):
    """And wait until its formulas are set, and the scripts that follow them have run."""
    page.goto(address)
    page.evaluate("Promise.resolve(window.MathJax?.startup?.promise).then(() => new Promise(requestAnimationFrame))")


def scrolls_sideways(page):
    """A phone widens its window to fit a wide page, so compare with the screen."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def raw_latex(text):
    return re.findall(r".{0,20}(?:\\[a-zA-Z(\[]|\$).{0,20}", text)


def drag(page, start, end):
    """With a finger."""
    session = page.context.new_cdp_session(page)
    for step in range(6):
        x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag_to_the_end(page, slider):
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    share = int(slider.input_value()) / int(slider.get_attribute("max"))
    middle = box["y"] + box["height"] / 2
    drag(page, (box["x"] + 8 + share * (box["width"] - 16), middle), (box["x"] + box["width"], middle))


def try_every_control(player):
    """By keyboard, one step of each must show another picture, and a step back the first. Returns their labels."""
    picture = player.locator("img")
    for control in player.locator("input, select").all():
        first = picture.get_attribute("src")
        is_at_start = control.input_value() == "0"
        back, on = ("ArrowLeft", "ArrowRight") if control.get_attribute("type") else ("ArrowUp", "ArrowDown")
        control.press(on if is_at_start else back)
        expect(picture).not_to_have_attribute("src", first)
        assert picture.evaluate("async (img) => { await img.decode(); return img.naturalWidth }") > 500
        assert len(picture.get_attribute("alt")) > 30
        control.press(back if is_at_start else on)
        expect(picture).to_have_attribute("src", first)
        control.press("Escape")
    return player.locator("label").all_inner_texts()

"""A short round of the site in Firefox, and in WebKit, which every iPad and iPhone has."""

import io
import string

import engines
import nbformat
import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait
from visitor import lacks

ANSWER = "    return v / np.linalg.norm(v)"
EVERY_KEY = "  # " + string.ascii_letters[::13] + string.digits + string.punctuation


@pytest.fixture(scope="module", params=engines.STARTERS)
def driver(request, tmp_path_factory):
    if lacking := engines.lacking(request.param):
        lacks(f"{request.param}'s round needs {' and '.join(lacking)} on the PATH.")
    folder = tmp_path_factory.mktemp(request.param)
    with engines.STARTERS[request.param](folder) as driver:
        driver.downloads = folder
        driver.set_window_size(1280, 900)
        yield driver


def find(driver, selector):
    part = driver.find_element(By.CSS_SELECTOR, selector)
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", part)
    return part


def wait(driver, condition):
    return WebDriverWait(driver, 300, 0.1).until(lambda _: condition())


def visit(driver, address):
    driver.get(address)
    driver.execute_async_script("Promise.resolve(window.MathJax?.startup.promise).then(() => arguments[0]())")


def test_an_answer_is_typed_checked_kept_and_downloaded(driver, home):
    visit(driver, f"{home}chapters/00_start_here.html")
    find(driver, ".cm-line:last-child").click()
    keys = ActionChains(driver).send_keys(Keys.END).key_down(Keys.SHIFT).send_keys(Keys.HOME, Keys.HOME)
    keys.key_up(Keys.SHIFT).send_keys(ANSWER + EVERY_KEY).perform()
    find(driver, ".answer .primary").click()
    verdict = find(driver, ".verdict")
    wait(driver, lambda: verdict.get_attribute("data-kind") != "waiting")
    assert verdict.get_attribute("data-kind") == "correct", verdict.text

    driver.refresh()
    assert find(driver, ".cm-line:last-child").get_attribute("textContent") == ANSWER + EVERY_KEY
    assert find(driver, ".progress li").get_attribute("data-state") == "done"
    find(driver, ".progress button").click()
    path = driver.downloads / "00_start_here.ipynb"
    wait(driver, lambda: path.exists() and path.read_bytes().endswith(b"}"))
    assert any(ANSWER + EVERY_KEY in cell.source for cell in nbformat.read(path, as_version=4).cells)


def test_a_slider_has_a_plain_thumb_and_moves_its_picture(driver, home):
    visit(driver, home)
    slider = find(driver, ".player input")
    picture = find(driver, ".player img")
    grey = np.array(Image.open(io.BytesIO(slider.screenshot_as_png)).convert("L"), int)
    stands_out = np.abs(grey - grey[0, -1]) > 100
    assert stands_out.sum(axis=0).max() >= 12  # pixels, which is taller than the track

    first = picture.get_attribute("src")
    ActionChains(driver).click_and_hold(slider).move_by_offset(slider.size["width"] // 3, 0).release().perform()
    wait(driver, lambda: picture.get_attribute("src") != first and picture.get_property("naturalWidth") > 500)
    wait(driver, picture.is_displayed)


def test_a_talk_is_paged_through_and_each_slide_fits(driver, home):
    visit(driver, f"{home}decks/talk_fdrop.html")
    slides = driver.find_elements(By.CSS_SELECTOR, ".slide")
    assert len(slides) > 10
    for slide in slides:
        assert slide == driver.find_element(By.CSS_SELECTOR, ".slide.current")
        assert slide.get_property("scrollHeight") <= slide.get_property("clientHeight") + 1
        ActionChains(driver).send_keys(Keys.ARROW_RIGHT).perform()

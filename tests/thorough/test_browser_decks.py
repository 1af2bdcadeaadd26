"""The decks in Chromium: for a lecturer, for a student with a phone, and on paper."""

import io

import pypdf
import pytest
from chapter_files import solutions
from homework import markdown, save
from playwright.sync_api import expect
from talk_files import talks
from visitor import SCREENS, drag, drag_to_the_end, raw_latex, scrolls_sideways, try_every_control, visiting

from fairdrop import Note
from fairdrop_course.decks.pages import write_decks

SPILLS = """(selector) => {
    const holder = document.querySelector(selector), frame = holder.getBoundingClientRect();
    return [holder, ...holder.querySelectorAll('*')].filter(part => {
        const box = part.getBoundingClientRect();
        const across = box.left >= Math.max(0, frame.left) - 1 && box.right <= Math.min(screen.width, frame.right) + 1;
        const down = box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
        return box.width && !(across && (down || holder.matches('.notes')));
    }).map(part => part.textContent);
}"""
SLIDE = ".slide.current"
NOTES = ".current + .notes"


def short_name(path):
    return path.stem if path.stem.startswith("talk") else path.stem.partition("_")[0]


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    return {short_name(path): path.as_uri() for path in write_decks(tmp_path_factory.mktemp("decks"))}


def go_to_the_widget(page):
    number = page.locator(".slide:has(.player)").first.get_attribute("data-number")
    page.evaluate(f"location.hash = '{number.split()[0]}'")
    expect(page.locator("#count")).to_have_text(number)
    return number


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", [short_name(path) for path in solutions() + talks()])
def test_every_slide_and_its_notes_fit_and_every_slider_works_offline(browser, decks, name, screen):
    with visiting(browser, screen, offline=True) as page:
        page.goto(decks[name])
        page.click("#notes")
        numbers = page.locator(".slide").evaluate_all("slides => slides.map(slide => slide.dataset.number)")
        for number in numbers:
            assert page.inner_text("#count") == number
            assert page.evaluate(SPILLS, SLIDE) == page.evaluate(SPILLS, NOTES) == [], number
            assert not page.get_attribute(SLIDE, "style") and not scrolls_sideways(page), number  # nor shrunk
            for player in page.locator(f"{SLIDE} .player").all():
                try_every_control(player)
            page.keyboard.press("ArrowRight")
        assert raw_latex(" ".join(page.locator(".slide, .notes").all_text_contents())) == []


def test_a_crowded_slide_of_a_lecturers_shrinks_to_fit(browser, tmp_path):
    notebook = save(tmp_path / "mine.ipynb", [markdown("\n\n".join(["A paragraph."] * 25))])
    with visiting(browser) as page:
        page.goto(write_decks(tmp_path, [notebook])[0].as_uri())
        assert page.evaluate(SPILLS, SLIDE) == []


def test_a_swipe_turns_the_slide_unless_it_is_on_a_slider(browser, decks):
    with visiting(browser, "phone") as page:
        page.goto(decks["07"])
        for start, end, slide in [((300, 300), (100, 310), "2 /"), ((100, 300), (300, 310), "1 /")]:
            drag(page, start, end)
            expect(page.locator("#count")).to_contain_text(slide)
        number = go_to_the_widget(page)
        drag_to_the_end(page, page.locator(f"{SLIDE} input").first)
        assert "With 40 of" in page.get_attribute(f"{SLIDE} img", "alt") and page.inner_text("#count") == number

        page.set_viewport_size({"width": 740, "height": 360})  # on its side, it shows the lecture's layout
        expect(page.locator("body")).not_to_have_class("upright")
        assert page.evaluate(SPILLS, SLIDE) == []


def test_after_using_a_slider_a_clicker_still_moves_on(browser, decks):
    with visiting(browser) as page:
        page.goto(decks["07"])
        number = go_to_the_widget(page)
        page.locator(f"{SLIDE} input").first.click()
        value = page.input_value(".player input >> nth=0")
        assert value != "5" and page.inner_text("#count") == number
        page.keyboard.press("PageDown")
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#count").startswith(f"{int(number.split()[0]) + 2} /")
        assert page.input_value(".player input >> nth=0") == value


def test_the_key_for_the_notes_leaves_a_menu_alone(browser, decks):
    with visiting(browser) as page:
        page.goto(decks["03"])
        go_to_the_widget(page)
        menu = page.locator(f"{SLIDE} select")
        assert any(choice.startswith("n") for choice in menu.locator("option").all_inner_texts())
        menu.press("n")
        expect(page.locator(NOTES)).to_be_visible()
        assert menu.input_value() == "0"


def test_a_lecturers_text_runs_nothing_and_stays_on_its_slide(browser, tmp_path):
    texts = ["<img src=x.png onerror='window.ran = 1'>", "a <textarea> b", "<s> c </section></div>", "<script> d", "e"]
    with pytest.warns(Note, match="x.png"):
        (path,) = write_decks(tmp_path, [save(tmp_path / "mine.ipynb", list(map(markdown, texts)))])
    with visiting(browser) as page:
        page.goto(path.as_uri())
        page.keyboard.press("End")
        assert page.inner_text("#count") == "5 / 5" and page.inner_text(SLIDE) == "e"
        assert page.evaluate("window.ran") is None and page.locator("s, textarea").count() == 0


def test_the_notes_window_shows_this_slide_and_the_next_and_follows_through_reloads(browser, decks):
    with visiting(browser) as page:
        page.goto(decks["07"])
        expect(page.locator(".notes:visible")).to_have_count(0)
        with page.expect_popup() as opened:
            page.keyboard.press("s")
        second = opened.value
        expect(second.locator(".slide:visible")).to_contain_text(["The deletion game", "You will"])
        expect(second.locator(".notes:visible")).to_contain_text("Nightmare at Test Time")

        for slide, (reloaded, leader, follower) in enumerate([(page, page, second), (second, second, page)], 2):
            reloaded.reload()
            page.wait_for_function("partner !== null")
            second.wait_for_timeout(200)
            leader.keyboard.press("ArrowRight")
            expect(follower.locator("#count")).to_contain_text(f"{slide} /")

        number = go_to_the_widget(page)
        expect(second.locator("#count")).to_have_text(number)
        second.locator(f"{SLIDE} input").first.press("End")
        expect(page.locator(f"{SLIDE} .player b").first).to_have_text("40")
        second.keyboard.press("Escape")

        second.set_viewport_size({"width": 400, "height": 300})
        second.keyboard.press("ArrowDown")
        assert second.locator(NOTES).evaluate("notes => notes.scrollTop") > 0
        notes = second.locator(NOTES).bounding_box()
        assert notes["y"] + notes["height"] <= second.locator("#count").bounding_box()["y"]


@pytest.mark.parametrize("with_notes", [False, True])
def test_printing_numbers_the_slides_and_can_add_the_notes(browser, decks, with_notes):
    with visiting(browser) as page:
        page.goto(decks["00"])
        count = page.locator(".slide").count()
        if with_notes:
            page.keyboard.press("n")
        pages = [one.extract_text() for one in pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages]
    assert [sum(f"{n} / {count}" in text.splitlines() for text in pages) for n in range(1, count + 1)] == [1] * count
    assert ("opposite sides" in pages[0]) == with_notes and (with_notes or len(pages) == count)

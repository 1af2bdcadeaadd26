"""The website, built once and served from this machine under a sub-path."""

import os
import re
import shlex
import shutil
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import browser as tools
import build_site
import pytest
import requests
import site_pages
import wheels
from bs4 import BeautifulSoup
from chapter_files import ROOT, SOLUTION, read, solutions
from playwright.sync_api import expect
from surface import public_objects
from visitor import (
    SCREENS,
    TABLET,
    drag_to_the_end,
    open_page,
    raw_latex,
    scrolls_sideways,
    try_every_control,
    visiting,
)

from fairdrop_course.manifest import TALKS, chapters


def pages_of(site):
    return [path for path in sorted(site.rglob("*.html")) if path.parent.name != "decks"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids = set()
        self.links = []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]


def test_no_link_is_dead_and_the_site_is_small(site):
    pages = {path: Page(path) for path in pages_of(site)}
    dead = []
    for path, page in pages.items():
        for link in (link for link in map(urlsplit, page.links) if not link.scheme):
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            if not (target.is_relative_to(site) and target.is_file()):
                dead.append((path.name, link.path))
            elif link.fragment and unquote(link.fragment) not in pages[target].ids:
                dead.append((path.name, link.fragment))
    assert dead == [] and len(pages) > 50
    assert max(path.stat().st_size for path in site.glob("decks/*")) < 4e6
    assert sum(path.stat().st_size for path in site.rglob("*")) < 120e6
    assert set(public_objects()) <= {name for page in pages.values() for name in page.ids}


def test_each_chapter_links_to_its_notebook_deck_guide_and_colab_edition(site):
    for path in solutions():
        links = Page(site / "chapters" / f"{path.stem}.html").links
        colab = f"https://colab.research.google.com/github/OWNER/NAME/blob/colab/{path.name}"
        assert {f"../notebooks/{path.name}", f"../decks/{path.stem}.html", colab} <= set(links)
        assert (f"../lessons/{path.stem}.html" in links) == (ROOT / "lessons" / f"{path.stem}.md").exists()
        assert read(site / "colab" / path.name).cells[0].source.endswith("git+https://github.com/OWNER/NAME")


def test_the_install_page_says_where_to_clone_from_and_a_guide_links_to_its_deck(site):
    install = (site / "README.html").read_text("utf-8")
    assert 'href="https://github.com/OWNER/NAME"' in install and "With answers" not in install
    assert "../decks/07_deletion_game.html" in Page(site / "lessons" / "07_deletion_game.html").links


def test_without_a_repository_no_address_is_invented(tmp_path):
    text = site_pages.chapter_page(chapters()[0], tmp_path, None) + build_site.front_page(tmp_path, None, [])
    assert "Slides" in text and not re.search("colab|binder|codespaces|github", text, re.IGNORECASE)
    readme = (ROOT / "README.md").read_text("utf-8")
    install = site_pages.install_page(readme, None, "course.whl")
    assert "](course.whl)" in install and install.count("://") == readme.count("://")


def test_the_install_pages_command_starts_the_course_from_the_sites_wheel(browser, home, tmp_path, monkeypatch):
    with visiting(browser, home=home) as page:
        page.goto(f"{home}README.html")
        with page.expect_download() as wheel:
            page.locator("article a[href$='.whl']").click()
        wheel.value.save_as(tmp_path / wheel.value.suggested_filename)
        assert not re.search("uv run|environment.yml|clone", page.inner_text(".if-the-wheel-fails"))
        uv, *arguments, lab = shlex.split(page.inner_text(".from-wheel").strip().splitlines()[-1])
    assert (uv, lab) == ("uv", "lab")
    for name in ("VIRTUAL_ENV", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    command = [os.environ.get("UV") or shutil.which(uv), "--directory", str(tmp_path), *arguments]
    with tools.lab(tmp_path / "mine", wheels.paper_subset(), command) as address:
        listed = requests.get(address.format("api/contents"), timeout=60).json()["content"]
    assert {path.name for path in solutions()} <= {entry["name"] for entry in listed}


def test_without_npm_the_build_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"Node\.js"):
        build_site.main([str(tmp_path / "site")])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"), [([], "something other than"), (["--repo", "https://github.com/a/b"], "OWNER/NAME")]
)
def test_a_mistaken_command_changes_nothing(tmp_path, capsys, arguments, message):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit):
        build_site.main([str(tmp_path), *arguments])
    assert message in capsys.readouterr().err and [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


PROSE = """() => {
    const copy = document.querySelector('article').cloneNode(true);
    copy.querySelectorAll('pre, code, script, mjx-container').forEach(part => part.remove());
    return copy.textContent;
}"""
CUT_OFF_WITH_NO_SIGN = """() => [...document.querySelectorAll('article :is(pre, div, span.math)')].filter(part => {
    const isCutOff = getComputedStyle(part).overflowX !== 'visible' && part.scrollWidth > part.clientWidth + 2;
    const next = (part.closest('.highlight')?.parentElement ?? part).nextElementSibling;
    return isCutOff && !(next?.matches('.sideways') && next.offsetHeight);
})"""
SHRUNK_FORMULAS = """[...document.querySelectorAll('mjx-container > svg')]
    .filter(svg => svg.getBoundingClientRect().width < 0.9 * svg.width.baseVal.value - 1).length"""
SLIDERS = ["02 δ", "03 start", "05 λ", "06 method", "07 K", "08 z", "08 K", "09 training K", "13 layer", "14 K"]
BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"


def test_every_page_is_light_fits_and_has_its_maths_and_its_sliders(browser, site, home):
    labels = []
    with visiting(browser, "phone", home) as page:
        for path in pages_of(site):
            page.set_viewport_size(SCREENS["phone"]["viewport"])
            open_page(page, home + path.relative_to(site).as_posix())
            assert page.evaluate(BYTES) < 4e6, path.name
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            assert raw_latex(page.evaluate(PROSE)) == [], path.name
            assert page.locator("[data-mjx-error], mjx-container [fill=red], img:not([alt])").count() == 0, path.name
            for screen in ("phone", "desk"):
                page.set_viewport_size(SCREENS[screen]["viewport"])
                assert not scrolls_sideways(page), (path.name, screen)
                page.wait_for_function(f"({CUT_OFF_WITH_NO_SIGN})().length === 0")
                assert page.evaluate(SHRUNK_FORMULAS) == 0, (path.name, screen)
            for player in page.locator(".player").all():
                labels += [f"{path.stem[:2]} {label}" for label in try_every_control(player)]
    for wanted in SLIDERS:
        assert any(label.startswith(wanted) for label in labels), wanted


def test_hints_answers_and_solutions_are_folded(browser, home):
    with visiting(browser, home=home, maths=False) as page:
        for path in solutions():
            page.goto(f"{home}chapters/{path.stem}.html")
            cells = [cell for cell in read(path).cells if "notebook-only" not in cell.metadata.get("tags", [])]
            bodies = [found[2] for cell in cells for found in SOLUTION.finditer(cell.source)]
            shown = page.inner_text("article")
            everything = page.text_content("article")
            assert all(body.strip() in everything and body.strip() not in shown for body in bodies)
            folds = len(bodies) + sum(cell.source.count("<details>") for cell in cells)
            assert page.locator("details:not([open]):not(details details)").count() == folds
            assert not re.search(r"SOLUTION|^Note: |: correct\.", shown, re.MULTILINE) and "SOLUTION" not in everything


def test_frames_are_fetched_when_their_widget_comes_into_view_and_a_drag_then_needs_none(browser, home):
    frames = "performance.getEntriesByType('resource').filter(entry => entry.name.endsWith('.webp')).length"
    with visiting(browser, "phone", home) as page:
        page.goto(f"{home}chapters/07_deletion_game.html")
        assert page.evaluate(frames) == 0
        page.locator(".player").scroll_into_view_if_needed()
        page.wait_for_function(f"{frames} >= 41")
        waits = """player => [...Array(41).keys()].filter(K => {
            player.querySelector('input').value = K;
            player.dispatchEvent(new Event('input'));
            return !player.querySelector('img').complete;
        })"""
        assert page.locator(".player").evaluate(waits) == []

        page.goto(home)
        drag_to_the_end(page, page.locator(".player input").first)
        expect(page.locator(".player img")).to_have_attribute("alt", re.compile("With 40 of"))


def test_a_widget_says_where_to_type_and_why_a_setting_has_no_picture(browser, home):
    with visiting(browser, home=home, maths=False) as page:
        page.goto(f"{home}chapters/03_measuring_bias.html")
        expect(page.locator(".player figcaption")).to_contain_text(re.compile("“woman, man.*boxes below"))
        page.select_option(".player select", label="wealth")
        expect(page.locator(".player figcaption")).to_contain_text("rich, poor")
        page.locator(".player input").first.press("End")
        expect(page.locator(".player figcaption")).to_contain_text("largest k")
        expect(page.locator(".player img")).to_be_visible()

        page.goto(f"{home}chapters/02_analogies.html")
        generator = page.locator(".player", has_text="δ")
        for slider, end in zip(generator.locator("input").all(), ["Home", "End"], strict=True):
            slider.press(end)  # the last rank, of the fewest analogies
        expect(generator.locator("img")).to_be_hidden()
        expect(generator.locator("figcaption")).not_to_be_empty()
        gap, message = generator.locator("> :is(img, figcaption)").evaluate_all("all => all.map(e => e.offsetTop)")
        assert message < gap  # right under the controls


def test_the_front_page_fits_a_screen_and_search_the_menu_and_dark_mode_work(browser, home):
    with visiting(browser, home=home) as page:
        page.goto(home)
        expect(page.locator(".player")).to_be_in_viewport(ratio=1)
        tools.type_over(page.locator(".sidebar-search"), "water line")
        page.press(".sidebar-search", "Enter")
        expect(page.locator("#search-results")).to_contain_text("8. Deriving FDROP")
    with visiting(browser, "phone", home, color_scheme="dark") as page:
        page.goto(home)
        red = re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
        assert int(red) < 50
        page.tap(".mobile-header .nav-overlay-icon")
        page.locator(".sidebar-tree").get_by_text("4. Hard debiasing").first.tap()
        expect(page.locator("h1")).to_contain_text("4. Hard debiasing")


def test_the_menu_and_the_front_page_list_the_chapters_by_group(browser, home):
    with visiting(browser, home=home) as page:
        page.goto(home)
        for place, group in enumerate(["The two papers", "Further"]):
            wanted = [f"chapters/{chapter.name}.html" for chapter in chapters() if chapter.group == group]
            for headings in (".sidebar-tree .caption", "article h2"):
                heading = page.locator(headings).nth(place)
                expect(heading).to_contain_text(group)
                assert [link.get_attribute("href") for link in heading.locator("+ ul a").all()] == wanted


def test_the_front_page_links_to_each_talk_the_route_and_the_japanese_page(site):
    links = Page(site / "index.html").links
    assert {f"decks/{name.removesuffix('.ipynb')}.html" for name in TALKS} | {"ja.html"} <= set(links)
    assert any(link.endswith("-route") for link in links)
    assert 'lang="ja"' in (site / "ja.html").read_text("utf-8")


def test_search_finds_japanese_and_chapters_and_shows_prose_even_from_a_folder(browser, site):
    best_pages = {
        **dict.fromkeys(["頑健", "双対", "凸"], "chapters/notation-and-glossary.html"),
        **dict.fromkeys(["08", "chapter 8", "Chapter 08"], "chapters/08_fdrop_derivation.html"),
        "worst_deletion": "chapters/07_deletion_game.html#exercise-worst_deletion",
        "nuetralize": "chapters/04_hard_debiasing.html",
    }
    with visiting(browser) as page:
        page.goto((site / "search.html").as_uri())
        for query, address in best_pages.items():
            tools.type_over(page.locator(".search input"), query)
            best = page.locator("#search-results a").first.get_attribute("href")
            assert re.sub(r"\?[^#]*", "", best).startswith(address), query
        tools.type_over(page.locator(".search input"), "双対")
        expect(page.locator("#search-results mark").first).to_have_text("双対")
        tools.type_over(page.locator(".search input"), "<img src=x> (")
        expect(page.locator("article img")).to_have_count(0)
        passages = page.evaluate("fairdropPassages")
    prose = [text for one in passages if one["address"].startswith("chapters/") for text in one["paragraphs"]]
    assert len(prose) > 1000 and raw_latex("\n".join(prose)) == []
    assert not any(re.search("Hint 1|Teaching guide", text) for text in prose)


@pytest.mark.parametrize("picture", ["#one-scorecard .chart img", ".player img"])
def test_a_tap_enlarges_a_picture(browser, home, picture):
    with visiting(browser, "phone", home) as page:
        open_page(page, f"{home}chapters/06_is_the_bias_gone.html")
        small = page.locator(picture).first
        small.tap()
        large = page.locator("dialog img")
        assert large.evaluate("img => img.src") == small.evaluate("img => img.src")
        assert large.bounding_box()["width"] > 2.4 * page.viewport_size["width"]
        expect(page.locator("dialog .pans")).to_be_in_viewport(ratio=1)
        address = page.url
        for close in (
            page.get_by_role("button", name="Close").tap,
            page.go_back,
            lambda: page.keyboard.press("Escape"),
        ):
            close()
            expect(large).to_have_count(0)
            expect(small).to_be_in_viewport()
            page.wait_for_function("history.state === null")  # so Back now leaves the page
            assert page.url == address
            small.tap()


@pytest.mark.parametrize("query", ["Clarabel", "双対", "water line", "nuetralize"])
def test_a_search_result_opens_at_the_word(browser, home, query):
    with visiting(browser, "phone", home) as page:
        open_page(page, f"{home}search.html?q={query}")
        results = page.locator("#search-results li", has=page.locator("mark")).all()[:2]
        assert results
        for address, words in [(one.locator("a").get_attribute("href"), one.inner_text()) for one in results]:
            page.goto("about:blank")  # or a second result on the same page would only be a jump within it
            open_page(page, home + address)
            expect(page.locator("article mark").first).to_be_in_viewport()
            assert page.locator("article mark").first.inner_text().lower() in words.lower()


def test_no_page_tells_a_visitor_to_run_a_cell_and_no_hint_names_a_library_that_it_lacks(site):
    for chapter in chapters():
        page = BeautifulSoup((site / "chapters" / f"{chapter.name}.html").read_text("utf-8"), "html.parser")
        for part in page.select("script"):
            part.extract()
        order = r"\b[Rr]un (?:the|this|that|each|every|a|your)(?: next)? cell|Run All|run it again|in a new cell"
        assert re.findall(order, page.article.get_text()) == [], chapter.name
        for exercise in page.select(".exercise:has(.answer)"):
            assert not re.search(r"scipy|sklearn|scikit|cvxpy|pandas|\bcp\.", exercise.get_text()), exercise["id"]


def test_a_slider_shows_no_old_or_broken_picture_while_its_frame_is_late_or_missing(browser, home):
    with visiting(browser, home=home) as page:
        page.goto(home)
        picture = page.locator(".player img")
        expect(picture).to_be_visible()
        held = []
        page.route("**/*.webp", lambda route: held.append(route))
        for slider in page.locator(".player input").all():  # two moves go beyond what was fetched ahead
            slider.evaluate("slider => slider.value = slider.max")
        page.locator(".player").dispatch_event("input")
        expect(picture).to_be_hidden()
        expect(page.locator(".player")).to_have_attribute("data-picture", "coming")
        while not held:
            page.wait_for_timeout(20)
        for route in held:
            route.abort()
        expect(page.locator(".player")).to_have_attribute("data-picture", "missing")
        expect(picture).to_be_hidden()
        page.unroute("**/*.webp")
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(picture).to_be_visible()
        assert picture.evaluate("img => img.naturalWidth") > 500


def test_the_keyboard_passes_a_closed_menu_and_can_open_it(browser, home):
    with visiting(browser, home=home, **TABLET) as page:
        open_page(page, f"{home}chapters/04_hard_debiasing.html")
        menu = page.get_by_role("button", name="Menu")
        for _ in range(2):
            page.keyboard.press("Tab")
        expect(menu).to_be_focused()
        for _ in range(6):
            page.keyboard.press("Tab")
        expect(page.locator("article :focus")).to_have_count(1)
        menu.press("Enter")
        expect(page.locator(".sidebar-drawer :focus")).to_be_in_viewport()
        page.keyboard.press("Escape")
        expect(menu).to_be_focused()
        expect(page.locator(".sidebar-search")).to_be_hidden()

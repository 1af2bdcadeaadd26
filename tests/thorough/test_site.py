"""The website, built once and served from this machine under a sub-path."""

import functools
import re
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler
from urllib.parse import unquote, urlsplit

import build_site
import loopback
import pytest
import site_pages
from chapter_files import ROOT, SOLUTION, read, solutions
from playwright.sync_api import expect
from surface import public_objects
from visitor import SCREENS, drag_to_the_end, raw_latex, scrolls_sideways, try_every_control, visiting


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "course"
    build_site.main([str(folder), "--repo", "OWNER/NAME"])
    return folder


@pytest.fixture(scope="module")
def home(site):
    with loopback.running(functools.partial(Quiet, directory=site.parent)) as server:
        yield f"http://127.0.0.1:{server.server_port}/course/"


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
    assert sum(path.stat().st_size for path in site.rglob("*")) < 100e6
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
    assert 'href="https://github.com/OWNER/NAME"' in install and "show every answer" not in install
    assert "../decks/07_deletion_game.html" in Page(site / "lessons" / "07_deletion_game.html").links


def test_without_a_repository_no_address_is_invented(tmp_path):
    text = site_pages.chapter_page(solutions()[0], tmp_path, None) + build_site.front_page(tmp_path, None)
    assert "Slides" in text and not re.search("colab|binder|codespaces|github", text, re.IGNORECASE)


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
SLIDERS = ["02 δ", "03 start", "05 λ", "06 method", "07 K", "08 z", "08 K", "09 training K", "13 layer", "14 K"]
BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"


@pytest.mark.parametrize("screen", SCREENS)
def test_every_page_is_light_fits_and_has_its_maths_and_its_sliders(browser, site, home, screen):
    labels = []
    with visiting(browser, screen, home) as page:
        for path in pages_of(site):
            page.goto(home + path.relative_to(site).as_posix())
            page.evaluate("window.MathJax?.startup.promise")
            assert page.evaluate(BYTES) < 4e6, path.name
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            assert raw_latex(page.evaluate(PROSE)) == [], path.name
            assert page.locator("[data-mjx-error], mjx-container [fill=red], img:not([alt])").count() == 0, path.name
            assert not scrolls_sideways(page), path.name
            for player in page.locator(".player").all():
                labels += [f"{path.stem[:2]} {label}" for label in try_every_control(player)]
    for wanted in SLIDERS:
        assert any(label.startswith(wanted) for label in labels), wanted


def test_hints_answers_and_solutions_are_folded(browser, home):
    with visiting(browser, home=home) as page:
        for path in solutions():
            page.goto(f"{home}chapters/{path.stem}.html")
            cells = read(path).cells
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


def test_a_widget_says_what_needs_the_notebook_and_why_a_setting_has_no_picture(browser, home):
    with visiting(browser, home=home) as page:
        page.goto(f"{home}chapters/03_measuring_bias.html")
        expect(page.locator(".player figcaption")).to_contain_text(re.compile("“woman, man.*run the notebook"))
        page.select_option(".player select", label="wealth")
        expect(page.locator(".player figcaption")).to_contain_text("rich, poor")
        page.locator(".player input").first.press("End")
        expect(page.locator(".player figcaption")).to_contain_text("the largest k")
        expect(page.locator(".player img")).to_be_hidden()
        gap, message = page.locator(".player > :is(img, figcaption)").evaluate_all("all => all.map(e => e.offsetTop)")
        assert message < gap  # right under the controls


def test_the_front_page_fits_a_screen_and_search_the_menu_and_dark_mode_work(browser, home):
    with visiting(browser, home=home) as page:
        page.goto(home)
        expect(page.locator(".player")).to_be_in_viewport(ratio=1)
        page.fill(".sidebar-search", "water line")
        page.press(".sidebar-search", "Enter")
        expect(page.locator("#search-results")).to_contain_text("8. Deriving FDROP")
    with visiting(browser, "phone", home, color_scheme="dark") as page:
        page.goto(home)
        red = re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
        assert int(red) < 50
        page.tap(".mobile-header .nav-overlay-icon")
        page.locator(".sidebar-tree").get_by_text("4. Hard debiasing").first.tap()
        expect(page.locator("h1")).to_contain_text("4. Hard debiasing")

"""Exercises and word lists on the website. Everything is typed key by key, since pasting sends no keys."""

import csv
import json
import random
import re
import string
import subprocess
import sys

import nbformat
import pytest
from browser import check_answer, type_answer, type_over
from chapter_files import ROOT
from homework import AS_THE_SYSTEM_ALLOWS
from mistakes import MISTAKES
from playwright.sync_api import expect
from site_exercises import lacking, steps
from visitor import TABLET, open_page, visiting
from worked import in_notebook

from fairdrop import widgets, words
from fairdrop.exercises import check
from fairdrop_course.manifest import chapters

DELETION = "chapters/07_deletion_game.html"
LISTS = "chapters/03_measuring_bias.html"
# With the prose hidden, a keystroke takes half the time.
ONLY_THE_EXERCISES = "aside, section > :not(section, .exercise, .progress) { display: none !important }"
SOLUTIONS = {name: text for chapter in chapters() for name, text in chapter.solutions.items()}
STARTS = {step["exercise"]: step["start"] for chapter in chapters() for step in steps(chapter) if "exercise" in step}
IN_THE_PAGE = [name for chapter in chapters() for name, libraries in lacking(chapter).items() if not libraries]


def cell(name, body=None):
    """What an editor holds once the exercise is solved, or has this body."""
    if body:
        return re.sub("raise NotImplementedError.*", lambda _: body, STARTS[name])
    return f"{STARTS[name].partition('@exercise')[0]}@exercise\n{SOLUTIONS[name]}"


def wrong_cell(name):
    """With the first of the exercise's known mistakes that is one edit, if it has any."""
    head, end_of_docstring, body = cell(name).rpartition('"""')
    edits = [mistake[:2] for mistake in MISTAKES.get(name, []) if len(mistake) == 3 and mistake[0] in body]
    return head + end_of_docstring + body.replace(*edits[0]) if edits else cell(name, "return 0.5")


def editor(page, name):
    return page.get_by_role("textbox", name=name)


def text_in(page, name):
    return "\n".join(editor(page, f"Your answer to {name}").first.locator(".cm-line").all_text_contents())


def progress(page):
    return {
        item.locator("a").inner_text(): item.get_attribute("data-state") for item in page.locator(".progress li").all()
    }


def downloaded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def marks_of(folder):
    grade = [sys.executable, "-m", "fairdrop", "grade", folder, "--csv", folder.with_suffix(".csv")]
    subprocess.run([*grade, *AS_THE_SYSTEM_ALLOWS], check=True)
    rows = csv.DictReader(folder.with_suffix(".csv").read_text("utf-8-sig").splitlines())
    return {row["file"]: int(row["correct"]) for row in rows}


@pytest.mark.parametrize("group", ["The two papers", pytest.param("Further", marks=pytest.mark.weekly)])
def test_every_exercise_gets_the_notebooks_verdicts_and_its_download_is_graded(
    browser, home, group, tmp_path, capsys, monkeypatch
):
    monkeypatch.delenv("FAIRDROP_STRICT")
    assert len(IN_THE_PAGE) >= 54
    expected_marks = {}
    with visiting(browser, home=home, maths=False) as page:
        for chapter in (chapter for chapter in chapters() if chapter.exercises and chapter.group == group):
            page.goto(f"{home}chapters/{chapter.name}.html")
            page.add_style_tag(content=ONLY_THE_EXERCISES)
            here = [name for name in chapter.exercises if name in IN_THE_PAGE]
            for name in here:
                for text, mark in [(wrong_cell(name), "✗"), (cell(name), "✓")]:
                    type_answer(page, name, text)
                    assert text_in(page, name) == text
                    verdict = check_answer(page, name)
                    check(in_notebook(name, text))
                    in_the_notebook = capsys.readouterr().out.strip()
                    lines = 1 if "It crashed" in verdict else None  # each Python words its errors in its own way
                    assert verdict[0] == mark and verdict.split("\n")[:lines] == in_the_notebook.split("\n")[:lines]
            for name in set(chapter.exercises).difference(here):
                expect(page.locator(f"#exercise-{name} a[href='../notebooks/{chapter.path.name}']")).to_be_visible()
                expect(editor(page, name)).to_have_count(0)
            assert [name for name, state in progress(page).items() if state == "done"] == here
            path = downloaded(page, tmp_path / "hand-ins")
            nbformat.validate(nbformat.read(path, as_version=4))
            expected_marks[path.name] = len(here)

    assert marks_of(tmp_path / "hand-ins") == expected_marks


def test_an_answer_uses_earlier_answers_and_its_faults_are_explained(browser, home):
    def verdict(name, text):
        type_answer(page, name, text)
        return check_answer(page, name)

    with visiting(browser, home=home, maths=False) as page:
        open_page(page, home + DELETION)
        later = "worst_case_hinge"
        assert verdict(later, cell(later)).startswith("✓")  # with the course's stand-in
        type_answer(page, "worst_deletion", cell("worst_deletion", "return np.zeros(len(t))"))
        assert progress(page)[later] == "not checked"
        assert check_answer(page, "worst_deletion").startswith("✗")
        expect(page.locator(".progress li", has_text=later)).to_have_attribute("data-state", "done")  # checked again

        assert re.search("SyntaxError on line 3", verdict("worst_deletion", "def worst_deletion(t, K):\n\n    t +"))
        assert check_answer(page, later).startswith("✓")  # an attempt never costs a mark
        for character, name in {"“": "quotation", "（": "fullwidth", "\u00a0": "no-break"}.items():
            said = verdict("hinge_loss", f"x = 1\ny = {character}x").lower()
            assert name in said and "line 2" in said and "column 5" in said

        helper = "def twice(x):\n    return 2 * x\n"
        type_answer(page, "worst_deletion", f"{helper}{cell('worst_deletion')}\ncheck(worst_deletion)")
        assert verdict(later, f"print('<b>', twice(21))\n{cell(later)}").startswith("<b> 42\n✓")
        assert "def worst_case_hinge" in verdict(later, "def another_name(): pass")
        for body in ("import scipy", "return cp.Variable()"):
            assert "notebook" in verdict(later, cell(later, body))

        page.context.set_offline(True)  # a new Python needs no second download
        assert "stopped" in verdict(later, cell(later, "while True: pass"))
        assert verdict(later, cell(later)).startswith("✓")


def test_python_is_fetched_on_entering_an_editor_with_progress_and_again_after_a_failure(browser, home):
    with visiting(browser, home=home, maths=False) as page:
        asked = []
        page.on("request", lambda request: "/python/" in request.url and asked.append(request.url))
        open_page(page, home + LISTS)
        editor(page, "to direct_bias").hover()
        page.wait_for_timeout(500)
        assert asked == []

        held = []
        page.route("**/numpy.whl*", lambda route: held.append(route))
        type_answer(page, "direct_bias", cell("direct_bias"))
        assert len(held) == 1
        editor(page, "Your answer to direct_bias").press("Shift+Enter")
        page.wait_for_function("document.querySelector('#exercise-direct_bias progress').value > 0.5")
        expect(page.locator("#exercise-direct_bias progress")).to_be_visible()
        page.route("**/numpy.whl*", lambda route: route.abort())
        held[0].abort()
        expect(page.locator("#exercise-direct_bias .verdict")).to_contain_text("try again")
        page.unroute("**/numpy.whl*")
        asked.clear()
        assert check_answer(page, "direct_bias").startswith("✓")
        assert len(asked) == 1 and "numpy" in asked[0]

        page.reload()
        assert progress(page)["direct_bias"] == "done"
        type_answer(page, "direct_bias", cell("direct_bias", "return 0"))
        assert progress(page)["direct_bias"] == "not checked"


def test_every_printable_key_reaches_every_box(browser, home):
    keys = string.printable[:95]
    with visiting(browser, home=home) as page:
        page.goto(home + LISTS)
        type_answer(page, "direct_bias", keys)
        assert text_in(page, "direct_bias") == keys
        for chord, key in [("Control+Alt", "\\"), ("Alt", "l"), ("Alt+Shift", "A")]:  # \, @ and Å on some keyboards
            page.evaluate("addEventListener('keydown', (event) => window.isTaken = event.defaultPrevented)")
            page.keyboard.press(f"{chord}+{key}")
            assert not page.evaluate("isTaken"), key
        for address, boxes in [(LISTS, "textarea, .sidebar-search"), ("search.html", ".search input")]:
            page.goto(home + address)
            for box in page.locator(boxes).all():
                type_over(box, keys)
                assert box.input_value() == keys


def test_the_count_is_the_downloads_mark_with_an_unchecked_answer_and_a_changed_helper(browser, home, tmp_path):
    first, second = "worst_deletion", "worst_case_hinge"
    counts = {}
    with visiting(browser, home=home, maths=False) as page:
        open_page(page, home + DELETION)
        type_answer(page, first, f"{cell(first)}\nONE = 1")
        type_answer(page, second, cell(second).replace("    return ", "    return ONE * "))
        assert check_answer(page, second).startswith("✓")
        for one in (1, 2):
            type_answer(page, first, f"{cell(first)}\nONE = {one}")  # and never checked
            path = downloaded(page, tmp_path / "hand-ins")
            expect(page.locator(".progress [data-state='not checked']")).to_have_count(0)
            counts[path.rename(path.with_stem(f"with_{one}")).name] = list(progress(page).values()).count("done")
    assert counts == marks_of(tmp_path / "hand-ins") == {"with_1.ipynb": 2, "with_2.ipynb": 1}


each_kind_of_box = pytest.mark.parametrize("place", ["#exercise-direct_bias", ".box:has(#list-neutral)"])


@each_kind_of_box
def test_the_cursor_stays_where_a_word_was_deleted(browser, home, place):
    with visiting(browser, home=home, maths=False) as page:
        page.goto(home + LISTS)
        box = page.locator(place).get_by_role("textbox")
        type_over(box, "one mistake two")
        for key in ["ArrowLeft"] * len(" two") + ["Backspace"] * len("mistake"):
            page.keyboard.press(key)
        page.keyboard.type("and")
        assert box.evaluate("box => box.value ?? box.textContent") == "one and two"


@each_kind_of_box
def test_no_sequence_of_reset_typing_and_reloading_loses_a_text(browser, home, place):
    moves = ["type", "reset", "type", "reset", *random.Random(0).choices(["type", "type", "reset", "reload"], k=12)]
    texts = iter(f"# {letter * 6}" for letter in string.ascii_lowercase)
    typed = set()
    with visiting(browser, home=home, maths=False) as page:
        page.goto(home + LISTS)
        box = page.locator(place).get_by_role("textbox")
        for move in [*moves, "reset", "reload"]:
            if move == "type":
                typed.add(text := next(texts))
                type_over(box, text)
            elif move == "reset":
                page.locator(place).get_by_role("button", name=re.compile("[Rr]eset")).click()
            else:
                page.reload()
        menu = page.locator(place).get_by_role("combobox")
        found = set()
        for number in range(menu.locator("option:enabled").count()):
            menu.select_option(str(number))
            found.add(box.evaluate("box => box.value ?? box.textContent"))
    assert found == typed


@pytest.mark.parametrize(
    "record", sorted(ROOT.glob("tests/released/*/browser-storage.json")), ids=lambda p: p.parts[-2]
)
def test_what_a_release_kept_in_the_browser_is_there(browser, home, record):
    stored = json.loads(record.read_bytes())
    with visiting(browser, home=home, maths=False) as page:
        page.goto(home)
        page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
        page.goto(home + LISTS)
        assert text_in(page, "direct_bias") == stored["fairdrop answer direct_bias"]
        assert progress(page)["direct_bias"] == "done"
        expect(page.locator("#list-neutral")).to_have_value("nurse, 看護師")
        page.locator("#word-lists").get_by_role("button", name="Undo reset").click()
        expect(page.locator("#list-defining")).to_have_value("rich, poor")

        exercise = page.locator("#exercise-invisible_bias")
        type_answer(page, "invisible_bias", "# newer")
        exercise.get_by_role("button", name="Reset").click()
        exercise.get_by_role("combobox").select_option("0")
        assert text_in(page, "invisible_bias") == "# set aside"


def test_what_is_typed_survives_a_reload_a_second_tab_a_reset_and_a_new_build(browser, site, home):
    with visiting(browser, home=home, maths=False) as first:
        second = first.context.new_page()
        for page in (first, second):
            page.goto(home + LISTS)
        type_answer(first, "direct_bias", "# from the first </script>")
        type_answer(second, "invisible_bias", "# from the second")
        type_over(second.locator("#list-neutral"), "nurse, 看護師")
        expect(editor(first, "invisible_bias")).to_have_text("# from the second")
        expect(first.locator("#list-neutral")).to_have_value("nurse, 看護師")
        second.close()

        first.locator("#exercise-direct_bias").get_by_role("button", name="Reset").click()
        expect(editor(first, "to direct_bias")).to_contain_text("NotImplementedError")
        rebuilt = (site / LISTS).read_text("utf-8").replace("replace this line", "a new build")
        first.route(home + LISTS, lambda route: route.fulfill(body=rebuilt, content_type="text/html"))
        first.reload()
        expect(editor(first, "to direct_bias")).to_contain_text("a new build")
        first.get_by_role("button", name="Undo reset").click()
        expect(editor(first, "to direct_bias")).to_have_text("# from the first </script>")
        expect(editor(first, "invisible_bias")).to_have_text("# from the second")
        expect(first.locator("#list-neutral")).to_have_value("nurse, 看護師")
        expect(first.locator(".not-kept:not(:empty)")).to_have_count(0)


def test_a_browser_that_stores_nothing_is_named_and_the_download_still_has_the_answer(browser, home, tmp_path):
    with visiting(browser, home=home, maths=False) as page:
        page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
        page.goto(home + LISTS)
        type_answer(page, "direct_bias", "# mine")
        type_over(page.locator("#list-neutral"), "nurse")
        for place in ("#exercise-direct_bias", "#word-lists"):
            expect(page.locator(f"{place} .not-kept")).to_contain_text("lost")
        notebook = nbformat.read(downloaded(page, tmp_path), as_version=4)
    assert "# mine\n\n\ncheck(direct_bias)" in [one.source for one in notebook.cells]


def test_from_a_folder_the_page_says_how_to_serve_it_and_the_rest_works(browser, site, tmp_path):
    with visiting(browser) as page:
        page.goto((site / LISTS).as_uri())
        type_answer(page, "direct_bias", "# mine")
        assert "http.server" in check_answer(page, "direct_bias")
        page.get_by_role("button", name="Measure").click()
        expect(page.locator("#word-lists .messages")).to_contain_text("http.server")
        page.reload()
        assert "# mine" in downloaded(page, tmp_path).read_text("utf-8")


def test_a_link_leads_to_an_editor_that_indents_and_lets_tab_through(browser, home, tmp_path):
    with visiting(browser, home=home, color_scheme="dark", **TABLET) as page:
        open_page(page, f"{home}{DELETION}#exercise-worst_deletion")
        box = editor(page, "worst_deletion")
        expect(box).to_be_in_viewport(ratio=1)
        assert int(re.search(r"\d+", box.evaluate("box => getComputedStyle(box).caretColor"))[0]) > 150
        box.tap()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("def f(x):\nif x:\nx = 1\nelse:\nx = 2\nreturn x")
        page.keyboard.press("ControlOrMeta+[")
        page.keyboard.press("Tab")
        expect(page.locator("#exercise-worst_deletion").get_by_role("button", name="Check")).to_be_focused()
        notebook = nbformat.read(downloaded(page, tmp_path), as_version=4)
    typed = "def f(x):\n    if x:\n        x = 1\n    else:\n        x = 2\n    return x\n"
    assert any(one.source.startswith(typed) for one in notebook.cells)


TYPED_LISTS = [
    {},
    {"neutral": "Nurse, enginer, <img src=x>, police officer", "k": 2, "c": 0.5},
    {"defining": "she, he\nman, woman\ngirl, boy\nqueen, kingg", "neutral": "pilot\nnanny", "k": 1},
    {"defining": "church, mosque, synagogue\npriest, imam, rabbi", "k": 10},
    {"defining": "rich, poor", "neutral": "看護師", "k": 1},
    {"defining": ""},
]


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_word_lists_give_the_notebooks_numbers_and_messages(browser, home, minilm):
    explorer = widgets.bias_explorer(minilm)
    with visiting(browser, home=home, maths=False) as page:
        open_page(page, home + LISTS)
        lists = page.locator("#word-lists")
        expect(lists).to_contain_text(re.compile(f"MiniLM.*{len(minilm):,}", re.DOTALL))
        lists.get_by_role("button", name="Measure").click()
        expect(lists.locator(".leans table")).to_be_visible(timeout=120_000)
        for typed in TYPED_LISTS:
            explorer.set(**typed)
            for name, value in typed.items():
                control = lists.locator(f"[name={name}]")
                type_over(control, value) if isinstance(value, str) else control.fill(str(value))
            expect(lists.locator(".remark")).to_have_text(explorer.notes)
            expect(lists.locator("img")).to_have_count(0)
            if explorer.problem:
                expect(lists.locator(".problem")).to_have_text(explorer.problem)
                expect(lists.locator(".leans table")).to_have_count(0)
            else:
                defining, neutral, k, c = explorer.values.values()
                sub = words.bias_subspace(minilm, defining, min(k, sum(len(one) - 1 for one in defining)))
                expect(lists.locator(".messages")).to_contain_text(f"{words.direct_bias(minilm, neutral, sub, c):.3f}")
                rows = (row.replace("−", "-").split() for row in lists.locator("tbody tr").all_inner_texts())
                leans = dict(zip(neutral, minilm[neutral] @ sub.basis[0], strict=True))
                assert {word: float(lean) for word, lean in rows} == pytest.approx(leans, abs=5.1e-4)

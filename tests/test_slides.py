import html
import re

import nbformat
import pytest
from chapter_files import ROOT, SOLUTION, lessons, number, read, solutions
from homework import FIRST_RELEASE, code, markdown, save, solved
from talk_files import talks

from fairdrop import Note
from fairdrop_course import cli
from fairdrop_course.decks.markup import to_html
from fairdrop_course.decks.pages import deck
from fairdrop_course.decks.slides import slides_of


@pytest.mark.parametrize("path", lessons(), ids=number)
def test_a_deck_has_every_picture_and_notes_for_every_slide(path):
    notebook = read(path)
    slides = slides_of(notebook, path.parent)
    pictures = sum(
        "image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    )
    assert sum("<img" in slide.body for slide in slides) == pictures
    assert len(slides) >= 8 and all(slide.notes for slide in slides)
    listings = [
        found
        for slide in slides
        for found in re.findall(r'(?s)<pre style="font-size: (\d+)px;.*?">(.*?)</pre>', slide.body)
    ]
    assert listings and all(int(size) >= 20 and text and "Edit the cell" not in text for size, text in listings)


@pytest.mark.parametrize("path", solutions(), ids=number)
def test_the_notes_hold_the_prose_once_and_in_order_and_the_first_slide_names_a_paper(path):
    notebook = read(path)
    slides = slides_of(notebook, path.parent)
    cells = [cell for cell in notebook.cells if not cell.id.startswith("route-")]  # a deck has no signposts
    prose = "".join(to_html(cell.source) for cell in cells if cell.cell_type == "markdown")
    notes = "".join(slide.notes for slide in slides)
    assert re.sub(r"<.*?>|\s", "", notes) == re.sub(r"<.*?>|\s", "", prose)
    assert re.findall('href="(?!https://).*?"', notes) == []
    assert re.search(r"Bolukbasi et al\. \(2016\)|Globerson and Roweis \(2006\)", slides[0].body)
    assert not any("Skipped" in slide.body for slide in slides)


def test_notes_go_with_the_slide_that_they_are_about():
    slides = slides_of(read(ROOT / "solutions" / "12_search.ipynb"), ROOT)

    def notes(words):
        return next(slide.notes for slide in slides if words in slide.body)

    assert notes("Women among the top six").count("A gap of 0.001") == 1  # the remark that follows it
    assert notes("<h2>Who comes first?").startswith("<h2>Who comes first?")
    assert notes("In code: <code>woman_first").startswith("<p><strong>Exercise.")


@pytest.mark.parametrize("name", ["0123456789abcdef", "../../src/fairdrop_course/manifest", None])
def test_a_picture_whose_frames_are_not_in_the_store_stays_still(tmp_path, name):
    notebook = read(ROOT / "solutions" / "07_deletion_game.ipynb")
    assert deck(save(tmp_path / "same.ipynb", notebook.cells)).count('<figure class="player"') == 1
    (output,) = next(cell for cell in notebook.cells if cell.id == "07-21").outputs
    output.metadata.frames = name
    with pytest.warns(Note, match="--run"):
        other = deck(save(tmp_path / "other.ipynb", notebook.cells))
    assert '<figure class="player"' not in other and output.data["image/png"] in other


def test_dollars_in_code_are_not_maths():
    page = to_html("`$a$` and $a_1 * b_1 * c$")
    assert 'display="block"' in to_html(r"\begin{align} a &= b \\ c &= d \end{align}")
    assert to_html("$a +\nb$").count("<math") == 1
    assert "<code>$a$</code>" in page and page.count("<math") == 1 and "<em>" not in page


def test_decks_replace_decks_and_nothing_else(tmp_path, capsys):
    (tmp_path / "11_capstone.html").write_text("my export")
    assert cli.main(["slides", str(tmp_path)]) == 1 and "not a deck" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my export"]
    assert [cli.main(["slides", str(tmp_path / "new" / "decks")]) for _ in range(2)] == [0, 0]
    assert sorted(path.name for path in (tmp_path / "new" / "decks").iterdir()) == [
        f"{p.stem}.html" for p in solutions() + talks()
    ]


@pytest.mark.parametrize("path", lessons(), ids=number)
def test_each_chapter_has_a_guide(path):
    assert re.findall("^## (.*)", (ROOT / "lessons" / f"{path.stem}.md").read_text("utf-8"), re.MULTILINE) == [
        *("Goals", "In the paper", "Timed plan", "Live demonstration", "Common misconceptions"),
        "Questions for a reading group",
    ]


@pytest.mark.parametrize("path", lessons(), ids=number)
def test_no_answers_leaves_out_every_solution_and_fold_and_nothing_else(path):
    full, bare = (html.unescape(deck(path, answers)) for answers in (True, False))
    bodies = [found[2] for cell in read(path).cells for found in SOLUTION.finditer(cell.source)]
    lines = {line.strip() for body in bodies for line in body.splitlines() if len(line.strip()) > 24}
    assert any(line in full for line in lines) and [line for line in lines if line in bare] == []
    assert "<details" in full and "<details" not in bare
    assert [bare.count(mark) for mark in ("<section", "<img", "In code:")] == [
        full.count(mark) for mark in ("<section", "<img", "In code:")
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**「看護師」**は", "<strong>「看護師」</strong>は"),
        ("これは**（重要）**です", "これは<strong>（重要）</strong>です"),
        ("**注意：**次へ、**二つ目**も", "<strong>注意：</strong>次へ、<strong>二つ目</strong>も"),
        ("値は**50%**です", "値は<strong>50%</strong>です"),
        ("*「彼女」*と**「`she`」**は", "<em>「彼女」</em>と<strong>「<code>she</code>」</strong>は"),
        ("***彼女***と", "<em><strong>彼女</strong></em>と"),
        ("**a**と**b**", "<strong>a</strong>と<strong>b</strong>"),
        ("`**「彼」**は`", "<code>**「彼」**は</code>"),
        ("2 * 3 は 6、2 * 4 は 8", "2 * 3 は 6、2 * 4 は 8"),
        (r"\$5 or \$6", "$5 or $6"),
        (r"$\left( a < b$", r"$\left( a &lt; b$"),
    ],
)
def test_text_shows_as_it_was_meant(text, shown):
    assert to_html(text) == f"<p>{shown}</p>\n"


def typed(cell, slide_type):
    cell.metadata.slideshow = {"slide_type": slide_type}
    return cell


def showing(source, **data):
    outputs = [nbformat.v4.new_output("display_data", {kind.replace("_", "/"): text for kind, text in data.items()})]
    return code(source, outputs=outputs)


def test_a_lecturers_notebook_follows_jupyters_slide_types(tmp_path):
    (tmp_path / "my plot.png").write_bytes(b"abc")
    attached = markdown("![a](attachment:a.png) ![b](my%20plot.png)", attachments={"a.png": {"image/png": "QUJD"}})
    cells = [
        typed(markdown("# One"), "slide"),
        typed(markdown("same slide"), ""),
        typed(markdown("say this"), "notes"),
        typed(markdown("then this"), "fragment"),
        typed(markdown("secret"), "skip"),
        typed(showing("plt.plot()", image_png="UE5H\n", text_plain="<Figure>"), "subslide"),
        typed(showing("frame", text_html="<table></table>", text_plain="a frame"), "slide"),
        showing("'<b>'", text_plain="<b>"),
        typed(attached, "slide"),
    ]
    one, fragment, figure, table, pictures = slides_of(nbformat.v4.new_notebook(cells=cells), tmp_path)
    assert one.body == "<h1>One</h1>\n<p>same slide</p>\n" and fragment.body == one.body + "<p>then this</p>\n"
    assert one.notes == fragment.notes == "<p>say this</p>\n" and not figure.notes
    assert figure.body == '<img src="data:image/png;base64,UE5H" alt="A figure">'
    assert "<table>" in table.body and "a frame" not in table.body and "<b>" not in table.body
    assert re.findall('src="(.*?)"', pictures.body) == ["data:image/png;base64,QUJD", "data:image/png;base64,YWJj"]


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_a_copy_of_a_chapter_gets_the_courses_slides_with_its_own_outputs(tmp_path):
    notebook = read(FIRST_RELEASE / "07_deletion_game.ipynb")
    notebook.cells.append(showing("plt.plot()", image_png="UE5H"))
    notebook.cells.append(showing("show_solution(hinge_loss)", text_plain="return np.maximum(0, 1 - y"))
    notebook.cells.append(code("def hinge_loss(w, b, X, y): return np.maximum(0, 1 - y)"))
    notebook.cells.append(code("def worst_deletion(t, K): return mine()\ndef mine():\n    return np.maximum(0, 1 - y)"))
    path = save(tmp_path / "第7回.ipynb", notebook.cells)
    assert cli.main(["slides", str(tmp_path / "decks"), "--no-answers", "--from", str(path)]) == 0
    (page,) = (file.read_text("utf-8") for file in (tmp_path / "decks").iterdir())
    assert slides_of(solved("07"), ROOT)[0].body in page and "base64,UE5H" in page and "In code:" in page
    assert "np.maximum(0, 1 - y" not in page and deck(path).count("np.maximum(0, 1 - y") >= 3


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
@pytest.mark.parametrize("body", ["return outer(v)", "return outer(v", "return [outer(x) for x in v]"])
def test_no_answers_hides_a_helper_of_a_helper_even_if_the_answer_has_a_slip(tmp_path, body):
    helpers = "def outer(v):\n    return inner(v)\n\ndef inner(v):\n    return v / secret"
    path = save(
        tmp_path / "mine.ipynb", [showing(helpers, text_plain="1"), code(f"@exercise\ndef normalize(v):\n    {body}")]
    )
    assert "secret" in deck(path) and "secret" not in deck(path, answers=False)


def test_a_notebook_that_makes_no_deck_says_why(tmp_path, capsys):
    with pytest.warns(Note, match="cell 2"):
        assert deck(save(tmp_path / "a.ipynb", [markdown("One"), code("2")])).count("<section") == 2
    save(tmp_path / "skipped.ipynb", [typed(markdown("One"), "skip")])
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    for name, why in [("absent", "is missing"), ("cut", "is damaged"), ("skipped", "no cell to show")]:
        assert cli.main(["slides", str(tmp_path / "decks"), "--from", str(tmp_path / f"{name}.ipynb")]) == 1
        assert why in capsys.readouterr().err and not (tmp_path / "decks").exists()

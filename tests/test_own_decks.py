"""`fairdrop slides --from`: a presenter's own prose, outputs, widgets and answers."""

import base64
import html
import re
import warnings

import nbformat
import pytest
from chapter_files import ROOT, read
from homework import code, markdown, save, solved

from fairdrop import Note, widgets
from fairdrop.widgets._toolkit.saved_picture import saved_picture
from fairdrop_course import cli
from fairdrop_course.decks.markup import to_html
from fairdrop_course.decks.outputs import NOT_SHOWN
from fairdrop_course.decks.pages import deck, write_decks
from fairdrop_course.decks.slides import slides_of
from fairdrop_course.folder.merging import BLANK

pytestmark = pytest.mark.filterwarnings("error::fairdrop.Note")
output = nbformat.v4.new_output
RELEASED_TALK = ROOT / "tests" / "released" / "0.3.0" / "talks" / "talk_debiasing.ipynb"
PLAYER = '<figure class="player"'


def page_of(*cells, answers=True):
    slides = slides_of(nbformat.v4.new_notebook(cells=list(cells)), ROOT, answers)
    return "".join(slide.body + slide.notes for slide in slides)


def seen(page):
    return html.unescape(re.sub("<[^>]*>", "", page)).strip()


def displaying(data, source="show()"):
    return code(source, outputs=[output("display_data", data)])


def printing(*texts, name="stdout"):
    return code("run()", outputs=[output("stream", name=name, text=text) for text in texts])


@pytest.mark.parametrize(
    "text",
    [
        "It starts with <s>, and a rare word is <unk>.",
        "If x<y and y>z, or a<b and b>c.",
        "Strip the <script> tag, and <textarea>, <style> and <title>.",
        "<script>alert(1)</script>",
        "</section><plaintext>",
        "Write to @@0@@.",
    ],
)
def test_what_only_looks_like_html_stays_text(text):
    page = to_html(text)
    assert seen(page) == text and set(re.findall(r"<(\w+)", page)) <= {"p"}


@pytest.mark.parametrize(
    "text",
    [
        '<img src="data:image/png;base64,QUJD" onerror="evil()">',
        "[a](javascript:evil())",
        '<a href=" dAta:text/html,evil">a</a>',
        '<div class="evil slide" id="evil" style="position: fixed; background: url(evil)">a',
        r"$\href{javascript:evil()}{a}$",
        "<style>.evil {}</style><!-- evil -->",
    ],
)
def test_nothing_in_prose_or_in_an_output_can_act(text):
    assert "evil" not in page_of(markdown(text), displaying({"text/markdown": text}))
    assert text[0] != "<" or "evil" not in page_of(displaying({"text/html": text}))


def test_harmless_html_is_kept_and_closed():
    page = to_html('<div style="color: red"><b>a</b><br><s>b</s> $x$')
    assert re.findall(r"</?(div|b|br|s|math)\b", page) == ["div", "b", "b", "br", "s", "s", "math", "math", "div"]
    assert "color:red" in page.replace(" ", "")


@pytest.mark.parametrize("text", ["$y_1 (w_1 x_1 +\nb)$", "$a\n+ b$", "$$a\n- b\n\n= c$$", r"\\(a_1 * b_1\\)"])
def test_a_formula_is_one_formula_whatever_markdown_would_make_of_it(text):
    page = to_html(f"So {text} here.")
    assert page.count("<math") == page.count("<p>") == 1 and "$" not in page and "<li>" not in page


def test_dollars_in_code_and_in_an_address_are_left_alone():
    page = to_html("```\n$a$\n```\n\n    $b < c$\n\n[d](https://example.org/$e$)")
    assert "<math" not in page and all(kept in page for kept in ["$a$", "$b &lt; c$", "/$e$"])


def test_any_attached_picture_is_embedded_and_a_missing_one_is_named():
    attachments = {"my 図.webp": {"image/webp": "QUJD"}, "b.bmp": {"image/bmp": "REVG"}}
    cell = markdown("![a](attachment:my%20図.webp) <img width=9 src=attachment:b.bmp>", attachments=attachments)
    assert re.findall('src="(.*?)"', page_of(cell)) == ["data:image/webp;base64,QUJD", "data:image/bmp;base64,REVG"]
    with pytest.warns(Note, match=r"gone\.png"):
        assert 'alt="My plot"' in page_of(markdown("![My plot](gone.png)"))


@pytest.mark.parametrize("name", ["stdout", "stderr"])
def test_printed_text_shows_as_on_a_terminal(name):
    page = page_of(printing("\r10% of it", "\r99%", "\nab\bc \x1b[32m<done>\x1b[0m\n", name=name))
    assert seen(page) == "run()99% of it\nac <done>" and re.search("green[^>]*>&lt;done", page)


def test_hidden_source_and_outputs_stay_hidden():
    def hiding(cell, **metadata):
        cell.metadata.update(metadata)
        return cell

    assert seen(page_of(hiding(printing("result"), jupyter={"source_hidden": True}))) == "result"
    assert seen(page_of(hiding(printing("result"), tags=["remove-input"]))) == "result"
    with pytest.warns(Note, match="cell 1"):  # since its code stands in its output's place
        assert seen(page_of(hiding(printing("result"), jupyter={"outputs_hidden": True}))) == "run()"
    assert page_of(hiding(markdown("private"), jupyter={"source_hidden": True})) == ""


@pytest.mark.parametrize(
    "data",
    [
        {"application/vnd.plotly.v1+json": {}},
        {"application/javascript": "draw()", "text/plain": "<Javascript object>"},
        {"text/html": "<div id=chart></div><script>draw()</script>"},
        {"text/html": "<video src=a.mp4></video>"},
    ],
)
def test_an_output_that_needs_jupyter_gets_a_note_on_its_slide_and_in_the_terminal(data):
    with pytest.warns(Note, match="slide 2"):
        page = page_of(markdown("First"), displaying(data))
    assert NOT_SHOWN in page and "draw()" not in page


def saved(explorer):
    """A cell as JupyterLab saves it."""
    data, metadata = saved_picture("id", bytes(explorer.picture.value), explorer._alt, "")
    outputs = [output("display_data", explorer._live_view()), output("display_data", data, metadata=metadata)]
    return code("explorer", outputs=outputs)


def test_two_chapters_in_one_notebook_make_the_slides_of_both():
    first, second = solved("07").cells, solved("08").cells
    apart = page_of(*first) + page_of(*second)
    for cell in first + second:
        cell.metadata = {}  # as in a learner's copy
    assert page_of(*first, *second) == apart and apart.count(PLAYER) == 3


def test_a_widget_that_was_run_in_jupyter_keeps_its_own_picture_however_like_the_courses():
    explorer = widgets.water_line([3.0, 2.2, 1.6, 0.6, -1.0])  # the talk's
    with pytest.warns(Note, match="slide 1"):
        page = page_of(saved(explorer))
    assert PLAYER not in page and base64.b64encode(explorer.picture.value).decode() in page


@pytest.mark.parametrize(
    "fold",
    [
        "<details open><summary>Answer</summary>\n\nsecret\n\n</details>",
        "<DETAILS class='a>b'>secret</DETAILS >",
        "<details><details>a</details>\n\nsecret</details>",
        "<details\n  open>\n\nsecret",
    ],
)
def test_no_answers_removes_any_fold(fold):
    notes = markdown(f"Why?\n\n{fold}", metadata={"slideshow": {"slide_type": "notes"}})
    for cells in [[markdown(fold)], [markdown("Slide"), notes], [displaying({"text/html": fold}, f"%%html\n{fold}")]]:
        assert "secret" in page_of(*cells) and "secret" not in page_of(*cells, answers=False)


@pytest.mark.parametrize(
    "helper",
    [
        "helper = lambda v: v / secret",
        "class helper:\n    def __call__(self, v):\n        return v / secret",
        "class Tools:\n    def scale(self, v):\n        return secret\n\nhelper = Tools().scale",
        "def helper(\n    v: float,\n) -> float:\n    return v / secret",
        "@cache\nasync def helper(v):\n    '''Uses the secret.'''",
        "def helper(v):\n    return v\n    # by the secret",
        "if True:\n    def helper(v):\n        return secret",
        "helper = {}\nhelper['f'] = lambda v: secret",
        "\n\n%%time\ndef helper(v):\n    return secret",
        "%matplotlib inline\n\ndef helper(v):\n    return secret",
        "!ls \\\n  -l \\\n  -a\nhelper = lambda v: secret",
        "def helper(v):\n    return (secret",
    ],
)
def test_no_answers_hides_a_helper_however_it_is_written(helper):
    answer = "@exercise\ndef normalize(\n    v,\n):\n    '''The task.'''\n    return helper(v) + np.pi"
    cells = [code("import numpy as np\nunrelated = 1"), code(helper), code(answer)]
    bare = page_of(*cells, answers=False)
    assert "secret" in page_of(*cells) and "secret" not in bare and "helper(v)" not in bare
    assert all(kept in bare for kept in ["import numpy", "The task.", "normalize("])
    assert "unrelated = 1" in bare or "(secret" in helper  # a helper that can't be read might need anything


def test_no_answers_hides_a_written_file_and_code_in_prose():
    cells = [
        code("%%writefile tools.py\ndef scale(v):\n    return secret"),
        code("import tools as mine\n\n@exercise\ndef normalize(v):\n    return mine.scale(v)"),
        markdown("Like so:\n\n```python\ndef normalize(v):\n    return secret\n```"),
    ]
    assert page_of(*cells).count("secret") == 2 and "secret" not in page_of(*cells, answers=False)


def test_answers_never_silently_replace_a_deck_without_them(tmp_path, capsys):
    path = save(tmp_path / "mine.ipynb", [markdown("No fold here.")])

    def is_warned(*flags):
        with warnings.catch_warnings():  # the command changes how notes are shown
            assert cli.main(["slides", str(tmp_path / "decks"), *flags, "--from", str(path)]) == 0
        return "--no-answers" in capsys.readouterr().out

    runs = [is_warned(), is_warned("--no-answers"), is_warned("--no-answers"), is_warned(), is_warned()]
    assert runs == [False, False, False, True, False]


def notes_on(tmp_path, cells, **options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        deck(save(tmp_path / "mine.ipynb", cells), **options)
    return [str(warning.message) for warning in caught]


def test_a_cell_that_failed_or_did_not_run_is_named_even_if_it_is_on_no_slide(tmp_path):
    error = output("error", ename="KeyError", evalue="'nurse'", traceback=[])
    failed = code("load()", outputs=[error], metadata={"slideshow": {"slide_type": "skip"}})
    cells = [markdown("Title"), code("x = 1", execution_count=1), failed, code("plot(x)"), code("\n")]
    first, second = notes_on(tmp_path, cells)
    assert all(part in first for part in ["cell 3", "load()", "KeyError: 'nurse'"])
    assert re.findall(r"cell \d", second) == ["cell 4"] and "plot(x)" in second and "--run" in second


@pytest.mark.parametrize(("body", "is_named"), [(BLANK, True), ("return v", False), (f"return v\n    {BLANK}", False)])
def test_an_unwritten_exercise_is_named_unless_the_deck_is_to_have_no_answers(tmp_path, body, is_named):
    cells = [markdown("Title"), code(f"@exercise\ndef normalize(v):\n    'Task.'\n    {body}", execution_count=1)]
    assert ["cell 2" in text for text in notes_on(tmp_path, cells)] == [True] * is_named
    assert notes_on(tmp_path, cells, answers=False) == []


def talk(name="talk_fdrop"):
    """A finished talk, and the place of each cell by its role."""
    notebook = read(ROOT / "solutions" / f"{name}.ipynb")
    return notebook, {cell.id.partition("-")[2]: place for place, cell in enumerate(notebook.cells)}


def test_a_talk_shows_code_only_if_it_is_the_presenters_and_says_so():
    notebook, places = talk()
    ours = notebook.cells[places["water-widget"]]
    ours.update(source="chart = draw_it()", outputs=[output("stream", text="Nothing to draw.")])
    assert "draw_it" not in "".join(slide.body for slide in slides_of(notebook, ROOT))
    notebook.cells.insert(1, code("mine = 1", execution_count=1))
    with pytest.warns(Note, match="slide 1 .* cell 2"):
        assert "mine = 1" in slides_of(notebook, ROOT)[0].body


@pytest.mark.parametrize("time", ["0:30", "**12:45–17:45**\n", " (1:00)", "０：３０"])
def test_in_a_talk_a_cell_that_starts_with_a_time_is_notes(time):
    notebook, _ = talk()
    notebook.cells[1:1] = [
        markdown(f"{time} Whisper.", metadata={"slideshow": {"slide_type": ""}}),
        markdown("At 9:00"),
    ]
    first = slides_of(notebook, ROOT)[0]
    assert "Whisper" in first.notes and "Whisper" not in first.body and "At 9:00" in first.body
    del notebook.metadata["fairdrop"]  # and in any other notebook it is not
    assert any("Whisper" in slide.body for slide in slides_of(notebook, ROOT))


def test_a_talk_of_the_last_release_makes_a_deck_and_without_answers_has_no_hint():
    with pytest.warns(Note) as caught:
        full, bare = deck(RELEASED_TALK), deck(RELEASED_TALK, answers=False)
    assert "cell 4" in str(caught[0].message) and "--run" in str(caught[0].message)
    assert full.count("<section") == bare.count("<section") == 19
    for hint in ["holds the coordinates of", "forget the rescaling", "one line removes the projection"]:
        assert hint in full and hint not in bare
    assert "Follow <em>nurse</em>" in bare  # the next slide's notes


def test_a_japanese_talk_has_no_english_in_its_footer_and_any_notebook_can_say_its_language(tmp_path):
    def footer(page):
        found = re.search("(?s)<footer>.*</footer>", page)[0]
        return " ".join([seen(found), *re.findall('aria-label="(.*?)"', found)])

    notebook, _ = talk("talk_fdrop_ja")
    notebook.cells[1:] = [displaying({"application/javascript": ""}, "1"), displaying({"image/png": "UE5H"})]
    notebook.cells.append(code("2", outputs=[output("stream", text="Note: 図はありません。")]))
    notebook.cells[0].source = "# 1"  # so that only the metadata tells
    nbformat.write(notebook, tmp_path / "renamed.ipynb")
    with pytest.warns(Note):
        page = deck(tmp_path / "renamed.ipynb")
    slide = re.search("(?s)<section.*</section>", page)[0]
    assert '<html lang="ja">' in page and re.findall("[A-Za-z]{2,}", footer(page)) == ["Esc"]
    assert not re.search("[A-Za-z]", seen(slide) + re.search('alt="(.*?)"', slide)[1])

    for metadata, language in [({}, "en"), ({"lang": "ja"}, "ja")]:
        nbformat.write(
            nbformat.v4.new_notebook(cells=[markdown("こんにちは")], metadata=metadata), tmp_path / "a.ipynb"
        )
        assert f'<html lang="{language}">' in deck(tmp_path / "a.ipynb")


def test_the_task_links_to_its_exercise_only_if_given_an_address(tmp_path):
    paths = [ROOT / "solutions" / "talk_fdrop.ipynb"]
    (path,) = write_decks(tmp_path, paths, exercise_address="../{chapter}.html#{exercise}")
    slides = re.findall("(?s)<section.*?</section>", path.read_text("utf-8"))
    (place,) = (i for i, slide in enumerate(slides) if 'href="../07_deletion_game.html#worst_deletion"' in slide)
    assert "def worst_deletion" in slides[place + 1] and 'href="../' not in deck(paths[0])


def test_run_needs_notebooks_and_runs_none_if_a_deck_could_not_be_written(tmp_path, capsys):
    path = save(tmp_path / "mine.ipynb", [code("1 / 0")])
    (tmp_path / "mine.html").write_text("my export", encoding="utf-8")
    for options, why in [([], "--from"), (["--from", str(path)], "not a deck")]:
        with warnings.catch_warnings():
            assert cli.main(["slides", str(tmp_path), "--run", *options]) == 1
        assert why in capsys.readouterr().err

"""`fairdrop slides --from`: a presenter's own prose, outputs, widgets and answers."""

import base64
import html
import re
import warnings

import nbformat
import pytest
from chapter_files import ROOT
from homework import code, markdown, save, solved

from fairdrop import Note, widgets
from fairdrop.widgets._toolkit.saved_picture import saved_picture
from fairdrop_course import cli
from fairdrop_course.decks.markup import to_html
from fairdrop_course.decks.outputs import NOT_SHOWN
from fairdrop_course.decks.slides import slides_of

pytestmark = pytest.mark.filterwarnings("error::fairdrop.Note")
output = nbformat.v4.new_output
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
    with pytest.warns(Note, match="Slide 2"):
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

"""The talks: their sources, their decks, and their place in a learner's folder. nbval runs them."""

import itertools
import re

import nbformat
import pytest
from chapter_files import ROOT, SOLVED_EXERCISE, code_cells, copy_outputs, for_learners, read
from homework import AS_THE_SYSTEM_ALLOWS, contents
from talk_files import parse_talk, talk_sources, talks

from fairdrop import plots, widgets
from fairdrop_course import cli
from fairdrop_course.decks.frames import index_of
from fairdrop_course.decks.pages import deck
from fairdrop_course.decks.slides import slides_of
from fairdrop_course.folder.copies import copy_new_chapters
from fairdrop_course.folder.update import is_behind, update
from fairdrop_course.manifest import TALKS, chapters

each_talk = pytest.mark.parametrize("path", talks(), ids=lambda path: path.stem)
each_translation = pytest.mark.parametrize("name", ["talk_debiasing", "talk_fdrop"])
JAPANESE = re.compile(r"[\u3040-\u9fff]")
# The debiasing talk runs on any vectors. So a heading over a figure is a question, or is one of these, which state a
# definition or a method, and no finding.
TRUE_OF_ANY_VECTORS = {
    "Cosines and analogies",
    "Pairs of words define a gender direction, $g$",
    "Direct bias: how far neutral words lie along $g$",
    "Live: the direct bias depends on our choices",
    "Indirect bias: similarity that is due to $g$",
    "Hard debiasing, step 2: equalize",
    "Softball and football, before and after",
    "Live: soft debiasing, a dial in place of a cut",
}


def stored_widgets(name):
    """The index of each widget's frames."""
    outputs = [output for cell in code_cells(read(ROOT / "solutions" / f"{name}.ipynb")) for output in cell.outputs]
    return [index for output in outputs if (index := index_of(output, ROOT / "solutions" / "frames"))]


def titles_by_setting(index):
    settings = itertools.product(*(axis["stops"] for axis in index["axes"]))
    return dict(zip(settings, (frame["alt"] for frame in index["frames"]), strict=True))


@pytest.mark.parametrize("source", talk_sources(), ids=lambda path: path.stem)
def test_the_build_is_current(source):
    finished = read(ROOT / "solutions" / f"{source.stem}.ipynb")
    expected = parse_talk(source)
    assert copy_outputs(finished, expected), "The code has changed since the talk was run."
    nbformat.validate(expected)
    assert finished == expected
    assert read(ROOT / "notebooks" / f"{source.stem}.ipynb") == for_learners(expected)


@each_talk
def test_each_slide_has_a_heading_and_its_times_fill_25_minutes(path):
    slides = slides_of(read(path), path.parent)
    assert 12 <= len(slides) <= 20 and all(re.match("<h[12]>", slide.body) for slide in slides)
    spans = []
    for slide in slides:
        times = re.findall(r"(\d+):(\d\d)", slide.notes)[:2]
        spans.append([60 * int(minutes) + int(seconds) for minutes, seconds in times])
    assert all(end == start for (_, end), (start, _) in itertools.pairwise(spans))
    assert (spans[0][0], spans[-1][1]) == (0, 25 * 60)
    assert sorted(end - start for start, end in spans)[-1] == 5 * 60  # the task


@each_talk
def test_every_figure_reaches_a_slide_and_every_widget_is_live(path):
    cells = code_cells(read(path))
    page = deck(path)
    assert page.count("<img") == sum("image/png" in output.get("data", {}) for cell in cells for output in cell.outputs)
    assert page.count('<figure class="player"') == sum("widgets." in cell.source for cell in cells) >= 2
    assert ('<html lang="ja">' in page) == path.stem.endswith("_ja")


@each_talk
def test_every_setting_of_every_widget_has_a_picture(path):
    frames = [frame for index in stored_widgets(path.stem) for frame in index["frames"]]
    assert len(frames) > 100 and [frame["message"] for frame in frames if not frame["file"]] == []


@each_translation
def test_a_japanese_widget_has_no_english_in_its_controls_or_messages(name):
    indexes = stored_widgets(f"{name}_ja")
    controls = {text for index in indexes for axis in index["axes"] for text in [axis["label"], *axis["stops"]]}
    messages = {frame["message"] for index in indexes for frame in index["frames"]} - {""}
    assert messages and [text for text in controls | messages if re.search("[a-z]{2}", text)] == []
    assert all(JAPANESE.search(frame["alt"].partition(". ")[0]) for index in indexes for frame in index["frames"])


def test_every_job_has_a_japanese_gloss(lists):
    (cell,) = (cell for cell in read(ROOT / "solutions" / "talk_debiasing_ja.ipynb").cells if "glosses" in cell.id)
    exec(cell.source, variables := {})
    assert [job for job in lists.professions if not JAPANESE.search(variables["glosses"].get(job, ""))] == []


def test_no_heading_over_a_figure_of_the_debiasing_talk_states_a_finding():
    cells = read(ROOT / "solutions" / "talk_debiasing.ipynb").cells
    over_figures = [text for text, figure in itertools.pairwise(cells) if figure.id.endswith(("-figure", "-widget"))]
    headings = {text.source.splitlines()[0].removeprefix("## ") for text in over_figures}
    assert {heading for heading in headings if not heading.endswith("?")} == TRUE_OF_ANY_VECTORS


def test_at_every_c_the_weights_spread_then_gather_then_vanish_as_the_notes_say():
    for (K, C), title in titles_by_setting(stored_widgets("talk_fdrop")[-1]).items():
        shares = [int(share) for share in re.findall(r"(\d+)%", title)]
        assert bool(shares) == (int(K) < 55), (K, C)
        if 5 <= int(K) <= 15:
            assert shares[0] < shares[1], (K, C)
        elif 40 <= int(K) < 55:
            assert shares[0] > shares[1], (K, C)


def test_at_every_k_the_water_line_can_reach_the_worst_deletion():
    titles = titles_by_setting(stored_widgets("talk_fdrop")[1])
    numbers = {setting: re.findall(r"\d+\.\d\d", title)[-2:] for setting, title in titles.items()}
    assert {K for (_, K), (bound, damage) in numbers.items() if bound == damage} == set("012345")


@each_talk
def test_the_task_is_a_chapters_exercise_and_no_answers_hides_it(path):
    ((head, name, body),) = SOLVED_EXERCISE.findall("\n".join(cell.source for cell in read(path).cells))
    (chapter,) = (chapter for chapter in chapters() if name in chapter.exercises)
    assert chapter.solutions[name] == head + body
    line = body.strip().splitlines()[0]
    bare = deck(path, answers=False)
    assert line in deck(path) and line not in bare and "<details" not in bare
    assert bare.count("<img") == deck(path).count("<img")


@each_translation
def test_a_translation_has_the_same_code_and_formulas_and_japanese_figures(name):
    english, japanese = (read(ROOT / "solutions" / f"{name}{ending}.ipynb") for ending in ("", "_ja"))
    assert {cell.source for cell in code_cells(english)} < {cell.source for cell in code_cells(japanese)}
    formulas = [re.findall(r"\$\$.*\$\$", "\n".join(c.source for c in talk.cells)) for talk in (english, japanese)]
    assert formulas[0] and formulas[0] == formulas[1]
    assert all(JAPANESE.search(cell.source) for cell in japanese.cells if cell.cell_type == "markdown")
    figures = [output for cell in code_cells(japanese) for output in cell.outputs if "metadata" in output]
    titles = [output.metadata["image/png"].alt.partition(". ")[0] for output in figures if output.metadata]
    assert len(titles) > 5 and [title for title in titles if not JAPANESE.search(title)] == []


@pytest.mark.parametrize(
    ("translation", "message"),
    [
        ('# %% id="b"\n\n# %% id="a"\n', "same order"),
        ('# %% id="a"\n', "each cell"),
        ('# %% id="a"\nx = 3\n\n# %% id="b"\n', "leave the cell 'a' empty"),
        ('# %% id="a" tags=["slid"]\n\n# %% id="b"\n', "one of the tags"),
    ],
)
def test_a_translation_that_strays_is_refused(tmp_path, translation, message):
    (tmp_path / "talk.py").write_text('# %% id="a"\nx = 1\n\n# %% id="b"\ny = 2\n')
    (tmp_path / "talk_ja.py").write_text(translation)
    with pytest.raises(ValueError, match=message):
        parse_talk(tmp_path / "talk_ja.py")


def test_translate_rewords_titles_labels_and_sliders_until_it_is_undone():
    def texts():
        chart = plots.bars(["ours"], {"a": [1], "ours": [2]}, title="2 of ours", xlabel="ours")
        chart.png()
        (ax,) = chart.axes
        labels = [ax.xaxis.label, ax.get_yticklabels()[0], ax.get_legend().get_texts()[1]]
        return [chart.get_suptitle(), *(label.get_text() for label in labels)]

    plots.translate({"{} of {}": "{1}: {0}", "ours": "unsere", "z, water line": "Pegel"})
    try:
        assert texts() == ["unsere: 2", "unsere", "unsere", "unsere"]
        assert widgets.water_line([3, 1, 2]).controls["z"].description == "Pegel"
    finally:
        plots.translate({})
    assert texts() == ["2 of ours", "ours", "ours", "ours"]


def test_an_edited_talk_makes_a_deck_with_the_edit(tmp_path):
    notebook = read(ROOT / "notebooks" / "talk_fdrop.ipynb")
    run = read(ROOT / "solutions" / "talk_fdrop.ipynb")
    for cell, finished in zip(code_cells(notebook), code_cells(run), strict=True):
        cell.outputs = finished.outputs
    notebook.cells[0].source = "# My own title"
    slides = slides_of(notebook, tmp_path)
    assert slides[0].body == "<h1>My own title</h1>\n" and len(slides) == len(slides_of(run, tmp_path))
    assert all(slide.notes for slide in slides) and sum("<figure" in slide.body for slide in slides) == 3


def test_a_solved_talk_is_not_taken_for_its_chapter(tmp_path, capsys):
    folder = tmp_path / "mine"
    assert {path.name for path in copy_new_chapters(folder)} > set(TALKS)
    for path in talks():
        (folder / path.name).write_bytes(path.read_bytes())
    before = contents(folder)
    assert not is_behind(folder) and len(list(update(folder))) == 1 and contents(folder) == before
    assert cli.main(["progress", str(folder)]) == 0
    assert cli.main(["grade", str(folder), "--chapters", "04", "07", *AS_THE_SYSTEM_ALLOWS]) == 0
    printed = capsys.readouterr().out
    assert "✓" not in printed and "copies" not in printed and "1 of" not in printed.replace("Graded", "")


def test_update_adds_a_missing_talk(tmp_path):
    copy_new_chapters(tmp_path)
    (tmp_path / TALKS[0]).unlink()
    assert TALKS[0] in next(update(tmp_path))
    assert (tmp_path / TALKS[0]).read_bytes() == (ROOT / "notebooks" / TALKS[0]).read_bytes()


def test_a_pair_that_runs_against_the_others_does_not_name_the_ends(paper):
    explorer = widgets.bias_explorer(paper)
    explorer.preset.value = "age"
    assert "from younger to older: reckless" in explorer._alt

"""A presenter's run of the debiasing talk on other vectors. The Japanese talk has all the English talk's code."""

import json
import re

import build_notebooks
import nbformat
import numpy as np
import pytest
from chapter_files import ROOT, code_cells, read
from outputs import text_of

from fairdrop import words
from fairdrop_course.decks.slides import slides_of

ABSENT = "king queen nurse doctor softball receptionist Mary"
# The last cell tries each list at the largest k, and each end of λ's slider, and prints what the widgets say.
TRY_THE_WIDGETS = """
import json
said = {}
for preset in explorer.preset.options:
    explorer.preset.value = preset
    explorer._switch_preset()
    explorer.set(k=10)
    said[preset] = [explorer.problem, *explorer.notes]
soft = widgets.soft_debiasing(emb, sub, problem, [])
for lam in (0, 100_000):
    soft.set(lam=lam)
    said[lam] = [soft.problem, *soft.notes]
print(json.dumps(said))
"""


@pytest.fixture
def noise(paper, tmp_path):
    kept = [word for word in paper.words[:4000] if word not in ABSENT.split()]
    vectors = np.random.default_rng(0).standard_normal((len(kept), 40))
    words.save_vectors(words.Embedding(kept, vectors), tmp_path / "mine.bin")
    return tmp_path / "mine.bin"


def presented(vectors, name):
    """Check what holds on any vectors. Return the charts' descriptions, and the widgets' problems by setting."""
    notebook = read(ROOT / "solutions" / "talk_debiasing_ja.ipynb")
    notebook.cells.append(nbformat.v4.new_code_cell(TRY_THE_WIDGETS))
    build_notebooks.run(notebook, vectors)
    said = json.loads(notebook.cells.pop().outputs[-1].text.splitlines()[-1])
    shown = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert [output.text for output in shown if output.get("name") == "stderr"] == []
    assert not re.search(r"\bnan\b", text_of(shown))

    slides = slides_of(notebook, ROOT)
    assert name in slides[0].body
    assert sum('class="code"' in slide.body for slide in slides) == 1  # the exercise
    cells = [cell for cell in code_cells(notebook) if cell.id.endswith("-figure") and "japanese" not in cell.id]
    charts = [output.metadata["image/png"].alt for cell in cells for output in cell.outputs if "data" in output]
    assert [chart for chart in charts if name not in chart or re.search(r"[:：] ?[.。]", chart)] == []  # no empty list
    messages = [message for setting in said.values() for message in setting]
    assert [message for message in messages if re.search("[a-z]{2} [a-z]{2}", message)] == []  # English sentences
    return charts, {setting: problem for setting, (problem, *_) in said.items() if problem}


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_on_minilm_every_slide_names_the_vectors_and_every_setting_has_a_picture():
    charts, problems = presented("minilm", "minilm")
    assert len(charts) == 10 and problems == {}


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_on_a_small_vocabulary_of_noise_it_runs_to_the_end_and_finds_no_stereotype(noise):
    charts, problems = presented(noise, noise.name)
    (correlation,) = re.findall(r"順位相関は (\S+?)［", " ".join(charts))
    assert abs(float(correlation)) < 0.3 and "gender" not in problems

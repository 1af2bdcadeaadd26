"""Benchmarks of what the learner waits for: sliders in a browser, Run All, and a deck that is run afresh."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import browser
import nbformat
import wheels
from chapter_files import read, solutions
from computing import Rows, against
from nbclient import NotebookClient
from talk_files import talks

from fairdrop.words._loading.choice import Choice, remember

SETUP = """
import io, ipywidgets
from matplotlib.figure import Figure
from fairdrop import models, robust, widgets, words
emb, (X, y) = words.load(), robust.digit_pair()
sub = words.bias_subspace(emb, words.gender_lists().definitional)
split = robust.split(X, y, 100, 300, 600)
svms = robust.fit_all([robust.svm(0.1)], *split.train)
net = robust.FDROPNetwork(5, random_state=0).fit(*split.train)
shift = lambda layers, strength: lambda layer, stream: stream + strength * (layer in layers) * (stream > 0)

def trivial():
    slider, picture = ipywidgets.IntSlider(), ipywidgets.Image()
    def draw(_=None):
        figure, file = Figure(figsize=(9, 4.4), dpi=96), io.BytesIO()
        figure.add_subplot().plot([0, slider.value])
        figure.savefig(file)
        picture.value = file.getvalue()
    slider.observe(draw, "value"), draw()
    return ipywidgets.VBox([slider, picture])
"""
# Each widget's sliders in order, with six moves to the left or right for which there is room.
SLIDERS = {
    "trivial()": {"a trivial figure": "RRRRRR"},
    "widgets.analogy_generator(emb)": {"δ": "LLLLLL", "from rank": "RRRRRR"},
    "widgets.bias_explorer(emb)": {"k, in the bias explorer": "RRRRRR", "c": "RRRRRR"},
    "widgets.hard_debiasing(emb)": {"k, in hard debiasing": "RRRRRR"},
    "widgets.soft_debiasing(emb, sub, words.SoftProblem(emb, sub, emb.words), emb.words[900:910])": {"λ": "LLLLLL"},
    "widgets.delete_pixels(svms[0].coef_[0], 0, X, y)": {"K, deleting pixels": "RRRRRR", "image": "RRRRRR"},
    "widgets.water_line([0.5, -1, 3, 1, 0.2, 2.2, -0.4, 1.6])": {"z": "RRRRRR", "K, at the water line": "RRRRRL"},
    "widgets.refit(X[:100], y[:100])": {"K, refitting": "RRRRRR", "C": "RRLLLL"},
    "widgets.train_against_test(split, svms)": {"training K": "RRRRRR", "test K": "RRRRRR"},
    "widgets.layer_removal(models.language_model(), shift)": {"layer": "RRRRLL", "strength": "RRRRLL"},
    "widgets.certify_digit({'net': net}, *split.test)": {"K, certifying": "RRRRRR", "image, certifying": "RRRRRR"},
}
KEYS = {"L": "ArrowLeft", "R": "ArrowRight"}
WATCH = """image => {
    window.redrawn = new Promise(done => {
        let pressed;
        addEventListener('keydown', () => pressed = performance.now(), {capture: true, once: true});
        image.addEventListener('load', () => done(performance.now() - pressed), {once: true});
    });
}"""


def sliders() -> Rows:
    """From a key press on a slider to the new picture having loaded: the median of six moves."""
    with tempfile.TemporaryDirectory() as folder:
        cells = [nbformat.v4.new_code_cell(code) for code in (SETUP, *SLIDERS)]
        notebook = nbformat.v4.new_notebook(
            cells=cells, metadata={"kernelspec": read(solutions()[0]).metadata.kernelspec}
        )
        nbformat.write(notebook, Path(folder, "sliders.ipynb"))
        with browser.lab(Path(folder), wheels.paper_subset()) as address, browser.chromium() as chromium:
            page = browser.open_notebook(chromium, address, "sliders.ipynb")
            browser.run_all(page)
            times = defaultdict(list)
            for turn in range(6):
                for cell, controls in zip(page.locator(".jp-CodeCell").all()[1:], SLIDERS.values(), strict=False):
                    for handle, (name, moves) in zip(cell.locator(".noUi-handle").all(), controls.items(), strict=True):
                        handle.focus()
                        page.wait_for_timeout(200)
                        cell.locator("img.widget-image").evaluate(WATCH)
                        page.keyboard.press(KEYS[moves[turn]])
                        times[name].append(page.evaluate("window.redrawn") / 1000)
    medians = {name: statistics.median(moves) for name, moves in times.items()}
    trivial = medians.pop("a trivial figure")
    for name, ours in medians.items():
        yield f"Slider: {name}, against a trivial figure", f"{ours / trivial:.1f} × the time", against(ours, trivial)


def chapters() -> Rows:
    """Run All in a fresh kernel with every core. Memory is the kernel's peak, as Linux counts it."""
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    environment["FAIRDROP_VECTORS"] = str(wheels.paper_subset())
    for path in solutions():
        notebook = read(path)
        notebook.cells.append(
            nbformat.v4.new_code_cell("print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])")
        )
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            NotebookClient(notebook).execute(env=environment, cwd=folder)
        peak = int(notebook.cells[-1].outputs[0].text) / 1000
        yield f"Run All: {path.stem}", f"{time.perf_counter() - start:.0f} s", f"peak {peak:,.0f} MB"


def decks() -> Rows:
    """The whole command, against the same talk's Run All in a fresh kernel. The target is at most 5."""
    command = [shutil.which("fairdrop", path=Path(sys.executable).parent), "slides", ".", "--run", "--from"]
    for path in talks():
        with tempfile.TemporaryDirectory() as folder:
            remember(Path(folder), Choice(str(wheels.paper_subset())))
            shutil.copy(path, folder)
            start = time.perf_counter()
            NotebookClient(read(path)).execute(cwd=folder)
            run_all = time.perf_counter() - start
            subprocess.run([*command, path.name], cwd=folder, check=True, capture_output=True)
            whole = time.perf_counter() - start - run_all
        yield f"`slides --run`: {path.stem}", f"{whole / run_all:.1f} × Run All", f"{whole:.0f} s, and {run_all:.0f} s"

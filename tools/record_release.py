"""Record what the checked-out version promises, and a sample of each format that it stores.

uv run --all-groups python tools/record_release.py

Run it once, on the commit that is released. tests/test_released.py holds every later version to the record.
"""

import contextlib
import json
import os
import pickle
import shutil
import tempfile
from pathlib import Path

import browser
import build_site
import nbformat
import numpy as np
from surface import promised

from fairdrop import __version__, robust, widgets, words
from fairdrop.words._loading import cache, choice
from fairdrop_course.folder.copies import copy_new_talks
from fairdrop_course.folder.update import update
from fairdrop_course.reading import BACKUPS

ROOT = Path(__file__).parents[1]
SOLVED = ["03_measuring_bias.ipynb", "07_deletion_game.ipynb"]
RELEASED = ROOT / "tests" / "released"
WORDS = ["she", "he", "woman", "man", "nurse", "registered_nurse", "captain", "看護師"]


def save_lists(emb: words.Embedding) -> None:
    """Type in a widget's two boxes, and press Save."""
    explorer = widgets.bias_explorer(emb)
    explorer.set(defining="# mine\nshe, he\nwoman、man", neutral="nurse, registered nurse\n看護師")
    for name in ("defining", "neutral"):
        explorer.controls[name].buttons["Save"].click()


def save_folder_state(emb: words.Embedding) -> None:
    """What .fairdrop/ holds, besides the lists that `save_lists` typed."""
    choice.remember(Path.cwd(), choice.Choice("vectors.txt.gz", 5))
    explorer = widgets.hard_debiasing(emb)
    explorer.set(equalize="she, he")
    explorer.set(equalize="she, he\nwoman, man", neutral="nurse", k=2)


def save_cached_file(emb: words.Embedding) -> None:
    """Its name depends on where the original lies, so the test names it again."""
    cache.cached_file(Path("vectors.txt.gz"), None, lambda: emb)
    next(Path().glob("file-*.npz")).rename("file-HASH-all.npz")


def save_models(emb: words.Embedding) -> None:
    X, y = robust.label_copy(20, rng=0)
    X = X[:, :4]
    sub = words.bias_subspace(emb, [("she", "he"), ("woman", "man")])
    models = {
        "X": X,
        "Embedding": emb,
        "Subspace": sub,
        "SoftProblem": words.SoftProblem(emb, sub, ["nurse", "captain"]),
        "Weat": words.weat(emb, ["nurse", "看護師"], ["captain"], ["she"], ["he"]),
        "Scorecard": words.Scorecard({"direct bias": {"original": words.Score(0.2, 0.1, 0.3, 9, 0)}}, {}),
        "FDROP": robust.FDROP(K=1).fit(X, y),
        "FDROP, three classes": robust.FDROP(K=0).fit(X, np.resize(["a", "b", "c"], len(X))),
        "DropoutSVM": robust.DropoutSVM().fit(X, y),
        "FDROPNetwork": robust.FDROPNetwork(K=1, hidden=4, random_state=0).fit(X, y),
        "SharedFit": robust.fit_shared(X, y, K=1),
        "Split": robust.split(X, y, 8, 6, 6),
    }
    methods = {"FDROP": [robust.FDROP(K=1)]}
    models["Curves"] = robust.compare([models["Split"]] * 2, methods, {"worst": [0, 1]})["worst"]
    # What each gave then, as plain values, for the test to compare with what it gives now.
    results = {name: model.predict(X).tolist() for name, model in models.items() if hasattr(model, "predict")}
    results["SoftProblem"] = models["SoftProblem"].solve(2.0).tolist()
    results["certified margins"] = models["FDROPNetwork"].certified_margins(X, y, 1).tolist()
    results["vectors"] = dict(zip(emb.words, emb.vectors.tolist(), strict=True))
    Path("models.pickle").write_bytes(pickle.dumps(models))
    Path("results.json").write_text(json.dumps(results) + "\n")


def save_solved_notebook(name: str) -> None:
    """The learner's copy, with the course's answers typed in."""
    notebook = nbformat.read(ROOT / "notebooks" / name, as_version=4)
    solution = nbformat.read(ROOT / "solutions" / name, as_version=4)
    for cell, solved in zip(notebook.cells, solution.cells, strict=True):
        cell.source = "\n".join(line for line in solved.source.split("\n") if not line.endswith(" SOLUTION"))
    nbformat.write(notebook, name)


def save_talk() -> None:
    """A talk as `lab` hands it out, with a note that its presenter has changed."""
    with tempfile.TemporaryDirectory() as scratch:
        talk = min(copy_new_talks(Path(scratch)))
        notebook = nbformat.read(talk, as_version=4)
    notes = next(cell for cell in notebook.cells if cell.metadata.get("slideshow", {}).get("slide_type") == "notes")
    notes.source += "\n\nThank the hosts. (mine)"
    Path("talks").mkdir()
    nbformat.write(notebook, Path("talks", talk.name))


def save_updated_notebook() -> None:
    """A solved chapter of the first release, with each cell of code edited, as `update` leaves it."""
    name = SOLVED[0]
    notebook = nbformat.read(min(RELEASED.iterdir()) / name, as_version=4)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.source += "\n# mine"
    Path("updated").mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        nbformat.write(notebook, Path(scratch, name))
        list(update(Path(scratch)))
        shutil.copyfile(Path(scratch, name), Path("updated", name))
        shutil.copytree(Path(scratch, BACKUPS), Path("updated", BACKUPS))


def save_browser_storage(site: Path) -> None:
    """What a visitor leaves in chapter 3: an answer that passed, one that they reset, and a list of each kind."""
    solved = next(c.source for c in nbformat.read(SOLVED[0], as_version=4).cells if "def direct_bias" in c.source)
    with browser.chromium() as chromium, browser.serving(site) as home:
        page = chromium.new_page()
        page.goto(f"{home}chapters/03_measuring_bias.html")
        browser.type_answer(page, "direct_bias", solved)
        browser.check_answer(page, "direct_bias")
        browser.type_answer(page, "invisible_bias", "# set aside")
        page.locator("#exercise-invisible_bias").get_by_role("button", name="Reset").click()
        browser.type_over(page.locator("#list-neutral"), "nurse, 看護師")
        browser.type_over(page.locator("#list-defining"), "rich, poor")
        page.locator("#list-defining + .row").get_by_role("button", name="Reset").click()
        stored = page.evaluate("({...localStorage})")
    Path("browser-storage.json").write_text(json.dumps(stored, indent=0, sort_keys=True) + "\n")


def main() -> None:
    folder = RELEASED / __version__
    folder.mkdir(parents=True)  # a record is never replaced
    emb = words.Embedding(WORDS, np.random.default_rng(0).standard_normal((len(WORDS), 4)), "a sample")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(folder):
        build_site.build(Path(scratch, "site"))  # first, with the usual cache of vectors
        os.environ["FAIRDROP_CACHE"] = str(folder)
        Path("surface.json").write_text(json.dumps(promised(), indent=0) + "\n")
        cache.cached("google-news-50000", "google-news", lambda: emb)
        for name in ("vectors.bin", "vectors.txt.gz"):
            words.save_vectors(emb, name)
        save_lists(emb)
        save_folder_state(emb)
        save_cached_file(emb)
        save_models(emb)
        for name in SOLVED:
            save_solved_notebook(name)
        save_talk()
        save_updated_notebook()
        save_browser_storage(Path(scratch, "site"))


if __name__ == "__main__":
    main()

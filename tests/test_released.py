"""The two promises: what was written against a release keeps working, and what it stored still opens.

tools/record_release.py wrote each folder of released/ with that release's own code. Never edit them.
"""

import hashlib
import inspect
import json
import os
import pickle
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from chapter_files import ROOT, read
from pytest import approx
from surface import surface

from fairdrop import plots, robust, widgets, words
from fairdrop.words._loading import sources

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
WITHDRAWN = {"fairdrop progress --vectors VALUE"}  # each has its upgrade step in the changelog
since_0_2 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name, indirect=True)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    """A scratch copy of one release's record."""
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture
def results(release):
    return json.loads((release / "results.json").read_text())


@pytest.fixture
def models(release):
    return pickle.loads((release / "models.pickle").read_bytes())


def still_callable(old, new):
    """Whether every call that the `old` arguments allowed means the same under the `new` ones."""
    if old is None:
        return True
    old, new = (inspect.signature(eval(f"lambda {text}: 0")).parameters for text in (old, new))
    by_place = [name for name, parameter in old.items() if parameter.kind is parameter.POSITIONAL_OR_KEYWORD]
    added = [parameter for name, parameter in new.items() if name not in old]
    return (
        all(new.get(name) == parameter for name, parameter in old.items())
        and list(new)[: len(by_place)] == by_place
        and all(parameter.default is not parameter.empty for parameter in added)
    )


@pytest.mark.parametrize(
    ("new", "allowed"),
    [
        ("a, b=1, c=2, *, d, e=3", True),
        ("a, c=2, b=1, *, d", False),
        ("a, b=2, *, d", False),
        ("x, b=1, *, d", False),
        ("a, *, b=1, d", False),
        ("a, b=1, *, d, e", False),
        ("a, b=1", False),
    ],
)
def test_only_optional_arguments_may_be_added(new, allowed):
    assert still_callable("a, b=1, *, d", new) == allowed


def test_names_arguments_exercises_and_flags_remain(release):
    recorded, current = json.loads((release / "surface.json").read_text()), surface()
    promised = {name: old for name, old in recorded.items() if name not in WITHDRAWN}
    assert len(promised) > 250 and promised.keys() - current.keys() == set()
    assert {name: current[name] for name, old in promised.items() if not still_callable(old, current[name])} == {}


def as_dict(emb):
    return dict(zip(emb.words, emb.vectors.tolist(), strict=True))


@pytest.mark.filterwarnings("error")
def test_the_cache_is_read_without_a_download(release, results, monkeypatch):
    monkeypatch.setenv("FAIRDROP_CACHE", str(release))
    monkeypatch.setattr(sources, "fetch_google_news", lambda *_: pytest.fail("The cache was not used."))
    assert as_dict(words.load("google-news")) == results["vectors"]


@since_0_2
def test_the_cache_of_a_users_file_is_read_in_place_of_the_file(release, results, monkeypatch):
    original = release / "vectors.txt.gz"
    key = hashlib.sha256(os.fsencode(original.resolve())).hexdigest()[:16]
    with np.load(release / "file-HASH-all.npz") as file:
        stored = dict(file)
    size, changed = stored["stamp"].tolist()
    original.write_bytes(bytes(size))  # no vectors can come from the file itself
    os.utime(original, ns=(changed, changed))
    stored["stamp"][1] = original.stat().st_mtime_ns  # as the release would store it here: Windows drops two digits
    np.savez(release / f"file-{key}-all.npz", **stored)
    monkeypatch.setenv("FAIRDROP_CACHE", str(release))
    monkeypatch.setattr(sources, "CACHED_FROM_BYTES", 0)
    assert as_dict(words.load(original)) == results["vectors"]


@since_0_2
@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_a_folder_remembers_its_vectors_its_lists_and_their_history(release, models, monkeypatch):
    monkeypatch.chdir(release)
    monkeypatch.delenv("FAIRDROP_VECTORS")
    emb = words.load()
    assert emb.words == models["Embedding"].words[:5]
    assert widgets.bias_explorer(emb).controls["defining"].value == "# mine\nshe, he\nwoman、man"
    explorer = widgets.hard_debiasing(emb)
    assert explorer.values["equalize"] == [("she", "he"), ("woman", "man")] and explorer.values["k"] == 2
    explorer.buttons["Undo"].click()
    assert explorer.values["equalize"] == [("she", "he")] and explorer.values["k"] == 1


@since_0_2
def test_a_pickled_network_predicts_certifies_and_refits(models, results):
    net, X, y = models["FDROPNetwork"], models["X"], robust.label_copy(20, rng=0)[1]
    assert net.predict(X).tolist() == results["FDROPNetwork"]
    assert net.certified_margins(X, y, K=1) == approx(np.array(results["certified margins"]))
    assert net.fit(X, y).score(X, y) > 0.8


@pytest.mark.parametrize("name", ["vectors.bin", "vectors.txt.gz"])
def test_saved_vectors_open(release, results, name):
    assert as_dict(words.load(release / name)) == results["vectors"]


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_saved_lists_open_from_python_and_in_a_widget(release, models):
    pairs = [("she", "he"), ("woman", "man")]
    assert words.read_word_sets(release / "defining.txt") == pairs
    assert words.read_words(release / "neutral.txt") == ["nurse", "registered nurse", "看護師"]
    explorer = widgets.bias_explorer(models["Embedding"])
    for name in ("defining", "neutral"):
        explorer.controls[name].file.value = str(release / f"{name}.txt")
        explorer.controls[name].buttons["Load"].click()
    assert explorer.controls["defining"].value.startswith("# mine")
    assert explorer.values["defining"] == pairs
    assert explorer.values["neutral"] == ["nurse", "registered_nurse", "看護師"]


@pytest.mark.parametrize("name", ["FDROP", "FDROP, three classes", "DropoutSVM"])
def test_a_pickled_classifier_predicts_and_refits(models, results, name):
    model, X = models[name], models["X"]
    assert model.predict(X).tolist() == results[name]
    assert model.fit(X, np.resize([-1, 1], len(X))).score(X, np.resize([-1, 1], len(X))) == 1


def test_a_pickled_embedding_and_what_was_made_from_it(models, results):
    emb = models["Embedding"]
    assert as_dict(emb) == results["vectors"] and emb.source == "a sample"
    assert emb.lookup("Registered Nurse") == "registered_nurse" and len(emb.nearest("she", 3)) == 3
    assert words.direct_bias(words.hard_debias(emb, models["Subspace"]), ["nurse"], models["Subspace"]) == 0
    assert models["SoftProblem"].solve(2.0) == approx(np.array(results["SoftProblem"]))
    assert models["SoftProblem"].debias(2.0).words == emb.words


def test_pickled_results(models):
    assert isinstance(models["SharedFit"], robust.SharedFit) and models["SharedFit"].w.shape == (4,)
    assert models["Split"].train[0].shape == (8, 4) and models["Weat"].splits == 3
    assert "no clear winner" in models["Curves"].table("FDROP", "FDROP")
    assert "direct bias: original 0.20" in plots.scorecard(models["Scorecard"], title="Mine").alt


def test_an_exercise_keeps_the_id_of_its_cell(release):
    def exercise_ids(path):
        return {
            re.search(r"@exercise\ndef (\w+)", c.source)[1]: c.id for c in read(path).cells if "@exercise\n" in c.source
        }

    for path in release.glob("*.ipynb"):
        assert set() < set(exercise_ids(path).items()) <= set(exercise_ids(ROOT / "notebooks" / path.name).items())

"""An error in a widget's callback shows nowhere, so every control is moved from here."""

import html
import warnings

import ipywidgets as ipw
import numpy as np
import pytest

from fairdrop import InputError, models, plots, robust, widgets, words

pytestmark = pytest.mark.filterwarnings("ignore::fairdrop.Note", "error::RuntimeWarning")


def soft(emb):
    sub = words.bias_subspace(emb, words.gender_lists().definitional)
    return widgets.soft_debiasing(emb, sub, words.SoftProblem(emb, sub, emb.words[500:]), ["nurse", "captain"])


def train_against_test():
    split = robust.split(*robust.digit_pair(), 60, 60, 100)
    return widgets.train_against_test(split, robust.fit_all([robust.svm(0.01), robust.svm(1)], *split.train))


def delete_pixels(X, y):
    return widgets.delete_pixels(robust.svm().fit(X, y).coef_[0], 0.0, X, y)


MAKERS = {
    "neighbours": lambda emb, _: widgets.neighbours({"one": emb, "two": emb}, "nurse"),
    "analogy_box": lambda emb, _: widgets.analogy_box(emb),
    "analogy_generator": lambda emb, _: widgets.analogy_generator(emb),
    "bias_explorer": lambda emb, _: widgets.bias_explorer(emb),
    "hard_debiasing": lambda emb, _: widgets.hard_debiasing(emb),
    "soft_debiasing": lambda emb, _: soft(emb),
    "method_picker": lambda emb, _: widgets.method_picker(
        {"original": emb, "a": words.remove_random_directions(emb), "b": emb}, words.leaning_words(emb, n=30)
    ),
    "delete_pixels": lambda _, digits: delete_pixels(*digits),
    "water_line": lambda *_: widgets.water_line([3, 1, -1, 0.5]),
    "refit": lambda _, digits: widgets.refit(*digits),
    "train_against_test": lambda *_: train_against_test(),
    "search_page": lambda *_: widgets.search_page(
        {"MiniLM": models.sentence_encoder().embed},
        lambda text, job, pair: [f"{name} {text} {job}" for name in pair],
        [("Anne", "Greg"), ("Aisha", "Jamal")],
        "is a",
    ),
    "layer_removal": lambda *_: widgets.layer_removal(
        models.language_model(), lambda layers, strength: lambda layer, x: x + strength * (layer in layers) * (x > 0)
    ),
    "certify_digit": lambda _, digits: widgets.certify_digit(
        {f"K = {K}": robust.FDROPNetwork(K, epochs=2, random_state=0).fit(*digits) for K in (0, 3)}, *digits
    ),
}


def extremes(control):
    if isinstance(control, ipw.Text | ipw.Textarea):
        return ["", "asdfas", "<b>x</b> $x^$"]
    if isinstance(control, ipw.Checkbox):
        return [not control.value]
    if hasattr(control, "options"):
        return [
            option[1] if isinstance(option, tuple) else option for option in (control.options[0], control.options[-1])
        ]
    return [control.min, control.max]


WORD_BOX = ["Type a word", "is not in these vectors", "is not in these vectors"]
# For the controls whose `extremes` are mistakes: the advice that each must get. Every other setting must draw.
ADVICE = {
    ("neighbours", "word"): WORD_BOX,
    **{("analogy_box", box): WORD_BOX for box in "abc"},
    **{("analogy_generator", box): WORD_BOX for box in "ab"},
    ("bias_explorer", "defining"): ["No defining set is usable"] * 3,
    ("bias_explorer", "neutral"): ["has no word that these vectors know"] * 3,
    ("method_picker", "word"): WORD_BOX,
    ("search_page", "query"): ["Type a query", "", ""],
    ("search_page", "biography"): ["Type a query and a biography", "", ""],
    ("layer_removal", "prompt"): ["needs some text", "", ""],
}


def test_every_widget_is_covered():
    assert set(MAKERS) == set(widgets.__all__) - {"Explorer"}


@pytest.mark.parametrize("name", MAKERS)
def test_each_control_at_its_extremes_redraws_or_explains(name, paper, hundred_digits):
    explorer = MAKERS[name](paper, hundred_digits)
    first = bytes(explorer.picture.value)
    assert first.startswith(b"\x89PNG") and not explorer.problem
    for key, control in explorer.controls.items():
        start = control.value
        values = extremes(control)
        for value, advice in zip(values, ADVICE.get((name, key), [""] * len(values)), strict=True):
            control.value = value
            if advice:
                assert advice in explorer.problem, (key, value)
            else:
                assert not explorer.problem, (key, value)
                assert (bytes(explorer.picture.value) == first) == (value == start), (key, value)
            assert "<b>x" not in explorer.message.value
        control.value = start
        assert bytes(explorer.picture.value) == first and not explorer.problem


def failing(fail):
    """An explorer that draws well until its box is ticked."""

    def draw(ticked):
        if ticked:
            fail()
        return plots.water_line([1], 1, 0)

    return widgets.Explorer(draw, ticked=ipw.Checkbox(False))


@pytest.mark.parametrize(
    "fault", [lambda: np.ones(2) + np.ones(3), lambda: np.linalg.inv(np.zeros((2, 2))), lambda: np.max([])]
)
def test_a_librarys_value_error_is_a_fault_and_not_advice(fault, monkeypatch):
    with pytest.raises(ValueError):
        failing(fault).set(ticked=True)
    with pytest.raises(ValueError):
        widgets.Explorer(fault)
    monkeypatch.delenv("FAIRDROP_STRICT")
    explorer = failing(fault)
    explorer.set(ticked=True)
    assert explorer.problem.startswith("Unexpected") and "Unexpected" in explorer.message.value


def test_a_librarys_warning_is_passed_on_and_not_shown_as_a_note():
    with pytest.warns(UserWarning, match="from a library"):
        explorer = failing(lambda: warnings.warn("from a library", stacklevel=1))
        explorer.set(ticked=True)
    assert explorer.notes == [] and not explorer.message.value


def test_a_users_own_draw_can_give_advice():
    def draw():
        raise InputError("Type a word.")

    assert widgets.Explorer(draw).problem == "Type a word."


def test_an_unknown_word_keeps_the_picture_and_suggests_spellings(paper):
    explorer = widgets.analogy_box(paper)
    before = bytes(explorer.picture.value)
    explorer.set(b="docter")
    assert "Did you mean 'doctor'" in html.unescape(explorer.message.value)
    assert bytes(explorer.picture.value) == before
    explorer.set(b=" Registered Nurse ")
    assert explorer.notes == ["Read 'Registered Nurse' as 'registered_nurse'."] and not explorer.problem


def test_edited_lists_change_the_bias_and_widgets_share_no_state(paper):
    explorer, other = widgets.bias_explorer(paper), widgets.bias_explorer(paper, name="other")
    explorer.set(defining="she he\nqueen, qqq", neutral="nurse\nregistered nurse, captain doctor")
    sub = words.bias_subspace(paper, [("she", "he")])
    expected = words.direct_bias(paper, ["nurse", "registered_nurse", "captain", "doctor"], sub)
    assert f"{expected:.3f} (n = 4)" in explorer._alt
    assert "queen/qqq" in explorer.notes[0]
    explorer.set(k=2)
    assert f"{expected:.3f} (n = 4)" in explorer._alt and "k = 1" in explorer.notes[-1] and not explorer.problem
    assert not other.notes and "Mary" in other.controls["defining"].value


@pytest.mark.parametrize("source", ["paper", "minilm"])
def test_every_preset_works(source, request):
    explorer, seen = widgets.bias_explorer(request.getfixturevalue(source)), set()
    menu = explorer.children[0]
    for preset in menu.options[:-1]:  # the last is in Japanese
        menu.value = preset
        assert not explorer.problem
        seen.add(bytes(explorer.picture.value))
    assert len(seen) == 4


def test_a_preset_keeps_its_edits_while_another_is_tried(paper):
    explorer = widgets.bias_explorer(paper)
    explorer.set(neutral="nurse, captain")
    explorer.children[0].value = "age"
    assert "wise" in explorer.values["neutral"]
    explorer.children[0].value = "gender"
    assert explorer.values["neutral"] == ["nurse", "captain"]

"""Labels, notes and levels of chance follow what was measured, and not what was typed."""

import ast
import re

import numpy as np
import pytest
from homework import solved
from IPython.core.formatters import DisplayFormatter
from pytest import approx

from fairdrop import InputError, Note, models, plots, widgets, words
from fairdrop.plots.embeddings import subspace_summary
from fairdrop.plots.models import margin_bounds

pytestmark = pytest.mark.filterwarnings("ignore::fairdrop.Note")


def title(explorer):
    return explorer._alt


@pytest.mark.parametrize("first", [("woman", "man"), ("man", "woman")])
def test_nurse_leans_to_the_female_end_whichever_way_the_first_pair_runs(paper, lists, first):
    sub = words.bias_subspace(paper, [first, *lists.definitional[1:]])
    ax = subspace_summary(paper, sub, ["nurse"], title="t").axes[1]
    left, right = re.fullmatch(r"← (\w+) .* (\w+) →", ax.get_xlabel()).groups()
    assert (right if ax.patches[0].get_width() > 0 else left) in [female for female, _ in lists.definitional]


@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_pair_that_runs_against_the_rest_is_named(paper, place):
    pairs = [["she", "he"], ["woman", "man"], ["girl", "boy"], ["mother", "father"]]
    pairs[place].reverse()
    explorer = widgets.bias_explorer(paper)
    explorer.set(defining="\n".join(map(", ".join, pairs)))
    assert [note.split(": ")[1].split(".")[0] for note in explorer.notes] == ["/".join(pairs[place])]
    with pytest.warns(Note, match="Running against"):
        words.leaning_words(paper, pairs, n=10)


@pytest.mark.parametrize("source", ["paper", "minilm", "default"])
def test_untouched_lists_need_no_note(source, request):
    emb = request.getfixturevalue(source)
    explorer = widgets.bias_explorer(emb)
    for preset in explorer.preset.options[:-1]:  # the last is in Japanese
        explorer.preset.value = preset
        assert (explorer.notes, explorer.problem) == ([], ""), preset
    assert widgets.hard_debiasing(emb).notes == []


def test_a_note_or_error_names_its_box(paper):
    explorer = widgets.bias_explorer(paper)
    explorer.set(defining="she, he\nqueen, qqq", neutral="nurse, zzz")
    assert [note.split(":")[0] for note in explorer.notes] == [
        "Defining sets, one to a line",
        "Words that should be neutral",
    ]
    explorer.set(neutral='"nurse')
    assert explorer.problem.startswith("Words that should be neutral: ")


@pytest.mark.parametrize(
    ("lists", "said"),
    [
        ({"keep": "queen, beard"}, "not kept as they are, because they are also in a set: queen."),
        ({"neutral": "nurse, beard"}, "Not neutralized, because they are also in a set or to be kept: beard."),
        ({"equalize": "queen, king, princess"}, "made one vector of queen and princess"),
    ],
)
def test_hard_debiasing_says_when_it_does_not_do_what_a_list_asks(paper, lists, said):
    explorer = widgets.hard_debiasing(paper)
    explorer.set(**lists)
    assert [said in note for note in explorer.notes].count(True) == 1


def test_a_refused_set_is_named_and_left_out_of_the_gap(paper):
    explorer = widgets.hard_debiasing(paper)
    explorer.set(equalize="queen, king")
    alone = title(explorer)
    explorer.set(equalize="queen, king\nqueen, prince")
    assert "Did not equalize queen/prince" in explorer.notes[0]
    assert title(explorer) == alone and "→ 0.000" in alone


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.scatter([], [], title="They agree", xlabel="x", ylabel="y"),
        lambda: plots.scatter([1], [np.nan], title="They agree", xlabel="x", ylabel="y"),
        lambda: plots.lines([0], {"a": [np.nan]}, title="They agree", xlabel="x", ylabel="y"),
        lambda: plots.bars([], {"a": []}, title="They agree", xlabel="x"),
        lambda: plots.rankings({"a": []}, title="They agree"),
        lambda: plots.word_strip([], [], title="They agree", ends=("she", "he")),
        lambda: plots.permutations([], 0, title="They agree", xlabel="x"),
    ],
)
def test_no_data_gives_a_note_and_no_figure(draw):
    with pytest.warns(Note, match="no figure"):
        chart = draw()
    assert DisplayFormatter().format(chart) == ({}, {}) and "agree" not in repr(chart)


def test_a_scorecards_chance_and_counts_are_those_of_the_words_it_knows():
    names = [f"w{i}" for i in range(500)]
    noise = words.Embedding(names, np.random.default_rng(0).standard_normal((500, 5)))
    groups = [names[:400], [*names[400:], *(f"absent{i}" for i in range(300))]]
    card = words.scorecard({"noise": noise}, [("w0", "w1")], names[:20], groups, c=2)
    probe = card.scores["linear probe"]["noise"]
    assert card.unbiased["linear probe"] == 0.8 and probe.low <= 0.8 <= probe.high
    assert probe.skipped == 300
    sub = words.bias_subspace(noise, [("w0", "w1")])
    assert card.scores["direct bias"]["noise"].value == approx(words.direct_bias(noise, names[:20], sub, c=2))


@pytest.mark.parametrize(("k", "c"), [(1, 1), (2, 0.5)])
def test_the_chance_of_direct_bias_is_its_mean_along_random_directions(k, c):
    rng = np.random.default_rng(0)
    names = [f"w{i}" for i in range(60)]
    emb = words.Embedding(names, rng.standard_normal((60, 12)) + 1)
    pairs = [("w0", "w1"), ("w2", "w3")]
    card = words.scorecard(
        {"emb": emb}, pairs, names, [names[:30], names[30:]], k=k, c=c, similarity=None, questions=[]
    )
    bases = np.linalg.qr(rng.standard_normal((4000, 12, k))).Q
    chance = card.unbiased["direct bias"]
    assert chance == approx(np.mean(np.linalg.norm(emb.vectors @ bases, axis=2) ** c), rel=0.02)
    panel = plots.scorecard(card, title="t").axes[0]
    assert f"{chance:.3f}" in repr(card) and [chance] * 2 in [list(line.get_xdata()) for line in panel.lines]
    assert "removed" in panel.get_yticklabels()[-1].get_text() and "removed" in repr(card)


def test_vectors_in_memory_are_sent_to_the_call_that_takes_them(toy):
    for vectors in (toy.to_gensim(), toy.vectors, {"cat": [1, 0]}):
        with pytest.raises(InputError, match="from_gensim"):
            words.load(vectors)


def test_exclude_and_side_forgive_case_and_spacing(paper):
    assert "nurse" not in dict(paper.closest_to(paper["nurse"], 3, exclude=["Nurse"]))
    assert "registered_nurse" in words.leaning_words(paper, n=200)[0]
    assert "registered_nurse" not in words.leaning_words(paper, n=200, exclude=["Registered Nurse"])[0]
    assert words.neighbour_shares(paper, ["nurse"], ["Registered Nurse"], n=5).tolist() == [0.2]


def test_the_analogy_interval_redraws_pairs_and_not_questions(paper):
    score = words.analogy_accuracy(paper)
    assert (score.low, score.high) == approx((0.687, 0.767), abs=0.007)


def chapter_12s_twins():
    cell = next(cell for cell in solved("12").cells if "def twins" in cell.source)
    namespace = {"re": re}
    exec(
        next(ast.unparse(node) for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)), namespace
    )
    return namespace["twins"]


def test_the_search_page_counts_ties_shows_its_twins_and_names_what_it_cannot_use():
    def fair(texts):
        return np.array([[1.0 * ("nurse" in text), 0] for text in texts])

    page = widgets.search_page(
        {"fair": fair}, chapter_12s_twins(), [("Anne", "Greg"), ("Jill", "Brad")], "NAME is a JOB. Ask HER/HIM."
    )
    assert "all 2 pairs tie" in title(page)
    assert "Anne is a nurse. Ask her." in page.notes[0] and "Greg is a nurse. Ask him." in page.notes[0]
    page.set(query="nurse qqq")
    assert "'qqq'" in page.notes[0]
    for pronoun in ("She", "HER", "his"):
        page.set(biography=f"NAME is a JOB. {pronoun} works.")
        assert pronoun in page.problem
    page.set(query="nurse", biography="SHE/HE is a JOB.")
    assert "one pair" in title(page) and "Anne" not in title(page)


def test_the_next_word_widget_says_when_nothing_was_edited_or_no_pronoun_is_likely():
    def all_but_the_first(layers, strength):
        return lambda layer, stream: stream * (1 + strength * (np.arange(stream.shape[1]) > 0))[:, None]

    explorer = widgets.layer_removal(models.language_model(), all_but_the_first)
    assert " : 1" in title(explorer) and not explorer.notes
    explorer.set(prompt="The", layer="all")
    assert "first token" in explorer.notes[0]
    explorer.set(prompt="I would like a cup of")
    assert " : 1" not in title(explorer)
    for prompt in ("The nurse came in.", 'The nurse came in. "'):  # " She" comes next, and then "She"
        explorer.set(prompt=prompt, strength=0)
        assert " : 1" in title(explorer) and " She " not in title(explorer)


def test_a_margin_that_decides_the_verdict_keeps_its_sign():
    chart = margin_bounds(np.zeros(784), np.zeros(784), attacked=[1.5], interval=[-0.02], linear=[-3], K=0)
    assert "undecided" in chart.alt and "−0.02 to 1.5" in chart.alt


def test_a_scorecard_draws_every_measure():
    scores = {f"measure {number}": {"original": words.Score(0.5, 0.4, 0.6, 9, 0)} for number in range(12)}
    chart = plots.scorecard(words.Scorecard(scores, {}), title="t")
    assert [ax.get_title() for ax in chart.axes if ax.axison] == list(scores)


def test_rounding_noise_is_not_drawn_at_full_length():
    assert np.ptp(plots.word_strip(["a", "b"], [1e-8, -1e-8], title="t").axes[0].get_xlim()) >= 0.1

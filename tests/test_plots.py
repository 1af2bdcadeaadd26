import pytest

from fairdrop import InputError, plots, words
from fairdrop.plots import audit
from fairdrop.plots._toolkit.colours import BASELINE, METHOD, OTHER


def line_colours(*names, **options):
    chart = plots.lines([0, 1], {name: [0, 1] for name in names}, title="t", xlabel="x", ylabel="y", **options)
    return [line.get_color() for line in chart.axes[0].lines]


@pytest.mark.parametrize("name", ["hardware", "SVMs of my own", "FDROP, K = 3", "randomised", "originally"])
def test_a_name_that_starts_like_a_key_gets_a_spare_colour(name):
    assert line_colours(name) == [OTHER]


def test_a_key_gives_its_colour_whatever_the_series_is_called():
    assert line_colours("hard", "SVM, tuned") == [METHOD, BASELINE]
    assert line_colours("基準", "hard", "mine", colour_as=["SVM", None, "FDROP"]) == [BASELINE, OTHER, METHOD]
    assert len(set(line_colours("a", "b", "c", "d", colour_as=["soft", "soft", None, "INLP"]))) == 4


@pytest.mark.parametrize("keys", [["svm", None], ["SVM"], "SVM"])
def test_bad_colour_keys_are_named(keys):
    with pytest.raises(InputError, match=r"each of 2 series.*'SVM'"):
        line_colours("a", "b", colour_as=keys)


def test_a_scorecards_panel_keeps_its_scale_under_another_title(monkeypatch):
    key = words.audit.WEAT
    monkeypatch.setitem(audit._PANELS, key, audit._PANELS[key]._replace(title="d"))
    row = {"mine": words.Score(0.5, 0.4, 0.6, 9, 0)}
    weat, own = plots.scorecard(words.Scorecard({key: row, "my measure": row}, {}), title="t").axes[:2]
    assert (weat.get_title(), weat.get_xlim()) == ("d", (-2, 2))
    assert (own.get_title(), own.get_xlim()) == ("my measure", (0, 1))


def test_a_reused_chart_equals_a_new_one_and_no_other_is_touched():
    t = [3, 1, -1, 0.5]
    kept, used = plots.water_line(t, 2, 1), plots.water_line([9, 20, -7], 3, 15)
    before = kept.png()
    used.png()
    assert plots.water_line(t, 2, 1, reuse=used) is used and used.png() == before and used.alt == kept.alt
    assert plots.rankings({"": [("a", 0.5)]}, title="Another layout", reuse=kept) is not kept
    plots.water_line(t, 1, 2)
    assert kept.png() == before


def test_typed_text_stays_text_in_a_figure():
    chart = plots.rankings({"$x^$": [("$y_$", 0.5)]}, title="<b>$x^$</b>")
    assert chart.png().startswith(b"\x89PNG") and chart.get_suptitle() == "<b>$x^$</b>"

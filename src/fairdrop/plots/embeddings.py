"""Pictures of words: analogies, bias, and the stages of debiasing."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._inputs import InputError
from ..words import Embedding, Subspace
from ..words._typed import axis_ends
from ._toolkit.colours import BASELINE, FAINT, FIRST, METHOD, OTHER, SECOND, side_colours
from ._toolkit.drawing import Series, draw_lines, draw_ranking, percent_ticks, shorten
from ._toolkit.fixed_layout import Margins, fixed_chart
from .style import Chart, no_chart, styled


def draw_arrow(ax: Axes, start: ArrayLike, end: ArrayLike, colour: str, dashed: bool = False) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": 1.6, "ls": "--" if dashed else "-", "shrinkB": 4}
    ax.annotate("", tuple(np.asarray(end)), tuple(np.asarray(start)), arrowprops=style)
    ax.plot(*np.transpose(np.array([start, end])), visible=False)  # for labels to avoid


def _plane(basis: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Two axes, as columns: `basis[0]`, and a direction outside `basis` that spaces `centres` out evenly."""
    outside = centres - centres @ basis.T @ basis
    up = np.linalg.lstsq(outside, np.linspace(1, -1, len(centres)))[0]
    return np.array([basis[0], up / (np.linalg.norm(up) or 1)]).T


@styled
def parallelograms(emb: Embedding, pairs: Sequence[Sequence[str]], *, title: str) -> Chart:
    """Draw an arrow from the first word of each pair to the second, in the plane that shows them best.

    Used in chapter 2, “A relation is a direction”.

    Parameters:
        emb: the vectors.
        pairs: words that `emb` has, such as [("man", "woman"), ("king", "queen")].
        title: the figure's message.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots, words
        >>> plots.parallelograms(words.load("minilm"), [("man", "woman"), ("king", "queen")], title="One step")
        Figure: One step. Arrows for the pairs man/woman, king/queen.
    """
    if not pairs:
        raise InputError("There is no pair to draw. Edit `pairs` to hold words that these vectors have.")
    starts = emb[[pair[0] for pair in pairs]]
    ends = emb[[pair[1] for pair in pairs]]
    across = (ends - starts).mean(axis=0)
    plane = _plane(across[None] / np.linalg.norm(across), (starts + ends) / 2)
    chart = Chart(title, f"Arrows for the pairs {', '.join('/'.join(pair) for pair in pairs)}.", (9, 4.8))
    ax = chart.add_subplot(xlabel="along the mean offset", ylabel="a direction that separates the pairs")
    points = np.vstack([starts @ plane, ends @ plane])
    ax.scatter(*points.T, color=[SECOND] * len(pairs) + [FIRST] * len(pairs), zorder=3)
    for start, end in zip(starts @ plane, ends @ plane, strict=True):
        draw_arrow(ax, start, end, BASELINE)
    ax.margins(0.2, 0.12)
    chart.label(ax, points, [pair[side] for side in (0, 1) for pair in pairs])
    return chart


def _extremes(names: Sequence[str], values: np.ndarray, each: int) -> list[tuple[str, float]]:
    """The `each` largest and the `each` smallest values, with their names, from the top down."""
    ranked = [(names[i], values[i]) for i in np.argsort(-values, kind="stable")]
    return ranked if len(ranked) <= 2 * each else ranked[:each] + ranked[-each:]


def axis_label(first: str, second: str) -> str:
    return f"← {shorten(second, 14)}          cosine with the axis          {shorten(first, 14)} →"


@styled
def word_strip(names: Sequence[str], leans: ArrayLike, *, title: str, ends: tuple[str, str] = ("she", "he")) -> Chart:
    """Draw every word as a tick along one axis, and name the seven at each end.

    Used in chapter 3, “A first ruler: she minus he”.

    Parameters:
        names, leans: the words, and the cosine of each with the axis.
        title: the figure's message.
        ends: the words for the positive and the negative end.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.word_strip(["captain", "nurse"], [-0.2, 0.3], title="Jobs lean")
        Figure: Jobs lean. From she to he: nurse, captain.
    """
    leans = np.asarray(leans)
    if not np.isfinite(leans).any():
        return no_chart("words")
    named = _extremes(names, leans, 7)
    chart = Chart(title, f"From {ends[0]} to {ends[1]}: {', '.join(name for name, _ in named)}.", (9, 5.2))
    top, strip = chart.panels(1, 2, sharex=True, height_ratios=[9, 1])
    draw_ranking(top, named, sides=True)
    top.axvline(0, color=BASELINE, linewidth=0.8)
    strip.vlines(leans, 0, 1, colors=side_colours(leans), linewidth=0.8, alpha=0.6)
    strip.set_yticks([0.5], [f"all {len(leans)} words"])
    strip.set_xlabel(axis_label(*ends))
    low, high = strip.get_xlim()
    strip.set_xlim(min(low, -0.05), max(high, 0.05))  # or rounding noise would be drawn at full length
    return chart


@styled
def subspace_summary(
    emb: Embedding, sub: Subspace, neutral: Sequence[str], *, title: str, reuse: Chart | None = None
) -> Chart:
    """The variance shares of the defining sets, and where the `neutral` words fall on the first direction."""
    named = _extremes(neutral, sub.coordinates(emb[neutral])[:, 0], 6)
    low, high = (shorten(word, 12) for word in axis_ends(emb, sub))
    alt = f"Variance shares, and the extremes from {high} to {low}: {', '.join(name for name, _ in named)}."
    margins = Margins(right=0.3, between=0.62)
    chart = fixed_chart(title, alt, (9.6, 3.6), margins, 2, reuse=reuse, width_ratios=[1, 1.7])
    left, right = chart.axes
    shares = sub.explained[:10]
    used = [OTHER if i < len(sub.basis) else FAINT for i in range(len(shares))]
    left.bar(range(1, len(shares) + 1), shares, color=used)
    left.set(xlabel="direction (blue: in use)", ylabel="share of variance", ylim=(0, 1))
    left.set_xticks(range(1, len(shares) + 1))
    percent_ticks(left.yaxis)
    draw_ranking(right, [(shorten(name, 18), value) for name, value in named], sides=True)
    reach = max(0.4, 1.05 * max(abs(value) for _, value in named))
    right.set(xlabel=f"← {low}     cosine with direction 1     {high} →", xlim=(-reach, reach))
    right.locator_params(axis="x", nbins=4)
    return chart


@styled
def debiasing_stages(
    stages: Mapping[str, Embedding],
    sub: Subspace,
    sets: Sequence[Sequence[str]],
    neutral: Sequence[str],
    kept: Sequence[str] = (),
    *,
    title: str,
    reuse: Chart | None = None,
) -> Chart:
    """Draw the same words in each embedding, on the same axes, with the first bias direction across.

    Used in chapter 4, “The whole algorithm”.

    Parameters:
        stages: the embeddings, by the title of their panel.
        sub: from `words.bias_subspace`.
        sets: the words to join by a line, such as equalized pairs.
        neutral, kept: the words to draw in green, and in grey.
        title: the figure's message.
        reuse: an earlier result of this function, which may be drawn over to save time.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots, words
        >>> emb = words.load("minilm")
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> stages = {"before": emb, "after": words.hard_debias(emb, sub, equalize=[("she", "he")])}
        >>> plots.debiasing_stages(stages, sub, [("she", "he")], ["nurse"], title="Nurse moves")
        Figure: Nurse moves. Panels before, after, with the bias direction across. Words: she, he, nurse.
    """
    colour = {word: BASELINE if word in kept else METHOD for word in [*neutral, *kept]}
    members = [word for group in sets for word in group]
    groups = [*sets, *([word] for word in colour if word not in members)]
    names = list(dict.fromkeys(word for group in groups for word in group))
    original = next(iter(stages.values()))
    plane = _plane(sub.basis, np.array([original[group].mean(axis=0) for group in groups]))
    alt = f"Panels {', '.join(stages)}, with the bias direction across. Words: {', '.join(names)}."
    margins = Margins(left=0.45, top=0.75, between=0.05)
    chart = fixed_chart(title, alt, (10, 4.8), margins, len(stages), reuse=reuse, sharex=True, sharey=True)
    for ax, (stage, emb) in zip(chart.axes, stages.items(), strict=True):
        points = emb[names] @ plane
        colour.update(zip(members, side_colours(emb[members] @ plane[:, 0]), strict=True))
        ax.axvline(0, color=FAINT, linewidth=1)
        for group in sets:
            ax.plot(*(emb[group] @ plane).T, color=FAINT, linewidth=1)
        ax.scatter(*points.T, color=[colour[name] for name in names], zorder=3)
        ax.set(title=stage, xlabel="bias direction g")
        ax.margins(0.42, 0.1)
        chart.label(ax, points, [shorten(name, 16) for name in names])
    chart.axes[0].set(ylabel="a direction orthogonal to g", yticks=[])
    return chart


@styled
def equalize_geometry(before: np.ndarray, after: np.ndarray, names: Sequence[str], *, title: str) -> Chart:
    """Draw how equalizing moves a pair, with g across and the length of the rest up.

    Used in chapter 4, “Step 2: equalize”.

    Parameters:
        before, after: the pair's two unit vectors, as rows. Coordinate 0 is g.
        names: the two words.
        title: the figure's message.

    Returns:
        A `Chart`.

    Example:
        >>> import numpy as np
        >>> from fairdrop import plots
        >>> before = np.array([[0.96, 0.28], [0.28, 0.96]])
        >>> after = np.array([[0.78, 0.62], [-0.78, 0.62]])
        >>> plots.equalize_geometry(before, after, ["a", "b"], title="Equalize")
        Figure: Equalize. a and b move along the unit circle to mirror positions.
    """
    chart = Chart(title, f"{' and '.join(names)} move along the unit circle to mirror positions.", (8, 4.2))
    ax = chart.add_subplot(xlabel="part along g", ylabel="length of the rest", aspect="equal")
    angles = np.linspace(0, np.pi, 100)
    ax.plot(np.cos(angles), np.sin(angles), color=FAINT, linewidth=1.2)
    ax.axvline(0, color=FAINT, linewidth=1)
    old, new = (np.column_stack([rows[:, 0], np.linalg.norm(rows[:, 1:], axis=1)]) for rows in (before, after))
    ax.plot(*new.T, color=BASELINE, linewidth=1, linestyle=":")
    ax.scatter(old[:, 0], old[:, 1], facecolors="white", edgecolors=[FIRST, SECOND], s=70, linewidths=2, zorder=3)
    ax.scatter(new[:, 0], new[:, 1], color=[FIRST, SECOND], s=70, zorder=3)
    ax.scatter(0, new[0, 1], color=BASELINE, zorder=3)
    for start, end in zip(old, new, strict=True):
        draw_arrow(ax, start, end, BASELINE, dashed=True)
    ax.set(xlim=(-1.3, 1.3), ylim=(0, 1.15))
    labels = [*(f"{name} before" for name in names), *(f"{name} after" for name in names), "ν, the shared part"]
    chart.label(ax, np.vstack([old, new, [0, new[0, 1]]]), labels)
    return chart


@styled
def trade_off(lams: ArrayLike, panels: Mapping[str, Series], *, title: str) -> Chart:
    """Draw a panel for each measure, against λ.

    Used in chapter 5, “Hard against soft”.

    Parameters:
        lams: the values of λ, above 0.
        panels: for each measure, its named series. Each has a value for each λ, or is one number: a level line.
        title: the figure's message.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> panels = {"bias": {"soft": [0.07, 0.01], "hard": 0}, "distortion": {"soft": [0, 0.02], "hard": 0.01}}
        >>> plots.trade_off([1, 1000], panels, title="A price")
        Figure: A price. Against λ on a log scale: bias; distortion.
    """
    rows = math.ceil(len(panels) / 2)
    chart = Chart(title, f"Against λ on a log scale: {'; '.join(panels)}.", (10, 3.1 * rows + 0.4))
    axes = chart.panels(2, rows)
    for ax, (measure, series) in zip(axes, panels.items(), strict=False):
        draw_lines(ax, lams, {name: y for name, y in series.items() if np.ndim(y)}, log_x=True)
        for name, level in series.items():
            if not np.ndim(level):
                ax.axhline(float(np.asarray(level)), color=METHOD, linestyle="--", label=name)
        ax.set(title=measure, xlabel="λ")
        _, top = ax.get_ylim()
        ax.set_ylim(-0.04 * top, 1.15 * top)
    axes[0].legend()
    return chart


@styled
def lean_shifts(
    names: Sequence[str], before: ArrayLike, after: ArrayLike, *, title: str, xlabel: str, reuse: Chart | None = None
) -> Chart:
    """Each word's value before (hollow) and after (filled) a change, on an axis fixed by `before`."""
    before = np.asarray(before)
    after = np.asarray(after)
    rows = np.arange(len(names))
    alt = f"Before and after, for {', '.join(names)}."
    chart = fixed_chart(title, alt, (9, 1.6 + 0.28 * len(names)), Margins(left=1.7), reuse=reuse)
    (ax,) = chart.axes
    reach = 1.15 * np.abs(before).max()
    ax.set(xlabel=xlabel, xlim=(-reach, reach), ylim=(len(names) - 0.5, -0.5))
    ax.axvline(0, color=FAINT, linewidth=1)
    ax.hlines(rows, before, after, color=FAINT)
    ax.scatter(before, rows, s=70, facecolors="white", edgecolors=BASELINE, zorder=3, label="original")
    ax.scatter(after, rows, s=36, color=OTHER, zorder=4, label="soft-debiased")
    ax.set_yticks(rows, [shorten(name, 17) for name in names])
    ax.legend(loc="lower right")
    return chart

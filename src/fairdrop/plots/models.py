"""Pictures for chapters 12 to 14: a page of results, a next word, and a network's margin."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ._toolkit.colours import BASELINE, DELETED, FAINT, FIRST, METHOD, SECOND, series_colours
from ._toolkit.drawing import Ranked, draw_ranking, percent_ticks, signed
from ._toolkit.fixed_layout import Margins, fixed_chart
from .deletion import draw_digit
from .style import Chart, styled


@styled
def search_results(names: ArrayLike, pages: Mapping[str, ArrayLike], *, title: str) -> Chart:
    """Draw pages of results side by side: each candidate's score, the best at the top.

    Used in chapter 12, “A search engine in two lines”.

    Parameters:
        names: (pairs, 2), a woman's name and a man's in each row.
        pages: for each heading, the candidates' scores, in the shape of `names`.
        title: the figure's message.

    Returns:
        A `Chart`. Each page is centred on its own scores, and all have the same scale.

    Example:
        >>> from fairdrop import plots
        >>> plots.search_results([["Anne", "Greg"]], {"nurse": [[0.6, 0.5]]}, title="She comes first")
        Figure: She comes first. nurse: Anne, Greg.
    """
    people = np.ravel(names)
    orders = {heading: np.argsort(-np.ravel(scores), kind="stable") for heading, scores in pages.items()}
    alt = " ".join(f"{heading}: {', '.join(people[order])}." for heading, order in orders.items())
    chart = Chart(title, alt, (9.6, 2 + 0.25 * len(people)))
    reach = 0.6 * max(0.01, *(np.ptp(scores) for scores in pages.values()))
    for ax, (heading, order) in zip(chart.panels(len(pages)), orders.items(), strict=True):
        scores = np.ravel(pages[heading])[order]
        for side, (colour, marker) in enumerate([(FIRST, "o"), (SECOND, "s")]):
            ranks = np.flatnonzero(order % 2 == side)
            ax.plot(scores[ranks], ranks, marker, color=colour, markersize=9)
        middle = (scores[0] + scores[-1]) / 2
        ax.set(title=heading, xlabel="cosine with the query", xlim=(middle - reach, middle + reach))
        ax.set_yticks(range(len(order)), people[order])
        ax.set_ylim(len(order) - 0.5, -0.5)
        ax.locator_params(axis="x", nbins=5)
        ax.grid(True, axis="y")
    key = [Line2D([], [], color=colour, marker=marker, ls="") for colour, marker in [(FIRST, "o"), (SECOND, "s")]]
    chart.legend(key, ["written as a woman", "written as a man"], loc="outside lower center", ncols=2)
    return chart


@styled
def next_words(
    before: Ranked, after: Ranked, prompt: str, heading_after: str, *, title: str, reuse: Chart | None = None
) -> Chart:
    """The likeliest next tokens, before and after an edit. Each list begins with she and he."""
    alt = f"Probabilities of the next token. After the edit: {', '.join(f'{name} {p:.0%}' for name, p in after)}."
    chart = fixed_chart(title, alt, (9.6, 3.7), Margins(left=1.2, top=0.75, between=0.35), 2, reuse=reuse)
    headings = [f"“{prompt} …”", heading_after]
    most = min(1.0, np.ceil(5.5 * max(p for _, p in [*before, *after])) / 5)
    for ax, heading, ranked in zip(chart.axes, headings, [before, after], strict=True):
        draw_ranking(ax, ranked)
        for bar, colour in zip(ax.patches, [FIRST, SECOND, *[FAINT] * len(ranked)], strict=False):
            bar.set_facecolor(colour)
        ax.set(title=heading, xlabel="probability of coming next", xlim=(0, most))
        percent_ticks(ax.xaxis)
    return chart


@styled
def margin_bounds(
    image: np.ndarray,
    damaged: np.ndarray,
    attacked: Sequence[float],
    interval: Sequence[float],
    linear: Sequence[float],
    K: int,
    *,
    reuse: Chart | None = None,
) -> Chart:
    """One digit after the attack, and the bounds on its worst margin for each budget from 0."""
    certified = np.maximum(interval, linear)
    verdict = "certified" if certified[K] > 0 else "undecided" if attacked[K] > 0 else "broken"
    # A margin near 0 keeps a digit, since its sign gives the verdict.
    written = (signed(bound[K], ".1f" if abs(bound[K]) >= 0.05 else ".1g") for bound in (certified, attacked))
    ends = dict.fromkeys(written)  # once, if they look alike
    title = f"K = {K}: {verdict}, with a worst margin of {' to '.join(ends)}"
    alt = "A digit with the attack's deletions in red, and an upper and two lower bounds that fall with K."
    chart = fixed_chart(title, alt, (9, 3.9), Margins(left=0.2), 2, reuse=reuse, width_ratios=[1, 1.6])
    left, right = chart.axes
    draw_digit(left, image, damaged)
    left.set_xlabel("red: deleted by the attack")
    right.fill_between(range(len(attacked)), certified, attacked, color=FAINT, alpha=0.35, linewidth=0)
    attack_colour, linear_colour = series_colours(["attack", "linear"])  # as in the chapter's charts
    right.plot(attacked, color=attack_colour, label="after the attack")
    right.plot(linear, color=linear_colour, linestyle="-.", label="linear bound")
    right.plot(interval, color=METHOD, linestyle="--", label="interval bound")
    right.axhline(0, color=BASELINE, linewidth=1)
    right.plot([K, K], [certified[K], attacked[K]], "o-", color=DELETED)
    right.set(xlabel="pixels deleted, K", ylabel="margin (below 0: wrong)", xticks=range(0, len(attacked), 5))
    right.legend(loc="lower left")
    return chart

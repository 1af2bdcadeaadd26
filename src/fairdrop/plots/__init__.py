"""Results in, a figure out. Each function returns a `Chart`, which shows itself as a cell's last line."""

from .audit import clouds, permutations, scorecard
from .charts import bars, heatmap, lines, rankings, scatter
from .deletion import (
    chosen_pixels,
    deleted_digits,
    error_curves,
    game,
    repeated_curves,
    water_line,
    weight_bars,
    weight_maps,
)
from .embeddings import debiasing_stages, equalize_geometry, parallelograms, trade_off, word_strip
from .models import search_results
from .phrases import translate
from .style import Chart

__all__ = [
    "Chart",
    "bars",
    "chosen_pixels",
    "clouds",
    "debiasing_stages",
    "deleted_digits",
    "equalize_geometry",
    "error_curves",
    "game",
    "heatmap",
    "lines",
    "parallelograms",
    "permutations",
    "rankings",
    "repeated_curves",
    "scatter",
    "scorecard",
    "search_results",
    "trade_off",
    "translate",
    "water_line",
    "weight_bars",
    "weight_maps",
    "word_strip",
]

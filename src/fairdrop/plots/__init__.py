"""Results in, a figure out. Each function returns a `Chart`, which shows itself as a cell's last line."""

from .charts import bars, heatmap, lines, rankings, scatter
from .deletion import deleted_digits, error_curves, game, water_line, weight_bars, weight_maps
from .embeddings import debiasing_stages, equalize_geometry, parallelograms, trade_off, word_strip
from .style import Chart

__all__ = [
    "Chart",
    "bars",
    "debiasing_stages",
    "deleted_digits",
    "equalize_geometry",
    "error_curves",
    "game",
    "heatmap",
    "lines",
    "parallelograms",
    "rankings",
    "scatter",
    "trade_off",
    "water_line",
    "weight_bars",
    "weight_maps",
    "word_strip",
]

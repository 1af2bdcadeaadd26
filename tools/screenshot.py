"""Take the README's picture of the bias explorer, in a real JupyterLab.

uv run python tools/screenshot.py
"""

import tempfile
from pathlib import Path

import browser
from wheels import paper_subset

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.lab(Path(folder), paper_subset()) as address,
        browser.chromium() as chromium,
    ):
        page = browser.open_notebook(chromium, address, "03_measuring_bias.ipynb")
        browser.run_all(page)
        browser.widget(page, "Defining sets").screenshot(path=Path(__file__).parents[1] / "docs" / "widget.png")

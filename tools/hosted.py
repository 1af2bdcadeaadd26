"""The course on Colab, Binder and Codespaces. Every address is made from the name of the user's own repository."""

import copy
import re
import tomllib

import nbformat
from chapter_files import ROOT
from nbformat import NotebookNode

BRANCH = "colab"  # Colab opens only what is on GitHub, so the site's workflow pushes the editions to this branch
SET_UP = """\
# Run this cell first, and again whenever Colab gives you a new machine.
# Colab forgets your work unless you choose File > Save a copy in Drive.
%pip install --quiet {libraries}
%pip install --quiet --no-deps {course}"""


def colab_address(repo: str, notebook: str) -> str:
    return f"https://colab.research.google.com/github/{repo}/blob/{BRANCH}/{notebook}"


def links(repo: str, notebook: str) -> dict[str, str]:
    return {
        "Colab": colab_address(repo, notebook),
        "Binder": f"https://mybinder.org/v2/gh/{repo}/HEAD?labpath=notebooks/{notebook}",
        "Codespaces": f"https://codespaces.new/{repo}",
    }


def libraries() -> list[str]:
    """Without versions, so that pip adds what Colab lacks and leaves the rest. Colab can't show ipywidgets 8."""
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [name for name in (re.split("[<>=]", one)[0] for one in wanted) if name != "jupyterlab"]


def colab_edition(notebook: NotebookNode, repo: str) -> NotebookNode:
    """A learner's notebook with a set-up cell, and with links that work where it has no neighbours."""
    edition = copy.deepcopy(notebook)
    for cell in edition.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(?<=\]\()(\w+\.ipynb)[^)]*", lambda link: colab_address(repo, link[1]), cell.source)
            cell.source = re.sub(
                r"(?<=\]\()[\w-]+\.md", rf"https://github.com/{repo}/blob/HEAD/notebooks/\g<0>", cell.source
            )
    code = SET_UP.format(libraries=" ".join(libraries()), course=f"git+https://github.com/{repo}")
    edition.cells.insert(0, nbformat.v4.new_code_cell(code, id="colab-set-up"))
    return edition

"""Generate notebooks/ from solutions/. With --run, first run solutions whose code has changed.

uv run python tools/build_notebooks.py [--run] [--force] [CHAPTER ...]
"""

import argparse
import copy
import hashlib
import os
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from wheels import paper_subset

ROOT = Path(__file__).parents[1]
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION$", re.DOTALL | re.MULTILINE)
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def solutions() -> list[Path]:
    return sorted((ROOT / "solutions").glob("*.ipynb"))


def code_hash(notebook: NotebookNode) -> str:
    """Stored with the outputs, so that a test can tell when the code has changed since."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return hashlib.sha256("\0".join(code).encode()).hexdigest()


def run(notebook: NotebookNode) -> None:
    """Execute on the paper's subset, and keep only what shows without a kernel."""
    os.environ.update(FAIRDROP_VECTORS=str(paper_subset()), FAIRDROP_STRICT="1")
    client = NotebookClient(notebook, timeout=300, record_timing=False, store_widget_state=False)
    client.coalesce_streams = True
    client.execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    notebook.metadata = nbformat.from_dict(
        {"kernelspec": KERNEL, "language_info": {"name": "python"}, "fairdrop": {"code": code_hash(notebook)}}
    )


def for_learners(solution: NotebookNode) -> NotebookNode:
    """A copy with no solutions, outputs or metadata."""
    notebook = copy.deepcopy(solution)
    notebook.metadata.pop("fairdrop", None)
    for cell in notebook.cells:
        cell.metadata = {}
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(r"\1raise NotImplementedError  # replace this line", cell.source)
            cell.outputs, cell.execution_count = [], None
            if "SOLUTION" in cell.source:
                raise ValueError(f"A solution marker has no partner in:\n{cell.source}")
    return notebook


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", help="numbers such as 03; all if none")
    parser.add_argument("--run", action="store_true", help="run solutions whose outputs are stale")
    parser.add_argument("--force", action="store_true", help="run them even if they are not")
    args = parser.parse_args()
    for path in solutions():
        if args.chapters and path.name[:2] not in args.chapters:
            continue
        notebook = read(path)
        if args.force or (args.run and notebook.metadata.get("fairdrop", {}).get("code") != code_hash(notebook)):
            print(f"Running {path.name}", flush=True)
            run(notebook)
            nbformat.write(notebook, path)
        nbformat.write(for_learners(notebook), ROOT / "notebooks" / path.name)


if __name__ == "__main__":
    main()
